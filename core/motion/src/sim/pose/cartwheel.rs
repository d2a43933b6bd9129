//! A whole cartwheel on the floor: foot, hand, hand, foot, each keeping its place as the body wheels over it.
//!
//! The body travels in proportion to its angle, so the angle alone says where each place is.

use glam::{Quat, Vec3};

use super::place;
use crate::sim::curve::smooth;
use crate::sim::dial::{Dial, LimbId, Pose};
use crate::sim::{Build, Limb, Skeleton};

/// How far it travels, in legs.
pub const TRAVEL: f32 = 2.75;
/// The share of that at which the first hand is put down.
const FIRST_HAND: f32 = 0.42;

/// Brings the tumbled body down onto its limbs, and returns how far it came down.
pub fn wheel(build: &Build, pose: &Pose, skeleton: &mut Skeleton, centre: Vec3) -> f32 {
    let (share, travel) = (pose[Dial::Wheeling], TRAVEL * build.leg);
    let leftward = (-pose[Dial::Cartwheel]).rem_euclid(360.0);
    let palm = 0.03 * build.scale;
    let shoulders = skeleton.arms[0].root.position.midpoint(skeleton.arms[1].root.position);
    let handstand = palm + 0.98 * build.rest.arms[0].bones().iter().sum::<f32>() + shoulders.distance(centre);
    let drop = (centre.y - handstand) * smooth(leftward.min(360.0 - leftward) / 60.0) * share;
    for joint in skeleton.joints_mut() {
        joint.position.y -= drop;
    }
    for (foot, hand) in LimbId::LEGS.into_iter().zip(LimbId::ARMS) {
        // Each side sees the same wheel in a mirror.
        let angle = if foot.outward() > 0.0 { leftward } else { 360.0 - leftward };
        let outward = Vec3::X * foot.outward();

        let rest = build.rest.limb(foot);
        let past = if angle > 180.0 { angle - 360.0 } else { angle };
        let ankle = place(pose, foot) + rest.lower.position - rest.ball.position.with_y(0.0);
        let standing = smooth(1.0 + past / 30.0) * smooth((115.0 - past) / 45.0) * share;
        let leg = skeleton.limb_mut(foot);
        let flatten = leg.lower.rotation.inverse();
        plant(leg, rest, ankle - outward * past / 360.0 * travel, flatten, Vec3::Z, standing);

        let wrist = outward * (FIRST_HAND - angle / 360.0) * travel + Vec3::Y * palm;
        let standing = smooth((angle - 80.0) / 40.0) * smooth((230.0 - angle) / 35.0) * share;
        let arm = skeleton.limb_mut(hand);
        let flatten = Quat::from_rotation_arc((arm.ball.position - arm.lower.position).normalize(), outward);
        plant(arm, build.rest.limb(hand), wrist, flatten, Vec3::NEG_Z, standing);
    }
    drop
}

/// Takes a hand or a foot `share` of the way to lying flat at `target`.
fn plant(limb: &mut Limb, rest: &Limb, target: Vec3, flatten: Quat, bend: Vec3, share: f32) {
    if share > 0.0 {
        let turn = Quat::IDENTITY.slerp(flatten, share);
        let (lower, ball) = (turn * limb.lower.rotation, turn * limb.ball.rotation);
        limb.reach_bending(limb.lower.position.lerp(target, share), bend * share);
        limb.orient_end(rest, lower, ball);
    }
}
