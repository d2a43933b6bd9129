//! How a puppet is held at one moment, in three dimensions, so that one action serves every view.

use glam::{FloatExt, Quat, Vec2, Vec3, vec3};

use super::face::Face;
use crate::geometry::wrapped;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posture {
    /// Degrees that the body is turned: 0 to the camera, 90 to the right, -90 to the left.
    pub yaw: f32,
    /// The same for the head, from the body.
    pub head_yaw: f32,
    /// How far the hips are from where they rest: sideways, down and forwards.
    pub hips: Vec3,
    /// Degrees that the trunk bends forwards, and sideways.
    pub bow: f32,
    pub sway: f32,
    /// How far the shoulders are raised.
    pub shrug: f32,
    /// Degrees that the head tips forwards, and sideways.
    pub nod: f32,
    pub tilt: f32,
    /// Degrees that long hair and a skirt trail behind.
    pub trail: f32,
    /// The one on the side that it faces comes first.
    pub arms: [Arm; 2],
    /// From under each hip: outwards, up and forwards.
    pub feet: [Vec3; 2],
    /// How far all of it is off the floor.
    pub rise: f32,
    /// Steps towards the camera, or away from it if negative.
    pub nearness: f32,
    pub face: Face,
    /// What it needs for what it does, and how much of that has popped up.
    pub stool: f32,
    pub railing: f32,
    pub radio: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arm {
    /// From its shoulder: outwards, down and forwards.
    pub wrist: Vec3,
    pub hand: Hand,
    /// From 0, where the elbow hangs, to 1, where it sticks out.
    pub elbow: f32,
    /// A point of the puppet's art that the wrist goes to instead, and how far it has gone.
    pub aim: (Vec2, f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hand {
    Loose,
    Open,
    Fist,
    Pointing,
    Pinch,
}

/// A `VISTA`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum View {
    Front,
    Quarter,
    Profile,
    BackQuarter,
    Back,
}

impl View {
    /// The view that is nearest to `yaw`, and whether it faces left.
    pub fn nearest(yaw: f32) -> (Self, bool) {
        let yaw = wrapped(yaw);
        let views = [Self::Front, Self::Quarter, Self::Profile, Self::BackQuarter, Self::Back];
        (views[((yaw.abs() / 45.0).round() as usize).min(4)], yaw < 0.0)
    }

    pub fn yaw(self) -> f32 {
        f32::from(self as u8) * 45.0
    }

    /// Takes a puppet's own directions to the camera's. A quarter view is cheated towards the flat, so that
    /// the near arm keeps clear of the body.
    pub fn rotation(self) -> Quat {
        Quat::from_rotation_y([0.0_f32, 36.0, 90.0, 144.0, 180.0][self as usize].to_radians())
    }
}

impl Default for Posture {
    fn default() -> Self {
        let arm = Arm { wrist: vec3(17.0, 116.0, 6.0), hand: Hand::Loose, elbow: 0.0, aim: (Vec2::ZERO, 0.0) };
        Self {
            yaw: View::Quarter.yaw(),
            head_yaw: 0.0,
            hips: Vec3::ZERO,
            bow: 0.0,
            sway: 0.0,
            shrug: 0.0,
            nod: 0.0,
            tilt: 0.0,
            trail: 0.0,
            arms: [arm, Arm { wrist: vec3(17.0, 116.0, -4.0), ..arm }],
            feet: [vec3(4.0, 0.0, 5.0), vec3(4.0, 0.0, -5.0)],
            rise: 0.0,
            nearness: 0.0,
            face: Face::CALM,
            stool: 0.0,
            railing: 0.0,
            radio: 0.0,
        }
    }
}

impl Posture {
    /// Takes one arm `amount` of the way to `wrist`, by an arc that keeps clear of the body.
    pub fn reach(&mut self, arm: usize, wrist: Vec3, hand: Hand, amount: f32) {
        let arm = &mut self.arms[arm];
        let arc = (amount * (1.0 - amount)).max(0.0) * arm.wrist.distance(wrist);
        arm.wrist = arm.wrist.lerp(wrist, amount) + vec3(0.6, 0.0, 0.8) * arc;
        arm.hand = if amount > 0.4 { hand } else { arm.hand };
        arm.aim.1 *= 1.0 - amount.clamp(0.0, 1.0);
    }

    pub fn reach_both(&mut self, wrist: Vec3, hand: Hand, amount: f32) {
        (0..2).for_each(|arm| self.reach(arm, wrist, hand, amount));
    }

    /// Turns the body the short way round.
    pub fn turn(&mut self, yaw: f32, amount: f32) {
        self.yaw += shortest(yaw - self.yaw, self.yaw) * amount;
        self.yaw = wrapped(self.yaw);
    }

    /// Turns the head towards `yaw`, as far as a neck goes.
    pub fn turn_head(&mut self, yaw: f32, amount: f32) {
        self.head_yaw = self.head_yaw.lerp(shortest(yaw - self.yaw, self.yaw).clamp(-100.0, 100.0), amount);
    }

    /// 1 if it faces right and -1 if left.
    pub fn side(&self) -> f32 {
        if View::nearest(self.yaw).1 { -1.0 } else { 1.0 }
    }
}

/// A turn of `degrees` as one of at most half a circle. An about-turn from `yaw` goes by the front.
fn shortest(degrees: f32, yaw: f32) -> f32 {
    let turn = wrapped(degrees);
    if turn.abs() > 179.5 { -180.0 * yaw.signum() } else { turn }
}
