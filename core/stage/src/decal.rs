//! Paint that wraps round a solid: faces, stripes, patches of fur.
//!
//! A decal is a set of regions of space, and colours the surface where that passes through them. So it
//! is foreshortened and hidden exactly as the surface is.

use glam::{Affine3A, Vec2, Vec3, Vec3A};

use crate::color::Rgb;
use crate::solid::Place;

const EVERYWHERE: [Vec3; 2] = [Vec3::NEG_INFINITY, Vec3::INFINITY];

pub struct Decal {
    pub from_world: Affine3A,
    /// Its unit of length, in metres.
    pub unit: f32,
    /// Nothing is painted farther than this from its origin.
    reach: f32,
    marks: Vec<Mark>,
}

/// A colour, wherever all the regions meet.
struct Mark {
    color: Rgb,
    regions: Vec<Region>,
    /// The corners of a box round it, which spares most pixels its regions.
    bounds: [Vec3A; 2],
}

#[derive(Clone, Copy)]
pub enum Region {
    /// Farther than `offset` along the unit vector `normal`.
    Beyond {
        normal: Vec3,
        offset: f32,
    },
    Blob {
        centre: Vec3,
        radii: Vec3,
    },
    /// Bands across the unit vector `normal`, the first centred on the origin.
    Stripes {
        normal: Vec3,
        period: f32,
        width: f32,
    },
    /// A circle's line in the plane of X and Y, at any Z.
    Ring {
        centre: Vec2,
        radius: f32,
        half_width: f32,
    },
    Over(Curve),
    Under(Curve),
    /// A line with round ends.
    Along {
        curve: Curve,
        half_length: f32,
        half_width: f32,
    },
}

/// A parabola in the plane of X and Y. A positive `bend` smiles.
#[derive(Clone, Copy)]
pub struct Curve {
    pub middle: Vec2,
    pub slope: f32,
    pub bend: f32,
}

impl Decal {
    /// Paint that is confined to `reach` units around `at`.
    pub fn near(at: Place, reach: f32) -> Self {
        let to_world = Affine3A::from_scale_rotation_translation(Vec3::splat(at.unit), at.rotation, at.position);
        Self { from_world: to_world.inverse(), unit: at.unit, reach, marks: Vec::new() }
    }

    pub fn new(at: Place) -> Self {
        Self::near(at, f32::INFINITY)
    }

    pub fn with(mut self, color: Rgb, regions: &[Region]) -> Self {
        let shared = |[low, high]: [Vec3; 2], [from, to]: [Vec3; 2]| [low.max(from), high.min(to)];
        let bounds = regions.iter().map(Region::bounds).fold(EVERYWHERE, shared).map(Vec3A::from);
        self.marks.push(Mark { color, regions: regions.to_vec(), bounds });
        self
    }

    /// `color` once painted at `point`, where a unit is `sharpness` pixels long.
    pub fn paint(&self, mut color: Rgb, point: Vec3, sharpness: f32) -> Rgb {
        if point.length_squared() > self.reach * self.reach {
            return color;
        }
        let [low, high] = [-0.5, 0.5].map(|pixels| Vec3A::from(point) + pixels / sharpness);
        for mark in self.marks.iter().filter(|mark| (high.cmpge(mark.bounds[0]) & low.cmple(mark.bounds[1])).all()) {
            let cover = mark.regions.iter().try_fold(1.0f32, |cover, region| {
                let own = 0.5 - region.distance(point) * sharpness;
                (own > 0.0).then(|| cover.min(own))
            });
            if let Some(cover) = cover {
                color = color.mix(mark.color, cover);
            }
        }
        color
    }
}

impl Region {
    pub fn beyond(direction: [f32; 3], offset: f32) -> Self {
        Self::Beyond { normal: Vec3::from(direction).normalize(), offset }
    }

    pub fn blob(centre: [f32; 3], radii: [f32; 3]) -> Self {
        Self::Blob { centre: centre.into(), radii: radii.into() }
    }

    /// An ellipse in the plane of X and Y, at any Z.
    pub fn oval([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self::blob([x, y, 0.0], [width, height, 1e4])
    }

    pub fn ring(centre: [f32; 2], radius: f32, half_width: f32) -> Self {
        Self::Ring { centre: centre.into(), radius, half_width }
    }

    pub fn stripes(direction: [f32; 3], period: f32, width: f32) -> Self {
        Self::Stripes { normal: Vec3::from(direction).normalize(), period, width }
    }

    /// The corners of a box that holds it.
    fn bounds(&self) -> [Vec3; 2] {
        let around = |centre: Vec3, half: Vec3| [centre - half, centre + half];
        match *self {
            Self::Blob { centre, radii } => around(centre, radii.abs()),
            Self::Ring { centre, radius, half_width } => {
                around(centre.extend(0.0), Vec2::splat(radius + half_width).extend(f32::INFINITY))
            }
            Self::Beyond { normal, offset } => {
                let edge = |sign: f32, far| Vec3::select(normal.cmpeq(Vec3::splat(sign)), normal * offset, far);
                [edge(1.0, Vec3::NEG_INFINITY), edge(-1.0, Vec3::INFINITY)]
            }
            Self::Along { curve, half_length, half_width } => {
                around(curve.middle.extend(0.0), Vec3::INFINITY.with_x(half_length + half_width))
            }
            Self::Stripes { .. } | Self::Over(_) | Self::Under(_) => EVERYWHERE,
        }
    }

    /// Negative inside, and close to the true distance near the edge.
    fn distance(&self, point: Vec3) -> f32 {
        match *self {
            Self::Beyond { normal, offset } => offset - normal.dot(point),
            Self::Blob { centre, radii } => {
                let scaled = (point - centre) / radii;
                let length = scaled.length().max(1e-6);
                (length - 1.0) * length / (scaled / radii).length().max(1e-6)
            }
            Self::Stripes { normal, period, width } => {
                let turns = normal.dot(point).abs() / period;
                (turns - (turns + 0.5) as u32 as f32).abs() * period - width / 2.0
            }
            Self::Ring { centre, radius, half_width } => {
                (point.truncate().distance(centre) - radius).abs() - half_width
            }
            Self::Over(curve) => -curve.height_over(point.x, point.y),
            Self::Under(curve) => curve.height_over(point.x, point.y),
            Self::Along { curve, half_length, half_width } => {
                let x = point.x.clamp(curve.middle.x - half_length, curve.middle.x + half_length);
                Vec2::new(point.x - x, curve.height_over(x, point.y)).length() - half_width
            }
        }
    }
}

impl Curve {
    pub fn new([x, y]: [f32; 2], slope: f32, bend: f32) -> Self {
        Self { middle: Vec2::new(x, y), slope, bend }
    }

    pub fn stroke(self, half_length: f32, half_width: f32) -> Region {
        Region::Along { curve: self, half_length, half_width }
    }

    fn height_over(&self, x: f32, y: f32) -> f32 {
        let x = x - self.middle.x;
        let steepness = self.slope + 2.0 * self.bend * x;
        (y - self.middle.y - x * (self.slope + self.bend * x)) / (1.0 + steepness * steepness).sqrt()
    }
}
