//! A wing, from folded along the back to spread: long, pointed, and black at the tip.

use std::rc::Rc;

use glam::{FloatExt, Mat3, Quat, Vec3};

use super::{BLACK, GREY};
use crate::color::WHITE;
use crate::decal::{Decal, Region};
use crate::figure::Actor;
use crate::solid::{Model, Place};

/// Half the width of the coverts at the shoulder, the elbow, the wrist and the knuckles: folded, then spread.
const WIDTHS: [[f32; 4]; 2] = [[0.036, 0.045, 0.031, 0.008], [0.04, 0.045, 0.04, 0.024]];
/// How far ahead of its bone a spread wing's leading edge is at each joint. The wrist leads.
const SWEEP: [f32; 4] = [0.0, 0.016, 0.034, 0.014];
/// Degrees that a spread wing's trailing edge hangs. So steep, it shows its breadth all through a beat.
const ATTACK: f32 = 44.0;
/// Each quill's root in bones from the shoulder, its degrees back from the bone when spread, and its length.
const SECONDARIES: [[f32; 3]; 5] =
    [[0.35, 92.0, 0.09], [0.78, 88.0, 0.098], [1.2, 84.0, 0.104], [1.6, 78.0, 0.108], [1.98, 68.0, 0.112]];
const PRIMARIES: [[f32; 3]; 4] = [[2.2, 55.0, 0.112], [2.5, 42.0, 0.116], [2.75, 28.0, 0.122], [2.98, 14.0, 0.128]];

pub(super) fn add(model: &mut Model, actor: &Actor, side: usize) {
    let spread = actor.character.wings[side];
    // An open wing crosses nothing that it must be told from.
    model.shade *= 1.0 - spread;
    let bones = bones(actor, side);
    let widths: [f32; 4] = std::array::from_fn(|index| WIDTHS[0][index].lerp(WIDTHS[1][index], spread));
    let middle = |index: usize| bones[index].at(0.0, widths[index] * 0.45, 0.0);
    // Rows of feathers show on a folded wing, and close up as it opens.
    let rows = Region::stripes([0.0, 1.0, 0.16], 0.021, 0.0024);
    let rows = [Region::beyond([0.0, 0.5, 1.0], 0.014), rows];
    let rows = Rc::from([Decal::new(bones[1]).with(GREY.shaded(1.4 * (1.0 - spread)), &rows)]);
    for index in 0..3 {
        let covert = model.taper(middle(index), middle(index + 1), [widths[index], widths[index + 1]], GREY);
        covert.squashed([0.46 - 0.14 * spread, 1.0, 1.0]).painted(&rows);
    }

    let line = model.line;
    model.line *= 0.7;
    let quill = |[out, fan, length]: [f32; 3], folded: f32| {
        let root = bones[out as usize].toward(bones[out as usize + 1], out.fract());
        let root = root.at(0.0, 0.012 + 0.006 * (1.0 - spread), 0.0).pitched(-2.0.lerp(fan, spread));
        (root, root.at(0.0, 0.0, length * folded.lerp(1.0, spread)))
    };
    for (root, end) in SECONDARIES.map(|feather| quill(feather, 0.42)) {
        let edge = Decal::new(end).with(WHITE, &[Region::beyond([0.0, 0.0, 1.0], 0.005)]);
        model.taper(root, end, [0.022, 0.019], GREY.shaded(0.35)).squashed([0.28, 1.0, 1.0]).painted(&Rc::from([edge]));
    }
    for (root, end) in PRIMARIES.map(|feather| quill(feather, 0.64)) {
        let marks = Decal::new(end)
            .with(BLACK, &[Region::beyond([0.0, 0.0, 1.0], -0.062)])
            .with(WHITE, &[Region::blob([0.0, 0.0, -0.004], [0.02, 0.004, 0.006])]);
        model
            .taper(root, end, [0.018 + 0.003 * spread, 0.006 + 0.004 * spread], GREY.shaded(0.35))
            .squashed([0.3, 1.0, 1.0])
            .painted(&Rc::from([marks]));
    }
    model.line = line;
}

/// Each bone's Z runs out along it, and its Y to the trailing edge: down when folded, back when spread.
fn bones(actor: &Actor, side: usize) -> [Place; 4] {
    let (skeleton, spread) = (&actor.character.skeleton, actor.character.wings[side]);
    let (joints, back) = (actor.limb(&skeleton.arms[side]), skeleton.chest.rotation * Vec3::NEG_Z);
    std::array::from_fn(|index| {
        let along = (joints[index + 1].position - joints[index].position).normalize_or(Vec3::NEG_Z);
        let down = joints[index].rotation * Vec3::NEG_Y;
        let trailing = down.lerp(back + down * ATTACK.to_radians().tan(), spread).reject_from_normalized(along);
        let trailing = trailing.try_normalize().unwrap_or_else(|| along.any_orthonormal_vector());
        let rotation = Quat::from_mat3(&Mat3::from_cols(trailing.cross(along), trailing, along));
        Place { rotation, ..joints[index] }.at(0.0, -SWEEP[index] * spread, 0.0)
    })
}
