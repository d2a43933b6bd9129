//! One movement from end to end (§7.6): it winds up, travels along its path, overshoots and settles.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use retablo_mesa::ir::{Movement, Word};
use retablo_mesa::timeline::CRAFT;

use super::routes::{self, Flourish, Going};
use super::temper::{Gait, Temper};
use crate::compose::{Leg, Spot};
use crate::easing::ease;
use crate::geometry::Area;

pub const FRAME: f64 = 1.0 / 24.0;

/// All that shapes a leg, besides its ends, its time and its words.
#[derive(Clone, Debug)]
pub struct Way {
    pub temper: Temper,
    pub grain: Grain,
    /// Set if it starts or ends outside the frame.
    pub door: Option<Door>,
    /// Of its piece's art, upright and unscaled.
    pub size: Vec2,
    pub stands: bool,
    pub is_puppet: bool,
    pub stage: Area,
    /// What it keeps inside of.
    pub bounds: Area,
    /// How much of its flourish there is room for, across and down.
    pub gain: Vec2,
    /// From 0 to 1, by identity and take.
    pub seed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    In,
    Out,
}

/// How long each position is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grain {
    Fluid,
    Frames(f64),
    /// `en dos`: on twos, and lingering on its first and last poses.
    Poses,
    /// `a pulso`: one to four frames.
    ByHand,
}

impl Grain {
    /// A `GRANULADO`, or the number of frames that a `#MANO` gives.
    pub fn named(word: &str) -> Option<Self> {
        match word {
            "a unos" | "1" => Some(Self::Fluid),
            "a doses" | "en dos" | "2" => Some(Self::Frames(CRAFT.dibujo_en)),
            "a treses" | "3" => Some(Self::Frames(3.0)),
            "a pulso" => Some(Self::ByHand),
            _ => None,
        }
    }

    /// The instant whose pose is shown `seconds` into a movement.
    pub fn hold(self, seconds: f64) -> f64 {
        // A frame's own time may fall a rounding short of it.
        let frame = (seconds / FRAME + 1e-6).floor();
        match self {
            Self::Fluid => seconds,
            Self::Frames(count) => (frame / count).floor() * count * FRAME,
            Self::Poses => Self::Frames(CRAFT.dibujo_en).hold(seconds),
            Self::ByHand => {
                const CHANGES: [f64; 7] = [0.0, 1.0, 5.0, 7.0, 8.0, 11.0, 15.0];
                let within = frame.rem_euclid(17.0);
                (frame - within + CHANGES.into_iter().rfind(|change| *change <= within).unwrap_or(0.0)) * FRAME
            }
        }
    }
}

/// A piece at one instant of a leg.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub spot: Spot,
    /// How much of the way is behind it.
    pub progress: f32,
    /// As in [`Flourish`].
    pub squash: f32,
    pub air: f32,
    pub twirl: f32,
    /// How high over the page it is. At rest, 1.
    pub lift: f32,
    /// Added to its depth, while it passes in front of or behind another.
    pub nearer: f32,
}

impl Sample {
    pub fn at_rest(spot: Spot) -> Self {
        Self { spot, progress: 1.0, squash: 0.0, air: 0.0, twirl: 0.0, lift: 1.0, nearer: 0.0 }
    }
}

/// The box around something of `size` at `spot`.
pub fn area_of(size: Vec2, spot: Spot) -> Area {
    let (turn, size) = (Vec2::from_angle(spot.degrees.to_radians()).abs(), size * spot.scale);
    Area::around(spot.center, size.dot(turn), size.x * turn.y + size.y * turn.x)
}

/// The paths that it takes, or else its verb's own. One that only names a gait keeps the verb's.
fn paths(movement: &Movement) -> impl Iterator<Item = Option<Word>> {
    let is_route = |path: &Word| routes::gait_of(path).is_none() && *path != "fuera de campo";
    let has_footing = matches!(movement.path, Some("rodando" | "resbalando"));
    let first = movement.path.filter(is_route).or(routes::path_of(movement.verb)).or(has_footing.then_some("recto"));
    [first].into_iter().chain(movement.further.iter().copied().filter(is_route).map(Some))
}

