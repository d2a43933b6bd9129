//! The numbers of one movement, which no pliego declares: they come from the piece's material, the
//! hand, the beat's affect and the manner (§7.3), each overriding the one before it in authority.

use std::f32::consts::TAU;

use retablo_mesa::ir::{Look, Movement, PieceKind, Word};
use retablo_mesa::timeline::CRAFT;

use crate::easing::ease;

#[derive(Clone, Copy, Debug)]
pub struct Temper {
    pub curve: Curve,
    /// The shares of its time that it winds up for, and settles for.
    pub windup: f32,
    pub settle: f32,
    /// How far it draws back, overshoots, bows, deforms and leans. Each is 1 for a plain move.
    pub back: f32,
    pub overshoot: f32,
    pub bow: f32,
    pub give: f32,
    pub lean: f32,
    /// How much it flattens on arriving, even if it has not fallen.
    pub thud: f32,
    /// In units of the sheet: how high it rides (it sags if negative), strays and shakes.
    pub altitude: f32,
    pub wander: f32,
    pub tremor: f32,
    /// Degrees that it tips towards where it goes.
    pub pitch: f32,
    /// How high over the page it travels. A card lies at 1.
    pub lift: f32,
}

/// Progress along the way, as a function of time.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    /// The shares of the time spent gathering speed, and losing it.
    pub slow_in: f32,
    pub slow_out: f32,
    pub gait: Gait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Even,
    Tender,
    Jerky,
    Reluctant,
    Hesitant,
}

/// What a piece is made of. Secondary motion comes from this alone (§7.6).
#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub mass: f32,
    /// A rigid one gives half.
    pub give: f32,
    pub bounce: f32,
    pub sway: f32,
}

impl Material {
    /// The house's, with the `masa` and `arrastre` of the `#TALLER`'s line for it.
    pub fn of(kind: &PieceKind, look: &Look) -> Self {
        let name = match kind {
            PieceKind::Card { kind, .. } | PieceKind::Sign { register: kind, .. } => kind,
            PieceKind::Photo(_) | PieceKind::Video(_) => "foto",
            PieceKind::Figure(_) => "figura",
            PieceKind::Chart { .. } | PieceKind::Map { .. } => "cartulina",
            _ => "papel",
        };
        let (mass, give, bounce, sway) = match name {
            "cartulina" | "foto" => (1.0, 0.5, 1.0, 0.8),
            "dymo" => (0.85, 0.5, 1.6, 0.5),
            "sello" => (1.6, 0.5, 0.4, 0.3),
            "figura" => (1.2, 0.8, 0.6, 0.6),
            _ => (0.6, 1.0, 0.9, 1.5),
        };
        let line = look.workshop.get(&format!("materia {name}")).map_or("", String::as_str);
        Self {
            mass: number_after(line, "masa").map_or(mass, |mass| mass.clamp(0.2, 4.0)),
            sway: number_after(line, "arrastre").map_or(sway, |drag| drag.clamp(0.0, 3.0)),
            give,
            bounce,
        }
    }

    /// Let go, it flutters down.
    pub fn floats(self) -> bool {
        self.mass < 0.7
    }
}

/// The number that follows `key` in a section's line.
pub fn number_after(line: &str, key: &str) -> Option<f32> {
    let number = line.split_once(key)?.1.trim_start_matches([':', ' ']).split(' ').next()?;
    number.parse().ok().filter(|number: &f32| number.is_finite())
}

/// How large an affect makes every gesture.
pub fn zest(affect: Word) -> f32 {
    match affect {
        "seco" => 0.35,
        "solemne" => 0.5,
        "contenido" => 0.65,
        "exhausto" => 0.75,
        "nervioso" => 1.15,
        "jugueton" => 1.4,
        "euforico" => 1.6,
        _ => 1.0,
    }
}

impl Temper {
    /// `tiredness` is how far into its scene the beat is, from 0 to 1.
    pub fn of(movement: &Movement, material: Material, look: &Look, affect: Word, tiredness: f32) -> Self {
        let large = CRAFT.exageracion * zest(affect);
        let mut temper = Self {
            curve: Curve { slow_in: 0.45, slow_out: 0.55, gait: Gait::Even },
            windup: CRAFT.anticipacion,
            settle: 0.2,
            back: large,
            overshoot: large * material.bounce * material.mass.sqrt(),
            bow: zest(affect).sqrt(),
            give: CRAFT.exageracion * zest(affect).sqrt() * material.give,
            lean: large * material.sway,
            thud: 0.0,
            altitude: 0.0,
            wander: 0.0,
            tremor: 0.0,
            pitch: 0.0,
            lift: 1.9,
        };
        temper.feel(affect);
        temper.handle(look, tiredness);
        temper.curve.slow_in = (temper.curve.slow_in * material.mass.powf(0.3)).min(0.75);
        temper.curve.slow_out = temper.curve.slow_out.min(1.0 - temper.curve.slow_in);
        // The first manner written has the last word.
        for manner in movement.further.iter().rev().chain(&movement.manner) {
            temper.obey(manner);
        }
        temper
    }

    fn feel(&mut self, affect: Word) {
        match affect {
            "nervioso" => (self.tremor, self.curve.slow_in) = (1.6, 0.3),
            "exhausto" => (self.altitude, self.curve.slow_in, self.thud) = (-12.0, 0.65, 0.4),
            "euforico" => (self.curve.slow_in, self.curve.slow_out) = (0.3, 0.7),
            "solemne" => (self.curve.gait, self.lean) = (Gait::Tender, 0.0),
            "seco" => self.curve.slow_out = 0.35,
            _ => {}
        }
    }

