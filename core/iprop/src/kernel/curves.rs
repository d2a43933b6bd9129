//! Easing, interpolation and dithering (§12.6, §12.11, §12.13, §12.14).

use super::math::{CANONICAL_NAN, max, min, saturate};

pub fn smooth(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn quintic(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

pub fn lerp(a: f32, b: f32, t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    a * (1.0 - t) + b * t
}

/// [`lerp`], held between its finite ends where rounding would pass one (§18.2, §20).
pub fn lerp_within(a: f32, b: f32, t: f32) -> f32 {
    lerp(a, b, t).clamp(min(a, b), max(a, b))
}

pub fn gain(t: f32, k: f32) -> f32 {
    if t.is_nan() || k.is_nan() {
        return CANONICAL_NAN;
    }
    let bias = |x: f32, k: f32| x / ((1.0 / k - 2.0) * (1.0 - x) + 1.0);
    let k = k.clamp(1e-4, 1.0);
    if t <= 0.0 {
        0.0
    } else if t >= 1.0 {
        1.0
    } else if k == 1.0 {
        0.5
    } else if t < 0.5 {
        bias(t + t, k) * 0.5
    } else {
        bias(t + t - 1.0, 1.0 - k) * 0.5 + 0.5
    }
}

pub fn smoothstep(a: f32, b: f32, t: f32) -> f32 {
    smooth(progress(a, b, t))
}

pub fn remap(t: f32, a: f32, b: f32, c: f32, d: f32) -> f32 {
    c + progress(a, b, t) * (d - c)
}

fn progress(a: f32, b: f32, t: f32) -> f32 {
    if b - a == 0.0 { 0.0 } else { saturate((t - a) / (b - a)) }
}

pub fn clamp(t: f32, a: f32, b: f32) -> f32 {
    min(max(t, min(a, b)), max(a, b))
}

pub fn dither(t: f32, x: u32, y: u32) -> f32 {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let threshold = (f32::from(BAYER[y as usize & 3][x as usize & 3]) + 0.5) / 16.0;
    if t >= threshold { 1.0 } else { 0.0 }
}
