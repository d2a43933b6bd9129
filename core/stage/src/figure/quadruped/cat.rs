//! The cat: a tabby with a round head, whiskers and a ringed tail.

use std::rc::Rc;

use super::leg::{Foot, Legs};
use super::{Section, bib, on_spine, trunk};
use crate::color::{INK, Rgb};
use crate::decal::{Decal, Region};
use crate::figure::face::{self, EyeStyle};
use crate::figure::fur::{self, Coat};
use crate::figure::snout::Ear;
use crate::figure::{Actor, SIGNS};
use crate::solid::Model;

const PINK: Rgb = Rgb::hex(0xf3a3a8);
const TRUNK: [Section; 4] = [
    Section::new(0.04, 0.0, 0.112),
    Section::new(0.36, 0.012, 0.124),
    Section::new(0.7, 0.024, 0.114),
    Section::new(0.95, 0.014, 0.11),
];
const LEGS: Legs = Legs { front: [0.062, 0.044, 0.032, 0.03], back: [0.096, 0.054, 0.03, 0.029], foot: Foot::Paw(1.0) };

pub(in crate::figure) fn add(model: &mut Model, actor: &Actor) {
    let (coat, first) = (Coat::of(actor), model.solids.len());
    // Each stripe is a lens through the back, so it comes to a point down the flank.
    let stripes = [(-0.2, 0.11), (-0.11, 0.17), (-0.02, 0.19), (0.07, 0.18), (0.16, 0.13)];
    let stripes = stripes.into_iter().fold(Decal::new(on_spine(actor, 0.5)), |decal, (along, depth)| {
        decal.with(coat.dark, &[Region::blob([0.0, 0.12, along], [0.4, depth, 0.025])])
    });
    let markings = Rc::from([stripes, bib(actor, &coat)]);
    trunk(model, actor, &TRUNK, &coat, &markings);
    LEGS.add(model, actor, &coat);
    let [base, top] = actor.neck();
    model.taper(base, top, [0.096, 0.084], coat.main).squashed([0.92, 1.0, 1.0]).painted(&markings);
    head(model, actor, &coat);
    tail(model, actor, &coat);
    fur::keep_above_floor(model, actor, first);
}

fn head(model: &mut Model, actor: &Actor, coat: &Coat) {
    let (head, expression) = (fur::head(actor, [0.012, 0.0], 0.138, [0.36, 0.74, 0.38]), &actor.expression);
    let style =
        EyeStyle { apart: 33.0, high: 8.0, radius: 0.255, iris: Rgb::hex(0x9cc93f), brow: coat.dark.mix(INK, 0.5) };
    let crown = [Region::blob([0.0, 0.95, -0.1], [0.48, 0.36, 1.1]), Region::stripes([1.0, 0.0, 0.0], 0.3, 0.13)];
    let markings = Decal::new(head)
        .with(coat.dark, &crown)
        .with(coat.pale, &[Region::blob([0.0, -0.64, 0.8], [0.74, 0.54, 0.9])])
        .with(INK, &[Region::beyond([0.0, 0.0, 1.0], 0.9), Region::oval([0.0, -0.28], [0.02, 0.1])]);
    let mouth = face::mouth(head.pitched(20.0).at(0.0, 0.0, 1.22).scaled(0.25), expression);
    let paint: Rc<[Decal]> = [markings, mouth].into_iter().chain(face::eyes(head, &style, expression)).collect();
    model.ball(head, 1.0, coat.main).painted(&paint);
    model.egg(head.at(0.0, -0.42, 0.74), [0.5, 0.41, 0.5], coat.main).painted(&paint);
    model.egg(head.at(0.0, -0.17, 1.14), [0.125, 0.085, 0.1], PINK).line *= 0.6;
    let ear = Ear { apart: 38.0, width: 0.46, height: 0.72, color: coat.main, inside: PINK, tip: None };
    for (side, sign) in SIGNS.into_iter().enumerate() {
        ear.add(model, head, actor, side);
        let (cheek, tuft) = (head.at(sign * 0.42, -0.3, 0.08), head.at(sign * 1.2, -0.46, -0.05));
        model.taper(cheek, tuft, [0.62, 0.05], coat.main).painted(&paint);
        // Whiskers rise with a smile and sink with a frown.
        for fan in [-0.2, 0.0, 0.2] {
            let tip = head.at(sign * 1.45, -0.42 + 0.14 * expression.smile + 1.1 * fan, 0.8);
            model.taper(head.at(sign * 0.46, -0.34 + 0.3 * fan, 0.96), tip, [0.012, 0.005], INK).unlined();
        }
    }
}

fn tail(model: &mut Model, actor: &Actor, coat: &Coat) {
    let mut points = fur::curved(actor.tail());
    points[5] = points[5].at(0.0, -0.005, -0.03);
    for pair in points[..5].windows(2) {
        let ring = Decal::new(pair[0].aimed_at(pair[1]).toward(pair[1], 0.5));
        let ring = ring.with(coat.dark, &[Region::blob([0.0; 3], [0.2, 0.2, 0.016])]);
        model.rod(pair[0], pair[1], 0.032, coat.main).painted(&Rc::from([ring]));
    }
    model.taper(points[4], points[5], [0.033, 0.03], coat.dark);
}
