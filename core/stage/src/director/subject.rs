//! What a shot has to show.

use glam::Vec3;
use retablo_motion::sim::{Build, Camera, Character, Snapshot, Species};

use crate::solid::{Model, Solid};
use crate::{figure, props};

/// In a wide picture that a character just fits, there is this much of its height to each side of the middle.
const WIDTH: f32 = 1.05;

/// At about this many moments of a shot, the figures are measured from their solids. Elsewhere their joints will do.
const MODELLED: usize = 24;

const MARGINS: [f32; 2] = [0.05, 0.07];
const BUBBLE_ROOM: f32 = 0.3;

/// A centre and a radius.
pub type Ball = (Vec3, f32);

pub struct Subject {
    /// When the first and the last moment are.
    pub times: [f64; 2],
    /// Evenly spaced, and at least one.
    pub moments: Vec<Moment>,
    /// The shares of its height to leave free above and below it.
    pub margins: [f32; 2],
    pub is_close: bool,
    /// Whether it is more than one character.
    pub is_group: bool,
}

pub struct Moment {
    /// The point that a tracking camera keeps up with.
    pub centre: Vec3,
    /// In proportion to how far back a camera must stand to hold everyone.
    pub spread: f32,
    /// Together they hold all of it.
    pub balls: Vec<Ball>,
}

impl Subject {
    /// `samples` are those of one shot.
    pub fn new(samples: &[Snapshot]) -> Self {
        let is_close = matches!(samples[0].camera, Camera::CloseOn(_));
        let stride = (samples.len() / MODELLED).max(3);
        let moment = |(index, sample): (usize, &Snapshot)| {
            let cast = featured(sample);
            let anchor = |character: &Character| {
                if is_close { character.skeleton.skull.position } else { character.centre_of_mass }
            };
            let anchors = || cast.iter().map(anchor);
            let centre = anchors().fold(Vec3::MAX, Vec3::min).midpoint(anchors().fold(Vec3::MIN, Vec3::max));
            let spread = |character: &Character| {
                let stature = figure::stature(character);
                ((anchor(character) - centre).with_y(0.0).length() + 0.35 * stature).max(WIDTH * stature)
            };
            let mut balls: Vec<Ball> = cast.iter().flat_map(if is_close { bust } else { whole }).collect();
            if !is_close && index.is_multiple_of(stride) {
                balls.extend(cast.iter().flat_map(modelled));
            }
            Moment { centre, spread: cast.iter().map(spread).fold(1e-6, f32::max), balls }
        };
        let has_speech =
            samples.iter().flat_map(|sample| &sample.characters).any(|character| character.speech.is_some());
        let [above, below] = match samples[0].camera {
            Camera::Wide => MARGINS,
            // Some of the ground that a traveller covers, and of those whom it passes.
            Camera::Follows(_) => [0.18, 0.16],
            Camera::CloseOn(_) => [0.08, 0.0],
        };
        Self {
            times: [samples[0].time, samples[samples.len() - 1].time],
            moments: samples.iter().enumerate().map(moment).collect(),
            margins: [if has_speech { BUBBLE_ROOM } else { above }, below],
            is_close,
            is_group: featured(&samples[0]).len() > 1,
        }
    }

    /// One character at one moment.
    pub fn portrait(character: &Character) -> Self {
        let (centre, stature) = (character.centre_of_mass, figure::stature(character));
        let mut balls = [whole(character), modelled(character)].concat();
        balls.retain(|(ball, _)| ball.y > 0.0 || centre.y < 1.2 * stature);
        // Room to stand up in, so that a row of poses is drawn at one scale.
        balls.push((centre.with_y(centre.y.max(stature)), 0.0));
        let moments = vec![Moment { centre, spread: 1.0, balls }];
        Self { times: [0.0; 2], moments, margins: MARGINS, is_close: false, is_group: false }
    }
}

/// Those whom the camera line names, or else the whole cast.
pub fn featured(sample: &Snapshot) -> &[Character] {
    match sample.camera {
        Camera::Wide => &sample.characters,
        Camera::CloseOn(index) | Camera::Follows(index) => {
            sample.characters.get(index..=index).unwrap_or(&sample.characters)
        }
    }
}

fn bust(character: &Character) -> Vec<Ball> {
    let (skeleton, room) = (&character.skeleton, figure::head_room(character));
    let (skull, nose) = (skeleton.skull.position, skeleton.nose.position);
    if character.species == Species::Gull {
        // Its head alone is mostly neck.
        return vec![(skull, room), (nose, 0.5 * room), (skeleton.chest.position, 0.3 * room)];
    }
    vec![(skull, room), (nose, 0.5 * room), (skull.move_towards(skeleton.chest.position, 1.2 * room), 0.9 * room)]
}

fn modelled(character: &Character) -> Vec<Ball> {
    let mut model = Model::default();
    figure::add(&mut model, character, 0.0, Vec3::Z);
    model.solids.iter().flat_map(Solid::bounds).collect()
}

fn whole(character: &Character) -> Vec<Ball> {
    let (skeleton, stature) = (&character.skeleton, figure::stature(character));
    let girth = 1.35 * Build::of(character.species).trunk_radius * character.size;
    let mut balls: Vec<_> = skeleton.joints().map(|joint| (joint.position, 0.05 * stature)).collect();
    balls.extend([skeleton.pelvis, skeleton.chest].map(|joint| (joint.position, girth)));
    balls.push((skeleton.skull.position, figure::head_room(character)));
    // The shadow, which tells how high a jump is.
    balls.push((skeleton.pelvis.position.with_y(0.0), 0.05 * stature));
    if character.species == Species::Gull {
        balls.extend(skeleton.arms.iter().map(|wing| (wing.tip.position, 0.14 * stature)));
    }
    let mut model = Model::default();
    props::add(&mut model, character);
    // What is thrown far or left behind may leave the picture, or its owner would be a speck.
    let is_near = |(centre, _): &Ball| centre.distance(character.centre_of_mass) < stature;
    balls.extend(model.solids.iter().flat_map(Solid::bounds).filter(is_near));
    balls
}
