//! The shape of a text, whatever its words mean: items, lines, blocks and tokens.
//!
//! Nothing is lost: between a line's tokens there is only white space, and after them its comment.

mod layout;
mod lexer;

use std::hash::BuildHasher;

use retablo_base::{TextRange, offset, range};
use rustc_hash::FxBuildHasher;

pub use self::layout::{Fault, Head, indent_width};
use self::layout::{Shape, lay_out, trim_start};
pub use self::lexer::{Token, TokenKind, code_length, tokens};
use crate::program::Name;

/// One top-level statement with its block. Every range is relative to its text.
#[derive(Debug, PartialEq, Eq)]
pub struct Item {
    pub text: String,
    /// The lines that hold code. Each is followed by the lines of its block.
    pub lines: Vec<Line>,
    /// Its words, and the numbers that a name could go on with, once each.
    pub mentions: Vec<Name>,
}

/// The hash of a name up to its first `_`, which is as much of a function's name as one word need say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stem(u64);

impl Stem {
    pub fn of(name: &str) -> Self {
        Self(FxBuildHasher.hash_one(name.split_once('_').map_or(name, |(stem, _)| stem)))
    }

    pub fn slot(self, slots: usize) -> usize {
        self.0 as usize % slots
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// With its indentation and comment, without its break.
    pub whole: TextRange,
    /// At least one.
    pub tokens: Vec<Token>,
    pub head: Head,
    /// The index of the first line past its block.
    pub block_end: usize,
    pub fault: Option<Fault>,
}

/// Where an item lies in its file.
#[derive(Debug, PartialEq, Eq)]
pub struct Span {
    pub range: TextRange,
    pub is_cast: bool,
}

/// Splits a file into items without reading their words.
pub fn split(text: &str) -> Vec<Span> {
    spans(&outer_shapes(text))
}

fn spans(shapes: &[Shape]) -> Vec<Span> {
    let places = lay_out(shapes);
    let mut spans: Vec<Span> = Vec::new();
    let mut index = 0;
    while let Some(shape) = shapes.get(index) {
        let next = places[index].block_end;
        let whole = shape.whole.cover(shapes[next - 1].whole);
        let continues = shape.indent > 0 || matches!(shape.head, Head::Else | Head::ElseIf | Head::End);
        match spans.last_mut() {
            Some(last) if continues => last.range = last.range.cover(whole),
            _ => {
                let is_cast = shape.head == Head::Cast && (shape.opens || next > index + 1);
                spans.push(Span { range: whole, is_cast });
            }
        }
        index = next;
    }
    spans
}

fn shapes(text: &str) -> Vec<Shape> {
    lines(text).filter_map(|(whole, line)| Shape::of(line, whole)).collect()
}

/// The same, with all that is indented under a top-level line as one. No item begins there, so it is not read.
fn outer_shapes(text: &str) -> Vec<Shape> {
    let mut shapes: Vec<Shape> = Vec::new();
    for (whole, line) in lines(text) {
        let code = trim_start(line);
        match &mut shapes[..] {
            _ if code.is_empty() || code.starts_with('#') => {}
            [.., header, block] if header.indent == 0 && block.indent > 0 && code.len() < line.len() => {
                block.whole = block.whole.cover(whole);
            }
            _ => shapes.extend(Shape::of(line, whole)),
        }
    }
    shapes
}

/// Each line without its break.
pub fn lines(text: &str) -> impl Iterator<Item = (TextRange, &str)> {
    retablo_base::lines(text).map(|(start, line)| (range(start, start + line.len()), line))
}

/// Each comment, from its `#` to its last mark.
pub fn comments(text: &str) -> impl Iterator<Item = TextRange> {
    lines(text).filter_map(|(whole, line)| {
        let code = code_length(line);
        Some(range(code + line[code..].find('#')?, line.trim_end().len()) + whole.start())
    })
}

impl Item {
    pub fn parse(text: &str) -> Self {
        let shapes = shapes(text);
        let line = |(shape, place): (&Shape, layout::Place)| Line {
            whole: shape.whole,
            tokens: tokens(&text[shape.whole], shape.whole.start()),
            head: shape.head,
            block_end: place.block_end,
            fault: place.fault,
        };
        let lines: Vec<Line> = shapes.iter().zip(lay_out(&shapes)).map(line).collect();
        let could_name = |token: &&Token| match token.kind {
            TokenKind::Number => !token.text.contains('.'),
            kind => kind == TokenKind::Word,
        };
        let words = lines.iter().flat_map(|line| &line.tokens).filter(could_name);
        let mut mentions: Vec<Name> = words.map(|token| token.text.clone()).collect();
        mentions.sort_unstable();
        mentions.dedup();
        Self { text: text.to_owned(), lines, mentions }
    }

    /// Whether it could name a variable or a function.
    pub fn may_declare(&self) -> bool {
        self.lines.len() > 1 || self.lines.iter().any(|line| line.is_assignment() || line.head != Head::Plain)
    }

    pub fn indentation(&self, line: &Line) -> &str {
        &self.text[TextRange::new(line.whole.start(), line.code().start())]
    }

    /// A line's code, and its block if it has one.
    pub fn extent(&self, line: usize) -> TextRange {
        self.lines[line].code().cover(self.lines[self.lines[line].block_end - 1].whole)
    }

    /// The index of the line of code that holds an offset.
    pub fn line_at(&self, at: usize) -> Option<usize> {
        let index = self.lines.partition_point(|line| line.whole.end() < offset(at));
        self.lines.get(index).is_some_and(|line| line.whole.start() <= offset(at)).then_some(index)
    }
}

impl Line {
    /// Without indentation or comment.
    pub fn code(&self) -> TextRange {
        self.tokens[0].range.cover(self.tokens[self.tokens.len() - 1].range)
    }

    pub fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }

    pub fn is_assignment(&self) -> bool {
        self.word(1) == "="
    }

    pub fn ends_with_colon(&self) -> bool {
        self.word(self.tokens.len() - 1) == ":"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passing_over_indented_lines_moves_no_item() {
        const LINES: [&str; 9] = ["nod", "if a:", "else:", "end", "cast", "  nod", "  if a:", "\u{a0}end", "    # a"];
        for number in 0..LINES.len().pow(5) {
            let lines = [0, 1, 2, 3, 4].map(|place| LINES[number / LINES.len().pow(place) % LINES.len()]);
            let text = lines.join("\n");
            assert_eq!(split(&text), spans(&shapes(&text)), "{text}");
        }
    }
}
