//! How likely each value of a draw is, by the machine's own quantile function.

use retablo_iprop::{Description, Distribution, Family, Float, Value, quantiles};

use super::rounded;

/// How many equally likely values stand for a draw.
const SHARES: usize = 2000;
/// How far from its mean a gaussian is shown, in sigmas.
const GAUSSIAN_REACH: f32 = 3.5;
/// The most values whose shares are told one by one.
const MOST_TOLD: usize = 8;
/// The most whole numbers that are counted one by one.
const MOST_BARS: usize = 48;

pub struct Odds {
    pub lower: f64,
    pub upper: f64,
    /// In order, and all equally likely.
    pub values: Vec<f64>,
    /// It gives a few whole numbers, or only its listed keys.
    pub is_discrete: bool,
    is_whole: bool,
    /// The ends are the author's, and not only where it is worth showing.
    is_cut: bool,
}

impl Odds {
    pub fn of_distribution(shape: &Distribution) -> Option<Self> {
        let [lower, upper] = match shape {
            Distribution::Gaussian([mean, sigma]) => [-1.0, 1.0].map(|side| mean.0 + side * GAUSSIAN_REACH * sigma.0),
            Distribution::Triangular([min, _, max]) | Distribution::Beta([_, _, min, max]) => [min.0, max.0],
            Distribution::Points(table) => {
                [table.points.first()?, table.points.last()?].map(|point| f64::from(point.key) as f32)
            }
        };
        let whole = Description::With(Value::F32(Float(lower)), Value::F32(Float(upper)), shape.clone());
        Some(Self { is_cut: false, ..Self::of_range(&whole)? })
    }

    /// `None` if drawing it would trap.
    pub fn of_range(range: &Description) -> Option<Self> {
        let (lower, upper) = range.ends();
        let is_listed = matches!(range.distribution(), Some(Distribution::Points(it)) if it.family == Family::Weighted);
        let is_whole = matches!(lower, Value::I32(_));
        let odds = Self {
            values: quantiles(range, SHARES).ok()?.iter().map(Value::number).collect::<Option<_>>()?,
            is_discrete: is_listed || is_whole || lower == upper,
            is_whole,
            lower: lower.number()?,
            upper: upper.number()?,
            is_cut: true,
        };
        if is_listed || !is_whole || odds.atoms().len() <= MOST_BARS {
            return Some(odds);
        }
        // Too many whole numbers to count well: their curve is that of the draw before it is rounded.
        let [from, to] = [odds.lower, odds.upper].map(|end| Value::F32(Float(end as f32)));
        let unrounded = Self::of_range(&Description::With(from, to, range.distribution()?.clone()))?;
        Some(Self { values: unrounded.values, is_discrete: false, ..odds })
    }

    /// Each distinct value, with its probability.
    pub fn atoms(&self) -> Vec<(f64, f64)> {
        self.values.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f64 / SHARES as f64)).collect()
    }

    /// The probability of a value below `x`.
    pub fn below(&self, x: f64) -> f64 {
        let passed = self.values.partition_point(|&value| value < x);
        let knot = |nth: usize| match nth.checked_sub(1) {
            None => (self.lower, 0.0),
            Some(nth) => self.values.get(nth).map_or((self.upper, 1.0), |&at| (at, (nth as f64 + 0.5) / SHARES as f64)),
        };
        let ((left, from), (right, to)) = (knot(passed), knot(passed + 1));
        if left < right { from + (to - from) * ((x - left) / (right - left)).clamp(0.0, 1.0) } else { from }
    }

    /// A value, with none of the digits that are noise at this width.
    pub fn spelled(&self, x: f64) -> String {
        if self.is_whole {
            return (x.round() + 0.0).to_string();
        }
        let width = self.upper - self.lower;
        let step = if self.is_discrete || width <= 0.0 { 1e-9 } else { 10f64.powf(width.log10().floor() - 2.0) };
        let digits = (-step.log10()).round().clamp(0.0, 9.0) as usize;
        let exact = format!("{x:.digits$}").parse::<f32>().unwrap_or_default() + 0.0;
        if x.abs() < 1e9 && width > 1e-6 { exact.to_string() } else { rounded(x) }
    }

    pub fn in_words(&self) -> String {
        let lead = match self.is_cut {
            true => format!("From {} to {}, it gives", self.spelled(self.lower), self.spelled(self.upper)),
            false => "Uncut, it gives".to_owned(),
        };
        let atoms = self.atoms();
        if self.is_discrete && atoms.len() <= MOST_TOLD {
            let shares = atoms.iter().map(|&(value, share)| match share * 100.0 {
                ..1.0 => format!("{} (under 1%)", self.spelled(value)),
                percent => format!("{} ({percent:.0}%)", self.spelled(value)),
            });
            return format!("{lead} {}.", shares.collect::<Vec<_>>().join(", "));
        }
        let [low, median, high] = [SHARES / 20, SHARES / 2, SHARES - SHARES / 20].map(|nth| {
            let [before, after] = [self.values[nth - 1], self.values[nth]];
            self.spelled(if self.is_discrete { after } else { before.midpoint(after) })
        });
        format!("{lead} a median of {median}, and 9 values in 10 lie between {low} and {high}.")
    }
}
