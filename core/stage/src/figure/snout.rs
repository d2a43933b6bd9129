//! What the heads of the furred animals share: a muzzle with its jaw, a nose and pointed ears.
//!
//! Each head is a ball of radius 1.

use std::rc::Rc;

use super::expression::{Expression, Lips};
use super::face::{THROAT, TONGUE};
use super::{Actor, SIGNS};
use crate::color::{INK, Rgb, WHITE};
use crate::decal::{Curve, Decal, Region};
use crate::solid::{Model, Place};

pub const NOSE: Rgb = Rgb::hex(0x3b2f3a);
/// How far ahead of the jaw's hinge the lips stop curling.
const CURL: f32 = 0.5;
const LIP: f32 = 0.021;

pub struct Muzzle {
    pub root: Place,
    pub length: f32,
    pub radii: [f32; 2],
    /// How far behind the root the mouth reaches.
    pub cheek: f32,
    /// The degrees that the lips slope up the muzzle. One that points down needs it, to show its mouth from the front.
    pub slope: f32,
    /// The degrees that the jaw drops when wide open.
    pub gape: f32,
    pub teeth: Teeth,
    pub color: Rgb,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Teeth {
    Fangs,
    Flat,
}

impl Muzzle {
    /// Adds the muzzle and its jaw, and returns the paint of the whole head.
    pub fn add(&self, model: &mut Model, expression: &Expression, markings: Decal, eyes: [Decal; 2]) -> Rc<[Decal]> {
        let Self { root, length, radii: [base, tip], color, .. } = *self;
        let paint: Rc<[Decal]> = [markings, self.mouth(expression)].into_iter().chain(eyes).collect();
        model.taper(root, root.at(0.0, 0.0, length), [base, tip], color).squashed([1.0, 0.86, 1.0]).painted(&paint);

        let chin = self.jaw(expression).at(0.0, -0.1 * tip, self.cheek + length - 0.06);
        let throat = root.at(0.0, -0.55 * base, 0.0);
        model.taper(throat, chin, [0.86 * base, 0.8 * tip], color).squashed([1.0, 0.66, 1.0]).painted(&paint);
        if expression.tongue_out {
            self.loll(model, expression, 1.0);
        }
        if self.teeth == Teeth::Fangs && expression.lips == Lips::Bared && expression.open > 0.06 {
            for sign in SIGNS {
                let gum = self.hinge().at(sign * 0.76 * tip, -0.02, self.cheek + length + 0.2 * tip);
                model.taper(gum, gum.at(0.0, -0.17, 0.0), [0.055, 0.012], WHITE).line *= 0.5;
            }
        }
        paint
    }

    /// Hangs the tongue over the lower lip, by a share of its length.
    pub fn loll(&self, model: &mut Model, expression: &Expression, share: f32) {
        let tip = self.radii[1];
        let root = self.jaw(expression).at(0.0, 0.07, self.cheek + self.length + 0.3 * tip).pitched(36.0);
        let (end, width) = (root.at(0.0, 0.0, 0.28 * share), (0.12 + 0.25 * tip) * share);
        model.taper(root, end, [0.85 * width, width], TONGUE).squashed([1.0, 0.45, 1.0]).line *= 0.7;
    }

    /// At the hinge, pointing along the top of the lower jaw.
    fn jaw(&self, expression: &Expression) -> Place {
        self.hinge().pitched(self.gape * expression.open)
    }

    fn hinge(&self) -> Place {
        self.root.at(0.0, -0.5 * self.radii[0], -self.cheek).pitched(-self.slope)
    }

