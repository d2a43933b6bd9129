//! A lámina's pictures (§17.2), with their values as stored. None is decoded until its data has been measured.

use std::io::{self, Cursor};

use flate2::{Decompress, FlushDecompress, Status};
use png::{BitDepth, ColorType, Decoder, Info};
use retablo_base::Size;

use super::FILE_BYTES;
use super::envelope::Envelope;
use crate::findings::{Findings, note};
use crate::wording::quoted;

const PNG_SIGNATURE_BYTES: usize = 8;
/// Where each pass of an interlaced PNG starts, and its step: across, then down.
const PASSES: [[u32; 4]; 7] =
    [[0, 8, 0, 8], [4, 8, 0, 8], [0, 4, 4, 8], [2, 4, 0, 4], [0, 2, 2, 4], [1, 2, 0, 2], [0, 1, 1, 2]];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// RGBA, premultiplied.
    Color,
    /// RGB.
    Time,
    /// Of any type.
    View,
}

/// Its rows from the top. `None` if it has an error.
pub fn load(
    envelope: &Envelope,
    path: &str,
    kind: Kind,
    size: Size,
    findings: &mut Findings,
) -> io::Result<Option<Vec<u8>>> {
    let Some(file) = envelope.read(path, FILE_BYTES, findings)? else { return Ok(None) };
    let name = quoted(path);
    let pixels = decode(&file, &name, kind, size, findings).unwrap_or_else(|error| {
        note!(findings.error("L006"), "{name} no es un PNG legible: {error}", "{name} is not a readable PNG: {error}");
        None
    });
    let Some(pixels) = pixels else { return Ok(None) };
    let place = |index: usize| (index % size.width as usize, index / size.width as usize);
    if kind == Kind::Time
        && let Some(index) = pixels.as_chunks().0.iter().position(|[_, _, blue]| !matches!(blue, 0 | 255))
    {
        let ((x, y), blue) = (place(index), pixels[index * 3 + 2]);
        note!(
            findings.error("L007"),
            "el azul de {name} vale {blue} en el píxel ({x}, {y}), y solo puede ser 0 o 255",
            "the blue of {name} is {blue} at pixel ({x}, {y}), and may only be 0 or 255",
        );
        return Ok(None);
    }
    // One level is left to the producer's rounding.
    let is_straight = |&[red, green, blue, alpha]: &[u8; 4]| red.max(green).max(blue) > alpha.saturating_add(1);
    if kind == Kind::Color
        && let Some((x, y)) = pixels.as_chunks().0.iter().position(is_straight).map(place)
    {
        note!(
            findings.warning("L006"),
            "{name} no tiene el alfa premultiplicado: en el píxel ({x}, {y}) el color supera al alfa",
            "{name} does not have premultiplied alpha: at pixel ({x}, {y}) the colour exceeds the alpha",
        );
    }
    Ok(Some(pixels))
}

fn decode(file: &[u8], name: &str, kind: Kind, size: Size, findings: &mut Findings) -> io::Result<Option<Vec<u8>>> {
    let mut decoder = Decoder::new(Cursor::new(file));
    // They are compressed too, and mean nothing here.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let (wide, high, Size { width, height }) = (header.width, header.height, size);
    if (wide, high) != (width, height) {
        note!(
            findings.error("L005"),
            "{name} mide {wide} × {high}, y el manifiesto dice {width} × {height}",
            "{name} is {wide} × {high}, and the manifest says {width} × {height}",
        );
        return Ok(None);
    }
    let due = match kind {
        Kind::Color => Some(ColorType::Rgba),
        Kind::Time => Some(ColorType::Rgb),
        Kind::View => None,
    };
    if let Some(due) = due.filter(|&due| (header.color_type, header.bit_depth) != (due, BitDepth::Eight)) {
        let [found, due] = [header.color_type, due].map(|color| type_name(color, findings));
        let bits = header.bit_depth as u8;
        note!(
            findings.error("L006"),
            "{name} es un PNG {found} de {bits} bits, y ha de ser {due} de 8",
            "{name} is a PNG in {bits}-bit {found}, and must be in 8-bit {due}",
        );
        return Ok(None);
    }
    let claimed = filtered_bytes(header);
    if inflated_bytes(file, claimed)? != claimed {
        note!(
            findings.error("L005"),
            "los datos de {name} no son los de una imagen de {width} × {height}, como dice su cabecera",
            "the data of {name} is not that of a {width} × {height} image, as its header claims",
        );
        return Ok(None);
    }
    let mut reader = decoder.read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or(io::ErrorKind::OutOfMemory)?];
    reader.next_frame(&mut pixels)?;
    Ok(Some(pixels))
}

fn type_name(color: ColorType, findings: &Findings) -> &'static str {
    match color {
        ColorType::Rgba => "RGBA",
        ColorType::Rgb => "RGB",
        ColorType::Indexed => findings.locale.pick("con paleta", "indexed colour"),
        ColorType::Grayscale | ColorType::GrayscaleAlpha => findings.locale.pick("gris", "grey"),
    }
}

/// What the header says that the data inflates to.
fn filtered_bytes(header: &Info<'_>) -> u64 {
    let pass = |&[left, across, top, down]: &[u32; 4]| {
        let width = header.width.saturating_sub(left).div_ceil(across);
        let rows = if width == 0 { 0 } else { header.height.saturating_sub(top).div_ceil(down) };
        header.raw_row_length_from_width(width) as u64 * u64::from(rows)
    };
    if header.interlaced { PASSES.iter().map(pass).sum() } else { pass(&[0, 1, 0, 1]) }
}

/// Counts, keeping nothing, and stops soon after `most`. The decoder would pass over any excess in silence.
fn inflated_bytes(file: &[u8], most: u64) -> io::Result<u64> {
    let (mut inflater, mut scrap) = (Decompress::new(true), vec![0; 64 << 10]);
    let mut chunks = &file[PNG_SIGNATURE_BYTES..];
    while let Some((length, rest)) = chunks.split_first_chunk()
        && let Some((name, rest)) = rest.split_first_chunk::<4>()
        && let Some((mut data, rest)) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)
        && let Some((_checksum, rest)) = rest.split_first_chunk::<4>()
    {
        chunks = rest;
        if name != b"IDAT" {
            continue;
        }
        loop {
            let before = (inflater.total_in(), inflater.total_out());
            let status = inflater.decompress(data, &mut scrap, FlushDecompress::None)?;
            if status == Status::StreamEnd || inflater.total_out() > most {
                return Ok(inflater.total_out());
            }
            if before == (inflater.total_in(), inflater.total_out()) {
                break;
            }
            data = &data[(inflater.total_in() - before.0) as usize..];
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}
