//! Measures what an ARRAY's zstd expands to (§20), keeping only the decoder's window.

use std::io::{self, Read, Take};

use retablo_base::{Cancel, Cancelled};
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// zstd's ordinary levels need 8 MiB at most.
pub const WINDOW_BYTES: u64 = 64 << 20;
const BLOCK_BYTES: u64 = 128 << 10;

pub enum Measure {
    Bytes(u64),
    /// It claims to expand to more than it may, or does.
    TooLarge,
    WideWindow,
    /// It does not expand to this, which it claims.
    Belies(u64),
    /// After up to this many bytes, which took their time like any others.
    Unreadable(u64),
}

pub fn measure(mut data: Take<impl Read>, most: u64, cancel: &Cancel) -> Result<Measure, Cancelled> {
    let mut total = 0;
    while data.limit() > 0 {
        cancel.check()?;
        // A new decoder grows with the data, where one that is reset reserves the window that it is told.
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(WINDOW_BYTES);
        match decoder.init(&mut data) {
            Ok(()) => {}
            Err(FrameDecoderError::WindowSizeTooBig { requested, .. }) if requested > most => {
                return Ok(Measure::TooLarge);
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => return Ok(Measure::WideWindow),
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                match io::copy(&mut data.by_ref().take(length.into()), &mut io::sink()) {
                    Ok(skipped) if skipped == u64::from(length) => continue,
                    _ => return Ok(Measure::Unreadable(total)),
                }
            }
            Err(_) => return Ok(Measure::Unreadable(total)),
        }
        // A frame need not state its size.
        let claimed = Some(decoder.content_size()).filter(|&bytes| bytes > 0);
        if claimed.is_some_and(|claimed| claimed > most - total) {
            return Ok(Measure::TooLarge);
        }
        let mut own = 0;
        while !decoder.is_finished() {
            cancel.check()?;
            let decoded = decoder.decode_blocks(&mut data, BlockDecodingStrategy::UptoBlocks(1));
            let Ok(more) = decoded.map_err(io::Error::other).and_then(|_| decoder.collect_to_writer(io::sink())) else {
                // What is still in the window cannot be counted.
                let spent = total + own.max(decoder.blocks_decoded() as u64 * BLOCK_BYTES);
                return Ok(if spent > most { Measure::TooLarge } else { Measure::Unreadable(spent) });
            };
            own += more as u64;
            match claimed {
                Some(claimed) if own > claimed || decoder.is_finished() && own < claimed => {
                    return Ok(Measure::Belies(claimed));
                }
                _ if own > most - total => return Ok(Measure::TooLarge),
                _ => {}
            }
        }
        total += own;
    }
    Ok(Measure::Bytes(total))
}
