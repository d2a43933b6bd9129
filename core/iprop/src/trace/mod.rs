//! A run that notes who paints what, and where the fuel goes.
//!
//! A *stroke* is one execution of an instruction that paints. Its *site* is that instruction with
//! the calls that led to it. While the machine draws, every surface carries a plane of [`marks`]
//! beside its pixels, so the finished record answers without running again.

pub(crate) mod marks;
mod recorder;
mod rolls;

use std::sync::atomic::AtomicBool;

pub use self::marks::Reach;
use self::marks::{MarkId, Marks};
pub use self::recorder::{after_stroke, trace};
pub use self::rolls::{rolled_type, rolls};
use crate::Location;

/// The most pixels in the canvas of a traced run.
const MOST_PIXELS: u64 = 1 << 24;
/// The most marks, of 16 bytes each. A unit of fuel makes about one at worst, so the default fuel fits.
const MOST_MARKS: usize = 1 << 23;
/// The most strokes, of 4 bytes each.
const MOST_STROKES: usize = 1 << 23;
/// The most sites, of about 50 bytes each.
const MOST_SITES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// An instruction that paints or calls, on one path of calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub location: Location,
    /// The site of the call that it runs in, which is an earlier one. `None` in the root's `draw`.
    pub caller: Option<u32>,
}

/// The record of a run. After a trap, the picture is that of [`after_stroke`].
pub struct Trace {
    pub sites: Vec<Site>,
    /// The site of each stroke, in the order that they ran.
    pub strokes: Vec<u32>,
    /// The fuel of each instruction that burnt any. The one that ran out of fuel has all that was left.
    pub spending: Vec<(Location, u64)>,
    marks: Marks,
    width: u32,
    /// The top mark of each pixel of the picture.
    plane: Vec<MarkId>,
}

impl Trace {
    /// The strokes whose colour shows in a pixel, the topmost first.
    pub fn painters(&self, x: u32, y: u32, cancel: &AtomicBool) -> Result<Vec<usize>, Cancelled> {
        let mut rows = self.plane.chunks(self.width as usize);
        match rows.nth(y as usize).and_then(|row| row.get(x as usize)) {
            Some(&top) => self.marks.painters(top, cancel),
            None => Ok(Vec::new()),
        }
    }

    /// How far the chosen strokes got in each pixel. If their colour got nowhere, as in a layer that
    /// serves only as a mask, it is how far the paint got that they let through.
    pub fn footprint(&self, is_chosen: impl Fn(usize) -> bool, cancel: &AtomicBool) -> Result<Vec<Reach>, Cancelled> {
        let pixels = |as_masks| {
            let reach = self.marks.reach(&is_chosen, as_masks, cancel)?;
            Ok(self.plane.iter().map(|&top| reach[top as usize]).collect::<Vec<_>>())
        };
        let painted = pixels(false)?;
        if painted.iter().all(|&reach| reach == Reach::Untouched) { pixels(true) } else { Ok(painted) }
    }
}
