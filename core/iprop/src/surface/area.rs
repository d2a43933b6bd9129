//! Rectangles of pixels.

use std::ops::Range;

use crate::{Fault, Vec2};

/// It may reach far off any canvas, so it counts in 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

/// A whole number of pixels, which must fit an `i32`.
pub fn coordinate(whole: f32) -> Result<i64, Fault> {
    if (-2_147_483_648.0..2_147_483_648.0).contains(&whole) { Ok(whole as i64) } else { Err(Fault::Coordinate) }
}

impl Area {
    pub fn sized(width: i64, height: i64) -> Area {
        Area { x: 0, y: 0, width, height }
    }

    /// From the floor of one corner to the ceiling of the other, both included.
    pub fn covering(min: Vec2, max: Vec2) -> Result<Area, Fault> {
        let (x, y) = (coordinate(min.x.floor())?, coordinate(min.y.floor())?);
        Ok(Area::between(x, y, coordinate(max.x.ceil())? + 1, coordinate(max.y.ceil())? + 1))
    }

    /// An empty area has no rows either: nothing pays for a walk down them.
    fn between(x: i64, y: i64, right: i64, bottom: i64) -> Area {
        let (width, height) = if right > x && bottom > y { (right - x, bottom - y) } else { (0, 0) };
        Area { x, y, width, height }
    }

    pub fn columns(self) -> Range<i64> {
        self.x..self.x + self.width
    }

    pub fn rows(self) -> Range<i64> {
        self.y..self.y + self.height
    }

    pub fn pixels(self) -> u64 {
        self.width.unsigned_abs().saturating_mul(self.height.unsigned_abs())
    }

    #[inline]
    pub fn contains(self, x: i64, y: i64) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    pub fn intersection(self, other: Area) -> Area {
        let (right, bottom) = (self.columns().end.min(other.columns().end), self.rows().end.min(other.rows().end));
        Area::between(self.x.max(other.x), self.y.max(other.y), right, bottom)
    }

    pub fn union(self, other: Area) -> Area {
        let (right, bottom) = (self.columns().end.max(other.columns().end), self.rows().end.max(other.rows().end));
        Area::between(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    pub fn moved(self, dx: i64, dy: i64) -> Area {
        Area { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub fn grown(self, border: i64) -> Area {
        Area { width: self.width + 2 * border, height: self.height + 2 * border, ..self.moved(-border, -border) }
    }

    /// A layer's or a mask's size and every one of its pixels must fit an `i32` (§31.1).
    pub fn checked(self) -> Result<Area, Fault> {
        let numbers = [self.x, self.y, self.width, self.height, self.columns().end - 1, self.rows().end - 1];
        if numbers.into_iter().all(|number| i32::try_from(number).is_ok()) {
            Ok(self)
        } else {
            Err(Fault::SurfaceBounds)
        }
    }
}
