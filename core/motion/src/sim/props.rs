//! What a character holds, throws and sits on.

use glam::{Quat, Vec2, Vec3};

use super::curve::{INSTANT, Marks, smooth};
use super::dial::LimbId;
use super::figure::Figure;
use super::{GRAVITY, Skeleton, Thing, pose};
use crate::program::Name;

/// Older things than these are cleared from the floor.
const LOOSE_THINGS: usize = 8;
/// The share of its speed that a thing keeps as it lands, and the seconds in which it loses the rest.
const SKID_SHARE: f32 = 0.4;
const SKID_SECONDS: f32 = 0.6;
/// The share of its speed with which a ball comes back up, and with which anything else does.
const BALL_BOUNCE: f32 = 0.55;
const DULL_BOUNCE: f32 = 0.15;
/// Seconds in which a thing that is picked up settles into the hand.
const SETTLING: f64 = 0.2;

#[derive(Debug, Default)]
pub struct Props {
    /// What each hand holds. A thing in both hands is the right one's.
    pub held: [Marks<Option<Name>>; 2],
    /// Ordered by their time.
    pub releases: Vec<Release>,
    /// Ordered by their time.
    pick_ups: Vec<PickUp>,
    pub seat: Marks<Option<SeatPlace>>,
}

#[derive(Debug)]
pub struct Release {
    pub name: Name,
    pub time: f64,
    pub hand: LimbId,
    /// In the body's own frame.
    pub velocity: Vec3,
    /// When a hand went for it again.
    pub taken: Option<f64>,
}

/// A thing that lies on the floor from `laid_at` until a hand gets to it at `time`.
#[derive(Debug)]
pub struct PickUp {
    pub name: Name,
    pub hand: LimbId,
    pub laid_at: f64,
    /// The start of the line that holds it.
    pub held_from: f64,
    pub time: f64,
    pub lying: (Vec3, Quat),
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
        let held = LimbId::ARMS.into_iter().filter_map(|hand| self.held_thing(hand, time, skeleton));
        let next =
            self.props.pick_ups.get(self.props.pick_ups.partition_point(|pick| pick.held_from <= time + INSTANT));
        let waiting = next.filter(|pick| pick.laid_at <= time + INSTANT).map(|PickUp { name, lying, .. }| Thing {
            name: name.clone(),
            position: lying.0,
            rotation: lying.1,
            held: false,
        });
        let loose = self.loose(time).map(|(_, release)| self.loose_thing(release, time));
        let things = held.chain(waiting).chain(loose);
        things.map(|thing| Thing { position: above_the_floor(&thing) * self.size, ..thing }).collect()
    }

    /// If such a thing was left within reach, it is that one. If not, one has lain there since the last was taken.
    pub fn pick_up(&mut self, mut pick: PickUp) {
        let within_reach = self.loose(pick.held_from).find_map(|(index, release)| {
            let thing = (release.name == pick.name).then(|| self.loose_thing(release, pick.held_from))?;
            (thing.position.distance(pick.lying.0) < 0.8 * self.build.leg).then_some((index, thing))
        });
        if let Some((index, thing)) = within_reach {
            self.props.releases[index].taken = Some(pick.held_from);
            (pick.lying, pick.laid_at) = ((thing.position, thing.rotation), pick.held_from);
        }
        self.props.pick_ups.push(pick);
    }

    /// The latest things to have left the hands, by their places in `releases`.
    fn loose(&self, time: f64) -> impl Iterator<Item = (usize, &Release)> {
        let now = time + INSTANT;
        let released = &self.props.releases[..self.props.releases.partition_point(|release| release.time <= now)];
        let latest = released.iter().enumerate().rev().take(LOOSE_THINGS);
        latest.filter(move |(_, release)| release.taken.is_none_or(|taken| taken > now))
    }

    fn held_thing(&self, hand: LimbId, time: f64, skeleton: &Skeleton) -> Option<Thing> {
        let name = self.props.held[hand.side() as usize].at(time).clone()?;
        let (mut position, mut rotation) = self.grip(skeleton, hand, &name);
        let begun =
            &self.props.pick_ups[..self.props.pick_ups.partition_point(|pick| pick.held_from <= time + INSTANT)];
        if let Some(pick) = begun.iter().rev().take(2).find(|pick| pick.hand == hand && pick.name == name) {
            let share = smooth(((time - pick.time) / SETTLING) as f32);
            (position, rotation) = (pick.lying.0.lerp(position, share), pick.lying.1.slerp(rotation, share));
        }
        Some(Thing { name, position, rotation, held: true })
    }

    /// Where a hand would hold a thing, at size 1.
    pub fn grip_at(&self, hand: LimbId, thing: &str, time: f64) -> (Vec3, Quat) {
        self.grip(&pose::solve(self.build, &self.pose(time)).skeleton, hand, thing)
    }

    fn grip(&self, skeleton: &Skeleton, hand: LimbId, thing: &str) -> (Vec3, Quat) {
        // A handle goes through the fist, and anything else lies on the palm.
        let depth = if Thing::reach_of(thing) > Thing::RADIUS { 0.025 } else { 0.055 };
        let arm = skeleton.limb(hand);
        let palm = arm.lower.rotation * Vec3::X * -hand.outward() * depth * self.build.scale;
        (arm.ball.position + palm, arm.lower.rotation)
    }

    fn loose_thing(&self, release: &Release, time: f64) -> Thing {
        let pose = self.pose(release.time);
        let (from, rotation) = self.grip(&pose::solve(self.build, &pose).skeleton, release.hand, &release.name);
        let (velocity, gravity) = (pose.facing() * release.velocity, GRAVITY as f32 / self.size);
        let drop = (from.y - Thing::RADIUS).max(0.0);
        let flight = (velocity.y + (velocity.y * velocity.y + 2.0 * gravity * drop).sqrt()) / gravity;
        let since = (time - release.time) as f32;
        let (flown, skidded) = (since.min(flight), (since - flight).clamp(0.0, SKID_SECONDS));
        let skid = velocity.with_y(0.0) * SKID_SHARE * skidded * (1.0 - skidded / (2.0 * SKID_SECONDS));
        let bounce = if release.name.ends_with("ball") { BALL_BOUNCE } else { DULL_BOUNCE };
        let hop = hop(since - flight, gravity * flight - velocity.y, bounce, gravity);
        let position = from + velocity * flown + Vec3::Y * (hop - gravity * flown * flown / 2.0) + skid;
        let rotation = rotation.slerp(pose.facing(), smooth(since / flight.max(0.1)));
        Thing { name: release.name.clone(), position, rotation, held: false }
    }
}

/// How high a thing is `since` it first met the floor at `speed`.
fn hop(mut since: f32, mut speed: f32, bounce: f32, gravity: f32) -> f32 {
    for _ in 0..5 {
        speed *= bounce;
        let flight = 2.0 * speed / gravity;
        if since < flight {
            return (speed * since - gravity * since * since / 2.0).max(0.0);
        }
        since -= flight;
    }
    0.0
}

/// A long thing whose end meets the floor slides back through the hand.
fn above_the_floor(thing: &Thing) -> Vec3 {
    let (grip, along) = (thing.position.with_y(thing.position.y.max(Thing::RADIUS)), thing.rotation * Vec3::Z);
    let sunk = -(grip.y + along.y * thing.reach());
    if sunk > 0.0 { grip + along * sunk / along.y } else { grip }
}
