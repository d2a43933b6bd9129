//! What a still picture can tell of how it was painted.

use std::path::{Path, PathBuf};

use crate::{Cancel, Cancelled, Picture, TextRange, TextSize};

/// The record of one run. A *stroke* is one execution of a statement that paints.
pub trait Inspection: Send + Sync {
    /// How many strokes there were. They are numbered from 0, in the order that they ran.
    fn strokes(&self) -> usize;

    /// The statement that made a stroke, then each call that led to it, outwards.
    fn chain(&self, stroke: usize) -> Vec<Place>;

    /// The strokes that show in one pixel of the finished picture, the topmost first. Paint that
    /// came through a layer or a part is credited to the stroke inside it.
    fn painters(&self, x: u32, y: u32, cancel: &Cancel) -> Result<Vec<usize>, Cancelled>;

    /// The pixels of the statement or the helper at `cursor`, in the previewed file if `path` is
    /// `None`. `None` if nothing there paints.
    fn footprint(&self, path: Option<&Path>, cursor: TextSize, cancel: &Cancel)
    -> Result<Option<Footprint>, Cancelled>;

    /// The picture just after a stroke, with the layers and parts that are still open shown in it.
    fn after(&self, stroke: usize, cancel: &Cancel) -> Result<Picture, Cancelled>;

    /// The stroke to stop at next, or before, that another statement made: it passes over a loop
    /// that repeats one. `None` at either end.
    fn next_statement(&self, stroke: usize, forwards: bool) -> Option<usize>;

    /// The fuel that each statement burnt itself, the most first.
    fn spending(&self) -> Vec<(Place, u64)>;
}

/// A range of one of a work's files.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// `None` is the previewed file.
    pub path: Option<PathBuf>,
    pub range: TextRange,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub place: Place,
    /// One for each pixel of the picture, row by row.
    pub pixels: Vec<Reach>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Untouched,
    /// Painted, and then painted over.
    Covered,
    Shows,
}
