//! Quantiles of a distribution cut down to a range (§19.4, §27, §28, §34).

use super::special::{Solver, normal_quantile, two_to_the};
use crate::budget::Budget;
use crate::{Distribution, Family, Fault, Float, Point};

/// The value with the share `u` of the range's probability below it.
pub fn quantile(shape: &Distribution, lower: f64, upper: f64, u: f64, budget: &mut Budget) -> Result<f64, Fault> {
    let wide = |parameter: Float| f64::from(parameter.0);
    let analytic = match shape {
        Distribution::Gaussian(parameters) => Analytic::Gaussian(parameters.map(wide)),
        Distribution::Triangular(parameters) => Analytic::Triangular(parameters.map(wide)),
        Distribution::Beta(parameters) => Analytic::Beta(parameters.map(wide)),
        Distribution::Points(table) => {
            return match table.family {
                Family::Weighted => weighted(&table.points, lower, upper, u, budget),
                Family::Density => density(&table.points, lower, upper, u, budget),
            };
        }
    };
    let mut solver = Solver::default();
    let value = analytic.truncated(lower, upper, u, &mut solver)?;
    budget.burn(solver.iterations)?;
    if value.is_nan() { Err(Fault::Numerical) } else { Ok(value) }
}

#[derive(Clone, Copy)]
enum Analytic {
    Gaussian([f64; 2]),
    Triangular([f64; 3]),
    Beta([f64; 4]),
}

impl Analytic {
    /// Every probability is taken from the tail where it is small, and so accurate.
    fn truncated(self, lower: f64, upper: f64, u: f64, solver: &mut Solver) -> Result<f64, Fault> {
        const LEAST_MASS: f64 = two_to_the(-1000);
        let (first, last) = self.support();
        if lower == upper {
            return only_value(lower, first, last);
        }
        let (low, high) = (lower.max(first), upper.min(last));
        if low >= high {
            return Err(Fault::NoProbability);
        }
        let mirror = self.mirror();
        let (below, above) = (self.cumulative(low, solver)?, mirror.cumulative(-high, solver)?);
        let mass = if below >= 0.5 {
            mirror.cumulative(-low, solver)? - above
        } else if above >= 0.5 {
            self.cumulative(high, solver)? - below
        } else {
            (1.0 - above) - below
        };
        if mass.is_nan() || mass < LEAST_MASS {
            return Err(Fault::NoProbability);
        }
        let value = match (u, below + u * mass) {
            (0.0, _) => low,
            (1.0, _) => high,
            (_, p) if p <= 0.5 => self.inverse(p, low, high, solver)?,
            _ => -mirror.inverse(above + (1.0 - u) * mass, -high, -low, solver)?,
        };
        Ok(value.clamp(low, high))
    }

    fn support(self) -> (f64, f64) {
        match self {
            Analytic::Gaussian(_) => (f64::NEG_INFINITY, f64::INFINITY),
            Analytic::Triangular([min, _, max]) | Analytic::Beta([_, _, min, max]) => (min, max),
        }
    }

    /// The distribution of the negated value.
    fn mirror(self) -> Analytic {
        match self {
            Analytic::Gaussian([mean, sigma]) => Analytic::Gaussian([-mean, sigma]),
            Analytic::Triangular([min, peak, max]) => Analytic::Triangular([-max, -peak, -min]),
            Analytic::Beta([alpha, beta, min, max]) => Analytic::Beta([beta, alpha, -max, -min]),
        }
    }

    fn cumulative(self, x: f64, solver: &mut Solver) -> Result<f64, Fault> {
        match self {
            Analytic::Gaussian([mean, sigma]) => solver.normal_cdf((x - mean) / sigma),
            Analytic::Beta([alpha, beta, min, max]) => solver.incomplete_beta(alpha, beta, (x - min) / (max - min)),
            Analytic::Triangular([min, _, _]) if x <= min => Ok(0.0),
            Analytic::Triangular([_, _, max]) if x >= max => Ok(1.0),
            Analytic::Triangular([a, c, b]) if x < c => Ok((x - a) * (x - a) / ((b - a) * (c - a))),
            Analytic::Triangular([a, c, b]) => Ok(1.0 - (b - x) * (b - x) / ((b - a) * (b - c))),
        }
    }

