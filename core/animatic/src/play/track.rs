//! Where a piece is at any instant: on its own leg, and moved by whatever it is bound to.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use retablo_mesa::timeline::Tie;

use super::motion::leg_at;
use super::way::{Sample, area_of};
use crate::compose::{Actor, Layout, Leg, Spot};
use crate::easing::ease;

/// A chain has three links in one clip (§5.7), and earlier clips may add some.
const MOST_LINKS: usize = 6;
const ORBIT_SECONDS: f64 = 2.0;

/// A tie, as it bears on one leg of its follower.
#[derive(Clone, Copy, Debug)]
pub struct Bond {
    pub tie: Tie,
    /// An index into the layout's actors.
    pub leader: usize,
    /// Where the leader is when the follower is just where its leg says.
    pub anchor: Spot,
    /// The leg is the way to the leader, whose pull grows along it.
    pub is_approach: bool,
}

impl Bond {
    /// How many seconds the follower is behind.
    pub fn lag(&self) -> f64 {
        match self.tie.verb {
            "sigue" => 0.3,
            "arrastra" => 0.1,
            _ => 0.0,
        }
    }

    fn is_rigid(&self) -> bool {
        matches!(self.tie.verb, "agarra" | "se encaja" | "clava")
    }
}

/// With every hop, tremor and held frame.
pub fn sample(layout: &Layout, actor: &Actor, at: f64) -> Sample {
    trace(layout, actor, at, true, MOST_LINKS)
}

/// Without them. At an infinite time, it is where the piece comes to rest.
pub fn course(layout: &Layout, actor: &Actor, at: f64) -> Spot {
    trace(layout, actor, at, false, MOST_LINKS).spot
}

/// The leg of its own, or of a piece that it is bound to, that takes it through the frame's edge.
pub fn door<'a>(layout: &'a Layout, actor: &'a Actor, at: f64) -> Option<&'a Leg> {
    let current = |actor: &'a Actor| leg_at(actor, at).or(actor.legs.first());
    let chain = std::iter::successors(current(actor), |leg| current(&layout.actors[leg.bond?.leader]));
    chain.take(MOST_LINKS).find(|leg| leg.way.door.is_some())
}

fn trace(layout: &Layout, actor: &Actor, at: f64, is_lively: bool, links: usize) -> Sample {
    let Some(leg) = leg_at(actor, at.max(0.0)) else {
        return Sample::at_rest(actor.legs.first().map_or(actor.home, |leg| leg.from));
    };
    let mut sample = if is_lively { leg.sample(at.max(0.0)) } else { leg.course(at.max(0.0)) };
    let Some(bond) = leg.bond.filter(|_| links > 0) else { return sample };
    let leader = &layout.actors[bond.leader];
    let leader_at = |at: f64, is_lively: bool| trace(layout, leader, at, is_lively, links - 1).spot;
    let led = leader_at(at - bond.lag(), is_lively && bond.tie.verb != "sigue" && bond.tie.verb != "empuja");
    let mut bound = sample.spot;
    if bond.is_rigid() {
        let (turn, growth) = (led.degrees - bond.anchor.degrees, led.scale / bond.anchor.scale);
        bound.center =
            led.center + Vec2::from_angle(turn.to_radians()).rotate(bound.center - bond.anchor.center) * growth;
        (bound.degrees, bound.scale) = (bound.degrees + turn, bound.scale * growth);
    } else {
        bound.center += led.center - bond.anchor.center;
    }
    let mut pull = if bond.is_approach { sample.progress } else { 1.0 };
    let age = leg.way.grain.hold(at - bond.tie.since);
    match bond.tie.verb {
        "orbita" if is_lively => {
            let angle = TAU * ((age / ORBIT_SECONDS).fract() as f32 + leg.way.seed);
            let reach = (leader.area(bond.anchor).size() + leg.way.size * leg.to.scale) / 2.0 * vec2(1.1, 1.25) + 24.0;
            bound.center = led.center + Vec2::from_angle(angle) * reach;
            bound.scale = leg.to.scale * (1.0 + 0.14 * angle.sin());
            (sample.nearer, sample.lift) = (2.5 * angle.sin().signum(), 2.0 + angle.sin());
            pull = if bond.is_approach { ease(leg.time(at) * 2.5) } else { 1.0 };
        }
        "cuelga" if is_lively => {
            // The thread is a damped spring: the weight is where the hook has lately been.
            let recall = (1..=14).map(|step| {
                let ago = step as f32 * 0.11;
                ((ago * 6.0).sin() * (-ago * 2.2).exp(), leader_at(at - f64::from(ago), false).center.x)
            });
            let (weight, sum) = recall.fold((0.0, 0.0), |(total, sum), (weight, x)| (total + weight, sum + weight * x));
            let hook = led.center + Vec2::Y * leader.area(bond.anchor).height / 2.0;
            let thread = (bound.center - hook).length().max(60.0);
            let left_behind = sum / weight - leader_at(at, false).center.x;
            let idle = (age * 3.4).sin() as f32 * (0.025 + 0.3 * (-age).exp() as f32);
            let swing = idle - (left_behind / thread * 0.7).atan() * 0.6;
            bound.center = hook + Vec2::from_angle(swing).rotate(bound.center - hook);
            bound.degrees += swing.to_degrees() * 0.6;
        }
        _ => {}
    }
    sample.spot = sample.spot.lerp(bound, pull);
    if is_lively && door(layout, leader, at).is_none_or(|leg| at >= leg.span.end + bond.lag() && leg.is_entrance()) {
        sample.spot.center = area_of(leg.way.size, sample.spot).kept_in(leg.way.bounds).center();
    }
    sample
}
