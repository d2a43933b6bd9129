//! What a survey keeps of a picture.

use retablo_base::Picture;

use super::shrunk;
use crate::sheet::{GATE, Lease};

/// No cell of a sheet is drawn larger.
const LONGEST_SIDE: u32 = 256;

pub struct Thumbnail {
    /// At the picture's own size, or a whole fraction of it if that is over 256 pixels a side.
    pub png: Vec<u8>,
    _lease: Lease<'static>,
}

impl Thumbnail {
    /// `None` if the memory cap has no room for it.
    pub fn new(picture: Picture) -> Option<Self> {
        let factor = picture.size.width.max(picture.size.height).div_ceil(LONGEST_SIDE);
        let picture = if factor > 1 { shrunk(&picture, factor) } else { picture };
        let mut png = retablo_canvas::encode_png_fast(&picture);
        png.shrink_to_fit();
        Some(Self { _lease: GATE.keep(png.len() as u64)?, png })
    }
}
