//! The actions that a puppet knows, each as what it adds to a posture along its way.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, vec3};

use super::bearing::Mood;
use super::face::{Face, Mouth};
use super::gait::{self, Gait};
use super::posture::{Hand, Posture, View};
use super::speech;
use crate::easing::{ease, phase};

/// Where an action is in its course.
#[derive(Clone, Copy)]
pub struct Course {
    /// From 0 to 1, and past 1 while the body settles.
    pub progress: f32,
    /// Since it began.
    pub seconds: f32,
}

impl Course {
    /// The progress at which nothing is left of an action.
    pub const OVER: f32 = 1.25;

    /// How much of the pose there is. It draws back first, overshoots, holds and lets go.
    pub fn held(self) -> f32 {
        let attack = ease((self.progress - 0.07) / 0.2) - 0.1 * self.hump(0.0, 0.13) + 0.1 * self.hump(0.2, 0.42);
        attack * (1.0 - ease((self.progress - 0.88) / (Self::OVER - 0.88)))
    }

    fn hump(self, from: f32, to: f32) -> f32 {
        (phase(self.progress, from, to) * PI).sin().max(0.0)
    }

    fn wave(self, a_second: f32) -> f32 {
        (self.seconds * a_second * TAU).sin()
    }
}

/// `se acerca a` someone, or `se aleja de` them if `sense` is -1: one foot steps, and the body follows it.
pub fn lunge(posture: &mut Posture, sense: f32, course: Course) {
    let held = course.held();
    posture.feet[0] += vec3(0.0, 18.0 * course.hump(0.05, 0.3), 76.0 * sense * held);
    posture.hips.z += 46.0 * sense * held;
    posture.bow += 12.0 * sense * held;
}

