//! A timed run as a file: a GIF, an MP4, numbered frames or a contact sheet.
//!
//! Each encoder takes a [`Reel`], which draws on all cores and hands its frames over in order. The
//! bytes do not depend on timing, and memory does not grow with the length.

pub mod contact_sheet;
pub mod frames;
pub mod gif;
pub mod mp4;
mod reel;

use std::io;

use retablo_base::Cancelled;

pub use self::reel::{Reel, Watch};

/// Frames a second, where nothing else is asked.
pub const FPS: f64 = 24.0;

#[derive(Debug)]
pub enum Error {
    Cancelled,
    /// Why it cannot be written, to follow "cannot write NAME: ".
    Failed(String),
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
