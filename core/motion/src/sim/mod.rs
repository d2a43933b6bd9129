//! Plays a checked program: from its lines to 3D skeletons at any time.
//!
//! `run` interprets the lines and hands each body its moves; `perform` turns those into curves, which
//! are all that a run records; `pose` makes a skeleton from the curves' values at one moment.

mod account;
mod balance;
mod build;
mod cure;
mod curve;
mod dial;
mod figure;
mod ledger;
mod outline;
mod perform;
mod portrait;
mod pose;
mod props;
mod report;
mod run;
mod skeleton;
mod snapshot;
mod thing;

use std::time::Duration;

use retablo_base::{Cancel, Cancelled, Diagnostic, TextRange};

pub use self::build::Build;
use self::curve::Marks;
use self::figure::Figure;
use self::ledger::Ledger;
pub use self::skeleton::{Joint, Limb, Skeleton};
pub use self::snapshot::{Bicycle, Camera, Character, Hand, Seat, Snapshot, Speech};
pub use self::thing::Thing;
pub use crate::body::{Feeling, Floor, Species};
use crate::program::Program;

/// Seconds between the moments at which balance is judged and each `when` is tested.
const STEP: f64 = 0.02;
/// Metres a second, each second.
const GRAVITY: f64 = 9.81;

/// Plays `program` to its end, or a sample of it if it has none. It ends by itself on any program.
pub fn simulate(program: &Program, cancel: &Cancel) -> Result<Simulation, Cancelled> {
    simulate_for(program, None, cancel)
}

/// As [`simulate`], but a program with no end plays for `sample`, up to the limit of any run.
pub fn simulate_for(program: &Program, sample: Option<Duration>, cancel: &Cancel) -> Result<Simulation, Cancelled> {
    run::play(program, sample.map(|sample| sample.as_secs_f64()), cancel)
}

/// A finished run. Its size grows with the lines played, not with the time that they take.
#[derive(Debug)]
pub struct Simulation {
    duration: Option<f64>,
    length: f64,
    cues: Vec<Cue>,
    diagnostics: Vec<Diagnostic>,
    figures: Vec<Figure>,
    camera: Marks<Camera>,
    ledger: Ledger,
}

/// One playing of one line of the file. A call into the library is one cue, on the call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// A place in the cast, or `None` for a scene's own `wait` or `camera`.
    pub character: Option<usize>,
    /// The header of the track or the `when` that plays it.
    pub track: Option<TextRange>,
    pub range: TextRange,
    pub start: f64,
    pub end: f64,
}

impl Simulation {
    /// `None` if it never ends.
    pub fn duration(&self) -> Option<f64> {
        self.duration
    }

    /// How much there is to play: the duration and any landing that outlasts it, or the sample of an endless run.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Ordered by their start.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// What only running could tell, in the order of the text. [`Self::findings`] are what an author is shown.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// A time outside the run gives its first or its last moment.
    pub fn at(&self, time: f64) -> Snapshot {
        let time = if time > 0.0 { time.min(self.length) } else { 0.0 };
        Snapshot {
            time,
            characters: self.figures.iter().map(|figure| figure.portrait(time)).collect(),
            camera: *self.camera.at(time),
            camera_since: self.camera.changed(time),
        }
    }
}
