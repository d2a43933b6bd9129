//! Tells what a file really is, whatever its name, and whether all of it is there.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use image::ImageFormat;
use retablo_base::Size;

type Reader = BufReader<File>;

/// Why a photograph or a clip cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Empty,
    CutShort,
    Damaged,
    /// Git LFS left a note in its place.
    Pointer,
    /// With the format's usual name, if it is known.
    OtherFormat(Option<&'static str>),
    /// A photograph was wanted.
    IsVideo,
    /// A clip was wanted.
    IsPhoto,
    IsSound,
    TooLarge(Size),
    NoFfmpeg,
    /// The system's own words.
    Unreadable(String),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::CutShort } else { Self::Unreadable(error.to_string()) }
    }
}

/// From a file's first bytes.
pub fn of_photo(start: &[u8]) -> Result<ImageFormat, Fault> {
    let brand = start.get(4..8).filter(|name| name == b"ftyp").and(start.get(8..12));
    let other = |name| Fault::OtherFormat(Some(name));
    Err(match image::guess_format(start) {
        Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP)) => return Ok(format),
        Ok(ImageFormat::Gif) => other("GIF"),
        Ok(ImageFormat::Tiff) => other("TIFF"),
        Ok(ImageFormat::Bmp) => other("BMP"),
        Ok(ImageFormat::Avif) => other("AVIF"),
        _ if start.is_empty() => Fault::Empty,
        _ if start.starts_with(b"version https://git-lfs") => Fault::Pointer,
        _ if matches!(brand, Some(b"heic" | b"heix" | b"hevc" | b"heim" | b"heis" | b"mif1" | b"msf1")) => {
            other("HEIC")
        }
        _ if brand == Some(b"crx ") => other("RAW"),
        _ if brand.is_some() || start.starts_with(b"\x1a\x45\xdf\xa3") => Fault::IsVideo,
        _ if start.starts_with(b"%PDF") => other("PDF"),
        _ if start.starts_with(b"8BPS") => other("PSD"),
        _ if start.starts_with(b"\xff\x0a") || start.starts_with(b"\0\0\0\x0cJXL ") => other("JPEG XL"),
        _ => {
            let text = String::from_utf8_lossy(start).to_ascii_lowercase();
            let markup = [("<html", "HTML"), ("<svg", "SVG")].into_iter().find(|(tag, _)| text.contains(tag));
            Fault::OtherFormat(markup.map(|(_, name)| name))
        }
    })
}

/// What is wrong with a clip that needs no ffmpeg to be seen.
pub fn check_video(mut reader: Reader, length: u64) -> Result<(), Fault> {
    match of_photo(reader.fill_buf()?) {
        Ok(_) | Err(Fault::OtherFormat(Some("HEIC" | "AVIF"))) => return Err(Fault::IsPhoto),
        Err(fault @ (Fault::Empty | Fault::Pointer)) => return Err(fault),
        _ if reader.buffer().get(4..8) != Some(b"ftyp") => return Ok(()),
        _ => {}
    }
    let mut at = 0;
    while at + 16 <= length {
        reader.seek(SeekFrom::Start(at))?;
        let (size, name) = (u32::from_be_bytes(bytes(&mut reader)?), bytes(&mut reader)?);
        let size = if size == 1 { u64::from_be_bytes(bytes(&mut reader)?) } else { size.into() };
        if size > length - at && matches!(&name, b"mdat" | b"moov") {
            return Err(Fault::CutShort);
        }
        at = if size < 8 { length } else { at + size.min(length) };
    }
    Ok(())
}

/// Up to the first pixels. A thumbnail among the headers has its own start and end, and is stepped over.
pub fn jpeg_header_length(reader: &mut Reader) -> Result<u64, Fault> {
    const START_OF_SCAN: u8 = 0xda;
    loop {
        reader.skip_until(0xff)?;
        let mut marker = 0xff;
        while marker == 0xff {
            [marker] = bytes(reader)?;
        }
        if !matches!(marker, 0 | 1 | 0xd0..=0xd9) {
            let length = u16::from_be_bytes(bytes(reader)?);
            reader.seek_relative(i64::from(length.saturating_sub(2)))?;
        }
        if marker == START_OF_SCAN {
            return Ok(reader.stream_position()?);
        }
    }
}

/// The decoder would paint what is missing in grey. `reader` is at the first pixels.
pub fn check_jpeg_end(reader: &mut Reader) -> Result<(), Fault> {
    const END: u8 = 0xd9;
    let pixels = reader.stream_position()?;
    reader.seek(SeekFrom::End(-2))?;
    if bytes(reader)? == [0xff, END] {
        return Ok(());
    }
    // Phones add a depth map or a video after the end.
    reader.seek(SeekFrom::Start(pixels))?;
    loop {
        reader.skip_until(0xff)?;
        match reader.fill_buf()?.first() {
            Some(&END) => return Ok(()),
            Some(_) => {}
            None => return Err(Fault::CutShort),
        }
    }
}

/// Whether a PNG or a WebP is as long as it says.
pub fn check_chunks(reader: &mut Reader, format: ImageFormat, length: u64) -> Result<(), Fault> {
    if format == ImageFormat::WebP {
        reader.seek(SeekFrom::Start(4))?;
        return if u64::from(u32::from_le_bytes(bytes(reader)?)) + 8 > length { Err(Fault::CutShort) } else { Ok(()) };
    }
    reader.seek(SeekFrom::Start(8))?;
    loop {
        let size = u32::from_be_bytes(bytes(reader)?);
        if &bytes(reader)? == b"IEND" {
            return Ok(());
        }
        reader.seek_relative(i64::from(size) + 4)?;
    }
}

fn bytes<const COUNT: usize>(reader: &mut Reader) -> io::Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    reader.read_exact(&mut bytes).map(|()| bytes)
}
