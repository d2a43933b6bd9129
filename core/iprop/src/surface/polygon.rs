//! The even-odd test of §11.2, on pixel centres.
//!
//! Fuel pays for a polygon's bounds and not for its vertices, so no pixel and no row looks at every
//! edge. The column at which an edge crosses a row moves one way only, since each operation that
//! gives it is monotonic, and so only the rows at which it moves need to be found.

use std::ops::Range;

use super::{Area, Canvas};
use crate::budget::{Budget, Stop};
use crate::{Color, Vec2, limits};

/// How many rows are done at once, which bounds the memory.
const BAND: i64 = 256;

/// The first pixel whose centre is not before `at`, kept within a range of a canvas or just past it.
#[inline]
pub(super) fn first_centre_from(at: f32, pixels: Range<i64>) -> i64 {
    // Adding this leaves the nearest whole number in the low bits, with no call of the library and no checked cast.
    const WHOLE: f64 = (3u64 << 51) as f64;
    // Less than any step of binary32 near a half, so it moves only a tie, and that downward.
    const NUDGE: f64 = 1e-9;
    let at = f64::from(at).clamp(-1.0, f64::from(limits::CANVAS_SIDE));
    i64::from((at - NUDGE + WHOLE).to_bits() as i32).max(pixels.start).min(pixels.end)
}

impl Canvas {
    /// `visible` is the part of the polygon's bounds that is on the canvas.
    pub(super) fn fill(&mut self, vertices: &[Vec2], visible: Area, color: Color, budget: &Budget) -> Result<(), Stop> {
        for y in visible.rows().step_by(BAND as usize) {
            budget.check_cancel()?;
            let mut band = Band::new(Area { y, height: BAND, ..visible }.intersection(visible));
            let rows = band.area.rows();
            let with_row = |&vertex: &Vec2| (vertex, first_centre_from(vertex.y, rows.clone()));
            let mut previous = with_row(&vertices[vertices.len() - 1]);
            for vertex in vertices.iter().map(with_row) {
                band.add_edge(vertex, previous);
                previous = vertex;
            }
            band.runs(|columns, y| self.plot_run(columns, y, color));
        }
        Ok(())
    }
}

struct Band {
    area: Area,
    /// Whether an odd number of edges begin or cease to cross at a pixel. It has one more row and column than the area.
    changes: Vec<bool>,
}

impl Band {
    fn new(area: Area) -> Band {
        Band { area, changes: vec![false; ((area.width + 1) * (area.height + 1)) as usize] }
    }

    fn toggle(&mut self, x: i64, y: i64) {
        self.changes[((y - self.area.y) * (self.area.width + 1) + x - self.area.x) as usize] ^= true;
    }

    /// Each end comes with the first row whose centre is not above it.
    fn add_edge(&mut self, (a, from): (Vec2, i64), (d, to): (Vec2, i64)) {
        let area = self.area;
        if from == to {
            return;
        }
        let column =
            |y: i64| first_centre_from((d.x - a.x) * (y as f32 + 0.5 - a.y) / (d.y - a.y) + a.x, area.columns());
        let (first, last) = (from.min(to), from.max(to) - 1);
        let top = (column(first), first);
        let bottom = if last == first { top } else { (column(last), last) };
        self.toggle(top.0, top.1);
        self.add_moves(top, bottom, &column);
        self.toggle(bottom.0, bottom.1 + 1);
    }

    /// Finds, by halving, each row at which an edge changes column between two of its pixels.
    fn add_moves(&mut self, top: (i64, i64), bottom: (i64, i64), column: &impl Fn(i64) -> i64) {
        if top.0 == bottom.0 {
            return;
        }
        if top.1 + 1 == bottom.1 {
            self.toggle(top.0, bottom.1);
            return self.toggle(bottom.0, bottom.1);
        }
        let y = top.1.midpoint(bottom.1);
        let middle = (column(y), y);
        self.add_moves(top, middle, column);
        self.add_moves(middle, bottom, column);
    }

    /// Gives each run of pixels that are inside, with its row.
    fn runs(mut self, mut run: impl FnMut(Range<i64>, i64)) {
        let stride = self.area.width as usize + 1;
        let (crossings, below) = self.changes.split_at_mut(stride);
        for (y, changes) in self.area.rows().zip(below.chunks(stride)) {
            let mut columns = (self.area.x..).zip(&*crossings).filter_map(|(x, &crosses)| crosses.then_some(x));
            while let (Some(start), Some(end)) = (columns.next(), columns.next()) {
                run(start..end, y);
            }
            crossings.iter_mut().zip(changes).for_each(|(crosses, change)| *crosses ^= change);
        }
    }
}
