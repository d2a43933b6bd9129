//! What each path and each verb adds to a straight journey.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use retablo_mesa::ir::Word;

use crate::easing::{ease, hump};
use crate::geometry::Area;

/// A journey, and how far along it a piece is.
pub struct Going {
    /// From 0 to 1, eased.
    pub progress: f32,
    pub from: Vec2,
    /// Zero in place.
    pub journey: Vec2,
    /// 1 if it sets off rightwards, else -1.
    pub sense: f32,
    pub size: Vec2,
    pub seconds: f32,
    pub steps: f32,
    pub stands: bool,
    /// It has limbs that act for it.
    pub is_puppet: bool,
    pub stage: Area,
}

/// How a piece departs from its straight journey.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flourish {
    pub offset: Vec2,
    /// Degrees about its centre.
    pub spin: f32,
    /// Degrees about its foot.
    pub tip: f32,
    /// Turns about its upright axis.
    pub twirl: f32,
    /// 1 is a hard landing, and under 0 it is drawn out upwards.
    pub squash: f32,
    /// 1 is as high off the ground as it gets.
    pub air: f32,
    /// It keeps its lowest point on the ground as it spins.
    pub rolls: bool,
}

/// The path that a verb takes by itself.
pub fn path_of(verb: Word) -> Option<Word> {
    match verb {
        "salta" => Some("en arco"),
        "vuela" => Some("en curva"),
        "cae" => Some("cayendo"),
        "rebota" => Some("rebotando"),
        "flota" => Some("flotando"),
        "cruza" | "rueda" | "resbala" | "camina" | "corre" | "empuja" | "arrastra" | "sube" | "baja" | "tiembla"
        | "gira" | "se sienta" | "se levanta" | "se apea" | "viaja" | "suelta" => Some("recto"),
        _ => None,
    }
}

/// Whether weight, and not will, sets the pace along a path.
pub fn is_ballistic(path: Word) -> bool {
    matches!(path, "en arco" | "a saltos" | "rebotando" | "cayendo")
}

/// The verb whose gait a path is, if it says how to go rather than by where.
pub fn gait_of(path: Word) -> Option<Word> {
    match path {
        "rodando" => Some("rueda"),
        "resbalando" => Some("resbala"),
        "girando" => Some("girando"),
        _ => None,
    }
}

/// How far a verb goes, and comes back from, when it has no destination. `x` is towards the room that there is.
pub fn excursion(verb: Word) -> Vec2 {
    match verb {
        "cruza" => vec2(340.0, 0.0),
        "corre" => vec2(260.0, 0.0),
        "vuela" => vec2(220.0, -50.0),
        "huye" => vec2(-200.0, 0.0),
        "rueda" | "camina" => vec2(170.0, 0.0),
        "resbala" | "sigue" => vec2(130.0, 0.0),
        "va" | "sale" | "entra" => vec2(100.0, 0.0),
        "arrastra" => vec2(-90.0, 0.0),
        "alcanza" => vec2(120.0, -45.0),
        "empuja" | "tropieza" => vec2(60.0, 0.0),
        "agarra" => vec2(45.0, 14.0),
        "se apea" => vec2(50.0, 16.0),
        "sube" => vec2(0.0, -130.0),
        "baja" => vec2(0.0, 110.0),
        "cuelga" => vec2(0.0, -45.0),
        _ => Vec2::ZERO,
    }
}

fn parabola(progress: f32) -> f32 {
    4.0 * progress * (1.0 - progress)
}

impl Going {
    fn arch(&self) -> f32 {
        (self.progress * PI).sin().max(0.0)
    }

    /// 1 for most of the way, and 0 at both ends.
    fn plateau(&self) -> f32 {
        ease(self.progress * 4.0).min(ease((1.0 - self.progress) * 4.0))
    }

    fn wave(&self, count: f32) -> f32 {
        (self.progress * TAU * count).sin()
    }

    /// Across the journey, on its upper side.
    fn normal(&self) -> Vec2 {
        let across = self.journey.normalize_or(Vec2::X).perp();
        if across.y > 0.0 { -across } else { across }
    }

