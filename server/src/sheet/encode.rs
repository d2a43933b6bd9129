//! A sheet as a PNG. Compressing it can take as long as drawing it, so that is done on all cores
//! too: each band of lines is deflated alone and ends on a byte, and the bands are put end to end.

use flate2::{Compress, Compression, FlushCompress};
use retablo_base::{Cancel, Cancelled, Picture};

use super::grid::Grid;
use super::in_parallel;

/// Fixed, so that the file is the same on any machine.
const BAND_BYTES: usize = 256 * 1024;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];
/// An empty block, marked as the last.
const DEFLATE_END: [u8; 2] = [0x03, 0x00];
/// What the empty block of a flush ends with.
const SYNC_MARKER: [u8; 4] = [0x00, 0x00, 0xff, 0xff];
const ADLER_MODULUS: u64 = 65_521;

struct Band {
    deflated: Vec<u8>,
    /// Of the bytes before they were deflated.
    checksum: u32,
    length: usize,
}

/// RGBA8 that keeps the colour under zero alpha.
pub fn png(grid: Grid, sprites: &[Picture], cancel: &Cancel) -> Result<Vec<u8>, Cancelled> {
    let height = grid.size.height as usize;
    let lines = BAND_BYTES.div_ceil(line_bytes(grid));
    let bands = in_parallel(height.div_ceil(lines), |index| {
        cancel.check()?;
        Ok(band(grid, sprites, index * lines, lines.min(height - index * lines)))
    })?;
    let checksum = bands.iter().fold(1, joined_checksum);
    let end = [&DEFLATE_END[..], &checksum.to_be_bytes()].concat();

    let mut bytes = Vec::with_capacity(bands.iter().map(|band| band.deflated.len() + 12).sum::<usize>() + 128);
    let mut encoder = png::Encoder::new(&mut bytes, grid.size.width, grid.size.height);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| {
        let middle = bands.iter().map(|band| &band.deflated[..]);
        for data in [&ZLIB_HEADER[..]].into_iter().chain(middle).chain([&end[..]]) {
            writer.write_chunk(png::chunk::IDAT, data)?;
        }
        writer.finish()
    });
    written.expect("a sheet has at least one pixel");
    Ok(bytes)
}

/// A line starts with its filter. That stays 0, none, which suits the few colours of pixel art.
fn line_bytes(grid: Grid) -> usize {
    1 + 4 * grid.size.width as usize
}

fn band(grid: Grid, sprites: &[Picture], top: usize, lines: usize) -> Band {
    let mut raw = vec![0; lines * line_bytes(grid)];
    let stride = 4 * grid.sprite.width as usize;
    for (y, line) in (top as u32..).zip(raw.chunks_exact_mut(line_bytes(grid))) {
        let Some((first, within)) = grid.crossing(y) else { continue };
        for (index, sprite) in sprites.iter().enumerate().skip(first).take(grid.columns as usize) {
            let left = 1 + 4 * grid.corner(index).0 as usize;
            line[left..][..stride].copy_from_slice(&sprite.rgba[within * stride..][..stride]);
        }
    }
    Band { deflated: deflate(&raw), checksum: simd_adler32::adler32(&raw.as_slice()), length: raw.len() }
}

/// Blocks that end on a byte, none marked as the last. The output has room for the worst case from
/// the start, since a flush that meets a full buffer is not always taken up again.
fn deflate(raw: &[u8]) -> Vec<u8> {
    let mut deflated = Vec::with_capacity(raw.len() + raw.len() / 8 + 128);
    let mut deflater = Compress::new(Compression::default(), false);
    deflater.compress_vec(raw, &mut deflated, FlushCompress::Sync).expect("a new stream takes any bytes");
    assert!(deflater.total_in() == raw.len() as u64 && deflated.ends_with(&SYNC_MARKER));
    deflated.shrink_to_fit();
    deflated
}

/// The Adler-32 of what came before, followed by a band.
fn joined_checksum(before: u32, band: &Band) -> u32 {
    let halves = |checksum: u32| (u64::from(checksum & 0xffff), u64::from(checksum >> 16));
    let ((sum, total), (band_sum, band_total)) = (halves(before), halves(band.checksum));
    // Each sum starts from 1, which must count only once.
    let carried = sum + ADLER_MODULUS - 1;
    let total = (total + band_total + band.length as u64 * carried) % ADLER_MODULUS;
    (total << 16 | ((carried + band_sum) % ADLER_MODULUS)) as u32
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use retablo_base::Size;

    use super::super::Layout;
    use super::*;

    #[test]
    fn a_band_is_whole_wherever_its_blocks_end() {
        let mut state = 1u32;
        for (length, bits) in (30_000..70_000).step_by(1_733).chain([1, BAND_BYTES]).zip([8, 7, 4].into_iter().cycle())
        {
            let noise = (0..length).map(|_| {
                state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (state >> (32 - bits)) as u8
            });
            let raw: Vec<u8> = noise.collect();
            let stream = [deflate(&raw), DEFLATE_END.to_vec()].concat();
            let mut inflated = Vec::new();
            flate2::read::DeflateDecoder::new(&stream[..]).read_to_end(&mut inflated).unwrap();
            assert!(inflated == raw, "{length} bytes of {bits} bits");
        }
    }

    #[test]
    fn the_bands_make_one_stream_whose_checksum_holds() {
        let size = Size { width: 301, height: 207 };
        let noise =
            |salt: u32| (0..4 * 301 * 207u32).map(|at| ((at ^ salt).wrapping_mul(0x9e37_79b9) >> 27) as u8).collect();
        let sprites: Vec<Picture> = (0..3).map(|salt| Picture { size, rgba: noise(salt) }).collect();
        let grid = Grid::new(3, size, Layout::default()).unwrap();
        let file = png(grid, &sprites, &Cancel::default()).unwrap();

        let (mut rest, mut stream) = (&file[8..], Vec::new());
        while let Some((length, chunk)) = rest.split_first_chunk() {
            let (data, after) = chunk[4..].split_at(u32::from_be_bytes(*length) as usize);
            if chunk.starts_with(b"IDAT") {
                stream.extend(data);
            }
            rest = &after[4..];
        }
        let mut raw = Vec::new();
        flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut raw).unwrap();
        assert!(raw.len() > 3 * BAND_BYTES);
        assert_eq!(raw.len(), line_bytes(grid) * grid.size.height as usize);
        assert_eq!(stream[stream.len() - 4..], simd_adler32::adler32(&raw.as_slice()).to_be_bytes());
    }
}
