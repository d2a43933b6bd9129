//! Takes the frames of a simulation.

use std::sync::{Arc, OnceLock};

use retablo_base::{FrameRequest, Lens, Size, TextRange, View};
use retablo_motion::sim::Simulation;

use crate::director::Director;
use crate::frame::Frame;

pub struct Shoot {
    simulation: Arc<Simulation>,
    /// Planned for the first frame, since a run that is only checked needs none.
    director: OnceLock<Director>,
}

impl Shoot {
    pub fn new(simulation: Arc<Simulation>) -> Self {
        Self { simulation, director: OnceLock::new() }
    }

    pub fn compose(&self, lens: Lens, FrameRequest { at, size }: FrameRequest) -> Frame {
        let view = lens.view.map(|View { around, above, .. }| crate::camera::View { around, above });
        let turned = view.map(|view| Director::new(&self.simulation, Some(view)));
        let director =
            turned.as_ref().unwrap_or_else(|| self.director.get_or_init(|| Director::new(&self.simulation, None)));
        let snapshot = self.simulation.at(at.max(0.0).min(self.simulation.length()));
        let camera = director.camera(snapshot.time, Size { width: size.width.max(1), height: size.height.max(1) });
        let ground = director.ground(&snapshot, &camera);
        Frame::new(&snapshot, camera, ground, |character| self.playing(character, snapshot.time))
    }

    pub fn view_at(&self, _at: f64) -> Option<View> {
        None
    }

    fn playing(&self, character: usize, time: f64) -> Option<TextRange> {
        let cues = self.simulation.cues();
        let begun = &cues[..cues.partition_point(|cue| cue.start <= time)];
        begun.iter().rfind(|cue| cue.character == Some(character) && time <= cue.end).map(|cue| cue.range)
    }
}
