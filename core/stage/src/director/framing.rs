//! One way to take a shot: a track for the camera, and the window that holds the subject all along it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use retablo_base::View;

use super::subject::{Ball, Subject};
use super::track::Track;
use crate::camera::{self, Camera};

/// The camera stands this many times the subject's size away, which makes for a mild perspective.
const DISTANCE: f32 = 3.0;
/// The share of the subject's width left free on each side.
const SIDE_MARGIN: f32 = 0.05;
/// The directions, from straight down to straight up, in which the subject's profile is measured.
const PROFILE: usize = 13;

/// The top left and bottom right of what must show, in metres from where the camera looks.
type Window = [Vec2; 2];

pub struct Framing {
    /// Its zoom is how much tighter this framing is than one that holds the subject from all round.
    view: View,
    distance: f32,
    /// An orbit turns about where this looks.
    track: Track,
    window: Window,
    /// The outermost balls, each turned about the vertical until it lies along X.
    profile: [Ball; PROFILE],
    /// The shares of the subject's height left free above and below it.
    margins: [f32; 2],
}

impl Framing {
    /// Fitted from `view` alone, for a picture that will not be turned.
    pub fn snug(subject: &Subject, view: View) -> Self {
        let framing = Self::new(Track::still(subject), subject, view);
        let balls = subject.moments.iter().flat_map(|moment| &moment.balls);
        Self { window: framing.seen(balls, framing.track.at_moment(0).0), view, ..framing }
    }

    pub fn new(mut track: Track, subject: &Subject, view: View) -> Self {
        let offsets = subject.moments.iter().enumerate().flat_map(|(index, moment)| {
            let (target, back) = track.at_moment(index);
            moment.balls.iter().map(move |&(centre, radius)| ((centre - target) / back, radius / back))
        });
        let balls: Vec<Ball> = offsets.collect();
        let (low, high) = balls.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), (centre, radius)| {
            (low.min(centre - radius), high.max(centre + radius))
        });
        let middle = low.midpoint(high);
        track.shift(middle);

        let profile = profile(&balls, middle);
        let extent = profile.iter().map(|(centre, radius)| centre.abs().max_element() + radius).fold(1e-4, f32::max);
        let mut framing = Self {
            view,
            distance: DISTANCE * 2.0 * extent,
            track,
            window: Window::default(),
            profile,
            margins: subject.margins,
        };
        let (own, round) = (framing.seen(&balls, middle), framing.all_round(view.above));
        framing.window = [0, 1].map(|corner| Vec2::new(round[corner].x, own[corner].y));
        framing.view.zoom = (round[0].y / own[0].y).max(round[1].y / own[1].y).max(1.0);
        framing
    }

    fn seen<'a>(&self, balls: impl IntoIterator<Item = &'a Ball>, target: Vec3) -> Window {
        let to_view = camera::axes(self.view).transpose();
        self.window_of(balls.into_iter().map(|&(centre, radius)| (to_view * (centre - target), radius)))
    }

    /// The window that holds the subject from every side, looking down by `above` degrees.
    fn all_round(&self, above: f32) -> Window {
        let to_view = camera::axes(View::from(0.0, above)).transpose();
        self.window_of(self.profile.iter().flat_map(|&(centre, radius)| {
            [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
                .map(|way| (to_view * (way * centre.x).with_y(centre.y), radius))
        }))
    }

    /// `balls` are in the camera's axes.
    fn window_of(&self, balls: impl Iterator<Item = Ball>) -> Window {
        let [mut low, mut high] = [Vec2::splat(-1e-4), Vec2::splat(1e-4)];
        for (centre, radius) in balls {
            let (point, nearness) = (centre.xy() * Vec2::new(1.0, -1.0), self.distance / (self.distance - centre.z));
            (low, high) = (low.min((point - radius) * nearness), high.max((point + radius) * nearness));
        }
        let [above, below] = self.margins.map(|margin| (high - low) * Vec2::new(SIDE_MARGIN, margin));
        [low - above, high + below]
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// The pixels that a metre covers where it looks, when it stands nearest.
    pub fn scale(&self, size: Vec2) -> f32 {
        (size / (self.window[1] - self.window[0])).min_element()
    }

    pub fn camera(&self, time: f64, size: Vec2) -> Camera {
        let (scale, (target, back)) = (self.scale(size), self.track.at(time));
        let spare = size - (self.window[1] - self.window[0]) * scale;
        Camera {
            size,
            axes: camera::axes(self.view),
            target,
            centre: spare * Vec2::new(0.5, 0.58) - self.window[0] * scale,
            distance: self.distance * back,
            focal: scale * self.distance,
        }
    }

    /// The same shot from another side. Going round never changes the subject's size or place, and
    /// going up only shrinks it if it would not fit.
    pub fn orbit(&self, view: View, time: f64, size: Vec2) -> Camera {
        // Level is above the floor, and so is a close shot's own low angle.
        let view = camera::within_reach(view, self.view.above.min(0.0));
        let own = self.camera(time, size);
        let [low, high] = self.all_round(view.above).map(|corner| corner * self.scale(size) / self.view.zoom);
        let room = (own.centre / -low).min((size - own.centre) / high).min_element();
        let fit = if view.above == self.view.above { 1.0 } else { room.min(1.0) };
        Camera { axes: camera::axes(view), focal: own.focal * (fit * view.zoom / self.view.zoom), ..own }
    }
}

fn profile(balls: &[Ball], middle: Vec3) -> [Ball; PROFILE] {
    let directions: [Vec2; PROFILE] = std::array::from_fn(|index| {
        Vec2::from_angle(std::f32::consts::PI * (index as f32 / (PROFILE - 1) as f32 - 0.5))
    });
    let mut farthest = [(f32::MIN, (Vec3::ZERO, 0.0)); PROFILE];
    for &(centre, radius) in balls {
        let turned = Vec2::new((centre - middle).xz().length(), centre.y - middle.y);
        for (direction, farthest) in directions.iter().zip(&mut farthest) {
            let reach = direction.dot(turned) + radius;
            if reach > farthest.0 {
                *farthest = (reach, (turned.extend(0.0), radius));
            }
        }
    }
    farthest.map(|(_, ball)| ball)
}
