//! One take of a pliego: its cues, and its frame at any time and size.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use retablo_base::{
    Cancel, Cancelled, Cue, CueKind, Diagnostic, FrameRequest, Lens, Locale, Materias, Picture, Run, Size, Summary,
    TextRange, Timing,
};
use retablo_canvas::{DisplayList, Memo};
use retablo_mesa::timeline::Timeline;
use retablo_sound::curves::Ear;

use crate::compose::Layout;
use crate::materias::{self, Press};
use crate::media::{self, Library};
use crate::{fingerprint, listening, material, montage, page, review};

/// The most characters in a cue's label.
const LABEL: usize = 48;

/// How many layouts and other values are kept, so that memory does not grow with the film.
const LAYOUTS: usize = 16;
const VALUES: usize = 1024;

type Index = Arc<OnceLock<Arc<dyn Any + Send + Sync>>>;

pub struct Film {
    pub timeline: Arc<Timeline>,
    pub take: u32,
    pub locale: Locale,
    pub media: Arc<Library>,
    /// Only if its picture follows some sound.
    pub ear: Option<Arc<Ear>>,
    /// Only a [twin](Self::twin) has one.
    pub press: Option<Arc<Press>>,
    /// What the pliego asks for and is skipped.
    notices: Vec<Diagnostic>,
    layouts: Memo,
    pub values: Memo,
    indices: Mutex<HashMap<TypeId, Index>>,
}

impl Film {
    pub fn new(timeline: Arc<Timeline>, take: u32, locale: Locale) -> Self {
        let (layouts, values) = (Memo::new(LAYOUTS), Memo::new(VALUES));
        let (media, notices, indices) = Default::default();
        Self { timeline, take, locale, media, ear: None, press: None, notices, layouts, values, indices }
    }

    pub fn with_media(self, media: Arc<Library>) -> Self {
        Self { media, ..self }
    }

    pub fn with_ear(self, ear: Option<Arc<Ear>>) -> Self {
        Self { ear, ..self }
    }

    pub fn with_notices(self, notices: Vec<Diagnostic>) -> Self {
        Self { notices, ..self }
    }

    /// The same take with its materias, if it has any and they can run. Its pages differ, so it keeps its own.
    pub fn twin(&self) -> Option<Arc<Self>> {
        let press = materias::press(self).filter(|press| !press.has_stopped())?;
        let blank = || Self::new(self.timeline.clone(), self.take, self.locale);
        Some(self.index(|| Self { press: Some(press), media: self.media.clone(), ear: self.ear.clone(), ..blank() }))
    }

    pub fn layout(&self, beat: usize) -> Arc<Layout> {
        self.layouts.keep(beat, || Arc::new(Layout::new(self, beat)))
    }

    /// A light value that is made again only if it has been crowded out. `key` starts with a name,
    /// and holds all that the value depends on besides the film.
    pub fn keep<V: Any + Send + Sync>(&self, key: impl Hash, make: impl FnOnce() -> V) -> Arc<V> {
        self.values.keep(key, || Arc::new(make()))
    }

    /// The same for a list, whose pixels are [kept](DisplayList::kept) too.
    pub fn keep_list(&self, key: impl Hash, make: impl FnOnce() -> DisplayList) -> Arc<DisplayList> {
        self.values.keep(key, || make().kept())
    }

    /// The film's one value of a type, which is made when it is first asked for.
    pub fn index<V: Any + Send + Sync>(&self, make: impl FnOnce() -> V) -> Arc<V> {
        let index = self.indices.lock().entry(TypeId::of::<V>()).or_default().clone();
        index.get_or_init(|| Arc::new(make())).clone().downcast().expect("an index is filed under its type")
    }

    /// The beat that plays at a time. The last is held if no ending follows to take the film's last instant.
    pub fn beat_at(&self, at: f64) -> Option<usize> {
        let held = || self.timeline.beats.len().checked_sub(1).filter(|_| self.timeline.ending.length() <= 0.0);
        self.timeline.beat_at(at).or_else(held)
    }

    fn beat_cue(&self, index: usize) -> Cue {
        let (beat, direction) = (&self.timeline.beats[index], self.timeline.direction(index));
        let spoken = beat
            .subtitles
            .iter()
            .take(2)
            .map(|subtitle| subtitle.text.clone())
            .reduce(|first, next| first + " " + &next);
        let arrivals = beat.pieces.iter().filter(|presence| presence.enters.is_some());
        let label =
            spoken.or_else(|| arrivals.filter_map(|presence| presence.piece.kind.text()).find(|text| !text.is_empty()));
        Cue {
            track: None,
            id: Some(direction.id.clone()),
            label: abridged(label.as_deref().unwrap_or(direction.function.value)),
            group: self.timeline.script.units[direction.unit].title.clone(),
            range: direction.range,
            start: beat.span.start,
            end: beat.span.end,
            poster: beat.span.start + beat.poster,
        }
    }

    fn ending_cue(&self) -> Option<Cue> {
        let (script, span) = (&self.timeline.script, self.timeline.ending);
        (span.length() > 0.0 && !(script.beats.is_empty() && script.colophon.is_empty())).then(|| Cue {
            track: None,
            id: None,
            label: "FIN".to_owned(),
            group: None,
            range: script.final_silence.range,
            start: span.start,
            end: span.end,
            poster: span.start.midpoint(span.end),
        })
    }
}

impl Run for Film {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        let glyphs = material::missing_glyphs(&self.timeline.script, self.locale);
        [media::diagnostics(self), glyphs, review::warnings(self), listening::hints(self), self.notices.clone()]
            .concat()
    }

    fn summary(&self) -> Summary {
        let cues: Vec<Cue> =
            (0..self.timeline.beats.len()).map(|beat| self.beat_cue(beat)).chain(self.ending_cue()).collect();
        let first_picture = self.timeline.beats.iter().position(|beat| !beat.pieces.is_empty()).unwrap_or(0);
        let (sheet, duration) = (page::sheet(self.timeline.script.format), self.timeline.duration());
        Summary::Timed(Timing {
            size: Size { width: sheet.width as u32, height: sheet.height as u32 },
            duration: Some(duration),
            length: duration,
            poster: cues.get(first_picture).map_or(0.0, |cue| cue.poster),
            cue_kind: CueKind::Beat,
            cues,
        })
    }

    fn frame(&self, FrameRequest { at, size }: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled> {
        Ok(media::cancellable(cancel, || montage::frame(self, at, size, cancel))?.into_picture())
    }

    fn frame_through(&self, lens: Lens, request: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled> {
        match lens.materias.then(|| self.twin()).flatten().map(|twin| twin.frame(request, cancel)) {
            Some(finished) if finished.is_ok() || cancel.is_cancelled() => finished,
            // If the press gave up, it knows why.
            _ => self.frame(request, cancel),
        }
    }

    fn materias(&self) -> Option<Arc<dyn Materias>> {
        materias::press(self).map(|press| press as _)
    }

    fn screenplay(&self) -> retablo_base::Screenplay {
        crate::screenplay::of(&self.timeline)
    }

    fn fingerprint(&self, cue: usize) -> Option<u64> {
        fingerprint::of(self, cue)
    }

    fn source_at(&self, _: Lens, FrameRequest { at, size }: FrameRequest, point: [f32; 2]) -> Option<TextRange> {
        montage::source_at(self, at, size, point.into())
    }
}

fn abridged(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(LABEL) else { return text.to_owned() };
    let whole_words = text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words);
    format!("{}…", whole_words.trim_end_matches([',', '.', ';', ':']))
}
