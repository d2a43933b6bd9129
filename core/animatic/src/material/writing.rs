//! A text set in type, which remembers where each of its letters fell.

use retablo_base::wording::abridged;
use retablo_canvas::{Font, ShapedText, TextBlock, TextStyle};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::geometry::{Area, area};

/// More characters than this are specks on any sheet, so the rest becomes an ellipsis.
const LONGEST: usize = 2000;

#[derive(Clone, Debug)]
pub struct Writing {
    text: String,
    font: Font,
    pub block: TextBlock,
}

impl Writing {
    /// As large as fits in `width` by `height`, up to `size`.
    pub fn fit(text: &str, style: TextStyle, size: f32, width: f32, height: f32) -> Self {
        let text = Self::shortened(text);
        let block = ShapedText::new(&text, style).fit(size, width, height);
        Self { text, font: style.font, block }
    }

    pub fn shortened(text: &str) -> String {
        abridged(text, LONGEST)
    }

    pub(super) fn is_by_hand(&self) -> bool {
        self.font == Font::Hand
    }

    /// Its box, at the origin.
    pub fn area(&self) -> Area {
        area(0.0, 0.0, self.block.width, self.block.height)
    }

    /// The box of each line, as tall as its capitals.
    pub fn lines(&self) -> impl Iterator<Item = Area> {
        let capital = self.font.cap_height() * self.block.size;
        self.block.lines.iter().map(move |line| area(line.left, line.baseline - capital, line.width, capital))
    }

    /// Each character, folded, with the box of the glyph that draws it.
    pub(super) fn letters(&self) -> Vec<(char, Area)> {
        let capital = self.font.cap_height() * self.block.size;
        let glyphs: Vec<_> = self.block.glyphs().collect();
        let letter = |(offset, character): (usize, char)| {
            let glyph = glyphs.get(glyphs.partition_point(|glyph| glyph.offset <= offset).checked_sub(1)?)?;
            Some((fold(character)?, area(glyph.x, glyph.baseline - capital, glyph.advance, capital)))
        };
        self.text.char_indices().filter_map(letter).collect()
    }
}

/// A character without its case or accent, as names are compared. `None` for a bare accent.
pub(super) fn fold(character: char) -> Option<char> {
    let base = character.nfd().find(|part| !is_combining_mark(*part))?;
    if base.is_whitespace() { Some(' ') } else { base.to_lowercase().next() }
}
