//! A simulated program, which can be drawn at any time.

use std::sync::{Arc, OnceLock};

use retablo_base::{
    Cancel, Cancelled, Cue, CueKind, Diagnostic, FrameRequest, Picture, Run, Size, Source, Summary, TextRange, Timing,
};
use retablo_motion::program::Program;
use retablo_motion::sim::{self, Simulation};

use crate::camera::View;
use crate::director::Director;
use crate::frame::Frame;
use crate::poster;

const SIZE: Size = Size { width: 960, height: 540 };
const LONGEST_LABEL: usize = 60;

pub struct Performance {
    simulation: Arc<Simulation>,
    source: Arc<Source>,
    view: Option<View>,
    /// Planned for the first frame, since a run that is only checked needs none.
    director: OnceLock<Director>,
}

impl Performance {
    /// `source` is the text that `program` was read from.
    pub fn new(program: &Program, source: Arc<Source>, cancel: &Cancel) -> Result<Self, Cancelled> {
        let simulation = Arc::new(sim::simulate(program, cancel)?);
        Ok(Self { simulation, source, view: None, director: OnceLock::new() })
    }

    /// The same run, with every shot taken from one side.
    pub fn seen_from(&self, view: View) -> Self {
        Self {
            simulation: self.simulation.clone(),
            source: self.source.clone(),
            view: Some(view),
            director: OnceLock::new(),
        }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn compose(&self, FrameRequest { at, size }: FrameRequest) -> Frame {
        let director = self.director.get_or_init(|| Director::new(&self.simulation, self.view));
        let snapshot = self.simulation.at(at.max(0.0).min(self.simulation.length()));
        let camera = director.camera(snapshot.time, Size { width: size.width.max(1), height: size.height.max(1) });
        let ground = director.ground(&snapshot, &camera);
        Frame::new(&snapshot, camera, ground, |character| self.playing(character, snapshot.time))
    }

    fn playing(&self, character: usize, time: f64) -> Option<TextRange> {
        let cues = self.simulation.cues();
        let begun = &cues[..cues.partition_point(|cue| cue.start <= time)];
        begun.iter().rfind(|cue| cue.character == Some(character) && time <= cue.end).map(|cue| cue.range)
    }

    fn label(&self, range: TextRange) -> String {
        let line = self.source.text().get(std::ops::Range::<usize>::from(range)).unwrap_or_default();
        match line.char_indices().nth(LONGEST_LABEL) {
            Some((cut, _)) => format!("{}…", line[..cut].trim_end()),
            None => line.to_owned(),
        }
    }
}

impl Run for Performance {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.simulation.diagnostics().to_vec()
    }

    fn summary(&self) -> Summary {
        let cast = self.simulation.at(0.0).characters;
        let cue = |cue: &sim::Cue| Cue {
            id: None,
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
        self.compose(request).draw(cancel)
    }
}
