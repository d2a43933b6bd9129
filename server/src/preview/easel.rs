//! The picture at the cursor, for a viewer that shows a PNG and can do nothing else.

use std::sync::Arc;

use retablo_analysis::Document;
use retablo_base::{Cancel, FrameRequest, Lens, Picture, Size, Summary, Timing};
use retablo_canvas::{Align, Color, DisplayList, Font, ShapedText, TextStyle, Transform};

use super::Caret;
use super::framing::{fit, moment};
use super::questions::{Places, view};
use crate::film::materias::{self, Finish, Purpose};
use crate::live::{Studio, Take, enlarged};

/// What half of a laptop's screen holds. Zed settles its zoom when a tab opens, at 100% or less,
/// and keeps it when the tab moves to a split.
const ROOM: Size = Size { width: 640, height: 640 };
/// Past this, the margins of a square would cost more than they are worth.
const LARGEST_SQUARE: u32 = 4096;

#[derive(Default)]
pub struct Easel {
    document: Option<Document>,
    /// Where the cursor last was on something that plays.
    at: Option<f64>,
    drawn: Option<Subject>,
    /// The film whose frame was drawn clean, and what tells that its text has changed since.
    unfinished: Option<(Arc<Take>, Cancel)>,
}

#[derive(PartialEq)]
enum Subject {
    Frame { edition: u64, at: Option<f64> },
    Obstacle(String),
}

impl Easel {
    /// Blocks while the text runs. `None` if the last picture still stands, as it does for a broken text.
    pub fn redraw(&mut self, studio: &Studio, caret: &Caret) -> Option<Picture> {
        if self.document.as_ref() != Some(&caret.document) {
            *self = Self { document: Some(caret.document.clone()), ..Self::default() };
        }
        let player = studio.player(&caret.document);
        let outcome = player.play_through(&studio.workspace, &player.on_show());
        let fresh = outcome.take();
        let Some(take) = fresh.clone().or_else(|| player.last_good()) else {
            let name = caret.document.path().file_name().unwrap_or_default().display();
            let words = format!("{name} has no picture yet\n{}", view::obstacle(&outcome));
            return self.turn_to(Subject::Obstacle(words.clone())).then(|| placard(&words));
        };
        let timing = match &take.summary {
            Summary::Timed(timing) => Some(timing),
            Summary::Still(_) => None,
        };
        // The lines of an earlier text are not where the cursor's are.
        if let Some(timing) = timing.filter(|_| fresh.is_some()) {
            self.at = self.moment(studio, caret, &take, timing).or(self.at);
        }
        self.turn_to(Subject::Frame { edition: take.edition, at: self.at }).then(|| {
            let finish = Finish::of(&*take.run, Purpose::Still, None);
            self.unfinished = finish.is_slow().then(|| (take.clone(), outcome.superseded()));
            let lens = if self.unfinished.is_some() { Lens::default() } else { finish.lens(Lens::default()) };
            let (_, picture) = view::draw(&take, lens, self.at, timing.map(|timing| fit(timing, ROOM)));
            squared(if timing.is_some() { picture } else { enlarged(picture, ROOM) })
        })
    }

    /// The last picture again with its materias, if they were too slow for it and its text still stands.
    pub fn finish(&mut self) -> Option<Picture> {
        let (take, superseded) = self.unfinished.take()?;
        let Summary::Timed(timing) = &take.summary else { return None };
        let request = FrameRequest { at: moment(timing, self.at), size: fit(timing, ROOM) };
        take.run.frame_through(materias::still(&*take.run, Lens::default()), request, &superseded).ok().map(squared)
    }

    /// Says whether that is a change.
    fn turn_to(&mut self, subject: Subject) -> bool {
        let last = self.drawn.replace(subject);
        last != self.drawn
    }

    /// Of a line that plays more than once, the time nearest to the picture on show.
    fn moment(&self, studio: &Studio, caret: &Caret, take: &Take, timing: &Timing) -> Option<f64> {
        let places = Places::new(studio, &caret.document, take.source.clone());
        let [offset, start] = places.offsets(None, caret.position)?;
        let here = timing.cues.iter().filter(|cue| cue.range.contains(offset) || cue.range.contains(start));
        let innermost = here.clone().map(|cue| cue.range.len()).min();
        let posters = here.filter(|cue| Some(cue.range.len()) == innermost).map(|cue| cue.poster);
        let distance = |at: &f64| (at - self.at.unwrap_or(0.0)).abs();
        let cued = posters.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        cued.or_else(|| Some(take.run.account(offset)?.pose?.0))
    }
}

/// Zed lays out a tab for the shape of its first picture, and crops any other.
fn squared(picture: Picture) -> Picture {
    let [width, height] = [picture.size.width, picture.size.height];
    let side = width.max(height).max(ROOM.width);
    if side > LARGEST_SQUARE {
        return picture;
    }
    let [left, top] = [width, height].map(|length| (side - length) as usize / 2);
    let mut rgba = vec![0; 4 * (side * side) as usize];
    let rows = rgba.chunks_mut(4 * side as usize).skip(top);
    for (row, own) in rows.zip(picture.rgba.chunks(4 * width.max(1) as usize)) {
        row[4 * left..][..own.len()].copy_from_slice(own);
    }
    Picture { size: Size { width: side, height: side }, rgba }
}

/// Words in place of a picture.
pub fn placard(words: &str) -> Picture {
    let [width, height] = [ROOM.width, ROOM.height].map(|side| side as f32);
    let text = ShapedText::new(words, TextStyle::new(Font::Sans).align(Align::Center));
    let block = text.fit(24.0, 0.85 * width, 0.85 * height);
    let mut list = DisplayList::new();
    list.fill(block.path((width - block.width) / 2.0, (height - block.height) / 2.0), Color::hex(0xe8e4dc));
    retablo_canvas::rasterize(&list, ROOM, Transform::identity(), Color::hex(0x2b2d33), &Cancel::default())
        .expect("nothing holds the flag")
}
