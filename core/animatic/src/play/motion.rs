//! Where a piece is at one moment, and in what shape: arriving, travelling, breathing or leaving.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::{Vec2, vec2};
use retablo_canvas::Transform;
use retablo_mesa::ir::{Beat, PieceKind, Place, Script, Verb, Word};
use retablo_mesa::timeline::Span;

use super::temper::number_after;

pub use super::track::course;
use super::way::{Door, FRAME, Grain};
use super::{entrances, morph, track};
use crate::compose::{Actor, Leg, Spot};
use crate::easing::{ease, hump};
use crate::geometry::placed;
use crate::moment::{Moment, events};

/// How long a piece takes to slide from where the last beat left it to its new spot.
const SLIDE_SECONDS: f64 = 0.45;

/// The speed, in units a second, at which a soft piece is drawn out as far as it goes.
const STRETCHING_SPEED: f32 = 2400.0;

#[derive(Clone, Debug)]
pub struct Pose {
    pub spot: Spot,
    /// Its squash and stretch, which apply on the sheet once it is at its spot.
    pub shape: Transform,
    pub opacity: f32,
    /// How high over the page it is. At rest, 1.
    pub lift: f32,
    /// How much of its typing or handwriting is done.
    pub written: f32,
    /// The part of its width that is there.
    pub shown: Range<f32>,
    /// Added to its depth.
    pub nearer: f32,
}

impl Pose {
    /// What takes its art to the sheet.
    pub fn transform(&self, actor: &Actor) -> Transform {
        self.shape.pre_concat(actor.transform(self.spot))
    }

    /// Scales it along its own sides, about its centre.
    pub(super) fn stretch(&mut self, by: Vec2) {
        self.deform(self.spot.center, self.spot.degrees, by);
    }

    /// Scales it across and up, about its foot.
    pub(super) fn flatten(&mut self, actor: &Actor, by: Vec2) {
        self.deform(actor.area(self.spot).at(0.5, 1.0), 0.0, by);
    }

    fn deform(&mut self, pivot: Vec2, degrees: f32, by: Vec2) {
        if by != Vec2::ONE {
            let there = placed(pivot, degrees).pre_scale(by.x, by.y);
            self.shape = there.pre_rotate(-degrees).pre_translate(-pivot.x, -pivot.y).pre_concat(self.shape);
        }
    }
}

/// `None` while it is not on the table.
pub fn pose(moment: &Moment, actor: &Actor) -> Option<Pose> {
    let (presence, layout, at) = (&actor.presence, &*moment.layout, moment.at);
    if presence.enters.is_some_and(|span| at < span.start) || presence.leaves.is_some_and(|span| at >= span.end) {
        return None;
    }
    let sample = track::sample(layout, actor, at);
    let grain = grain(moment.script(), moment.direction(), actor);
    let mut pose = Pose {
        spot: sample.spot,
        shape: Transform::identity(),
        opacity: 1.0,
        lift: sample.lift,
        written: 1.0,
        shown: 0.0..1.0,
        nearer: sample.nearer,
    };
    slide(moment, actor, grain, &mut pose);
    breathe(moment, actor, grain, &mut pose);
    if let Some(leg) = leg_at(actor, at).filter(|leg| leg.is_playing(at)) {
        let (velocity, give) = (velocity(leg, at), leg.way.temper.give);
        let smear = if leg.movement.trail == Some("con borron") { 0.7 } else { 0.0 };
        // A walker's legs stretch for it.
        let drawn_out = if actor.stands() && sample.air == 0.0 { 0.08 } else { 0.3 } * give + smear;
        let long = 1.0 + drawn_out * (velocity.length() / STRETCHING_SPEED).min(1.0);
        pose.deform(pose.spot.center, velocity.to_angle().to_degrees(), vec2(long, 1.0 / long));
        let tall = 1.0 - (0.17 * give.max(0.6) * sample.squash).clamp(-0.4, 0.45);
        let facing = (sample.twirl * TAU).cos();
        pose.flatten(actor, vec2(facing.abs().max(0.05).copysign(facing) / tall, tall));
        pose.nearer += if actor.stands() { 0.001 } else { 0.02 };
    }
    let door = |at: f64| track::door(layout, actor, at).and_then(|leg| Some((leg.way.door?, leg.span.start)));
    if let Some(span) = presence.enters.filter(|span| door(span.start).is_none_or(|(door, _)| door != Door::In)) {
        entrances::enter(moment, actor, span, grain, &mut pose);
    }
    let walks_off =
        |span: &Span| door(span.start).is_some_and(|(door, start)| door == Door::Out && start <= span.start);
    if let Some(span) = presence.leaves.filter(|span| !walks_off(span)) {
        entrances::leave(moment, actor, span, grain, &mut pose);
    }
    morph::apply(moment, actor, &mut pose);
    if actor.puppet.is_none() && !matches!(presence.piece.kind, PieceKind::Letters { .. }) {
        pulse(actor, at, &mut pose);
    }
    Some(pose)
}

