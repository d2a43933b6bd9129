//! Diagnostics in words: what went wrong, the form written right, and the fixes that make the line read.

mod fixes;
mod layout;
mod punctuation;
mod repair;
mod variants;
mod wording;

use std::ops::Range;

use retablo_base::{Diagnostic, Related, TextRange};

pub use self::layout::{empty_block, misaligned, stray_block, stray_end, too_deep};
use crate::body::Body;
use crate::grammar::{Failure, Reading};
use crate::scope::Scope;
use crate::syntax::{Item, Line, Token};

/// Fixes and lists of what may come next read the line again many times, so a longer line gets neither.
const SEARCHED_TOKENS: usize = 200;

/// For the same reason, so many errors of a file get them, and the rest do not.
pub const SEARCHED_ERRORS: usize = 100;

/// The longest piece of an author's text that a message quotes, in characters.
const QUOTED: usize = 48;

/// A line that is in no form.
struct Faulty<'a> {
    text: &'a str,
    tokens: &'a [Token],
    scope: &'a Scope,
    body: Body,
    reading: &'a Reading,
    failure: &'a Failure,
}

pub fn failure(item: &Item, line: &Line, scope: &Scope, reading: &Reading, failure: &Failure) -> Diagnostic {
    let faulty = Faulty { text: &item.text, tokens: &line.tokens, scope, body: reading.body, reading, failure };
    let fixes = if faulty.is_searchable() { faulty.fixes() } else { Vec::new() };
    let help = faulty.help(fixes.first());
    let error = Diagnostic::error(failure.code(), faulty.range(failure.tokens.clone()), faulty.message());
    error.with_help(help).with_fixes(fixes.into_iter().map(|(fix, _)| fix))
}

pub fn cast_twice(first: &Line, second: &Line) -> Diagnostic {
    let related = Related::here(first.tokens[0].range, "the first is here");
    Diagnostic::error("MOT-011", second.tokens[0].range, format!("{} is in the cast already", quoted(second.word(0))))
        .with_help("give each character a name of its own; two may still be the same person or animal")
        .with_related(related)
}

impl Faulty<'_> {
    /// Past the last token, an empty range at its end.
    fn range(&self, tokens: Range<usize>) -> TextRange {
        match self.tokens.get(tokens) {
            Some([first, .., last]) => first.range.cover(last.range),
            Some([only]) => only.range,
            _ => TextRange::empty(self.tokens[self.tokens.len() - 1].range.end()),
        }
    }

    /// The text to blame, as written. Empty if the line is cut short.
    fn blamed(&self) -> &str {
        &self.text[self.range(self.failure.tokens.clone())]
    }

    /// The first token to blame, in lower case.
    fn word(&self) -> &str {
        self.word_at(self.failure.tokens.start)
    }

    fn word_at(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }

    fn is_searchable(&self) -> bool {
        self.tokens.len() <= SEARCHED_TOKENS && !self.scope.context.is_flooded
    }
}

/// An author's text between backticks, shortened if it is long.
pub fn quoted(text: &str) -> String {
    format!("`{}`", retablo_base::wording::abridged(text, QUOTED))
}

/// `a, b or c`, with `last` before the last.
pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.pop() {
        Some(only) if items.is_empty() => only,
        Some(end) => format!("{} {last} {end}", items.join(", ")),
        None => String::new(),
    }
}

/// Each item once, where it first comes.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
