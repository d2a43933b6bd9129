//! naga's own errors, as diagnostics.

use std::error::Error;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, Span};
use retablo_base::{Diagnostic, Fix, Related, TextRange, limits, range, suggest};

use super::codes;
use crate::expand::Expansion;
use crate::library;
use crate::syntax::{self, Token};

pub fn parse(text: &str) -> Result<Module, Box<Diagnostic>> {
    naga::front::wgsl::parse_str(text).map_err(|error| {
        let mut labels = error.labels().filter_map(|(span, label)| Some((place(span)?, label)));
        let (main, label) = labels.next().unwrap_or((range(text.len(), text.len()), ""));
        let mut diagnostic = Diagnostic::error(codes::WGSL, main, error.message());
        let related = |(range, label): (_, &str)| Related { path: None, range, message: label.to_owned() };
        diagnostic.related = labels.filter(|(_, label)| !label.is_empty()).map(related).collect();
        let notes: Vec<&str> = [label].into_iter().chain(error.notes()).collect();
        let notes: Vec<&str> = notes.into_iter().filter(|note| !error.message().contains(note)).collect();
        diagnostic.help = (!notes.is_empty()).then(|| notes.join("; "));
        Box::new(if label == "unknown identifier" { with_guess(diagnostic, text) } else { diagnostic })
    })
}

/// With what every adapter can do, since a materia runs in any host.
pub fn validate(module: &Module, expansion: &Expansion) -> Result<(), Box<Diagnostic>> {
    let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module) else {
        return Ok(());
    };
    // Both go from the function inwards.
    let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
    let message = causes.last().map(|cause| without_handles(&cause.to_string())).unwrap_or_default();
    let places = error.spans().filter_map(|&(span, _)| place(span));
    let narrowest = places.min_by_key(|&place| (!expansion.is_own(place), place.len()));
    let end = expansion.text.len();
    Err(Box::new(Diagnostic::error(codes::WGSL, narrowest.unwrap_or(range(end, end)), message)))
}

/// naga recurses once for each operator of a statement, and has no limit of its own for that.
pub fn too_deep(tokens: &[Token<'_>]) -> Option<Diagnostic> {
    let operators = |term: &[Token<'_>]| term.iter().filter(|token| "+-*/%&|^!~<>[".contains(token.text)).count();
    let mut terms = tokens.split(|token| matches!(token.text, ";" | "," | "{" | "}"));
    let term = terms.find(|term| operators(term) > limits::NESTING)?;
    let message = format!("this expression has more than {} operators", limits::NESTING);
    Some(Diagnostic::error(codes::WGSL, term[0].range(), message).with_help("name its parts with `let`"))
}

fn place(span: Span) -> Option<TextRange> {
    span.to_range().map(|span| range(span.start, span.end))
}

/// Drops the numbers by which naga knows its expressions, such as `[12]`.
fn without_handles(message: &str) -> String {
    let is_handle = |word: &str| {
        let inside =
            word.trim_matches(['(', ')', ',', '.', '`']).strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        inside.is_some_and(|inside| inside.parse::<u32>().is_ok())
    };
    message.split(' ').filter(|word| !is_handle(word)).collect::<Vec<_>>().join(" ")
}

/// An unknown name is most often in a module that was not imported, or a slip.
fn with_guess(diagnostic: Diagnostic, text: &str) -> Diagnostic {
    let name = &text[diagnostic.range];
    let declares_it = |module: &&str| {
        let tokens = syntax::tokens(library::module(module).unwrap_or_default());
        syntax::items(&tokens).iter().any(|item| item.name().is_some_and(|token| token.text == name))
    };
    if let Some(module) = library::modules().find(declares_it) {
        return diagnostic.with_help(format!("`#import {module}` declares it"));
    }
    let tokens = syntax::tokens(text);
    let items = syntax::items(&tokens);
    let declared = items.iter().filter_map(|item| Some(item.name()?.text)).filter(|&known| known != name);
    let is_capital = |word: &str| word.starts_with(char::is_uppercase);
    match suggest::nearest(name, declared.filter(|known| is_capital(known) == is_capital(name)), 2)
        .first()
        .filter(|_| name.len() > 3)
    {
        Some(near) => {
            let fix = Fix::replace(format!("Change to `{}`", near.word), diagnostic.range, near.word);
            diagnostic.with_help(format!("the closest name is `{}`", near.word)).with_fix(fix)
        }
        None => Diagnostic { help: None, ..diagnostic },
    }
}
