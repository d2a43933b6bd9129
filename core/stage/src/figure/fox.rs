//! The fox on two legs.

use std::rc::Rc;

use super::face::{self, EyeStyle};
use super::fur::{self, Coat};
use super::snout::{self, Ear, Muzzle, Teeth};
use super::{Actor, SIGNS, band, hand};
use crate::color::Rgb;
use crate::decal::{Curve, Decal, Region};
use crate::solid::Model;

const SCARF: Rgb = Rgb::hex(0x3aa776);

pub(super) fn add(model: &mut Model, actor: &Actor) {
    let (coat, first) = (Coat::of(actor), model.solids.len());
    trunk(model, actor, &coat);
    head(model, actor, &coat);
    tail(model, actor, &coat);
    for side in 0..2 {
        model.shade = actor.shade(side);
        arm(model, actor, side, &coat);
        leg(model, actor, side, &coat);
    }
    fur::keep_above_floor(model, actor, first);
}

fn trunk(model: &mut Model, actor: &Actor, coat: &Coat) {
    let [pelvis, waist, chest] = actor.trunk();
    let bib = Decal::new(waist).with(coat.pale, &[Region::blob([0.0, 0.06, 0.15], [0.145, 0.27, 0.14])]);
    let ruff = Decal::new(chest).with(coat.pale, &[Region::blob([0.0, -0.08, 0.13], [0.115, 0.17, 0.12])]);
    let (bib, deep) = (Rc::from([bib, ruff]), [0.88, 0.9, 0.86]);
    model.taper(pelvis.at(0.0, 0.01, 0.0), waist, [0.215, 0.2], coat.main).squashed(deep).painted(&bib);
    let bust = waist.moved_to(chest.position).at(0.0, -0.11, 0.0);
    model.taper(waist, bust, [0.2, 0.15], coat.main).squashed(deep).painted(&bib);
    for side in 0..2 {
        model.taper(chest.at(0.0, -0.07, 0.0), actor.arm(side)[0], [0.092, 0.06], coat.main);
    }
    let [base, top] = actor.neck();
    model.rod(base, top.at(0.0, 0.04, 0.0), 0.07, coat.main);
    model.egg(chest.at(0.0, 0.012, 0.008).pitched(14.0), [0.132, 0.052, 0.126], SCARF);
    for [x, y] in [[0.075, -0.19], [0.135, -0.12]] {
        model
            .taper(chest.at(0.06, -0.02, 0.11), chest.at(x, y, 0.145), [0.03, 0.044], SCARF)
            .squashed([1.0, 0.6, 0.45]);
    }
}

fn head(model: &mut Model, actor: &Actor, coat: &Coat) {
    let (head, expression) = (fur::head(actor, [0.04, 0.005], 0.225, [0.3, 1.4, 0.25]), &actor.expression);
    let style = EyeStyle { apart: 29.0, high: 11.0, radius: 0.235, iris: Rgb::hex(0xb9791f), brow: coat.dark };
    let mask = Decal::new(head).with(
        coat.pale,
        &[Region::Under(Curve::new([0.0, -0.38], 0.0, 0.2)), Region::blob([0.0, -0.4, 0.9], [3.0, 1.4, 1.35])],
    );
    let muzzle = Muzzle {
        root: head.at(0.0, -0.3, 0.62),
        length: 0.76,
        radii: [0.42, 0.21],
        cheek: -0.02,
        slope: 0.0,
        gape: 32.0,
        teeth: Teeth::Fangs,
        color: coat.main,
    };
    let paint = muzzle.add(model, expression, mask, face::eyes(head, &style, expression));
    model.ball(head, 1.0, coat.main).painted(&paint);
    snout::nose(model, head.at(0.0, -0.21, 1.54), [0.16, 0.125, 0.13]);
    let ear = Ear { apart: 38.0, width: 0.48, height: 0.98, color: coat.main, inside: coat.pale, tip: Some(coat.dark) };
    for (side, sign) in SIGNS.into_iter().enumerate() {
        ear.add(model, head, actor, side);
        for [x, y] in [[1.34, -0.26], [1.14, -0.66]] {
            let (cheek, tuft) = (head.at(sign * 0.5, -0.36, 0.0), head.at(sign * x, y, -0.2));
            model.taper(cheek, tuft, [0.46, 0.03], coat.main).painted(&paint);
        }
    }
}

/// A brush that sweeps up at its end, where the white runs into the red in points.
fn tail(model: &mut Model, actor: &Actor, coat: &Coat) {
    let mut points = fur::curved(actor.tail());
    points[4] = points[4].at(0.0, 0.04, 0.0);
    points[5] = points[5].at(0.0, 0.19, -0.05);
    let end = points[4].aimed_at(points[5]);
    let white = Decal::new(end).with(coat.pale, &[Region::beyond([0.0, 0.0, 1.0], 0.06)]);
    let white = (0..6).fold(white, |decal, point| {
        let (sin, cos) = (point as f32 * std::f32::consts::FRAC_PI_3).sin_cos();
        decal.with(coat.pale, &[Region::blob([0.13 * cos, 0.13 * sin, 0.09], [0.075, 0.075, 0.13])])
    });
    fur::string(model, &points[..4], &[0.05, 0.09, 0.135, 0.158], coat.main, &Rc::from([]));
    fur::string(model, &points[3..], &[0.158, 0.135, 0.012], coat.main, &Rc::from([white]));
}

fn arm(model: &mut Model, actor: &Actor, side: usize, coat: &Coat) {
    let [shoulder, elbow, wrist, ..] = actor.arm(side);
    model.taper(shoulder, elbow, [0.06, 0.052], coat.main);
    let glove = Decal::new(elbow.aimed_at(wrist)).with(coat.dark, &[Region::beyond([0.0, 0.0, 1.0], 0.1)]);
    model.taper(elbow, wrist, [0.052, 0.042], coat.main).painted(&Rc::from([glove]));
    band(model, [elbow, wrist], [0.82, 0.96], 0.051, side);
    hand::add(model, actor, side, coat.dark);
}

fn leg(model: &mut Model, actor: &Actor, side: usize, coat: &Coat) {
    let [hip, knee, ankle, ball, _] = actor.limb(&actor.character.skeleton.legs[side]);
    model.taper(hip.at(0.0, -0.04, 0.0), knee, [0.122, 0.072], coat.main).squashed([0.9, 1.0, 1.1]);
    let sock =
        Decal::new(knee.aimed_at(ankle).toward(ankle, 0.5)).with(coat.dark, &[Region::beyond([0.0, 0.0, 1.0], 0.0)]);
    model.taper(knee, ankle, [0.07, 0.044], coat.main).painted(&Rc::from([sock]));
    band(model, [knee, ankle], [0.45, 0.56], 0.064, side);
    let paw = ball.at(0.0, 0.024, 0.012);
    let toes = [Region::beyond([0.0, 0.0, 1.0], 0.012), Region::stripes([1.0, 0.0, 0.0], 0.044, 0.008)];
    let toes = Rc::from([Decal::new(paw.at(0.022, 0.0, 0.0)).with(coat.dark.mix(coat.pale, 0.35), &toes)]);
    model.taper(ankle.at(0.0, -0.03, -0.005), paw, [0.05, 0.068], coat.dark).squashed([1.0, 0.72, 1.0]).painted(&toes);
}
