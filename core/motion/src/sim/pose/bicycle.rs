//! The bicycle's frame, made to fit its rider.

use glam::Vec3;

use super::chain::pitch;
use super::on_floor;
use crate::sim::dial::{Dial, LimbId, Pose};
use crate::sim::{Bicycle, Build};

const WHEEL_RADIUS: f32 = 0.33;
const SADDLE: Vec3 = Vec3::new(0.0, 0.87, -0.17);
const CRANK: Vec3 = Vec3::new(0.0, 0.29, 0.05);
/// Turns of the wheel to one of the pedals.
const GEAR: f32 = 1.8;

/// Where it is in the world, for a rider of this size. It grows from the floor as the rider gets on.
pub fn bicycle(build: &Build, pose: &Pose, size: f32) -> Bicycle {
    let (facing, grown) = (pose.facing(), pose[Dial::Riding].max(0.01));
    let placed = |point: Vec3| (on_floor(pose.ground()) + facing * point * grown) * size;
    Bicycle {
        facing,
        back_hub: placed(Vec3::new(0.0, WHEEL_RADIUS, -0.42) * build.scale),
        front_hub: placed(Vec3::new(0.0, WHEEL_RADIUS, 0.64) * build.scale),
        wheel_radius: WHEEL_RADIUS * build.scale * size * grown,
        wheel_turn: wheel_turn(build, pose),
        saddle: placed(SADDLE * build.scale),
        crank: placed(CRANK * build.scale),
        pedals: LimbId::LEGS.map(|foot| placed(pedal(build, pose, foot))),
        grips: LimbId::ARMS.map(|arm| placed(grip(build, arm))),
    }
}

/// Where the rider's hip joints are.
pub fn seat(build: &Build) -> Vec3 {
    (SADDLE + Vec3::Y * 0.08) * build.scale
}

pub fn pedal(build: &Build, pose: &Pose, foot: LimbId) -> Vec3 {
    let arm = Vec3::new(0.11, 0.0, 0.16) * foot.outward();
    (CRANK + pitch(wheel_turn(build, pose).to_degrees() / GEAR) * arm) * build.scale
}

pub fn grip(build: &Build, arm: LimbId) -> Vec3 {
    Vec3::new(0.24 * arm.outward(), 1.02, 0.45) * build.scale
}

fn wheel_turn(build: &Build, pose: &Pose) -> f32 {
    pose[Dial::Ridden] / (WHEEL_RADIUS * build.scale)
}
