//! Two things that containers say and symphonia does not pass on.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

const LONGEST_OGG_PAGE: u64 = 27 + 255 + 255 * 255;
const END_OF_STREAM: u8 = 4;

/// An Ogg states no length, but its last page is marked. False for any other format.
pub fn is_unfinished_ogg(file: &mut File) -> io::Result<bool> {
    if read_at(file, 0) != Some(*b"OggS") {
        return Ok(false);
    }
    let (length, mut tail) = (file.metadata()?.len(), Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(2 * LONGEST_OGG_PAGE)))?;
    file.read_to_end(&mut tail)?;
    let is_whole_last_page = |page: &[u8]| {
        let sizes = page.get(27..27 + usize::from(*page.get(26)?))?;
        let body: usize = sizes.iter().map(|&size| usize::from(size)).sum();
        Some(page[5] & END_OF_STREAM != 0 && page.len() >= 27 + sizes.len() + body)
    };
    let pages = (0..tail.len()).map(|at| &tail[at..]).filter(|rest| rest.starts_with(b"OggS\0"));
    Ok(!pages.filter_map(is_whole_last_page).any(|is_last| is_last))
}

/// The encoder's delay that an M4A's edit list skips, in ticks of its first track.
pub fn priming(file: &mut File) -> Option<u64> {
    (read_at(file, 4)? == *b"ftyp").then_some(())?;
    let (mut at, mut end) = (0, file.metadata().ok()?.len());
    for wanted in [b"moov", b"trak", b"edts", b"elst"] {
        loop {
            let (size, header) = match u32::from_be_bytes(read_at(file, at)?) {
                1 => (u64::from_be_bytes(read_at(file, at + 8)?), 16),
                size => (u64::from(size), 8),
            };
            let after = at.checked_add(size).filter(|&after| size >= header && after <= end)?;
            if read_at(file, at + 4)? == *wanted {
                (at, end) = (at + header, after);
                break;
            }
            at = after;
        }
    }
    // A version, flags, a count, and the first edit's length come before its start.
    match read_at(file, at)? {
        [0] => i32::from_be_bytes(read_at(file, at + 12)?).try_into().ok(),
        _ => i64::from_be_bytes(read_at(file, at + 16)?).try_into().ok(),
    }
}

fn read_at<const N: usize>(file: &mut File, at: u64) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(&mut bytes)).ok().map(|()| bytes)
}
