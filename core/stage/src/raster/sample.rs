//! What one pixel keeps of the surfaces that cross it, in whatever order they come.

use glam::Vec4;

use crate::color::{INK, Rgb};

/// Two surfaces closer in depth than this many pixels share the pixel, which smooths where they cross.
pub const CROSSING: f32 = 0.45;

/// The nearest surface that fills the pixel, and the edges in front of it that only partly do.
#[derive(Clone, Copy)]
pub struct Sample {
    pub nearness: f32,
    color: Rgb,
    edge_nearness: f32,
    edge_color: Rgb,
    edge_cover: f32,
    /// How much of the light is kept from the ground here.
    pub shadow: f32,
}

impl Sample {
    pub const EMPTY: Self =
        Self { nearness: f32::MIN, color: INK, edge_nearness: f32::MIN, edge_color: INK, edge_cover: 0.0, shadow: 0.0 };

    #[inline]
    pub fn add(&mut self, nearness: f32, color: Rgb, cover: f32) {
        if cover >= 1.0 {
            self.color = self.color.mix(color, self.lead(nearness));
            self.nearness = self.nearness.max(nearness);
            return;
        }
        let cover = cover * self.lead(nearness);
        if cover <= 0.0 {
            return;
        }
        let kept = self.edge_cover * self.lead(self.edge_nearness);
        // Edges that meet in a pixel mostly run together, so the one hides as much of the other as it can.
        let (own, other) = if nearness > self.edge_nearness {
            (cover, (kept - cover).max(0.0))
        } else {
            ((cover - kept).max(0.0), kept)
        };
        self.edge_color = self.edge_color.mix(color, own / (own + other));
        self.edge_cover = own + other;
        self.edge_nearness = self.edge_nearness.max(nearness);
    }

    /// Lays the sample over a pixel of the backdrop, which is opaque wherever there is a shadow.
    #[inline]
    pub fn resolve(&self, pixel: &mut [u8; 4]) {
        if self.nearness > f32::MIN {
            *pixel = self.color.mix(self.edge_color, self.edge_cover * self.lead(self.edge_nearness)).opaque();
            return;
        }
        if self.shadow > 0.0 {
            *pixel = Rgb::from_bytes(pixel).shaded(self.shadow).opaque();
        }
        if self.edge_cover > 0.0 {
            lay(pixel, self.edge_color, self.edge_cover);
        }
    }

    /// How much of something at `nearness` shows in front of the filling surface.
    fn lead(&self, nearness: f32) -> f32 {
        (0.5 + (nearness - self.nearness) * (0.5 / CROSSING)).clamp(0.0, 1.0)
    }
}

/// Covers a share of a premultiplied pixel with `color`.
#[inline]
pub fn lay(pixel: &mut [u8; 4], color: Rgb, cover: f32) {
    let mixed = Vec4::from(pixel.map(f32::from)).lerp(color.0.extend(1.0) * 255.0, cover) + 0.5;
    *pixel = mixed.to_array().map(|channel| channel as u8);
}
