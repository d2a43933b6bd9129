//! Cuts text into tokens. Every byte that is in no token is ASCII white space.

use retablo_base::range;

use super::{Kind, Token};
use crate::spec;

const TAB_COLUMNS: u16 = 4;
/// Ordinary code has no fewer, so its tokens are never moved to make room.
pub(super) const BYTES_PER_TOKEN: usize = 3;

/// The tokens of `text`, comments included.
pub fn lex(text: &str) -> Vec<Token> {
    let bytes = text.as_bytes();
    let mut tokens = Vec::with_capacity(text.len() / BYTES_PER_TOKEN);
    let mut indent = Some(0u16);
    // `contains` is far quicker than `rfind`, and most texts have none.
    let last_comment_end = text.contains("*/").then(|| text.rfind("*/")).flatten();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' => indent = Some(0),
            b'\t' => indent = indent.map(|columns| columns.saturating_add(TAB_COLUMNS)),
            b' ' | b'\r' | 0x0b | 0x0c => indent = indent.map(|columns| columns.saturating_add(1)),
            _ => {
                let (kind, length) = token(&text[at..], last_comment_end >= Some(at + 2));
                tokens.push(Token { kind, range: range(at, at + length), indent });
                indent = indent.filter(|_| kind.is_trivia());
                at += length;
                continue;
            }
        }
        at += 1;
    }
    tokens
}

/// A comment that nothing closes ends with its line, so that the rest of the file is still read.
fn token(rest: &str, may_close_comment: bool) -> (Kind, usize) {
    match rest.as_bytes() {
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => word(rest),
        [b'0'..=b'9', ..] => number(rest.as_bytes()),
        [b'(', ..] => (Kind::OpenParen, 1),
        [b')', ..] => (Kind::CloseParen, 1),
        [b'[', ..] => (Kind::OpenBracket, 1),
        [b']', ..] => (Kind::CloseBracket, 1),
        [b'{', ..] => (Kind::OpenBrace, 1),
        [b'}', ..] => (Kind::CloseBrace, 1),
        [b',', ..] => (Kind::Comma, 1),
        [b';', ..] => (Kind::Semicolon, 1),
        [b':', ..] => (Kind::Colon, 1),
        [b'.', b'.', ..] => (Kind::DotDot, 2),
        [b'.', ..] => (Kind::Dot, 1),
        [b'-', b'>', ..] => (Kind::Arrow, 2),
        [b'/', b'/', ..] => (Kind::Comment, line_length(rest)),
        [b'/', b'*', ..] => match may_close_comment.then(|| rest[2..].find("*/")).flatten() {
            Some(end) => (Kind::Comment, end + 4),
            None => (Kind::UnclosedComment, line_length(rest)),
        },
        [b'=' | b'!' | b'<' | b'>', b'=', ..] => (Kind::Operator, 2),
        [first @ (b'<' | b'>' | b'&' | b'|'), second, ..] if first == second => (Kind::Operator, 2),
        [b'=', ..] => (Kind::Equals, 1),
        [b'+' | b'-' | b'*' | b'/' | b'%' | b'<' | b'>' | b'&' | b'|' | b'^' | b'!' | b'~', ..] => (Kind::Operator, 1),
        [b'#', tail @ ..] => (Kind::Color, 1 + run(tail, u8::is_ascii_alphanumeric)),
        [b'"', ..] => (Kind::String, string(rest.as_bytes())),
        _ => foreign(rest),
    }
}

fn run(bytes: &[u8], belongs: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().position(|byte| !belongs(byte)).unwrap_or(bytes.len())
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

/// A word with an accent stays one token, so that it gets one message.
fn word(rest: &str) -> (Kind, usize) {
    let ascii = run(rest.as_bytes(), |&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if rest.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return (if spec::is_reserved(&rest[..ascii]) { Kind::Reserved } else { Kind::Name }, ascii);
    }
    let belongs = |c: char| c.is_alphanumeric() || c == '_' || ('\u{300}'..='\u{36f}').contains(&c);
    let length = rest.find(|c| !belongs(c)).unwrap_or(rest.len());
    (if spec::is_reserved(&rest[..length]) { Kind::Reserved } else { Kind::Name }, length)
}

fn number(bytes: &[u8]) -> (Kind, usize) {
    if let [b'0', b'x' | b'X', digits @ ..] = bytes {
        return (Kind::Integer, 2 + run(digits, u8::is_ascii_hexdigit));
    }
    let whole = run(bytes, u8::is_ascii_digit);
    let mut end = whole;
    if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        end += 1 + run(&bytes[end + 1..], u8::is_ascii_digit);
    }
    let mark = match bytes[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => 1,
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
        _ => 0,
    };
    end += mark + run(&bytes[end + mark..], u8::is_ascii_digit);
    (if end == whole { Kind::Integer } else { Kind::Float }, end)
}

/// An unclosed string ends with its line.
fn string(bytes: &[u8]) -> usize {
    let mut at = 1;
    loop {
        match bytes[at..] {
            [] | [b'\n', ..] => return at,
            [b'"', ..] => return at + 1,
            [b'\\', b'"' | b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
}

fn foreign(rest: &str) -> (Kind, usize) {
    let is_space = |c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}'));
    let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
    match rest.chars().next() {
        Some(c) if is_space(c) => (Kind::OddSpace, until(&|c| !is_space(c))),
        Some(c) if c.is_alphabetic() => word(rest),
        Some(c) if !c.is_ascii() => (Kind::Unknown, until(&|c| c.is_ascii() || is_space(c))),
        _ => (Kind::Unknown, 1),
    }
}
