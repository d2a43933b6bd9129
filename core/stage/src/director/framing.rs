//! One way to take a shot: a path for the camera, and the window that holds the subject all along it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use retablo_base::Size;

use super::subject::Subject;
use crate::camera::{Camera, View};

/// The camera stands this many times the subject's height away, which makes for a mild perspective.
const DISTANCE: f32 = 3.2;
/// The spread, in seconds, of the bell curve that smooths a traveller's path.
const SMOOTHING: f64 = 0.42;

pub struct Framing {
    view: View,
    distance: f32,
    /// Where it looks, at even steps between the two times.
    path: Vec<Vec3>,
    times: [f64; 2],
    /// The top left and bottom right of what must show, in metres from where it looks.
    window: [Vec2; 2],
}

impl Framing {
    pub fn still(subject: &Subject, view: View) -> Self {
        let centres = || subject.moments.iter().map(|moment| moment.centre);
        let middle = centres().fold(Vec3::MAX, Vec3::min).midpoint(centres().fold(Vec3::MIN, Vec3::max));
        Self::along(vec![middle], subject, view)
    }

    pub fn tracking(subject: &Subject, view: View) -> Self {
        let last = subject.moments.len() - 1;
        let step = (subject.times[1] - subject.times[0]) / last.max(1) as f64;
        let spread =
            (SMOOTHING / step.max(1e-3) * if subject.is_close { 0.5 } else { 1.0 }).min(last as f64).max(0.1) as f32;
        let reach = (3.0 * spread).ceil() as isize;
        let weights: Vec<_> =
            (-reach..=reach).map(|offset| (offset, (-0.5 * (offset as f32 / spread).powi(2)).exp())).collect();
        let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
        let smoothed = |index: usize| {
            let centre = |offset: isize| subject.moments[index.saturating_add_signed(offset).min(last)].centre;
            let point = weights.iter().map(|&(offset, weight)| centre(offset) * weight).sum::<Vec3>() / total;
            // The horizon holds still, so that a jump reads as one.
            if subject.is_close { point } else { point.with_y(subject.moments[0].centre.y) }
        };
        Self::along((0..=last).map(smoothed).collect(), subject, view)
    }

    fn along(path: Vec<Vec3>, subject: &Subject, view: View) -> Self {
        let to_view = view.axes().transpose();
        let balls = || {
            subject.moments.iter().enumerate().flat_map(|(index, moment)| {
                let target = path[index.min(path.len() - 1)];
                moment.balls.iter().map(move |&(centre, radius)| (to_view * (centre - target), radius))
            })
        };
        let extent = balls().fold(Vec3::splat(1e-4), |extent, (centre, radius)| extent.max(centre.abs() + radius));
        let distance = DISTANCE * (2.0 * extent.y).max(extent.x).max(2.0 * extent.z);
        let [mut low, mut high] = [Vec2::splat(-1e-4), Vec2::splat(1e-4)];
        for (centre, radius) in balls() {
            let (point, nearness) = (centre.xy() * Vec2::new(1.0, -1.0), distance / (distance - centre.z));
            (low, high) = (low.min((point - radius) * nearness), high.max((point + radius) * nearness));
        }
        let size = high - low;
        let below = if subject.is_close { 0.0 } else { 0.07 };
        let window = [low - size * Vec2::new(0.06, 0.05 + subject.headroom), high + size * Vec2::new(0.06, below)];
        Self { view, distance, path, times: subject.times, window }
    }

    /// The pixels that a metre covers where it looks.
    pub fn scale(&self, size: Size) -> f32 {
        (pixels(size) / (self.window[1] - self.window[0])).min_element()
    }

    pub fn camera(&self, time: f64, size: Size) -> Camera {
        let (scale, size) = (self.scale(size), pixels(size));
        let spare = size - (self.window[1] - self.window[0]) * scale;
        Camera {
            size,
            axes: self.view.axes(),
            target: self.target(time),
            centre: spare * Vec2::new(0.5, 0.58) - self.window[0] * scale,
            distance: self.distance,
            focal: scale * self.distance,
        }
    }

    fn target(&self, time: f64) -> Vec3 {
        let last = self.path.len() - 1;
        let share = ((time - self.times[0]) / (self.times[1] - self.times[0]).max(1e-9)).clamp(0.0, 1.0);
        let index = share * last as f64;
        self.path[index as usize].lerp(self.path[last.min(index as usize + 1)], index.fract() as f32)
    }
}

fn pixels(size: Size) -> Vec2 {
    Vec2::new(size.width as f32, size.height as f32)
}
