//! Colours side by side: one, a palette's, or those that a range passes through.

use retablo_base::Picture;
use retablo_iprop::{Color, Description, Value, quantiles};

use super::sheet::{GREY, Sheet};
use crate::editor::describe::spelled;

const SIDE: u32 = 28;
const WIDEST: u32 = 336;
/// The most cells in the picture, and in its text.
const MOST_SHOWN: usize = 256;
const MOST_TOLD: usize = 16;
const CHECKER: u32 = 7;

/// Each cell is a colour, or a range of colours.
pub struct Strip(Vec<Description>);

impl Strip {
    pub fn of(value: &Value) -> Option<Self> {
        let cell = |value: &Value| match value {
            Value::Color(_) => Some(Description::Constant(value.clone())),
            Value::Sampler(range) | Value::Stepper(range) if matches!(range.ends().0, Value::Color(_)) => {
                Some((**range).clone())
            }
            _ => None,
        };
        let values = if let Value::List(list) = value { &list.items[..] } else { std::slice::from_ref(value) };
        values.iter().map(cell).collect::<Option<Vec<_>>>().filter(|cells| !cells.is_empty()).map(Self)
    }

    pub fn only(&self) -> Option<String> {
        if let [Description::Constant(color)] = &self.0[..] { spelled(color) } else { None }
    }

    pub fn caption(&self) -> String {
        match self.0.len() {
            1 => self.only().unwrap_or_else(|| "A range of colors".to_owned()),
            count if count > MOST_SHOWN => format!("The first {MOST_SHOWN} of {count} colors"),
            count => format!("{count} colors"),
        }
    }

    pub fn in_words(&self) -> String {
        let cells = self.0.iter().take(MOST_TOLD).map(|cell| {
            let (from, to) = cell.ends();
            let [from, to] = [from, to].map(|end| spelled(end).unwrap_or_default());
            if from == to { format!("`{from}`") } else { format!("`{from} to {to}`") }
        });
        let rest = self.0.len().saturating_sub(MOST_TOLD);
        let rest = if rest > 0 { format!(" and {rest} more") } else { String::new() };
        let lead = if self.only().is_some() { "Its color is" } else { "Its colors are" };
        format!("{lead} {}{rest}.", cells.collect::<Vec<_>>().join(", "))
    }

    /// A grey rim keeps black and white apart from any theme, and a checker shows through alpha.
    pub fn picture(&self) -> Picture {
        let cells = &self.0[..self.0.len().min(MOST_SHOWN)];
        let has_range = cells.iter().any(|cell| !matches!(cell, Description::Constant(_)));
        let (width, height) = match cells.len() {
            1 if has_range => (6 * SIDE, SIDE),
            _ if has_range && cells.len() <= 24 => (2 * SIDE, SIDE),
            1 => (2 * SIDE, SIDE),
            ..=48 => (SIDE, SIDE),
            _ => (SIDE / 2, SIDE / 2),
        };
        let (count, columns) = (cells.len() as u32, (cells.len() as u32).min(WIDEST / width));
        let mut sheet = Sheet::new(columns * width + 2, count.div_ceil(columns) * height + 2);
        let corner = |nth: u32| (1 + nth % columns * width, 1 + nth / columns * height);
        (0..count).map(corner).for_each(|(x, y)| sheet.fill(x - 1, y - 1, width + 2, height + 2, GREY));
        for ((left, top), cell) in (0..count).map(corner).zip(cells) {
            for (x, color) in (0..).zip(quantiles(cell, width as usize).unwrap_or_default()) {
                let Value::Color(color) = color else { continue };
                for y in (0..height).step_by(CHECKER as usize) {
                    let ground = if (x / CHECKER + y / CHECKER).is_multiple_of(2) { 235 } else { 170 };
                    sheet.fill(left + x, top + y, 1, CHECKER, over(color, ground));
                }
            }
        }
        sheet.0
    }
}

fn over(Color([r, g, b, a]): Color, ground: u32) -> [u8; 4] {
    let [r, g, b] =
        [r, g, b].map(|own| ((u32::from(own) * u32::from(a) + ground * u32::from(255 - a) + 127) / 255) as u8);
    [r, g, b, 255]
}
