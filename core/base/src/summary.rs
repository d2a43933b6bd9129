//! What a run is, apart from its frames: a still, or cues in time.

use crate::{Size, TextRange};

#[derive(Clone, Debug, PartialEq)]
pub enum Summary {
    Still(Still),
    Timed(Timing),
}

/// One picture of a fixed size, whatever a frame request asks.
#[derive(Clone, Debug, PartialEq)]
pub struct Still {
    pub size: Size,
    pub fuel: u64,
    /// The prop's own size. Its origin and its outputs are in these units, at any `size`.
    pub units: Size,
    pub origin: [f32; 2],
}

/// Pictures over time, at any size. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    /// The size of a frame when none is asked for. Its shape is the one that suits the work.
    pub size: Size,
    /// `None` if it never ends.
    pub duration: Option<f64>,
    /// How much there is to play: the duration, or the sample of an endless run.
    pub length: f64,
    /// The moment that best stands for the whole.
    pub poster: f64,
    pub cue_kind: CueKind,
    /// Ordered by their start.
    pub cues: Vec<Cue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CueKind {
    Line,
    Beat,
    /// A materia, which has no cues.
    Pass,
}

/// A line or a beat, and when it plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    /// A beat's id.
    pub id: Option<String>,
    /// A few words to show for it.
    pub label: String,
    /// The character that plays a line, or the chapter that holds a beat.
    pub group: Option<String>,
    /// The track or the `when` that plays a line beside its character's own.
    pub track: Option<String>,
    pub range: TextRange,
    pub start: f64,
    pub end: f64,
    /// The moment that shows it best, at which everything that it brings is in place.
    pub poster: f64,
}
