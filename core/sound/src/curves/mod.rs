//! What the picture hears (§8.4): each track as curves, at a hundred samples a second.
//!
//! Each sound is mixed alone and measured in its own time, two seconds at a go. A track is the sum of
//! its sounds' curves where the score puts them. So a frame needs only what sounds near it, an edit
//! that moves a sound measures nothing again, and no sample depends on what was asked for before.

mod measure;
mod source;
mod store;

use std::collections::HashMap;
use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::OnceLock;

use retablo_base::{Cancel, Cancelled, Db, File, MediaDepth, Stamp};
use retablo_mesa::timeline::Span;

use self::source::Source;
use crate::Score;

pub const SAMPLES_A_SECOND: f64 = 100.0;

/// Evenly spaced in octaves, over [`SPECTRUM`].
pub const BANDS: usize = 32;

/// In hertz.
pub const SPECTRUM: (f32, f32) = (50.0, 12_800.0);

/// The hertz of pitch 0, which is A1.
pub const PITCH_ORIGIN: f32 = 55.0;

/// A `PISTA`, or a sound by its normalized name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Track {
    Voice,
    Music,
    Bed,
    Effects,
    Radio,
    Named(String),
}

/// The curves at one instant. The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// The absolute intensity: a root mean square, of which 1 is full scale.
    pub level: f32,
    /// From 0 to 1, which is as loud as this sound gets.
    pub relative: f32,
    /// In octaves above [`PITCH_ORIGIN`], if it has one.
    pub pitch: Option<f32>,
    /// From 0 to 1: the share of its power that has just begun.
    pub attack: f32,
    /// In hertz, and 0 in silence.
    pub centroid: f32,
    /// The share of its power in each band, from low to high.
    pub bands: [f32; BANDS],
}

impl Sample {
    /// Sounds add up in power. The louder gives the pitch.
    fn add(&mut self, other: &Self) {
        let (own, added) = (self.level.powi(2), other.level.powi(2));
        if added == 0.0 {
            return;
        }
        let mean = |one: f32, other: f32| (one * own + other * added) / (own + added);
        *self = Self {
            level: (own + added).sqrt(),
            relative: self.relative.max(other.relative),
            pitch: if added > own { other.pitch } else { self.pitch },
            attack: mean(self.attack, other.attack),
            centroid: mean(self.centroid, other.centroid),
            bands: std::array::from_fn(|band| mean(self.bands[band], other.bands[band])),
        };
    }
}

/// Hears a film's tracks as they are before one ducks under another. Only [`Ear::hear`] opens files.
pub struct Ear {
    score: Score,
    /// Of the files that exist.
    stamps: HashMap<PathBuf, Stamp>,
    sources: OnceLock<Vec<Source>>,
}

impl Ear {
    pub fn of(db: &dyn Db, pliego: File) -> Self {
        let score = Score::of(db, pliego);
        let stamp =
            |path| Some((PathBuf::from(path), db.media(path, MediaDepth::Stamp).facts(db).as_ref().ok()?.stamp));
        Self { stamps: score.files().filter_map(stamp).collect(), score, sources: OnceLock::new() }
    }

    /// Whether the score gives a track anything to play in a stretch of the film.
    pub fn plays(&self, track: &Track, span: Span) -> bool {
        self.near(track, span).any(|source| source.is_due(track, span))
    }

    /// All that a stretch's curves depend on, wherever in the film it lies.
    pub fn version(&self, track: &Track, span: Span) -> impl Debug + use<> {
        self.near(track, span).map(|source| source.version(span)).collect::<Vec<_>>()
    }

    /// `count` samples, the first of them at `from` seconds of the film. A file that cannot be played is silent.
    pub fn hear(&self, track: &Track, from: f64, count: usize, cancel: &Cancel) -> Result<Vec<Sample>, Cancelled> {
        let mut samples = vec![Sample::default(); count];
        for source in self.near(track, Span { start: from, end: from + count as f64 / SAMPLES_A_SECOND }) {
            source.add(&self.score, track, from, &mut samples, cancel)?;
        }
        Ok(samples)
    }

    fn near(&self, track: &Track, span: Span) -> impl Iterator<Item = &Source> {
        let sources = self.sources.get_or_init(|| Source::all(&self.score, &self.stamps));
        sources.iter().filter(move |source| source.reaches(span) && source.is_on(track))
    }
}
