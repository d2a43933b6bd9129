//! Pictures as an encoder takes them: BT.709 in video range, with one colour for each 2×2 pixels.

use retablo_base::Picture;

/// The planes of `yuv420p`, one after another. The picture's sides are even, and its alpha is ignored.
pub fn planes(picture: &Picture) -> Vec<u8> {
    let width = picture.size.width as usize;
    let pixels = picture.rgba.as_chunks::<4>().0;
    let mut planes = vec![0; pixels.len() * 3 / 2];
    let (luma, chroma) = planes.split_at_mut(pixels.len());
    let (blue, red) = chroma.split_at_mut(pixels.len() / 4);
    for (luma, &pixel) in luma.iter_mut().zip(pixels) {
        let pixel = u32::from_le_bytes(pixel);
        let [r, g, b] = [pixel & 0xff, pixel >> 8 & 0xff, pixel >> 16 & 0xff].map(|channel| channel as i32);
        *luma = ((5983 * r + 20127 * g + 2032 * b + (33 << 14)) >> 15) as u8;
    }
    let rows = blue.chunks_exact_mut(width / 2).zip(red.chunks_exact_mut(width / 2));
    for ((blue, red), pair) in rows.zip(pixels.chunks_exact(2 * width)) {
        let (upper, lower) = pair.split_at(width);
        let blocks = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
        for ((blue, red), (upper, lower)) in blue.iter_mut().zip(red).zip(blocks) {
            let block = [upper[0], upper[1], lower[0], lower[1]].map(u32::from_le_bytes);
            // Red and blue are summed in one word, where they have room not to meet.
            let sum = |shift: u32| block.iter().map(|pixel| pixel >> shift & 0x00ff_00ff).sum::<u32>();
            let [r, g, b] = [sum(0) & 0xffff, sum(8) & 0xffff, sum(0) >> 16].map(|channel| channel as i32);
            *blue = ((14392 * b - 3298 * r - 11094 * g + (257 << 16)) >> 17) as u8;
            *red = ((14392 * r - 13072 * g - 1320 * b + (257 << 16)) >> 17) as u8;
        }
    }
    planes
}

#[cfg(test)]
mod tests {
    use retablo_base::Size;

    use super::*;

    #[test]
    fn the_colour_bars_have_the_standard_values() {
        for ([r, g, b], [y, u, v]) in [
            ([0, 0, 0], [16, 128, 128]),
            ([255, 255, 255], [235, 128, 128]),
            ([255, 0, 0], [63, 102, 240]),
            ([0, 255, 0], [173, 42, 26]),
            ([0, 0, 255], [32, 240, 118]),
        ] {
            let picture = Picture { size: Size { width: 2, height: 2 }, rgba: [r, g, b, 255].repeat(4) };
            assert_eq!(planes(&picture), [y, y, y, y, u, v]);
        }
    }
}
