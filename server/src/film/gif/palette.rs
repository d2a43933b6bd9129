//! From a picture to indices in a palette.

use std::sync::atomic::{AtomicU32, Ordering};

use retablo_base::Picture;

/// The index of a transparent pixel. The colours follow it.
pub const CLEAR: u8 = 0;
pub const COLORS: usize = 255;
/// The colour cube is cut into cells two levels wide.
pub const CELLS: usize = 1 << 21;
/// How much the eye minds an error in red, in green and in blue.
pub const WEIGHTS: [f32; 3] = [0.3, 0.5, 0.2];

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// A squared error too small to see, and so not worth the bytes of a dither.
const UNSEEN: f32 = 2.0;
/// How much of a dither's grain counts against it.
const GRAIN: f32 = 0.12;

pub struct Palette {
    colors: Vec<[u8; 3]>,
    /// The [`Self::mix`] of each cell that has been met, or 0.
    mixes: Vec<AtomicU32>,
}

pub fn cell_of(pixel: &[u8; 4]) -> usize {
    (pixel[0] as usize >> 1) << 14 | (pixel[1] as usize >> 1) << 7 | pixel[2] as usize >> 1
}

pub fn is_clear(pixel: &[u8; 4]) -> bool {
    pixel[3] < 128
}

impl Palette {
    pub fn new(colors: Vec<[u8; 3]>) -> Self {
        Self { colors, mixes: std::iter::repeat_with(AtomicU32::default).take(CELLS).collect() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        [&[255; 3], self.colors.as_flattened()].concat()
    }

    pub fn indices(&self, picture: &Picture) -> Vec<u8> {
        let rows = picture.rgba.as_chunks().0.chunks(picture.size.width as usize);
        let mut indices = Vec::with_capacity(picture.rgba.len() / 4);
        for (row, thresholds) in rows.zip(BAYER.iter().cycle()) {
            indices.extend(row.iter().enumerate().map(|(x, pixel)| self.index(pixel, thresholds[x % 4])));
        }
        indices
    }

    fn index(&self, pixel: &[u8; 4], threshold: u8) -> u8 {
        if is_clear(pixel) {
            return CLEAR;
        }
        let known = &self.mixes[cell_of(pixel)];
        let mut mix = known.load(Ordering::Relaxed);
        if mix == 0 {
            mix = u32::from_le_bytes(self.mix([0, 1, 2].map(|channel| f32::from(pixel[channel] & !1) + 0.5)));
            known.store(mix, Ordering::Relaxed);
        }
        let [nearest, other, sixteenths, _] = mix.to_le_bytes();
        if threshold < sixteenths { other } else { nearest }
    }

    /// The nearest index, another, and how many sixteenths of the other come closest to `color`.
    fn mix(&self, color: [f32; 3]) -> [u8; 4] {
        let dot =
            |a: [f32; 3], b: [f32; 3]| WEIGHTS[0] * a[0] * b[0] + WEIGHTS[1] * a[1] * b[1] + WEIGHTS[2] * a[2] * b[2];
        let towards =
            |from: [u8; 3], to: [f32; 3]| [to[0] - from[0] as f32, to[1] - from[1] as f32, to[2] - from[2] as f32];
        let entries = || (CLEAR + 1..=u8::MAX).zip(self.colors.iter().copied());
        let misses = entries().map(|(index, entry)| (index, entry, towards(entry, color)));
        let (error, (nearest, base, miss)) = misses
            .map(|candidate| (dot(candidate.2, candidate.2), candidate))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("a palette has a colour");
        let (mut least, mut best) = (error, [nearest, nearest, 0, 0]);
        for (other, entry) in entries().filter(|&(_, entry)| error > UNSEEN && entry != base) {
            let step = towards(base, [entry[0] as f32, entry[1] as f32, entry[2] as f32]);
            let (along, length) = (dot(miss, step), dot(step, step));
            let share = (along / length).clamp(0.0, 0.5);
            let cost = error - 2.0 * share * along + share * share * length + GRAIN * share * (1.0 - share) * length;
            if cost < least {
                (least, best) = (cost, [nearest, other, (16.0 * share).round() as u8, 0]);
            }
        }
        best
    }
}
