//! Arithmetic on runs of premultiplied pixels. It is all in integers, so the widest instructions
//! that the processor has give the same bytes as the narrowest.

use fearless_simd::{Level, dispatch};

pub(crate) type Pixel = [u8; 4];

/// The weight that takes all of the second of two values.
pub(crate) const WHOLE: u16 = 256;

/// Compiles a loop once for each instruction set, and picks among them when it is called.
macro_rules! vectorized {
    ($($(#[$about:meta])* fn $name:ident($($argument:ident: $type:ty),*) $body:block)*) => {$(
        $(#[$about])*
        pub(crate) fn $name($($argument: $type),*) {
            #[inline(always)]
            fn run($($argument: $type),*) $body
            dispatch!(Level::new(), _simd => run($($argument),*))
        }
    )*};
}

vectorized! {
    /// `out` goes from `from` to `to` as `weight` goes from 0 to [`WHOLE`].
    fn lerp(out: &mut [Pixel], from: &[Pixel], to: &[Pixel], weight: u16) {
        for ((out, from), to) in out.as_flattened_mut().iter_mut().zip(from.as_flattened()).zip(to.as_flattened()) {
            *out = between(*from, *to, weight);
        }
    }

    fn lerp_in_place(out: &mut [Pixel], to: &[Pixel], weight: u16) {
        for (out, to) in out.as_flattened_mut().iter_mut().zip(to.as_flattened()) {
            *out = between(*out, *to, weight);
        }
    }

    fn fade(out: &mut [Pixel], opacity: u16) {
        out.as_flattened_mut().iter_mut().for_each(|out| *out = between(0, *out, opacity));
    }

    /// Takes `out` towards `to` by the alpha of each pixel of `mask`.
    fn lerp_by_alpha(out: &mut [Pixel], to: &[Pixel], mask: &[Pixel]) {
        for ((out, to), mask) in out.iter_mut().zip(to).zip(mask) {
            *out = blend(word(*out), word(*to), widen(word(*mask) >> 24)).to_le_bytes();
        }
    }

    /// Each of `pairs` is two neighbours, of which `weights` says how much to take of the second.
    fn lerp_pairs(out: &mut [Pixel], pairs: &[u64], weights: &[u8]) {
        for ((out, pair), weight) in out.iter_mut().zip(pairs).zip(weights) {
            *out = blend(*pair as u32, (*pair >> 32) as u32, u32::from(*weight)).to_le_bytes();
        }
    }

    /// The same between two rows of neighbours.
    fn lerp_quads(out: &mut [Pixel], upper: &[u64], lower: &[u64], across: &[u8], down: &[u8]) {
        for ((((out, upper), lower), across), down) in out.iter_mut().zip(upper).zip(lower).zip(across).zip(down) {
            let along = |pair: u64| blend(pair as u32, (pair >> 32) as u32, u32::from(*across));
            *out = blend(along(*upper), along(*lower), u32::from(*down)).to_le_bytes();
        }
    }

    /// Lays `source` over `out`, with an opacity from 0 to [`WHOLE`].
    fn over(out: &mut [Pixel], source: &[Pixel], opacity: u16) {
        if opacity == WHOLE {
            out.iter_mut().zip(source).for_each(|(out, source)| *out = lay(word(*source), *out));
        } else {
            let faded = |source: &Pixel| blend(0, word(*source), u32::from(opacity));
            out.iter_mut().zip(source).for_each(|(out, source)| *out = lay(faded(source), *out));
        }
    }

    fn over_covered(out: &mut [Pixel], source: &[Pixel], coverage: &[u8]) {
        for ((out, source), coverage) in out.iter_mut().zip(source).zip(coverage) {
            *out = lay(blend(0, word(*source), widen(u32::from(*coverage))), *out);
        }
    }

    /// Takes each colour towards `color`, and keeps its alpha.
    fn tint(out: &mut [Pixel], color: Pixel, weight: u16) {
        let color = word(color) | 0xff00_0000;
        for out in out {
            let shaded = blend(0, color, widen(word(*out) >> 24)) & 0x00ff_ffff | word(*out) & 0xff00_0000;
            *out = blend(word(*out), shaded, u32::from(weight)).to_le_bytes();
        }
    }

    /// Scales red, green and blue by those of `color`.
    fn multiply(out: &mut [Pixel], color: Pixel) {
        for out in out {
            let pixel = word(*out);
            let part = |at: usize| (((pixel >> (8 * at) & 255) * widen(color[at].into()) + 128) >> 8) << (8 * at);
            *out = (part(0) | part(1) | part(2) | pixel & 0xff00_0000).to_le_bytes();
        }
    }

    /// 0 leaves grey and [`WHOLE`] changes nothing.
    fn saturate(out: &mut [Pixel], weight: i32) {
        for out in out {
            let pixel = word(*out);
            let [red, green, blue, alpha] = [0, 8, 16, 24].map(|shift| (pixel >> shift & 255) as i32);
            let grey = (54 * red + 183 * green + 19 * blue) >> 8;
            let part = |value: i32| (grey + (((value - grey) * weight) >> 8)).max(0).min(alpha) as u32;
            *out = (part(red) | part(green) << 8 | part(blue) << 16 | pixel & 0xff00_0000).to_le_bytes();
        }
    }
}

pub(crate) fn weight(amount: f32) -> u16 {
    (amount.clamp(0.0, 1.0) * f32::from(WHOLE)).round() as u16
}

/// The pixel at `index` and the next.
#[inline(always)]
pub(crate) fn pair(pixels: &[Pixel], index: usize) -> u64 {
    let two = pixels[index..].first_chunk::<2>().expect("a pixel that is sampled has a neighbour");
    u64::from_le_bytes(*two.as_flattened().first_chunk().expect("two pixels are eight bytes"))
}

/// The bits that every alpha has, and those that any has.
#[inline]
pub(crate) fn alphas(pixels: &[Pixel]) -> (u8, u8) {
    let (all, any) = pixels.iter().fold((!0, 0), |(all, any), pixel| (all & word(*pixel), any | word(*pixel)));
    ((all >> 24) as u8, (any >> 24) as u8)
}

#[inline(always)]
pub(crate) fn word(pixel: Pixel) -> u32 {
    u32::from_le_bytes(pixel)
}

#[inline(always)]
fn between(from: u8, to: u8, weight: u16) -> u8 {
    let kept = u16::from(from).wrapping_mul(WHOLE.wrapping_sub(weight));
    (kept.wrapping_add(u16::from(to).wrapping_mul(weight)).wrapping_add(128) >> 8) as u8
}

/// From an alpha to a weight.
#[inline(always)]
fn widen(alpha: u32) -> u32 {
    alpha.wrapping_add(alpha >> 7)
}

/// [`between`] on all four channels, two at a time.
#[inline(always)]
fn blend(from: u32, to: u32, weight: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let rest = u32::from(WHOLE).wrapping_sub(weight);
    let two = |from: u32, to: u32| {
        (from & EVEN).wrapping_mul(rest).wrapping_add((to & EVEN).wrapping_mul(weight)).wrapping_add(0x0080_0080)
    };
    two(from, to) >> 8 & EVEN | two(from >> 8, to >> 8) & !EVEN
}

/// Rounds down, so that no channel overflows and what is opaque stays so.
#[inline(always)]
fn lay(source: u32, under: Pixel) -> Pixel {
    const EVEN: u32 = 0x00ff_00ff;
    let (under, rest) = (word(under), u32::from(WHOLE).wrapping_sub(source >> 24));
    let kept = (under & EVEN).wrapping_mul(rest) >> 8 & EVEN | (under >> 8 & EVEN).wrapping_mul(rest) & !EVEN;
    source.wrapping_add(kept).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_pixel_over_an_opaque_one_is_opaque_and_within_a_level_of_exact() {
        for (alpha, under) in (0..=255u8).flat_map(|alpha| [0, 1, 127, 254, 255].map(|under| (alpha, under))) {
            let mut out = [[under, under, under, 255]];
            over(&mut out, &[[alpha, 0, alpha / 2, alpha]], WHOLE);
            let kept = f32::from(under) * (1.0 - f32::from(alpha) / 255.0);
            assert_eq!(out[0][3], 255);
            assert!((f32::from(out[0][0]) - f32::from(alpha) - kept).abs() <= 1.0, "{alpha} over {under}");
            assert!((f32::from(out[0][1]) - kept).abs() <= 1.0, "{alpha} over {under}");
        }
    }
}