/// The movement that is playing, or else the last that has played. A binding is one that takes no time.
pub fn leg_at(actor: &Actor, at: f64) -> Option<&Leg> {
    actor.legs[..actor.legs.partition_point(|leg| leg.span.start <= at)].last()
}

/// In units a second, between the pose that is shown and that of the frame before.
pub(super) fn velocity(leg: &Leg, at: f64) -> Vec2 {
    let (time, step) = (leg.time(at), (FRAME / leg.span.length()) as f32);
    (leg.sample_at(time).spot.center - leg.sample_at((time - step).max(0.0)).spot.center) / FRAME as f32
}

/// How long a piece holds each position where its line does not say.
pub fn grain(script: &Script, beat: &Beat, actor: &Actor) -> Grain {
    let of_the_hand = beat.look.hand.get("granulado").and_then(|grain| Grain::named(grain));
    let is_on_twos = script.on_twos && !matches!(actor.presence.piece.kind, PieceKind::Video(_));
    of_the_hand.or(Grain::named("en dos").filter(|_| is_on_twos)).unwrap_or(Grain::Fluid)
}

/// What the limbs need to know of a movement.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub verb: Word,
    pub manner: Option<Word>,
    /// From 0 to 1 over its window.
    pub progress: f32,
    /// In units a second.
    pub velocity: Vec2,
    /// -1 leftwards, 1 rightwards and 0 neither. The wind-up does not change it.
    pub heading: f32,
    pub walked: f32,
    /// The steps taken. The feet are together at whole numbers.
    pub phase: f32,
    /// Each from 0 to 1.
    pub effort: f32,
    pub airborne: f32,
    pub crouch: f32,
}

/// `None` unless it is moving by itself, or on the heels of one that it follows.
pub fn stride(moment: &Moment, actor: &Actor) -> Option<Stride> {
    let (mut leg, mut at) = (leg_at(actor, moment.at)?, moment.at);
    if let Some(bond) = leg.bond.filter(|bond| bond.tie.verb == "sigue" && !leg.is_playing(at)) {
        at -= bond.lag();
        leg = leg_at(&moment.layout.actors[bond.leader], at).filter(|leg| leg.journey() != Vec2::ZERO)?;
    }
    if !leg.is_playing(at) {
        return None;
    }
    let (sample, velocity) = (leg.sample(at), velocity(leg, at));
    let across = leg.journey().x + leg.excursion().x * (0.5 - sample.progress).signum();
    let goes = leg.distance() > 1.0;
    Some(Stride {
        verb: leg.movement.verb,
        manner: leg.movement.manner,
        progress: leg.time(at),
        velocity,
        heading: if across.abs() > 1.0 { across.signum() } else { 0.0 },
        walked: leg.distance() * sample.progress,
        phase: if goes { leg.steps() * sample.progress } else { 0.0 },
        effort: if goes { ease(sample.progress * 12.0).min(ease((1.0 - sample.progress) * 12.0)) } else { 0.0 },
        airborne: sample.air,
        crouch: sample.squash.clamp(0.0, 1.0),
    })
}

/// The verb by which it has hold of another piece, and where that one is.
pub fn grip(moment: &Moment, actor: &Actor) -> Option<(Word, crate::geometry::Area)> {
    moment.layout.actors.iter().find_map(|other| {
        let tie = leg_at(other, moment.at)?.bond?.tie;
        let is_in_hand = match other.presence.placement.place {
            Some(Place::Body { part, .. }) => part == "las manos",
            _ => matches!(tie.verb, "agarra" | "empuja" | "arrastra"),
        };
        (tie.leader == actor.presence.piece.id && is_in_hand)
            .then(|| Some((tie.verb, other.area(pose(moment, other)?.spot))))?
    })
}

