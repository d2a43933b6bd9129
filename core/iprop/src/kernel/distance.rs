//! Distance fields (§12.9).

use super::curves::smooth;
use super::math::{CANONICAL_NAN, max, min, saturate};
use super::vector::{dot, length};
use crate::Vec2;

pub fn circle(p: Vec2, centre: Vec2, radius: f32) -> f32 {
    length(p - centre) - radius
}

pub fn rect(p: Vec2, centre: Vec2, half: Vec2) -> f32 {
    let (dx, dy) = ((p.x - centre.x).abs() - half.x, (p.y - centre.y).abs() - half.y);
    length(Vec2::new(max(dx, 0.0), max(dy, 0.0))) + min(max(dx, dy), 0.0)
}

pub fn round_rect(p: Vec2, centre: Vec2, half: Vec2, radius: f32) -> f32 {
    rect(p, centre, Vec2::new(half.x - radius, half.y - radius)) - radius
}

pub fn line(p: Vec2, a: Vec2, b: Vec2) -> f32 {
    let (along, to_p) = (b - a, p - a);
    length(to_p - along * saturate(dot(to_p, along) / dot(along, along)))
}

pub fn fill(distance: f32, width: f32) -> f32 {
    1.0 - smooth(saturate(distance / width + 0.5))
}

#[derive(Clone, Copy)]
pub enum Bezier {
    Quadratic([Vec2; 3]),
    Cubic([Vec2; 4]),
}

impl Bezier {
    pub fn controls(&self) -> &[Vec2] {
        match self {
            Bezier::Quadratic(controls) => controls,
            Bezier::Cubic(controls) => controls,
        }
    }

    pub fn scaled(self, scale: Vec2) -> Bezier {
        match self {
            Bezier::Quadratic(controls) => Bezier::Quadratic(controls.map(|control| control * scale)),
            Bezier::Cubic(controls) => Bezier::Cubic(controls.map(|control| control * scale)),
        }
    }

    /// The least distance that four Newton steps from each of five starts come upon.
    pub fn distance(&self, p: Vec2) -> f32 {
        let controls = self.controls();
        let (first, last) = (controls[0], controls[controls.len() - 1]);
        if !p.is_finite() || !controls.iter().all(|control| control.is_finite()) {
            return CANONICAL_NAN;
        }
        let mut best = min(length(first - p), length(last - p));
        if controls.iter().all(|control| control.x == first.x && control.y == first.y) {
            return best;
        }
        for mut t in [0.0, 0.25, 0.5, 0.75, 1.0] {
            for step in 0..=4 {
                let offset = self.point(t) - p;
                best = min(best, length(offset));
                if step == 4 {
                    break;
                }
                // A step that stays where it is would only repeat itself.
                let Some(next) = self.newton_step(t, offset).filter(|&next| next != t) else { break };
                t = next;
            }
        }
        best
    }

    fn newton_step(&self, t: f32, offset: Vec2) -> Option<f32> {
        let (tangent, curvature) = self.derivatives(t);
        let value = dot(offset, tangent);
        let slope = dot(tangent, tangent) + dot(offset, curvature);
        let next = t - value / slope;
        (slope.is_finite() && next.is_finite()).then(|| saturate(next))
    }

    fn point(&self, t: f32) -> Vec2 {
        let s = 1.0 - t;
        match *self {
            Bezier::Quadratic([first, ..]) | Bezier::Cubic([first, ..]) if t == 0.0 => first,
            Bezier::Quadratic([.., last]) | Bezier::Cubic([.., last]) if t == 1.0 => last,
            Bezier::Quadratic([a, b, c]) => a * (s * s) + b * ((s + s) * t) + c * (t * t),
            Bezier::Cubic([a, b, c, d]) => {
                a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
            }
        }
    }

    fn derivatives(&self, t: f32) -> (Vec2, Vec2) {
        let s = 1.0 - t;
        match *self {
            Bezier::Quadratic([a, b, c]) => {
                let bend = a - (b + b) + c;
                ((b - a) * (s + s) + (c - b) * (t + t), bend + bend)
            }
            Bezier::Cubic([a, b, c, d]) => (
                (b - a) * (3.0 * s * s) + (c - b) * (6.0 * s * t) + (d - c) * (3.0 * t * t),
                (a - (b + b) + c) * (6.0 * s) + (b - (c + c) + d) * (6.0 * t),
            ),
        }
    }
}
