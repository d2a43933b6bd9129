//! Another moment's pose, as a tinted shape with an outline.

use super::lanes::{self, LANES, Lanes, Paint, Pixels, Triple, share};
use super::lit::Lit;
use super::sweep::Sweep;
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
        let mut covers = vec![[Lanes::ZERO; 2]; width.div_ceil(LANES)];
        let (mut touched, mut sweep) = (vec![false; covers.len()], Sweep::new(&lit, |lit| &lit.footprint));
        for (row, pixels) in pixels.chunks_exact_mut(width).enumerate() {
            sweep.row(row, &mut touched, |lit, columns| {
                let groups = lanes::groups(&columns);
                for (group, [outer, inner]) in groups.clone().zip(&mut covers[groups]) {
                    if inner.cmplt(Lanes::ONE).any() {
                        let pixels = Pixels::at(group, row);
                        let depth = 0.5 - pixels.confine(lit.silhouette.distance(pixels), &columns);
                        (*outer, *inner) = (outer.max(share(depth + 0.6 * lit.line)), inner.max(share(depth)));
                    }
                }
            });
            for (group, _) in touched.iter().enumerate().filter(|(_, touched)| **touched) {
                let ([outer, inner], pixels) = (std::mem::take(&mut covers[group]), &mut pixels[group * LANES..]);
                let cover = self.opacity * (outer - (1.0 - FILL) * inner);
                Paint::load(pixels).under(Triple::splat(self.tint.0), cover).store(pixels);
            }
            touched.fill(false);
        }
    }
}
