//! Passes over a whole surface. Two surfaces that are mixed have the same size.

use retablo_base::Size;
use tiny_skia::{Rect, Transform};

use crate::raster::{pixmap, source};
use crate::rows::{self, Pixel};
use crate::sample::{ONE, fixed};
use crate::{Color, Image, Surface, Texture};

/// A warp is exact every this many pixels, and linear in between.
const MESH: usize = 8;

/// A smear is the mean of up to two to this power copies.
const MOST_DOUBLINGS: u32 = 6;

impl Surface {
    /// This surface at 0 and `other` at 1.
    pub fn mix(&mut self, other: &Self, amount: f32) {
        rows::lerp_in_place(self.pixels_mut(), other.pixels(), rows::weight(amount));
    }

    /// Shows `other` wherever `mask` is opaque.
    pub fn mix_masked(&mut self, other: &Self, mask: &Self) {
        rows::lerp_by_alpha(self.pixels_mut(), other.pixels(), mask.pixels());
    }

    /// Takes every colour towards `color`.
    pub fn tint(&mut self, color: Color, amount: f32) {
        rows::tint(self.pixels_mut(), [color.red, color.green, color.blue, 255], rows::weight(amount));
    }

    /// As if seen through a gel of `color`.
    pub fn multiply(&mut self, color: Color) {
        rows::multiply(self.pixels_mut(), [color.red, color.green, color.blue, 255]);
    }

    /// 0 leaves grey, 1 changes nothing and more is more vivid.
    pub fn saturate(&mut self, amount: f32) {
        rows::saturate(self.pixels_mut(), (amount.clamp(0.0, 16.0) * f32::from(rows::WHOLE)) as i32);
    }

    /// Spreads each pixel along a stroke of this many pixels, centred on it.
    pub fn smear(&mut self, across: f32, down: f32) {
        let length = across.hypot(down);
        if !length.is_finite() || length < 1.5 {
            return;
        }
        let mut other = self.clone();
        for doubling in 1..=(length.log2().ceil() as u32).min(MOST_DOUBLINGS) {
            let shift = [across, down].map(|reach| (reach / (1 << doubling) as f32).round().clamp(-1e6, 1e6) as isize);
            other.average(self, shift);
            std::mem::swap(self, &mut other);
        }
    }

    /// `from` says which point of this surface each point of the new one shows, in pixels from the
    /// top left. It must be smooth. Beyond its edge, this surface repeats that edge.
    pub fn warped(&self, from: &dyn Fn(f32, f32) -> (f32, f32)) -> Self {
        self.warped_to(self.size(), from)
    }

    /// The same onto a surface of another size.
    pub fn warped_to(&self, size: Size, from: &dyn Fn(f32, f32) -> (f32, f32)) -> Self {
        let (source, mut warped) = (source(&self.0), Self(pixmap(size)));
        let width = warped.size().width as usize;
        let knots = |y: usize| -> Vec<[i64; 2]> {
            let knot = |column: usize| from((column * MESH) as f32 + 0.5, y as f32 + 0.5).into();
            let placed = |point: [f32; 2]| point.map(|at| fixed(at.clamp(-1e6, 1e6)) - ONE / 2);
            (0..=width.div_ceil(MESH)).map(knot).map(placed).collect()
        };
        let mut lower = knots(0);
        for (band, pixels) in warped.pixels_mut().chunks_mut(width * MESH).enumerate() {
            let upper = std::mem::replace(&mut lower, knots((band + 1) * MESH));
            for (row, out) in (0..).zip(pixels.chunks_mut(width)) {
                let at = |knot: usize, axis: usize| {
                    upper[knot][axis] + (lower[knot][axis] - upper[knot][axis]) * row / MESH as i64
                };
                source.bilinear_in_stages(out, MESH, |knot| {
                    let step = |axis| (at(knot + 1, axis) - at(knot, axis)) / MESH as i64;
                    ([at(knot, 0), at(knot, 1)], [step(0), step(1)])
                });
            }
        }
        warped
    }

    /// Lays `other` over this surface. `transform` takes its pixels to these.
    pub fn paste(&mut self, other: &Self, transform: Transform, opacity: f32) {
        if transform.is_identity() && other.size() == self.size() {
            return rows::over(self.pixels_mut(), other.pixels(), rows::weight(opacity));
        }
        let whole = Rect::from_xywh(0.0, 0.0, other.0.width() as f32, other.0.height() as f32);
        let texture = Texture { opacity, ..Texture::new(Image::new(other.0.clone()), Transform::identity()) };
        let mut list = crate::DisplayList::new();
        list.fill(whole.map(tiny_skia::PathBuilder::from_rect), texture);
        self.draw(&list, transform, &Default::default()).expect("nobody else can cancel it");
    }

    /// Becomes the mean of two copies of `whole` that are `shift` apart.
    fn average(&mut self, whole: &Self, shift: [isize; 2]) {
        let whole = source(&whole.0);
        let (width, last_row) = (whole.width, whole.height as isize - 1);
        let (back, forth) = (shift.map(|by| -by / 2), shift.map(|by| by - by / 2));
        let shifted = |out: &mut [Pixel], y: isize, [across, down]: [isize; 2]| {
            let row = &whole.pixels[(y + down).clamp(0, last_row) as usize * width..][..width];
            let gap = across.unsigned_abs().min(width);
            if across >= 0 {
                out[..width - gap].copy_from_slice(&row[gap..]);
                out[width - gap..].fill(row[width - 1]);
            } else {
                out[gap..].copy_from_slice(&row[..width - gap]);
                out[..gap].fill(row[0]);
            }
        };
        let mut second = vec![Pixel::default(); width];
        for (y, out) in (0..).zip(self.pixels_mut().chunks_mut(width)) {
            shifted(out, y, back);
            shifted(&mut second, y, forth);
            rows::lerp_in_place(out, &second, rows::WHOLE / 2);
        }
    }
}
