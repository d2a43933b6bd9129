//! The path of a camera through a shot.

use glam::{Vec3, Vec4, Vec4Swizzles};

use super::subject::Subject;

/// The spread, in seconds, of the bell curve that smooths the path: after a face, a traveller, and a whole cast.
const CLOSE: f64 = 0.21;
const TRAVELLER: f64 = 0.42;
const CAST: f64 = 0.8;

/// At even steps between two times, the point that it looks at, and in W how many times farther it stands than at its nearest.
pub struct Track {
    points: Vec<Vec4>,
    times: [f64; 2],
}

impl Track {
    pub fn still(subject: &Subject) -> Self {
        Self { points: vec![subject.moments[0].centre.extend(1.0)], times: subject.times }
    }

    /// It keeps up with the subject, and draws back as a cast spreads out.
    pub fn following(subject: &Subject) -> Self {
        let (moments, last) = (&subject.moments, subject.moments.len() - 1);
        let step = (subject.times[1] - subject.times[0]) / last.max(1) as f64;
        let seconds = match (subject.is_close, subject.is_group) {
            (true, _) => CLOSE,
            (_, true) => CAST,
            _ => TRAVELLER,
        };
        let spread = (seconds / step.max(1e-3)).min(last as f64).max(0.1) as f32;
        let reach = (3.0 * spread).ceil() as isize;
        let weights: Vec<_> =
            (-reach..=reach).map(|offset| (offset, (-0.5 * (offset as f32 / spread).powi(2)).exp())).collect();
        let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
        let smoothed = |index: usize| {
            let point = |offset: isize| {
                let moment = &moments[index.saturating_add_signed(offset).min(last)];
                moment.centre.extend(moment.spread)
            };
            let point = weights.iter().map(|&(offset, weight)| point(offset) * weight).sum::<Vec4>() / total;
            // The horizon holds still, so that a jump reads as one.
            if subject.is_close { point } else { point.with_y(moments[0].centre.y) }
        };
        let mut points: Vec<Vec4> = (0..=last).map(smoothed).collect();
        let nearest = points.iter().map(|point| point.w).fold(f32::MAX, f32::min);
        points.iter_mut().for_each(|point| point.w /= nearest);
        Self { points, times: subject.times }
    }

    /// Where it looks at the subject's moment of that number, and how far back it stands.
    pub fn at_moment(&self, index: usize) -> (Vec3, f32) {
        let point = self.points[index.min(self.points.len() - 1)];
        (point.xyz(), point.w)
    }

    pub fn at(&self, time: f64) -> (Vec3, f32) {
        let last = self.points.len() - 1;
        let share = ((time - self.times[0]) / (self.times[1] - self.times[0]).max(1e-9)).clamp(0.0, 1.0);
        let index = share * last as f64;
        let point = self.points[index as usize].lerp(self.points[last.min(index as usize + 1)], index.fract() as f32);
        (point.xyz(), point.w)
    }

    /// Moves where it looks, by more where it stands farther back.
    pub fn shift(&mut self, by: Vec3) {
        self.points.iter_mut().for_each(|point| *point += (by * point.w).extend(0.0));
    }
}
