//! A body on two legs: the hips are placed from the feet, and the legs are bent to fit.

use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};

use super::chain::{least_share, pitch, roll, yaw};
use super::{
    arms, bicycle, carried_height, centre_of_mass, freedom, highest, place, raised, reflexes, sole, spine,
    trunk_clearance,
};
use crate::body::Body;
use crate::sim::curve::smooth;
use crate::sim::dial::{Dial, LimbDial, LimbId, Pose};
use crate::sim::{Build, Joint, Limb, Skeleton};

/// The furthest that a body sways to keep its centre of mass over its feet.
pub const SWAY: f32 = 0.20;
/// How far the centre of mass follows the hips, as the feet stay behind.
const CARRIED_SHARE: f32 = 0.85;

/// Where its angles put a leg's ankle, from the hip, when it stands on the floor. The ankle gives as
/// far as a bent knee needs, so bending both knees sinks the body instead of toppling it.
pub fn stance(build: &Build, pose: &Pose, leg: LimbId) -> Vec3 {
    let (flex, half_knee) = (pose[(leg, LimbDial::Flex)], pose[(leg, LimbDial::Middle)] / 2.0);
    let lean = flex - flex.clamp(0.0, half_knee.max(0.0));
    let length = build.leg * half_knee.to_radians().cos();
    pitch(-lean) * roll(pose[(leg, LimbDial::Spread)] * leg.outward()) * Vec3::NEG_Y * length
}

/// How far both legs lean the same way. That moves the body, where the rest moves the feet.
pub fn shared_lean(stances: [Vec3; 2]) -> f32 {
    let [left, right] = stances.map(|stance| stance.z);
    left.min(right).max(0.0) + left.max(right).min(0.0)
}

/// How far below the hip its angles leave a hanging leg's ankle.
pub fn extent(build: &Build, pose: &Pose, leg: LimbId) -> f32 {
    -hanging_leg(build, pose, leg, Vec3::ZERO).lower.position.y
}

pub fn solve(build: &Build, said: &Pose) -> Skeleton {
    let pose = &reflexes::added(build, said);
    let floor = -pose[Dial::Flight];
    let mut skeleton = clear_upper_body(build, pose);
    let mut hips = hips(build, said, &skeleton);
    stand(build, pose, &mut skeleton, hips);

    // A standing body may keep its weight anywhere from its ankles to the middle of its soles.
    let off = centre_of_mass(build, &skeleton).xz() - Vec2::new(pose[Dial::Waddle], pose[Dial::Surge]);
    let off = Vec2::new(off.x * (1.0 - pose[Dial::Unsteady]), off.y - off.y.clamp(0.0, build.sole_middle()));
    let most = Vec2::splat(SWAY * build.scale + pose[Dial::Airborne]);
    let sway = -off.clamp(-most, most) / CARRIED_SHARE * (1.0 - pose[Dial::Seated].max(pose[Dial::Riding]));
    hips += super::on_floor(sway);
    stand(build, pose, &mut skeleton, hips);

    arms::settle(build, pose, &mut skeleton, floor);
    spine::tail(build, pose, &mut skeleton, floor);
    skeleton
}

/// A bird's legs are too short for all that it can bend, so it stops where its head meets the floor.
fn clear_upper_body(build: &Build, pose: &Pose) -> Skeleton {
    let standing = build.rest.legs[0].root.position.y;
    let clears = |body: &Skeleton| {
        body.legs.iter().all(|leg| leg.root.position.y - trunk_clearance(build, body) <= 0.95 * standing)
    };
    let body = upper_body(build, pose);
    if clears(&body) {
        return body;
    }
    let eased = |share: f32| {
        let mut pose = pose.clone();
        for dial in [Dial::BodyPitch, Dial::NeckPitch] {
            pose.blend(dial, 0.0, share);
        }
        upper_body(build, &pose)
    };
    eased(least_share(|share| clears(&eased(share))))
}

