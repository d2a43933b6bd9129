//! A solid as the picture sees it: for any pixel, how far outside it is and where its ray lands.
//!
//! Each shape is solved in its own space, where its balls are round and its block is a cube. One
//! matrix takes that space to pixels and nearness.

use glam::{Mat2, Mat3, Vec2, Vec3, Vec3Swizzles};

pub enum Silhouette {
    Taper(Taper),
    Block(Block),
}

/// Where a ray meets a surface.
pub struct Hit {
    pub nearness: f32,
    /// In the shape's own space, of any length.
    pub normal: Vec3,
}

pub trait Surface {
    /// How many pixels outside the outline `pixel` is. Anything under -0.5 only means inside.
    fn distance(&self, pixel: Vec2) -> f32;

    /// Just outside the outline, this gives the nearest point of the rim.
    fn hit(&self, pixel: Vec2) -> Hit;
}

/// A taper in axes where rays run along -Z and its far end lies in the plane of X and Z.
pub struct Taper {
    origin: Vec3,
    from_pixels: Mat2,
    to_own: Mat3,
    to_nearness: Vec3,
    end: Vec2,
    radius: f32,
    growth: f32,
    /// The squared length of its straight sides: in the picture, and in space.
    seen_side: f32,
    side: f32,
    /// How much the sides flare in the picture.
    flare: f32,
    /// The most that half a pixel can measure.
    half_pixel: f32,
}

impl Taper {
    /// `origin` and `to_screen` place the shape's own space, in which `end` is given. The third row
    /// of `to_screen` may be zero, as for a shadow.
    pub fn new(origin: Vec3, to_screen: Mat3, end: Vec3, radii: [f32; 2]) -> Self {
        let [across, down, near] = [0, 1, 2].map(|row| to_screen.row(row));
        let ray = across.cross(down).normalize_or(Vec3::Z);
        let ray = if ray.dot(near) < 0.0 { -ray } else { ray };
        let along = end.reject_from_normalized(ray);
        let along = if along.length() > 1e-3 * radii[0] { along.normalize() } else { ray.any_orthonormal_vector() };
        let to_own = Mat3::from_cols(along, ray.cross(along), ray);
        let to_screen = to_screen * to_own;
        let (mut origin, mut end) = (origin, Vec2::new(end.dot(along).max(0.0), end.dot(ray)));
        let (mut radius, mut growth) = (radii[0], radii[1] - radii[0]);

        // When one end hides the rest, only that ball is left.
        let nested = end.length_squared() <= growth * growth + 1e-6 * radius * radius;
        if nested || (end.x <= growth.abs() && growth * end.y >= 0.0) {
            if growth > 0.0 || (growth == 0.0 && end.y > 0.0) {
                origin += to_screen * Vec3::new(end.x, 0.0, end.y);
                radius += growth;
            }
            (end, growth) = (Vec2::ZERO, 0.0);
        }
        let side = end.length_squared() - growth * growth;
        let seen_side = end.x * end.x - growth * growth;
        let seen_side = seen_side.abs().max(1e-4 * side).copysign(seen_side);
        let from_pixels = Mat2::from_cols(to_screen.x_axis.xy(), to_screen.y_axis.xy()).inverse();
        Self {
            origin,
            from_pixels,
            to_own,
            to_nearness: to_screen.row(2),
            end,
            radius,
            growth,
            seen_side,
            side,
            flare: growth / seen_side.max(1e-12).sqrt(),
            half_pixel: 0.5 * Vec2::new(from_pixels.x_axis.length(), from_pixels.y_axis.length()).length(),
        }
    }

    /// The share of the way to the end of the ball whose rim is nearest to `point`.
    fn rim_share(&self, point: Vec2) -> f32 {
        if self.seen_side > 0.0 {
            ((point.x + point.y.abs() * self.flare) / self.end.x).clamp(0.0, 1.0)
        } else {
            f32::from(self.growth > 0.0)
        }
    }

    /// The true distance, even deep inside.
    pub fn exact_distance(&self, pixel: Vec2) -> f32 {
        let (offset, radius) = self.offset_from_axis(pixel);
        self.distance_from_ball(offset, radius)
    }

    fn offset_from_axis(&self, pixel: Vec2) -> (Vec2, f32) {
        let point = self.from_pixels * (pixel - self.origin.xy());
        let share = self.rim_share(point);
        (Vec2::new(point.x - share * self.end.x, point.y), self.radius + share * self.growth)
    }