/// Returns whether `action` is one that moves the body.
pub fn perform(posture: &mut Posture, action: &str, course: Course) -> bool {
    let (held, wave) = (course.held(), |a_second| course.wave(a_second));
    let firm = held.clamp(0.0, 1.0);
    let feel = |posture: &mut Posture, face: Face| posture.face = posture.face.lerp(face, firm);
    let beaming = Face { mouth: Mouth::new(17.0, 16.0, 0.3, 0.3), ..Mood::Glad.face() };
    match action {
        "saluda" => {
            posture.reach(0, vec3(62.0 + 18.0 * wave(3.0), -68.0, 48.0 + 16.0 * wave(3.0)), Hand::Open, held);
            posture.tilt -= 6.0 * held;
            posture.sway -= 3.0 * held;
            feel(posture, Mood::Glad.face());
        }
        "senala" => {
            posture.reach(0, vec3(70.0, -10.0, 110.0), Hand::Pointing, held);
            posture.reach(1, vec3(22.0, 100.0, -30.0), Hand::Fist, held);
            posture.bow += 7.0 * held;
            posture.face.brows += 3.0 * held;
        }
        "celebra" => {
            posture.reach_both(vec3(72.0, -92.0 + 9.0 * wave(2.5), 4.0), Hand::Fist, held);
            posture.hips.y += 22.0 * course.hump(0.0, 0.22) + 14.0 * course.hump(0.6, 0.85);
            posture.rise += 26.0 * course.hump(0.2, 0.64) * (1.0 - posture.stool).max(0.0);
            posture.nod -= 10.0 * held;
            feel(posture, Face { lids: 1.0, mouth: Mouth::SHOUT, ..beaming });
        }
        "aplaude" => {
            let apart = 20.0 + 20.0 * wave(4.0);
            posture.reach(0, vec3(-40.0 + apart, 28.0 - apart * 0.3, 72.0), Hand::Open, held);
            posture.reach(1, vec3(-44.0 + apart, 32.0 + apart * 0.3, 68.0), Hand::Open, held);
            posture.nod += 2.0 * wave(4.0) * held;
            feel(posture, Mood::Glad.face());
        }
        "baila" => {
            for (index, swing) in [wave(1.5), -wave(1.5)].into_iter().enumerate() {
                posture.reach(index, vec3(84.0, -8.0 - 62.0 * swing, 8.0), Hand::Open, held);
                posture.feet[index] += vec3(22.0, 30.0, 24.0) * (-swing).max(0.0) * firm;
            }
            posture.hips += vec3(14.0 * wave(1.5), 10.0 - 8.0 * wave(1.5).abs(), 0.0) * firm;
            posture.sway -= 10.0 * wave(1.5) * held;
            posture.trail += 12.0 * (course.seconds * 1.5 * TAU - 1.0).sin() * held;
            feel(posture, Face { lids: 1.0, ..beaming });
        }
        "gesticula" => {
            posture.reach(0, vec3(44.0 + 20.0 * wave(1.7), 10.0 + 44.0 * wave(2.6), 66.0), Hand::Open, held);
            posture.reach(1, vec3(76.0 - 16.0 * wave(2.1), 26.0 - 40.0 * wave(2.2), 8.0), Hand::Open, held);
            posture.bow += (4.0 + 4.0 * wave(2.6)) * held;
            posture.face.brows += (3.0 + 3.0 * wave(2.6)) * held;
        }
        "habla" => {
            posture.reach(0, vec3(26.0, 62.0 + 12.0 * wave(2.0), 70.0), Hand::Open, held);
            posture.nod += 3.0 * wave(2.0) * held;
            posture.face.mouth = posture.face.mouth.lerp(speech::babble(course.seconds), firm);
        }
        "grita" => {
            posture.reach_both(vec3(40.0, 92.0, -44.0), Hand::Fist, held);
            posture.bow += (14.0 + wave(9.0)) * held - 9.0 * course.hump(0.0, 0.2);
            posture.nod -= 18.0 * held;
            posture.shrug += 8.0 * held;
            feel(posture, Face { worry: -4.0, lids: 1.0, smile: -2.0, flush: 1.0, mouth: Mouth::SHOUT, ..Face::CALM });
        }
        "en jarras" => {
            posture.reach_both(vec3(10.0, 78.0, 0.0), Hand::Fist, held);
            posture.arms.iter_mut().for_each(|arm| arm.elbow = firm);
            posture.feet.iter_mut().for_each(|foot| foot.x += 14.0 * held);
            posture.bow -= 4.0 * held;
            posture.nod -= 6.0 * held;
        }
        "gira el dial" => {
            posture.reach(0, vec3(-8.0, 76.0, 108.0), Hand::Open, held);
            posture.reach(1, vec3(-56.0, 46.0 + 9.0 * wave(2.0), 84.0), Hand::Pinch, held);
            posture.radio = firm * 1.5;
            posture.nod += 10.0 * held;
            posture.face.gaze.y += firm;
        }
        "recoge" => {
            let down = ease(course.progress / 0.4) - ease((course.progress - 0.55) / 0.4);
            let hand = if course.progress < 0.48 { Hand::Open } else { Hand::Fist };
            posture.hips += vec3(0.0, 58.0 - posture.hips.y, -24.0) * down;
            posture.bow += 58.0 * down;
            posture.reach(1, vec3(-14.0, 118.0, 14.0), hand, down);
            posture.reach(1, vec3(-6.0, 50.0, 66.0), Hand::Fist, course.hump(0.65, Course::OVER));
        }
        "salta" => {
            let air = course.hump(0.25, 0.8);
            posture.hips.y += 30.0 * (course.hump(0.0, 0.3) + course.hump(0.75, 1.1));
            posture.rise += 70.0 * air;
            gait::leap(posture, air);
        }
        "anda" | "corre" => {
            let (gait, pace, length) = if action == "anda" { (Gait::WALK, 3.0, 96.0) } else { (Gait::RUN, 4.5, 140.0) };
            if View::nearest(posture.yaw).0 == View::Quarter {
                posture.turn(View::Profile.yaw() * posture.side(), firm);
            }
            gait.step(posture, course.seconds * pace, length, firm);
        }
        "se acerca" | "se aleja" => {
            let view = if action == "se acerca" { View::Front } else { View::Back };
            posture.turn(view.yaw().clamp(1.0, 179.0) * posture.side(), firm);
            Gait::WALK.step(posture, course.progress.min(1.0) * 4.0, 60.0, firm);
        }
        "asiente" => {
            posture.nod += (8.0 - 13.0 * (course.seconds * 2.5 * TAU).cos()) * firm;
            posture.face.lids += 0.25 * firm;
        }
        "niega" => {
            let facing = if posture.yaw.abs() < 60.0 { -posture.yaw } else { 0.0 };
            posture.head_yaw = posture.head_yaw.lerp(facing + 52.0 * wave(2.5), firm);
            feel(posture, Face { lids: 1.0, worry: 2.0, smile: -4.0, ..Face::CALM });
        }
        "se encoge de hombros" => {
            posture.reach(0, vec3(66.0, 34.0, 30.0), Hand::Open, held);
            posture.reach(1, vec3(74.0, 34.0, 4.0), Hand::Open, held);
            posture.shrug += 17.0 * held;
            posture.tilt += 9.0 * held;
            feel(posture, Face { brows: 7.0, worry: 2.0, lids: 0.35, smile: -5.0, ..Face::CALM });
        }
        "se rasca la cabeza" => {
            posture.reach(1, vec3(34.0, -84.0 + 6.0 * wave(5.0), -8.0), Hand::Pinch, held);
            posture.arms[1].elbow = firm;
            posture.tilt -= 9.0 * held;
            posture.face.gaze.y -= firm;
            feel(posture, Mood::Doubtful.face());
        }
        "se inclina" => {
            posture.bow += 28.0 * held;
            posture.hips.z -= 14.0 * held;
            posture.reach(1, vec3(-40.0, 50.0, -4.0), Hand::Loose, held);
        }
        "se yergue" => {
            posture.bow -= 6.0 * held;
            posture.nod -= 12.0 * held;
            posture.shrug += 5.0 * held;
        }
        "se vuelve hacia la camara" => {
            posture.turn_head(0.0, ease(course.progress * 8.0) * f32::from(course.progress < 1.0));
            posture.face.brows += 5.0 * held;
        }
        "se rie" => {
            posture.reach_both(vec3(-16.0, 76.0, 40.0), Hand::Open, held);
            posture.bow -= (7.0 + 2.5 * wave(5.0)) * held;
            posture.nod -= 12.0 * held;
            posture.shrug += (4.0 + 4.0 * wave(5.0)) * held;
            feel(posture, Face { lids: 1.0, mouth: Mouth { gap: 20.0 + 4.0 * wave(5.0), ..beaming.mouth }, ..beaming });
        }
        "duda" => {
            posture.reach(1, vec3(-46.0, -4.0, 44.0), Hand::Pinch, held);
            posture.face.gaze.y -= 0.8 * firm;
        }
        "se asombra" => {
            posture.reach_both(vec3(56.0, 8.0, 18.0), Hand::Open, held);
            posture.bow -= 5.0 * held;
            posture.face.stare += 0.4 * held;
        }
        "se asusta" => {
            posture.reach_both(vec3(4.0, 2.0 + 2.0 * wave(9.0), 58.0), Hand::Open, held);
            posture.bow -= 8.0 * held;
            posture.hips += vec3(1.5 * wave(9.0), 12.0, -10.0) * firm;
        }
        "se enfada" => {
            posture.reach(0, vec3(40.0, -22.0 + 9.0 * wave(5.0), 56.0), Hand::Fist, held);
            posture.feet[0].y += 24.0 * course.hump(0.05, 0.35);
        }
        "se entristece" => posture.nod += 7.0 * held,
        "se calma" => {
            posture.shrug += 9.0 * course.hump(0.0, 0.5) - 4.0 * course.hump(0.4, 1.1);
            posture.face.lids += course.hump(0.2, 0.9);
        }
        _ => return false,
    }
    true
}
