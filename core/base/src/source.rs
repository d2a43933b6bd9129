//! A file's text in the one form that parsers see, and the habits that it was saved with.

use std::sync::OnceLock;

use encoding_rs::UTF_8;
use line_index::{LineCol, LineIndex, WideEncoding, WideLineCol};

use crate::{ReadError, TextRange, TextSize, limits, offset};

/// Text with no byte order mark, in which every line break (LF, CRLF or CR) is `\n`.
///
/// Lines and columns are the same before and after that change, so they are the only positions
/// that leave retablo.
#[derive(Debug)]
pub struct Source {
    text: String,
    line_ending: LineEnding,
    had_mark: bool,
    lines: OnceLock<LineIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnding {
    Lf,
    Crlf,
    Cr,
    /// Written back as LF.
    Mixed,
}

const MARK: char = '\u{feff}';

impl Source {
    pub fn new(text: &str) -> Result<Self, ReadError> {
        if text.len() > limits::SOURCE_BYTES {
            return Err(ReadError::TooLarge);
        }
        let bare = text.strip_prefix(MARK).unwrap_or(text);
        let line_ending = LineEnding::of(bare);
        let unified = match line_ending {
            LineEnding::Lf => bare.to_owned(),
            _ => bare.replace("\r\n", "\n").replace('\r', "\n"),
        };
        Ok(Self { text: unified, line_ending, had_mark: bare.len() < text.len(), lines: OnceLock::new() })
    }

    /// Reads UTF-8, or the encoding that a byte order mark names.
    pub fn decode(bytes: &[u8]) -> Result<Self, ReadError> {
        let (text, encoding, malformed) = UTF_8.decode(bytes);
        let had_mark = encoding != UTF_8 || bytes.starts_with("\u{feff}".as_bytes());
        let source = Self { had_mark, ..Self::new(&text)? };
        // UTF-16 without a mark decodes as UTF-8 with a NUL after each letter.
        let bad = source.text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER));
        match bad.map(|at| source.line_and_column(offset(at))) {
            Some((line, column)) => Err(ReadError::Undecodable { line, column }),
            None => Ok(source),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn line_ending(&self) -> LineEnding {
        self.line_ending
    }

    pub fn had_mark(&self) -> bool {
        self.had_mark
    }

    pub fn without_mark(self) -> Self {
        Self { had_mark: false, ..self }
    }

    /// `text` with this file's own line breaks.
    pub fn with_line_ending(&self, text: &str) -> String {
        match self.line_ending {
            LineEnding::Lf | LineEnding::Mixed => text.to_owned(),
            LineEnding::Crlf => text.replace('\n', "\r\n"),
            LineEnding::Cr => text.replace('\n', "\r"),
        }
    }

    /// From 1, with the column in code points: the position that people and `--json` see.
    pub fn line_and_column(&self, at: TextSize) -> (u32, u32) {
        let (line, column) = self.position(at, Some(WideEncoding::Utf32));
        (line + 1, column + 1)
    }

    /// From 0, with the column in `encoding`'s units, or in bytes.
    pub fn position(&self, at: TextSize, encoding: Option<WideEncoding>) -> (u32, u32) {
        let at = offset(self.text.floor_char_boundary(at.into()));
        let narrow @ LineCol { line, col } = self.lines().line_col(at);
        let wide = encoding.and_then(|encoding| self.lines().to_wide(encoding, narrow));
        (line, wide.map_or(col, |WideLineCol { col, .. }| col))
    }

    /// The inverse of [`Self::position`]. A column past its line means the line's end, and one
    /// inside a character means that character's start.
    pub fn offset(&self, line: u32, column: u32, encoding: Option<WideEncoding>) -> TextSize {
        let Some(range) = self.line_range(line) else { return offset(self.text.len()) };
        let mut units = 0;
        let past = self.text[range].char_indices().find(|&(at, c)| {
            let character = &self.text[range][at..at + c.len_utf8()];
            units += encoding.map_or(character.len(), |encoding| encoding.measure(character));
            units > column as usize
        });
        past.map_or(range.end(), |(at, _)| range.start() + offset(at))
    }

    /// A line, counted from 0, without its break.
    pub fn line_range(&self, line: u32) -> Option<TextRange> {
        let whole = self.lines().line(line)?;
        Some(TextRange::at(whole.start(), TextSize::of(self.text[whole].trim_end_matches('\n'))))
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, self.line_ending, self.had_mark) == (&other.text, other.line_ending, other.had_mark)
    }
}

impl Eq for Source {}

impl LineEnding {
    fn of(text: &str) -> Self {
        if !text.contains('\r') {
            return Self::Lf;
        }
        let [crlf, cr, lf] = ["\r\n", "\r", "\n"].map(|ending| text.matches(ending).count());
        match lf {
            0 => Self::Cr,
            _ if crlf == cr && crlf == lf => Self::Crlf,
            _ => Self::Mixed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_one_text() {
        let utf16: Vec<u8> = "\u{feff}año\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved: [(&[u8], LineEnding); 5] = [
            ("año\nb\n".as_bytes(), LineEnding::Lf),
            ("\u{feff}año\r\nb\r\n".as_bytes(), LineEnding::Crlf),
            ("año\rb\r".as_bytes(), LineEnding::Cr),
            ("año\r\nb\n".as_bytes(), LineEnding::Mixed),
            (&utf16, LineEnding::Crlf),
        ];
        for (bytes, line_ending) in saved {
            let source = Source::decode(bytes).unwrap();
            assert_eq!((source.text(), source.line_ending()), ("año\nb\n", line_ending));
        }
    }

    #[test]
    fn undecodable_bytes_are_located() {
        assert_eq!(Source::decode(b"ok\r\na\xf1o"), Err(ReadError::Undecodable { line: 2, column: 2 }));
        assert_eq!(Source::decode(b"a\0b\0"), Err(ReadError::Undecodable { line: 1, column: 2 }));
    }

    #[test]
    fn columns_are_clamped_to_characters_and_lines() {
        let source = Source::new("a😀b\nñ\u{2028}c").unwrap();
        let utf16 = |line, column| u32::from(source.offset(line, column, Some(WideEncoding::Utf16)));
        assert_eq!(
            [utf16(0, 1), utf16(0, 2), utf16(0, 3), utf16(0, 99), utf16(1, 2), utf16(7, 0)],
            [1, 1, 5, 6, 12, 13]
        );
        assert_eq!(source.position(5.into(), Some(WideEncoding::Utf16)), (0, 3));
        assert_eq!(source.line_and_column(12.into()), (2, 3));
    }
}
