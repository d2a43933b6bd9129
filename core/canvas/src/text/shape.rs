//! From characters to glyphs, and the places where a line may end. Lengths here are in ems.

use std::ops::Range;

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShaperFont, Tag};
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::{Align, Font};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub font: Font,
    pub align: Align,
    /// From one baseline to the next, in ems.
    pub leading: f32,
    /// Added after each letter, in ems.
    pub tracking: f32,
}

impl TextStyle {
    /// Centred, with the leading that suits `font`.
    pub fn new(font: Font) -> Self {
        let leading = match font {
            Font::Hand => 1.0,
            Font::Gothic => 1.05,
            Font::Poster => 1.24,
            _ => 1.16,
        };
        Self { font, align: Align::Center, leading, tracking: 0.0 }
    }

    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn leading(self, leading: f32) -> Self {
        Self { leading, ..self }
    }

    pub fn tracking(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }
}

/// A text that has no size yet. `\n` ends a line.
#[derive(Clone, Debug)]
pub struct ShapedText {
    pub(super) style: TextStyle,
    pub(super) glyphs: Vec<ShapedGlyph>,
    pub(super) words: Vec<Word>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ShapedGlyph {
    pub(super) font: Font,
    pub(super) id: u32,
    /// Where its characters start in the text.
    pub(super) offset: usize,
    pub(super) advance: f32,
    pub(super) shift: (f32, f32),
    pub(super) is_space: bool,
}

/// The glyphs between two places where a line may end.
#[derive(Clone, Debug)]
pub(super) struct Word {
    /// Without the spaces that follow it.
    pub(super) glyphs: Range<usize>,
    pub(super) width: f32,
    pub(super) space: f32,
    pub(super) ends_line: bool,
}

impl ShapedText {
    pub fn new(text: &str, style: TextStyle) -> Self {
        let mut glyphs = Vec::new();
        for (font, run) in runs(text, style.font) {
            shape_run(text, run, font, style.tracking, &mut glyphs);
        }
        let words = words(text, &glyphs);
        Self { style, glyphs, words }
    }
}

/// Splits `text` where the face has to change.
fn runs(text: &str, font: Font) -> Vec<(Font, Range<usize>)> {
    let mut runs: Vec<(Font, Range<usize>)> = Vec::new();
    for (start, character) in text.char_indices() {
        let end = start + character.len_utf8();
        let is_accent = ('\u{300}'..='\u{36f}').contains(&character);
        let face = if character.is_whitespace() { font } else { font.covering(character).unwrap_or(Font::Symbols) };
        match runs.last_mut() {
            Some((last, run)) if *last == face || is_accent => run.end = end,
            _ => runs.push((face, start..end)),
        }
    }
    runs
}

fn shape_run(text: &str, run: Range<usize>, font: Font, tracking: f32, glyphs: &mut Vec<ShapedGlyph>) {
    let face = font.face();
    let mut buffer = Buffer::new();
    for (offset, character) in text[run.clone()].char_indices() {
        let character = if character.is_whitespace() || character.is_control() { ' ' } else { character };
        buffer.push(character.into(), offset as u32);
    }
    // No embedded face has a right-to-left script, and wrapping relies on the order of the text.
    buffer.set_direction(Direction::LeftToRight);
    buffer.guess_segment_properties();
    let ligatures = u32::from(tracking == 0.0 && font != Font::Typewriter);
    let features = [Feature::new(Tag::new(b"lnum"), 1, ..), Feature::new(Tag::new(b"liga"), ligatures, ..)];
    if harfrust::shape(&ShaperFont::new(&face.shaper), &mut buffer, ShapeOptions::new().features(&features)).is_err() {
        return;
    }
    let ems = |units: i32| units as f32 / face.units_per_em;
    glyphs.extend(buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| {
        let offset = run.start + info.cluster as usize;
        ShapedGlyph {
            font,
            id: info.glyph_id,
            offset,
            advance: ems(position.x_advance) + if position.x_advance == 0 { 0.0 } else { tracking },
            shift: (ems(position.x_offset), -ems(position.y_offset)),
            is_space: text[offset..].starts_with(char::is_whitespace),
        }
    }));
}

fn words(text: &str, glyphs: &[ShapedGlyph]) -> Vec<Word> {
    let width = |glyphs: &[ShapedGlyph]| glyphs.iter().map(|glyph| glyph.advance).sum();
    let mut start = 0;
    let word = |(offset, opportunity)| {
        let end = start + glyphs[start..].partition_point(|glyph| glyph.offset < offset);
        let inked = end - glyphs[start..end].iter().rev().take_while(|glyph| glyph.is_space).count();
        let word = Word {
            glyphs: start..inked,
            width: width(&glyphs[start..inked]),
            space: width(&glyphs[inked..end]),
            ends_line: opportunity == BreakOpportunity::Mandatory,
        };
        start = end;
        word
    };
    linebreaks(text).map(word).collect()
}
