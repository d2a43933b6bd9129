//! What a character holds, throws and sits on.

use glam::{Quat, Vec2, Vec3};

use super::curve::{Marks, smooth};
use super::dial::LimbId;
use super::figure::Figure;
use super::{GRAVITY, Skeleton, Thing, pose};
use crate::program::Name;

/// Older things than these are cleared from the floor.
const LOOSE_THINGS: usize = 8;
/// The share of its speed that a thing keeps as it lands, and the seconds in which it loses the rest.
const SKID: (f32, f32) = (0.4, 0.6);

#[derive(Debug, Default)]
pub struct Props {
    /// What each hand holds. A thing in both hands is the right one's.
    pub held: [Marks<Option<Name>>; 2],
    /// Ordered by their time.
    pub releases: Vec<Release>,
    pub seat: Marks<Option<SeatPlace>>,
}

#[derive(Debug)]
pub struct Release {
    pub name: Name,
    pub time: f64,
    pub hand: LimbId,
    /// In the body's own frame.
    pub velocity: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatPlace {
    pub name: Name,
    pub at: Vec2,
    pub height: f32,
    pub heading: f32,
}

impl Props {
    pub fn since(&self, time: f64) -> Self {
        Self { held: self.held.each_ref().map(|held| held.since(time)), ..Self::default() }
    }
}

impl Figure {
    /// `skeleton` is the body at `time`, at size 1.
    pub fn things(&self, time: f64, skeleton: &Skeleton) -> Vec<Thing> {
        let held = LimbId::ARMS.into_iter().zip(&self.props.held).filter_map(|(hand, held)| {
            let (position, rotation) = self.grip(skeleton, hand);
            Some(Thing { name: held.at(time).clone()?, position, rotation, held: true })
        });
        let released = &self.props.releases[..self.props.releases.partition_point(|release| release.time <= time)];
        let loose = released.iter().rev().take(LOOSE_THINGS).map(|release| self.loose_thing(release, time));
        held.chain(loose).map(|thing| Thing { position: thing.position * self.size, ..thing }).collect()
    }

    fn grip(&self, skeleton: &Skeleton, hand: LimbId) -> (Vec3, Quat) {
        let arm = skeleton.limb(hand);
        let palm = arm.lower.rotation * Vec3::X * -hand.outward() * 0.025 * self.build.scale;
        (arm.ball.position + palm, arm.lower.rotation)
    }

    fn loose_thing(&self, release: &Release, time: f64) -> Thing {
        let pose = self.pose(release.time);
        let (from, rotation) = self.grip(&pose::solve(self.build, &pose).skeleton, release.hand);
        let (velocity, gravity) = (pose.facing() * release.velocity, GRAVITY as f32 / self.size);
        let drop = (from.y - Thing::RADIUS).max(0.0);
        let flight = (velocity.y + (velocity.y * velocity.y + 2.0 * gravity * drop).sqrt()) / gravity;
        let since = (time - release.time) as f32;
        let (flown, skidded) = (since.min(flight), (since - flight).clamp(0.0, SKID.1));
        let skid = velocity.with_y(0.0) * SKID.0 * skidded * (1.0 - skidded / (2.0 * SKID.1));
        let position = from + velocity * flown - Vec3::Y * gravity * flown * flown / 2.0 + skid;
        let rotation = rotation.slerp(pose.facing(), smooth(since / flight.max(0.1)));
        Thing { name: release.name.clone(), position, rotation, held: false }
    }
}
