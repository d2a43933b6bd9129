//! Which pixels a curve covers (§11.7), without the costly search of §12.9 where its answer is sure.
//!
//! That search gives the distance to some point of the curve, so a pixel far from all of them is
//! outside. It always tries its five starts, so a pixel near one of those is inside.

use super::{Area, Canvas};
use crate::budget::{Budget, Stop};
use crate::kernel::distance::Bezier;
use crate::{Color, Vec2};

type Point = [f64; 2];

const MOST_SAMPLES: i64 = 2048;

/// The search rounds a dozen times in binary32. This is ten times what that can add up to, relative to the coordinates.
const ROUNDING: f64 = 1e-5;

impl Canvas {
    /// `visible` is the part of the curve's bounds that is on the canvas.
    pub(super) fn stroke(
        &mut self,
        curve: Bezier,
        radius: f32,
        visible: Area,
        color: Color,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if visible.pixels() == 0 {
            return Ok(());
        }
        let controls: Vec<Point> =
            curve.controls().iter().map(|control| [control.x.into(), control.y.into()]).collect();
        let largest = controls.as_flattened().iter().fold(1.0, |largest: f64, value| largest.max(value.abs()));
        let doubt = ROUNDING * (largest + f64::from(radius));
        let starts = sample(&controls, 4);

        // No point of the curve is farther than `gap` from a sample. Each row looks at all of them, so its width bounds them.
        let longest = controls.windows(2).map(|leg| square(leg[0], leg[1]).sqrt()).fold(0.0, f64::max);
        let speed = (controls.len() - 1) as f64 * longest;
        let pieces = ((speed / f64::from(radius / 8.0).max(0.5)) as i64).clamp(1, MOST_SAMPLES.min(8 * visible.width));
        let (samples, gap) = (sample(&controls, pieces), speed / (2 * pieces) as f64);
        let (near, far) = (f64::from(radius) - doubt, f64::from(radius) + gap + doubt);

        let mut discs = vec![0; visible.width as usize + 1];
        for y in visible.rows() {
            budget.check_cancel()?;
            count_discs(&samples, far, visible.x, y, &mut discs);
            for (x, _) in visible.columns().zip(&discs).filter(|&(_, &count)| count > 0) {
                let is_near =
                    near > 0.0 && starts.iter().any(|&start| square(start, [x as f64, y as f64]) < near * near);
                if is_near || curve.distance(Vec2::new(x as f32, y as f32)) <= radius {
                    self.plot(x, y, color);
                }
            }
        }
        Ok(())
    }
}

fn square([ax, ay]: Point, [bx, by]: Point) -> f64 {
    (ax - bx) * (ax - bx) + (ay - by) * (ay - by)
}

/// The ends of so many pieces, equal in `t`.
fn sample(controls: &[Point], pieces: i64) -> Vec<Point> {
    let at = |t: f64| {
        let mut points = [[0.0; 2]; 4];
        points[..controls.len()].copy_from_slice(controls);
        for count in (1..controls.len()).rev() {
            for index in 0..count {
                points[index] = [0, 1].map(|axis| points[index][axis] * (1.0 - t) + points[index + 1][axis] * t);
            }
        }
        points[0]
    };
    (0..=pieces).map(|piece| at(piece as f64 / pieces as f64)).collect()
}

/// Counts the discs over each pixel of a row, from the column `left`. The last count is for none.
fn count_discs(centres: &[Point], radius: f64, left: i64, y: i64, counts: &mut [i32]) {
    counts.fill(0);
    let last = counts.len() - 1;
    for &[centre_x, centre_y] in centres {
        let half_chord_squared = radius * radius - (centre_y - y as f64) * (centre_y - y as f64);
        if half_chord_squared >= 0.0 {
            let [start, end] = [-1.0, 1.0].map(|side| centre_x + side * half_chord_squared.sqrt() - left as f64 + 1.0);
            counts[(start as usize).min(last)] += 1;
            counts[(end as usize).min(last)] -= 1;
        }
    }
    (1..=last).for_each(|index| counts[index] += counts[index - 1]);
}
