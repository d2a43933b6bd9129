//! The dog, the cat and the horse: one plan of body, in different proportions.

use std::rc::Rc;

use super::fur::Coat;
use super::{Actor, band, snout};
use crate::color::Rgb;
use crate::decal::{Decal, Region};
use crate::solid::{Model, Place};

/// Radii, at a dog's size.
struct Girths {
    /// The rump, the waist and the chest.
    trunk: [f32; 3],
    /// How far the belly hangs under the waist joint.
    sag: f32,
    neck: [f32; 2],
    /// From the shoulder or the hip down to the foot.
    front_leg: [f32; 4],
    back_leg: [f32; 4],
    hoofed: bool,
}

const DOG: Girths = Girths {
    trunk: [0.1, 0.104, 0.124],
    sag: 0.012,
    neck: [0.088, 0.066],
    front_leg: [0.058, 0.038, 0.029, 0.028],
    back_leg: [0.078, 0.047, 0.028, 0.027],
    hoofed: false,
};
const CAT: Girths = Girths {
    trunk: [0.11, 0.114, 0.108],
    sag: 0.022,
    neck: [0.085, 0.07],
    front_leg: [0.056, 0.04, 0.031, 0.03],
    back_leg: [0.086, 0.052, 0.031, 0.029],
    hoofed: false,
};
const HORSE: Girths = Girths {
    trunk: [0.118, 0.126, 0.122],
    sag: 0.018,
    neck: [0.1, 0.054],
    front_leg: [0.056, 0.036, 0.021, 0.019],
    back_leg: [0.082, 0.05, 0.023, 0.019],
    hoofed: true,
};

const HOOF: Rgb = Rgb::hex(0x51434b);
const COLLAR: Rgb = Rgb::hex(0x3aa776);
const TAG: Rgb = Rgb::hex(0xffcd45);

pub(super) fn add_dog(model: &mut Model, actor: &Actor) {
    let coat = Coat::of(actor);
    let [_, waist, _] = actor.trunk();
    let saddle = Decal::new(waist).with(coat.dark, &[Region::blob([0.0, 0.07, -0.04], [0.16, 0.105, 0.16])]);
    body(model, actor, &DOG, &coat, &Rc::from([saddle, bib(actor, &coat)]));
    snout::dog(model, actor, &coat);

    let [base, top] = actor.neck();
    let collar = base.aimed_at(top).toward(top, 0.5);
    model.rod(collar, collar.at(0.0, 0.0, 0.016), 0.083, COLLAR).squashed([1.0, 1.0, 0.16]);
    model.ball(collar.at(0.0, -0.094, 0.0), 0.017, TAG);
    let [root, middle, tip] = actor.tail();
    let dipped = Rc::from([Decal::new(tip).with(coat.pale, &[Region::blob([0.0; 3], [0.065; 3])])]);
    model.taper(root, middle, [0.028, 0.028], coat.main);
    model.taper(middle, tip, [0.028, 0.013], coat.main).painted(&dipped);
}

pub(super) fn add_cat(model: &mut Model, actor: &Actor) {
    let coat = Coat::of(actor);
    let [_, waist, _] = actor.trunk();
    let stripes = [Region::stripes([0.0, 0.0, 1.0], 0.1, 0.04), Region::blob([0.0, 0.1, -0.05], [0.3, 0.14, 0.29])];
    body(model, actor, &CAT, &coat, &Rc::from([Decal::new(waist).with(coat.dark, &stripes), bib(actor, &coat)]));
    snout::cat(model, actor, &coat);

    let points = curved(actor.tail());
    for (index, pair) in points.windows(2).enumerate() {
        let ring = Decal::new(pair[0].aimed_at(pair[1]).toward(pair[1], 0.5));
        let end = if index + 2 == points.len() { -1.0 } else { -0.016 };
        let ring =
            ring.with(coat.dark, &[Region::beyond([0.0, 0.0, 1.0], -0.016), Region::beyond([0.0, 0.0, -1.0], end)]);
        model.rod(pair[0], pair[1], 0.03, coat.main).painted(&Rc::from([ring]));
    }
}

