//! Cuts one line into tokens.

use retablo_base::{TextRange, TextSize, range};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::program::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub range: TextRange,
    /// A word is in lower case, with its accents composed. All else is as written.
    pub text: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    /// Speech, with its quotes.
    Text,
    /// Speech that is never closed, or is in curly quotes.
    BadText,
    /// A `-` with a space before it and none after, which begins a new value.
    Sign,
    Symbol,
}

impl Token {
    /// A token that is in no text, for asking the grammar whether it would fit.
    pub fn probe(text: &str) -> Self {
        let kind = text.chars().next().map_or(TokenKind::Symbol, |first| next_token(text, first).0);
        Self { kind, range: TextRange::default(), text: text.into() }
    }
}

/// The bytes of the word that a text begins with.
pub fn word_length(text: &str) -> usize {
    let ascii = text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    let ends = |c: char| !(c.is_alphanumeric() || c == '_' || (!c.is_ascii() && is_combining_mark(c)));
    text[ascii..].find(ends).map_or(text.len(), |rest| ascii + rest)
}

/// The tokens of a line that begins at `start`, up to its comment.
pub fn tokens(line: &str, start: TextSize) -> Vec<Token> {
    let token = |(kind, from, to): (TokenKind, usize, usize)| {
        let written = &line[from..to];
        let is_sign = written == "-"
            && line[..from].ends_with(char::is_whitespace)
            && !line[to..].starts_with(char::is_whitespace);
        let text = if kind == TokenKind::Word { fold(written) } else { written.into() };
        Token { kind: if is_sign { TokenKind::Sign } else { kind }, range: range(from, to) + start, text }
    };
    scan(line).map(token).collect()
}

/// The bytes of a line up to the end of its last token.
pub fn code_length(line: &str) -> usize {
    // The last is the first byte of a curly quote.
    match memchr::memchr3(b'#', b'"', 0xE2, line.as_bytes()) {
        None => line.trim_end().len(),
        Some(at) if line[at..].starts_with('#') => line[..at].trim_end().len(),
        Some(_) => scan(line).last().map_or(0, |(_, _, end)| end),
    }
}

fn scan(line: &str) -> impl Iterator<Item = (TokenKind, usize, usize)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = line[at..].trim_start();
        let first = rest.chars().next().filter(|&c| c != '#')?;
        let (kind, length) = next_token(rest, first);
        let from = line.len() - rest.len();
        at = from + length;
        Some((kind, from, at))
    })
}

fn next_token(rest: &str, first: char) -> (TokenKind, usize) {
    let digits_from = |at: usize| at + rest[at..].bytes().take_while(u8::is_ascii_digit).count();
    let has_fraction = |at: usize| rest[at..].starts_with('.') && digits_from(at + 1) > at + 1;
    match first {
        '"' | '“' | '”' => speech(rest, first),
        '<' | '>' | '=' | '!' if rest[1..].starts_with('=') => (TokenKind::Symbol, 2),
        _ if first.is_ascii_digit() || has_fraction(0) => {
            let whole = digits_from(0);
            (TokenKind::Number, if has_fraction(whole) { digits_from(whole + 1) } else { whole })
        }
        _ if first.is_alphabetic() || first == '_' => (TokenKind::Word, word_length(rest)),
        _ => (TokenKind::Symbol, first.len_utf8()),
    }
}

fn speech(rest: &str, opening: char) -> (TokenKind, usize) {
    let closes = |c: char| c == '"' || (opening != '"' && c == '”');
    match rest.char_indices().skip(1).find(|&(_, c)| closes(c)) {
        Some((at, _)) if opening == '"' => (TokenKind::Text, at + 1),
        Some((at, closing)) => (TokenKind::BadText, at + closing.len_utf8()),
        None => (TokenKind::BadText, rest.trim_end().len()),
    }
}

fn fold(word: &str) -> Name {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return word.into();
    }
    word.to_lowercase().nfc().collect::<String>().into()
}
