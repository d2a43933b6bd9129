//! The surfaces of paper and paint. Each is a seamless relief, and a colour for each of its heights.

use std::sync::LazyLock;

use tiny_skia::Transform;

use crate::Color;
use crate::rows::Pixel;
use crate::sample::{FRACTION, Mapping, ONE, fraction};

/// Its finest marks are about two units wide. Streaks run along x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grain {
    /// Tooth, pulp and fibres, as light and dark.
    Paper,
    /// Ink that misses the hollows of the paper.
    Print,
    /// The ridges that bristles leave in gouache.
    Bristle,
    /// The streaks of a felt tip, which what is under them shows through.
    Felt,
}

/// Heights run from 0 to one less than this, around its half.
const HEIGHTS: usize = 64;

impl Grain {
    /// After this many units it repeats.
    pub const PERIOD: f32 = 512.0;

    /// What fills a run of pixels, given where it starts. `view` takes units to pixels.
    pub(crate) fn shader(self, color: Color, view: Transform) -> Option<impl Fn(&mut [Pixel], usize, usize)> {
        let reliefs: &[Relief] = if matches!(self, Self::Paper | Self::Print) { &PAPER } else { &STREAKS };
        let period = Self::PERIOD * (view.sx * view.sy - view.kx * view.ky).abs().sqrt();
        let relief = reliefs.iter().rfind(|relief| relief.side() as f32 >= period * 0.75);
        // Enlarged, the nearest height would show as squares.
        let (relief, is_enlarged) = (relief.unwrap_or(&reliefs[0]), relief.is_none());
        let cell = Self::PERIOD / relief.side() as f32;
        let mapping = Mapping::new(view.pre_scale(cell, cell))?;
        let palette = self.palette(color);
        Some(move |out: &mut [Pixel], x, y| {
            let ([mut x, mut y], [across, down]) = (mapping.at(x, y), mapping.across);
            if is_enlarged {
                for out in out {
                    *out = palette[relief.between(x, y) % HEIGHTS];
                    (x, y) = (x.wrapping_add(across), y.wrapping_add(down));
                }
            } else {
                (x, y) = (x + ONE / 2, y + ONE / 2);
                for out in out {
                    *out = palette[relief.at(x >> FRACTION, y >> FRACTION) % HEIGHTS];
                    (x, y) = (x.wrapping_add(across), y.wrapping_add(down));
                }
            }
        })
    }

    fn palette(self, color: Color) -> [Pixel; HEIGHTS] {
        let channels = [color.red, color.green, color.blue].map(f32::from);
        // A strong colour hides its grain more than white or black does.
        let midtone = 1.0 - (channels.iter().sum::<f32>() / 382.5 - 1.0).powi(2);
        std::array::from_fn(|height| {
            let height = height as f32 / (HEIGHTS / 2) as f32 - 1.0;
            let (light, cover) = match self {
                Self::Paper => (height * (17.0 + 11.0 * midtone), 1.0),
                Self::Print => (height * 9.0, 1.0 - (height - 0.1).max(0.0) * 0.45),
                Self::Bristle => (height * 20.0, 1.0 - (height - 0.55).max(0.0) * 0.9),
                Self::Felt => (height * 8.0, 0.82 - height * 0.2),
            };
            // Hollows are warmer than ridges, and show less on a dark colour.
            let lit = |channel: usize, warmth: f32| {
                let depth = if light < 0.0 { warmth * (0.5 + channels[channel] / 510.0) } else { 1.0 };
                (channels[channel] + light * depth + 0.5) as u8
            };
            let alpha = (f32::from(color.alpha) * cover.min(1.0) + 0.5) as u8;
            Color { red: lit(0, 0.92), green: lit(1, 1.0), blue: lit(2, 1.12), alpha }.premultiplied()
        })
    }
}

static PAPER: LazyLock<Vec<Relief>> = LazyLock::new(|| {
    let mut field = Field::new(10);
    // The tooth is lit from above, so each bump has a light side and a dark one.
    field.add_noise([256, 256], 0.2);
    field.add_noise([128, 192], 0.26);
    field.emboss(2);
    field.add_noise([384, 384], 0.13);
    for (cells, depth) in [(96, 0.07), (37, 0.07), (13, 0.07), (5, 0.05)] {
        field.add_noise([cells, cells], depth);
    }
    (0..520).for_each(|_| field.add_fibre());
    field.reliefs()
});

static STREAKS: LazyLock<Vec<Relief>> = LazyLock::new(|| {
    let mut field = Field::new(9);
    for (cells, depth) in [([7, 240], 0.36), ([4, 90], 0.34), ([3, 22], 0.3), ([200, 256], 0.14)] {
        field.add_noise(cells, depth);
    }
    field.reliefs()
});

/// A square of heights whose side is two to the power `bits`.
struct Relief {
    bits: u32,
    heights: Vec<u8>,
}

impl Relief {
    fn side(&self) -> usize {
        1 << self.bits
    }

