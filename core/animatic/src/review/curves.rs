//! Movements that are linear, or fast with no anticipation: a dry run of their frames.

use glam::Vec2;
use retablo_mesa::ir::{Movement, Verb};
use retablo_mesa::timeline::{Cue, Presence};

use super::{Fault, Sighting};
use crate::compose::Leg;
use crate::film::Film;
use crate::play::temper::{Material, Temper};
use crate::play::way::FRAME;

/// A move shorter than this, in units of the sheet, is no journey.
const SHORTEST: f32 = 140.0;
/// Units a second: the height of the frame.
const FAST: f32 = 720.0;
/// A top speed no more than this many times the mean looks constant.
const EVEN: f32 = 1.3;

pub fn sightings(film: &Film, beat: usize) -> Vec<Sighting> {
    let direction = film.timeline.direction(beat);
    // Composing a beat is the costly part, and only a curve that lacks a wind-up or an ease can be at fault.
    let is_suspect = |presence: &Presence, movement: &Movement| {
        let material = Material::of(&presence.piece.kind, &direction.look);
        let temper = Temper::of(movement, material, &direction.look, direction.affect.value, 0.0);
        let is_even = movement.path == Some("recto") && temper.curve.slow_in + temper.curve.slow_out < 0.6;
        let goes = movement.destination.is_some() || movement.exits();
        goes && movement.manner.is_some() && (temper.back == 0.0 || is_even)
    };
    let mut sightings = Vec::new();
    for presence in &film.timeline.beats[beat].pieces {
        let is_suspect = |cue: &&Cue| matches!(&cue.verb, Verb::Move(movement) if is_suspect(presence, movement));
        for cue in presence.cues.iter().filter(is_suspect) {
            let (layout, piece) = (film.layout(beat), presence.piece.id);
            let legs = layout.actor(piece).map_or(&[][..], |actor| &actor.legs);
            let fault = legs.iter().find(|leg| leg.span == cue.span).and_then(judge);
            let at = cue.span.start;
            sightings.extend(fault.map(|fault| Sighting { fault, beat, range: cue.range, at, piece: Some(piece) }));
        }
    }
    sightings
}

fn judge(leg: &Leg) -> Option<Fault> {
    let (length, heading) = (leg.journey().length(), leg.journey().normalize_or_zero());
    // What comes from outside the frame has wound up out there.
    if length < SHORTEST || leg.is_entrance() {
        return None;
    }
    let frames = (leg.span.length() / FRAME).ceil().clamp(1.0, 240.0);
    let points: Vec<Vec2> = (0..=frames as u32)
        .map(|frame| leg.sample_at(frame as f32 / frames as f32).spot.center - leg.from.center)
        .collect();
    let steps: Vec<f32> = points.windows(2).map(|pair| (pair[1] - pair[0]).dot(heading)).collect();
    let longest = steps.iter().copied().fold(0.0, f32::max);
    let draws_back = points.iter().any(|point| point.dot(heading) < -0.5);
    if !draws_back && leg.way.temper.windup == 0.0 && longest * (frames / leg.span.length()) as f32 > FAST {
        return Some(Fault::Unannounced);
    }
    let under_way: Vec<f32> = steps.into_iter().filter(|step| *step > longest * 0.1).collect();
    let mean = under_way.iter().sum::<f32>() / under_way.len() as f32;
    let is_straight = points.iter().all(|point| point.dot(heading.perp()).abs() < 4.0 + length * 0.02);
    (is_straight && longest < EVEN * mean).then_some(Fault::Linear)
}
