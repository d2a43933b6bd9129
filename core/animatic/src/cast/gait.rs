//! Legs and arms on the move. The foot that is down goes back as fast as the body goes on, so it does not slide.

use std::f32::consts::PI;

use glam::{FloatExt, vec3};

use super::bearing::Mood;
use super::posture::{Hand, Posture, View};
use crate::easing::ease;
use crate::play::motion::Stride;

#[derive(Clone, Copy)]
pub struct Gait {
    /// The longest step that the legs can take.
    longest: f32,
    /// How high a foot is lifted.
    lift: f32,
    /// How far the hands swing, and how far below the shoulders.
    swing: f32,
    hang: f32,
    bow: f32,
    hand: Hand,
}

impl Gait {
    pub const WALK: Self = Self { longest: 136.0, lift: 20.0, swing: 46.0, hang: 110.0, bow: 3.0, hand: Hand::Loose };
    pub const RUN: Self = Self { longest: 180.0, lift: 56.0, swing: 62.0, hang: 58.0, bow: 6.0, hand: Hand::Fist };

    fn in_manner(self, manner: Option<&str>) -> Self {
        match manner {
            Some("con cuidado" | "titubeante") => Self { lift: 36.0, swing: 12.0, hang: 56.0, bow: 9.0, ..self },
            Some("pesado" | "sin ganas" | "a reganadientes") => Self { lift: 8.0, swing: 14.0, bow: 13.0, ..self },
            Some("resuelto") => Self { swing: 64.0, hang: self.hang.min(88.0), bow: -2.0, hand: Hand::Fist, ..self },
            Some("ligero") => Self { lift: self.lift * 1.4, ..self },
            _ => self,
        }
    }

    /// After `phase` steps of `length`. The feet pass each other at whole numbers.
    pub fn step(self, posture: &mut Posture, phase: f32, length: f32, effort: f32) {
        let length = length.min(self.longest);
        for index in 0..2 {
            let turn = (phase + 0.5 + index as f32).rem_euclid(2.0);
            let (along, lifted) = if turn < 1.0 {
                (0.5 - turn, 0.0)
            } else {
                (ease(turn - 1.0) - 0.5, ((turn - 1.0).powf(0.7) * PI).sin())
            };
            // A runner's legs are apart in the air.
            let flight = (length - Self::WALK.longest * 0.8).max(0.0) * along * along * 1.6;
            let foot = vec3(0.0, self.lift * lifted.max(0.0) + flight, along * length);
            posture.feet[index] = posture.feet[index].lerp(foot, effort);
            // The arms trail the legs a little.
            let swing = ((phase + index as f32 - 0.08) * PI).sin();
            let wrist = vec3(12.0, self.hang - 14.0 * swing.max(0.0), self.swing * swing + (116.0 - self.hang) * 0.3);
            posture.reach(index, wrist, self.hand, effort);
        }
        posture.bow += self.bow * effort;
        posture.nod += 1.5 * (phase * 2.0 * PI - 0.8).sin() * effort;
        posture.trail += 3.0 * (phase * 2.0 * PI - 1.4).sin() * effort;
    }
}

/// What the limbs do during one of its movements. `scale` is the puppet's on the sheet.
pub fn travel(posture: &mut Posture, stride: &Stride, scale: f32) {
    let during = ease(stride.progress * 8.0).min(ease((1.0 - stride.progress) * 8.0));
    let is_on_foot = !matches!(
        stride.verb,
        "vuela"
            | "flota"
            | "rueda"
            | "resbala"
            | "salta"
            | "rebota"
            | "cae"
            | "viaja"
            | "cuelga"
            | "orbita"
            | "tiembla"
    ) && stride.manner != Some("en volandas");
    if stride.heading != 0.0 {
        let view = if is_on_foot { View::Profile } else { View::Quarter };
        let turned = ease(stride.progress * 14.0).min(ease((1.0 - stride.progress) * 14.0));
        posture.turn(view.yaw() * stride.heading, turned);
        posture.head_yaw *= 1.0 - turned;
        posture.face.gaze = posture.face.gaze.lerp(glam::vec2(0.6 * stride.heading, 0.0), turned);
    }
    posture.trail += (stride.velocity.x.abs() / scale / 60.0).min(16.0);
    if is_on_foot && stride.phase > 0.0 {
        let length = stride.walked / stride.phase / scale;
        let runs = matches!(stride.verb, "corre" | "huye") || length > Gait::RUN.longest;
        let gait = if runs { Gait::RUN } else { Gait::WALK }.in_manner(stride.manner);
        gait.step(posture, stride.phase, length, stride.effort * (1.0 - stride.airborne));
    }
    posture.hips.y += 20.0 * stride.crouch;
    posture.bow += 10.0 * stride.crouch;
    leap(posture, stride.airborne);
    let flail = (stride.progress * 7.0 * PI).sin();
    match stride.verb {
        "cae" | "tropieza" | "resbala" => {
            posture.reach(0, vec3(60.0, -30.0 + 40.0 * flail, 70.0), Hand::Open, during);
            posture.reach(1, vec3(80.0, -20.0 - 40.0 * flail, -30.0), Hand::Open, during);
            posture.feet[1] += vec3(0.0, 26.0, -44.0) * during;
            posture.face = posture.face.lerp(Mood::Amazed.face(), during);
        }
        "tiembla" => {
            posture.reach_both(vec3(-52.0, 40.0, 42.0), Hand::Fist, during);
            posture.shrug += 9.0 * during;
            posture.face = posture.face.lerp(Mood::Afraid.face(), during);
        }
        "huye" => posture.face = posture.face.lerp(Mood::Afraid.face(), during),
        "flota" | "vuela" => posture.reach_both(vec3(104.0, 14.0 + 30.0 * flail, 0.0), Hand::Open, during),
        "se sienta" | "se levanta" => {
            let middle = (stride.progress * PI).sin();
            posture.bow = posture.bow.lerp(26.0, middle);
            posture.nod -= 10.0 * middle;
        }
        _ => {}
    }
}

/// Knees up and arms out, by `air` from 0 to 1.
pub fn leap(posture: &mut Posture, air: f32) {
    posture.feet[0] += vec3(0.0, 40.0, 16.0) * air;
    posture.feet[1] += vec3(0.0, 30.0, -30.0) * air;
    posture.reach_both(vec3(78.0, -52.0, 20.0), Hand::Open, air);
}

#[cfg(test)]
mod tests {
    use super::{Gait, Posture};

    #[test]
    fn the_foot_that_is_down_stays_where_it_was_put() {
        let length = 100.0;
        for phase in [0.55, 0.8, 1.0, 1.2, 1.45] {
            let mut posture = Posture::default();
            Gait::WALK.step(&mut posture, phase, length, 1.0);
            let [lifted, down] = posture.feet;
            assert!((phase * length + down.z - length).abs() < 0.01 && down.y == 0.0, "at {phase}: {down}");
            assert!(lifted.y > 0.0, "at {phase}: {lifted}");
        }
    }
}
