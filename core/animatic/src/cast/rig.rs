//! Pins a puppet's parts together in a posture.
//!
//! Joints are found in three dimensions (rightwards, downwards, towards the camera) for a puppet that
//! faces right, and each part is laid flat between them.

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use retablo_canvas::Transform;

use super::face::Face;
use super::parts::{Limb, Part};
use super::posture::{Posture, View};
use super::puppet::{Haircut, Puppet};
use crate::geometry::placed;
use crate::material::Art;

const HIP_HEIGHT: f32 = 140.0;
const ANKLE_HEIGHT: f32 = 14.0;
/// The length of each half of a leg, and of an arm.
const LEG: f32 = 63.4;
const ARM: f32 = 61.0;
/// From the hips to the shoulders, and to the neck.
const CHEST: f32 = 115.0;
const SPINE: f32 = 144.0;
/// From the neck to the middle of the head.
const SKULL: f32 = 56.0;

pub enum Cutout {
    Part(Part),
    Features(Face, View),
}

impl Cutout {
    pub fn draw(&self, art: &mut Art, puppet: &Puppet) {
        match self {
            Self::Part(part) => part.draw(art, puppet),
            Self::Features(face, view) => face.draw(art, puppet, *view),
        }
    }
}

type Pinned = Vec<(Cutout, Transform)>;

/// From back to front, each with what takes it to the puppet's art.
pub fn pin(puppet: &Puppet, posture: &Posture) -> Pinned {
    let rig = Rig::new(puppet, posture);
    let (mut behind, mut in_front) = (Vec::new(), Vec::new());
    let [mane, head @ ..] = rig.head();
    let mut head = Vec::from(head);
    if matches!(mane.0, Cutout::Part(Part::Mane(View::Back | View::BackQuarter))) {
        head.push(mane);
    } else {
        behind.push(mane);
    }
    let forwards = rig.turned(Vec3::Z);
    behind.extend(popped(Part::Stool, vec2(-6.0 * forwards.x, 0.0), posture.stool));
    let railing = popped(Part::Railing, vec2(112.0 * forwards.x, 0.0), posture.railing);
    (if forwards.z < -0.1 { &mut behind } else { &mut in_front }).extend(railing);
    let dial = rig.hips + rig.turned(vec3(22.0, -66.0, 100.0));
    (if dial.z < -30.0 { &mut behind } else { &mut in_front }).extend(popped(
        Part::Radio,
        dial.truncate(),
        posture.radio,
    ));
    (0..2).for_each(|arm| rig.arm(arm, &mut behind, &mut in_front));
    let body = (0..2).flat_map(|leg| rig.leg(leg)).chain(rig.trunk());

    // Its feet come down the sheet as it comes nearer.
    let (size, pivot) = (1.2_f32.powf(posture.nearness), if posture.nearness > 0.0 { 250.0 } else { 0.0 });
    let whole = Transform::from_translate(0.0, -pivot - posture.rise).pre_scale(size * rig.side, size);
    let whole = whole.pre_translate(0.0, pivot);
    let all = behind.into_iter().chain(body).chain(head).chain(in_front);
    all.map(|(cutout, transform)| (cutout, whole.pre_concat(transform))).collect()
}

struct Rig<'a> {
    puppet: &'a Puppet,
    posture: &'a Posture,
    view: View,
    side: f32,
    hips: Vec3,
    /// How the trunk lies.
    spine: Quat,
}

impl<'a> Rig<'a> {
    fn new(puppet: &'a Puppet, posture: &'a Posture) -> Self {
        let view = View::nearest(posture.yaw).0;
        let spine = Quat::from_rotation_z(posture.sway.to_radians())
            * view.rotation()
            * Quat::from_rotation_x(-posture.bow.to_radians());
        let mut rig = Self { puppet, posture, view, side: posture.side(), hips: Vec3::ZERO, spine };
        // The hips sink as far as lets both feet be where they are put.
        let highest = |foot: &Vec3| {
            let spread = vec2(foot.x, foot.z - posture.hips.z).length().min(1.5 * LEG);
            ANKLE_HEIGHT + foot.y + (4.0 * LEG * LEG - spread * spread).sqrt()
        };
        let height = posture.feet.iter().map(highest).fold(HIP_HEIGHT - posture.hips.y, f32::min);
        rig.hips = rig.turned(vec3(0.0, -height, posture.hips.z)) + Vec3::X * posture.hips.x;
        rig
    }

