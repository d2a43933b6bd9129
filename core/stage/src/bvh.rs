//! A simulation as motion capture.

use retablo_base::Capture;
use retablo_motion::sim::Simulation;

pub fn captures(_: &Simulation, _fps: f64, _frames: usize) -> Vec<Capture> {
    Vec::new()
}