pub(super) fn add_horse(model: &mut Model, actor: &Actor) {
    let coat = Coat::of(actor);
    body(model, actor, &HORSE, &coat, &Rc::from([]));
    snout::horse(model, actor, &coat);

    let [base, top] = actor.neck();
    let crest = base.aimed_at(top);
    for lock in 0..7 {
        let share = 0.08 + lock as f32 * 0.16;
        let root = crest.toward(top, share).at(0.0, 0.088 - 0.044 * share, 0.0);
        model.taper(root, root.at(0.0, 0.026, -0.05), [0.036, 0.014], coat.dark).squashed([0.75, 1.0, 1.0]);
    }
    let points = curved(actor.tail());
    for (pair, radii) in points.windows(2).zip([0.018, 0.03, 0.04, 0.044, 0.036, 0.01].windows(2)) {
        model.taper(pair[0], pair[1], [radii[0], radii[1]], coat.dark);
    }
}

fn bib(actor: &Actor, coat: &Coat) -> Decal {
    let [_, _, chest] = actor.trunk();
    Decal::new(chest)
        .with(coat.pale, &[Region::blob([0.0, -0.01, 0.13], [0.07, 0.17, 0.11])])
        .with(coat.pale, &[Region::blob([0.0, -0.14, -0.14], [0.085, 0.06, 0.3])])
}

/// Points on a curve from the base of a tail to its tip that passes close to its middle.
pub(super) fn curved([base, middle, tip]: [Place; 3]) -> [Place; 6] {
    let handle = base.toward(tip, 0.5).toward(middle, 1.8);
    std::array::from_fn(|index| {
        let share = index as f32 / 5.0;
        base.toward(handle, share).toward(handle.toward(tip, share), share)
    })
}

fn body(model: &mut Model, actor: &Actor, girths: &Girths, coat: &Coat, markings: &Rc<[Decal]>) {
    let [pelvis, waist, chest] = actor.trunk();
    let [rump, belly, ribs] = girths.trunk;
    let (narrow, waist) = ([0.92, 1.0, 1.0], waist.at(0.0, -girths.sag, 0.0));
    model.taper(pelvis, waist, [rump, belly], coat.main).squashed(narrow).painted(markings);
    model.taper(waist, chest.at(0.0, -0.025, -0.015), [belly, ribs], coat.main).squashed(narrow).painted(markings);
    let [base, top] = actor.neck();
    model.taper(base, top, girths.neck, coat.main).squashed([0.86, 1.0, 1.0]).painted(markings);

    let skeleton = &actor.character.skeleton;
    for side in 0..2 {
        model.shade = actor.shade(side);
        for (limb, radii, trunk) in
            [(&skeleton.arms[side], girths.front_leg, chest), (&skeleton.legs[side], girths.back_leg, pelvis)]
        {
            let [root, middle, lower, ball, _] = actor.limb(limb);
            model.taper(root.toward(trunk, 0.25), middle, [radii[0], radii[1]], coat.main).squashed([0.8, 1.0, 1.0]);
            model.taper(middle, lower, [radii[1], radii[2]], coat.main).squashed([0.8, 1.0, 1.0]);
            foot(model, [lower, ball], [radii[2], radii[3]], girths.hoofed, coat);
            band(model, [lower, ball], [0.2, 0.42], radii[2] + 0.003, side);
        }
    }
    model.shade = 0.0;
}

fn foot(model: &mut Model, [lower, ball]: [Place; 2], radii: [f32; 2], hoofed: bool, coat: &Coat) {
    model.taper(lower, lower.toward(ball, 0.3), [radii[0]; 2], coat.main).squashed([0.9, 1.0, 1.0]);
    model.taper(lower.toward(ball, 0.4), ball.at(0.0, 0.01, 0.0), radii, coat.pale).squashed([0.9, 1.0, 1.0]);
    if hoofed {
        model.drum(ball.at(0.0, -0.017, 0.005), 0.024, [0.03, 0.024], HOOF);
    } else {
        let toes = [Region::stripes([1.0, 0.0, 0.0], 0.024, 0.004), Region::beyond([0.0, 0.0, 1.0], 0.036)];
        let toes = Rc::from([Decal::new(ball.at(0.012, 0.0, 0.0)).with(coat.pale.shaded(2.0), &toes)]);
        model.egg(ball.at(0.0, 0.004, 0.014), [0.035, 0.026, 0.046], coat.pale).painted(&toes);
    }
}
