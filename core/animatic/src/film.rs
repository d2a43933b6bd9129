//! One take of a pliego: its cues, and its frame at any time and size.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use retablo_base::{
    Cancel, Cancelled, Cue, CueKind, Diagnostic, FrameRequest, Locale, Picture, Run, Size, Summary, Timing,
};
use retablo_canvas::{DisplayList, Group, Surface, Transform};
use retablo_mesa::timeline::Timeline;

use crate::canon::CANON;
use crate::compose::Layout;
use crate::geometry::{Area, area};
use crate::page::backdrop::Backdrop;
use crate::page::{self, ending, furniture, subtitles};
use crate::play::Moment;

/// The most characters in a cue's label.
const LABEL: usize = 48;

/// A backdrop with more pixels than this is drawn anew rather than kept.
const LARGEST_KEPT: u64 = 3840 * 2160;

pub struct Film {
    timeline: Arc<Timeline>,
    take: u32,
    locale: Locale,
    layouts: Recent<usize, Layout, 8>,
    backdrops: Recent<(Backdrop, Size), Surface, 3>,
}

impl Film {
    pub fn new(timeline: Arc<Timeline>, take: u32, locale: Locale) -> Self {
        Self { timeline, take, locale, layouts: Recent::default(), backdrops: Recent::default() }
    }

    pub fn layout(&self, beat: usize) -> Arc<Layout> {
        self.layouts.get(&beat).unwrap_or_else(|| self.layouts.keep(beat, Layout::new(&self.timeline, beat, self.take)))
    }

    /// The backdrop at a time, and all that lies on it.
    pub fn scene(&self, at: f64) -> (Backdrop, DisplayList) {
        let script = &self.timeline.script;
        let mut list = DisplayList::new();
        let Some(index) = self.timeline.beat_at(at).or_else(|| self.held_beat()) else {
            let backdrop = Backdrop::plain(script);
            let page = &backdrop.page;
            let is_empty = script.beats.is_empty() && script.colophon.is_empty();
            let art = if is_empty {
                ending::invitation(script, page, self.locale, self.take)
            } else {
                ending::colophon(script, page, self.take)
            };
            list.set_source(Some(script.final_silence.range));
            art.show(page.finish(), &mut list);
            return (backdrop, list);
        };
        let (beat, layout) = (&self.timeline.beats[index], self.layout(index));
        let at = (at - beat.span.start).min(beat.span.length());
        let before = (index > 0 && !self.timeline.direction(index).cut).then(|| self.layout(index - 1));
        Moment { beat, layout: &layout, before: before.as_deref(), at, take: self.take }.draw(&mut list);
        list.set_source(Some(script.units[self.timeline.direction(index).unit].range));
        furniture::draw(script, index, &layout.page, self.take).show(layout.page.finish(), &mut list);
        let river = self.timeline.direction(index).look.setting("rio tipografico");
        if layout.actors.is_empty() && river.is_some_and(|river| !river.words.contains(&"no")) {
            if let Some(subtitle) = subtitles::latest(&beat.subtitles, at) {
                subtitles::river(subtitle, at, script, &layout.page, self.take, &mut list);
            }
        } else if let Some(subtitle) = subtitles::current(&beat.subtitles, at) {
            subtitles::draw(subtitle, at, script, &layout.page, self.take, &mut list);
        }
        (Backdrop::of_beat(script, index), list)
    }

    /// The last beat, if no ending follows it to take the film's last instant.
    fn held_beat(&self) -> Option<usize> {
        self.timeline.beats.len().checked_sub(1).filter(|_| self.timeline.ending.length() <= 0.0)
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
        Vec::new()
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
        let (backdrop, list) = self.scene(at);
        let (sheet, screen) = (backdrop.page.sheet, area(0.0, 0.0, size.width as f32, size.height as f32));
        // A scene in another format is framed inside the film's, and that inside the picture.
        let film = page::sheet(self.timeline.script.format);
        let shown = sheet.transformed(film.transformed(screen.framing(film)).framing(sheet));
        let view = shown.framing(sheet);
        let key = (backdrop, size);
        let mut surface = match self.backdrops.get(&key) {
            Some(kept) => Surface::clone(&kept),
            None => {
                let mut surface = Surface::new(size, key.0.page.ground);
                surface.draw(&key.0.draw(self.take), view, cancel)?;
                if u64::from(size.width) * u64::from(size.height) <= LARGEST_KEPT {
                    self.backdrops.keep(key, surface.clone());
                }
                surface
            }
        };
        let mut picture = DisplayList::new();
        picture.group(Group::new(list).transform(view));
        letterbox(&mut picture, screen, shown);
        surface.draw(&picture, Transform::identity(), cancel)?;
        Ok(surface.into_picture())
    }
}

/// Covers in ink the whole pixels of `screen` that lie outside `shown`.
fn letterbox(list: &mut DisplayList, screen: Area, shown: Area) {
    let (across, down) = ((shown.x + 0.01).floor(), (shown.y + 0.01).floor());
    for x in [0.0, screen.width - across].into_iter().filter(|_| across > 0.0) {
        list.fill(Area { x, width: across, ..screen }.path(), CANON.night);
    }
    for y in [0.0, screen.height - down].into_iter().filter(|_| down > 0.0) {
        list.fill(Area { y, height: down, ..screen }.path(), CANON.night);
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
