//! Eyes, brows and mouth: a few small shapes, drawn anew for each frame over a head that is kept.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, vec2};
use retablo_canvas::{Color, Path, shapes};

use super::posture::View;
use super::puppet::{Puppet, Whiskers};
use crate::canon::CANON;
use crate::geometry::placed;
use crate::material::{Art, curve, disc, outline, polyline, svg};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// How far the brows are raised, how far their inner ends are beyond that, and one above the other.
    pub brows: f32,
    pub worry: f32,
    pub quirk: f32,
    /// From 0, open, to 1, shut.
    pub lids: f32,
    /// How much larger than usual the eyes are.
    pub stare: f32,
    /// From -1 to 1, rightwards and downwards on the sheet.
    pub gaze: Vec2,
    /// How far the corners of the mouth are raised.
    pub smile: f32,
    pub flush: f32,
    pub mouth: Mouth,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mouth {
    pub half_width: f32,
    pub gap: f32,
    /// The share of the gap that the teeth fill from above, and the tongue from below.
    pub teeth: f32,
    pub tongue: f32,
}

impl Mouth {
    pub const REST: Self = Self::new(12.0, 0.0, 0.0, 0.0);
    pub const SHOUT: Self = Self::new(17.0, 27.0, 0.2, 0.35);

    pub const fn new(half_width: f32, gap: f32, teeth: f32, tongue: f32) -> Self {
        Self { half_width, gap, teeth, tongue }
    }

    pub fn lerp(self, other: Self, amount: f32) -> Self {
        Self {
            half_width: self.half_width.lerp(other.half_width, amount),
            gap: self.gap.lerp(other.gap, amount),
            teeth: self.teeth.lerp(other.teeth, amount),
            tongue: self.tongue.lerp(other.tongue, amount),
        }
    }
}

impl Face {
    pub const CALM: Self = Self {
        brows: 0.0,
        worry: 0.0,
        quirk: 0.0,
        lids: 0.1,
        stare: 0.0,
        gaze: Vec2::ZERO,
        smile: 4.0,
        flush: 0.0,
        mouth: Mouth::REST,
    };

