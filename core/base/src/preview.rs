//! From source to picture, in three steps of which only the first sees the database.
//!
//! A [`Previewer`] hands over owned [`Work`]: bytecode, a program or a timeline. Running that
//! gives a [`Run`], whose frames are a pure function of the time and the size.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};

use crate::{
    Account, Cancel, Cancelled, Capture, Db, Diagnostic, File, FrameRequest, Inlay, Inspection, Lens, Materias,
    Picture, Repertoire, Screenplay, Size, Summary, TextRange, TextSize, View,
};

pub trait Previewer: Send + Sync {
    /// What still plays of `file`, or `None` if its errors leave nothing to show.
    fn work(&self, db: &dyn Db, file: File) -> Option<Arc<dyn Work>>;
}

pub trait Work: Send + Sync {
    /// Runs the VM or the simulation. It ends by itself on any program, and soon after `cancel`.
    fn run(self: Arc<Self>, options: &RunOptions, cancel: &Cancel) -> Result<Arc<dyn Run>, RunError>;

    /// What a viewer may set, if the work is a prop.
    fn controls(&self) -> Option<Controls> {
        None
    }

    /// The most bytes that one run can hold at once, so that many can share a cap.
    fn memory_bound(&self, _options: &RunOptions) -> u64 {
        0
    }

    /// Runs again, more slowly, noting who paints what. A run that traps is recorded up to its
    /// trap. `None` if the work cannot tell.
    fn inspect(self: Arc<Self>, _: &RunOptions, _: &Cancel) -> Result<Option<Arc<dyn Inspection>>, RunError> {
        Ok(None)
    }

    /// Runs again, if it must, to tell what only a run knows of each place in the text.
    fn inlays(self: Arc<Self>, _: &RunOptions, _: &Cancel) -> Result<Vec<Inlay>, RunError> {
        Ok(Vec::new())
    }

    /// What a viewer may play in its place, if the work is a move or a scene.
    fn repertoire(&self) -> Option<Repertoire> {
        None
    }

    /// The file that a game loads, if the language has one.
    fn compiled(&self) -> Option<Vec<u8>> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Controls {
    pub inputs: Vec<Control>,
    /// The size and the budget of a run that names none.
    pub size: Size,
    pub fuel: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    pub name: String,
    pub kind: ControlKind,
    /// As [`RunOptions::inputs`] would spell it. A colour is `#rrggbbaa`.
    pub default: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlKind {
    Signed,
    Unsigned,
    Number,
    Color,
}

pub trait Run: Send + Sync {
    /// What only running could tell. Ranges are in the previewed file.
    fn diagnostics(&self) -> Vec<Diagnostic>;

    fn summary(&self) -> Summary;

    /// The value that each input had, defaults included: a number, or a colour as `#rrggbbaa`.
    fn inputs(&self) -> Map<String, Value> {
        Map::new()
    }

    /// By name, in the shapes that `render --json` prints. There can be a million, so they are
    /// not part of the summary.
    fn outputs(&self) -> Map<String, Value> {
        Map::new()
    }

    /// The same as one JSON object, which can take a tenth of the memory.
    fn outputs_json(&self) -> String {
        Value::Object(self.outputs()).to_string()
    }

    fn frame(&self, request: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled>;

    /// A flat work has one way to be seen, and ignores the lens.
    fn frame_through(&self, _lens: Lens, request: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled> {
        self.frame(request, cancel)
    }

    /// `None` if the work names none.
    fn materias(&self) -> Option<Arc<dyn Materias>> {
        None
    }

    /// Where the work's own camera is at a moment, from which a viewer can start to orbit.
    fn view_at(&self, _at: f64) -> Option<View> {
        None
    }

    /// The line behind what a frame shows at a point, in pixels from its top left.
    fn source_at(&self, _lens: Lens, _request: FrameRequest, _point: [f32; 2]) -> Option<TextRange> {
        None
    }

    /// Stands for the frames of the cue at this index in [`crate::Timing::cues`], timed from its start. Two
    /// runs of one program that give the same have the same frames there. `None` if it cannot tell.
    fn fingerprint(&self, _cue: usize) -> Option<u64> {
        None
    }

    /// A film's parts and subtitles, which every edit need not pay for as it does for the summary.
    fn screenplay(&self) -> Screenplay {
        Screenplay::default()
    }

    /// What this run can tell of each place in the text, with no further work.
    fn inlays(&self) -> Vec<Inlay> {
        Vec::new()
    }

    /// What became of the line at `cursor`.
    fn account(&self, _cursor: TextSize) -> Option<Account> {
        None
    }

    /// The skeleton of each character at each of `frames` moments from 0, `fps` a second.
    fn captures(&self, _fps: f64, _frames: usize) -> Vec<Capture> {
        Vec::new()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunOptions {
    /// A prop's seed, or a film's take.
    pub seed: Option<u32>,
    /// Names and values as they were typed.
    pub inputs: Vec<(String, String)>,
    /// The size that a prop is asked to draw itself at.
    pub size: Option<Size>,
    /// A prop's budget, if not its own.
    pub fuel: Option<u64>,
    /// One of [`Repertoire::excerpts`] to play alone.
    pub excerpt: Option<String>,
    /// One of [`Repertoire::bodies`] to play on, if not the work's own.
    pub body: Option<String>,
    /// How long to play a move that never ends, if not for the usual sample.
    pub sample: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunError {
    Cancelled,
    /// The options do not fit the work, as this sentence explains.
    Usage(String),
    /// The program stopped with no picture. That is a warning if another seed may be fine, and an
    /// error if it could not even start, as when it passes a limit of the bytecode.
    Trap(Box<Diagnostic>),
}

impl From<Cancelled> for RunError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
