//! Where each sprite of a sheet goes.

use retablo_base::{Size, limits};

use super::MOST_SPRITES;

const LONGEST_SIDE: u64 = 65_535;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// `None` makes the grid as square as it can be, counted in sprites.
    pub columns: Option<u32>,
    /// Transparent pixels between the sprites and around them.
    pub padding: u32,
}

impl Default for Layout {
    fn default() -> Self {
        // With two, a filter that samples past a sprite's edge never meets its neighbour's.
        Self { columns: None, padding: 2 }
    }
}

#[derive(Clone, Copy)]
pub struct Grid {
    pub sprite: Size,
    pub columns: u32,
    pub padding: u32,
    pub size: Size,
}

impl Grid {
    /// The error is a sentence that names the limit.
    pub fn new(count: u64, sprite: Size, layout: Layout) -> Result<Self, String> {
        if !(1..=MOST_SPRITES).contains(&count) {
            return Err(format!("a sheet holds from 1 to {MOST_SPRITES} seeds, not {count}"));
        }
        let columns = layout.columns.map_or((count - 1).isqrt() + 1, u64::from).clamp(1, count);
        let padding = u64::from(layout.padding);
        let side = |cells: u64, cell: u32| cells * (u64::from(cell) + padding) + padding;
        let (width, height) = (side(columns, sprite.width), side(count.div_ceil(columns), sprite.height));
        let over = |limit: String| Err(format!("the sheet would be {width}x{height}, over the limit of {limit}"));
        if width.saturating_mul(height) > limits::IMAGE_PIXELS {
            return over(format!("{} megapixels", limits::IMAGE_PIXELS / 1_000_000));
        }
        if width.max(height) > LONGEST_SIDE {
            return over(format!("{LONGEST_SIDE} pixels a side"));
        }
        let size = Size { width: width as u32, height: height as u32 };
        Ok(Self { sprite, columns: columns as u32, padding: layout.padding, size })
    }

    /// The top left pixel of a sprite.
    pub fn corner(self, index: usize) -> (u32, u32) {
        let (column, row) = (index as u32 % self.columns, index as u32 / self.columns);
        let start = |cells: u32, cell: u32| self.padding + cells * (cell + self.padding);
        (start(column, self.sprite.width), start(row, self.sprite.height))
    }

    /// The first sprite that a line of the sheet crosses, and which of its lines that is.
    pub fn crossing(self, y: u32) -> Option<(usize, usize)> {
        let (y, pitch) = (y.checked_sub(self.padding)?, self.sprite.height + self.padding);
        (y % pitch < self.sprite.height).then_some(((y / pitch * self.columns) as usize, (y % pitch) as usize))
    }
}