    /// The gaze is no part of an expression, and stays.
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        Self {
            brows: self.brows.lerp(other.brows, amount),
            worry: self.worry.lerp(other.worry, amount),
            quirk: self.quirk.lerp(other.quirk, amount),
            lids: self.lids.lerp(other.lids, amount),
            stare: self.stare.lerp(other.stare, amount),
            gaze: self.gaze,
            smile: self.smile.lerp(other.smile, amount),
            flush: self.flush.lerp(other.flush, amount),
            mouth: self.mouth.lerp(other.mouth, amount),
        }
    }

    /// About the middle of a head that faces right.
    pub(super) fn draw(&self, art: &mut Art, puppet: &Puppet, view: View) {
        // Each eye is where it is, which way is outwards, and how wide it shows.
        let (eyes, middle): (&[(f32, f32, f32)], f32) = match view {
            View::Front => (&[(-20.0, -1.0, 1.0), (20.0, 1.0, 1.0)], 0.0),
            View::Quarter => (&[(-3.0, -1.0, 1.0), (33.0, 1.0, 0.86)], 16.0),
            View::Profile => (&[(31.0, -1.0, 0.86)], 38.0),
            View::BackQuarter | View::Back => return,
        };
        for &(across, outwards, width) in eyes {
            let cheek = shapes::ellipse(across + outwards * 9.0 * width, 19.0, 9.5 * width * width, 7.5);
            art.ink(cheek, CANON.red.with_alpha(0.22 + 0.36 * self.flush.clamp(0.0, 1.0)));
            let mirrored = placed((across, -1.0), 0.0).pre_scale(outwards * width, 1.0);
            art.with(mirrored, |art| self.eye(art, puppet, outwards));
        }
        let narrowed = if view == View::Profile { 0.62 } else { 1.0 };
        let lips = placed((middle + self.quirk * 0.7, 31.0), -self.quirk * 2.2).pre_scale(narrowed, 1.0);
        art.with(lips, |art| self.lips(art, puppet));
        if puppet.whiskers == Whiskers::Moustache {
            let moustache = svg("M0 19C8 14 16 20 25 24C18 31 6 29 0 25C-6 29-18 31-25 24C-16 20-8 14 0 19z");
            art.with(placed((middle + 2.0, 0.0), 0.0).pre_scale(narrowed, 1.0), |art| art.ink(moustache, puppet.hair));
        }
        let nose = puppet.skin.mix(CANON.red, 0.22).darker(0.1);
        match view {
            View::Front => art.ink(svg("M0 4Q9 16 6 19Q0 22-6 19Q-9 16 0 4z"), nose),
            View::Quarter => art.ink(svg("M16 2Q32 15 28 19Q22 22 14 19z"), nose),
            _ => {}
        }
        if puppet.wears_glasses {
            for &(across, _, width) in eyes {
                art.wire(shapes::ellipse(across, -1.0, 16.0 * width, 15.0), CANON.ink, 2.2);
            }
            let frame = match view {
                View::Front => "M-4-3H4M-36-3L-52-6M36-3L52-6",
                View::Quarter => "M13-3H19M-19-3L-38-5",
                _ => "M17-3L-10-5",
            };
            art.wire(svg(frame), CANON.ink, 2.2);
        }
    }

    /// With its outer corner to the right.
    fn eye(&self, art: &mut Art, puppet: &Puppet, outwards: f32) {
        let size = vec2(9.5, 10.5) * (1.0 + self.stare * 0.3);
        let raised = -19.0 - self.brows - self.quirk * outwards.max(-0.3);
        let brow =
            [(-8.0, raised - self.worry), (1.0, raised - 2.0 - self.worry * 0.2), (11.0, raised + self.worry * 0.6)];
        art.wire(curve(brow), puppet.hair.darker(0.25), if puppet.is_woman { 2.8 } else { 4.2 });
        if self.lids > 0.85 {
            let bend = if self.smile > 9.0 { -6.0 } else { 4.0 };
            return art.wire(curve([(-9.0, 2.0), (0.0, 2.0 + bend), (9.0, 2.0)]), CANON.ink, 2.8);
        }
        let lid = |across: f32| size.y * (2.0 * self.lids - 1.0) + across * self.worry * 0.06;
        let under_lid = |center: Vec2, size: Vec2| {
            outline(oval(size).map(|point| point + center).map(|point| vec2(point.x, point.y.max(lid(point.x)))))
        };
        art.ink(under_lid(Vec2::ZERO, size), CANON.leaf.lighter(0.6));
        let pupil = vec2(self.gaze.x * outwards, self.gaze.y).clamp_length_max(1.0) * 4.2;
        art.ink(under_lid(pupil, vec2(5.4, 6.4) * (1.0 - self.stare * 0.25)), CANON.ink);
        if lid(pupil.x) < pupil.y - 4.0 {
            art.ink(disc(pupil + vec2(-1.8 * outwards, -2.4), 1.6), Color::WHITE);
        }
        let upper = oval(size).filter(|point| point.y <= 0.01).map(|point| (point.x, point.y.max(lid(point.x))));
        let lash = puppet.is_woman.then(|| (size.x + 4.5, lid(size.x).max(0.0) - 4.0));
        art.wire(polyline(upper.chain(lash)), CANON.ink, 1.9);
    }

    fn lips(&self, art: &mut Art, puppet: &Puppet) {
        let Mouth { half_width, gap, teeth, tongue } = self.mouth;
        let on_beard = puppet.whiskers == Whiskers::Beard;
        let lips = if puppet.is_woman || on_beard { CANON.red.darker(0.1) } else { CANON.red.darker(0.6) };
        let curl = |across: f32| self.smile * (0.4 - (across / half_width).powi(2)) * (half_width / 16.0).min(1.0);
        if gap < 2.5 {
            let line = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| (share * half_width, curl(share * half_width)));
            return art.wire(curve(line), lips, 3.2);
        }
        // The part of the opening between two shares of its height.
        let band = |from: f32, to: f32| -> Option<Path> {
            let [top, bottom] = [from, to].map(|share| gap * (share - 0.5));
            let points = oval(vec2(half_width, gap / 2.0)).filter(|point| point.x.abs() <= reach(half_width, from, to));
            outline(points.map(|point| vec2(point.x, point.y.clamp(top, bottom) + gap * 0.22 + curl(point.x))))
        };
        art.ink(band(0.0, 1.0), CANON.red.darker(0.68));
        if tongue > 0.05 {
            art.ink(band(1.0 - tongue, 1.0), CANON.red.lighter(0.25));
        }
        if teeth > 0.05 {
            art.ink(band(0.0, teeth), CANON.leaf.lighter(0.6));
        }
        art.wire(band(0.0, 1.0), lips, 2.0);
    }
}

/// Half the width of the widest part of an oval between two shares of its height.
fn reach(half_width: f32, from: f32, to: f32) -> f32 {
    let nearest = (0.5_f32.clamp(from, to.max(from)) - 0.5) * 2.0;
    half_width * (1.0 - nearest * nearest).max(0.0).sqrt() + 0.01
}

/// From its left end, over the top.
fn oval(size: Vec2) -> impl Iterator<Item = Vec2> {
    (0..32).map(move |step| -Vec2::from_angle(step as f32 / 32.0 * TAU) * size)
}
