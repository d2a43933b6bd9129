//! Reads pixels along a slanted line, in fixed point.

use tiny_skia::Transform;

use crate::rows::{self, Pixel};

/// The bits of a coordinate that are its fraction.
pub(crate) const FRACTION: u32 = 24;
pub(crate) const ONE: i64 = 1 << FRACTION;

/// The most pixels that are read at once.
pub(crate) const RUN: usize = 64;

/// Where each pixel of a target falls in a source, whose pixels are centred on whole numbers.
#[derive(Clone, Copy)]
pub(crate) struct Mapping {
    pub origin: [i64; 2],
    /// The step for one pixel to the right, and for one down.
    pub across: [i64; 2],
    pub down: [i64; 2],
}

impl Mapping {
    /// `None` if `to_target` flattens the source, or takes it beyond any picture.
    pub fn new(to_target: Transform) -> Option<Self> {
        let Transform { sx, kx, ky, sy, tx, ty } = to_target.invert()?;
        let is_sane = [sx, kx, ky, sy].iter().all(|step| step.abs() < 1e5) && tx.abs().max(ty.abs()) < 1e9;
        let origin = |across: f32, down: f32, shift: f32| fixed(shift) + (fixed(across) + fixed(down) - ONE) / 2;
        is_sane.then(|| Self {
            origin: [origin(sx, kx, tx), origin(ky, sy, ty)],
            across: [fixed(sx), fixed(ky)],
            down: [fixed(kx), fixed(sy)],
        })
    }

    pub fn at(&self, x: usize, y: usize) -> [i64; 2] {
        [0, 1].map(|axis| self.origin[axis] + self.across[axis] * x as i64 + self.down[axis] * y as i64)
    }
}

pub(crate) fn fixed(value: f32) -> i64 {
    (f64::from(value) * ONE as f64).round() as i64
}

#[inline(always)]
pub(crate) fn fraction(coordinate: i64) -> u8 {
    (coordinate >> (FRACTION - 8)) as u8
}

/// Pixels whose edge goes on for ever.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub pixels: &'a [Pixel],
    pub width: usize,
    pub height: usize,
}

impl Source<'_> {
    pub fn nearest(&self, out: &mut [Pixel], from: [i64; 2], step: [i64; 2]) {
        let [mut x, mut y] = from.map(|at| at + ONE / 2);
        for out in out {
            *out = self.pixel(x >> FRACTION, y >> FRACTION);
            (x, y) = (x + step[0], y + step[1]);
        }
    }

    pub fn bilinear(&self, out: &mut [Pixel], from: [i64; 2], step: [i64; 2]) {
        self.bilinear_in_stages(out, RUN, |stage| {
            ([0, 1].map(|axis| from[axis] + step[axis] * (stage * RUN) as i64), step)
        });
    }

    /// `line` gives the start and the step of each `length` pixels. `length` divides [`RUN`].
    pub fn bilinear_in_stages(&self, out: &mut [Pixel], length: usize, line: impl Fn(usize) -> ([i64; 2], [i64; 2])) {
        let (mut upper, mut lower, mut across, mut down) = ([0; RUN], [0; RUN], [0; RUN], [0; RUN]);
        let is_inside = |x: i64, y: i64| {
            (0..self.width as i64 - 1).contains(&(x >> FRACTION))
                && (0..self.height as i64 - 1).contains(&(y >> FRACTION))
        };
        for (run, out) in out.chunks_mut(RUN).enumerate() {
            for start in (0..out.len()).step_by(length) {
                let ([mut x, mut y], step) = line((run * RUN + start) / length);
                let end = (start + length).min(out.len()).min(RUN);
                let last = (end - start - 1) as i64;
                let stays_inside = is_inside(x, y) && is_inside(x + step[0] * last, y + step[1] * last);
                for index in start..end {
                    let (column, row) = (x >> FRACTION, y >> FRACTION);
                    (upper[index], lower[index]) = if stays_inside {
                        let at = (row as usize).wrapping_mul(self.width).wrapping_add(column as usize);
                        (rows::pair(self.pixels, at), rows::pair(self.pixels, at.wrapping_add(self.width)))
                    } else {
                        (self.pair(column, row), self.pair(column, row + 1))
                    };
                    (across[index], down[index]) = (fraction(x), fraction(y));
                    (x, y) = (x.wrapping_add(step[0]), y.wrapping_add(step[1]));
                }
            }
            rows::lerp_quads(out, &upper, &lower, &across, &down);
        }
    }

    fn pair(&self, x: i64, y: i64) -> u64 {
        rows::pair(&[self.pixel(x, y), self.pixel(x + 1, y)], 0)
    }

    #[inline]
    fn pixel(&self, x: i64, y: i64) -> Pixel {
        let (x, y) = (x.clamp(0, self.width as i64 - 1), y.clamp(0, self.height as i64 - 1));
        self.pixels[y as usize * self.width + x as usize]
    }
}
