//! Arms and wings.

use glam::{Quat, Vec3};

use super::bicycle;
use super::chain::{least_share, pitch, roll, yaw};
use crate::body::Body;
use crate::sim::curve::smooth;
use crate::sim::dial::{Dial, LimbDial, LimbId, Pose};
use crate::sim::{Build, Limb, Skeleton};

/// Hangs both from the chest by their angles.
pub fn hang(build: &Build, pose: &Pose, skeleton: &mut Skeleton) {
    skeleton.arms = LimbId::ARMS.map(|id| match build.body {
        Body::Wings => wing(build, pose, skeleton, id, 0.0),
        _ => arm(build, pose, skeleton, id),
    });
}

/// Once the body is placed: takes the hands to what they hold, and keeps them off the floor.
pub fn settle(build: &Build, pose: &Pose, skeleton: &mut Skeleton, floor: f32) {
    if build.body == Body::Wings {
        skeleton.arms = LimbId::ARMS.map(|id| {
            let raised = least_share(|raised| wing(build, pose, skeleton, id, raised).lowest() >= floor);
            wing(build, pose, skeleton, id, raised)
        });
        return;
    }
    for id in LimbId::ARMS.into_iter().filter(|&id| pose[(id, LimbDial::Aim)] > 0.0) {
        aim(build, pose, skeleton.limb_mut(id), id);
    }
    for id in LimbId::ARMS {
        keep_out_of_the_body(build, skeleton, id);
    }
    meet(build, pose, skeleton);
    if pose[Dial::BothHands] > 0.0 {
        join_hands(build, pose[Dial::BothHands], skeleton);
    }
    for id in LimbId::ARMS {
        let arm = skeleton.limb_mut(id);
        if pose[Dial::Riding] > 0.0 {
            let grip = bicycle::grip(build, id) - (arm.ball.position - arm.lower.position);
            arm.reach(arm.lower.position.lerp(grip, pose[Dial::Riding]));
        }
        let sunk = floor - arm.lowest();
        if sunk > 0.0 {
            arm.reach(arm.lower.position + Vec3::Y * sunk);
        }
    }
}

/// How far a wing is open, from 0 to 1. Raising or lowering a folded one opens it too.
pub fn wing_spread(pose: &Pose, id: LimbId) -> f32 {
    (pose[(id, LimbDial::Spread)] / 90.0).max(pose[(id, LimbDial::Rise)].abs() / 45.0).min(1.0)
}

/// How far a hand is closed, from 0 to 1. It closes by itself to run, and on a handlebar.
pub fn fist(pose: &Pose, id: LimbId) -> f32 {
    let running = smooth((pose[(id, LimbDial::Carry)] - 40.0) / 35.0);
    (pose[(id, LimbDial::Fist)] / 100.0).max(0.9 * pose[Dial::Riding]).max(0.75 * running)
}

fn arm(build: &Build, pose: &Pose, skeleton: &Skeleton, id: LimbId) -> Limb {
    let (rest, out) = (build.rest.limb(id), id.outward());
    let dial = |dial| pose[(id, dial)];
    let collar = Quat::from_rotation_z((dial(LimbDial::Rise) * out).to_radians());
    let mut shoulder = skeleton.chest;
    shoulder.position = shoulder.point(collar * (rest.root.position - build.rest.chest.position));
    shoulder.rotation *=
        pitch(-dial(LimbDial::Flex)) * roll(dial(LimbDial::Spread) * out) * yaw(-dial(LimbDial::Twist) * out);
    let wrist = yaw(-dial(LimbDial::Palm) * out) * roll(-dial(LimbDial::Lower) * out);
    let fingers = roll(-dial(LimbDial::Tip).max(fist(pose, id) * 130.0) * out);
    Limb::chained(rest, shoulder, [pitch(-dial(LimbDial::Middle)), wrist, fingers])
}

fn wing(build: &Build, pose: &Pose, skeleton: &Skeleton, id: LimbId, raised: f32) -> Limb {
    let (rest, out) = (build.rest.limb(id), id.outward());
    let lifted = |angle: f32| angle + (angle.max(45.0) - angle) * raised;
    let turn = roll(lifted(pose[(id, LimbDial::Rise)]) * out) * yaw(wing_spread(pose, id) * 90.0 * out);
    let shoulder = skeleton.chest.child(&build.rest.chest, &rest.root, turn * pitch(raised * 30.0));
    let tip = pose[(id, LimbDial::Lower)];
    Limb::chained(rest, shoulder, [Quat::IDENTITY, pitch(tip), pitch(tip * 0.4)])
}

