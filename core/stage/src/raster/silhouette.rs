//! A solid as the picture sees it: for any pixel, how far outside it is and where its ray lands.
//!
//! Each shape is solved in its own space, where its balls are round and its block is a cube. One
//! matrix takes that space to pixels and nearness.

use glam::{Mat2, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::lanes::{Lanes, Pixels, Triple, share, sqrt};

pub enum Silhouette {
    Taper(Taper),
    Block(Block),
}

/// Where rays meet a surface.
pub struct Hit {
    pub nearness: Lanes,
    /// Of any length, in the axes that [`Silhouette::normal_axes`] gives.
    pub normal: Triple,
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
        }
    }

    #[inline(always)]
    fn locate(&self, pixels: Pixels) -> [Lanes; 2] {
        let (x, y) = (pixels.x - self.origin.x, pixels.y - self.origin.y);
        let (across, down) = (self.from_pixels.x_axis, self.from_pixels.y_axis);
        [x * across.x + y * down.x, x * across.y + y * down.y]
    }

    fn reach(&self, direction: Vec3) -> f32 {
        let to_pixels = self.from_pixels.inverse();
        let own = (to_pixels.transpose() * direction.xy()).extend(0.0) + self.to_nearness * direction.z;
        let start = self.radius * own.length();
        let end = own.xz().dot(self.end) + (self.radius + self.growth) * own.length();
        self.origin.dot(direction) + start.max(end)
    }

    #[inline(always)]
    fn distance(&self, pixels: Pixels) -> Lanes {
        let [x, y] = self.locate(pixels);
        // The ball of the sweep whose rim is nearest.
        let along = if self.seen_side > 0.0 {
            share((x + y.abs() * self.flare) * self.end.x.recip())
        } else {
            Lanes::splat(f32::from(self.growth > 0.0))
        };
        let radius = self.radius + along * self.growth;
        let (x, y) = (x - along * self.end.x + 1e-6 * radius, y + 1e-6 * radius);
        let (across, down) = (self.from_pixels.x_axis, self.from_pixels.y_axis);
        let gradient = [x * across.x + y * across.y, x * down.x + y * down.y];
        let length = sqrt(x * x + y * y);
        (length - radius) * length / sqrt(gradient[0] * gradient[0] + gradient[1] * gradient[1])
    }

    #[inline(always)]
    fn hit(&self, pixels: Pixels) -> Hit {
        let [x, y] = self.locate(pixels);
        let mut along = Lanes::ZERO;
        if self.side > 0.0 {
            // The ball of the sweep that rises highest over this point.
            let lead = x * self.end.x + self.radius * self.growth;
            let outside = x * x + y * y - self.radius * self.radius;
            let height = sqrt((lead * lead - self.seen_side * outside) * self.side.recip());
            along = share((lead + self.end.y * height) * self.seen_side.recip());
        }
        let (offset, radius) = (x - along * self.end.x, self.radius + along * self.growth);
        let height = sqrt(radius * radius - offset * offset - y * y);
        let nearness = self.origin.z + Triple { x, y, z: along * self.end.y + height }.dot(self.to_nearness);
        Hit { nearness, normal: Triple { x: offset, y, z: height } }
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

    #[inline(always)]
    fn distance(&self, pixels: Pixels) -> Lanes {
        let (x, y) = (pixels.x - self.origin.x, pixels.y - self.origin.y);
        let beyond = |(normal, half): (Vec2, f32)| (x * normal.x + y * normal.y).abs() - half;
        beyond(self.sides[0]).max(beyond(self.sides[1])).max(beyond(self.sides[2]))
    }

    fn hit(&self, pixels: Pixels) -> Hit {
        let offset = Triple { x: pixels.x - self.origin.x, y: Lanes::splat(pixels.y - self.origin.y), z: Lanes::ZERO };
        let (start, ray) = (offset.transformed(&self.from_screen), self.from_screen.z_axis);
        // A face seen edge on says nothing about depth.
        let edge_on = 1e-3 * ray.length();
        let exit = |start: Lanes, ray: f32| {
            if ray.abs() < edge_on { Lanes::INFINITY } else { (1.0 - start * ray.signum()) * ray.abs().recip() }
        };
        let (x, y, z) = (exit(start.x, ray.x), exit(start.y, ray.y), exit(start.z, ray.z));
        let first = x.min(y).min(z);
        // Faces share the pixels along an edge between them.
        let face = |exit: Lanes| share(1.0 - (exit - first) * 0.4);
        Hit { nearness: self.origin.z + first, normal: Triple { x: face(x), y: face(y), z: face(z) } }
    }
}

impl Silhouette {
    /// Takes a hit's normal to the shape's own space.
    pub fn normal_axes(&self) -> Mat3 {
        match self {
            Self::Taper(taper) => taper.to_own,
            Self::Block(block) => {
                let lengths = Vec3::from([0, 1, 2].map(|axis| block.to_screen.col(axis).length()));
                Mat3::from_diagonal(lengths * block.from_screen.z_axis.signum())
            }
        }
    }

    /// How many pixels outside the outline they are.
    #[inline(always)]
    pub fn distance(&self, pixels: Pixels) -> Lanes {
        match self {
            Self::Taper(taper) => taper.distance(pixels),
            Self::Block(block) => block.distance(pixels),
        }
    }

    /// Just outside the outline, this gives the nearest point of the rim.
    #[inline(always)]
    pub fn hit(&self, pixels: Pixels) -> Hit {
        match self {
            Self::Taper(taper) => taper.hit(pixels),
            Self::Block(block) => block.hit(pixels),
        }
    }

    /// How far it reaches along `direction`, in pixels and nearness.
    pub fn reach(&self, direction: Vec3) -> f32 {
        match self {
            Self::Taper(taper) => taper.reach(direction),
            Self::Block(block) => block.reach(direction),
        }
    }
}
