//! A body on four legs: each end rests on its own pair, and the trunk pitches between them.
//!
//! Leg angles are measured from the vertical, so front legs stay upright when the body sits.

mod life;

use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};

use super::chain::{pitch, roll, yaw};
use super::{carried_height, freedom, highest, place, raised, spine};
use crate::sim::curve::smooth;
use crate::sim::dial::{Dial, LimbDial, LimbId, Pose};
use crate::sim::{Build, Joint, Limb, Skeleton};

/// The back pair, then the front pair.
const ENDS: [[LimbId; 2]; 2] = [LimbId::LEGS, LimbId::ARMS];
/// The angles of a leg folded under its end of the body: at its top, its middle and its hock.
const FOLDED: [[f32; 3]; 2] = [[68.0, 84.0, 88.0], [-40.0, 125.0, 0.0]];

/// Where its angles would stand each paw, on the body's own floor.
pub fn stance(build: &Build, pose: &Pose) -> [Vec2; 4] {
    let (heights, folds) = ends(build, pose);
    let skeleton = trunk(build, pose, heights);
    // Sitting brings the back paws out from under the thighs.
    let sitting = Vec2::new(0.06, 0.22)
        * build.leg
        * smooth(-slope(build, heights) / 35.0)
        * (1.0 - smooth(2.0 * heights[0] / build.leg - 0.8));
    LimbId::ALL.map(|id| {
        let paw = hanging_leg(build, pose, id, skeleton.limb(id).root.position, folds[id.0 / 2]).ball.position.xz();
        if id.is_front() { paw } else { paw + sitting * Vec2::new(id.outward(), 1.0) }
    })
}

/// How high its angles would hold a leg's top.
pub fn extent(build: &Build, pose: &Pose, id: LimbId) -> f32 {
    folded_extent(build, pose, id, 0.0)
}

pub fn solve(build: &Build, pose: &Pose) -> Skeleton {
    let (heights, folds) = ends(build, pose);
    let pose = &life::enlivened(build, pose);
    let flown = smooth(pose[Dial::Flight] / (0.3 * build.leg));
    // A step's own dip is halved, so that the legs straighten as they pass and the back bobs over them.
    let dip = pose[Dial::Dip] - 0.5 * pose[Dial::Dip].clamp(0.0, 0.06 * build.leg);
    let mut heights = heights.map(|height| (height - dip).max(lowest_end(build)).lerp(build.leg, flown));
    let folds = folds.map(|fold| fold.max(0.3 * pose[Dial::Airborne] + 0.6 * pose[Dial::Tuck]));
    let mut skeleton = trunk(build, pose, heights);
    // Lowering one end pitches the trunk and so moves the tops of the legs: a few rounds settle it.
    for _ in 0..5 {
        let drops = ENDS.map(|pair| pair.map(|id| overreach(build, pose, &skeleton, id, folds[id.0 / 2])));
        if drops == [[0.0; 2]; 2] {
            break;
        }
        for (height, [left, right]) in heights.iter_mut().zip(drops) {
            *height = (*height - left.max(right)).max(lowest_end(build));
        }
        skeleton = trunk(build, pose, heights);
    }
    let floor = -pose[Dial::Flight];
    for id in LimbId::ALL {
        let (mut leg, target) = aimed_leg(build, pose, id, skeleton.limb(id).root.position, folds[id.0 / 2]);
        let hinge = leg.root.rotation * if id.is_front() { Vec3::NEG_X } else { Vec3::X };
        leg.stand_on(target, hinge, id.outward(), floor);
        *skeleton.limb_mut(id) = leg;
    }
    spine::head(build, pose, &mut skeleton, 0.75 * slope(build, heights), Some(floor));
    spine::tail(build, pose, &mut skeleton, floor);
    skeleton
}

/// How far a leg's top must come down for its paw to reach its place.
fn overreach(build: &Build, pose: &Pose, skeleton: &Skeleton, id: LimbId, fold: f32) -> f32 {
    let top = skeleton.limb(id).root.position;
    let (leg, target) = aimed_leg(build, pose, id, top, fold);
    (top.y - highest(top, target, leg.bones().iter().sum())).max(0.0) * (1.0 - freedom(pose, id))
}

/// The height of each end, and how far its legs fold of their own accord to let the body pitch.
fn ends(build: &Build, pose: &Pose) -> ([f32; 2], [f32; 2]) {
    let held = ENDS.map(|pair| carried_height(build, pose, pair, pair.map(|id| extent(build, pose, id))));
    let said = pose[Dial::BodyPitch];
    let (low, high) = if said > 0.0 { (1, 0) } else { (0, 1) };
    let drop = length(build) * said.abs().to_radians().sin();
    let mut heights = held;
    // An end with both paws lifted rears up, instead of the other going down.
    let rearing = lifted(build, pose, ENDS[high][0]).min(lifted(build, pose, ENDS[high][1]));
    heights[high] += (held[low] + drop - held[high]).clamp(0.0, drop) * rearing;
    let asked = heights[high] - drop;
    heights[low] =
        held[low].lerp(asked.clamp(lowest_end(build), held[low].max(lowest_end(build))), smooth(said.abs() / 10.0));
    let mut folds = [0.0; 2];
    let room = held[low] - folded_extent(build, pose, ENDS[low][0], 1.0);
    folds[low] = ((held[low] - heights[low]) / room.max(0.25 * build.leg)).clamp(0.0, 1.0);
    (heights, folds)
}

/// From 0 to 1 as a paw is lifted well clear of the floor.
fn lifted(build: &Build, pose: &Pose, id: LimbId) -> f32 {
    smooth(pose[(id, LimbDial::Lift)] / (0.2 * build.leg))
}

