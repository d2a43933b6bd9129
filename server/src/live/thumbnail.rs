//! What a survey keeps of a picture.

use retablo_base::{Picture, Size};

use crate::sheet::{GATE, Lease};

/// No cell of a sheet is drawn larger.
const LONGEST_SIDE: u32 = 256;

pub struct Thumbnail {
    /// At the picture's own size, or a whole fraction of it if that is over 256 pixels a side.
    pub png: Vec<u8>,
    _lease: Lease<'static>,
}

impl Thumbnail {
    /// `None` if the memory cap has no room for it.
    pub fn new(picture: Picture) -> Option<Self> {
        let factor = picture.size.width.max(picture.size.height).div_ceil(LONGEST_SIDE);
        let picture = if factor > 1 { shrunk(&picture, factor) } else { picture };
        let mut png = retablo_canvas::encode_png_fast(&picture);
        png.shrink_to_fit();
        Some(Self { _lease: GATE.keep(png.len() as u64)?, png })
    }
}

/// Averages each square, weighing by alpha so that the colour under zero alpha stays hidden.
pub fn shrunk(picture: &Picture, factor: u32) -> Picture {
    let size = Size { width: picture.size.width.div_ceil(factor), height: picture.size.height.div_ceil(factor) };
    let (factor, stride) = (factor as usize, 4 * picture.size.width as usize);
    let mut rgba = Vec::new();
    for band in picture.rgba.chunks(stride * factor) {
        let mut squares = vec![([0u64; 3], 0u64, 0u64); size.width as usize];
        for line in band.chunks(stride) {
            for ((colour, alpha, count), pixels) in squares.iter_mut().zip(line.chunks(4 * factor)) {
                for &[red, green, blue, weight] in pixels.as_chunks().0 {
                    let weight = u64::from(weight);
                    colour[0] += u64::from(red) * weight;
                    colour[1] += u64::from(green) * weight;
                    colour[2] += u64::from(blue) * weight;
                    *alpha += weight;
                    *count += 1;
                }
            }
        }
        for (colour, alpha, count) in squares {
            rgba.extend(colour.map(|sum| (sum / alpha.max(1)) as u8));
            rgba.push(alpha.div_ceil(count) as u8);
        }
    }
    Picture { size, rgba }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_colour_does_not_tint_a_smaller_picture() {
        let rgba = [[200, 0, 0, 255], [0, 255, 0, 0], [0, 0, 90, 255]].concat();
        let small = shrunk(&Picture { size: Size { width: 3, height: 1 }, rgba }, 2);
        assert_eq!(small.rgba, [200, 0, 0, 128, 0, 0, 90, 255]);
    }
}
