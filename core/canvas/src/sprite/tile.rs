//! One rectangle of a kept list's pixels, and the ways to copy it.

use std::ops::Range;

use retablo_base::Size;
use tiny_skia::{IntRect, Pixmap};

use crate::raster::pixmap;
use crate::rows::{self, Pixel, WHOLE};
use crate::sample::{FRACTION, Mapping, ONE, Source, fraction};

pub(super) const WIDTH: i32 = 512;
pub(super) const HEIGHT: i32 = 256;

/// A row is known to be clear or opaque in cells of this many pixels.
const CELL: usize = 16;

/// A slanted row is looked at, and skipped if it is clear, in stretches of this many pixels.
const STRETCH: usize = 64;

/// It has one more column and row than it answers for, so that no sample needs two tiles.
pub(super) struct Tile {
    left: i32,
    /// That of the first row that is not clear.
    top: i32,
    stride: usize,
    pixels: Vec<Pixel>,
    /// For each row but the last, with the one below it.
    cells: Vec<Cells>,
    /// For the same rows, the longest stretch of pixels from which a sample is opaque.
    solid: Vec<Range<usize>>,
}

/// A bit for each cell, which includes the first pixel of the next.
#[derive(Clone, Copy, Default)]
struct Cells {
    inked: u64,
    opaque: u64,
}

impl Cells {
    fn of(row: &[Pixel]) -> Self {
        (0..row.len() - 1).step_by(CELL).enumerate().fold(Self::default(), |cells, (cell, start)| {
            let (all, any) = rows::alphas(&row[start..row.len().min(start + CELL + 1)]);
            Self {
                inked: cells.inked | u64::from(any > 0) << cell,
                opaque: cells.opaque | u64::from(all == 255) << cell,
            }
        })
    }

    /// Its longest run of opaque cells, and the opaque pixels next to that.
    fn solid(self, row: &[Pixel]) -> Range<usize> {
        let opaque = self.runs().filter(|(_, is_opaque)| *is_opaque).map(|(cells, _)| cells);
        let Some(cells) = opaque.max_by_key(Range::len) else { return 0..0 };
        let (start, end) = (cells.start * CELL, (cells.end * CELL).min(row.len()));
        let is_opaque = |pixel: &&Pixel| pixel[3] == 255;
        let before = row[..start].iter().rev().take_while(is_opaque).count();
        start - before..end + row[end..].iter().take_while(is_opaque).count()
    }

    /// The stretches of cells that are not clear, and whether each is opaque.
    fn runs(self) -> impl Iterator<Item = (Range<usize>, bool)> {
        let mut left = self.inked;
        std::iter::from_fn(move || {
            let start = (left != 0).then(|| left.trailing_zeros())?;
            let is_opaque = self.opaque >> start & 1 == 1;
            let alike = if is_opaque { self.opaque } else { self.inked & !self.opaque };
            let end = start + (alike >> start).trailing_ones();
            left &= !0 << end;
            Some((start as usize..end as usize, is_opaque))
        })
    }
}

impl Tile {
    pub fn blank(region: IntRect) -> Pixmap {
        pixmap(Size { width: region.width() + 1, height: region.height() + 1 })
    }

