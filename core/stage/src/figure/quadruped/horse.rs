//! The horse: an arched neck, a mane, a long face and hooves.

use std::rc::Rc;

use super::leg::{Foot, Legs};
use super::{Section, trunk};
use crate::color::{INK, Rgb};
use crate::decal::{Decal, Region};
use crate::figure::face::{self, EyeStyle};
use crate::figure::fur::{self, Coat};
use crate::figure::snout::{Ear, Muzzle, NOSE, Teeth};
use crate::figure::{Actor, SIGNS};
use crate::solid::Model;

const TRUNK: [Section; 4] = [
    Section::new(0.08, -0.008, 0.114),
    Section::new(0.4, 0.008, 0.11),
    Section::new(0.66, 0.02, 0.118),
    Section::new(0.92, 0.018, 0.118),
];
const LEGS: Legs = Legs { front: [0.058, 0.036, 0.023, 0.019], back: [0.082, 0.048, 0.024, 0.019], foot: Foot::Hoof };

pub(in crate::figure) fn add(model: &mut Model, actor: &Actor) {
    let (coat, first, plain) = (Coat::of(actor), model.solids.len(), Rc::from([]));
    trunk(model, actor, &TRUNK, &coat, &plain);
    LEGS.add(model, actor, &coat);
    neck(model, actor, &coat);
    head(model, actor, &coat);

    let mut tail = fur::curved(actor.tail());
    tail[0] = tail[0].at(0.0, 0.01, 0.012);
    fur::string(model, &tail[..5], &[0.018, 0.026, 0.035, 0.041, 0.04], coat.dark, &plain);
    for [x, y, z] in [[0.0, -0.06, -0.012], [0.045, -0.05, 0.02], [-0.045, -0.04, -0.04]] {
        model.taper(tail[4], tail[5].at(x, y, z), [0.038, 0.005], coat.dark);
    }
    fur::keep_above_floor(model, actor, first);
}

fn neck(model: &mut Model, actor: &Actor, coat: &Coat) {
    let [base, top] = actor.neck();
    let crest = |share: f32| base.aimed_at(top).toward(top, share).at(0.0, 0.1 * share * (1.0 - share), 0.0);
    let radius = |share: f32| 0.1 - 0.07 * share + 0.028 * share * share;
    for [from, to] in [[0.0, 0.55], [0.55, 1.0]] {
        model.taper(crest(from), crest(to), [radius(from), radius(to)], coat.main).squashed([0.8, 1.0, 1.0]);
    }
    // The locks fall to each side in turn, so the mane shows from both.
    for lock in 0..8 {
        let share = 0.16 + lock as f32 * 0.135;
        let root = crest(share).at(0.0, radius(share) + 0.002, 0.0);
        let full = 1.0 - 0.9 * (share - 0.65).abs();
        let tip = root.at(SIGNS[lock % 2] * 0.062, 0.004, -0.08 * full);
        model.taper(root, tip, [0.044 * full, 0.007], coat.dark);
    }
}

fn head(model: &mut Model, actor: &Actor, coat: &Coat) {
    let (head, expression) = (fur::head(actor, [0.004, 0.006], 0.083, [0.98, 1.45, 0.62]), &actor.expression);
    let long = head.pitched(31.0);
    let style =
        EyeStyle { apart: 44.0, high: 8.0, radius: 0.3, iris: Rgb::hex(0x5a3a26), brow: coat.main.mix(INK, 0.7) };
    let soft = coat.main.mix(Rgb::hex(0xf6dcc8), 0.7);
    let markings = Decal::new(long)
        .with(coat.pale, &[Region::blob([0.0, 0.8, 0.9], [0.19, 0.6, 1.1])])
        .with(soft, &[Region::beyond([0.0, -0.45, 1.0], 1.2)]);
    let markings = SIGNS.into_iter().fold(markings, |markings, sign| {
        markings.with(NOSE, &[Region::blob([sign * 0.34, 0.42, 2.04], [0.11, 0.16, 0.16])])
    });
    let muzzle = Muzzle {
        root: long.at(0.0, 0.0, 0.5),
        length: 1.25,
        radii: [0.7, 0.62],
        cheek: -0.8,
        slope: 13.0,
        gape: 46.0,
        teeth: Teeth::Flat,
        color: coat.main,
    };
    let paint = muzzle.add(model, expression, markings, face::eyes(head, &style, expression));
    model.ball(head, 1.0, coat.main).painted(&paint);
    for [x, y, z] in [[0.1, 0.56, 1.0], [-0.36, 0.86, 0.8], [0.42, 0.98, 0.66]] {
        model.taper(head.at(0.0, 0.92, 0.08), head.at(x, y, z), [0.3, 0.04], coat.dark);
    }
    let ear = Ear { apart: 30.0, width: 0.32, height: 0.92, color: coat.main, inside: soft, tip: None };
    for side in 0..2 {
        ear.add(model, head.pitched(-12.0), actor, side);
    }
}
