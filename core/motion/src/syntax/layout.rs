//! Which lines are in which block: by indentation, or up to an `end` as the lab writes them.

use retablo_base::TextRange;

use super::lexer::{code_length, word_length};

const TAB_WIDTH: usize = 4;

/// What a line's first word says of its place among the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    If,
    ElseIf,
    Else,
    End,
    Cast,
    /// Any other word that can only begin a header.
    Header,
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It lines up with no open block.
    Misaligned,
    /// An `end` with no block to close.
    StrayEnd,
}

pub struct Shape {
    pub whole: TextRange,
    pub indent: usize,
    pub head: Head,
    /// It is a header, or would be with its colon.
    pub opens: bool,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub block_end: usize,
    pub fault: Option<Fault>,
}

/// A block whose end is yet to come.
struct Open {
    header: usize,
    /// The indentation of its lines, which in lab style is that of its header.
    inner: usize,
}

pub fn indent_width(line: &str) -> usize {
    let advance = |width: usize, c| if c == '\t' { (width / TAB_WIDTH + 1) * TAB_WIDTH } else { width + 1 };
    line.chars().take_while(|c| c.is_whitespace()).fold(0, advance)
}

/// As [`str::trim_start`], with no decoding where the line goes on in ASCII. Every line of a file meets this at each edit.
pub fn trim_start(line: &str) -> &str {
    let rest = line.trim_ascii_start();
    if rest.as_bytes().first().is_none_or(u8::is_ascii_graphic) { rest } else { rest.trim_start() }
}

impl Shape {
    /// `None` for a line with no code.
    pub fn of(line: &str, whole: TextRange) -> Option<Self> {
        let code = trim_start(&line[..code_length(line)]);
        if code.is_empty() {
            return None;
        }
        let head = Head::of(code);
        let needs_block = !matches!(head, Head::Plain | Head::Cast | Head::End);
        let opens = head != Head::End && (code.ends_with(':') || (needs_block && !code.contains(':')));
        Some(Self { whole, indent: indent_width(line), head, opens })
    }
}

impl Head {
    fn of(code: &str) -> Self {
        fn first_word(code: &str) -> (&str, &str) {
            let (word, rest) = code.split_at(word_length(code));
            (word, trim_start(rest))
        }
        let (word, rest) = first_word(code);
        let is = |keyword: &&str| word.eq_ignore_ascii_case(keyword);
        match () {
            () if rest.starts_with('=') => Self::Plain,
            () if is(&"if") => Self::If,
            () if is(&"else") && first_word(rest).0.eq_ignore_ascii_case("if") => Self::ElseIf,
            () if is(&"else") => Self::Else,
            // Not a word of the language, but kept with its `if` so that the fix can be offered.
            () if is(&"elif") && rest.ends_with(':') => Self::ElseIf,
            () if is(&"end") => Self::End,
            () if is(&"cast") && matches!(rest, "" | ":") => Self::Cast,
            () if Self::HEADERS.iter().any(is) => Self::Header,
            () => Self::Plain,
        }
    }

    pub const HEADERS: [&str; 8] = ["define", "repeat", "for", "forever", "together", "while", "until", "when"];

    /// Whether an `else` may follow its block.
    pub fn takes_else(self) -> bool {
        matches!(self, Self::If | Self::ElseIf)
    }
}

/// A header in lab style that nothing closes is left with an empty block.
pub fn lay_out(shapes: &[Shape]) -> Vec<Place> {
    let mut places: Vec<Place> = (1..=shapes.len()).map(|block_end| Place { block_end, fault: None }).collect();
    let mut open: Vec<Open> = Vec::new();
    // A run of lines that are misaligned alike is one fault.
    let mut excused = None;
    for (index, shape) in shapes.iter().enumerate() {
        let closed = close_indented(shapes, &mut open, &mut places, index, Some(shape.indent));
        if shape.indent == open.last().map_or(0, |block| block.inner) {
            excused = excused.filter(|&indent| indent < shape.indent);
        } else if excused.replace(shape.indent) != Some(shape.indent) {
            places[index].fault = Some(Fault::Misaligned);
        }
        let closes = |header: &Shape| match shape.head {
            Head::End => header.opens,
            Head::Else | Head::ElseIf => header.head.takes_else(),
            _ => false,
        };
        if !closed.is_some_and(closes) {
            let in_lab_style = |block: &mut Open| {
                let header = &shapes[block.header];
                header.indent == shape.indent && block.inner == shape.indent && closes(header)
            };
            match open.pop_if(in_lab_style) {
                Some(block) => places[block.header].block_end = index,
                None if shape.head == Head::End && closed.is_none() => places[index].fault = Some(Fault::StrayEnd),
                None => {}
            }
        }
        let next = shapes.get(index + 1).map(|next| next.indent);
        if let Some(inner) = next.filter(|&next| next > shape.indent || (next == shape.indent && shape.opens)) {
            open.push(Open { header: index, inner });
        }
    }
    close_indented(shapes, &mut open, &mut places, shapes.len(), None);
    places
}

/// Ends the blocks that the line `index` is outside of, and gives the header that it lines up with, if any.
fn close_indented<'a>(
    shapes: &'a [Shape],
    open: &mut Vec<Open>,
    places: &mut [Place],
    index: usize,
    indent: Option<usize>,
) -> Option<&'a Shape> {
    let is_left = |block: &mut Open| {
        let header = shapes[block.header].indent;
        indent.is_none_or(|indent| indent < header || (indent == header && block.inner > header))
    };
    let mut closed = None;
    while let Some(block) = open.pop_if(is_left) {
        let header = &shapes[block.header];
        if block.inner > header.indent {
            places[block.header].block_end = index;
            closed = Some(header).filter(|header| Some(header.indent) == indent);
        }
    }
    closed
}
