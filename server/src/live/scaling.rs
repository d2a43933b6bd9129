//! Scaling a prop's picture by whole factors.

use retablo_base::{Picture, Size};

/// As far as `room` allows. Each pixel stays a sharp square, where a viewer would blur it.
pub fn enlarged(picture: Picture, room: Size) -> Picture {
    let Size { width, height } = picture.size;
    let factor = (room.width / width.max(1)).min(room.height / height.max(1));
    if factor <= 1 {
        return picture;
    }
    let mut rgba = Vec::new();
    for row in picture.rgba.chunks(4 * width.max(1) as usize) {
        let wide: Vec<u8> = row.chunks(4).flat_map(|pixel| pixel.repeat(factor as usize)).collect();
        rgba.extend(wide.repeat(factor as usize));
    }
    Picture { size: Size { width: width * factor, height: height * factor }, rgba }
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
