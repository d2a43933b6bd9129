//! From a pose's dials to a skeleton. It keeps no state, so a frame depends on its time alone.
//!
//! A body is first put together at the origin, facing +Z and before any flight; then it is tumbled and
//! carried to its place.

pub mod arms;
mod bicycle;
pub mod cartwheel;
mod chain;
pub mod four_legs;
mod reflexes;
mod spine;
pub mod two_legs;

use glam::{FloatExt, Quat, Vec2, Vec3};

pub use self::bicycle::bicycle;
use self::chain::{pitch, roll};
use super::build::Mass;
use super::curve::smooth;
use super::dial::{Dial, LimbDial, LimbId, Pose, turned};
use super::{Build, Joint, Limb, Skeleton};
use crate::body::Body;

pub struct Posed {
    pub skeleton: Skeleton,
    pub centre_of_mass: Vec3,
}

pub fn solve(build: &Build, pose: &Pose) -> Posed {
    let mut skeleton =
        if build.body == Body::FourLegs { four_legs::solve(build, pose) } else { two_legs::solve(build, pose) };
    let mut centre = centre_of_mass(build, &skeleton);
    let leap = if build.body == Body::FourLegs { pose[Dial::Lean] } else { 0.0 };
    let tumble = pitch(pose[Dial::Flip] + leap) * roll(pose[Dial::Cartwheel]);
    carry(&mut skeleton, tumble, centre - tumble * centre);
    if pose[Dial::Wheeling] > 0.0 {
        centre.y -= cartwheel::wheel(build, pose, &mut skeleton, centre);
    }

    let clearance = clearance(build, &skeleton);
    // Any other cartwheel rolls from limb to limb, though its speed carries it over the deepest of each dip.
    let grounded = pose[Dial::Fallen].max(0.7 * pose[Dial::Star] * (1.0 - pose[Dial::Wheeling]));
    // Nothing of a body in flight drags on the floor.
    let least = (0.3 * pose[Dial::Flight]).min(0.25 * build.toe_room());
    let rise = (pose[Dial::Flight] - clearance * grounded).max(least - clearance);
    let (facing, shift) = (pose.facing(), on_floor(pose.ground()) + Vec3::Y * rise);
    carry(&mut skeleton, facing, shift);
    Posed { skeleton, centre_of_mass: facing * centre + shift }
}

pub fn on_floor(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

fn carry(skeleton: &mut Skeleton, turn: Quat, shift: Vec3) {
    for joint in skeleton.joints_mut() {
        joint.position = turn * joint.position + shift;
        joint.rotation = (turn * joint.rotation).normalize();
    }
}

/// How far the lowest point of the body is above the floor.
fn clearance(build: &Build, skeleton: &Skeleton) -> f32 {
    let joints = skeleton.joints().map(|joint| joint.position.y);
    let front_paws = skeleton.arms.iter().filter(|_| build.body == Body::FourLegs);
    let soles = skeleton.legs.iter().chain(front_paws).map(|leg| match sole(build, leg) {
        [_, paw, _] if build.body == Body::FourLegs => paw,
        [heel, ball, toes] => heel.min(ball).min(toes),
    });
    joints.chain(soles).fold(trunk_clearance(build, skeleton), f32::min)
}

fn trunk_clearance(build: &Build, skeleton: &Skeleton) -> f32 {
    let trunk = skeleton.pelvis.position.y.min(skeleton.chest.position.y) - build.trunk_radius;
    trunk.min(skeleton.skull.position.y - build.head_radius).min(skeleton.nose.position.y)
}

/// The heights of a foot's heel, and of the underside of its ball and its toes.
fn sole(build: &Build, leg: &Limb) -> [f32; 3] {
    let thickness = build.rest.legs[0].ball.position.y;
    [leg.lower.point(build.heel).y, leg.ball.position.y - thickness, leg.tip.position.y - thickness]
}

fn centre_of_mass(build: &Build, skeleton: &Skeleton) -> Vec3 {
    let between = |from: &Joint, to: &Joint| from.position.midpoint(to.position);
    let pair = |limbs: &[Limb; 2]| between(&limbs[0].root, &limbs[1].root);
    match build.mass {
        Mass::Segments(share) => {
            let arms = skeleton.arms.iter().map(|arm| {
                between(&arm.root, &arm.middle) * share.upper_arm + between(&arm.middle, &arm.tip) * share.forearm
            });
            let legs = skeleton.legs.iter().map(|leg| {
                between(&leg.root, &leg.middle) * share.thigh
                    + between(&leg.middle, &leg.lower) * share.shin
                    + between(&leg.lower, &leg.ball) * share.foot
            });
            let trunk = between(&skeleton.pelvis, &skeleton.chest) * share.trunk;
            trunk + skeleton.skull.position * share.head + arms.chain(legs).sum::<Vec3>()
        }
        Mass::At(centre) if build.body == Body::FourLegs => {
            let middle = |skeleton: &Skeleton| pair(&skeleton.legs).midpoint(pair(&skeleton.arms));
            middle(skeleton) + skeleton.waist.rotation * (centre - middle(&build.rest))
        }
        Mass::At(centre) => pair(&skeleton.legs) + centre - pair(&build.rest.legs),
    }
}

/// A foot's place, as seen from the body.
fn place(pose: &Pose, foot: LimbId) -> Vec3 {
    on_floor(turned(pose.place(foot) - pose.ground(), -pose[Dial::Heading]))
}

/// From a foot's place to the foot. One that is lifted high comes forward, to leave its leg room to fold.
fn raised(build: &Build, pose: &Pose, foot: LimbId) -> Vec3 {
    let lift = pose[(foot, LimbDial::Lift)];
    Vec3::new(0.0, lift + pose[(foot, LimbDial::Arc)], 0.55 * build.leg * smooth(lift / build.leg))
}

/// How far a foot follows its leg's angles rather than its place.
fn freedom(pose: &Pose, foot: LimbId) -> f32 {
    pose[(foot, LimbDial::Free)].max(pose[Dial::Airborne])
}

/// How high a pair of legs holds the body, given how high each would. A raised leg holds nothing.
fn carried_height(build: &Build, pose: &Pose, pair: [LimbId; 2], heights: [f32; 2]) -> f32 {
    let raised =
        pair.map(|foot| pose[(foot, LimbDial::Free)].max(smooth(pose[(foot, LimbDial::Lift)] / build.toe_room())));
    let on_right = heights[0].max(heights[1]).lerp(heights[1], raised[0] * (1.0 - raised[1]));
    on_right.lerp(heights[0], raised[1] * (1.0 - raised[0]))
}

/// The highest that `root` can be for a leg of this length to reach `target`.
fn highest(root: Vec3, target: Vec3, length: f32) -> f32 {
    let apart = (root - target).with_y(0.0).length_squared();
    target.y + (length * length - apart).max(0.1 * length * length).sqrt()
}

impl Skeleton {
    pub(super) fn limb(&self, limb: LimbId) -> &Limb {
        if limb.is_front() { &self.arms[limb.0 - 2] } else { &self.legs[limb.0] }
    }

    pub(super) fn limb_mut(&mut self, limb: LimbId) -> &mut Limb {
        if limb.is_front() { &mut self.arms[limb.0 - 2] } else { &mut self.legs[limb.0] }
    }
}
