//! Layers and masks: finished pixels, shared, and seen through a transform and a placement (§29, §31).

use std::rc::Rc;

use super::trail::Trail;
use super::{Area, Transform};
use crate::budget::Lease;
use crate::trace::marks::{BLANK, MarkId};
use crate::{Color, Fault, Vec2};

#[derive(Clone)]
pub struct View {
    pub(super) buffer: Rc<Buffer>,
    pub(super) transform: Transform,
    /// Where it lies, once transformed.
    pub(super) area: Area,
    /// Pixels per asset unit, once transformed.
    pub(super) scale: Vec2,
}

pub(super) struct Buffer {
    pub width: i64,
    pub height: i64,
    pub pixels: Pixels,
    pub trail: Option<Trail>,
    /// The last view to go gives the memory back.
    pub _lease: Option<Lease>,
}

pub(super) enum Pixels {
    Rgba(Vec<[u8; 4]>),
    Coverage(Vec<u8>),
}

impl Pixels {
    #[inline]
    pub fn get(&self, index: usize) -> Color {
        match self {
            Pixels::Rgba(pixels) => Color(pixels[index]),
            Pixels::Coverage(pixels) => Color([0, 0, 0, pixels[index]]),
        }
    }
}

impl View {
    pub(super) fn new(pixels: Pixels, trail: Option<Trail>, area: Area, scale: Vec2, lease: Option<Lease>) -> View {
        let buffer = Rc::new(Buffer { width: area.width, height: area.height, pixels, trail, _lease: lease });
        View { buffer, transform: Transform::Identity, area, scale }
    }

    /// Where a pixel is stored, if it is inside the area.
    #[inline]
    fn index(&self, x: i64, y: i64) -> Option<usize> {
        let Buffer { width, height, .. } = *self.buffer;
        self.area.contains(x, y).then(|| {
            let (x, y) = self.transform.source(x - self.area.x, y - self.area.y, width, height);
            (y * width + x) as usize
        })
    }

    /// Transparent outside its area.
    #[inline]
    pub(super) fn get(&self, x: i64, y: i64) -> Color {
        self.index(x, y).map_or(Color::default(), |index| self.buffer.pixels.get(index))
    }

    pub(super) fn mark(&self, x: i64, y: i64) -> MarkId {
        self.buffer.trail.as_ref().zip(self.index(x, y)).map_or(BLANK, |(trail, index)| trail.plane[index])
    }

    #[inline]
    pub(super) fn coverage(&self, x: i64, y: i64) -> u8 {
        self.get(x, y).alpha()
    }

    /// As the caller of a part sees it. `canvas` is the part's, before its transform, at its place in the caller's.
    pub fn placed(self, transform: Transform, canvas: Area) -> View {
        View {
            buffer: self.buffer,
            transform: self.transform.then(transform),
            area: transform.area(self.area, canvas.width, canvas.height).moved(canvas.x, canvas.y),
            scale: transform.orient_scale(self.scale),
        }
    }

    pub fn moved(self, dx: i32, dy: i32) -> Result<View, Fault> {
        View { area: self.area.moved(dx.into(), dy.into()), ..self }.checked()
    }

    pub fn checked(self) -> Result<View, Fault> {
        self.area.checked().map(|_| self)
    }

    /// A mask is never resampled, so it only fits a canvas of its own scale.
    pub fn at_scale(self, scale: Vec2) -> Result<View, Fault> {
        if self.scale == scale { Ok(self) } else { Err(Fault::MaskScale) }
    }
}
