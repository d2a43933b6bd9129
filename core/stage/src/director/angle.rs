//! The side from which a shot is taken.

use glam::{Mat3, Vec3};
use retablo_base::View;
use retablo_motion::sim::{Camera, Character, Snapshot, Species};

use super::subject::featured;
use crate::{camera, figure};

/// How many moments of a shot, and how many of its cast, are weighed.
const MOMENTS: usize = 32;
const CAST: usize = 12;
/// The degrees off the front that show a stride best, and a face.
const STRIDING: f32 = 56.0;
const PORTRAIT: f32 = 30.0;
/// The degrees that the camera looks down, except in a close shot.
const ABOVE: f32 = 11.0;
/// What a raised hand that is seen end on costs. It is high, since a gesture is brief and is what the eye goes to.
const GESTURE: f32 = 8.0;

/// The side from which the run as a whole is seen.
pub fn wide(samples: &[Snapshot]) -> View {
    if samples[0].characters.len() == 1 {
        return solo(samples);
    }
    // It keeps to the front, so that `at` and `facing` place the cast as their author expects.
    let wide: Vec<&Snapshot> = samples.iter().filter(|sample| sample.camera == Camera::Wide).collect();
    View::from(best_side(&wide, 0.0, 50, 0.004), ABOVE)
}

/// Three quarters on, whichever way `character` faces.
pub fn portrait(character: &Character) -> View {
    View::from(heading(character) - flattering(character), ABOVE)
}

/// The view of one shot. It strays from `wide` no more than it must, so that nobody changes sides at a cut.
pub fn of_shot(samples: &[Snapshot], wide: View) -> View {
    let side = |limit, pull| best_side(&samples.iter().collect::<Vec<_>>(), wide.around, limit, pull);
    let around = match samples[0].camera {
        Camera::Wide if samples[0].characters.len() == 1 => wide.around,
        Camera::Wide => side(40, 0.012),
        Camera::Follows(_) => side(180, 0.008),
        Camera::CloseOn(_) => side(180, 0.003),
    };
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

/// The side, within `limit` degrees of `home`, where faces and gestures show and nobody hides anybody.
/// Each degree from there costs `pull`.
fn best_side(samples: &[&Snapshot], home: f32, limit: i16, pull: f32) -> f32 {
    let moments = || samples.iter().step_by(samples.len().div_ceil(MOMENTS).max(1));
    let score = |turn: f32| {
        let shown: f32 = moments().map(|moment| merit(moment, home + turn)).sum();
        // Of two sides that are as good, it takes the cast's right.
        shown / moments().len().max(1) as f32 - pull * (turn + 2.0).abs()
    };
    let turns = (-limit..=limit).step_by(10).map(f32::from).map(|turn| (score(turn), turn));
    home + turns.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, turn)| turn)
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
        let (best, leeway) = match moment.camera {
            Camera::Wide => (flattering(character), 75.0),
            Camera::Follows(_) => (STRIDING, 45.0),
            Camera::CloseOn(_) => (PORTRAIT, 40.0),
        };
        let others = moment.characters.iter().take(CAST).filter(|other| !std::ptr::eq(*other, character));
        let hidden: f32 = others.map(|other| obstruction(moment.camera, axes, character, other)).sum();
        let is_upright = character.species.body().is_upright();
        // An animal acts with its whole body, which still reads from a little behind.
        let importance = match character.speech {
            Some(_) => 2.0,
            None if is_upright || cast.len() == 1 => 1.0,
            None => 0.5,
        };
        let lost = if is_upright && moment.camera == Camera::Wide { lost_gesture(character, axes) } else { 0.0 };
        -importance * (((turned - best) / leeway).powi(2) + 3.0 * hidden) - GESTURE * lost
    };
    cast.iter().take(CAST).map(merit).sum::<f32>() / cast.len().clamp(1, CAST) as f32
}

/// From 0 to 1: how far a hand is raised, and lost against the body for reaching towards the camera or away.
fn lost_gesture(character: &Character, axes: Mat3) -> f32 {
    let (body, stature) = (&character.skeleton, figure::stature(character));
    let lost = body.arms.iter().map(|arm| {
        let raised = ((arm.ball.position.y - body.waist.position.y) / (0.2 * stature)).clamp(0.0, 1.0);
        let reach = (arm.ball.position - body.chest.position).with_y(0.0).normalize_or(axes.x_axis);
        raised * (1.0 - reach.dot(axes.x_axis).abs())
    });
    lost.fold(0.0, f32::max)
}

/// From 0 to about 1: how much `other` spoils the sight of `character`.
fn obstruction(shot: Camera, axes: Mat3, character: &Character, other: &Character) -> f32 {
    let (own, theirs) = (figure::stature(character), figure::stature(other));
    let eye_level =
        if matches!(shot, Camera::CloseOn(_)) { character.skeleton.skull.position } else { character.centre_of_mass };
    let spine = [other.skeleton.pelvis, other.skeleton.chest, other.skeleton.skull];
    let offsets = spine.map(|joint| axes.transpose() * (joint.position - eye_level));
    let overlap = |width: f32| offsets.iter().map(|offset| 1.0 - offset.x.abs() / width).fold(0.0, f32::max);
    let (touching, weight) = (overlap(0.25 * (own + theirs)), (theirs / own).min(1.0));
    match (offsets[1].z > 0.0, shot) {
        (true, Camera::Wide) => weight * touching,
        // In a shot of one, anybody in the foreground looms.
        (true, _) => weight * (touching + 0.4 * overlap(own + 0.3 * theirs)),
        (false, _) => 0.15 * weight * touching,
    }
}