    fn turned(&self, point: Vec3) -> Vec3 {
        self.view.rotation() * point
    }

    fn on_trunk(&self, point: Vec3) -> Vec3 {
        self.hips + self.spine * point
    }

    fn trunk(&self) -> Pinned {
        let up = (self.spine * Vec3::NEG_Y).truncate();
        let degrees = Vec2::NEG_Y.angle_to(up).to_degrees();
        let tall = up.length().max(0.3) * (1.0 + self.posture.shrug / 150.0);
        let trunk = placed(self.hips.truncate(), degrees).pre_scale(1.0, tall);
        let mut parts = vec![(Cutout::Part(Part::Trunk(self.view)), trunk)];
        if self.puppet.wears_skirt() {
            let [one, other] = self.posture.feet;
            let flare = 1.0 + self.turned(one - other).x.abs() / 420.0;
            let waist = self.on_trunk(vec3(0.0, -44.0, 0.0)).truncate();
            let length = (1.0 - self.posture.hips.y / 150.0).clamp(0.55, 1.0);
            let skirt = placed(waist, degrees * 0.7 + self.posture.trail * 0.4).pre_scale(flare, length);
            parts.push((Cutout::Part(Part::Skirt(self.view)), skirt));
        }
        if self.puppet.shows_name && self.view < View::Profile {
            let across = if self.view == View::Front { 0.0 } else { 11.0 };
            parts.push((Cutout::Part(Part::Badge), trunk.pre_translate(across, -74.0).pre_scale(self.side, 1.0)));
        }
        parts
    }

    /// The mane, the head and its features.
    fn head(&self) -> [(Cutout, Transform); 3] {
        let Posture { yaw, head_yaw, nod, tilt, bow, sway, trail, mut face, .. } = *self.posture;
        let (view, faces_left) = View::nearest(yaw + head_yaw);
        let is_askew = !matches!(view, View::Front | View::Back);
        let mirror = if is_askew && faces_left != (self.side < 0.0) { -1.0 } else { 1.0 };
        let (sin, cos) = view.yaw().to_radians().sin_cos();
        let degrees = nod * sin * mirror + bow * 0.7 * self.turned(Vec3::Z).x + tilt + sway * 0.6;
        let neck = self.on_trunk(vec3(0.0, -SPINE, 0.0)).truncate() + Vec2::Y * nod.max(-8.0) * 0.3 * cos.abs();
        let head = placed(neck, degrees).pre_translate(0.0, -SKULL).pre_scale(mirror, 1.0);
        face.gaze.x *= self.side * mirror;
        let looseness = if self.puppet.haircut == Haircut::Ponytail { 1.3 } else { 0.35 };
        let dip = ((nod + bow * 0.3) * 0.3 * cos).clamp(-5.0, 7.0);
        [
            (Cutout::Part(Part::Mane(view)), head.pre_concat(Transform::from_rotate_at(trail * looseness, 0.0, -40.0))),
            (Cutout::Part(Part::Head(view)), head),
            (Cutout::Features(face, view), head.pre_translate(0.0, dip)),
        ]
    }

