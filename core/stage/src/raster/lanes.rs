//! Four neighbouring pixels of a row, computed at once.

use std::ops::Range;

use glam::{Mat3, Vec3, Vec4};

/// One number for each of the pixels.
pub type Lanes = Vec4;

pub const LANES: usize = 4;

/// A vector or a colour for each of the pixels.
#[derive(Clone, Copy)]
pub struct Triple {
    pub x: Lanes,
    pub y: Lanes,
    pub z: Lanes,
}

/// The middles of the pixels.
#[derive(Clone, Copy)]
pub struct Pixels {
    pub x: Lanes,
    pub y: f32,
}

impl Pixels {
    /// The row's `group`th four.
    #[inline(always)]
    pub fn at(group: usize, row: usize) -> Self {
        Self { x: Lanes::new(0.5, 1.5, 2.5, 3.5) + (group * LANES) as i32 as f32, y: row as i32 as f32 + 0.5 }
    }

    /// `distance` from a shape, made endless outside its `columns`. It is too short off the tip of a thin one.
    #[inline(always)]
    pub fn confine(self, distance: Lanes, columns: &Range<usize>) -> Lanes {
        let edge = |column: usize| Lanes::splat(column as i32 as f32);
        Lanes::select(self.x.cmpgt(edge(columns.start)) & self.x.cmplt(edge(columns.end)), distance, Lanes::INFINITY)
    }
}

/// The groups that hold those columns.
pub fn groups(columns: &Range<usize>) -> Range<usize> {
    if columns.is_empty() { 0..0 } else { columns.start / LANES..columns.end.div_ceil(LANES) }
}

/// Held between 0 and 1. What is not a number gives 0.
#[inline(always)]
pub fn share(value: Lanes) -> Lanes {
    Lanes::select(value.cmpgt(Lanes::ZERO), value.min(Lanes::ONE), Lanes::ZERO)
}

#[inline(always)]
pub fn sqrt(value: Lanes) -> Lanes {
    let [a, b, c, d] = value.max(Lanes::ZERO).to_array();
    Lanes::new(a.sqrt(), b.sqrt(), c.sqrt(), d.sqrt())
}

impl Triple {
    pub const ZERO: Self = Self { x: Lanes::ZERO, y: Lanes::ZERO, z: Lanes::ZERO };

    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        Self { x: Lanes::splat(vector.x), y: Lanes::splat(vector.y), z: Lanes::splat(vector.z) }
    }

    #[inline(always)]
    pub fn gather([a, b, c, d]: [Vec3; LANES]) -> Self {
        Self { x: Lanes::new(a.x, b.x, c.x, d.x), y: Lanes::new(a.y, b.y, c.y, d.y), z: Lanes::new(a.z, b.z, c.z, d.z) }
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> Vec3 {
        Vec3::new(self.x.to_array()[lane], self.y.to_array()[lane], self.z.to_array()[lane])
    }

    #[inline(always)]
    pub fn dot(self, vector: Vec3) -> Lanes {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    #[inline(always)]
    pub fn transformed(self, matrix: &Mat3) -> Self {
        let row = |x: f32, y: f32, z: f32| self.dot(Vec3::new(x, y, z));
        let Mat3 { x_axis: a, y_axis: b, z_axis: c } = matrix;
        Self { x: row(a.x, b.x, c.x), y: row(a.y, b.y, c.y), z: row(a.z, b.z, c.z) }
    }

    #[inline(always)]
    pub fn normalized(self) -> Self {
        let scale = sqrt((self.x * self.x + self.y * self.y + self.z * self.z).max(Lanes::splat(1e-30))).recip();
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }

    #[inline(always)]
    pub fn mix(self, other: Self, amount: Lanes) -> Self {
        let mix = |from: Lanes, to: Lanes| from + (to - from) * amount;
        Self { x: mix(self.x, other.x), y: mix(self.y, other.y), z: mix(self.z, other.z) }
    }

    /// As [`crate::color::Rgb::shaded`] does for one colour.
    #[inline(always)]
    pub fn shaded(self, amount: Lanes) -> Self {
        let shade = |channel: Lanes, full: f32| channel * (1.0 + amount * (full - 1.0));
        let full = crate::color::SHADE;
        Self { x: shade(self.x, full.x), y: shade(self.y, full.y), z: shade(self.z, full.z) }
    }
}

/// Premultiplied colours, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Paint {
    pub color: Triple,
    pub alpha: Lanes,
}

impl Paint {
    /// At the end of a row there may be fewer `pixels` than lanes.
    #[inline(always)]
    pub fn load(pixels: &[[u8; 4]]) -> Self {
        let word = |lane: usize| pixels.get(lane).map_or(0, |pixel| i32::from_le_bytes(*pixel));
        let [a, b, c, d] = [word(0), word(1), word(2), word(3)];
        let channel = |shift: u32| {
            let level = |word: i32| ((word >> shift) & 255) as f32;
            Lanes::new(level(a), level(b), level(c), level(d)) * (1.0 / 255.0)
        };
        Self { color: Triple { x: channel(0), y: channel(8), z: channel(16) }, alpha: channel(24) }
    }

    #[inline(always)]
    pub fn store(self, pixels: &mut [[u8; 4]]) {
        // Adding 2²³ rounds to a whole number and leaves it in the low bits, far faster than a cast.
        let channel = |level: Lanes| (share(level) * 255.0 + 8_388_608.0).to_array();
        let [red, green, blue, alpha] =
            [channel(self.color.x), channel(self.color.y), channel(self.color.z), channel(self.alpha)];
        let pixel = |lane: usize| {
            let byte = |channel: [f32; LANES]| channel[lane].to_bits() & 255;
            (byte(red) | byte(green) << 8 | byte(blue) << 16 | byte(alpha) << 24).to_le_bytes()
        };
        let all = [pixel(0), pixel(1), pixel(2), pixel(3)];
        match pixels.first_chunk_mut() {
            Some(pixels) => *pixels = all,
            None => pixels.copy_from_slice(&all[..pixels.len()]),
        }
    }

    /// With a share of it covered by `color`.
    #[inline(always)]
    pub fn under(self, color: Triple, cover: Lanes) -> Self {
        Self { color: self.color.mix(color, cover), alpha: self.alpha + (1.0 - self.alpha) * cover }
    }
}
