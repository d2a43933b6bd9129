//! Four legs, with paws or hooves.

use std::rc::Rc;

use glam::{FloatExt, Quat, Vec3};

use crate::color::Rgb;
use crate::decal::{Decal, Region};
use crate::figure::fur::Coat;
use crate::figure::{Actor, SIGNS, band};
use crate::solid::{Model, Place};

const HOOF: Rgb = Rgb::hex(0x51434b);
const PAD: Rgb = Rgb::hex(0xe79a9f);

pub struct Legs {
    /// Radii at the shoulder, the elbow, the wrist and the foot.
    pub front: [f32; 4],
    /// Radii at the hip, the stifle, the hock and the foot.
    pub back: [f32; 4],
    pub foot: Foot,
}

pub enum Foot {
    /// Of this size against a dog's.
    Paw(f32),
    Hoof,
}

impl Legs {
    pub(super) fn add(&self, model: &mut Model, actor: &Actor, coat: &Coat) {
        let ([pelvis, _, chest], skeleton) = (actor.trunk(), &actor.character.skeleton);
        for (side, sign) in SIGNS.into_iter().enumerate() {
            model.shade = actor.shade(side);
            let [shoulder, elbow, wrist, paw, _] = actor.limb(&skeleton.arms[side]);
            let blade = shoulder.toward(chest, 0.28);
            model.taper(blade, elbow, [self.front[0], self.front[1]], coat.main).squashed([0.8, 1.0, 1.0]);
            self.lower_leg(model, [elbow, wrist, paw], self.front, side, coat);

            // A folded thigh bunches into a haunch, and lies outside the belly.
            let [hip, stifle, hock, paw, _] = actor.limb(&skeleton.legs[side]);
            let folded = folded(actor, side);
            let outward = pelvis.rotation * Vec3::X * sign * folded * actor.unit;
            let hip = hip.moved_to(hip.toward(pelvis, 0.25).position + outward * 0.018);
            let stifle = stifle.moved_to(stifle.position + outward * 0.042);
            let mut radii = self.back;
            radii[1] = radii[1].lerp(0.8 * radii[0], folded);
            model.taper(hip, stifle, [radii[0], radii[1]], coat.main).squashed([0.74, 1.0, 1.0]);
            self.lower_leg(model, [stifle, hock, paw], radii, side, coat);
        }
        model.shade = 0.0;
    }

    fn lower_leg(&self, model: &mut Model, joints: [Place; 3], radii: [f32; 4], side: usize, coat: &Coat) {
        let ([upper, joint, foot], [_, thick, thin, end]) = (joints, radii);
        let sock = Decal::new(joint.aimed_at(foot).toward(foot, 0.3));
        let sock = Rc::from([sock.with(coat.pale, &[Region::beyond([0.0, 0.0, 1.0], 0.0)])]);
        match self.foot {
            Foot::Paw(size) => {
                model.taper(upper, joint, [thick, thin], coat.main).squashed([0.82, 1.0, 1.0]);
                model
                    .taper(joint, foot.at(0.0, 0.008, 0.0), [thin, end], coat.main)
                    .squashed([0.9, 1.0, 1.0])
                    .painted(&sock);
                band(model, [joint, foot], [0.16, 0.36], thin + 0.003, side);
                paw(model, foot.at(0.0, 0.027 * size - 0.022, 0.016).scaled(size), coat);
            }
            Foot::Hoof => {
                model
                    .taper(upper, upper.toward(joint, 0.9), [thick, 0.85 * thin], coat.main)
                    .squashed([0.82, 1.0, 1.0]);
                model.taper(joint, joint.toward(foot, 0.3), [thin, 0.78 * thin], coat.main).squashed([0.88, 1.0, 1.0]);
                let fetlock = foot.toward(joint, 0.028 * foot.unit / foot.position.distance(joint.position));
                model.taper(joint, fetlock, [0.68 * thin, end], coat.main).painted(&sock);
                band(model, [joint, foot], [0.28, 0.44], 0.9 * thin, side);
                hoof(model, joint, foot);
            }
        }
    }
}

/// From 0 to 1 as a back leg's hock comes up to its hip.
pub(super) fn folded(actor: &Actor, side: usize) -> f32 {
    let leg = &actor.character.skeleton.legs[side];
    ((0.205 - leg.root.position.distance(leg.lower.position) / actor.unit) / 0.095).clamp(0.0, 1.0)
}

fn paw(model: &mut Model, paw: Place, coat: &Coat) {
    let toes = [Region::beyond([0.0, 0.0, 1.0], 0.024), Region::stripes([1.0, 0.0, 0.0], 0.024, 0.004)];
    let marks = Decal::new(paw.at(0.012, 0.0, 0.0))
        .with(coat.pale.shaded(2.2), &toes)
        .with(PAD, &[Region::blob([-0.012, -0.028, -0.004], [0.019, 0.008, 0.021])]);
    model.egg(paw, [0.037, 0.027, 0.049], coat.pale).painted(&Rc::from([marks]));
}

/// It stands flat under a leg that bears weight, and points along one that lies down.
fn hoof(model: &mut Model, joint: Place, foot: Place) {
    let (up, cannon) = (foot.rotation * Vec3::Y, (joint.position - foot.position).normalize_or(Vec3::Y));
    let lying = ((0.5 - up.dot(cannon)) / 0.3).clamp(0.0, 1.0);
    let tipped = Quat::from_rotation_arc(up, up.lerp(cannon, lying).normalize_or(up));
    let sole = Place { rotation: tipped * foot.rotation, ..foot }.at(0.0, -0.017, 0.005 * (1.0 - lying));
    model.taper(sole, sole.at(0.0, 0.024, -0.004), [0.029, 0.022], HOOF).squashed([0.92, 0.17, 1.0]);
}