    pub fn new(region: IntRect, drawn: Pixmap) -> Self {
        let (stride, pixels) = (drawn.width() as usize, drawn.data().as_chunks().0);
        let alone: Vec<Cells> = pixels.chunks(stride).map(Cells::of).collect();
        let both = |two: &[Cells]| Cells { inked: two[0].inked | two[1].inked, opaque: two[0].opaque & two[1].opaque };
        let cells: Vec<Cells> = alone.windows(2).map(both).collect();
        let solid: Vec<_> = alone.iter().zip(pixels.chunks(stride)).map(|(cells, row)| cells.solid(row)).collect();
        let shared =
            |two: &[Range<usize>]| two[0].start.max(two[1].start)..two[0].end.min(two[1].end).saturating_sub(1);
        let first = cells.iter().position(|row| row.inked != 0).unwrap_or(0);
        let end = cells.iter().rposition(|row| row.inked != 0).map_or(0, |last| last + 1);
        Self {
            left: region.x(),
            top: region.y() + first as i32,
            stride,
            pixels: pixels[first * stride..(end + 1) * stride].to_vec(),
            cells: cells[first..end].to_vec(),
            solid: solid[first..=end].windows(2).map(shared).collect(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pixels[..]) + size_of_val(&self.cells[..]) + size_of_val(&self.solid[..])
    }

    /// Draws the pixels of `area` that `mapping` takes into this tile.
    pub fn draw(&self, target: &mut Pixmap, area: IntRect, mapping: &Mapping, opacity: u16) {
        if self.cells.is_empty() {
            return;
        }
        let mapping = self.local(mapping);
        let mut target = Target {
            stride: target.width() as usize,
            pixels: target.data_mut().as_chunks_mut().0,
            columns: area.left() as usize..area.right() as usize,
            rows: area.top() as usize..area.bottom() as usize,
            opacity,
        };
        if mapping.across[1] == 0 && mapping.down[0] == 0 && mapping.across[0] > 0 {
            self.draw_upright(&mut target, &mapping);
        } else {
            self.draw_slanted(&mut target, &mapping);
        }
    }

    /// Tells `hide` of a stretch in each row of `area` where it leaves nothing of what is under it.
    pub fn hide(&self, area: IntRect, mapping: &Mapping, hide: &mut impl FnMut(usize, Range<usize>)) {
        if self.solid.iter().all(Range::is_empty) {
            return;
        }
        let (mapping, across) = (self.local(mapping), area.left() as usize..area.right() as usize);
        for y in area.top() as usize..area.bottom() as usize {
            let [left, top] = mapping.at(0, y);
            if mapping.across[1] != 0 {
                let columns = self.columns(across.clone(), &mapping, y);
                if !columns.is_empty() && self.kind_of(&columns, &mapping, y) == Cover::Opaque {
                    hide(y, columns);
                }
            } else if let Some(solid) = self.solid.get((top >> FRACTION) as usize).filter(|solid| !solid.is_empty()) {
                hide(y, within(across.clone(), left, mapping.across[0], solid.clone()));
            }
        }
    }

    fn local(&self, mapping: &Mapping) -> Mapping {
        let [x, y] = mapping.origin;
        Mapping { origin: [x - i64::from(self.left) * ONE, y - i64::from(self.top) * ONE], ..*mapping }
    }

    /// Those of `columns` that fall in this tile, on row `y` of the target.
    fn columns(&self, columns: Range<usize>, mapping: &Mapping, y: usize) -> Range<usize> {
        let [left, top] = mapping.at(0, y);
        let columns = within(columns, top, mapping.across[1], 0..self.cells.len());
        if columns.is_empty() { columns } else { within(columns, left, mapping.across[0], 0..self.stride - 1) }
    }

    /// What the box around some of those holds.
    fn kind_of(&self, columns: &Range<usize>, mapping: &Mapping, y: usize) -> Cover {
        let [from, to] = [columns.start, columns.end - 1].map(|x| mapping.at(x, y).map(|at| (at >> FRACTION) as usize));
        let cells = (2 << (from[0].max(to[0]) / CELL)) - (1 << (from[0].min(to[0]) / CELL));
        let rows = &self.cells[from[1].min(to[1])..=from[1].max(to[1])];
        if rows.iter().all(|row| row.opaque & cells == cells) {
            Cover::Opaque
        } else if rows.iter().all(|row| row.inked & cells == 0) {
            Cover::Clear
        } else {
            Cover::Mixed
        }
    }

    /// Blends two rows into one, then neighbours in that, and skips either step where it can.
    fn draw_upright(&self, target: &mut Target, mapping: &Mapping) {
        let ([left, top], step) = (mapping.origin, mapping.across[0]);
        let columns = within(target.columns.clone(), left, step, 0..self.stride - 1);
        let samples = columns.clone().map(|x| left + step * x as i64);
        let (indices, weights): (Vec<usize>, Vec<u8>) =
            samples.map(|at| ((at >> FRACTION) as usize, fraction(at))).unzip();
        let cell_starts: Vec<usize> = (0..=self.stride.div_ceil(CELL))
            .map(|cell| indices.partition_point(|index| *index < cell * CELL))
            .collect();
        let mut blended = vec![Pixel::default(); self.stride];
        let (mut resampled, mut pairs) = (vec![Pixel::default(); indices.len()], vec![0; indices.len()]);
        for y in within(target.rows.clone(), top, mapping.down[1], 0..self.cells.len()) {
            let at = top + mapping.down[1] * y as i64;
            let (row, down) = ((at >> FRACTION) as usize, fraction(at));
            let (upper, lower) = self.pixels[row * self.stride..].split_at(self.stride);
            for (cells, is_opaque) in self.cells[row].runs() {
                let run = cell_starts[cells.start]..cell_starts[cells.end];
                if run.is_empty() {
                    continue;
                }
                let needed = indices[run.start]..indices[run.end - 1] + 2;
                let line = if down == 0 {
                    upper
                } else {
                    rows::lerp(
                        &mut blended[needed.clone()],
                        &upper[needed.clone()],
                        &lower[needed.clone()],
                        down.into(),
                    );
                    &blended
                };
                let out = &mut target.pixels[y * target.stride + columns.start..][run.clone()];
                let replaces = is_opaque && target.opacity == WHOLE;
                if step == ONE && weights[0] == 0 {
                    let line = &line[needed.start..needed.end - 1];
                    if replaces {
                        out.copy_from_slice(line)
                    } else {
                        rows::over(out, line, target.opacity)
                    }
                    continue;
                }
                let into = if replaces { &mut *out } else { &mut resampled[run.clone()] };
                if step == ONE {
                    rows::lerp(into, &line[needed.start..], &line[needed.start + 1..], weights[0].into());
                } else {
                    pairs.iter_mut().zip(&indices[run.clone()]).for_each(|(pair, at)| *pair = rows::pair(line, *at));
                    rows::lerp_pairs(into, &pairs, &weights[run.clone()]);
                }
                if !replaces {
                    rows::over(out, &resampled[run], target.opacity);
                }
            }
        }
    }

    fn draw_slanted(&self, target: &mut Target, mapping: &Mapping) {
        let source = Source { pixels: &self.pixels, width: self.stride, height: self.cells.len() + 1 };
        let mut resampled = [Pixel::default(); STRETCH];
        for y in target.rows.clone() {
            let columns = self.columns(target.columns.clone(), mapping, y);
            for start in columns.clone().step_by(STRETCH) {
                let stretch = start..columns.end.min(start + STRETCH);
                let (cover, from) = (self.kind_of(&stretch, mapping, y), mapping.at(start, y));
                let out = &mut target.pixels[y * target.stride..][stretch];
                if cover == Cover::Opaque && target.opacity == WHOLE {
                    source.bilinear(out, from, mapping.across);
                } else if cover != Cover::Clear {
                    source.bilinear(&mut resampled[..out.len()], from, mapping.across);
                    rows::over(out, &resampled, target.opacity);
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cover {
    Clear,
    Mixed,
    Opaque,
}

struct Target<'a> {
    pixels: &'a mut [Pixel],
    stride: usize,
    columns: Range<usize>,
    rows: Range<usize>,
    opacity: u16,
}

/// Those of `indices` for which `start + step * index` falls on one of `pixels`.
fn within(indices: Range<usize>, start: i64, step: i64, pixels: Range<usize>) -> Range<usize> {
    let (low, high) = (pixels.start as i64 * ONE - start, pixels.end as i64 * ONE - 1 - start);
    let (low, high) = if step < 0 { (-high, -low) } else { (low, high) };
    let (first, end) = match step.abs() {
        0 if low <= 0 && 0 <= high => return indices,
        0 => (0, 0),
        step => (-(-low).div_euclid(step), high.div_euclid(step) + 1),
    };
    let first = first.clamp(indices.start as i64, indices.end as i64);
    first as usize..end.clamp(first, indices.end as i64) as usize
}