fn length(build: &Build) -> f32 {
    build.rest.arms[0].root.position.z - build.rest.legs[0].root.position.z
}

/// The height of the tops of the legs when that end lies on the floor.
fn lowest_end(build: &Build) -> f32 {
    build.trunk_radius
}

fn slope(build: &Build, [back, front]: [f32; 2]) -> f32 {
    ((back - front) / length(build)).clamp(-1.0, 1.0).asin().to_degrees()
}

/// The trunk and the tops of the legs. The higher end keeps its place over the floor.
fn trunk(build: &Build, pose: &Pose, heights: [f32; 2]) -> Skeleton {
    let rest = &build.rest;
    let (bend, slope) = (pose[Dial::BodyYaw], slope(build, heights));
    let mut skeleton = *rest;
    skeleton.pelvis.rotation = pitch(slope) * yaw(-bend / 2.0) * roll(pose[Dial::BodyRoll]);
    skeleton.waist = skeleton.pelvis.child(&rest.pelvis, &rest.waist, yaw(bend));
    skeleton.chest = skeleton.waist.child(&rest.waist, &rest.chest, Quat::IDENTITY);
    for id in LimbId::ALL {
        let (from, rest_from) =
            if id.is_front() { (skeleton.chest, &rest.chest) } else { (skeleton.pelvis, &rest.pelvis) };
        skeleton.limb_mut(id).root = from.child(rest_from, &rest.limb(id).root, Quat::IDENTITY);
    }
    let end = usize::from(slope < 0.0);
    let middle = |skeleton: &Skeleton, end: usize| {
        skeleton.limb(ENDS[end][0]).root.position.midpoint(skeleton.limb(ENDS[end][1]).root.position)
    };
    let shortened = length(build) * slope.to_radians().cos() - (middle(&skeleton, 1) - middle(&skeleton, 0)).z;
    let mut shift = middle(rest, end).with_y(heights[end]) - middle(&skeleton, end);
    shift.z += shortened * (0.5 - end as f32);
    shift.x = -middle(&skeleton, 0).midpoint(middle(&skeleton, 1)).x;
    for joint in skeleton.joints_mut() {
        joint.position += shift;
    }
    skeleton
}

fn folded_extent(build: &Build, pose: &Pose, id: LimbId, fold: f32) -> f32 {
    let leg = hanging_leg(build, pose, id, Vec3::ZERO, fold);
    let lowest = leg.middle.position.y.min(leg.lower.position.y).min(leg.ball.position.y);
    (build.rest.limb(id).ball.position.y - lowest).max(lowest_end(build))
}

fn hanging_leg(build: &Build, pose: &Pose, id: LimbId, top: Vec3, fold: f32) -> Limb {
    let [flex, middle, hock] = [LimbDial::Flex, LimbDial::Middle, LimbDial::Lower].map(|dial| pose[(id, dial)]);
    let folded = FOLDED[id.0 / 2];
    let (flex, middle, hock) = (flex.lerp(folded[0], fold), middle.lerp(folded[1], fold), hock.lerp(folded[2], fold));
    let middle = if id.is_front() { middle } else { -middle };
    // A paw that lies flat along the floor cannot fold.
    let foldable = freedom(pose, id).max(1.0 - smooth((flex + middle + hock).abs() / 60.0));
    let paw = pose[(id, LimbDial::Tip)] * foldable;
    let rotation = roll(pose[(id, LimbDial::Spread)] * id.outward()) * pitch(-flex);
    let turns = [pitch(-middle), pitch(paw - hock), Quat::IDENTITY];
    Limb::chained(build.rest.limb(id), Joint { position: top, rotation, moved_by: None }, turns)
}

/// A leg with its paw turned as it will be, and where its wrist or hock must go to put the paw in its place.
fn aimed_leg(build: &Build, pose: &Pose, id: LimbId, top: Vec3, fold: f32) -> (Limb, Vec3) {
    let (rest, free, floor) = (build.rest.limb(id), freedom(pose, id), -pose[Dial::Flight]);
    let thickness = rest.ball.position.y;
    let mut leg = hanging_leg(build, pose, id, top, fold);
    let reared = (top.y - build.leg).max(0.0) * lifted(build, pose, id);
    let raised = raised(build, pose, id) + Vec3::Y * reared;
    let mut paw = (place(pose, id).with_y(thickness) + raised).lerp(leg.ball.position, free);
    paw.y = paw.y.max(floor + thickness + pose[(id, LimbDial::Lift)]);

    // The lowest bone leans with the whole leg, and curls back as the paw is picked up.
    let upright = smooth((top.y / build.leg - 0.4) / 0.4);
    let lean = (paw - leg.ball.position) * (upright / build.leg).to_degrees();
    let curl = smooth(raised.y / (0.25 * build.leg)) * upright * if id.is_front() { 70.0 } else { 15.0 };
    let mut cannon = roll(lean.x) * pitch(curl - lean.z) * leg.lower.rotation;
    let down = cannon * (rest.ball.position - rest.lower.position);
    let room = paw.y - floor - thickness;
    if down.y > room {
        cannon = Quat::from_rotation_arc(down.normalize(), down.with_y(room).normalize_or(Vec3::Z)) * cannon;
    }
    let flat = yaw(pose[(id, LimbDial::FootHeading)] - pose[Dial::Heading]);
    let picked_up = smooth(room / (0.25 * build.leg));
    let trailing = pitch(picked_up * (1.0 - free) * if id.is_front() { 20.0 } else { 40.0 });
    leg.orient_end(rest, cannon, flat.slerp(cannon, free.max(0.6) * picked_up) * trailing);
    (leg, paw - (leg.ball.position - leg.lower.position))
}