fn aim(build: &Build, pose: &Pose, arm: &mut Limb, id: LimbId) {
    let fingers = arm.lower.rotation.inverse() * arm.ball.rotation;
    let aimed = yaw(pose[Dial::AimYaw]) * pitch(-pose[Dial::AimPitch]);
    let hand = arm.lower.rotation.slerp(aimed, pose[(id, LimbDial::Aim)]);
    arm.orient_end(build.rest.limb(id), hand, hand * fingers);
}

/// A hand that its angles would put inside the trunk or the head rests against it.
fn keep_out_of_the_body(build: &Build, skeleton: &mut Skeleton, id: LimbId) {
    let (hand, low, high) = (0.04 * build.scale, skeleton.pelvis.position, skeleton.chest.position);
    let trunk = Vec3::new(1.25, 0.7, 1.0) * build.trunk_radius + hand;
    let (turn, skull) = (skeleton.waist.rotation, skeleton.skull.position);
    let arm = skeleton.limb_mut(id);
    let palm = |arm: &Limb| arm.lower.position.midpoint(arm.ball.position);
    let along = ((palm(arm) - low).dot(high - low) / low.distance_squared(high)).clamp(0.0, 0.85);
    for (middle, radii) in [(low.lerp(high, along), trunk), (skull, Vec3::splat(build.head_radius + hand))] {
        let offset = palm(arm) - middle;
        let out = (turn.inverse() * offset / radii).length();
        // At the very middle no way out is the nearest, so the push dies away there.
        if out < 1.0 && out > 0.0 {
            arm.reach(arm.lower.position + offset * (1.0 / out - 1.0) * smooth(out / 0.3));
        }
    }
}

/// Hands that come together stop palm to palm, as in a clap. Arms that go well past are being crossed.
fn meet(build: &Build, pose: &Pose, skeleton: &mut Skeleton) {
    let [across, up] = [Vec3::X, Vec3::Y].map(|axis| skeleton.chest.rotation * axis);
    let overlap = |[left, right]: &[Limb; 2]| {
        let apart = (left.ball.position - right.ball.position) / build.scale;
        (0.055 - apart.dot(across), smooth(2.0 - apart.reject_from_normalized(across).length() / 0.05))
    };
    let (depth, level) = overlap(&skeleton.arms);
    let meeting = smooth(2.0 - depth / 0.22) * level;
    let near = meeting * smooth(1.0 + depth / 0.25);
    if near == 0.0 {
        return;
    }
    for id in LimbId::ARMS {
        let arm = skeleton.limb_mut(id);
        let back = arm.lower.rotation * Vec3::X;
        let empty = (1.0 - fist(pose, id) / 0.8).max(0.0) * (1.0 - pose[(id, LimbDial::Aim)]);
        let share = near * empty * smooth(back.dot(across) / 0.4);
        let turn = Quat::IDENTITY.slerp(Quat::from_rotation_arc(back, across), share);
        // The fingers point ahead, and not up in front of the face.
        let rising = (arm.lower.rotation * Vec3::NEG_Y).dot(up).max(0.0);
        let turn = Quat::from_axis_angle(across, 0.8 * rising * share) * turn;
        arm.orient_end(build.rest.limb(id), turn * arm.lower.rotation, turn * arm.ball.rotation);
    }
    let push = overlap(&skeleton.arms).0 * meeting * build.scale / 2.0;
    if push > 0.0 {
        let [left, right] = &mut skeleton.arms;
        left.reach(left.lower.position + across * push);
        right.reach(right.lower.position - across * push);
    }
}

/// Brings both fists onto one handle, in front of the chest.
fn join_hands(build: &Build, share: f32, skeleton: &mut Skeleton) {
    let (chest, [left, right]) = (skeleton.chest, &mut skeleton.arms);
    let mut grip = chest.rotation.inverse() * (left.ball.position.midpoint(right.ball.position) - chest.position);
    let beside_the_trunk = (1.0 - grip.y / (2.0 * build.head_radius)).clamp(0.0, 1.0);
    grip.z += (2.0 * build.trunk_radius - grip.z).max(0.0) * beside_the_trunk;
    let along = right.lower.rotation * Vec3::Z * 0.04 * build.scale;
    for (arm, grip) in [(left, chest.point(grip) - along), (right, chest.point(grip) + along)] {
        arm.reach(arm.lower.position + (grip - arm.ball.position) * share);
    }
}
