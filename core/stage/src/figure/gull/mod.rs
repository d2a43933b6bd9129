//! The gull.

mod wing;

use std::rc::Rc;

use glam::Vec3;

use super::face::{self, EyeStyle, THROAT, TONGUE};
use super::{Actor, SIGNS, band, fur};
use crate::color::{INK, Rgb, WHITE};
use crate::decal::{Curve, Decal, Region};
use crate::solid::Model;

const GREY: Rgb = Rgb::hex(0xa9b6c9);
const BLACK: Rgb = Rgb::hex(0x413e52);
const BEAK: Rgb = Rgb::hex(0xffc632);
const SPOT: Rgb = Rgb::hex(0xe5432e);
const LEG: Rgb = Rgb::hex(0xf7a845);

pub(super) fn add(model: &mut Model, actor: &Actor) {
    let first = model.solids.len();
    body(model, actor);
    head(model, actor);
    for side in 0..2 {
        model.shade = actor.shade(side);
        leg(model, actor, side);
        wing::add(model, actor, side);
    }
    fur::keep_above_floor(model, actor, first);
}

fn body(model: &mut Model, actor: &Actor) {
    let ([pelvis, _, chest], [root, middle, tip]) = (actor.trunk(), actor.tail());
    let mantle = Rc::from([Decal::new(pelvis).with(GREY, &[Region::blob([0.0, 0.066, -0.018], [0.09, 0.046, 0.078])])]);
    let (belly, narrow) = (pelvis.at(0.0, 0.002, 0.012), [0.9, 1.0, 1.0]);
    model.taper(belly, chest.at(0.0, -0.022, -0.008), [0.074, 0.068], WHITE).squashed(narrow).painted(&mantle);
    model.taper(belly, root.toward(middle, 0.5), [0.074, 0.024], WHITE).squashed(narrow).painted(&mantle);
    // The tail fans as the wings open.
    let fanned = 0.014 + 0.016 * actor.character.wings[0].midpoint(actor.character.wings[1]);
    for fan in [-1.5, -0.5, 0.5, 1.5] {
        let end = tip.at(fan * fanned, -0.002 * fan * fan, 0.014 + 0.006 * fan * fan);
        model.taper(root.at(fan * 0.006, 0.0, 0.0), end, [0.02, 0.016], WHITE).squashed([1.0, 0.45, 1.0]);
    }
    let [base, top] = actor.neck();
    let throat = base.toward(top, 0.62);
    model.taper(base.at(0.0, -0.018, -0.004), throat, [0.06, 0.041], WHITE);
    model.rod(throat, top.toward(actor.skull(), 0.6), 0.041, WHITE);
}

fn head(model: &mut Model, actor: &Actor) {
    let (head, expression) = (fur::head(actor, [0.002, 0.002], 0.053, [0.2, 1.8, 0.15]), &actor.expression);
    let style = EyeStyle { apart: 42.0, high: 14.0, radius: 0.265, iris: Rgb::hex(0xf2cf55), brow: BLACK };
    let gape = Curve::new([0.0, 0.0], 0.0, 2.6 * expression.smile).stroke(0.17 + 0.07 * expression.mouth_width, 0.022);
    let gape = Decal::new(head.rolled(30.0 * expression.smirk).at(0.0, -0.3, 0.96).yawed(-90.0)).with(INK, &[gape]);
    model.ball(head, 1.0, WHITE).painted(&face::eyes(head, &style, expression).into_iter().chain([gape]).collect());
    for lift in [0.0, 1.0] {
        let tip = head.at(0.0, 0.72 + 0.36 * lift - 0.006 * expression.droop, -1.16 + 0.3 * lift);
        model.taper(head.at(0.0, 0.55, -0.35), tip, [0.3, 0.03], WHITE).squashed([0.7, 1.0, 1.0]);
    }

    let slim = [0.95, 1.0, 1.0];
    let upper = head.at(0.0, -0.1, 0.82).pitched(-9.0 * expression.open);
    let hook = upper.at(0.0, -0.03, 0.85);
    model.taper(upper, hook, [0.27, 0.18], BEAK).squashed(slim);
    model.taper(hook, hook.at(0.0, -0.2, 0.26), [0.18, 0.04], BEAK).squashed(slim);
    let lower = head.at(0.0, -0.32, 0.72).pitched(34.0 * expression.open);
    let spot = Rc::from([Decal::new(lower).with(SPOT, &[Region::blob([0.0, -0.08, 0.76], [0.3, 0.13, 0.13])])]);
    model.taper(lower, lower.at(0.0, 0.0, 0.92), [0.22, 0.11], BEAK).squashed(slim).painted(&spot);
    let throat = head.at(0.0, -0.27, 0.8).pitched(12.0 * expression.open);
    model.taper(throat, throat.at(0.0, 0.0, 0.5 * expression.open), [0.2, 0.13], THROAT).squashed(slim).unlined();
    if expression.tongue_out {
        let root = lower.at(0.0, 0.14, 0.8);
        model.taper(root, root.at(0.0, -0.22, 0.42), [0.1, 0.14], TONGUE).squashed([1.0, 0.6, 1.0]).line *= 0.7;
    }
}

fn leg(model: &mut Model, actor: &Actor, side: usize) {
    let [hip, knee, ankle, ..] = actor.limb(&actor.character.skeleton.legs[side]);
    // A bird's knee is inside its feathers. The joint that shows is its heel, which bends the other way.
    let along = (ankle.position - hip.position).normalize_or(Vec3::NEG_Y);
    let heel = knee.moved_to(knee.position - 2.0 * (knee.position - hip.position).reject_from_normalized(along));
    model.taper(hip.at(-SIGNS[side] * 0.003, 0.012, 0.0), hip.toward(heel, 0.45), [0.027, 0.011], WHITE);
    model.rod(hip, heel, 0.0062, LEG);
    model.taper(heel, ankle, [0.0074, 0.0056], LEG);
    band(model, [heel, ankle], [0.35, 0.6], 0.0095, side);
    let web = ankle.at(0.0, -0.005, 0.0);
    for toe in [-30.0, 0.0, 30.0] {
        let tip = web.yawed(toe + SIGNS[side] * 8.0).at(0.0, 0.0, 0.036);
        model.taper(web, tip, [0.008, 0.012], LEG).squashed([1.0, 0.4, 1.0]);
    }
}
