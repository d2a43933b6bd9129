//! A small transparent picture, painted in rectangles.

use retablo_base::{Picture, Size};

/// Reads on a light theme and on a dark one.
pub const GREY: [u8; 4] = [134, 138, 145, 255];

pub struct Sheet(pub Picture);

impl Sheet {
    pub fn new(width: u32, height: u32) -> Self {
        Self(Picture { size: Size { width, height }, rgba: vec![0; (4 * width * height) as usize] })
    }

    /// Replaces what is there.
    pub fn fill(&mut self, x: u32, y: u32, width: u32, height: u32, rgba: [u8; 4]) {
        let size = self.0.size;
        for row in y..(y + height).min(size.height) {
            for column in x..(x + width).min(size.width) {
                self.0.rgba[(4 * (row * size.width + column)) as usize..][..4].copy_from_slice(&rgba);
            }
        }
    }
}
