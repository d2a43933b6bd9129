//! Reduces a picture in one pass, with no second copy of it.

use retablo_base::Size;

/// Straight RGBA from RGB or RGBA. Each pixel is the mean of the area that it covers, weighted by
/// alpha so that what is transparent leaves no fringe. `to` is no larger than `from`.
pub fn shrink<const CHANNELS: usize>(pixels: &[u8], from: Size, to: Size) -> Vec<u8> {
    let (rows, columns) = (shares(from.height, to.height), shares(from.width, to.width));
    let stride = from.width as usize * CHANNELS;
    let mut line = vec![0.0f32; stride];
    let mut rgba = Vec::with_capacity(to.width as usize * to.height as usize * 4);
    for (first, weights) in &rows {
        line.fill(0.0);
        for (row, &weight) in pixels[first * stride..].chunks_exact(stride).zip(weights) {
            if CHANNELS == 3 {
                line.iter_mut().zip(row).for_each(|(sum, &value)| *sum += f32::from(value) * weight);
                continue;
            }
            for (sum, &[red, green, blue, alpha]) in line.as_chunks_mut::<4>().0.iter_mut().zip(row.as_chunks().0) {
                let cover = f32::from(alpha) / 255.0 * weight;
                sum.iter_mut().zip([red, green, blue, 1]).for_each(|(sum, value)| *sum += f32::from(value) * cover);
            }
        }
        for (first, weights) in &columns {
            let mut sum = [0.0, 0.0, 0.0, if CHANNELS == 3 { 1.0 } else { 0.0 }];
            for (pixel, weight) in line.as_chunks::<CHANNELS>().0[*first..].iter().zip(weights) {
                sum.iter_mut().zip(pixel).for_each(|(sum, value)| *sum += value * weight);
            }
            let [red, green, blue, cover] = sum;
            rgba.extend([red / cover, green / cover, blue / cover, cover * 255.0].map(|value| (value + 0.5) as u8));
        }
    }
    rgba
}

/// For each new pixel along one side: the first old one under it, and how much each counts.
fn shares(from: u32, to: u32) -> Vec<(usize, Vec<f32>)> {
    let (from, to) = (u64::from(from), u64::from(to));
    let under = |new: u64| {
        let (start, end) = (new * from, (new + 1) * from);
        let share = |old: u64| (end.min((old + 1) * to) - start.max(old * to)) as f32 / from as f32;
        ((start / to) as usize, (start / to..end.div_ceil(to)).map(share).collect())
    };
    (0..to).map(under).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(width: u32) -> Size {
        Size { width, height: 1 }
    }

    #[test]
    fn a_pixel_that_two_share_counts_half_in_each() {
        assert_eq!(shrink::<3>(&[0, 0, 0, 90, 90, 90, 0, 0, 255], row(3), row(2)), [30, 30, 30, 255, 30, 30, 200, 255]);
    }

    #[test]
    fn the_colour_under_zero_alpha_does_not_bleed() {
        assert_eq!(shrink::<4>(&[200, 0, 0, 255, 0, 255, 0, 0], row(2), row(1)), [200, 0, 0, 128]);
    }
}
