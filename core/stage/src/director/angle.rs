//! The side from which a shot is taken.

use glam::Vec3;
use retablo_motion::sim::{Camera, Character, Snapshot, Species};

use super::subject::featured;
use crate::camera::View;
use crate::figure;

/// How many moments of a shot, and how many of its cast, are weighed.
const MOMENTS: usize = 16;
const CAST: usize = 12;

/// One body is always seen three quarters on, so that the picture stays put while its lines are edited.
/// A cast is seen from where its faces show and nobody hides anybody.
pub fn best(samples: &[Snapshot]) -> View {
    let first = &samples[0];
    let is_close = matches!(first.camera, Camera::CloseOn(_));
    let view = |around: f32| View { around, above: if is_close { 6.0 } else { 11.0 } };
    if let ([only], Camera::Wide) = (first.characters.as_slice(), first.camera) {
        let forward = only.facing * Vec3::Z;
        return view(forward.x.atan2(forward.z).to_degrees() - flattering(only));
    }
    // A wide shot keeps to the front, so that `at` places the cast as its author expects.
    let (steps, pull) = if first.camera == Camera::Wide { (5, 0.004) } else { (18, 0.002) };
    let moments: Vec<&Snapshot> = samples.iter().step_by(samples.len().div_ceil(MOMENTS)).collect();
    let score = |view: View| {
        let shown: f32 = moments.iter().map(|moment| merit(moment, view)).sum();
        shown / moments.len() as f32 - pull * (view.around + 12.0).abs()
    };
    let views = (-steps..=steps).map(|step| view(step as f32 * 10.0)).map(|view| (score(view), view));
    views.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(view(0.0), |(_, view)| view)
}

/// The degrees off the front that show a body best: long ones need more.
fn flattering(character: &Character) -> f32 {
    match character.species {
        Species::Person | Species::Fox => 36.0,
        Species::Gull => 46.0,
        Species::Dog | Species::Cat | Species::Horse => 54.0,
    }
}

fn merit(moment: &Snapshot, view: View) -> f32 {
    let axes = View { above: 0.0, ..view }.axes();
    let cast = featured(moment);
    let merit = |character: &Character| {
        let face = character.skeleton.head.rotation * Vec3::Z;
        let turned = face.with_y(0.0).normalize_or(axes.z_axis).angle_between(axes.z_axis).to_degrees();
        let hidden = moment.characters.iter().take(CAST).map(|other| {
            let offset = axes.transpose() * (other.centre_of_mass - character.centre_of_mass);
            let width = 0.3 * (figure::stature(character) + figure::stature(other));
            if offset.z > 0.0 { (1.0 - offset.x.abs() / width).max(0.0) } else { 0.0 }
        });
        -((turned - flattering(character)) / 75.0).powi(2) - 3.0 * hidden.sum::<f32>()
    };
    cast.iter().take(CAST).map(merit).sum::<f32>() / cast.len().clamp(1, CAST) as f32
}
