//! One take of a pliego: its cues, and its frame at any time and size.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use retablo_base::{
    Cancel, Cancelled, Cue, CueKind, Diagnostic, FrameRequest, Locale, Picture, Run, Size, Summary, Timing,
};
use retablo_mesa::timeline::Timeline;

use crate::compose::Layout;
use crate::media::{self, Library};
use crate::{coverage, montage, page, review};

/// The most characters in a cue's label.
const LABEL: usize = 48;

pub struct Film {
    pub timeline: Arc<Timeline>,
    pub take: u32,
    pub locale: Locale,
    pub media: Arc<Library>,
    layouts: Recent<usize, Layout, 8>,
}

impl Film {
    pub fn new(timeline: Arc<Timeline>, take: u32, locale: Locale) -> Self {
        Self { timeline, take, locale, media: Arc::default(), layouts: Recent::default() }
    }

    pub fn with_media(self, media: Arc<Library>) -> Self {
        Self { media, ..self }
    }

    pub fn layout(&self, beat: usize) -> Arc<Layout> {
        self.layouts.get(&beat).unwrap_or_else(|| self.layouts.keep(beat, Layout::new(self, beat)))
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
        [media::diagnostics(self), review::warnings(self), coverage::notices(self)].concat()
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
        Ok(montage::frame(self, at, size, cancel)?.into_picture())
    }
}

fn abridged(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(LABEL) else { return text.to_owned() };
    let whole_words = text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words);
    format!("{}…", whole_words.trim_end_matches([',', '.', ';', ':']))
}

/// The last few values made, so that memory does not grow with the film.
struct Recent<K, V, const KEPT: usize>(Mutex<VecDeque<(K, Arc<V>)>>);

impl<K, V, const KEPT: usize> Default for Recent<K, V, KEPT> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V, const KEPT: usize> Recent<K, V, KEPT> {
    fn get(&self, key: &K) -> Option<Arc<V>> {
        let entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.iter().find(|(known, _)| known == key).map(|(_, value)| value.clone())
    }

    fn keep(&self, key: K, value: V) -> Arc<V> {
        let value = Arc::new(value);
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.truncate(KEPT - 1);
        entries.push_front((key, value.clone()));
        value
    }
}
