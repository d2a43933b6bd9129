//! The side from which a shot is taken.

use glam::Vec3;
use retablo_base::View;
use retablo_motion::sim::{Camera, Character, Snapshot, Species};

use super::subject::featured;
use crate::{camera, figure};

/// How many moments of a shot, and how many of its cast, are weighed.
const MOMENTS: usize = 16;
const CAST: usize = 12;
/// The degrees off the front that show a stride best, and a face.
const STRIDING: f32 = 56.0;
const PORTRAIT: f32 = 30.0;
/// The degrees that the camera looks down, except in a close shot.
const ABOVE: f32 = 11.0;

/// The one view of all the wide shots of a run, so that nobody changes sides at a cut.
pub fn wide(samples: &[Snapshot]) -> View {
    if samples[0].characters.len() == 1 {
        return solo(samples);
    }
    // It keeps to the front, so that `at` and `facing` place the cast as their author expects.
    let wide: Vec<&Snapshot> = samples.iter().filter(|sample| sample.camera == Camera::Wide).collect();
    View::from(best_side(&wide, 50, 0.004), ABOVE)
}

/// Three quarters on, whichever way `character` faces.
pub fn portrait(character: &Character) -> View {
    View::from(heading(character) - flattering(character), ABOVE)
}

/// The view of a shot of one of the cast.
pub fn single(samples: &[Snapshot]) -> View {
    let around = best_side(&samples.iter().collect::<Vec<_>>(), 180, 0.002);
    let Camera::CloseOn(_) = samples[0].camera else { return View::from(around, ABOVE) };
    // To see a face that looks down, the camera goes as low as the ground lets it.
    let heads = || samples.iter().flat_map(featured);
    let gaze =
        heads().map(|character| (character.skeleton.head.rotation * Vec3::Z).y).sum::<f32>() / samples.len() as f32;
    let clearance = heads().map(|character| character.skeleton.skull.position.y / figure::head_room(character));
    View::from(around, (5.0 + 35.0 * gaze).max(-2.5 * clearance.fold(6.0, f32::min)).min(20.0))
}

/// A fixed three quarters, so that the picture stays put while the lines are edited.
fn solo(samples: &[Snapshot]) -> View {
    let start = &samples[0].characters[0];
    let strayed = |sample: &Snapshot| (sample.characters[0].centre_of_mass - start.centre_of_mass).with_y(0.0).length();
    let travels = samples.iter().any(|sample| strayed(sample) > 0.7 * figure::stature(start));
    let around = heading(start) - if travels { STRIDING } else { flattering(start) };
    View::from(around, ABOVE)
}

/// The side, within `limit` degrees of the front, where faces show and nobody hides anybody.
/// Each degree from the front costs `pull`.
fn best_side(samples: &[&Snapshot], limit: i16, pull: f32) -> f32 {
    let moments = || samples.iter().step_by(samples.len().div_ceil(MOMENTS).max(1));
    let score = |around: f32| {
        let shown: f32 = moments().map(|moment| merit(moment, around)).sum();
        shown / moments().len().max(1) as f32 - pull * (around + 12.0).abs()
    };
    let sides = (-limit..=limit).step_by(10).map(f32::from).map(|around| (score(around), around));
    sides.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, around)| around)
}

/// The `around` that looks it in the face.
fn heading(character: &Character) -> f32 {
    let forward = character.facing * Vec3::Z;
    forward.x.atan2(forward.z).to_degrees()
}

/// The degrees off the front that show a body best: long ones need more.
fn flattering(character: &Character) -> f32 {
    match character.species {
        Species::Person | Species::Fox => 36.0,
        Species::Gull => 42.0,
        Species::Dog | Species::Cat | Species::Horse => 50.0,
    }
}

fn merit(moment: &Snapshot, around: f32) -> f32 {
    let axes = camera::axes(View::from(around, 0.0));
    let cast = featured(moment);
    let merit = |character: &Character| {
        let face = character.skeleton.head.rotation * Vec3::Z;
        let turned = face.with_y(0.0).normalize_or(axes.z_axis).angle_between(axes.z_axis).to_degrees();
        let hidden = moment.characters.iter().take(CAST).map(|other| {
            let offset = axes.transpose() * (other.centre_of_mass - character.centre_of_mass);
            let width = 0.3 * (figure::stature(character) + figure::stature(other));
            if offset.z > 0.0 { (1.0 - offset.x.abs() / width).max(0.0) } else { 0.0 }
        });
        let best = if matches!(moment.camera, Camera::CloseOn(_)) { PORTRAIT } else { flattering(character) };
        -((turned - best) / 75.0).powi(2) - 3.0 * hidden.sum::<f32>()
    };
    cast.iter().take(CAST).map(merit).sum::<f32>() / cast.len().clamp(1, CAST) as f32
}
