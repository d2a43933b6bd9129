//! When everything happens: the script laid out in seconds, for the picture and the sound.
//!
//! Chapters, scenes, beats and the ending are placed in seconds of the film. Everything inside a
//! beat is in seconds **from that beat's start**, and a beat lists all that is on the table, so
//! that a frame needs no other beat. Where pieces fall on the sheet is the renderer's decision.

mod build;
mod durations;
mod schedule;
mod table;
mod takes;
mod ties;
mod voice;

use std::sync::Arc;

use retablo_base::{Db, File, TextRange};

use crate::ir::{self, Destination, Movement, Piece, PieceId, Place, Placement, Script, Side, SpeechKind, Verb, Word};
use crate::project::{allotment, sidecar};

pub use durations::{CRAFT, Craft, reading_seconds, shortest_movement};
pub use takes::{TakeFile, Takes, takes};
pub use ties::{Tie, pinning};
pub(crate) use voice::{pause_after, rest_before, speaking_seconds, word_seconds};

#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// Title, format, room, cast, chapters, scenes and colophon.
    pub script: Arc<Script>,
    /// One for each of the script's units.
    pub chapters: Vec<Span>,
    /// One for each of the script's scenes.
    pub scenes: Vec<Span>,
    /// Back to back from 0. One for each of the script's beats, up to the limit on a film's length.
    pub beats: Vec<Beat>,
    /// After the last beat: the colophon's reading time, then the final silence.
    pub ending: Span,
    /// The clip, or the final silence, that would pass the limit on a film's length.
    pub cut_short: Option<TextRange>,
}

impl Timeline {
    pub fn duration(&self) -> f64 {
        self.ending.end
    }

    /// The index of the beat that plays at a time, or `None` in the ending.
    pub fn beat_at(&self, seconds: f64) -> Option<usize> {
        let index = self.beats.partition_point(|beat| beat.span.end <= seconds);
        (index < self.beats.len()).then_some(index)
    }

    /// A beat's id, function, affect, template, shot, look and source range.
    pub fn direction(&self, beat: usize) -> &ir::Beat {
        &self.script.beats[beat]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub start: f64,
    pub end: f64,
}

impl Span {
    pub fn length(self) -> f64 {
        self.end - self.start
    }

    /// From 0 at its start to 1 at its end, and held there outside it.
    pub fn progress(self, at: f64) -> f64 {
        if at >= self.end { 1.0 } else { ((at - self.start) / self.length()).max(0.0) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Beat {
    /// In seconds of the film.
    pub span: Span,
    /// The moment that shows it best: all that it brings is in place and little has left.
    pub poster: f64,
    /// The voice's times come from the sidecar, not from an estimate.
    pub recorded: bool,
    pub timing: Timing,
    /// A `TRANSICION` into this beat, over its first moments.
    pub opens_with: Option<Transition>,
    /// `funde a negro` or `funde a blanco`, over its last.
    pub closes_with: Option<Transition>,
    pub subtitles: Vec<Subtitle>,
    /// All that is on the table at any moment of the beat, in order of arrival.
    pub pieces: Vec<Presence>,
    /// What belongs to no one piece: groups, camera, focus, sounds, events and other phrases.
    /// Ordered by their start.
    pub cues: Vec<Cue>,
}

impl Beat {
    pub fn presence(&self, id: PieceId) -> Option<&Presence> {
        self.pieces.iter().find(|presence| presence.piece.id == id)
    }

    /// Every word of the voice, in order.
    pub fn words(&self) -> impl Iterator<Item = &SpokenWord> {
        self.subtitles.iter().flat_map(|subtitle| &subtitle.words)
    }
}

/// What gave a beat its length (§7.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// `> dura N`.
    Declared,
    /// Its voice, which is longer than its `> dura`.
    Outlasted,
    /// Its take in the sidecar.
    Recorded,
    /// A video that is longer than all else.
    Video,
    Estimated,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    pub name: Word,
    pub span: Span,
}

/// As much of one speech as fits in two short lines. Those of a beat do not overlap.
#[derive(Clone, Debug, PartialEq)]
pub struct Subtitle {
    pub span: Span,
    pub kind: SpeechKind,
    /// An index into the script's cast; `None` is the narrator.
    pub speaker: Option<usize>,
    pub text: String,
    pub words: Vec<SpokenWord>,
    pub range: TextRange,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SpokenWord {
    /// As written, with its punctuation.
    pub text: String,
    pub span: Span,
}

/// One piece during one beat.
#[derive(Clone, Debug, PartialEq)]
pub struct Presence {
    pub piece: Arc<Piece>,
    /// Any piece that it names is in this beat too.
    pub placement: Placement,
    /// Where earlier beats moved it, which overrides its placement's place.
    pub moved_to: Option<Destination>,
    /// An earlier beat took it from where it was placed, and no line has placed it since.
    pub has_moved: bool,
    /// What an earlier beat bound it to.
    pub tie: Option<Tie>,
    /// It is on a journey that an earlier beat began with `viaja`.
    pub rides: bool,
    /// The marks that earlier beats left on it, as [`Verb::Mark`].
    pub marks: Vec<Verb>,
    /// `None` if it was there already. A piece that walks in (`entra`) enters with that movement.
    pub enters: Option<Span>,
    /// `None` if it is there at the end. A piece that goes off screen leaves with that movement;
    /// the others are cleared away in the beat's last moments.
    pub leaves: Option<Span>,
    /// Its own [`Verb::Move`], [`Verb::Mark`], [`Verb::Act`] and [`Verb::Look`], by their start.
    pub cues: Vec<Cue>,
}

impl Presence {
    /// The edge that a movement `hasta el borde` makes for: that of its verb, else the one that it is not at.
    pub fn edge(&self, movement: &Movement) -> Side {
        let is_on_the_right = match &self.moved_to {
            Some(destination) => *destination == Destination::Side(Side::Right),
            None => self.placement.place == Some(Place::Side(Side::Right)),
        };
        match movement.verb {
            "sube" => Side::Top,
            "baja" | "cae" => Side::Bottom,
            _ if is_on_the_right => Side::Left,
            _ => Side::Right,
        }
    }
}

/// An action and its window.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub span: Span,
    pub verb: Verb,
    pub range: TextRange,
}

/// What plays of a pliego. Lines with errors are left out.
#[salsa::tracked(returns(clone), no_eq)]
pub fn timeline(db: &dyn Db, file: File) -> Arc<Timeline> {
    Arc::new(build::build(db, ir::script(db, file), sidecar(db, file), allotment(db, file)))
}
