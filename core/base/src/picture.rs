//! A frame, and how one is asked for.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameRequest {
    /// Between 0 and [`crate::Timing::length`].
    pub at: f64,
    /// Of any shape, at least 1×1.
    pub size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

/// RGBA8 rows from the top, with straight alpha.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub size: Size,
    pub rgba: Vec<u8>,
}
