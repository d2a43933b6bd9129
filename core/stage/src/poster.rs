//! The moments that stand for a line and for a whole run.

use glam::Vec3;
use retablo_motion::sim::{Build, Camera, Character, Cue, Feeling, Simulation, Skeleton, Snapshot};

use crate::figure;

const CANDIDATES: f64 = 96.0;
/// The least seconds between two of them.
const GAP: f64 = 0.02;
/// How much of a jump's height counts as movement. The camera makes room above, so a figure up there is off centre.
const RISE: f32 = 0.1;

/// Just before it ends: its pose is reached, and its words are still up.
pub fn of_line(cue: &Cue) -> f64 {
    (cue.end - 1e-3).max(cue.start)
}

/// The moment at which the most is going on.
pub fn of_run(simulation: &Simulation) -> f64 {
    // An endless move repeats itself, and its first rounds can be sampled more finely.
    let length = simulation.duration().unwrap_or(simulation.length().min(4.0));
    let steps = (length / GAP).ceil().clamp(1.0, CANDIDATES);
    let times = (0..=steps as usize).rev().map(|step| length * step as f64 / steps);
    let scored = times.map(|time| (interest(&simulation.at(time)), time));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, time)| time)
}

fn interest(snapshot: &Snapshot) -> f32 {
    let shows_everyone = if snapshot.camera == Camera::Wide { 1.0 } else { 0.5 };
    let interest = |character: &Character| {
        let speaking = if character.speech.is_some() { 0.2 } else { 0.0 };
        let feeling = if character.feeling == Feeling::Normal { 0.0 } else { 0.03 };
        let blinking = if figure::blinks(character, snapshot.time) { 0.2 } else { 0.0 };
        gesture(character) + speaking + feeling - blinking
    };
    shows_everyone * snapshot.characters.iter().map(interest).sum::<f32>()
}

/// How far its joints are from standing, against its height. A pose that is upside down or balled up
/// is hard to read, and counts less.
fn gesture(character: &Character) -> f32 {
    let (skeleton, rest) = (&character.skeleton, &Build::of(character.species).rest);
    let mut origin = skeleton.pelvis.position - character.facing * rest.pelvis.position * character.size;
    origin.y = (1.0 - RISE) * origin.y.max(0.0);
    let moved = skeleton
        .joints()
        .zip(rest.joints())
        .map(|(joint, rest)| joint.position.distance(origin + character.facing * rest.position * character.size));
    let upright = (skeleton.chest.rotation * Vec3::Y).y.clamp(0.2, 1.0);
    let openness = reach(skeleton) / (reach(rest) * character.size);
    upright * openness.powi(2) * moved.sum::<f32>() / (rest.joints().count() as f32 * figure::stature(character))
}

fn reach(skeleton: &Skeleton) -> f32 {
    skeleton.joints().map(|joint| joint.position.distance(skeleton.pelvis.position)).sum()
}
