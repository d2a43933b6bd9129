//! A looping GIF.
//!
//! One palette serves every frame and the dither is tied to the pixel's place, so what stands still
//! never flickers, and a frame need hold only what changed.

mod clusters;
mod palette;
pub mod round;

use std::borrow::Cow;
use std::io::Write;

use ::gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use retablo_base::Size;

use self::clusters::Histogram;
use self::palette::{CLEAR, Palette};
use super::{Error, Reel, Watch};

/// The nearest rate to a film's at which all delays, being in hundredths of a second, are the same.
pub const FPS: f64 = 25.0;
/// Browsers play a shorter delay as a tenth of a second.
const SHORTEST_DELAY: u32 = 2;
const LONGEST_SIDE: u32 = 4096;
const MOST_FRAMES: usize = 15_000;
/// The palette is chosen from this many frames, of no more than this many pixels.
const SAMPLES: (usize, f64) = (24, 100_000.0);

pub fn write(reel: &Reel<'_>, out: impl Write, watch: Watch<'_>) -> Result<(), Error> {
    write_from(0.0, reel, out, watch)
}

/// The reel's seconds are counted from `start`.
pub fn write_from(start: f64, reel: &Reel<'_>, out: impl Write, watch: Watch<'_>) -> Result<(), Error> {
    reel.check("a GIF", LONGEST_SIDE, MOST_FRAMES)?;
    let fastest = 100.0 / f64::from(SHORTEST_DELAY);
    if reel.fps > fastest {
        return Err(Error::Failed(format!("a GIF plays at most {fastest} frames a second")));
    }
    let palette = choose_palette(start, reel, watch)?;
    let mut encoder = Encoder::new(out, reel.size.width as u16, reel.size.height as u16, &palette.bytes())?;
    encoder.set_repeat(Repeat::Infinite)?;

    // A frame waits here until the next different one tells how long it lasts.
    let mut waiting: Option<(Frame<'static>, u32)> = None;
    let mut shown: Vec<u8> = Vec::new();
    let hundredths = |seconds: f64| (seconds * 100.0).round() as u32;
    let end = hundredths(reel.seconds);
    reel.play_moments(
        reel.frames(),
        |index| start + index as f64 / reel.fps,
        watch,
        |picture| palette.indices(&picture),
        |index, indices| {
            let now = hundredths(index as f64 / reel.fps);
            if indices == shown || (index > 0 && now + SHORTEST_DELAY > end) {
                return Ok(());
            }
            // Nothing can be made clear again by drawing over it, so a cut-out is drawn whole each time.
            let frame = match (reel.lens.transparent, index) {
                (true, _) => Frame { dispose: DisposalMethod::Background, ..whole(reel.size, &indices) },
                (false, 0) => whole(reel.size, &indices),
                (false, _) => changes(reel.size, &shown, &indices),
            };
            if let Some((frame, since)) = waiting.replace((frame, now)) {
                hold(&mut encoder, frame, now - since)?;
            }
            shown = indices;
            Ok(())
        },
    )?;
    if let Some((frame, since)) = waiting {
        hold(&mut encoder, frame, end - since)?;
    }
    Ok(encoder.into_inner()?.flush()?)
}

fn choose_palette(start: f64, reel: &Reel<'_>, watch: Watch<'_>) -> Result<Palette, Error> {
    let Size { width, height } = reel.size;
    let scale = (SAMPLES.1 / f64::from(width * height)).sqrt().min(1.0);
    let [width, height] = [width, height].map(|side| (f64::from(side) * scale).ceil() as u32);
    let count = reel.frames().min(SAMPLES.0);
    let mut histogram = Histogram::default();
    Reel { size: Size { width, height }, ..*reel }.play_moments(
        count,
        |index| start + reel.seconds * (index as f64 + 0.5) / count as f64,
        Watch { progress: &|_, _| {}, ..watch },
        |picture| picture,
        |_, picture| {
            histogram.add(&picture);
            Ok(())
        },
    )?;
    Ok(Palette::new(histogram.colors(palette::COLORS)))
}

fn whole(size: Size, indices: &[u8]) -> Frame<'static> {
    Frame {
        width: size.width as u16,
        height: size.height as u16,
        buffer: Cow::Owned(indices.to_vec()),
        transparent: Some(CLEAR),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}

/// The box around what differs, in which the rest is clear. Something must differ.
fn changes(size: Size, before: &[u8], after: &[u8]) -> Frame<'static> {
    let rows = || before.chunks(size.width as usize).zip(after.chunks(size.width as usize));
    let (mut left, mut top, mut right, mut bottom) = (usize::MAX, usize::MAX, 0, 0);
    for (y, (before, after)) in rows().enumerate().filter(|(_, (before, after))| before != after) {
        let differing = || before.iter().zip(after).map(|(before, after)| before != after);
        left = left.min(differing().position(|differs| differs).unwrap_or(0));
        right = right.max(differing().rposition(|differs| differs).unwrap_or(0) + 1);
        (top, bottom) = (top.min(y), y + 1);
    }
    let mut indices = Vec::with_capacity((right - left) * (bottom - top));
    for (before, after) in rows().take(bottom).skip(top) {
        let mut last = CLEAR;
        // An unchanged pixel may be written either way, and a longer run packs better.
        indices.extend(before[left..right].iter().zip(&after[left..right]).map(|(&before, &after)| {
            last = if before != after || after == last { after } else { CLEAR };
            last
        }));
    }
    let size = Size { width: (right - left) as u32, height: (bottom - top) as u32 };
    Frame { left: left as u16, top: top as u16, ..whole(size, &indices) }
}

/// Writes a frame, more than once if its delay does not fit in one.
fn hold(encoder: &mut Encoder<impl Write>, mut frame: Frame<'_>, hundredths: u32) -> Result<(), Error> {
    let total = hundredths.max(SHORTEST_DELAY);
    let pieces = total.div_ceil(u16::MAX.into());
    for piece in 0..pieces {
        frame.delay = ((total + piece) / pieces) as u16;
        encoder.write_frame(&frame)?;
    }
    Ok(())
}

impl From<EncodingError> for Error {
    fn from(error: EncodingError) -> Self {
        Self::Failed(error.to_string())
    }
}