/// All above the legs, still at its standing height.
fn upper_body(build: &Build, pose: &Pose) -> Skeleton {
    let rest = &build.rest;
    let bend = |share: f32| {
        yaw(pose[Dial::BodyYaw] * share) * pitch(pose[Dial::BodyPitch] * share) * roll(pose[Dial::BodyRoll] * share)
    };
    let [at_pelvis, at_waist, at_chest] = if build.body == Body::Wings { [1.0, 0.0, 0.0] } else { [0.0, 0.8, 0.2] };
    let mut skeleton = *rest;
    let list = roll(reflexes::pelvic_list(build, pose));
    skeleton.pelvis.rotation = yaw(pose[Dial::HipsYaw]) * pitch(pose[Dial::HipsPitch]) * list * bend(at_pelvis);
    skeleton.waist = skeleton.pelvis.child(&rest.pelvis, &rest.waist, bend(at_waist));
    skeleton.chest = skeleton.waist.child(&rest.waist, &rest.chest, bend(at_chest));
    for (leg, rest_leg) in skeleton.legs.iter_mut().zip(&rest.legs) {
        leg.root = skeleton.pelvis.child(&rest.pelvis, &rest_leg.root, Quat::IDENTITY);
    }
    spine::head(build, pose, &mut skeleton, 0.0, None);
    arms::hang(build, pose, &mut skeleton);
    skeleton
}

/// Where the lines ask the middle of the hips to be.
fn hips(build: &Build, pose: &Pose, upper_body: &Skeleton) -> Vec3 {
    let stances = LimbId::LEGS.map(|leg| stance(build, pose, leg));
    let heights = LimbId::LEGS.map(|leg| ankle_over_ball(build, leg, said_pitch(pose, leg)).y - stances[leg.0].y);
    let standing = build.rest.legs[0].root.position.y;
    let height = carried_height(build, pose, LimbId::LEGS, heights) - pose[Dial::Squat] - pose[Dial::Dip];
    let height = height.max(0.35 * standing).lerp(standing, smooth(pose[Dial::Flight] / (0.3 * standing)));
    let free = Vec3::new(pose[Dial::Waddle], height, pose[Dial::Surge] - shared_lean(stances));
    let seat = Vec3::Y * (pose[Dial::SeatHeight] + build.seat_depth());
    let hips = free.lerp(seat, pose[Dial::Seated]).lerp(bicycle::seat(build), pose[Dial::Riding]);
    hips.with_y(hips.y.max(between_hips(upper_body).y - trunk_clearance(build, upper_body)))
}

fn between_hips(skeleton: &Skeleton) -> Vec3 {
    skeleton.legs[0].root.position.midpoint(skeleton.legs[1].root.position)
}

/// Takes the hips to `hips`, or as far below as the feet need, and fits the legs.
fn stand(build: &Build, pose: &Pose, skeleton: &mut Skeleton, hips: Vec3) {
    let mut shift = hips - between_hips(skeleton);
    let feet = LimbId::LEGS.map(|leg| placed_foot(build, pose, leg, skeleton.legs[leg.0].root.position + shift));
    let too_high = LimbId::LEGS.map(|leg| {
        let (hip, ankle) = (skeleton.legs[leg.0].root.position + shift, feet[leg.0].position);
        (hip.y - highest(hip, ankle, build.leg)).max(0.0) * (1.0 - freedom(pose, leg))
    });
    shift.y -= too_high[0].max(too_high[1]);
    for joint in skeleton.joints_mut() {
        joint.position += shift;
    }
    for leg in LimbId::LEGS {
        skeleton.legs[leg.0] = fitted_leg(build, pose, leg, skeleton.legs[leg.0].root.position, &feet[leg.0]);
    }
}