    fn handle(&mut self, look: &Look, tiredness: f32) {
        let value = |key: &str| look.hand.get(key).map(String::as_str);
        let amount = |value: &str| number_after(value, "").map(|number| number.clamp(0.0, 2.0));
        self.tremor += match value("pulso") {
            None => 0.0,
            Some("firme") => 0.3,
            Some(pulse) => amount(pulse).map_or(3.0, |amount| amount * 4.0),
        };
        let sloppiness = match value("precision") {
            None => 1.0,
            Some("alta") => 0.3,
            Some("baja") => 2.2,
            Some(precision) => amount(precision).map_or(1.0, |amount| (2.2 - 1.9 * amount).max(0.3)),
        };
        self.overshoot *= sloppiness;
        self.wander += (sloppiness - 1.0).max(0.0) * 8.0;
        if value("cansa").is_some_and(|tires| tires != "no") {
            self.tremor += 3.0 * tiredness;
            self.altitude -= 10.0 * tiredness;
        }
    }

    fn obey(&mut self, manner: Word) {
        let mut curve = |slow_in, slow_out, gait| self.curve = Curve { slow_in, slow_out, gait };
        match manner {
            "a la deriva" => {
                curve(0.25, 0.35, Gait::Even);
                (self.wander, self.windup, self.back, self.overshoot) = (46.0, 0.0, 0.0, 0.0);
            }
            "a reganadientes" => {
                curve(0.4, 0.4, Gait::Reluctant);
                (self.pitch, self.back, self.overshoot) = (-11.0, self.back * 1.8, 0.0);
            }
            "a tirones" => {
                curve(0.0, 0.0, Gait::Jerky);
                (self.windup, self.settle) = (0.1, 0.1);
            }
            "con anticipacion" => {
                curve(0.25, 0.7, Gait::Even);
                (self.windup, self.back) = (0.42, self.back.max(1.0) * 2.8);
            }
            "con cuidado" => {
                curve(0.5, 0.5, Gait::Tender);
                (self.overshoot, self.lean, self.give, self.altitude) = (0.0, 0.0, self.give * 0.3, 16.0);
                (self.back, self.settle, self.tremor) = (self.back * 0.3, 0.06, self.tremor + 0.8);
            }
            "de golpe" => {
                curve(0.8, 0.0, Gait::Even);
                (self.windup, self.back, self.settle, self.overshoot, self.thud) = (0.0, 0.0, 0.35, 0.3, 1.0);
            }
            "de un tiron" => {
                curve(0.06, 0.9, Gait::Even);
                (self.windup, self.settle, self.overshoot, self.give) = (0.15, 0.35, 2.6, self.give * 1.6);
            }
            "despacio" => (self.back, self.overshoot) = (self.back * 0.6, self.overshoot * 0.5),
            "en volandas" => (self.altitude, self.lift, self.wander) = (90.0, 4.5, self.wander + 8.0),
            "ligero" => {
                curve(0.25, 0.7, Gait::Even);
                (self.bow, self.altitude, self.overshoot) = (self.bow * 1.3, 20.0, self.overshoot * 1.3);
            }
            "pesado" => {
                curve(0.7, 0.3, Gait::Even);
                (self.bow, self.altitude, self.thud, self.lift) = (self.bow * 0.55, -20.0, 1.2, 1.0);
                (self.windup, self.overshoot) = (0.26, self.overshoot.max(1.0) * 1.6);
            }
            "resuelto" => {
                curve(0.14, 0.14, Gait::Even);
                (self.pitch, self.windup, self.settle, self.overshoot) = (7.0, 0.12, 0.1, self.overshoot * 0.3);
            }
            "rozando" => (self.bow, self.lift, self.tremor, self.pitch) = (0.2, 0.25, self.tremor + 1.4, -2.5),
            "sin ganas" => {
                curve(0.15, 0.85, Gait::Even);
                (self.pitch, self.altitude, self.bow, self.overshoot) = (12.0, -30.0, 0.3, 0.0);
                (self.back, self.settle) = (self.back * 0.3, 0.05);
            }
            "titubeante" => {
                curve(0.3, 0.3, Gait::Hesitant);
                (self.wander, self.windup, self.settle) = (self.wander + 12.0, 0.1, 0.1);
            }
            _ => {}
        }
    }
}

impl Curve {
    /// From 0 to 1, as `time` is.
    pub fn at(self, time: f32) -> f32 {
        let even = self.ramp(time);
        match self.gait {
            Gait::Even => even,
            Gait::Tender => even.midpoint(ease(even)),
            Gait::Jerky => ((time * 4.0).floor() + ease((time * 4.0).fract() * 2.2)).min(4.0) / 4.0,
            Gait::Reluctant => even + 0.085 * (even * TAU * 3.0).sin() * even.min(1.0 - even).sqrt() * 2.0,
            Gait::Hesitant => {
                0.42 * ease(time / 0.3) - 0.16 * ease((time - 0.34) / 0.2) + 0.74 * ease((time - 0.6) / 0.4)
            }
        }
    }

    /// The distance covered by a speed that rises, holds and falls.
    fn ramp(self, time: f32) -> f32 {
        let (rise, fall, time) = (self.slow_in, self.slow_out, time.clamp(0.0, 1.0));
        let top = 1.0 / (1.0 - (rise + fall) / 2.0);
        if time < rise {
            top * time * time / (2.0 * rise)
        } else if time > 1.0 - fall {
            1.0 - top * (1.0 - time).powi(2) / (2.0 * fall)
        } else {
            top * (time - rise / 2.0)
        }
    }
}
