//! The dog: a hound with a deep chest, hanging ears and a collar.

use std::rc::Rc;

use glam::{Quat, Vec3};

use super::leg::{Foot, Legs};
use super::{Section, bib, on_spine, trunk};
use crate::color::{INK, Rgb};
use crate::decal::{Decal, Region};
use crate::figure::face::{self, EyeStyle};
use crate::figure::fur::{self, Coat};
use crate::figure::snout::{self, Muzzle, Teeth};
use crate::figure::{Actor, SIGNS};
use crate::solid::{Model, Place};

const COLLAR: Rgb = Rgb::hex(0x3aa776);
const TAG: Rgb = Rgb::hex(0xffcd45);
const TRUNK: [Section; 4] = [
    Section::new(0.03, 0.0, 0.1),
    Section::new(0.36, 0.004, 0.096),
    Section::new(0.72, 0.032, 0.126),
    Section::new(0.96, 0.026, 0.128),
];
const LEGS: Legs =
    Legs { front: [0.064, 0.04, 0.029, 0.029], back: [0.086, 0.048, 0.027, 0.028], foot: Foot::Paw(1.06) };

pub(in crate::figure) fn add(model: &mut Model, actor: &Actor) {
    let (coat, first) = (Coat::of(actor), model.solids.len());
    let saddle = Decal::new(on_spine(actor, 0.45))
        .with(coat.dark, &[Region::blob([0.0, 0.07, 0.04], [0.135, 0.135, 0.15])])
        .with(coat.dark, &[Region::blob([0.0, 0.075, -0.1], [0.105, 0.1, 0.13])]);
    let markings = Rc::from([saddle, bib(actor, &coat)]);
    trunk(model, actor, &TRUNK, &coat, &markings);
    LEGS.add(model, actor, &coat);

    let [base, top] = actor.neck();
    model.taper(base, top, [0.094, 0.072], coat.main).squashed([0.88, 1.0, 1.0]).painted(&markings);
    let collar = base.aimed_at(top).toward(top, 0.46);
    model.rod(collar, collar.at(0.0, 0.0, 0.018), 0.093, COLLAR).squashed([0.94, 1.0, 0.14]);
    model.ball(collar.at(0.0, -0.106, -0.004), 0.019, TAG);
    head(model, actor, &coat);

    let tail = fur::curved(actor.tail());
    let dipped = Rc::from([Decal::new(tail[5]).with(coat.pale, &[Region::blob([0.0; 3], [0.075; 3])])]);
    fur::string(
        model,
        &[tail[0], tail[2], tail[4], tail[5].at(0.0, 0.02, 0.012)],
        &[0.028, 0.031, 0.025, 0.008],
        coat.main,
        &dipped,
    );
    fur::keep_above_floor(model, actor, first);
}

fn head(model: &mut Model, actor: &Actor, coat: &Coat) {
    let (head, expression) = (fur::head(actor, [0.014, 0.006], 0.128, [0.34, 1.15, 0.4]), &actor.expression);
    let style =
        EyeStyle { apart: 34.0, high: 15.0, radius: 0.235, iris: Rgb::hex(0x6b4226), brow: coat.dark.mix(INK, 0.4) };
    let blaze = Decal::new(head)
        .with(coat.pale, &[Region::blob([0.0, 0.05, 0.9], [0.17, 0.9, 0.7])])
        .with(coat.pale, &[Region::blob([0.0, -0.72, 0.6], [0.95, 0.6, 0.95])])
        .with(INK, &[Region::blob([0.0, -0.38, 1.5], [0.02, 0.18, 0.3])]);
    let muzzle = Muzzle {
        root: head.at(0.0, -0.3, 0.55),
        length: 0.62,
        radii: [0.48, 0.39],
        cheek: -0.06,
        slope: 0.0,
        gape: 36.0,
        teeth: Teeth::Fangs,
        color: coat.pale,
    };
    let paint = muzzle.add(model, expression, blaze, face::eyes(head, &style, expression));
    model.ball(head, 1.0, coat.main).painted(&paint);
    snout::nose(model, head.at(0.0, -0.1, 1.44), [0.23, 0.16, 0.16]);

    // A glad dog's tongue hangs out.
    let lolling = ((expression.smile - 0.7) / 0.3).min(2.0 * expression.open - 0.2).min(1.0);
    if lolling > 0.0 && actor.character.speech.is_none() {
        muzzle.loll(model, expression, lolling);
    }
    for side in 0..2 {
        ear(model, head, actor, side, coat.dark);
    }
}

/// It hangs by its own weight, swings back when flattened, and lifts when perked or when the dog leaves the floor.
fn ear(model: &mut Model, head: Place, actor: &Actor, side: usize, color: Rgb) {
    let (sign, laid) = (SIGNS[side], snout::laid_back(actor, side));
    let skeleton = &actor.character.skeleton;
    let paws = skeleton.legs.iter().chain(&skeleton.arms).map(|leg| leg.ball.position.y / actor.unit - 0.022);
    let flying = (paws.fold(f32::INFINITY, f32::min) / 0.18).clamp(0.0, 1.0);

    let root = head.at(sign * 0.76, 0.62, -0.2);
    let (ahead, up) = (head.rotation * Vec3::Z, head.rotation * Vec3::Y);
    let hanging = Quat::from_rotation_x(0.7 * ahead.y.clamp(-1.0, 1.0).asin() * up.y.clamp(0.0, 0.3) / 0.3);
    let root = Place { rotation: root.rotation * hanging, ..root }.pitched(0.6 * laid);
    let out = 21.0 - 0.1 * laid.max(0.0) - 1.7 * laid.min(0.0) + 32.0 * flying;
    let root = root.pitched(35.0 * flying).rolled(sign * out).yawed(-sign * 22.0);
    model.taper(root, root.at(0.0, -0.84, 0.0), [0.24, 0.44], color).squashed([0.46, 1.0, 1.0]);
}