    /// `bow` scales the heights.
    pub fn follow(&self, path: Option<Word>, bow: f32, flourish: &mut Flourish) {
        let (progress, length) = (self.progress, self.journey.length());
        let height = (length * 0.4).clamp(150.0, 240.0) * bow;
        let here = self.from + self.journey * progress;
        let offset = match path {
            None if self.stands => Vec2::ZERO,
            None => self.normal() * (length * 0.1).clamp(16.0, 48.0) * bow * self.arch(),
            Some("en arco") => self.hop(progress, height, flourish),
            Some("a saltos") => self.hop((progress * 4.0).fract(), height * 0.42, flourish),
            Some("rebotando") => {
                // Each bounce lasts as the root of its height.
                let (start, length, share) = match progress {
                    ..0.48 => (0.0, 0.48, 1.0),
                    ..0.8 => (0.48, 0.32, 0.44),
                    _ => (0.8, 0.2, 0.17),
                };
                self.hop((progress - start) / length, height * share, flourish)
            }
            Some("cayendo") => self.fall(flourish),
            Some("en curva") => self.normal() * height * (0.5 * self.arch() + 0.16 * self.wave(1.0)),
            Some("en espiral") => {
                let round = Vec2::from_angle(progress * TAU * 2.5);
                flourish.spin += 14.0 * round.y * self.arch();
                vec2(round.y * self.sense, round.x) * 85.0 * self.arch().powf(0.7) * self.plateau()
            }
            Some("en zigzag") => self.normal() * 64.0 * self.wave(2.5).clamp(-0.995, 0.995).asin() / (PI / 2.0),
            Some("flotando") => {
                flourish.spin -= 11.0 * self.wave(2.0) * self.arch();
                flourish.air = self.arch();
                vec2(46.0 * self.wave(2.0), -34.0 - 22.0 * self.wave(2.0).powi(2)) * self.plateau()
            }
            Some("por el camino") => self.normal() * 58.0 * (0.7 * self.wave(1.5) - self.wave(1.0)) * self.arch(),
            Some("por el suelo") => {
                Vec2::Y * (self.stage.bottom() - self.size.y / 2.0 - here.y).max(6.0) * self.plateau()
            }
            Some("por el borde") => {
                let margin = self.stage.grown(24.0 - self.size.x / 2.0, 24.0 - self.size.y / 2.0);
                let side = if here.x < margin.center().x { margin.x } else { margin.right() };
                let is_upright = self.journey.y.abs() > self.journey.x.abs();
                (if is_upright { vec2(side - here.x, 0.0) } else { vec2(0.0, margin.y - here.y) }) * self.plateau()
            }
            Some(_) => Vec2::ZERO,
        };
        flourish.offset += offset;
    }

    fn hop(&self, progress: f32, height: f32, flourish: &mut Flourish) -> Vec2 {
        let is_between_hops = (0.05..0.95).contains(&self.progress);
        let contact = (1.0 - progress.min(1.0 - progress) / 0.12).max(0.0);
        flourish.squash += if is_between_hops { contact * (height / 120.0).clamp(0.4, 1.0) } else { 0.0 };
        flourish.air = parabola(progress);
        Vec2::NEG_Y * height * parabola(progress)
    }

    fn fall(&self, flourish: &mut Flourish) -> Vec2 {
        let progress = self.progress;
        if self.journey.y > 40.0 {
            flourish.spin += self.sense * 7.0 * self.arch();
            return Vec2::Y * self.journey.y * (progress * progress - progress);
        }
        if self.stands {
            return Vec2::ZERO;
        }
        // With no height to lose, it is lifted first.
        flourish.air = if progress < 0.55 { ease(progress / 0.4) } else { 1.0 - ((progress - 0.55) / 0.45).powi(2) };
        flourish.spin += self.sense * 9.0 * hump(progress, 0.4, 1.0);
        Vec2::NEG_Y * 170.0 * flourish.air
    }

