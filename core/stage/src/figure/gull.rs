//! The gull.

use std::rc::Rc;

use glam::{Mat3, Quat, Vec3};

use super::face::{self, EyeStyle};
use super::{Actor, SIGNS, band};
use crate::color::{INK, Rgb, WHITE};
use crate::decal::{Curve, Decal, Region};
use crate::solid::{Model, Place};

const GREY: Rgb = Rgb::hex(0xa9b6c9);
const BLACK: Rgb = Rgb::hex(0x413e52);
const BEAK: Rgb = Rgb::hex(0xffc632);
const SPOT: Rgb = Rgb::hex(0xe5432e);
const LEG: Rgb = Rgb::hex(0xf7a845);

pub(super) fn add(model: &mut Model, actor: &Actor) {
    let [pelvis, _, chest] = actor.trunk();
    let [root, middle, tip] = actor.tail();
    let belly = pelvis.at(0.0, 0.0, 0.012);
    model.taper(belly, chest.at(0.0, -0.02, 0.0), [0.072, 0.064], WHITE).squashed([0.88, 1.0, 1.0]);
    model.taper(belly, root.toward(middle, 0.4), [0.072, 0.026], WHITE).squashed([0.88, 1.0, 1.0]);
    for fan in [-1.0, 0.0, 1.0] {
        let end = tip.at(fan * 0.02, 0.0, 0.012 + 0.006 * fan * fan);
        model.taper(root.at(fan * 0.008, 0.0, 0.0), end, [0.024, 0.016], WHITE).squashed([1.0, 0.4, 1.0]);
    }
    let [base, top] = actor.neck();
    model.taper(base.at(0.0, -0.018, 0.0), top.toward(actor.skull(), 0.8), [0.058, 0.04], WHITE);
    head(model, actor);
    for side in 0..2 {
        model.shade = actor.shade(side);
        wing(model, actor, side);
        leg(model, actor, side);
    }
}

fn head(model: &mut Model, actor: &Actor) {
    let (head, expression) = (actor.skull().scaled(0.047), &actor.expression);
    let style = EyeStyle { apart: 43.0, high: 14.0, radius: 0.245, iris: Rgb::hex(0xf2cf55), brow: BLACK };
    let gape = Curve::new([0.0, 0.0], 0.0, 3.2 * expression.smile).stroke(0.2, 0.026);
    let gape = Decal::new(head.at(0.0, -0.3, 1.0).yawed(-90.0)).with(INK, &[gape]);
    model.ball(head, 1.0, WHITE).painted(&face::eyes(head, &style, expression).into_iter().chain([gape]).collect());

    let slim = [0.85, 1.0, 1.0];
    let upper = head.at(0.0, -0.12, 0.8).pitched(-7.0 * expression.open);
    let hook = upper.at(0.0, -0.02, 1.05);
    model.taper(upper, hook, [0.27, 0.17], BEAK).squashed(slim);
    model.taper(hook, hook.at(0.0, -0.2, 0.26), [0.17, 0.04], BEAK).squashed(slim);
    let lower = head.at(0.0, -0.33, 0.72).pitched(30.0 * expression.open);
    let spot = Rc::from([Decal::new(lower).with(SPOT, &[Region::blob([0.0, -0.08, 0.9], [0.3, 0.14, 0.14])])]);
    model.taper(lower, lower.at(0.0, 0.0, 1.05), [0.2, 0.11], BEAK).squashed(slim).painted(&spot);
}

fn wing(model: &mut Model, actor: &Actor, side: usize) {
    let (joints, spread) = (actor.limb(&actor.character.skeleton.arms[side]), actor.character.wings[side]);
    let chest = actor.character.skeleton.chest.rotation;
    // Each bone's Z runs out along it, and its Y to the trailing edge: down when folded, back when spread.
    let bones: [Place; 4] = std::array::from_fn(|index| {
        let along = (joints[index + 1].position - joints[index].position).normalize_or(Vec3::NEG_Z);
        let folded = joints[index].rotation * Vec3::NEG_Y;
        let trailing = folded.lerp(chest * Vec3::NEG_Z, spread).reject_from_normalized(along);
        let trailing = trailing.try_normalize().unwrap_or_else(|| along.any_orthonormal_vector());
        Place { rotation: Quat::from_mat3(&Mat3::from_cols(trailing.cross(along), trailing, along)), ..joints[index] }
    });
    let widths = [0.032, 0.043, 0.033, 0.016].map(|width| width * (1.0 + 0.15 * spread));
    let back = |index: usize| bones[index].at(0.0, widths[index] * 0.45, 0.0);
    let layers = Region::stripes([0.0, 1.0, 0.12], 0.019, 0.0022);
    let layers =
        Rc::from([Decal::new(bones[1]).with(GREY.shaded(1.2), &[layers, Region::beyond([0.0, 0.5, 1.0], 0.012)])]);
    for index in 0..3 {
        model
            .taper(back(index), back(index + 1), [widths[index], widths[index + 1]], GREY)
            .squashed([0.5 - 0.2 * spread, 1.0, 1.0])
            .painted(&layers);
    }
    let line = model.line;
    model.line *= 0.7;
    for feather in 0..9 {
        let out = 0.45 + feather as f32 * 0.29;
        let bone = out as usize;
        let root = bones[bone].toward(joints[bone + 1], out.fract()).at(0.0, 0.012, 0.0);
        let fan = (8.0 + 78.0 * spread) * (1.0 - (feather as f32 / 8.0).powi(2));
        let (length, color) = if feather < 5 { (0.03 + 0.055 * spread, GREY) } else { (0.078 + 0.016 * spread, BLACK) };
        let end = root.pitched(-fan).at(0.0, 0.0, length);
        let radii = if feather < 5 { [0.02, 0.017] } else { [0.019, 0.008] };
        let edge = Region::beyond([0.0, 0.0, 1.0], radii[1] - if feather < 5 { 0.014 * spread } else { 0.01 });
        let tipped = Rc::from([Decal::new(end).with(WHITE, &[edge])]);
        model.taper(root, end, radii, color).squashed([0.3, 1.0, 1.0]).painted(&tipped);
    }
    model.line = line;
}

fn leg(model: &mut Model, actor: &Actor, side: usize) {
    let [hip, knee, ankle, ..] = actor.limb(&actor.character.skeleton.legs[side]);
    model.taper(hip.at(-SIGNS[side] * 0.003, 0.012, 0.0), hip.toward(knee, 0.4), [0.024, 0.011], WHITE);
    model.rod(hip, knee, 0.0058, LEG);
    model.ball(knee, 0.0075, LEG);
    model.rod(knee, ankle, 0.0055, LEG);
    band(model, [knee, ankle], [0.35, 0.6], 0.0088, side);
    let heel = ankle.at(0.0, -0.005, 0.0);
    for toe in [-30.0, 0.0, 30.0] {
        model.taper(heel, heel.yawed(toe).at(0.0, 0.0, 0.034), [0.008, 0.011], LEG).squashed([1.0, 0.42, 1.0]);
    }
}
