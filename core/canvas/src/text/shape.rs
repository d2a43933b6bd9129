//! From characters to glyphs, and the places where a line may end. Lengths here are in ems.

use std::ops::Range;

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShaperFont, Tag};
use unicode_bidi::{BidiInfo, Level};
use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};

use super::font::Face;
use super::{Align, Font, system};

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
    pub(super) face: &'static Face,
    /// Odd where the text runs from right to left.
    pub(super) level: Level,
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

/// A stretch of text in one face and one direction.
struct Run {
    face: &'static Face,
    level: Level,
    bytes: Range<usize>,
}

impl ShapedText {
    /// A character that no embedded face has comes from a font of the machine, if one has it.
    pub fn new(text: &str, style: TextStyle) -> Self {
        let levels = if text.chars().all(is_european) { Vec::new() } else { BidiInfo::new(text, None).levels };
        Self::of_runs(text, style, runs(text, style.font, &levels, system::covering))
    }

    /// The same on every machine: left to right, with a box for what the embedded faces lack.
    pub fn embedded(text: &str, style: TextStyle) -> Self {
        Self::of_runs(text, style, runs(text, style.font, &[], |_| None))
    }

    fn of_runs(text: &str, style: TextStyle, runs: Vec<Run>) -> Self {
        let mut glyphs = Vec::new();
        runs.into_iter().for_each(|run| shape_run(text, run, style, &mut glyphs));
        let words = words(text, &glyphs);
        Self { style, glyphs, words }
    }
}

/// The characters of `text` that come out as empty boxes on this machine.
pub fn missing_characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&character| {
        !(character.is_ascii() || character.is_whitespace() || is_invisible(character))
            && Font::Sans.covering(character).or_else(|| system::covering(character)).is_none()
    })
}

/// Before Hebrew, the first script that runs from right to left.
fn is_european(character: char) -> bool {
    character < '\u{590}'
}

/// Controls, joiners, marks of direction and variation selectors, which need no glyph.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// Splits `text` where the face or the direction has to change. `levels` has one for each byte, or none.
fn runs(text: &str, font: Font, levels: &[Level], installed: fn(char) -> Option<&'static Face>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut borrowed: Option<&'static Face> = None;
    for (start, character) in text.char_indices() {
        let (end, level) = (start + character.len_utf8(), levels.get(start).copied().unwrap_or(Level::ltr()));
        // A joiner or a mark is shaped with the letter that it changes.
        let clings =
            matches!(break_property(character.into()), BreakClass::CombiningMark | BreakClass::ZeroWidthJoiner)
                && borrowed.is_some_and(|face| face.has(character) || is_invisible(character));
        let face = if character.is_whitespace() {
            Some(borrowed.filter(|face| face.has(' ')).unwrap_or(font.face()))
        } else {
            borrowed.filter(|_| clings).or_else(|| font.covering(character))
        };
        borrowed = match face {
            None if is_invisible(character) => None,
            None => borrowed.filter(|face| face.draws(character)).or_else(|| installed(character)),
            Some(_) => borrowed.filter(|_| clings),
        };
        let face = face.or(borrowed).unwrap_or(Font::Symbols.face());
        let is_accent = ('\u{300}'..='\u{36f}').contains(&character);
        match runs.last_mut() {
            Some(run) if (run.face == face && run.level == level) || is_accent => run.bytes.end = end,
            _ => runs.push(Run { face, level, bytes: start..end }),
        }
    }
    runs
}

fn shape_run(text: &str, Run { face, level, bytes: run }: Run, style: TextStyle, glyphs: &mut Vec<ShapedGlyph>) {
    // Tracking would part the letters of a joined script.
    let tracking = if level.is_rtl() { 0.0 } else { style.tracking };
    let mut buffer = Buffer::new();
    for (offset, character) in text[run.clone()].char_indices() {
        let character = if character.is_whitespace() || character.is_control() { ' ' } else { character };
        buffer.push(character.into(), offset as u32);
    }
    buffer.set_direction(if level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight });
    buffer.guess_segment_properties();
    let ligatures = u32::from(tracking == 0.0 && face != Font::Typewriter.face());
    let features = [Feature::new(Tag::new(b"lnum"), 1, ..), Feature::new(Tag::new(b"liga"), ligatures, ..)];
    if harfrust::shape(&ShaperFont::new(&face.shaper), &mut buffer, ShapeOptions::new().features(&features)).is_err() {
        return;
    }
    let ems = |units: i32| units as f32 / face.units_per_em;
    let first = glyphs.len();
    glyphs.extend(buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| {
        let offset = run.start + info.cluster as usize;
        ShapedGlyph {
            face,
            level,
            id: info.glyph_id,
            offset,
            advance: ems(position.x_advance) + if position.x_advance == 0 { 0.0 } else { tracking },
            shift: (ems(position.x_offset), -ems(position.y_offset)),
            is_space: text[offset..].starts_with(char::is_whitespace),
        }
    }));
    // Lines are broken in the order of the text, and only then turned around.
    if level.is_rtl() {
        glyphs[first..].reverse();
    }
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
