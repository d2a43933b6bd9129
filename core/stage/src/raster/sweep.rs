//! Goes down the picture, row by row, through the shapes that each row meets.

use std::ops::Range;

use super::footprint::Footprint;
use super::lanes;

/// The rows for which the shapes in sight are picked at once.
const BAND: usize = 8;

pub struct Sweep<'a, T> {
    all: &'a [T],
    footprint: fn(&T) -> &Footprint,
    in_band: Vec<(&'a T, &'a Footprint)>,
}

impl<'a, T> Sweep<'a, T> {
    pub fn new(all: &'a [T], footprint: fn(&T) -> &Footprint) -> Self {
        Self { all, footprint, in_band: Vec::new() }
    }

    /// Gives each shape that `row` meets, in order, with its columns, and marks their groups as `touched`.
    /// Rows must be asked for one after another, from 0.
    pub fn row(&mut self, row: usize, touched: &mut [bool], mut draw: impl FnMut(&T, Range<usize>)) {
        if row.is_multiple_of(BAND) {
            let all = self.all.iter().map(|shape| (shape, (self.footprint)(shape)));
            self.in_band.clear();
            self.in_band.extend(all.filter(|(_, Footprint { rows, .. })| rows.start < row + BAND && row < rows.end));
        }
        for (shape, footprint) in self.in_band.iter().filter(|(_, footprint)| footprint.rows.contains(&row)) {
            let columns = footprint.columns(row);
            touched[lanes::groups(&columns)].fill(true);
            draw(shape, columns);
        }
    }
}
