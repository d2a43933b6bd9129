//! What lies in each pixel, as a graph: a mark is one write, and names the marks that it was made over and of.
//!
//! A mark only names older ones, so one pass in order answers for the whole picture.

use std::sync::atomic::{AtomicBool, Ordering};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Cancelled;

pub type MarkId = u32;

/// The mark of a pixel that nothing has touched.
pub const BLANK: MarkId = 0;

/// The stroke of a mark that the machine makes by itself, as when a part lands on its caller.
pub const NO_STROKE: u32 = u32::MAX;

/// Paint that makes less of a pixel than this cannot change a channel by half a step.
const FAINTEST: f32 = 0.5 / 255.0;

/// How many marks a question visits between two looks at the cancel flag.
const PATIENCE: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    pub kind: Kind,
    pub stroke: u32,
    pub source: MarkId,
    pub below: MarkId,
    /// How much of the pixel's colour is this mark's, out of 255. The rest is that of the mark below.
    pub share: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The stroke gave the colour. The source holds only stencils.
    Paint,
    /// The source gave the colour, and the stroke carried it here.
    Paste,
    /// The source, a pixel of a mask, let the mark below through.
    Stencil,
}

/// How far some strokes got in one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Untouched,
    /// They painted it, but none of their colour can be seen.
    Covered,
    Shows,
}

pub struct Marks {
    list: Vec<Mark>,
    room: usize,
    overflowed: bool,
    /// The stroke that is being made.
    pub stroke: u32,
}

impl Marks {
    pub fn new(room: usize) -> Marks {
        let blank = Mark { kind: Kind::Paste, stroke: NO_STROKE, source: BLANK, below: BLANK, share: 0 };
        Marks { list: vec![blank], room, overflowed: false, stroke: NO_STROKE }
    }

    /// Whether a mark has been lost for lack of room.
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }

    /// Whether there is room for this many more. If not, the record has overflowed.
    pub fn expect(&mut self, count: usize) -> bool {
        self.overflowed |= count > self.room - self.list.len();
        !self.overflowed
    }

    /// Neighbouring pixels mostly get equal marks, and then share one.
    pub fn add(&mut self, mark: Mark) -> MarkId {
        if let Some(age) = self.list.iter().rev().take(8).position(|&recent| recent == mark) {
            return (self.list.len() - 1 - age) as MarkId;
        }
        if !self.expect(1) {
            return BLANK;
        }
        self.list.push(mark);
        (self.list.len() - 1) as MarkId
    }

    /// `source` over `below`, by no stroke.
    pub fn mix(&mut self, source: MarkId, share: u8, below: MarkId) -> MarkId {
        match (source, below) {
            (only, BLANK) | (BLANK, only) => only,
            _ if source == below => source,
            _ => self.add(Mark { kind: Kind::Paste, stroke: NO_STROKE, source, below, share }),
        }
    }

    pub fn stencil(&mut self, mask: MarkId, below: MarkId) -> MarkId {
        if mask == BLANK {
            return below;
        }
        self.add(Mark { kind: Kind::Stencil, stroke: NO_STROKE, source: mask, below, share: 0 })
    }

    /// The strokes whose colour shows in a mark, the topmost first.
    pub fn painters(&self, top: MarkId, cancel: &AtomicBool) -> Result<Vec<usize>, Cancelled> {
        let mut painters = IndexSet::<usize, FxBuildHasher>::default();
        // The weights that wait here sum to one at most, so few are strong enough to be followed.
        let mut waiting = vec![(top, 1.0)];
        for visits in 0.. {
            let Some((id, weight)) = waiting.pop() else { break };
            check(visits, cancel)?;
            if id == BLANK || weight < FAINTEST {
                continue;
            }
            let mark = self.list[id as usize];
            let (own, rest) = mark.shares();
            waiting.push((mark.below, weight * rest));
            match mark.kind {
                Kind::Paint if weight * own >= FAINTEST => _ = painters.insert(mark.stroke as usize),
                Kind::Paste => waiting.push((mark.source, weight * own)),
                Kind::Paint | Kind::Stencil => {}
            }
        }
        Ok(painters.into_iter().collect())
    }

    /// How far the chosen strokes got in each mark. With `as_masks`, shaping a mask counts as painting through it.
    pub fn reach(
        &self,
        is_chosen: impl Fn(usize) -> bool,
        as_masks: bool,
        cancel: &AtomicBool,
    ) -> Result<Vec<Reach>, Cancelled> {
        // The greatest part that one of them has in each mark. NaN, which `max` passes over, is none.
        let mut weights = Vec::with_capacity(self.list.len());
        weights.push(f32::NAN);
        for (visits, mark) in self.list[1..].iter().enumerate() {
            check(visits, cancel)?;
            let (source, below) = (weights[mark.source as usize], weights[mark.below as usize]);
            let (own, rest) = mark.shares();
            weights.push(match mark.kind {
                Kind::Stencil if as_masks => below.max(source),
                Kind::Stencil => below,
                _ if mark.stroke != NO_STROKE && is_chosen(mark.stroke as usize) => own.max(below * rest),
                _ => (source * own).max(below * rest),
            });
        }
        let reach = |weight: f32| match weight {
            FAINTEST.. => Reach::Shows,
            0.0.. => Reach::Covered,
            _ => Reach::Untouched,
        };
        Ok(weights.into_iter().map(reach).collect())
    }
}

impl Mark {
    /// Its own part of the colour, and that of the mark below.
    fn shares(self) -> (f32, f32) {
        (f32::from(self.share) / 255.0, f32::from(255 - self.share) / 255.0)
    }
}

fn check(visits: usize, cancel: &AtomicBool) -> Result<(), Cancelled> {
    if visits.is_multiple_of(PATIENCE) && cancel.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
}
