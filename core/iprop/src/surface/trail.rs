//! The marks that a surface carries beside its pixels in a traced run.

use std::cell::RefCell;
use std::rc::Rc;

use super::View;
use super::view::Buffer;
use crate::budget::{Budget, Stop};
use crate::trace::marks::{BLANK, Kind, Mark, MarkId, Marks};
use crate::{Blend, Color};

/// How many of the marks that a blur spreads over a pixel are kept: the strongest.
const BLUR_SOURCES: usize = 4;

/// Weather shifts a colour by a few steps, so most of it stays the painter's.
pub(super) const WEATHER_SHARE: u8 = 16;

pub(super) struct Trail {
    marks: Rc<RefCell<Marks>>,
    /// The top mark of each pixel.
    pub plane: Vec<MarkId>,
}

/// Where the colour of a write comes from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Shape,
    Layer(&'a View),
    Mask(&'a View),
}

/// One write to a pixel.
pub(super) struct Write<'a> {
    pub x: i64,
    pub y: i64,
    pub source: Source<'a>,
    pub clips: &'a [View],
    pub share: u8,
}

/// How much of the `result` is the colour that was painted. None is, where the pixel stays transparent.
pub(super) fn share(painted: Color, result: Color, blend: Blend) -> u8 {
    match (painted.alpha(), result.alpha()) {
        (_, 0) => 0,
        (alpha, _) if blend == Blend::Legacy => alpha,
        (alpha, total) => (u32::from(alpha) * 255 / u32::from(total)).min(255) as u8,
    }
}

impl Trail {
    pub fn new(marks: Rc<RefCell<Marks>>, pixels: usize) -> Trail {
        Trail { marks, plane: vec![BLANK; pixels] }
    }

    /// A blank one of the same run.
    pub fn sibling(&self, pixels: usize) -> Trail {
        Trail::new(self.marks.clone(), pixels)
    }

    #[cold]
    pub fn note(&mut self, index: usize, Write { x, y, source, clips, share }: Write) {
        let mut marks = self.marks.borrow_mut();
        let (kind, source) = match source {
            Source::Shape => (Kind::Paint, BLANK),
            Source::Mask(mask) => (Kind::Paint, marks.stencil(mask.mark(x, y), BLANK)),
            Source::Layer(layer) => match layer.mark(x, y) {
                BLANK => return,
                mark => (Kind::Paste, mark),
            },
        };
        let source = clips.iter().fold(source, |source, clip| marks.stencil(clip.mark(x, y), source));
        let mark = Mark { kind, stroke: marks.stroke, source, below: self.plane[index], share };
        self.plane[index] = marks.add(mark);
    }

    /// Both marks in one, as in a pixel that two masks agree on.
    pub fn join(&self, a: MarkId, b: MarkId) -> MarkId {
        self.marks.borrow_mut().mix(a, 128, b)
    }

    /// The trail of this one's `buffer`, once that is blurred. It goes across and then down, as the blur does.
    pub fn blur(
        &self,
        buffer: &Buffer,
        is_clear: impl Fn(usize) -> bool,
        weights: &[f64],
        budget: &Budget,
    ) -> Result<Trail, Stop> {
        let mut blurred = self.sibling(self.plane.len());
        let mut marks = self.marks.borrow_mut();
        // The pass across takes as much memory as two marks for each pixel.
        if !marks.expect(2 * self.plane.len()) {
            return Ok(blurred);
        }
        let (width, height) = (buffer.width as usize, buffer.height as usize);
        let taps = |centre: usize, length: usize| {
            let reach = move |tap: usize| (centre + tap).saturating_sub(weights.len() / 2).min(length - 1);
            weights.iter().enumerate().map(move |(tap, &weight)| (reach(tap), weight as f32))
        };
        let (mut across, mut scratch) = (Vec::with_capacity(self.plane.len()), Vec::new());
        for y in 0..height {
            budget.check_cancel()?;
            across.extend((0..width).map(|x| {
                let sources = taps(x, width).map(|(x, weight)| {
                    (self.plane[y * width + x], weight * f32::from(buffer.pixels.get(y * width + x).alpha()))
                });
                strongest(sources, &mut scratch)
            }));
        }
        for y in 0..height {
            budget.check_cancel()?;
            for x in (0..width).filter(|x| !is_clear(y * width + x)) {
                let sources = taps(y, height)
                    .flat_map(|(y, weight)| across[y * width + x].map(|(mark, strength)| (mark, strength * weight)));
                let (mut top, mut total) = (BLANK, 0.0);
                let kept = strongest(sources, &mut scratch);
                // The far tail of a blur changes no channel, so it has not reached this pixel at all.
                for (mark, strength) in kept.into_iter().rev().filter(|source| 510.0 * source.1 >= kept[0].1) {
                    total += strength;
                    top = marks.mix(mark, (255.0 * strength / total).round() as u8, top);
                }
                blurred.plane[y * width + x] = top;
            }
        }
        Ok(blurred)
    }
}

/// Sums the strengths of equal marks, and keeps the greatest, in order. The places left over are blank.
fn strongest(
    sources: impl Iterator<Item = (MarkId, f32)>,
    scratch: &mut Vec<(MarkId, f32)>,
) -> [(MarkId, f32); BLUR_SOURCES] {
    scratch.clear();
    scratch.extend(sources.filter(|&(_, strength)| strength > 0.0));
    scratch.sort_unstable_by_key(|&(mark, _)| mark);
    scratch.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
        next.0 == kept.0
    });
    scratch.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
    std::array::from_fn(|rank| scratch.get(rank).copied().unwrap_or((BLANK, 0.0)))
}
