//! Two ranges of hills on the horizon.

use super::Palette;
use crate::camera::Camera;
use crate::color::Rgb;

/// The columns between the points at which a ridge's height is worked out.
const STRIDE: usize = 8;

/// Draws them over the opaque sky, down to the row of the `horizon`.
pub(super) fn draw(pixels: &mut [[u8; 4]], camera: &Camera, palette: &Palette, horizon: f32) {
    if horizon <= 0.0 || palette.hill_height <= 0.0 {
        return;
    }
    let (width, unit) = (camera.size.x as usize, 0.075 * camera.size.element_product().sqrt());
    // They are too far to slide past a traveller, but they go round with an orbit, and meet up after a whole turn.
    let around = camera.axes.x_axis.z.atan2(camera.axes.x_axis.x);
    for (strength, rise, phase) in [(0.45, 0.8, 0.0), (0.8, 0.42, 40.0)] {
        let ridge = |column: usize| {
            let along = (column as f32 - camera.size.x / 2.0) / unit / 12.0 + around;
            let swell = 1.0 + 0.5 * (7.0 * along + phase).sin() + 0.3 * (13.0 * along + 2.0 * phase + 2.0).sin();
            horizon - swell * rise * palette.hill_height * unit
        };
        let color = palette.haze.mix(palette.hills, strength);
        let solid = color.opaque();
        for left in (0..width).step_by(STRIDE) {
            let (from, to) = (ridge(left), ridge(left + STRIDE));
            for row in from.min(to) as usize..horizon.min(camera.size.y) as usize {
                let pixels = &mut pixels[row * width..][left..width.min(left + STRIDE)];
                if row as f32 >= from.max(to) {
                    pixels.fill(solid);
                    continue;
                }
                for (step, pixel) in pixels.iter_mut().enumerate() {
                    let top = from + (to - from) * step as f32 / STRIDE as f32;
                    *pixel = Rgb::from_bytes(pixel).mix(color, (row as f32 + 1.0 - top).clamp(0.0, 1.0)).opaque();
                }
            }
        }
    }
}
