//! Pictures as PNG files.

use png::{BitDepth, ColorType, Compression, Encoder};
use retablo_base::Picture;

/// Non-interlaced RGBA8 that keeps the colour under zero alpha.
pub fn encode_png(picture: &Picture) -> Vec<u8> {
    encode(picture, Compression::Balanced)
}

/// The same pixels as [`encode_png`], larger and many times sooner, for live frames.
pub fn encode_png_fast(picture: &Picture) -> Vec<u8> {
    encode(picture, Compression::Fastest)
}

fn encode(picture: &Picture, compression: Compression) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, picture.size.width, picture.size.height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(compression);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&picture.rgba)?;
        writer.finish()
    });
    written.expect("a picture has at least one pixel, and four bytes for each");
    bytes
}
