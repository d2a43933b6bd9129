//! Another moment's pose, as a tinted shape with an outline.

use glam::Vec2;

use super::footprint::centre;
use super::lit::Lit;
use super::sample::lay;
use crate::camera::Camera;
use crate::color::Rgb;
use crate::solid::Solid;

/// The share of its opacity that a ghost has inside its outline.
const FILL: f32 = 0.36;

pub struct Ghost {
    pub solids: Vec<Solid>,
    pub tint: Rgb,
    pub opacity: f32,
}

impl Ghost {
    pub fn draw(&self, camera: &Camera, pixels: &mut [[u8; 4]]) {
        let lit: Vec<Lit> = self.solids.iter().filter_map(|solid| Lit::new(solid, camera)).collect();
        let width = camera.size.x as usize;
        // How much of each pixel lies within the outline's outer edge, and within its inner edge.
        let mut covers = vec![Vec2::ZERO; width];
        for (row, pixels) in pixels.chunks_exact_mut(width).enumerate() {
            let (mut first, mut last) = (width, 0);
            for lit in lit.iter().filter(|lit| lit.footprint.rows.contains(&row)) {
                let columns = lit.footprint.columns(row);
                (first, last) = (first.min(columns.start), last.max(columns.end));
                for (column, cover) in columns.clone().zip(&mut covers[columns]).filter(|(_, cover)| cover.y < 1.0) {
                    let inner = 0.5 - lit.distance(centre(column, row));
                    *cover = cover.max(Vec2::new(inner + 0.6 * lit.line, inner).min(Vec2::ONE));
                }
            }
            for column in first..last {
                let cover = std::mem::take(&mut covers[column]);
                if cover.x > 0.0 {
                    lay(&mut pixels[column], self.tint, self.opacity * (cover.x - (1.0 - FILL) * cover.y));
                }
            }
        }
    }
}