    fn arm(&self, index: usize, behind: &mut Pinned, in_front: &mut Pinned) {
        let (arm, outwards) = (self.posture.arms[index], if index == 0 { 1.0 } else { -1.0 });
        let across = outwards * 46.0 * self.puppet.girth() * if self.view == View::Front { 1.0 } else { 1.04 };
        let shoulder = self.on_trunk(vec3(across, -CHEST - self.posture.shrug, 0.0));
        let own = shoulder + self.turned(arm.wrist * vec3(outwards, 1.0, 1.0));
        let wrist = own.lerp((arm.aim.0 * vec2(self.side, 1.0)).extend(shoulder.z), arm.aim.1);
        let own_bend = vec3(outwards * 0.4, 1.0, -0.5).lerp(Vec3::X * outwards, arm.elbow);
        let bend = self.turned(own_bend).lerp(vec3(-0.4, 1.0, 0.0), arm.aim.1);
        let (elbow, wrist) = fold(shoulder, wrist, ARM, bend);
        let forearm = (wrist - elbow).truncate();
        let thumb = if self.view == View::Front { -outwards } else { 1.0 };
        let hand = placed(wrist.truncate(), hanging(forearm)).pre_scale(thumb, 1.0);
        let lower = [(Cutout::Part(Part::Hand(arm.hand)), hand), limb(Limb::Forearm, elbow, wrist)];
        let is_near = shoulder.z > self.hips.z - 8.0 + (self.spine * Vec3::NEG_Y * CHEST).z;
        (if is_near { &mut *in_front } else { &mut *behind }).push(limb(Limb::UpperArm, shoulder, elbow));
        let shows = wrist.z > self.hips.z - 12.0 || is_near && self.view < View::Back;
        (if shows { in_front } else { behind }).extend(lower);
    }

    fn leg(&self, index: usize) -> [(Cutout, Transform); 3] {
        let (foot, outwards) = (self.posture.feet[index], if index == 0 { 1.0 } else { -1.0 });
        let across = 22.0 * self.puppet.girth();
        let hip = self.hips + self.turned(Vec3::X * outwards * across);
        let ankle = self.turned(vec3(outwards * (across + foot.x), -ANKLE_HEIGHT - foot.y, foot.z));
        let (knee, ankle) = fold(hip, ankle, LEG, self.turned(vec3(outwards * 0.25, -0.2, 1.0)));
        let is_square = matches!(self.view, View::Front | View::Back);
        // A foot in the air hangs from its shin.
        let tipped = hanging((ankle - knee).truncate()) * (foot.y / 16.0).clamp(0.0, 1.0);
        let shoe = placed(ankle.truncate(), tipped).pre_scale(if is_square { outwards } else { 1.0 }, 1.0);
        let thigh = if self.puppet.wears_skirt() && self.posture.hips.y > 26.0 { Limb::Lap } else { Limb::Thigh };
        let [thigh, shin] = [limb(thigh, hip, knee), limb(Limb::Shin, knee, ankle)];
        let shoe = (Cutout::Part(Part::Shoe(self.view)), shoe);
        if matches!(thigh.0, Cutout::Part(Part::Limb(Limb::Lap, _))) {
            [shoe, shin, thigh]
        } else {
            [shoe, thigh, shin]
        }
    }
}

/// The middle joint and the end of a limb of two equal halves that reaches for `goal` and bends towards `bend`.
fn fold(root: Vec3, goal: Vec3, half: f32, bend: Vec3) -> (Vec3, Vec3) {
    let span = (goal - root).clamp_length_max(2.0 * half);
    let aside = bend.reject_from_normalized(span.normalize_or(Vec3::Y)).normalize_or(Vec3::X);
    (root + span / 2.0 + aside * (half * half - span.length_squared() / 4.0).max(0.0).sqrt(), root + span)
}

/// One that points at the camera is cut shorter, in a few lengths whose pixels can be kept.
fn limb(kind: Limb, from: Vec3, to: Vec3) -> (Cutout, Transform) {
    let span = (to - from).truncate();
    let length = (span.length() / 21.0).round().clamp(1.0, 3.0) * 21.0;
    let transform = placed(from.truncate(), hanging(span)).pre_scale(1.0, (span.length() / length).max(0.6));
    (Cutout::Part(Part::Limb(kind, length as u8)), transform)
}

/// The degrees that turn straight down into `direction`.
fn hanging(direction: Vec2) -> f32 {
    (-direction.x).atan2(direction.y).to_degrees()
}

fn popped(part: Part, foot: Vec2, amount: f32) -> Option<(Cutout, Transform)> {
    (amount > 0.05).then(|| (Cutout::Part(part), placed(foot, 0.0).pre_scale(1.0, amount.min(1.0))))
}