    /// The mouth is drawn in profile, right through the head, so it wraps the muzzle from cheek to cheek.
    fn mouth(&self, expression: &Expression) -> Decal {
        let Expression { smile, smirk, open, mouth_width, .. } = *expression;
        let decal = Decal::new(self.hinge().rolled(26.0 * smirk).yawed(-90.0));
        let corner = (0.3 * (1.0 - mouth_width)).clamp(-0.06, 0.2);
        let (reach, drop) = (CURL - corner, (self.gape * open).to_radians().tan());
        let curl = smile.signum() * smile.abs().powf(0.7);
        let height = if smile > 0.0 { 0.3 } else { 0.24 } * curl * (reach / CURL) - 0.5 * drop * corner.max(0.0);
        let (behind, ahead) = (Region::beyond([-1.0, 0.0, 0.0], -CURL - 0.03), Region::beyond([1.0, 0.0, 0.0], CURL));
        // Each lip is a curl that ends at the corner, and then a straight line.
        let lip = |slope: f32, shift: f32| {
            let middle = [CURL, slope * CURL + shift];
            [Curve::new(middle, slope, (height - slope * corner) / (reach * reach)), Curve::new(middle, slope, 0.0)]
        };
        let stroke = |decal: Decal, [curl, line]: [Curve; 2], width: f32| {
            decal.with(INK, &[behind, curl.stroke(reach, width)]).with(INK, &[ahead, line.stroke(3.0, width)])
        };
        if open < 0.06 {
            return stroke(decal, lip(0.0, 0.0), LIP);
        }
        let (upper, lower) = (lip(0.0, 0.0), lip(-drop, 0.0));
        let fill = |decal: Decal, color: Rgb, top: [Curve; 2], bottom: [Curve; 2], from: f32| {
            let halves = [behind, ahead].into_iter().enumerate();
            halves.fold(decal, |decal, (half, bound)| {
                let within = [Region::Under(upper[half]), Region::Over(lower[half]), bound];
                let own = [Region::Under(top[half]), Region::Over(bottom[half]), Region::beyond([1.0, 0.0, 0.0], from)];
                decal.with(color, [within, own].as_flattened())
            })
        };
        let decal = if expression.lips == Lips::Bared && open < 0.45 {
            stroke(fill(decal, WHITE, upper, lower, corner), lip(-0.5 * drop, 0.0), 0.4 * LIP)
        } else {
            let decal = fill(fill(decal, THROAT, upper, lower, corner), TONGUE, lip(-0.68 * drop, 0.0), lower, 0.3);
            match self.teeth {
                Teeth::Flat => fill(decal, WHITE, upper, lip(0.0, -0.17), CURL),
                Teeth::Fangs => decal,
            }
        };
        stroke(stroke(decal, upper, LIP), lower, 0.8 * LIP)
    }
}

/// A wet nose, with its glint.
pub fn nose(model: &mut Model, at: Place, radii: [f32; 3]) {
    let [width, height, depth] = radii;
    let glint = Region::blob([0.0, 0.75 * height, 0.6 * depth], [0.4 * width, 0.25 * height, 0.3 * depth]);
    model.egg(at, radii, NOSE).painted(&Rc::from([Decal::new(at).with(NOSE.mix(WHITE, 0.55), &[glint])]));
}

/// The degrees that an ear lies back, by its own joint or by the feeling.
pub(super) fn laid_back(actor: &Actor, side: usize) -> f32 {
    (actor.character.ears[side] + actor.expression.droop).clamp(-30.0, 90.0)
}

/// One that stands up and comes to a point.
pub struct Ear {
    /// Degrees from the top of the head.
    pub apart: f32,
    pub width: f32,
    pub height: f32,
    pub color: Rgb,
    pub inside: Rgb,
    pub tip: Option<Rgb>,
}

impl Ear {
    pub(super) fn add(&self, model: &mut Model, head: Place, actor: &Actor, side: usize) {
        let (&Self { width, height, .. }, sign, laid) = (self, SIGNS[side], laid_back(actor, side));
        let root = head.rolled(-sign * self.apart).at(0.0, 0.8, -0.08);
        let root = root.rolled(sign * (10.0 - 0.55 * laid.max(0.0))).pitched(-0.75 * laid).yawed(sign * 34.0);
        let flank = |sign: f32| Region::Under(Curve::new([0.0, 0.82 * height], sign * 1.2 * height / width, 0.0));
        let tipped = self.tip.into_iter();
        let decal = tipped
            .fold(Decal::new(root), |decal, tip| decal.with(tip, &[Region::beyond([0.0, 1.0, 0.0], 0.5 * height)]));
        let decal = decal.with(self.inside, &[Region::beyond([0.0, 0.0, 1.0], 0.0), flank(1.0), flank(-1.0)]);
        let ear = model.taper(root, root.at(0.0, height, 0.0), [width, 0.06], self.color);
        ear.squashed([1.0, 1.0, 0.7]).painted(&Rc::from([decal]));
    }
}
