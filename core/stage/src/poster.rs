//! The moments that stand for a line and for a whole run.

use glam::Vec3;
use retablo_motion::sim::{Build, Camera, Character, Cue, Feeling, Simulation, Snapshot};

use crate::figure;

const CANDIDATES: usize = 96;

/// Just before it ends: its pose is reached, and its words are still up.
pub fn of_line(cue: &Cue) -> f64 {
    (cue.end - 1e-3).max(cue.start)
}

/// The moment at which the most is going on.
pub fn of_run(simulation: &Simulation) -> f64 {
    // An endless move repeats itself, and its first rounds can be sampled more finely.
    let length = simulation.duration().unwrap_or(simulation.length().min(4.0));
    let times = (0..=CANDIDATES).rev().map(|step| length * step as f64 / CANDIDATES as f64);
    let scored = times.map(|time| (interest(&simulation.at(time)), time));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, time)| time)
}

fn interest(snapshot: &Snapshot) -> f32 {
    let shows_everyone = if snapshot.camera == Camera::Wide { 1.0 } else { 0.5 };
    let interest = |character: &Character| {
        let speaking = if character.speech.is_some() { 0.2 + 0.02 * character.mouth } else { 0.0 };
        let feeling = if character.feeling == Feeling::Normal { 0.0 } else { 0.03 };
        let blinking = if figure::blinks(character, snapshot.time) { 0.2 } else { 0.0 };
        gesture(character) + speaking + feeling - blinking
    };
    shows_everyone * snapshot.characters.iter().map(interest).sum::<f32>()
}

/// How far its joints are from standing, against its height. Upside down, a pose is hard to read and counts less.
fn gesture(character: &Character) -> f32 {
    let (skeleton, rest) = (&character.skeleton, &Build::of(character.species).rest);
    let origin = (skeleton.pelvis.position - character.facing * rest.pelvis.position * character.size).with_y(0.0);
    let moved = skeleton
        .joints()
        .zip(rest.joints())
        .map(|(joint, rest)| joint.position.distance(origin + character.facing * rest.position * character.size));
    let upright = (skeleton.chest.rotation * Vec3::Y).y.clamp(0.2, 1.0);
    upright * moved.sum::<f32>() / (rest.joints().count() as f32 * figure::stature(character))
}
