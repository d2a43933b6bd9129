//! Cuts one line into words, marks and quotes.

use std::ops::Range;

use retablo_base::TextRange;

use crate::text::{fold_word, is_letter, is_space};

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub start: usize,
    pub end: usize,
    /// A word normalized, a mark in its canonical form, and nothing for a quote.
    pub key: String,
    pub class: Class,
    /// An `_` ties it to the word before, so the two are one identifier.
    pub tied: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Word,
    Mark,
    /// `«…»`
    Quote,
    /// What a keyboard offers in its place, or a `«` that is never closed.
    FalseQuote,
}

/// The tokens of one line of `text`, with offsets into the whole of it.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    pub text: &'a str,
    pub list: Vec<Token>,
    end: usize,
}

/// Proper pairs first, then those that a word processor's guesses leave.
const FALSE_QUOTES: [(&str, &str); 11] = [
    ("\"", "\""),
    ("“", "”"),
    ("<<", ">>"),
    ("'", "'"),
    ("‘", "’"),
    ("„", "“"),
    ("‹", "›"),
    ("”", "”"),
    ("“", "“"),
    ("“", "\""),
    ("\"", "”"),
];

/// The text of a quote of any kind.
pub(crate) fn unquote(quote: &str) -> &str {
    match quote.strip_prefix('«').and_then(|rest| rest.strip_suffix('»')) {
        Some(inner) => inner,
        None => quote.trim_matches(|c| "«»\"“”„<>‹›'‘’".contains(c)),
    }
}

/// The range of a quote's text, given that of the whole quote.
pub(crate) fn unquoted(text: &str, quote: TextRange) -> TextRange {
    let inner = crate::text::trim(unquote(&text[quote]));
    let start = usize::from(quote.start()) + text[quote].find(inner).unwrap_or(0);
    retablo_base::range(start, start + inner.len())
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, line: Range<usize>) -> Self {
        let (mut list, mut at) = (Vec::<Token>::new(), line.start);
        let mut unpaired = [false; FALSE_QUOTES.len()];
        while let Some(first) = text[at..line.end].chars().next() {
            let rest = &text[at..line.end];
            let after_word = list.last().is_some_and(|last| last.end == at && last.class == Class::Word);
            let tied = after_word && first == '_' && rest[1..].starts_with(is_letter);
            if is_space(first) {
                at += first.len_utf8();
                continue;
            }
            let start = at + usize::from(tied);
            let rest = &text[start..line.end];
            let (class, length) = if tied || is_letter(first) || first == '_' {
                (Class::Word, word_length(rest))
            } else if first == '«' {
                latin_quote(rest)
            } else if let Some(length) = false_quote(rest, &mut unpaired).filter(|_| !after_word) {
                (Class::FalseQuote, length)
            } else {
                (Class::Mark, mark_length(rest, first))
            };
            list.push(Token { start, end: start + length, key: key_of(&rest[..length], class), class, tied });
            at = start + length;
        }
        Self { text, list, end: line.end }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Empty past the end.
    pub fn key(&self, at: usize) -> &str {
        self.list.get(at).map_or("", |token| &token.key)
    }

    pub fn class(&self, at: usize) -> Option<Class> {
        self.list.get(at).map(|token| token.class)
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.class(at) == Some(Class::Word)
    }

    pub fn is_quote(&self, at: usize) -> bool {
        matches!(self.class(at), Some(Class::Quote | Class::FalseQuote))
    }

    pub fn is_tied(&self, at: usize) -> bool {
        self.list.get(at).is_some_and(|token| token.tied)
    }

    /// Whether no space parts it from the token before.
    pub fn touches(&self, at: usize) -> bool {
        at > 0 && self.list.get(at).is_some_and(|token| token.tied || token.start == self.list[at - 1].end)
    }

    /// Where a token starts, or the line ends.
    pub fn start(&self, at: usize) -> usize {
        self.list.get(at).map_or(self.end, |token| token.start)
    }

    pub fn bytes(&self, from: usize, to: usize) -> Range<usize> {
        let start = self.start(from);
        start..if to > from { self.list[to - 1].end } else { start }
    }

    pub fn range(&self, from: usize, to: usize) -> TextRange {
        let bytes = self.bytes(from, to);
        retablo_base::range(bytes.start, bytes.end)
    }

    pub fn source(&self, from: usize, to: usize) -> &'a str {
        &self.text[self.bytes(from, to)]
    }

    /// The first token from `from` on that passes the test, or the end.
    pub fn find(&self, from: usize, test: impl Fn(usize) -> bool) -> usize {
        (from..self.len()).find(|&at| test(at)).unwrap_or(self.len())
    }

    /// Where the identifier that starts at `at` ends.
    pub fn identifier_end(&self, at: usize) -> Option<usize> {
        self.is_word(at).then(|| self.find(at + 1, |next| !self.is_tied(next)))
    }
}

/// An `_` that ties nothing is a letter like any other.
fn word_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        '_' => text[..at].ends_with(is_letter) && text[at + 1..].starts_with(is_letter),
        _ => !is_letter(c),
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// An unclosed quote ends with its field.
fn latin_quote(text: &str) -> (Class, usize) {
    let open = '«'.len_utf8();
    let stop = text[open..].find(['«', '»']).map_or(text.len(), |at| open + at);
    if text[stop..].starts_with('»') {
        return (Class::Quote, stop + '»'.len_utf8());
    }
    let field = text[..stop].split(['·', ':', '=']).next().and_then(|field| field.split("--").next()).unwrap_or(text);
    (Class::FalseQuote, field.trim_end_matches(is_space).len())
}

/// `unpaired` remembers the closers that the line has run out of, so that none is sought twice.
/// Such a mark opens a quotation only if it does not touch the word before it.
pub(crate) fn may_open_false_quote(text: &str) -> bool {
    FALSE_QUOTES.iter().any(|(open, _)| text.starts_with(open))
}

fn false_quote(text: &str, unpaired: &mut [bool]) -> Option<usize> {
    FALSE_QUOTES.iter().zip(unpaired).find_map(|((open, close), unpaired)| {
        let inner = text.strip_prefix(open).filter(|_| !*unpaired)?;
        let length = inner.find(close).map(|at| open.len() + at + close.len());
        *unpaired = length.is_none();
        length
    })
}

fn mark_length(text: &str, first: char) -> usize {
    match first {
        '-' if text.starts_with("->") => 2,
        '-' | '=' => text.len() - text.trim_start_matches(first).len(),
        _ => first.len_utf8(),
    }
}

fn key_of(source: &str, class: Class) -> String {
    match class {
        Class::Word => fold_word(source),
        Class::Mark if source == "->" => "→".to_owned(),
        Class::Mark if source.starts_with("--") || source.starts_with("==") => source[..2].to_owned(),
        Class::Mark => source.to_owned(),
        Class::Quote | Class::FalseQuote => String::new(),
    }
}
