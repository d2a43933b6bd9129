//! Mask algebra and morphology (§31).

use super::view::Pixels;
use super::{Area, View};
use crate::budget::{Budget, HEADER_BYTES, Stop};
use crate::{Fault, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Morphology {
    Expand,
    Shrink,
}

impl View {
    pub fn combine(&self, other: &View, rule: fn(u8, u8) -> u8, budget: &mut Budget) -> Result<View, Stop> {
        self.compute(self.area.union(other.area), 1, budget, |x, y| rule(self.coverage(x, y), other.coverage(x, y)))
    }

    pub fn invert(&self, budget: &mut Budget) -> Result<View, Stop> {
        self.compute(self.area, 1, budget, |x, y| 255 - self.coverage(x, y))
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
                self.compute(self.area.grown(radius), samples, budget, |x, y| around(x, y).fold(0, u8::max))
            }
            Morphology::Shrink => self.compute(self.area, samples, budget, |x, y| around(x, y).fold(255, u8::min)),
        }
    }

    /// A new mask at this one's scale. Each pixel costs a unit of fuel to clear, and one for each sample.
    fn compute(
        &self,
        area: Area,
        samples: u64,
        budget: &mut Budget,
        coverage: impl Fn(i64, i64) -> u8,
    ) -> Result<View, Stop> {
        budget.burn(area.checked()?.pixels().saturating_mul(1 + samples))?;
        let lease = budget.lease(HEADER_BYTES + area.pixels())?;
        let mut pixels = Vec::with_capacity(area.pixels() as usize);
        for y in area.rows() {
            budget.check_cancel()?;
            pixels.extend(area.columns().map(|x| coverage(x, y)));
        }
        Ok(View::new(Pixels::Coverage(pixels), area, self.scale, Some(lease)))
    }
}