    fn inverse(self, p: f64, low: f64, high: f64, solver: &mut Solver) -> Result<f64, Fault> {
        Ok(match self {
            Analytic::Gaussian([mean, sigma]) => mean + sigma * normal_quantile(p),
            Analytic::Triangular([a, c, b]) if p < (c - a) / (b - a) => a + (p * (b - a) * (c - a)).sqrt(),
            Analytic::Triangular([a, c, b]) => b - ((1.0 - p) * (b - a) * (b - c)).sqrt(),
            Analytic::Beta([alpha, beta, min, max]) => {
                let width = max - min;
                min + solver.beta_quantile(alpha, beta, p, (low - min) / width, (high - min) / width)? * width
            }
        })
    }
}

fn only_value(value: f64, first: f64, last: f64) -> Result<f64, Fault> {
    if (first..=last).contains(&value) { Ok(value) } else { Err(Fault::OutsideDistribution) }
}

fn weighted(points: &[Point], lower: f64, upper: f64, u: f64, budget: &mut Budget) -> Result<f64, Fault> {
    budget.burn(2 * points.len() as u64)?;
    let atoms = points.iter().map(|point| (f64::from(point.key), f64::from(point.value)));
    let (key, _) = select(atoms.filter(|(key, _)| (lower..=upper).contains(key)), u)?;
    Ok(key)
}

fn density(points: &[Point], lower: f64, upper: f64, u: f64, budget: &mut Budget) -> Result<f64, Fault> {
    if lower == upper {
        return only_value(lower, points[0].key.into(), points[points.len() - 1].key.into());
    }
    budget.burn(2 * (points.len() as u64 - 1))?;
    let segments = points.windows(2).filter_map(|pair| Segment::clipped(pair[0], pair[1], lower, upper));
    let (segment, area_before) = select(segments.map(|segment| (segment, segment.area())), u)?;
    if u == 1.0 { Ok(segment.right) } else { segment.solve(area_before) }
}

/// The item that holds the share `u` of the total mass, and how far into its own mass that lies.
fn select<T>(items: impl Iterator<Item = (T, f64)> + Clone, u: f64) -> Result<(T, f64), Fault> {
    let items = items.filter(|(_, mass)| *mass > 0.0);
    let total = items.clone().map(|(_, mass)| mass).reduce(|sum, mass| sum + mass).ok_or(Fault::NoProbability)?;
    if u == 1.0 {
        return items.last().ok_or(Fault::NoProbability);
    }
    let (target, mut before) = (u * total, 0.0);
    for (item, mass) in items {
        if target < before + mass {
            return Ok((item, target - before));
        }
        before += mass;
    }
    Err(Fault::Numerical)
}

/// A straight piece of a density.
#[derive(Clone, Copy)]
struct Segment {
    left: f64,
    right: f64,
    left_height: f64,
    right_height: f64,
}

impl Segment {
    fn clipped(from: Point, to: Point, lower: f64, upper: f64) -> Option<Segment> {
        let [a, b, p, q] = [from.key, to.key, from.value, to.value].map(f64::from);
        let height = |x: f64| {
            let t = (x - a) / (b - a);
            p * (1.0 - t) + q * t
        };
        let (left, right) = (lower.max(a), upper.min(b));
        (left < right).then(|| Segment { left, right, left_height: height(left), right_height: height(right) })
    }

    fn area(self) -> f64 {
        (self.right - self.left) * ((self.left_height + self.right_height) * 0.5)
    }

    /// The position that has `area` to its left.
    fn solve(self, area: f64) -> Result<f64, Fault> {
        let (length, height) = (self.right - self.left, self.left_height);
        let slope = (self.right_height - height) / length;
        let offset = if area == 0.0 {
            0.0
        } else if slope == 0.0 {
            area / height
        } else {
            let (square, rise) = (height * height, 2.0 * slope * area);
            if -(square + rise) > 8.0 * f64::EPSILON * (square + rise.abs()) {
                return Err(Fault::Numerical);
            }
            2.0 * area / (height + (square + rise).max(0.0).sqrt())
        };
        if !offset.is_finite() {
            return Err(Fault::Numerical);
        }
        Ok((self.left + offset.clamp(0.0, length)).clamp(self.left, self.right))
    }
}
