//! Mask algebra and morphology (§31).

use super::trail::Trail;
use super::view::Pixels;
use super::{Area, View};
use crate::budget::{Budget, HEADER_BYTES, Stop};
use crate::trace::marks::{BLANK, MarkId};
use crate::{Fault, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Morphology {
    Expand,
    Shrink,
}

impl View {
    pub fn combine(&self, other: &View, rule: fn(u8, u8) -> u8, budget: &mut Budget) -> Result<View, Stop> {
        let coverage = |x, y| rule(self.coverage(x, y), other.coverage(x, y));
        let mark = |trail: &Trail, x, y| trail.join(self.shaper(x, y), other.shaper(x, y));
        self.compute(self.area.union(other.area), 1, budget, coverage, mark)
    }

    pub fn invert(&self, budget: &mut Budget) -> Result<View, Stop> {
        self.compute(self.area, 1, budget, |x, y| 255 - self.coverage(x, y), |_, _, _| BLANK)
    }

    pub fn morph(&self, morphology: Morphology, radius: i32, budget: &mut Budget) -> Result<View, Stop> {
        if !(0..=limits::MASK_RADIUS).contains(&radius) {
            return Err(Fault::MaskRadius.into());
        }
        let radius = i64::from(radius);
        let rows = (-radius..=radius).map(|dy| (dy, (radius * radius - dy * dy).isqrt()));
        let disk: Vec<_> = rows.flat_map(|(dy, half)| (-half..=half).map(move |dx| (dx, dy))).collect();
        let around = |x: i64, y: i64| disk.iter().map(move |(dx, dy)| self.coverage(x + dx, y + dy));
        let samples = disk.len() as u64;
        match morphology {
            Morphology::Expand => {
                let nearest_strongest = |_: &Trail, x: i64, y: i64| {
                    let best = disk.iter().max_by_key(|(dx, dy)| (self.coverage(x + dx, y + dy), -(dx * dx + dy * dy)));
                    best.map_or(BLANK, |(dx, dy)| self.mark(x + dx, y + dy))
                };
                let coverage = |x, y| around(x, y).fold(0, u8::max);
                self.compute(self.area.grown(radius), samples, budget, coverage, nearest_strongest)
            }
            Morphology::Shrink => {
                let coverage = |x, y| around(x, y).fold(255, u8::min);
                self.compute(self.area, samples, budget, coverage, |_, x, y| self.mark(x, y))
            }
        }
    }

    /// The mark of a pixel that the mask lets anything through.
    fn shaper(&self, x: i64, y: i64) -> MarkId {
        if self.coverage(x, y) == 0 { BLANK } else { self.mark(x, y) }
    }

    /// A new mask at this one's scale. Each pixel costs a unit of fuel to clear, and one for each sample.
    fn compute(
        &self,
        area: Area,
        samples: u64,
        budget: &mut Budget,
        coverage: impl Fn(i64, i64) -> u8,
        mark: impl Fn(&Trail, i64, i64) -> MarkId,
    ) -> Result<View, Stop> {
        budget.burn(area.checked()?.pixels().saturating_mul(1 + samples))?;
        let lease = budget.lease(HEADER_BYTES + area.pixels())?;
        let mut pixels = Vec::with_capacity(area.pixels() as usize);
        let mut trail = self.buffer.trail.as_ref().map(|trail| trail.sibling(area.pixels() as usize));
        for y in area.rows() {
            budget.check_cancel()?;
            let first = pixels.len();
            pixels.extend(area.columns().map(|x| coverage(x, y)));
            if let Some(trail) = &mut trail {
                for (index, x) in (first..).zip(area.columns()).filter(|&(index, _)| pixels[index] != 0) {
                    trail.plane[index] = mark(trail, x, y);
                }
            }
        }
        Ok(View::new(Pixels::Coverage(pixels), trail, area, self.scale, Some(lease)))
    }
}
