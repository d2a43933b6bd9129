//! How completion and signature help read a line that is being typed.

use super::position::Region;
use crate::syntax::Kind;
use crate::syntax::grammar::{Form, grammar};
use crate::syntax::item::section_forms;
use crate::syntax::matcher::{Matcher, Step};
use crate::syntax::names::Names;
use crate::syntax::repair::attempt;
use crate::syntax::token::Tokens;
use crate::text::is_letter;

/// Where the word or the open quote that ends `typed` starts. It is left out of the match.
pub(super) fn unfinished_start(typed: &str) -> usize {
    let quote = typed.rfind(['«', '»']).filter(|&at| typed[at..].starts_with('«'));
    quote.unwrap_or(typed.trim_end_matches(is_in_word).len())
}

pub(super) fn is_in_word(c: char) -> bool {
    is_letter(c) || c == '_'
}

/// A matcher that starts after the prefixes that are whole.
pub(super) fn past_prefixes<'a>(tokens: &'a Tokens<'a>, names: &'a Names<'a>) -> Matcher<'a> {
    let mut matcher = Matcher { tokens, names, start: 0, gaps: &[] };
    while let Ok(prefix) =
        attempt(matcher, grammar().directive.iter().filter(|form| form.kind == Kind::Each).chain(&grammar().prefix))
        && let Some(last) = prefix.steps.last().filter(|_| prefix.form.kind != Kind::Each)
    {
        matcher.start = last.to;
    }
    matcher
}

/// The forms that a line may take there.
pub(super) fn forms_in(region: &Region) -> Vec<&'static Form> {
    match region {
        Region::Section(name) => section_forms(name).iter().collect(),
        _ => grammar().forms().chain(&grammar().own_action).filter(|form| form.kind != Kind::Draft).collect(),
    }
}

/// Any words could be a subject, so only a quote or a name that exists is taken for one.
pub(super) fn names_something(Matcher { tokens, names, .. }: Matcher<'_>, subject: &Step) -> bool {
    tokens.is_quote(subject.from) || names.known(tokens.source(subject.from, subject.to)).is_some()
}
