//! The operator: how a move starts and stops, and what shakes the picture.

use std::f64::consts::TAU;

use glam::{Vec2, vec2};
use retablo_mesa::ir::{Look, Word};

use super::rig::Rig;
use crate::easing::ease;
use crate::material::Dice;
use crate::moment::Moment;

/// How a move goes from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    Even,
    Lunge,
    Overshoot,
    Ponderous,
    /// It backs up first, and overshoots.
    ByHand,
}

impl Curve {
    /// That of the scene's camera, and how much longer than usual its moves take.
    pub fn of(look: &Look) -> (Self, f64) {
        let weight = |word: &Word| match *word {
            "ligera" => Some((Self::Lunge, 0.6)),
            "con masa" => Some((Self::Overshoot, 1.35)),
            "pesada" => Some((Self::Ponderous, 2.0)),
            _ => None,
        };
        let (curve, slowness) = look.words("camara").iter().rev().find_map(weight).unwrap_or((Self::Even, 1.0));
        (if touches(look) { Self::ByHand } else { curve }, slowness)
    }

    pub fn at(self, progress: f32) -> f32 {
        let between = |from: f32, to: f32| ease((progress - from) / (to - from));
        match self {
            Self::Even => ease(progress),
            Self::Lunge => 1.0 - (1.0 - progress).powi(3),
            Self::Overshoot => 1.07 * between(0.0, 0.68) - 0.07 * between(0.68, 1.0),
            Self::Ponderous => ease(ease(progress)) * 0.5 + ease(progress) * 0.5,
            Self::ByHand => 1.18 * between(0.16, 0.66) - 0.07 * between(0.0, 0.2) - 0.11 * between(0.66, 1.0),
        }
    }
}

/// `toca la truca: sí`.
fn touches(look: &Look) -> bool {
    look.hand.get("toca la truca").is_some_and(|answer| answer == "si")
}

/// How many seconds behind its subject a camera that follows is.
pub fn lag(look: &Look) -> f64 {
    if touches(look) { 0.5 } else { 0.22 * Curve::of(look).1 }
}

/// The operator's nerves: a level over the scene's own, and how fast it is changing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tension {
    pub since: f64,
    pub level: f32,
    pub slope: f32,
}

impl Tension {
    pub fn at(self, at: f64) -> f32 {
        (self.level + self.slope * (at - self.since) as f32).clamp(-0.25, 1.0)
    }

    /// After an event at a time, if it is one of tension.
    pub fn after(self, event: Word, at: f64) -> Option<Self> {
        let level = self.at(at);
        let (level, slope) = match event {
            "la tension sube" => (level.max(0.05), 0.2),
            "la tension cae" => (level, -0.25),
            "la tension se mantiene" => (level, 0.0),
            "la tension rompe" => (level.max(0.7), -0.3),
            _ => return None,
        };
        Some(Self { since: at, level, slope })
    }
}

/// A wander from -1 to 1, as the mean of waves whose periods are in frames.
fn wander(dice: &mut Dice, seconds: f64, periods: [f64; 3]) -> f32 {
    let wave = |period: f64| (TAU * (seconds * 24.0 / period + f64::from(dice.between(0.0, 1.0)))).sin() as f32;
    periods.map(wave).iter().sum::<f32>() / 3.0
}

/// Adds the shoulder's sway and the hand's pulse. Their periods are prime, so they never fall in step.
pub fn waver(rig: &mut Rig, moment: &Moment, tension: f32) {
    let (look, seconds, mut dice) = (moment.look(), moment.scene_time(), Dice::of("camara", moment.take));
    let chapter = match moment.script().units[moment.direction().unit].tension {
        Some("sube") => 0.1,
        Some("rompe") => 0.2,
        _ => 0.0,
    };
    let shoulder = if look.words("camara").contains(&"al hombro") { 0.35 + chapter } else { 0.0 };
    let nerves = (shoulder + tension).clamp(0.0, 1.1);
    let is_firm = look.hand.get("pulso").is_some_and(|pulse| pulse == "firme");
    let pulse = if touches(look) { if is_firm { 1.2 } else { 3.0 } } else { 0.0 };
    if nerves + pulse == 0.0 {
        return;
    }
    let mut both = |periods| vec2(wander(&mut dice, seconds, periods), wander(&mut dice, seconds, periods));
    let (sway, tremor, list) = (both([37.0, 59.0, 89.0]), both([5.0, 7.0, 13.0]), both([29.0, 47.0, 79.0]));
    rig.truck += sway * 9.0 * nerves.sqrt() / rig.scale(0.0);
    rig.pan += sway.perp() * 10.0 * nerves + tremor * (9.0 * nerves * nerves + pulse);
    // A calm shoulder stays level, so that planes are shifted and not resampled.
    rig.roll += list.x * 3.0 * (nerves - 0.55).max(0.0);
}

/// The slow, endless move of a camera that never settles.
pub fn drift(rig: &mut Rig, moment: &Moment, which: u32) {
    let (seconds, mut dice) = (moment.scene_time(), Dice::of(&format!("deriva/{which}"), moment.take));
    let turn = (seconds / 9.0 + f64::from(dice.between(0.0, 1.0))).fract() * TAU * dice.pick(&[-1.0, 1.0]);
    let circle = Vec2::from_angle(turn as f32);
    rig.truck += circle * vec2(80.0, 18.0) / rig.scale(0.0);
    rig.distance *= 1.0 - 0.06 * circle.y;
}

/// The degrees that a rig on someone's body rocks by.
pub fn lurch(moment: &Moment) -> f32 {
    wander(&mut Dice::of("arnes", moment.take), moment.scene_time(), [23.0, 31.0, 53.0]) * 7.0
}

/// A shake that dies away, `progress` through it.
pub fn jolt(rig: &mut Rig, take: u32, strength: f32, seconds: f64, progress: f32) {
    let (mut dice, left) = (Dice::of("sacudida", take), strength * (1.0 - progress).powi(2));
    let mut shake = || wander(&mut dice, seconds, [2.3, 3.1, 5.0]) * left;
    rig.pan += vec2(shake() * 46.0, shake() * 36.0);
    rig.roll += shake() * 2.2;
}

/// Where a whip pan is, in sheets, and how long its streaks are. At its fastest it wraps round, unseen,
/// and so lands on the scene again.
pub fn whip(event: Word, take: u32, progress: f32) -> Option<(Vec2, Vec2)> {
    let way = match event {
        "barrido" => vec2(Dice::of("barrido", take).pick(&[-1.0, 1.0]), 0.22),
        "barrido a la derecha" => Vec2::X,
        "barrido a la izquierda" => Vec2::NEG_X,
        "barrido hacia abajo" => Vec2::Y,
        "barrido hacia arriba" => Vec2::NEG_Y,
        _ => return None,
    };
    let speed = 1.0 - (2.0 * progress - 1.0).abs();
    Some((way * 0.46 * speed.powi(3) * if progress < 0.5 { 1.0 } else { -1.0 }, way * 0.7 * speed.powi(3)))
}