    #[inline(always)]
    fn at(&self, x: i64, y: i64) -> usize {
        let mask = self.side().wrapping_sub(1);
        self.heights[(y as usize & mask).wrapping_shl(self.bits) | x as usize & mask].into()
    }

    #[inline(always)]
    fn between(&self, x: i64, y: i64) -> usize {
        let (column, row, across, down) = (x >> FRACTION, y >> FRACTION, fraction(x).into(), fraction(y).into());
        let mix = |from: usize, to: usize, weight: usize| from * (256 - weight) + to * weight;
        let along = |row| mix(self.at(column, row), self.at(column + 1, row), across);
        (mix(along(row), along(row + 1), down) + (1 << 15)) >> 16
    }

    fn half(&self) -> Option<Self> {
        let bits = self.bits.checked_sub(1)?;
        let mean = |index: i64| {
            let (x, y) = ((index & ((1 << bits) - 1)) * 2, (index >> bits) * 2);
            let sum = self.at(x, y) + self.at(x + 1, y) + self.at(x, y + 1) + self.at(x + 1, y + 1);
            // Halves round up and down by turns, so that the colour holds at every size.
            ((sum + 1 + (index as usize & 1)) / 4) as u8
        };
        Some(Self { bits, heights: (0..1 << (2 * bits)).map(mean).collect() })
    }
}

/// A relief in the making, with heights from -1 to 1.
struct Field {
    bits: u32,
    side: usize,
    heights: Vec<f32>,
    draws: u64,
}

impl Field {
    fn new(bits: u32) -> Self {
        Self { bits, side: 1 << bits, heights: vec![0.0; 1 << (2 * bits)], draws: 0 }
    }

    /// From -1 to 1.
    fn chance(&mut self) -> f32 {
        self.draws += 1;
        (xxhash_rust::xxh3::xxh3_64(&self.draws.to_le_bytes()) >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    /// Smooth noise with this many cells across and down.
    fn add_noise(&mut self, [columns, rows]: [usize; 2], depth: f32) {
        let side = self.side;
        let span = |at: usize, cells: usize| {
            let (cell, part) = (at * cells / side, (at * cells % side) as f32 / side as f32);
            (cell, (cell + 1) % cells, part * part * (3.0 - 2.0 * part))
        };
        let spans: Vec<_> = (0..side).map(|x| span(x, columns)).collect();
        let line = |_| -> Vec<f32> {
            let knots: Vec<f32> = (0..columns).map(|_| self.chance() * depth).collect();
            // Each line starts somewhere else, or the cells would show as a grid.
            let start = (self.chance().abs() * (side - 1) as f32) as usize;
            let spans = spans[start..].iter().chain(&spans[..start]);
            spans.map(|&(left, right, part)| knots[left] + (knots[right] - knots[left]) * part).collect()
        };
        let lines: Vec<_> = (0..rows).map(line).collect();
        for (y, row) in self.heights.chunks_mut(side).enumerate() {
            let (top, bottom, part) = span(y, rows);
            for ((height, top), bottom) in row.iter_mut().zip(&lines[top]).zip(&lines[bottom]) {
                *height += top + (bottom - top) * part;
            }
        }
    }

    fn emboss(&mut self, reach: usize) {
        let mut shifted = self.heights.clone();
        shifted.rotate_right(reach * self.side + reach / 2);
        self.heights.iter_mut().zip(shifted).for_each(|(height, before)| *height -= before);
    }

    fn add_fibre(&mut self) {
        let (side, mask) = (self.side as f32, self.side - 1);
        let (mut x, mut y) = ((self.chance() + 2.0) * side, (self.chance() + 2.0) * side);
        let (mut dx, mut dy, curl) = (self.chance(), self.chance(), self.chance() * 0.05);
        let (depth, length) = (self.chance() * 0.42 - 0.06, 6.0 + self.chance().powi(2) * 44.0);
        for step in 0..length as usize {
            let taper = 1.0 - (2.0 * step as f32 / length - 1.0).powi(2);
            for (right, below) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let (column, row) = (x as usize + right, y as usize + below);
                let share = (1.0 - (column as f32 - x).abs()) * (1.0 - (row as f32 - y).abs());
                self.heights[(row & mask) * self.side + (column & mask)] += depth * taper * share * 2.2;
            }
            let speed = (dx * dx + dy * dy).sqrt().max(1e-3);
            (dx, dy) = ((dx - dy * curl) / speed, (dy + dx * curl) / speed);
            (x, y) = (x + dx, y + dy);
        }
    }

    /// At every size, from the largest.
    fn reliefs(self) -> Vec<Relief> {
        let level = |height: &f32| ((height + 1.0) * (HEIGHTS / 2) as f32 + 0.5).min(HEIGHTS as f32 - 1.0) as u8;
        let whole = Relief { bits: self.bits, heights: self.heights.iter().map(level).collect() };
        std::iter::successors(Some(whole), Relief::half).collect()
    }
}
