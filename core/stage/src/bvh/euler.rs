//! A bone's turns as three curves of angles that do not jump.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3, EulerRot};

/// The usual one first. Each has its gimbal lock where its middle angle is a right one.
const ORDERS: [(EulerRot, [char; 3]); 6] = [
    (EulerRot::ZYX, ['Z', 'Y', 'X']),
    (EulerRot::YZX, ['Y', 'Z', 'X']),
    (EulerRot::ZXY, ['Z', 'X', 'Y']),
    (EulerRot::XZY, ['X', 'Z', 'Y']),
    (EulerRot::YXZ, ['Y', 'X', 'Z']),
    (EulerRot::XYZ, ['X', 'Y', 'Z']),
];

/// The radians of [`Curves::lurch`] that are not worth leaving the usual order for.
const TOLERATED: f64 = 0.1;

pub struct Curves {
    pub axes: [char; 3],
    /// Radians about each of the axes, for each frame. They run on past a whole turn.
    pub angles: Vec<DVec3>,
    /// The most by which an angle outruns the bone's own turn between two frames.
    lurch: f64,
}

/// In the first order that stays clear of its gimbal lock, or else the one that keeps furthest.
pub fn curves(turns: &[DQuat]) -> Curves {
    let mut best = in_order(turns, ORDERS[0]);
    for &order in &ORDERS[1..] {
        if best.lurch <= TOLERATED {
            break;
        }
        best = std::cmp::min_by(best, in_order(turns, order), |a, b| a.lurch.total_cmp(&b.lurch));
    }
    best
}

fn in_order(turns: &[DQuat], (order, axes): (EulerRot, [char; 3])) -> Curves {
    let mut curves = Curves { axes, angles: Vec::with_capacity(turns.len()), lurch: 0.0 };
    let mut last = DVec3::ZERO;
    for (frame, turn) in turns.iter().enumerate() {
        let one = DVec3::from(turn.to_euler(order));
        let other = DVec3::new(one.x + PI, PI - one.y, one.z + PI);
        let [one, other] = [one, other].map(|angles| angles + ((last - angles) / TAU).round() * TAU);
        let angles = if one.distance(last) <= other.distance(last) { one } else { other };
        if frame > 0 {
            let outrun = (angles - last).abs().max_element() - turn.angle_between(turns[frame - 1]);
            curves.lurch = curves.lurch.max(outrun);
        }
        curves.angles.push(angles);
        last = angles;
    }
    curves
}
