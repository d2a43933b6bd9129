//! What a movement leaves behind it (`RASTRO`), and the threads and pins that show a binding.

use glam::Vec2;
use retablo_canvas::{DisplayList, shapes};

use super::motion::{self, Pose};
use super::track;
use super::way::FRAME;
use crate::canon::CANON;
use crate::compose::{Actor, Leg, Spot};
use crate::easing::ease;
use crate::material::{Art, Dice};
use crate::moment::Moment;

/// How long a tail is, and how long a plate's positions outlast the movement.
const TAIL_SECONDS: f64 = 0.5;
const PLATE_SECONDS: f64 = 1.4;
const EXPOSURES: u32 = 8;

/// The legs that have started, with each trail that they ask for.
fn trailed<'a>(actor: &'a Actor, at: f64, trail: &'a str) -> impl Iterator<Item = &'a Leg> {
    let asks = move |leg: &Leg| leg.movement.trail == Some(trail) || leg.movement.further.contains(&trail);
    actor.legs.iter().filter(move |leg| leg.span.start <= at && at < leg.span.end + PLATE_SECONDS && asks(leg))
}

/// Earlier positions that are still in view, each with its opacity, from the oldest.
pub fn ghosts(moment: &Moment, actor: &Actor) -> Vec<(Spot, f32)> {
    let (at, mut ghosts) = (moment.at, Vec::new());
    let spot = |at: f64| track::sample(&moment.layout, actor, at).spot;
    for leg in trailed(actor, at, "en cronofotografia") {
        let fading = 1.0 - ease(((at - leg.span.end - PLATE_SECONDS + 0.4) / 0.4) as f32);
        for exposure in 0..EXPOSURES {
            let share = f64::from(exposure) / f64::from(EXPOSURES);
            let taken = leg.span.start + leg.span.length() * (0.18 + 0.68 * share);
            ghosts.extend((taken < at).then(|| (spot(taken), (0.2 + 0.24 * share as f32) * fading)));
        }
    }
    for leg in trailed(actor, at, "con borron").filter(|leg| leg.is_playing(at)) {
        let haste = (motion::velocity(leg, at).length() / 300.0).min(1.0);
        ghosts.extend((1..=7).rev().map(|step| (spot(at - f64::from(step) * FRAME * 0.45), 0.2 * haste)));
    }
    ghosts
}

/// What is drawn under the piece, on the sheet.
pub fn behind(moment: &Moment, actor: &Actor, pose: &Pose) -> Option<DisplayList> {
    let leg = motion::leg_at(actor, moment.at)?;
    let (at, page, size) = (moment.at, &moment.layout.page, actor.area(leg.to).size());
    let center = |at: f64| track::sample(&moment.layout, actor, at).spot.center;
    let mut art = Art::new(Dice::of(&actor.presence.piece.identity, moment.take));
    for leg in trailed(actor, at, "con estela").filter(|leg| at < leg.span.end + TAIL_SECONDS) {
        let past = (0..=20).map(|step| center((at - TAIL_SECONDS * f64::from(step) / 20.0).max(leg.span.start)));
        let points: Vec<Vec2> = past.collect();
        let width = (size.min_element() * 0.42).min(56.0);
        art.ink(ribbon(&points, width), page.accent.with_alpha(0.3));
        art.ink(ribbon(&points[..15], width * 0.5), page.accent.with_alpha(0.75));
    }
    for leg in trailed(actor, at, "con lineas de fuerza").filter(|leg| leg.is_playing(at)) {
        let velocity = motion::velocity(leg, at);
        let back = -velocity.normalize_or_zero();
        let (stern, beam) = (size.dot(back.abs()) / 2.0 + 10.0, size.dot(back.perp().abs()).min(260.0));
        let mut dice = Dice::new((at * 12.0) as u32 ^ actor.presence.piece.seed);
        for line in -2..=2 {
            let start =
                pose.spot.center + back * (stern + dice.between(0.0, 26.0)) + back.perp() * beam * line as f32 * 0.2;
            let length = (velocity.length() * 0.3).min(230.0) * dice.between(0.55, 1.0);
            art.ink(ribbon(&[start, start + back * length / 2.0, start + back * length], 3.4), page.ink());
        }
    }
    if leg.movement.path == Some("por el camino") && leg.is_playing(at) {
        for stone in (0..=22).map(|step| leg.sample_at(0.2 + step as f32 / 36.0).spot.center) {
            let stone = stone + Vec2::Y * if actor.stands() { size.y / 2.0 } else { 0.0 };
            art.ink(shapes::circle(stone.x, stone.y, 3.5), CANON.pencil);
        }
    }
    if let Some(bond) = leg.bond.filter(|bond| matches!(bond.tie.verb, "cuelga" | "arrastra")) {
        let leader = &moment.layout.actors[bond.leader];
        let is_taut = pose.shown == (0.0..1.0) && actor.presence.leaves.is_none_or(|span| at < span.start);
        if let Some(held) = motion::pose(moment, leader).filter(|_| is_taut && leg.sample(at).progress > 0.7) {
            let (own, other) = (actor.area(pose.spot), leader.area(held.spot).grown(-8.0, -8.0));
            let hook = match bond.tie.verb {
                "cuelga" => other.at(0.5, 1.0),
                _ => own.center().clamp(other.at(0.0, 0.0), other.at(1.0, 1.0)),
            };
            art.rule(hook, own.center().lerp(hook, 0.3), page.ink(), 2.2);
        }
    }
    let mut list = DisplayList::new();
    art.show(page.finish(), &mut list);
    (!list.items().is_empty()).then_some(list)
}

/// The pin of `clava`, once it is in.
pub fn pin(moment: &Moment, actor: &Actor, pose: &Pose, list: &mut DisplayList) {
    let is_pinned = |leg: &&Leg| leg.bond.is_some_and(|bond| bond.tie.verb == "clava") && moment.at >= leg.span.end;
    if motion::leg_at(actor, moment.at).filter(is_pinned).is_some() {
        let mut art = Art::new(Dice::of(&actor.presence.piece.identity, moment.take));
        art.counter(actor.area(pose.spot).at(0.5, 0.16), 10.0, CANON.red, 0.8);
        art.show(moment.layout.page.finish(), list);
    }
}

/// A band along `points` that narrows from `half_width` to nothing.
fn ribbon(points: &[Vec2], half_width: f32) -> Option<retablo_canvas::Path> {
    let last = points.len() - 1;
    let edge = |index: usize, side: f32| {
        let along = points[index.saturating_sub(1)] - points[(index + 1).min(last)];
        let width = half_width * (1.0 - index as f32 / last as f32);
        (points[index] + along.normalize_or_zero().perp() * side * width).into()
    };
    shapes::polygon((0..=last).map(|index| edge(index, 1.0)).chain((0..last).rev().map(|index| edge(index, -1.0))))
}
