//! From the world to the picture.

use glam::{Mat3, Quat, Vec2, Vec3};
use retablo_base::View;

/// The least and the greatest zoom.
const ZOOMS: [f32; 2] = [0.1, 20.0];

/// Its columns are the picture's right, its up, and the way to the viewer.
pub fn axes(view: View) -> Mat3 {
    let (around, above) = (view.around.to_radians(), view.above.to_radians());
    Mat3::from_quat(Quat::from_rotation_y(around) * Quat::from_rotation_x(-above))
}

/// The nearest view that can be taken: never upside down, nor from below `lowest` degrees.
pub fn within_reach(View { around, above, zoom }: View, lowest: f32) -> View {
    let or = |value: f32, fallback: f32| if value.is_finite() { value } else { fallback };
    View {
        around: or(around, 0.0) % 360.0,
        above: or(above, 0.0).clamp(lowest, 90.0),
        zoom: or(zoom, 1.0).clamp(ZOOMS[0], ZOOMS[1]),
    }
}

/// A perspective projection to pixels from the top left.
///
/// The third coordinate is nearness. It is the logarithm of the distance, scaled so that a small ball
/// is as many pixels deep as it is wide.
#[derive(Clone, Copy)]
pub struct Camera {
    pub size: Vec2,
    pub axes: Mat3,
    /// The point that it looks straight at, and the pixel where that falls.
    pub target: Vec3,
    pub centre: Vec2,
    pub distance: f32,
    /// The focal length in pixels.
    pub focal: f32,
}

impl Camera {
    pub fn eye(&self) -> Vec3 {
        self.target + self.axes.z_axis * self.distance
    }

    /// How far ahead of the camera `point` is.
    pub fn depth(&self, point: Vec3) -> f32 {
        self.distance - self.axes.z_axis.dot(point - self.target)
    }

    /// Whether `point` is far enough ahead to be projected.
    pub fn sees(&self, point: Vec3) -> bool {
        self.depth(point) > 0.15 * self.distance
    }

    /// The pixels that a metre covers at `point`.
    pub fn scale(&self, point: Vec3) -> f32 {
        self.focal / self.depth(point)
    }

    pub fn project(&self, point: Vec3) -> Vec3 {
        let (depth, offset) = (self.depth(point), point - self.target);
        let across = Vec2::new(self.axes.x_axis.dot(offset), -self.axes.y_axis.dot(offset));
        (self.centre + across * self.focal / depth).extend(self.focal * (self.distance / depth).ln())
    }

    /// The projection of small steps from `point`.
    pub fn derivative(&self, point: Vec3) -> Mat3 {
        let (depth, offset) = (self.depth(point), point - self.target);
        let row = |axis: Vec3| axis + self.axes.z_axis * axis.dot(offset) / depth;
        Mat3::from_cols(row(self.axes.x_axis), row(-self.axes.y_axis), self.axes.z_axis).transpose()
            * (self.focal / depth)
    }
}
