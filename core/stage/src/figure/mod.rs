//! From a character's skeleton to its solids.
//!
//! Offsets are given as on a standing body: to its left, up, forward. Pairs are left, then right.

mod emblem;
mod expression;
mod face;
mod fox;
mod fur;
mod gull;
mod hair;
mod hand;
mod head;
mod lipsync;
mod person;
mod quadruped;
mod snout;
mod wardrobe;

use glam::Vec3;
use retablo_motion::sim::{Build, Character, Joint, Limb, Species};

use self::expression::Expression;
pub use self::expression::blinks;
use crate::color::SIDES;
use crate::solid::{Model, Place};

/// Which way along X each side lies.
const SIGNS: [f32; 2] = [1.0, -1.0];

/// Adds `character` as it is at `time`. `viewer` points from it to the camera.
pub fn add(model: &mut Model, character: &Character, time: f64, viewer: Vec3) {
    let actor = Actor { character, unit: unit(character), expression: Expression::of(character, time), viewer };
    model.line = 0.0052 * stature(character).powf(0.85);
    match character.species {
        Species::Person => person::add(model, &actor),
        Species::Fox => fox::add(model, &actor),
        Species::Dog => quadruped::add_dog(model, &actor),
        Species::Cat => quadruped::add_cat(model, &actor),
        Species::Horse => quadruped::add_horse(model, &actor),
        Species::Gull => gull::add(model, &actor),
    }
    model.shade = 0.0;
    emblem::add(model, &actor, time);
}

/// About how tall it stands, in metres.
pub fn stature(character: &Character) -> f32 {
    Build::of(character.species).rest.skull.position.y * character.size + head_room(character)
}

/// How far the head reaches from the middle of the skull, with its hair or ears.
pub fn head_room(character: &Character) -> f32 {
    let room = match character.species {
        Species::Person => 0.3,
        Species::Fox => 0.42,
        Species::Dog => 0.15,
        Species::Cat => 0.21,
        Species::Horse => 0.145,
        Species::Gull => 0.06,
    };
    room * unit(character)
}

/// The fox is modelled at a person's size, and the cat and the horse at a dog's.
pub fn unit(character: &Character) -> f32 {
    let hip = |species| Build::of(species).rest.legs[0].root.position.y;
    let pattern = match character.species {
        Species::Person | Species::Fox => Species::Person,
        Species::Dog | Species::Cat | Species::Horse => Species::Dog,
        Species::Gull => Species::Gull,
    };
    character.size * hip(character.species) / hip(pattern)
}

/// A character, with what its modelling needs.
struct Actor<'a> {
    character: &'a Character,
    unit: f32,
    expression: Expression,
    viewer: Vec3,
}

impl Actor<'_> {
    fn place(&self, joint: &Joint) -> Place {
        Place::of(joint, self.unit)
    }

    /// Joints that hang one from the next. One that no line has turned goes with the line that carried it.
    fn chain<const N: usize>(&self, parent: Place, joints: [&Joint; N]) -> [Place; N] {
        let mut span = parent.span;
        joints.map(|joint| {
            span = joint.moved_by.or(span);
            Place { span, ..self.place(joint) }
        })
    }

    fn limb(&self, limb: &Limb) -> [Place; 5] {
        let [pelvis, _, chest] = self.trunk();
        let is_arm = self.character.skeleton.arms.iter().any(|arm| arm.root.position == limb.root.position);
        self.chain(if is_arm { chest } else { pelvis }, limb.joints())
    }

    /// An upright body's arm, hung a little inside its joint so that the shoulder slopes.
    fn arm(&self, side: usize) -> [Place; 5] {
        let mut arm = self.limb(&self.character.skeleton.arms[side]);
        let inward = self.character.skeleton.chest.rotation * Vec3::new(-SIGNS[side] * 0.032, -0.032, 0.0);
        arm[0].position += inward * self.unit;
        arm
    }

    /// The pelvis, the waist and the chest.
    fn trunk(&self) -> [Place; 3] {
        let skeleton = &self.character.skeleton;
        self.chain(self.place(&skeleton.pelvis), [&skeleton.pelvis, &skeleton.waist, &skeleton.chest])
    }

    /// Both ends of the neck.
    fn neck(&self) -> [Place; 2] {
        let skeleton = &self.character.skeleton;
        self.chain(self.trunk()[2], [&skeleton.neck, &skeleton.head])
    }

    fn skull(&self) -> Place {
        let skeleton = &self.character.skeleton;
        let head = self.neck()[1].moved_to(skeleton.skull.position);
        Place { span: skeleton.head.moved_by.or(skeleton.nose.moved_by).or(head.span), ..head }
    }

    fn tail(&self) -> [Place; 3] {
        self.chain(self.trunk()[0], self.character.skeleton.tail.each_ref())
    }

    /// The limbs on the far side are darker, which keeps crossing legs apart.
    fn shade(&self, side: usize) -> f32 {
        let outward = self.character.skeleton.pelvis.rotation * Vec3::X * SIGNS[side];
        0.42 * (-outward.dot(self.viewer)).max(0.0)
    }

    /// What is its own about its looks: the name that it is drawn as, or else who plays it.
    fn name(&self) -> &str {
        if self.character.drawn_as.is_empty() { &self.character.model } else { &self.character.drawn_as }
    }
}

/// The band in its side's colour round the bone from `from` to `to`, between two shares of its length.
fn band(model: &mut Model, [from, to]: [Place; 2], shares: [f32; 2], radius: f32, side: usize) {
    let [start, end] = shares.map(|share| from.aimed_at(to).toward(to, share));
    model.rod(start, end, radius, SIDES[side]).squashed([1.0, 1.0, 0.3]);
}
