//! A file's text in the one form that parsers see, and the habits that it was saved with.

use std::iter;
use std::sync::OnceLock;

use encoding_rs::UTF_8;
use line_index::{LineCol, LineIndex, WideEncoding};
use memchr::{memchr, memchr_iter};

use crate::{ReadError, TextRange, TextSize, limits, offset, range};

/// Text with no byte order mark, in which every line break (LF, CRLF or CR) is `\n`.
///
/// Lines and columns are the same before and after that change, so they are the only positions
/// that leave retablo.
#[derive(Debug)]
pub struct Source {
    text: String,
    line_ending: LineEnding,
    had_mark: bool,
    line_starts: OnceLock<Vec<TextSize>>,
    /// Only for long lines. On accented text it takes longer to build than a keystroke takes to check.
    columns: OnceLock<LineIndex>,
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

/// Up to so many bytes into its line, a column is found by counting.
const COUNTED_BYTES: usize = 1024;

/// Each line of a [`Source`]'s text without its break, and the offset at which it starts.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).map(move |end| {
        let start = std::mem::replace(&mut next, end + 1);
        (start, &text[start..end])
    })
}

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
        let (line_starts, columns) = Default::default();
        Ok(Self { text: unified, line_ending, had_mark: bare.len() < text.len(), line_starts, columns })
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
        let line = self.line_starts().partition_point(|&start| start <= at) - 1;
        let before = &self.text[TextRange::new(self.line_starts()[line], at)];
        let narrow @ LineCol { line, col } = LineCol { line: line as u32, col: before.len() as u32 };
        let wide = encoding.and_then(|encoding| match before.len() {
            ..=COUNTED_BYTES => Some(encoding.measure(before) as u32),
            _ => Some(self.columns.get_or_init(|| LineIndex::new(&self.text)).to_wide(encoding, narrow)?.col),
        });
        (line, wide.unwrap_or(col))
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
        let (&start, later) = self.line_starts().get(line as usize..)?.split_first()?;
        Some(range(start.into(), later.first().map_or(self.text.len(), |&next| usize::from(next) - 1)))
    }

    fn line_starts(&self) -> &[TextSize] {
        let breaks = || memchr_iter(b'\n', self.text.as_bytes());
        self.line_starts.get_or_init(|| iter::once(0).chain(breaks().map(|at| at + 1)).map(offset).collect())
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
        if memchr(b'\r', text.as_bytes()).is_none() {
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

    #[test]
    fn a_long_line_counts_its_columns_as_a_short_one_does() {
        let source = Source::new(&format!("é\n{}\n", "añ😀".repeat(COUNTED_BYTES))).unwrap();
        for times in [1, COUNTED_BYTES / 7, COUNTED_BYTES / 7 + 1, COUNTED_BYTES] {
            let (at, times) = (offset(3 + 7 * times), times as u32);
            let columns = [None, Some(WideEncoding::Utf16), Some(WideEncoding::Utf32)].map(|e| source.position(at, e));
            assert_eq!(columns, [(1, 7 * times), (1, 4 * times), (1, 3 * times)]);
        }
        assert_eq!([2, 3].map(|line| source.line_range(line).map(TextRange::len)), [Some(0.into()), None]);
    }
}