/// The ankle of a foot that keeps to its place. The heel of a foot left behind peels off the floor.
fn placed_foot(build: &Build, pose: &Pose, leg: LimbId, hip: Vec3) -> Joint {
    let facing =
        yaw(pose[(leg, LimbDial::FootHeading)] - pose[Dial::Heading] - pose[(leg, LimbDial::Twist)] * leg.outward());
    let place = place(pose, leg);
    let behind = (hip - place).dot(facing * Vec3::Z) - ankle_over_ball(build, leg, 0.0).z;
    let peel = 50.0 * smooth((behind / build.leg - 0.08) / 0.6);
    let toes_up = (said_pitch(pose, leg) + pose[(leg, LimbDial::Rock)] - peel).max(-65.0) * (1.0 - pose[Dial::Riding]);
    let ball = place + raised(build, pose, leg);
    let ball = ball.lerp(bicycle::pedal(build, pose, leg), pose[Dial::Riding]);
    let position = ball + facing * ankle_over_ball(build, leg, toes_up);
    Joint { position, rotation: facing * pitch(-toes_up), moved_by: None }
}

fn said_pitch(pose: &Pose, leg: LimbId) -> f32 {
    pose[(leg, LimbDial::Lower)] - pose[(leg, LimbDial::Rise)]
}

/// From a foot's place to its ankle. It tips up about its heel, and down about its ball.
fn ankle_over_ball(build: &Build, leg: LimbId, toes_up: f32) -> Vec3 {
    let rest = build.rest.limb(leg);
    let pivot = if toes_up > 0.0 { rest.lower.point(build.heel) } else { rest.ball.position };
    pivot + pitch(-toes_up) * (rest.lower.position - pivot) - rest.ball.position.with_y(0.0)
}

fn hanging_leg(build: &Build, pose: &Pose, leg: LimbId, hip: Vec3) -> Limb {
    let dial = |dial| pose[(leg, dial)];
    let out = leg.outward();
    let rotation =
        pitch(-dial(LimbDial::Flex)) * roll(dial(LimbDial::Spread) * out) * yaw(-dial(LimbDial::Twist) * out);
    let ankle = pitch(30.0 * pose[Dial::Airborne] - said_pitch(pose, leg));
    let turns = [pitch(dial(LimbDial::Middle)), ankle, Quat::IDENTITY];
    Limb::chained(build.rest.limb(leg), Joint { position: hip, rotation, moved_by: None }, turns)
}

fn fitted_leg(build: &Build, pose: &Pose, id: LimbId, hip: Vec3, placed: &Joint) -> Limb {
    let (rest, free, floor) = (build.rest.limb(id), freedom(pose, id), -pose[Dial::Flight]);
    let mut leg = hanging_leg(build, pose, id, hip);
    let foot = placed.rotation.slerp(leg.lower.rotation, free);
    // A planted knee points between the way that the body faces and the way that its foot does.
    let hinge = Vec3::X.lerp(placed.rotation * Vec3::X, 0.45).lerp(leg.root.rotation * Vec3::X, free);
    let mut end = leg;
    end.lower.position = placed.position.lerp(leg.lower.position, free);

    // Toes bend flat against the floor, and straighten as they leave it.
    end.orient_end(rest, foot, foot);
    let toes_down = -(foot * Vec3::Z).y.clamp(-1.0, 0.0).asin().to_degrees();
    let off_floor = smooth((sole(build, &end)[1] - floor) / build.toe_room());
    let toes = foot * pitch(-toes_down * (1.0 - off_floor));
    end.orient_end(rest, foot, toes);

    // A foot cannot leave its place without leaving the floor.
    let strayed = end.lower.position.xz().distance(placed.position.xz());
    let lifted = pose[(id, LimbDial::Lift)] * (1.0 - pose[Dial::Riding]);
    let lowest = floor + lifted.max((0.5 * strayed).min(0.25 * build.toe_room()));
    let sunk = sole(build, &end).into_iter().fold(0.0, |sunk: f32, height| sunk.max(lowest - height));
    leg.stand_on(end.lower.position + Vec3::Y * sunk, hinge, id.outward(), floor + 0.5 * build.toe_room());
    leg.orient_end(rest, foot, toes);
    leg
}