impl Way {
    /// Bends the temper to what the path and the frame's edge allow.
    pub fn suit(&mut self, movement: &Movement) {
        let temper = &mut self.temper;
        if paths(movement).flatten().any(routes::is_ballistic) {
            temper.thud = temper.thud.max(1.0);
            (temper.overshoot, temper.lean) = (temper.overshoot * 0.3, temper.lean * 0.3);
            if temper.curve.gait == Gait::Even {
                temper.curve.slow_in *= 0.3;
                temper.curve.slow_out *= 0.1;
            }
        }
        if movement.verb == "tiembla" {
            (temper.curve.slow_in, temper.curve.slow_out) = (temper.curve.slow_in * 0.2, temper.curve.slow_out * 0.2);
            (temper.windup, temper.settle) = (temper.windup * 0.2, 0.02);
        }
        if self.stands {
            (temper.lift, temper.altitude) = (1.0, temper.altitude.max(0.0));
            temper.overshoot *= 0.5;
        }
        match self.door {
            Some(Door::In) => (temper.windup, temper.back, temper.curve.slow_in) = (0.0, 0.0, 0.0),
            Some(Door::Out) => (temper.settle, temper.overshoot, temper.curve.slow_out) = (0.0, 0.0, 0.0),
            None => {}
        }
    }
}

impl Leg {
    pub fn journey(&self) -> Vec2 {
        self.to.center - self.from.center
    }

    pub fn is_playing(&self, at: f64) -> bool {
        (self.span.start..self.span.end).contains(&at)
    }

    /// 1 if it sets off rightwards, else -1. In place, it makes for the wider room.
    pub fn sense(&self) -> f32 {
        let across = self.journey().x;
        (if across.abs() > 1.0 { across } else { self.way.stage.center().x + 1.0 - self.from.center.x }).signum()
    }

    /// Where it goes to and comes back from, if it has no destination.
    pub fn excursion(&self) -> Vec2 {
        if self.journey() != Vec2::ZERO || self.bond.is_some_and(|bond| bond.is_approach) {
            return Vec2::ZERO;
        }
        routes::excursion(self.movement.verb) * vec2(self.sense(), 1.0)
    }

    pub fn distance(&self) -> f32 {
        self.journey().length() + 2.0 * (self.excursion() * self.way.gain).length()
    }

    pub fn steps(&self) -> f32 {
        let pace = if matches!(self.movement.verb, "corre" | "huye") { 0.42 } else { 0.26 };
        let stride = (self.way.size.y * self.from.scale * pace).clamp(50.0, 170.0);
        (self.distance() / stride).min(self.span.length() as f32 * 4.5).round().max(2.0)
    }

    /// The share of its window that has gone by, as its grain shows it.
    pub fn time(&self, at: f64) -> f32 {
        if at >= self.span.end {
            return 1.0;
        }
        let time = self.span.progress(self.span.start + self.way.grain.hold(at - self.span.start)) as f32;
        if self.way.grain == Grain::Poses { time.midpoint(ease(time)) } else { time }
    }

    /// How far it is into its wind-up, its travel and its settling.
    fn phases(&self, time: f32) -> [f32; 3] {
        let Temper { windup, settle, .. } = self.way.temper;
        [(0.0, windup), (windup, 1.0 - settle), (1.0 - settle, 1.0)]
            .map(|(start, end)| if time >= end { 1.0 } else { ((time - start) / (end - start)).max(0.0) })
    }

    /// On the straight line, with no flourish and no grain.
    pub fn course(&self, at: f64) -> Sample {
        let progress = self.way.temper.curve.at(self.phases(self.span.progress(at) as f32)[1]);
        let mut spot = if at >= self.span.end { self.to } else { self.from.lerp(self.to, progress) };
        spot.center += self.excursion() * self.way.gain * (progress * PI).sin().max(0.0);
        Sample { progress, ..Sample::at_rest(spot) }
    }

    pub fn sample(&self, at: f64) -> Sample {
        self.sample_at(self.time(at))
    }

    pub fn sample_at(&self, time: f32) -> Sample {
        if time >= 1.0 {
            return Sample::at_rest(self.to);
        }
        let (mut sample, offset) = self.unbounded(time);
        sample.spot.center += offset * self.way.gain;
        sample.spot.center = area_of(self.way.size, sample.spot).kept_in(self.way.bounds).center();
        sample
    }

    /// Shrinks its flourish to the room that there is, so that an arc is lower rather than flat on top.
    pub fn fit(&mut self) {
        let bounds = self.way.bounds;
        for step in 1..24 {
            let (sample, offset) = self.unbounded(step as f32 / 24.0);
            let area = area_of(self.way.size, sample.spot);
            let across = if offset.x < 0.0 { area.x - bounds.x } else { bounds.right() - area.right() };
            let down = if offset.y < 0.0 { area.y - bounds.y } else { bounds.bottom() - area.bottom() };
            let room = (vec2(across, down).max(Vec2::ZERO) + 1.0) / offset.abs().max(Vec2::ONE);
            self.way.gain = self.way.gain.min(room.max(Vec2::splat(0.3)));
        }
    }