/// A piece that the composer has put elsewhere than the last beat left it goes there, each after the one before.
fn slide(moment: &Moment, actor: &Actor, grain: Grain, pose: &mut Pose) -> Option<()> {
    let before = moment.before.as_ref().filter(|_| actor.presence.enters.is_none())?;
    let id = actor.presence.piece.id;
    let leader = actor.presence.first_tie().map_or(id, |tie| tie.leader);
    let start = 0.05 * moment.layout.index_of(leader).unwrap_or(0).min(6) as f64;
    let span = Span { start, end: start + SLIDE_SECONDS };
    let left = 1.0 - ease(span.progress(grain.hold(moment.at)) as f32);
    if left <= 0.0 {
        return None;
    }
    let earlier = before.actor(id)?;
    let was = track::sample(before, earlier, moment.film.timeline.beats[moment.index - 1].span.length()).spot;
    let is = track::sample(&moment.layout, actor, 0.0).spot;
    let growth = was.scale * earlier.breadth() / (is.scale * actor.breadth());
    let (way, arch) = (was.center - is.center, (left * PI).sin());
    let bow = if actor.stands() { 0.0 } else { (way.length() * 0.06).min(24.0) };
    pose.spot.center += way * left + Vec2::NEG_Y * bow * arch;
    pose.spot.scale *= 1.0 + (growth - 1.0) * left;
    pose.spot.degrees += (was.degrees - is.degrees) * left;
    pose.lift += arch * bow / 24.0;
    Some(())
}

/// The moving hold: what has moved is never quite still, and what rides is jolted.
fn breathe(moment: &Moment, actor: &Actor, grain: Grain, pose: &mut Pose) {
    let (at, length) = (grain.hold(moment.at), moment.beat.span.length());
    let leg = leg_at(actor, moment.at);
    if actor.is_background() || leg.is_some_and(|leg| leg.movement.verb == "congela") {
        return;
    }
    let seed = (actor.presence.piece.seed ^ moment.take.wrapping_mul(0x9E37)) as f64 % 61.0;
    let wave = |rate: f64| (at * rate + seed * rate).sin() as f32;
    // It is at its spot when the beat ends, which is where the next one takes it from.
    let swell = |since: f64| ease(((at - since) / 0.4) as f32) * ease(((length - moment.at) / 0.25) as f32);
    let played = || actor.legs.iter().filter(|leg| leg.span.end <= at && leg.span.length() > 0.0);
    let pause = events(moment.beat).find(|(event, _)| event.name == "deja posar");
    let lying = pause.filter(|_| actor.presence.enters.is_some()).map(|(_, span)| span.start);
    if let Some(since) = played().next().map(|leg| leg.span.end).or(lying) {
        let life =
            moment.look().workshop.get("vida").and_then(|line| line.split(' ').find_map(|word| number_after(word, "")));
        let amount = swell(since) * life.map_or(1.0, |life| life.clamp(0.0, 4.0));
        pose.spot.center += vec2(1.4 * wave(1.7), if actor.stands() { 0.0 } else { 1.8 * wave(2.3) }) * amount;
        pose.spot.degrees += 0.22 * wave(1.3) * amount;
    }
    let is_of_the_journey = |leg: &&Leg| leg.span.start <= at && matches!(leg.movement.verb, "viaja" | "se apea");
    let boarded = match actor.legs.iter().rfind(is_of_the_journey) {
        Some(leg) => (leg.movement.verb == "viaja" && leg.movement.destination.is_none()).then_some(leg.span.start),
        None => actor.presence.rides.then_some(0.0),
    };
    if let Some(since) = boarded {
        pose.spot.center.y -= (3.5 * wave(9.0).abs() + 1.2 * wave(23.0)) * swell(since);
        pose.spot.degrees += 0.7 * wave(3.7) * swell(since);
    }
}

/// A piece with no joints answers an action by lifting off the page and coming down again.
fn pulse(actor: &Actor, at: f64, pose: &mut Pose) {
    for cue in actor.presence.cues.iter().filter(|cue| matches!(cue.verb, Verb::Act { .. })) {
        let height = hump(cue.span.progress(at) as f32, 0.0, 1.0);
        if (cue.span.start..cue.span.end).contains(&at) {
            pose.spot.scale *= 1.0 + 0.06 * height;
            pose.lift += 1.5 * height;
        }
    }
}