    /// What a verb does with the body, whatever its path.
    pub fn perform(&self, verb: Word, flourish: &mut Flourish) {
        let (progress, sense, arch, plateau) = (self.progress, self.sense, self.arch(), self.plateau());
        let is_in_place = self.journey == Vec2::ZERO;
        let step = (progress * PI * self.steps).sin();
        let heading = if is_in_place { sense * (progress * PI).cos().clamp(-0.3, 0.3) / 0.3 } else { sense };
        let mut stride = |bob: f32, waddle: f32| {
            flourish.offset.y += if self.is_puppet { 0.4 * bob * step.abs() } else { -bob * step.abs() };
            flourish.tip += step * if self.is_puppet { waddle * 0.2 } else { waddle };
        };
        match verb {
            "camina" => stride(12.0, 5.0),
            "sigue" => stride(7.0, 2.5),
            "corre" | "huye" => {
                flourish.offset.y -= 22.0 * step.abs();
                flourish.tip += heading * 11.0 * plateau;
                flourish.spin += if verb == "huye" { 4.0 * self.wave(5.0) * arch } else { 0.0 };
            }
            "cruza" => stride(5.0, 1.5),
            "rueda" => {
                let turns = (self.journey.length() / (PI * self.size.element_sum() / 2.0)).round().max(1.0);
                flourish.spin += sense * if is_in_place { 180.0 * arch } else { 360.0 * turns * progress };
                flourish.rolls = true;
            }
            "gira" if self.stands => flourish.twirl += progress,
            "gira" => flourish.spin += sense * 360.0 * progress,
            "girando" => flourish.spin += sense * 720.0 * progress,
            "resbala" => flourish.tip += sense * (-17.0 * plateau + 7.0 * self.wave(3.0) * arch),
            "vuela" => {
                flourish.spin += sense * -16.0 * self.wave(1.0);
                flourish.air = arch;
            }
            "salta" if !self.stands => flourish.spin += sense * -8.0 * self.wave(1.0),
            "cae" if self.stands && self.journey.y <= 40.0 => {
                let falling = (0.6 / self.seconds).clamp(0.3, 0.6);
                let down = (progress / falling).min(1.0).powi(2) - ease((progress - 0.68) / 0.32);
                flourish.tip += sense * 78.0 * down;
            }
            "tiembla" => {
                let shakes = (self.seconds * 5.5).round().max(2.0);
                flourish.offset += vec2(11.0 * self.wave(shakes), 4.0 * self.wave(shakes + 2.0)) * plateau;
                flourish.spin += 2.5 * self.wave(shakes - 1.0) * plateau;
            }
            "tropieza" => {
                flourish.tip += sense * (30.0 * hump(progress, 0.1, 0.7) - 9.0 * hump(progress, 0.6, 1.0));
                flourish.offset.y -= 20.0 * hump(progress, 0.1, 0.45);
            }
            "esquiva" => {
                let jink = self.wave(1.0) * arch;
                flourish.offset += vec2(-sense * 90.0 * jink, if self.stands { 0.0 } else { 40.0 * jink.abs() });
                flourish.tip -= sense * 16.0 * jink;
                flourish.squash += 0.7 * jink.abs();
            }
            "sube" => flourish.squash -= 0.35 * arch,
            "se sienta" if !self.is_puppet => flourish.squash += 1.9 * plateau,
            "se levanta" if !self.is_puppet => {
                flourish.squash += 1.2 * hump(progress, 0.0, 0.4) - 1.5 * hump(progress, 0.3, 1.0);
            }
            "se apea" => flourish.offset.y += 18.0 * hump(progress, 0.5, 1.0) - 42.0 * hump(progress, 0.0, 0.65),
            "se encaja" | "clava" => {
                flourish.offset.y -= 26.0 * ease(progress * 3.0) * (1.0 - ease((progress - 0.85) / 0.15));
                flourish.spin += 6.0 * self.wave(3.0) * hump(progress, 0.3, 1.0);
            }
            "viaja" => {
                flourish.offset.y -= 10.0 * self.wave(self.seconds.round().max(1.0) * 1.5).abs() * plateau;
                flourish.tip -= sense * 4.0 * plateau;
            }
            "agarra" => flourish.tip += sense * 9.0 * hump(progress, 0.2, 1.0),
            "alcanza" => flourish.tip += sense * 13.0 * hump(progress, 0.3, 1.0),
            "empuja" | "arrastra" => {
                stride(6.0, 1.5);
                flourish.tip += sense * plateau * if verb == "arrastra" && is_in_place { -10.0 } else { 10.0 };
            }
            "cuelga" => flourish.spin += 13.0 * self.wave(2.0) * arch,
            "se apoya" if is_in_place => flourish.tip += sense * 15.0 * plateau,
            "suelta" => flourish.tip -= sense * 7.0 * self.wave(1.0) * arch,
            "orbita" if is_in_place => {
                flourish.offset += vec2(sense * 110.0 * self.wave(1.0), -55.0 * (1.0 - (progress * TAU).cos()));
            }
            _ => {}
        }
    }
}
