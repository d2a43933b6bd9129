//! Boxes on the sheet, whose short side is 720 units and whose y points down.

use glam::{FloatExt, Vec2, vec2};
use retablo_canvas::{Path, Point, Rect, Transform, shapes};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub const fn area(x: f32, y: f32, width: f32, height: f32) -> Area {
    Area { x, y, width, height }
}

impl Area {
    pub fn around(center: impl Into<Vec2>, width: f32, height: f32) -> Self {
        let center = center.into();
        area(center.x - width / 2.0, center.y - height / 2.0, width, height)
    }

    pub fn enclosing(points: &[Vec2]) -> Self {
        let [least, most] = [Vec2::min, Vec2::max].map(|pick| points.iter().copied().reduce(pick).unwrap_or_default());
        area(least.x, least.y, most.x - least.x, most.y - least.y)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn size(self) -> Vec2 {
        vec2(self.width, self.height)
    }

    pub fn center(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// The point at these fractions of its width and height.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        vec2(self.x + self.width * across, self.y + self.height * down)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.at(0.0, 0.0), self.at(1.0, 0.0), self.at(1.0, 1.0), self.at(0.0, 1.0)]
    }

    /// With a margin on every side. A negative one shrinks it, down to a speck.
    pub fn grown(self, across: f32, down: f32) -> Self {
        Self::around(self.center(), (self.width + 2.0 * across).max(1.0), (self.height + 2.0 * down).max(1.0))
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..self }
    }

    /// One of `count` equal columns.
    pub fn column(self, index: usize, count: usize) -> Self {
        let width = self.width / count as f32;
        Self { x: self.x + width * index as f32, width, ..self }
    }

    /// One of `count` equal rows.
    pub fn row(self, index: usize, count: usize) -> Self {
        let height = self.height / count as f32;
        Self { y: self.y + height * index as f32, height, ..self }
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        area(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// A speck, if they do not overlap.
    pub fn intersection(self, other: Self) -> Self {
        let (from, to) = (self.at(0.0, 0.0).max(other.at(0.0, 0.0)), self.at(1.0, 1.0).min(other.at(1.0, 1.0)));
        area(from.x, from.y, (to.x - from.x).max(1.0), (to.y - from.y).max(1.0))
    }

    /// Exactly `to` when `progress` reaches 1.
    pub fn lerp(self, to: Self, progress: f32) -> Self {
        let mix = |side: fn(Self) -> f32| if progress >= 1.0 { side(to) } else { side(self).lerp(side(to), progress) };
        area(mix(|it| it.x), mix(|it| it.y), mix(|it| it.width), mix(|it| it.height))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// Moved as little as takes it into `outer`.
    pub fn kept_in(self, outer: Self) -> Self {
        let (x, y) = (self.x.min(outer.right() - self.width), self.y.min(outer.bottom() - self.height));
        Self { x: x.max(outer.x), y: y.max(outer.y), ..self }
    }

    /// The scale at which something of `size` just fits in it.
    pub fn scale_for(self, size: Vec2) -> f32 {
        (self.size() / size.max(Vec2::ONE)).min_element()
    }

    /// What takes `inner` to the middle of this box, as large as fits.
    pub fn framing(self, inner: Self) -> Transform {
        let scale = self.scale_for(inner.size());
        let shift = self.center() - inner.center() * scale;
        Transform::from_row(scale, 0.0, 0.0, scale, shift.x, shift.y)
    }

    /// The box around it once it is transformed.
    pub fn transformed(self, transform: Transform) -> Self {
        let rect = Rect::from_xywh(self.x, self.y, self.width, self.height);
        rect.and_then(|rect| rect.transform(transform)).map_or(self, Self::from)
    }

    pub fn path(self) -> Option<Path> {
        shapes::rect(self.x, self.y, self.width, self.height)
    }

    pub fn rounded(self, radius: f32) -> Option<Path> {
        shapes::rounded_rect(self.x, self.y, self.width, self.height, radius)
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        area(rect.x(), rect.y(), rect.width(), rect.height())
    }
}

/// Turns by `degrees` around the origin, then moves the origin to `to`.
pub fn placed(to: impl Into<Vec2>, degrees: f32) -> Transform {
    let to = to.into();
    Transform::from_translate(to.x, to.y).pre_rotate(degrees)
}

/// The direction that is `turns` clockwise from straight up.
pub fn clock(turns: f32) -> Vec2 {
    let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
    vec2(sin, -cos)
}

/// Takes `from` to `to`, and scales and turns about it.
pub fn carried(from: Vec2, to: Vec2, scale: f32, degrees: f32) -> Transform {
    placed(to, degrees).pre_scale(scale, scale).pre_translate(-from.x, -from.y)
}

pub fn mapped(transform: Transform, point: Vec2) -> Vec2 {
    let mut point = Point::from_xy(point.x, point.y);
    transform.map_point(&mut point);
    vec2(point.x, point.y)
}

/// The same direction, from -180 to 180.
pub fn wrapped(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}
