//! What containers say and symphonia does not pass on.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

const LONGEST_OGG_PAGE: u64 = 27 + 255 + 255 * 255;
const END_OF_STREAM: u8 = 4;
/// Layer III's, in kbit/s: of MPEG-1, and of the later versions.
const BIT_RATES: [[u64; 14]; 2] = [
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
const ID3V1_BYTES: u64 = 128;

/// What can be told of a file with no decoding.
#[derive(Default)]
pub struct Outline {
    /// It ends inside one of its own pages, boxes or frames, which a decoder passes over.
    pub is_cut_short: bool,
    /// By a count of an MP3's frames, since its header may only guess.
    pub seconds: Option<f64>,
    /// MP3s that were joined have a tag in the middle, whose bytes a decoder can take for frames.
    pub has_inner_tag: bool,
}

pub fn outline(file: &mut File) -> io::Result<Outline> {
    let cut = |is_cut_short| Outline { is_cut_short, ..Outline::default() };
    match read_at::<8>(file, 0) {
        Some([b'O', b'g', b'g', b'S', ..]) => is_unfinished_ogg(file).map(cut),
        Some([.., b'f', b't', b'y', b'p']) => is_unfinished_mp4(file).map(cut),
        Some([b'I', b'D', b'3', ..] | [0xff, ..]) => mp3_outline(file),
        _ => Ok(Outline::default()),
    }
}

/// Whether nothing follows these bytes, but perhaps a tag.
pub fn ends_with(file: &mut File, last: &[u8]) -> io::Result<bool> {
    let (length, mut tail) = (file.metadata()?.len(), Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(last.len() as u64 + ID3V1_BYTES)))?;
    file.read_to_end(&mut tail)?;
    Ok(tail.ends_with(last) || tail.strip_prefix(last).is_some_and(|rest| rest.starts_with(b"TAG")))
}

fn is_unfinished_mp4(file: &mut File) -> io::Result<bool> {
    let (length, mut at) = (file.metadata()?.len(), 0_u64);
    // What follows the last box may be padding or a tag.
    let is_box =
        |file: &mut File, at| read_at::<4>(file, at).is_some_and(|name| name.iter().all(u8::is_ascii_lowercase));
    while at < length
        && is_box(file, at + 4)
        && let Some((size, _)) = box_at(file, at)
    {
        at = at.saturating_add(size);
    }
    Ok(at > length)
}

/// Its size and that of its header.
fn box_at(file: &mut File, at: u64) -> Option<(u64, u64)> {
    let (size, header) = match u32::from_be_bytes(read_at(file, at)?) {
        1 => (u64::from_be_bytes(read_at(file, at + 8)?), 16),
        size => (u64::from(size), 8),
    };
    (size >= header).then_some((size, header))
}

fn mp3_outline(file: &mut File) -> io::Result<Outline> {
    let (length, mut at, mut seconds, mut has_inner_tag) = (file.metadata()?.len(), 0, 0.0, false);
    file.rewind()?;
    let (mut reader, mut header, mut is_needed) = (BufReader::new(file), [0; 4], false);
    // A later tag that is cut short costs no sound.
    while reader.read_exact(&mut header).is_ok() {
        let (size, read) = match (header, mp3_frame(header)) {
            (_, Some((size, lasts))) => {
                (seconds, is_needed) = (seconds + lasts, true);
                (size, 4)
            }
            ([b'T', b'A', b'G', _], _) => {
                is_needed = false;
                (ID3V1_BYTES, 4)
            }
            ([b'I', b'D', b'3', _], _) => {
                let mut rest = [0; 6];
                let Ok(()) = reader.read_exact(&mut rest) else { break };
                (has_inner_tag, is_needed) = (at > 0, at == 0);
                (10 + rest[2..].iter().fold(0, |size, &low| size << 7 | u64::from(low)), 10)
            }
            _ => break,
        };
        reader.seek_relative(size as i64 - read)?;
        at += size;
    }
    Ok(Outline { is_cut_short: is_needed && at > length, seconds: Some(seconds), has_inner_tag })
}

/// Its bytes and its seconds. `None` if it is no header of a Layer III frame.
fn mp3_frame([sync, kind, rates, _]: [u8; 4]) -> Option<(u64, f64)> {
    (sync == 0xff && kind & 0xe6 == 0xe2).then_some(())?;
    let (later, divisor) = [Some((1, 4)), None, Some((1, 2)), Some((0, 1))][usize::from(kind >> 3 & 3)]?;
    let kilobits = BIT_RATES[later].get(usize::from(rates >> 4).checked_sub(1)?)?;
    let rate = [44_100_u64, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / divisor;
    Some(((144_000 >> later) * kilobits / rate + u64::from(rates >> 1 & 1), f64::from(1152 >> later) / rate as f64))
}

/// An Ogg states no length, but its last page is marked.
fn is_unfinished_ogg(file: &mut File) -> io::Result<bool> {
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
            let (size, header) = box_at(file, at)?;
            let after = at.checked_add(size).filter(|&after| after <= end)?;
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

pub fn read_at<const N: usize>(file: &mut File, at: u64) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(&mut bytes)).ok().map(|()| bytes)
}
