//! One row of a chequered floor.

use glam::Vec2;

use crate::color::Rgb;

/// `start` is the first pixel's point, in tiles; `across` and `down` are the steps to its neighbours.
pub fn fill(pixels: &mut [[u8; 4]], colors: [Rgb; 2], start: Vec2, across: Vec2, down: Vec2) {
    let blur = across.abs().max(down.abs()).max(Vec2::splat(1e-6));
    // Tiles of a few pixels would shimmer, so they fade out before that.
    let contrast = (1.4 - 3.5 * blur.max_element()).clamp(0.0, 1.0);
    let colors = [-0.5, 0.5].map(|side| colors[0].mix(colors[1], 0.5 + side * contrast));
    if colors[0].opaque() == colors[1].opaque() {
        return pixels.fill(colors[0].opaque());
    }
    let mut column = 0;
    while column < pixels.len() {
        let point = start + across * column as f32;
        let (x, x_run) = square_wave(point.x, across.x, blur.x);
        let (z, z_run) = square_wave(point.y, across.y, blur.y);
        let end = pixels.len().min(column.saturating_add(x_run.min(z_run)));
        pixels[column..end].fill(colors[0].mix(colors[1], 0.5 + 0.5 * x * z).opaque());
        column = end;
    }
}

/// A wave between -1 and 1 that flips over `blur` at each whole number, and the steps that it holds for.
fn square_wave(at: f32, step: f32, blur: f32) -> (f32, usize) {
    // `floor` is a call into the C library on x86-64 without SSE4.
    let tile = (at as i32).saturating_sub(i32::from(at < 0.0));
    let (sign, within) = (if tile % 2 == 0 { 1.0 } else { -1.0 }, (at - tile as f32).clamp(0.0, 1.0));
    let level = within.min(1.0 - within) / (blur / 2.0);
    if level < 1.0 {
        return (sign * level, 1);
    }
    let ahead = if step > 0.0 { 1.0 - within } else { within };
    (sign, (((ahead - blur / 2.0) / step.abs()) as usize).max(1))
}
