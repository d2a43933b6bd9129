//! A simulated program, which can be drawn at any time.

use std::sync::Arc;
use std::time::Duration;

use retablo_base::wording::abridged;
use retablo_base::{
    Account, Cancel, Cancelled, Capture, Cue, CueKind, Diagnostic, FrameRequest, Inlay, Lens, Picture, Run, Size,
    Source, Summary, TextRange, TextSize, Timing, View,
};
use retablo_motion::program::Program;
use retablo_motion::sim::{self, Simulation};

use crate::frame::Frame;
use crate::shoot::Shoot;
use crate::{bvh, poster};

const SIZE: Size = Size { width: 960, height: 540 };
const LONGEST_LABEL: usize = 60;

pub struct Performance {
    program: Program,
    simulation: Arc<Simulation>,
    source: Arc<Source>,
    shoot: Shoot,
    diagnostics: Vec<Diagnostic>,
}

impl Performance {
    /// `source` is the text that `program` was read from. `sample` is how long to play if it never ends.
    pub fn new(
        program: &Program,
        source: Arc<Source>,
        sample: Option<Duration>,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let simulation = Arc::new(sim::simulate_for(program, sample, cancel)?);
        let diagnostics = simulation.findings(program, &source, cancel)?;
        let (program, shoot) = (program.clone(), Shoot::new(simulation.clone()));
        Ok(Self { program, simulation, source, shoot, diagnostics })
    }

    /// Adds what was found before it played, such as lines that do not fit another body.
    pub(crate) fn with_warnings(mut self, warnings: Vec<Diagnostic>) -> Self {
        self.diagnostics.splice(..0, warnings);
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.range.start());
        self
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn compose(&self, lens: Lens, request: FrameRequest) -> Frame {
        self.shoot.compose(lens, request)
    }

    fn label(&self, range: TextRange) -> String {
        abridged(self.source.text().get(std::ops::Range::<usize>::from(range)).unwrap_or_default(), LONGEST_LABEL)
    }

    /// Headers that differ only in case or spacing share a lane.
    fn lane(&self, header: TextRange) -> String {
        self.label(header).trim_end_matches(':').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
    }
}

impl Run for Performance {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics.clone()
    }

    fn summary(&self) -> Summary {
        let cast = self.simulation.at(0.0).characters;
        let cue = |cue: &sim::Cue| Cue {
            id: None,
            track: cue.track.map(|header| self.lane(header)),
            label: self.label(cue.range),
            group: cue.character.map(|index| cast[index].name.to_string()).filter(|name| !name.is_empty()),
            range: cue.range,
            start: cue.start,
            end: cue.end,
            poster: poster::of_line(cue),
        };
        Summary::Timed(Timing {
            size: SIZE,
            duration: self.simulation.duration(),
            length: self.simulation.length(),
            poster: poster::of_run(&self.simulation),
            cue_kind: CueKind::Line,
            cues: self.simulation.cues().iter().map(cue).collect(),
        })
    }

    fn frame(&self, request: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled> {
        self.frame_through(Lens::default(), request, cancel)
    }

    fn frame_through(&self, lens: Lens, request: FrameRequest, cancel: &Cancel) -> Result<Picture, Cancelled> {
        self.compose(lens, request).draw(cancel)
    }

    fn view_at(&self, at: f64) -> Option<View> {
        Some(self.shoot.view_at(at))
    }

    fn source_at(&self, lens: Lens, request: FrameRequest, [x, y]: [f32; 2]) -> Option<TextRange> {
        self.compose(lens, request).source_at(x, y)
    }

    fn inlays(&self) -> Vec<Inlay> {
        self.simulation.line_ends(&self.program)
    }

    fn account(&self, cursor: TextSize) -> Option<Account> {
        self.simulation.account(&self.program, &self.source, cursor)
    }

    fn captures(&self, fps: f64, frames: usize) -> Vec<Capture> {
        bvh::captures(&self.simulation, fps, frames)
    }
}
