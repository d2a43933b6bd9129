//! The pixels that a silhouette may touch, row by row.

use std::ops::Range;

use glam::Vec2;

use super::silhouette::Silhouette;

/// A convex polygon drawn closely round a silhouette.
pub struct Footprint {
    pub rows: Range<usize>,
    /// Each side as the column where it crosses row 0, and its columns per row.
    left: [Vec2; 4],
    right: [Vec2; 4],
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
        Some(Self {
            rows: low.y as usize..high.y.min(size.y).ceil() as usize,
            left: normals.map(|normal| side(-normal)),
            right: normals.map(side),
            width: size.x,
        })
    }

    pub fn columns(&self, row: usize) -> Range<usize> {
        let column = |side: &Vec2| side.x + side.y * (row as f32 + 0.5);
        let left = self.left.iter().map(column).fold(0.0, f32::max).min(self.width);
        let right = self.right.iter().map(column).fold(self.width - 0.5, f32::min);
        left as usize..((right + 0.5) as usize).max(left as usize)
    }
}

/// The middle of a pixel.
pub fn centre(column: usize, row: usize) -> Vec2 {
    Vec2::new(column as f32 + 0.5, row as f32 + 0.5)
}
