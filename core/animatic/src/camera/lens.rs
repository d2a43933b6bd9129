//! What no sliding of planes can show: lines that converge, and the bulge of a fish-eye.

use glam::{FloatExt, Vec2, vec2};
use retablo_base::Size;
use retablo_canvas::Surface;

use crate::geometry::Area;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distortion {
    /// How much larger things are at the right edge, and at the bottom edge.
    pub keystone: Vec2,
    pub bulge: f32,
}

impl Distortion {
    pub const NONE: Self = Self { keystone: Vec2::ZERO, bulge: 0.0 };

    pub fn towards(self, other: Self, progress: f32) -> Self {
        let bulge = self.bulge.lerp(other.bulge, progress).max(0.0);
        Self { keystone: self.keystone.lerp(other.keystone, progress), bulge }
    }

    /// The point of the undistorted picture that is shown at `point`.
    fn straight(self, frame: Area, point: Vec2) -> Vec2 {
        let (half, offset) = (frame.size() / 2.0, point - frame.center());
        let offset = offset * self.stretch(offset.length() / half.length());
        frame.center() + offset / (1.0 + self.keystone.dot(offset / half)).max(0.3)
    }

    /// Where `point` of the undistorted picture is shown.
    pub fn bent(self, frame: Area, point: Vec2) -> Vec2 {
        if self == Self::NONE {
            return point;
        }
        let (half, offset) = (frame.size() / 2.0, point - frame.center());
        let offset = offset / (1.0 - self.keystone.dot(offset / half)).max(0.3);
        let wanted = offset.length() / half.length();
        let newton = |radius: f32, _| {
            let slope = self.stretch(radius) + 2.0 * self.bulge * radius * radius;
            radius - (radius * self.stretch(radius) - wanted) / slope
        };
        frame.center() + offset / self.stretch((0..6).fold(wanted, newton))
    }

    /// `radius` is 1 at the corners.
    fn stretch(self, radius: f32) -> f32 {
        1.0 + self.bulge * (radius * radius - 0.4)
    }

    /// How much more than the frame must be drawn for its corners to have something to show.
    /// It goes by steps, so that kept pixels serve for many frames of a move.
    pub fn overscan(self, frame: Area) -> Vec2 {
        if self == Self::NONE {
            return Vec2::ONE;
        }
        let reach = |corner| ((self.straight(frame, corner) - frame.center()) / frame.size() * 2.0).abs();
        (frame.corners().map(reach).into_iter().fold(Vec2::ONE, Vec2::max) * 8.0).ceil() / 8.0
    }

    /// `flat` has the picture of `size` in its middle, where the sheet lies at `frame`, and the overscan round it.
    pub fn apply(self, flat: Surface, size: Size, frame: Area) -> Surface {
        if self == Self::NONE {
            return flat;
        }
        let margin = vec2((flat.size().width - size.width) as f32, (flat.size().height - size.height) as f32) / 2.0;
        flat.warped_to(size, &|x, y| (self.straight(frame, vec2(x, y)) + margin).into())
    }
}
