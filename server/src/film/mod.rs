//! A timed run as a file: a GIF, an MP4, subtitles, numbered frames, a contact sheet or a storyboard.
//!
//! Each encoder takes a [`Reel`], which draws on all cores and hands its frames over in order. The
//! bytes do not depend on timing, and memory does not grow with the length.

pub mod contact_sheet;
pub mod frames;
pub mod gif;
pub mod materias;
pub mod mp4;
mod reel;
pub mod srt;
pub mod storyboard;

use std::io;

use retablo_base::{Cancelled, Picture, Size};

pub use self::reel::{Reel, Watch};

/// Frames a second, where nothing else is asked.
pub const FPS: f64 = 24.0;

const JPEG_QUALITY: u8 = 88;

/// Of a picture of at most 65,535 pixels a side, which is all that can be asked for.
pub fn jpeg(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let Size { width, height } = picture.size;
    jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY)
        .encode(&picture.rgba, width as u16, height as u16, jpeg_encoder::ColorType::Rgba)
        .expect("a frame is within JPEG's limits");
    bytes
}

/// The same shape.
fn with_longer_side(Size { width, height }: Size, longer: u32) -> Size {
    let [width, height] = [width, height].map(|side| (side * longer / width.max(height)).max(1));
    Size { width, height }
}

fn paste(sheet: &mut Picture, picture: &Picture, left: u32, top: u32) {
    let rows = sheet.rgba.chunks_mut(4 * sheet.size.width as usize).skip(top as usize);
    for (row, pasted) in rows.zip(picture.rgba.chunks(4 * picture.size.width as usize)) {
        row[4 * left as usize..][..pasted.len()].copy_from_slice(pasted);
    }
}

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
