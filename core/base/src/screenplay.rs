//! What a film has besides its beats: its parts, and what is said.

use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screenplay {
    pub title: Option<String>,
    pub chapters: Vec<Part>,
    pub scenes: Vec<Part>,
    /// In order, and none overlapping.
    pub subtitles: Vec<Subtitle>,
}

/// A chapter or a scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub title: Option<String>,
    /// Indices into [`crate::Timing::cues`], at least one.
    pub cues: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subtitle {
    /// An index into [`crate::Timing::cues`].
    pub cue: usize,
    /// In seconds of the film.
    pub start: f64,
    pub end: f64,
    /// `None` is the narrator.
    pub speaker: Option<String>,
    pub text: String,
}

impl Screenplay {
    /// What is said during a cue: each speaker's turn, whole.
    pub fn speeches(&self, cue: usize) -> Vec<(Option<&str>, String)> {
        let [from, to] = [cue, cue + 1].map(|cue| self.subtitles.partition_point(|subtitle| subtitle.cue < cue));
        let joined = |turn: &[Subtitle]| turn.iter().map(|subtitle| &*subtitle.text).collect::<Vec<_>>().join(" ");
        let turns = self.subtitles[from..to].chunk_by(|one, next| one.speaker == next.speaker);
        turns.map(|turn| (turn[0].speaker.as_deref(), joined(turn))).collect()
    }
}
