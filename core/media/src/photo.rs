//! Photographs: what their headers say, and their pixels at a size that a film can use.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::sync::LazyLock;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use parking_lot::Mutex;
use retablo_base::{Picture, Size, limits};

use crate::format::{self, Fault};
use crate::shrink::shrink;
use crate::{Cache, Version};

/// A little more than a frame of 1280×720 shows, and few enough that sixty photographs stay in memory.
const MOST_PIXELS: f64 = 1_500_000.0;

/// The most that a JPEG can be. A PNG of millions of rows takes many seconds, however narrow.
pub const LONGEST_SIDE: u32 = 65_535;

static HEADERS: LazyLock<Cache<Version, Result<Header, Fault>>> = LazyLock::new(|| Cache::new(4096, |_| 1));

/// Whole photographs are huge, so only two are open at once however many threads draw.
static BENCHES: [Mutex<()>; 2] = [const { Mutex::new(()) }; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// That of the picture which [`decode`] gives: upright, and reduced.
    pub size: Size,
    pub has_alpha: bool,
    format: ImageFormat,
    orientation: Orientation,
}

/// Reads no pixel, and opens each version of a file once.
pub fn header(file: &Version) -> Result<Header, Fault> {
    HEADERS.get(file, || read_header(file))
}

pub fn decode(file: &Version) -> Result<Picture, Fault> {
    let Header { size, format, orientation, .. } = header(file)?;
    let _bench =
        BENCHES.iter().find_map(Mutex::try_lock).unwrap_or_else(|| BENCHES[file.stamp.bytes as usize % 2].lock());
    let decoder = decoder(BufReader::new(File::open(&file.path)?), format)?;
    let whole = DynamicImage::from_decoder(decoder)?;
    let (from, to) = (Size { width: whole.width(), height: whole.height() }, turned(size, orientation));
    if from.width < to.width || from.height < to.height {
        // It was replaced since its header was read.
        return Err(Fault::Damaged);
    }
    let rgba = match whole {
        DynamicImage::ImageRgb8(rgb) => shrink::<3>(&rgb, from, to),
        other => shrink::<4>(&other.into_rgba8(), from, to),
    };
    let mut small = DynamicImage::from(RgbaImage::from_raw(to.width, to.height, rgba).ok_or(Fault::Damaged)?);
    small.apply_orientation(orientation);
    Ok(Picture { size, rgba: small.into_bytes() })
}

fn read_header(file: &Version) -> Result<Header, Fault> {
    let mut reader = BufReader::new(File::open(&file.path)?);
    let format = format::of_photo(reader.fill_buf()?)?;
    let described = |mut decoder: Box<dyn ImageDecoder + '_>| {
        let ((width, height), has_alpha) = (decoder.dimensions(), decoder.color_type().has_alpha());
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Header { size: turned(reduced(Size { width, height }), orientation), has_alpha, format, orientation }
    };
    if format == ImageFormat::Jpeg {
        // This decoder starts by reading all that it is given.
        let (length, mut start) = (format::jpeg_header_length(&mut reader)?, Vec::new());
        reader.rewind()?;
        reader.by_ref().take(length).read_to_end(&mut start)?;
        let header = described(decoder(Cursor::new(start), format)?);
        return format::check_jpeg_end(&mut reader).map(|()| header);
    }
    let header = decoder(&mut reader, format).map(described);
    if !matches!(header, Err(Fault::TooLarge(_))) {
        format::check_chunks(&mut reader, format, file.stamp.bytes)?;
    }
    header
}

fn decoder<'a>(reader: impl BufRead + Seek + 'a, format: ImageFormat) -> Result<Box<dyn ImageDecoder + 'a>, Fault> {
    // One type of reader, so that the decoders are compiled once.
    trait Input: BufRead + Seek {}
    impl<T: BufRead + Seek> Input for T {}
    let mut reader = ImageReader::with_format(Box::new(reader) as Box<dyn Input + 'a>, format);
    let mut room = Limits::default();
    room.max_alloc = Some(limits::IMAGE_PIXELS * 10);
    reader.limits(room);
    let decoder = reader.into_decoder()?;
    match decoder.dimensions() {
        (0, _) | (_, 0) => Err(Fault::Damaged),
        (width, height)
            if width.max(height) > LONGEST_SIDE || u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS =>
        {
            Err(Fault::TooLarge(Size { width, height }))
        }
        _ => Ok(Box::new(decoder)),
    }
}

fn reduced(Size { width, height }: Size) -> Size {
    let by_area = (MOST_PIXELS / (f64::from(width) * f64::from(height))).sqrt();
    let scale = by_area.min(4096.0 / f64::from(width.max(height))).min(1.0);
    let [width, height] = [width, height].map(|side| ((f64::from(side) * scale).round() as u32).max(1));
    Size { width, height }
}

fn turned(size: Size, orientation: Orientation) -> Size {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    match orientation {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => Size { width: size.height, height: size.width },
        _ => size,
    }
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => Self::CutShort,
            _ => Self::Damaged,
        }
    }
}