    fn distance_from_ball(&self, offset: Vec2, radius: f32) -> f32 {
        let offset = offset + 1e-6 * radius;
        let gradient = Vec2::new(self.from_pixels.x_axis.dot(offset), self.from_pixels.y_axis.dot(offset));
        let length = offset.length();
        (length - radius) * length / gradient.length()
    }

    fn reach(&self, direction: Vec3) -> f32 {
        let to_pixels = self.from_pixels.inverse();
        let own = (to_pixels.transpose() * direction.xy()).extend(0.0) + self.to_nearness * direction.z;
        let start = self.radius * own.length();
        let end = own.xz().dot(self.end) + (self.radius + self.growth) * own.length();
        self.origin.dot(direction) + start.max(end)
    }
}

impl Surface for Taper {
    #[inline]
    fn distance(&self, pixel: Vec2) -> f32 {
        let (offset, radius) = self.offset_from_axis(pixel);
        let core = radius - self.half_pixel;
        if core > 0.0 && offset.length_squared() < core * core { -1.0 } else { self.distance_from_ball(offset, radius) }
    }

    #[inline]
    fn hit(&self, pixel: Vec2) -> Hit {
        let point = self.from_pixels * (pixel - self.origin.xy());
        let mut share = 0.0;
        if self.side > 0.0 {
            // The ball of the sweep that rises highest over this point.
            let lead = point.x * self.end.x + self.radius * self.growth;
            let outside = point.length_squared() - self.radius * self.radius;
            let height = ((lead * lead - self.seen_side * outside) / self.side).max(0.0).sqrt();
            share = ((lead + self.end.y * height) / self.seen_side).clamp(0.0, 1.0);
        }
        let (offset, radius) = (Vec2::new(point.x - share * self.end.x, point.y), self.radius + share * self.growth);
        let height = (radius * radius - offset.length_squared()).max(0.0).sqrt();
        let nearness = self.origin.z + self.to_nearness.dot(point.extend(share * self.end.y + height));
        Hit { nearness, normal: self.to_own * offset.extend(height) }
    }
}

pub struct Block {
    origin: Vec3,
    to_screen: Mat3,
    from_screen: Mat3,
    /// For each pair of the outline's sides, its normal and how far each is from the middle.
    sides: [(Vec2, f32); 3],
}

impl Block {
    pub fn new(origin: Vec3, to_screen: Mat3) -> Self {
        let edges = [0, 1, 2].map(|axis| to_screen.col(axis).xy());
        let sides = edges.map(|edge| {
            let normal = edge.perp().normalize_or(Vec2::X);
            (normal, edges.iter().map(|edge| edge.dot(normal).abs()).sum())
        });
        Self { origin, to_screen, from_screen: to_screen.inverse(), sides }
    }

    fn reach(&self, direction: Vec3) -> f32 {
        self.origin.dot(direction) + (self.to_screen.transpose() * direction).abs().element_sum()
    }
}

impl Surface for Block {
    fn distance(&self, pixel: Vec2) -> f32 {
        let offset = pixel - self.origin.xy();
        self.sides.iter().map(|(normal, half)| normal.dot(offset).abs() - half).fold(f32::MIN, f32::max)
    }

    fn hit(&self, pixel: Vec2) -> Hit {
        let start = self.from_screen * (pixel - self.origin.xy()).extend(0.0);
        let ray = self.from_screen.z_axis;
        let inside = Vec3::ONE - start * ray.signum();
        // A face seen edge on says nothing about depth.
        let exits = Vec3::select(ray.abs().cmplt(Vec3::splat(1e-3 * ray.length())), Vec3::INFINITY, inside / ray.abs());
        let first = exits.min_element();
        // Faces share the pixels along an edge between them.
        let shares = (Vec3::ONE - (exits - first) * 0.4).max(Vec3::ZERO);
        let lengths = Vec3::from([0, 1, 2].map(|axis| self.to_screen.col(axis).length()));
        Hit { nearness: self.origin.z + first, normal: shares * lengths * ray.signum() }
    }
}

impl Silhouette {
    /// How far it reaches along `direction`, in pixels and nearness.
    pub fn reach(&self, direction: Vec3) -> f32 {
        match self {
            Self::Taper(taper) => taper.reach(direction),
            Self::Block(block) => block.reach(direction),
        }
    }
}
