//! Colour arithmetic (§12.6, §12.12, §20) and the two compositors (§11.1, §30).
//!
//! A cast to `u8` truncates, clamps and turns NaN into 0, as these kernels need.

use std::array;

use super::math::saturate;
use crate::{Color, Fault};

impl Color {
    pub(crate) fn alpha(self) -> u8 {
        self.0[3]
    }

    pub(crate) fn with_alpha(self, alpha: u8) -> Color {
        let Color([r, g, b, _]) = self;
        Color([r, g, b, alpha])
    }

    /// Replaces red, green and blue, by index, and keeps the alpha.
    #[inline]
    fn with_rgb(self, channel: impl Fn(usize) -> u8) -> Color {
        Color([channel(0), channel(1), channel(2), self.alpha()])
    }
}

fn mix_channel(a: u8, b: u8, t: f32) -> u8 {
    let t = saturate(t);
    f32::from(a).mul_add(1.0 - t, f32::from(b) * t) as u8
}

pub fn mix(a: Color, b: Color, t: f32) -> Color {
    a.with_rgb(|i| mix_channel(a.0[i], b.0[i], t))
}

pub fn mix_rgba(Color(a): Color, Color(b): Color, t: f32) -> Color {
    Color(array::from_fn(|i| mix_channel(a[i], b[i], t).clamp(a[i].min(b[i]), a[i].max(b[i]))))
}

pub fn shade(color: Color, amount: i32) -> Color {
    color.with_rgb(|i| amount.saturating_add(color.0[i].into()).clamp(0, 255) as u8)
}

pub fn multiply(a: Color, b: Color) -> Color {
    a.with_rgb(|i| (u32::from(a.0[i]) * u32::from(b.0[i]) / 255) as u8)
}

pub fn scale(color: Color, factor: f32) -> Color {
    color.with_rgb(|i| (f32::from(color.0[i]) * factor) as u8)
}

pub fn hsv(color: Color, hue_shift: f32, saturation_scale: f32, value_scale: f32) -> Result<Color, Fault> {
    if !hue_shift.is_finite() {
        return Err(Fault::HueShift);
    }
    let fraction = |x: f32| x - x.floor();
    let [r, g, b, _] = color.0.map(|channel| f32::from(channel) / 255.0);
    let max = r.max(g).max(b);
    let delta = max - r.min(g).min(b);
    let six_deltas = delta + delta + delta + delta + delta + delta;
    let hue = if delta == 0.0 {
        0.0
    } else if max == r {
        fraction((g - b) / six_deltas)
    } else if max == g {
        (b - r) / six_deltas + 1.0 / 3.0
    } else {
        (r - g) / six_deltas + 2.0 / 3.0
    };
    let saturation = if max == 0.0 { 0.0 } else { delta / max };

    let sextant = fraction(hue + hue_shift) * 6.0;
    let value = (max * value_scale).clamp(0.0, 1.0);
    let chroma = value * (saturation * saturation_scale).clamp(0.0, 1.0);
    let x = chroma * (1.0 - (sextant % 2.0 - 1.0).abs());
    let rgb = match sextant as u8 % 6 {
        0 => [chroma, x, 0.0],
        1 => [x, chroma, 0.0],
        2 => [0.0, chroma, x],
        3 => [0.0, x, chroma],
        4 => [x, 0.0, chroma],
        _ => [chroma, 0.0, x],
    };
    Ok(color.with_rgb(|i| ((rgb[i] + (value - chroma)) * 255.0) as u8))
}

/// The product of two coverages (§31.2).
pub fn cover(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// As much of the change from `old` to `new` as a clip lets through (§31.2).
pub fn partly(Color(old): Color, Color(new): Color, coverage: u8) -> Color {
    let coverage = u32::from(coverage);
    Color(array::from_fn(|i| ((u32::from(old[i]) * (255 - coverage) + u32::from(new[i]) * coverage + 127) / 255) as u8))
}

/// Translucent paint tints what is under it, and leaves its alpha alone.
pub fn legacy(source: Color, under: Color) -> Color {
    let alpha = u32::from(source.alpha());
    if alpha == 255 {
        return source;
    }
    under.with_rgb(|i| ((u32::from(source.0[i]) * alpha + u32::from(under.0[i]) * (255 - alpha)) / 255) as u8)
}

pub fn source_over(source: Color, under: Color) -> Color {
    let source_weight = u32::from(source.alpha()) * 255;
    let under_weight = u32::from(under.alpha()) * u32::from(255 - source.alpha());
    let total = source_weight + under_weight;
    if total == 0 {
        return Color::default();
    }
    let channel = |i: usize| u32::from(source.0[i]) * source_weight + u32::from(under.0[i]) * under_weight;
    source.with_rgb(|i| ((channel(i) + total / 2) / total) as u8).with_alpha(((total + 127) / 255) as u8)
}
