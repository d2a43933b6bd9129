//! Gaussian blur (§35). It filters a view's buffer as stored, and keeps the view's transform and place.

use std::collections::VecDeque;
use std::rc::Rc;

use super::View;
use super::view::{Buffer, Pixels};
use crate::budget::{Budget, HEADER_BYTES, Stop};
use crate::kernel::special::exp;
use crate::{Color, Resource};

impl View {
    /// `sigma` is from 0 to [`crate::limits::BLUR_SIGMA`].
    pub fn blur(self, kind: Resource, sigma: f32, budget: &mut Budget) -> Result<View, Stop> {
        if sigma == 0.0 {
            return Ok(self);
        }
        let (source, weights) = (&*self.buffer, weights(sigma.into()));
        let (pixels, taps) = (self.area.pixels(), weights.len() as u64);
        let channels = if kind == Resource::Layer { 4 } else { 1 };
        budget.burn(taps + pixels * (1 + 2 * taps))?;
        let lease = budget.lease(HEADER_BYTES + channels * pixels)?;
        let _rows =
            budget.lease(8 * source.width.unsigned_abs() * source.height.unsigned_abs().min(taps) * channels)?;
        let pixels = match kind {
            Resource::Layer => Pixels::Rgba(convolve(source, &weights, premultiply, unpremultiply, budget)?),
            Resource::Mask => {
                Pixels::Coverage(convolve(source, &weights, |color| [color.alpha().into()], |[a]| byte(a), budget)?)
            }
        };
        let is_clear = |index| pixels.get(index).alpha() == 0;
        let trail = source.trail.as_ref().map(|trail| trail.blur(source, is_clear, &weights, budget)).transpose()?;
        let buffer = Rc::new(Buffer { width: source.width, height: source.height, pixels, trail, _lease: Some(lease) });
        Ok(View { buffer, ..self })
    }
}

fn weights(sigma: f64) -> Vec<f64> {
    let radius = (3.0 * sigma).ceil() as i32;
    let bell: Vec<f64> = (-radius..=radius).map(|j| exp(-f64::from(j * j) / ((2.0 * sigma) * sigma))).collect();
    let sum: f64 = bell.iter().sum();
    bell.iter().map(|weight| weight / sum).collect()
}

/// Across, then down, holding only the filtered rows that are still in reach. Edges repeat.
fn convolve<const CHANNELS: usize, T>(
    source: &Buffer,
    weights: &[f64],
    read: impl Fn(Color) -> [f64; CHANNELS],
    write: impl Fn([f64; CHANNELS]) -> T,
    budget: &Budget,
) -> Result<Vec<T>, Stop> {
    let (width, height, radius) = (source.width as usize, source.height as usize, weights.len() / 2);
    let reach = |centre: usize, tap: usize, length: usize| (centre + tap).saturating_sub(radius).min(length - 1);
    let mut result = Vec::with_capacity(width * height);
    let (mut rows, mut first_row) = (VecDeque::<Vec<[f64; CHANNELS]>>::new(), 0);
    for y in 0..height {
        if reach(y, 0, height) > first_row {
            rows.pop_front();
            first_row += 1;
        }
        for row in first_row + rows.len()..=reach(y, 2 * radius, height) {
            budget.check_cancel()?;
            let across = |x| weighted_sum(weights, |tap| read(source.pixels.get(row * width + reach(x, tap, width))));
            rows.push_back((0..width).map(across).collect());
        }
        budget.check_cancel()?;
        result
            .extend((0..width).map(|x| write(weighted_sum(weights, |tap| rows[reach(y, tap, height) - first_row][x]))));
    }
    Ok(result)
}

fn weighted_sum<const CHANNELS: usize>(weights: &[f64], sample: impl Fn(usize) -> [f64; CHANNELS]) -> [f64; CHANNELS] {
    let mut sums = [0.0; CHANNELS];
    for (tap, weight) in weights.iter().enumerate() {
        for (sum, channel) in sums.iter_mut().zip(sample(tap)) {
            *sum += channel * weight;
        }
    }
    sums
}

fn premultiply(color: Color) -> [f64; 4] {
    let [r, g, b, a] = color.0.map(f64::from);
    [r * a / 255.0, g * a / 255.0, b * a / 255.0, a]
}

fn unpremultiply([r, g, b, a]: [f64; 4]) -> [u8; 4] {
    if byte(a) == 0 { [0; 4] } else { [byte(r * 255.0 / a), byte(g * 255.0 / a), byte(b * 255.0 / a), byte(a)] }
}

fn byte(channel: f64) -> u8 {
    (channel.clamp(0.0, 255.0) + 0.5) as u8
}
