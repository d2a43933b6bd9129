//! The picture in a hover, drawn and written as Markdown.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use retablo_base::{Cancel, FrameRequest, Lens, Picture, Size, Summary};

use crate::live::{Take, enlarged, shrunk};

/// It leaves half of VS Code's usual hover to the text.
const THUMBNAIL: Size = Size { width: 176, height: 132 };
/// A frame of a film has lettering to read, and a large prop would lose its pixels in less.
const LARGEST: Size = Size { width: 320, height: 192 };

/// A prop with whole, sharp pixels, or else the frame at `at`, which is by default the poster.
pub fn frame(take: &Take, at: Option<f64>, cancel: &Cancel) -> Option<Picture> {
    match &take.summary {
        Summary::Still(still) => Some(fitted(take.run.frame(FrameRequest { at: 0.0, size: still.size }, cancel).ok()?)),
        Summary::Timed(timing) => {
            let Size { width, height } = timing.size;
            let scale =
                (f64::from(LARGEST.width) / f64::from(width)).min(f64::from(LARGEST.height) / f64::from(height));
            let [width, height] = [width, height].map(|side| (f64::from(side) * scale).round().max(1.0) as u32);
            let at = at.unwrap_or(timing.poster).min(timing.length).max(0.0);
            take.run.frame(FrameRequest { at, size: Size { width, height } }, cancel).ok()
        }
    }
}

pub fn pose(take: &Take, at: f64, lens: Lens, cancel: &Cancel) -> Option<Picture> {
    take.run.frame_through(lens, FrameRequest { at, size: THUMBNAIL }, cancel).ok()
}

/// A paragraph of at most `room` bytes, with the picture at a half or a third of its size if need be.
pub fn paragraph(caption: &str, picture: &Picture, room: usize) -> Option<String> {
    let words: String =
        caption.chars().map(|c| if c.is_alphanumeric() || ",.:'-".contains(c) { c } else { ' ' }).collect();
    let written = |factor| {
        let png = retablo_canvas::encode_png(&if factor == 1 { picture.clone() } else { shrunk(picture, factor) });
        format!("![{}](data:image/png;base64,{})\n\n", words.trim(), STANDARD.encode(png))
    };
    (1..=3).map(written).find(|paragraph| paragraph.len() <= room)
}

fn fitted(picture: Picture) -> Picture {
    let excess = picture.size.width.div_ceil(LARGEST.width).max(picture.size.height.div_ceil(LARGEST.height));
    if excess > 1 { shrunk(&picture, excess) } else { enlarged(picture, THUMBNAIL) }
}
