//! The pixels that a silhouette may touch, row by row.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::silhouette::Silhouette;

/// A convex polygon drawn closely round a silhouette.
pub struct Footprint {
    pub rows: Range<usize>,
    /// For four sides, the columns where they cross row 0, and their columns per row.
    left: [Vec4; 2],
    right: [Vec4; 2],
    width: f32,
}

impl Footprint {
    /// `None` if nothing within `margin` of it is in the picture. It is longest along `axis`.
    pub fn new(silhouette: &Silhouette, axis: Vec2, margin: f32, size: Vec2) -> Option<Self> {
        let reach = |direction: Vec2| silhouette.reach(direction.extend(0.0)) + margin;
        let (low, high) =
            (-Vec2::new(reach(Vec2::NEG_X), reach(Vec2::NEG_Y)), Vec2::new(reach(Vec2::X), reach(Vec2::Y)));
        if !(high.cmpgt(Vec2::ZERO).all() && low.cmplt(size).all() && (high - low).is_finite()) {
            return None;
        }
        let across = axis.perp().normalize_or(Vec2::X);
        let across = if across.x.abs() < 0.02 { Vec2::X } else { across * across.x.signum() };
        let normals = [Vec2::X, Vec2::new(0.6, 0.8), Vec2::new(0.6, -0.8), across];
        let side = |normal: Vec2| Vec2::new(reach(normal), -normal.y) / normal.x;
        let gather = |[a, b, c, d]: [Vec2; 4]| [Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y)];
        Some(Self {
            rows: low.y as usize..high.y.min(size.y).ceil() as usize,
            left: gather(normals.map(|normal| side(-normal))),
            right: gather(normals.map(side)),
            width: size.x,
        })
    }

    #[inline]
    pub fn columns(&self, row: usize) -> Range<usize> {
        let y = row as i32 as f32 + 0.5;
        let left = (self.left[0] + self.left[1] * y).max(Vec4::ZERO).min(Vec4::splat(self.width)).max_element();
        let right = (self.right[0] + self.right[1] * y + 0.5).min(Vec4::splat(self.width)).min_element();
        left as u32 as usize..(right as u32).max(left as u32) as usize
    }
}
