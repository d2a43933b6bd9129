//! Outlines as scissors, fingers and a pen leave them.

use glam::{Vec2, vec2};
use retablo_canvas::{Path, shapes};

use super::{Dice, curve, outline};
use crate::geometry::{Area, clock};

impl Dice {
    /// A box cut out with scissors: a little out of square, in a few straight snips a side.
    pub fn cut(&mut self, area: Area) -> Option<Path> {
        let skew = (area.size().min_element() * 0.04).min(4.0);
        let corners = area.corners().map(|corner| corner + self.nudge(skew));
        outline(self.roughen(&corners, 110.0, skew * 0.45))
    }

    /// A polygon torn by hand.
    pub fn torn(&mut self, corners: &[Vec2]) -> Option<Path> {
        let wandering = self.roughen(corners, 46.0, 3.5);
        outline(self.roughen(&wandering, 6.0, 1.5))
    }

    /// A torn polygon, and the coloured face of it, which the tear peels back by an uneven margin.
    pub(super) fn torn_with_core(&mut self, corners: &[Vec2]) -> (Option<Path>, Option<Path>) {
        let wandering = self.roughen(corners, 38.0, 3.8);
        let around = |index: usize| wandering[index % wandering.len()];
        let turning: f32 = (0..wandering.len()).map(|index| around(index).perp_dot(around(index + 1))).sum();
        let widest = (turning.abs().sqrt() * 0.035).min(8.0);
        let peel = |index: usize| {
            let inwards = (around(index + 1) - around(index + wandering.len() - 1)).normalize_or_zero().perp();
            around(index) + inwards * turning.signum() * widest * (0.15 + self.between(0.0, 1.0).powi(2))
        };
        let peeled: Vec<Vec2> = (0..wandering.len()).map(peel).collect();
        (outline(self.roughen(&wandering, 4.0, 1.1)), outline(self.roughen(&peeled, 5.0, 1.2)))
    }

    /// A strip with straight sides whose two ends are torn off.
    pub fn strip(&mut self, area: Area) -> Option<Path> {
        let teeth = (area.height / 7.0).clamp(3.0, 60.0) as usize;
        let mut points = Vec::new();
        for (across, from, to) in [(1.0, 0.0, 1.0), (0.0, 1.0, 0.0)] {
            let slant = self.jitter(5.0);
            for tooth in 0..=teeth {
                let down = from + (to - from) * tooth as f32 / teeth as f32;
                points.push(area.at(across, down) + vec2(self.jitter(2.6) + slant * (down - 0.5), 0.0));
            }
        }
        outline(points)
    }

    /// A disc cut out with scissors.
    pub fn cut_disc(&mut self, center: impl Into<Vec2>, radius: f32) -> Option<Path> {
        let (center, snips) = (center.into(), (radius.sqrt() * 3.0).clamp(10.0, 56.0) as usize);
        outline((0..snips).map(|snip| {
            let turns = (snip as f32 + self.jitter(0.3)) / snips as f32;
            center + clock(turns) * (radius + self.jitter((radius * 0.015).min(2.0)))
        }))
    }

    /// A rounded, uneven shape that roughly fills `area`.
    pub fn blob(&mut self, area: Area, lobes: usize, unevenness: f32) -> Option<Path> {
        let point = |lobe| {
            let reach = area.size() / 2.0 * (1.0 - self.between(0.0, unevenness));
            (area.center() + clock(lobe as f32 / lobes as f32) * reach).into()
        };
        shapes::blob(&(0..lobes).map(point).collect::<Vec<_>>())
    }

    /// A straight line as a hand draws it.
    pub fn ruled(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Path> {
        let (from, to) = (from.into(), to.into());
        let steps = (from.distance(to) / 70.0).clamp(2.0, 24.0) as usize;
        let point = |step| from.lerp(to, step as f32 / steps as f32) + self.nudge(1.1);
        curve((0..=steps).map(point))
    }

    /// Adds a point about every `step` along each side, up to `reach` off it.
    fn roughen(&mut self, corners: &[Vec2], step: f32, reach: f32) -> Vec<Vec2> {
        let mut points = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let count = (from.distance(to) / step).clamp(1.0, 200.0).round() as usize;
            let normal = (to - from).normalize_or_zero().perp();
            points.push(from);
            for index in 1..count {
                let along = (index as f32 + self.jitter(0.35)) / count as f32;
                points.push(from.lerp(to, along) + normal * self.jitter(reach));
            }
        }
        points
    }
}
