//! Times two things in turn, so that a change in the machine's load falls on both.

use std::fmt;
use std::time::Duration;

use crate::Result;

/// A bound on the first time over the second.
#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub struct Comparison {
    name: String,
    target: Target,
    /// The median of each side.
    figures: [f64; 2],
    unit: &'static str,
    /// One for each round, from the least.
    ratios: Vec<f64>,
}

/// Each side does its work once and says how long that took. A first round, which warms the caches, is not counted.
pub fn compare(
    name: impl Into<String>,
    target: Target,
    rounds: usize,
    mut first: impl FnMut() -> Result<Duration>,
    mut second: impl FnMut() -> Result<Duration>,
) -> Result<Comparison> {
    let times = (0..=rounds).map(|_| Ok([first()?, second()?].map(|time| time.as_secs_f64())));
    let times = times.collect::<Result<Vec<_>>>()?;
    let sorted = |figure: fn(&[f64; 2]) -> f64| {
        let mut figures: Vec<f64> = times[1..].iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures
    };
    let figures =
        [median(&sorted(|round| round[0])), median(&sorted(|round| round[1]))].map(|seconds| seconds * 1000.0);
    Ok(Comparison { name: name.into(), target, figures, unit: "ms", ratios: sorted(|round| round[0] / round[1]) })
}

fn median(sorted: &[f64]) -> f64 {
    sorted[sorted.len() / 2]
}

impl Comparison {
    pub fn of_bytes(name: impl Into<String>, target: Target, bytes: [u64; 2]) -> Self {
        let figures = bytes.map(|bytes| bytes as f64 / 1e6);
        Self { name: name.into(), target, figures, unit: "MB", ratios: vec![figures[0] / figures[1]] }
    }

    pub fn meets_target(&self) -> bool {
        match self.target {
            Target::AtMost(bound) => median(&self.ratios) <= bound,
            Target::AtLeast(bound) => median(&self.ratios) >= bound,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ([first, second], unit) = (self.figures, self.unit);
        let (ratio, least, most) = (median(&self.ratios), self.ratios[0], self.ratios[self.ratios.len() - 1]);
        write!(
            f,
            "{:22}{first:8.2} {unit} /{second:8.2} {unit}   ratio {ratio:.2} ({least:.2} to {most:.2})",
            self.name
        )?;
        let verdict = if self.meets_target() { "meets" } else { "MISSES" };
        match self.target {
            Target::AtMost(bound) => write!(f, "   {verdict} at most {bound}"),
            Target::AtLeast(bound) => write!(f, "   {verdict} at least {bound}"),
        }
    }
}