    /// The piece on its straight line, and how far its flourish takes it from there.
    fn unbounded(&self, time: f32) -> (Sample, Vec2) {
        let (way, temper, movement) = (&self.way, &self.way.temper, &self.movement);
        let [wound, travelled, settled] = self.phases(time);
        let progress = temper.curve.at(travelled).clamp(0.0, 1.0);
        let mut spot = self.from.lerp(self.to, progress);
        let (size, seconds, sense) = (way.size * spot.scale, self.span.length() as f32, self.sense());
        let going = Going {
            progress,
            from: self.from.center,
            journey: self.journey(),
            sense,
            size,
            seconds,
            steps: self.steps(),
            stands: way.stands,
            is_puppet: way.is_puppet,
            stage: way.stage,
        };
        let mut flourish = Flourish::default();
        paths(movement).for_each(|path| going.follow(path, temper.bow, &mut flourish));
        going.perform(movement.verb, &mut flourish);
        let gaits = movement.path.iter().chain(&movement.further).filter_map(|path| routes::gait_of(path));
        gaits.filter(|gait| *gait != movement.verb).for_each(|gait| going.perform(gait, &mut flourish));

        // It draws back and overshoots in proportion to its speed.
        let (excursion, arch) = (self.excursion(), (progress * PI).sin().max(0.0));
        let reach = self.journey() + excursion;
        let (heading, briskness) = (reach.normalize_or_zero(), (reach.length() / seconds / 400.0).clamp(0.25, 1.6));
        let coiled = ease(wound) * (1.0 - ease(travelled * 3.0)) * f32::from(temper.windup > 0.0);
        let ringing = ease((travelled - 0.6) / 0.4) * (settled * PI * 1.5).cos() * (1.0 - ease(settled));
        let returning = if excursion == Vec2::ZERO { 1.0 } else { -1.0 };
        let is_falling = movement.verb == "cae";
        let overshoot = if is_falling { 0.0 } else { temper.overshoot * returning * ringing };
        let lead = briskness * (11.0 * overshoot - 16.0 * temper.back * coiled);
        flourish.offset += excursion * arch + heading * lead;

        let (clock, turn) = (time * seconds, way.seed * TAU);
        let stray = vec2((clock * 3.1 + turn).sin(), (clock * 4.3 + 2.0 * turn).sin());
        let shake = vec2((clock * 47.0 + turn).sin(), (clock * 59.0 + 3.0 * turn).sin());
        let busy = (time * PI).sin().max(0.0).sqrt();
        flourish.offset +=
            (stray * temper.wander + Vec2::NEG_Y * temper.altitude) * arch + shake * temper.tremor * busy;
        flourish.spin += stray.y * temper.wander * 0.2 * arch;

        // Its top trails as it gathers speed, and swings on as it stops. A long piece turns less.
        let stiffness = (260.0 / size.max_element()).min(1.0);
        let inertia = ringing * returning - (travelled * PI).sin() * (1.0 - travelled) * 1.6 - 0.7 * coiled;
        flourish.tip += stiffness * heading.x * briskness * 3.4 * temper.lean * inertia;
        flourish.tip += stiffness.sqrt() * sense * temper.pitch * arch;

        let landing = (settled * PI * 2.0).sin() * (1.0 - settled) * 1.3;
        let leaps = temper.thud > 0.0 || heading.x.abs() < 0.5;
        let crouch = coiled * (1.0 - ease(travelled * 8.0)) * temper.back.min(2.4) * if leaps { 0.7 } else { 0.2 };
        let squash = flourish.squash + crouch + temper.thud * landing;

        let foot = Vec2::Y * size.y / 2.0;
        let tipped = Vec2::from_angle(flourish.tip.to_radians());
        spot.center += foot - tipped.rotate(foot);
        spot.degrees += flourish.spin + flourish.tip;
        if flourish.rolls || way.stands {
            let ground = self.from.lerp(self.to, progress);
            let sunk = area_of(way.size, spot).bottom() - area_of(way.size, ground).bottom();
            // Feet are narrower than the box around a figure.
            spot.center.y -= if flourish.rolls { sunk } else { sunk.max(0.0) * tipped.y.abs() };
        }
        let lift = 1.0 + (temper.lift - 1.0) * busy + if way.stands { 0.0 } else { 1.6 * flourish.air };
        let sample = Sample { spot, progress, squash, air: flourish.air, twirl: flourish.twirl, lift, nearer: 0.0 };
        (sample, flourish.offset)
    }
}
