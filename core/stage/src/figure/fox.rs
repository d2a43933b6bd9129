//! The fox on two legs.

use std::rc::Rc;

use super::fur::Coat;
use super::quadruped::curved;
use super::{Actor, SIGNS, band, hand, snout};
use crate::color::Rgb;
use crate::decal::{Decal, Region};
use crate::solid::Model;

const SCARF: Rgb = Rgb::hex(0x3aa776);

pub(super) fn add(model: &mut Model, actor: &Actor) {
    let coat = Coat::of(actor);
    trunk(model, actor, &coat);
    snout::fox(model, actor, &coat);
    tail(model, actor, &coat);
    for (side, sign) in SIGNS.into_iter().enumerate() {
        model.shade = actor.shade(side);
        let [shoulder, elbow, wrist, ..] = actor.arm(side);
        model.taper(shoulder, elbow, [0.056, 0.049], coat.main);
        let glove = Decal::new(elbow.aimed_at(wrist)).with(coat.dark, &[Region::beyond([0.0, 0.0, 1.0], 0.08)]);
        model.taper(elbow, wrist, [0.049, 0.037], coat.main).painted(&Rc::from([glove]));
        band(model, [elbow, wrist], [0.84, 0.97], 0.046, side);
        hand::add(model, actor, side, coat.dark);

        let [hip, knee, ankle, ball, _] = actor.limb(&actor.character.skeleton.legs[side]);
        model.taper(hip.at(-0.012 * sign, 0.0, 0.0), knee, [0.105, 0.068], coat.main);
        model.taper(knee, knee.toward(ankle, 0.6), [0.068, 0.047], coat.main);
        model.taper(knee.toward(ankle, 0.68), ankle, [0.045, 0.04], coat.dark);
        band(model, [knee, ankle], [0.58, 0.68], 0.054, side);
        model
            .taper(ankle.at(0.0, -0.028, -0.005), ball.at(0.0, 0.016, 0.015), [0.05, 0.058], coat.dark)
            .squashed([1.0, 0.75, 1.0]);
    }
}

fn trunk(model: &mut Model, actor: &Actor, coat: &Coat) {
    let [pelvis, waist, chest] = actor.trunk();
    let bib = Rc::from([Decal::new(waist).with(coat.pale, &[Region::blob([0.0, 0.11, 0.13], [0.125, 0.3, 0.12])])]);
    let deep = [0.9, 0.85, 0.82];
    model.taper(pelvis.at(0.0, 0.03, 0.0), waist, [0.185, 0.178], coat.main).squashed(deep).painted(&bib);
    let bust = waist.moved_to(chest.position).at(0.0, -0.11, 0.0);
    model.taper(waist, bust, [0.178, 0.14], coat.main).squashed(deep).painted(&bib);
    for side in 0..2 {
        model.taper(chest.at(0.0, -0.07, 0.0), actor.arm(side)[0], [0.088, 0.056], coat.main);
    }
    let [base, top] = actor.neck();
    model.rod(base, top.at(0.0, 0.04, 0.0), 0.062, coat.main);
    model.egg(chest.at(0.0, 0.018, 0.008).pitched(14.0), [0.112, 0.042, 0.108], SCARF);
    model
        .taper(chest.at(0.03, -0.02, 0.1), chest.at(0.06, -0.15, 0.138), [0.03, 0.042], SCARF)
        .squashed([1.0, 0.6, 0.45]);
}

fn tail(model: &mut Model, actor: &Actor, coat: &Coat) {
    let points = curved(actor.tail());
    let dipped = Rc::from([Decal::new(points[5]).with(coat.pale, &[Region::blob([0.0; 3], [0.21; 3])])]);
    for (pair, radii) in points.windows(2).zip([0.04, 0.08, 0.118, 0.128, 0.095, 0.015].windows(2)) {
        model.taper(pair[0], pair[1], [radii[0], radii[1]], coat.main).painted(&dipped);
    }
}
