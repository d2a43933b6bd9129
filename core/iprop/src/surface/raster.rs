//! Which pixels each shape covers (§11). Shapes come in asset units, and pay for their whole bounds first.

use std::ops::Range;

use smallvec::SmallVec;

use super::polygon::first_centre_from;
use super::{Area, Canvas, coordinate};
use crate::budget::{Budget, Stop};
use crate::kernel::distance::Bezier;
use crate::{Color, Fault, Vec2};

impl Canvas {
    /// One pixel, at any scale.
    #[inline(never)]
    pub fn pixel(&mut self, x: i32, y: i32, color: Color) {
        let scale = self.scale();
        self.plot(nearest(x as f32 * scale.x), nearest(y as f32 * scale.y), color);
    }

    pub fn rect(&mut self, corner: Vec2, size: Vec2, color: Color, budget: &mut Budget) -> Result<(), Stop> {
        let near = corner * self.scale();
        let far = near + size * self.scale();
        budget.burn(hull(&[near, far], 0.0)?.pixels())?;
        let centres = |a: f32, b: f32, pixels: Range<i64>| {
            first_centre_from(a.min(b), pixels.clone())..first_centre_from(a.max(b), pixels)
        };
        let columns = centres(near.x, far.x, self.area().columns());
        for y in centres(near.y, far.y, self.area().rows()) {
            budget.check_cancel()?;
            self.plot_run(columns.clone(), y, color);
        }
        Ok(())
    }

    pub fn polygon(
        &mut self,
        vertices: impl Iterator<Item = Vec2>,
        color: Color,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let vertices: SmallVec<[Vec2; 16]> = vertices.map(|vertex| vertex * self.scale()).collect();
        if vertices.len() < 3 {
            return Err(Fault::PolygonVertices.into());
        }
        let bounds = hull(&vertices, 0.0)?;
        budget.burn(bounds.pixels())?;
        if bounds.width == 1 || bounds.height == 1 {
            return Ok(());
        }
        self.fill(&vertices, bounds.intersection(self.area()), color, budget)
    }

    /// The thickness is in pixels at any scale, and grows downward.
    pub fn line(
        &mut self,
        from: Vec2,
        to: Vec2,
        thickness: i32,
        color: Color,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (from, to) = (from * self.scale(), to * self.scale());
        hull(&[from, to], 0.0)?;
        let Ok(thickness @ 1..) = u32::try_from(thickness) else { return Ok(()) };
        let along = to - from;
        let steps = along.x.abs().max(along.y.abs()).ceil().max(1.0);
        budget.burn((coordinate(steps)?.unsigned_abs() + 1) * u64::from(thickness))?;
        for step in 0..=steps as u32 {
            let point = from + along * (step as f32 / steps);
            let stroke = Area { x: nearest(point.x), y: nearest(point.y), width: 1, height: thickness.into() };
            budget.check_cancel()?;
            stroke.intersection(self.area()).rows().for_each(|y| self.plot(stroke.x, y, color));
        }
        Ok(())
    }

    pub fn oval(&mut self, centre: Vec2, radii: Vec2, color: Color, budget: &mut Budget) -> Result<(), Stop> {
        let (centre, radii) = (centre * self.scale(), radii * self.scale());
        let bounds = Area::covering(centre - radii, centre + radii)?;
        budget.burn(bounds.pixels())?;
        self.visit(bounds, budget, |canvas, x, y| {
            let (dx, dy) = ((x as f32 - centre.x) / radii.x, (y as f32 - centre.y) / radii.y);
            if dx * dx + dy * dy <= 1.0 {
                canvas.plot(x, y, color);
            }
        })
    }

    /// The thickness is in pixels at any scale.
    pub fn curve(&mut self, curve: Bezier, thickness: f32, color: Color, budget: &mut Budget) -> Result<(), Stop> {
        if !thickness.is_finite() {
            return Err(Fault::CurveThickness.into());
        }
        if thickness <= 0.0 {
            return Ok(());
        }
        let (curve, radius) = (curve.scaled(self.scale()), thickness * 0.5);
        let bounds = hull(curve.controls(), radius)?;
        budget.burn(bounds.pixels())?;
        self.stroke(curve, radius, bounds.intersection(self.area()), color, budget)
    }
}

/// Rounds halves away from zero. In binary64 the sum is exact wherever it matters, and needs no library call.
#[inline]
fn nearest(x: f32) -> i64 {
    (f64::from(x) + 0.5_f64.copysign(x.into())) as i64
}

/// The pixels around some points, and `margin` more on every side.
fn hull(points: &[Vec2], margin: f32) -> Result<Area, Fault> {
    let (mut min, mut max) = (points[0], points[0]);
    for point in points {
        if !point.is_finite() {
            return Err(Fault::Coordinate);
        }
        min = Vec2::new(min.x.min(point.x), min.y.min(point.y));
        max = Vec2::new(max.x.max(point.x), max.y.max(point.y));
    }
    let margin = Vec2::new(margin, margin);
    Area::covering(min - margin, max + margin)
}
