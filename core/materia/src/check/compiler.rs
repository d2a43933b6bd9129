//! naga's own errors, as diagnostics.

use std::error::Error;

use naga::valid::{Capabilities, EntryPointError, ValidationError, ValidationFlags, Validator};
use naga::{Module, Span};
use retablo_base::{Diagnostic, Fix, Related, TextRange, range, suggest};

use super::codes;
use crate::expand::Expansion;
use crate::library;
use crate::syntax::{self, Token};

const DEEPEST: usize = 512;
/// With those of its modules. The longest built-in materia has about a tenth as many.
const MOST_STATEMENTS: usize = 4000;

pub fn parse(text: &str) -> Result<Module, Box<Diagnostic>> {
    naga::front::wgsl::parse_str(text).map_err(|error| {
        let mut labels = error.labels().filter_map(|(span, label)| Some((place(span)?, label)));
        let (main, label) = labels.next().unwrap_or((range(text.len(), text.len()), ""));
        let mut diagnostic = Diagnostic::error(codes::WGSL, main, error.message());
        let related = |(range, label): (_, &str)| Related::here(range, label);
        diagnostic.related = labels.filter(|(_, label)| !label.is_empty()).map(related).collect();
        let notes: Vec<&str> = [label].into_iter().chain(error.notes()).collect();
        let notes: Vec<&str> = notes
            .into_iter()
            .filter(|note| !error.message().contains(note) && !note.starts_with("definition of"))
            .collect();
        diagnostic.help = (!notes.is_empty()).then(|| notes.join("; "));
        Box::new(if label == "unknown identifier" { with_guess(diagnostic, text) } else { diagnostic })
    })
}

/// With what every adapter can do, since a materia runs in any host.
pub fn validate(module: &Module, expansion: &Expansion) -> Result<(), Box<Diagnostic>> {
    let Err(error) = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module) else {
        return Ok(());
    };
    if let ValidationError::EntryPoint { source: EntryPointError::ForbiddenStageOperations, .. } = error.as_inner()
        && let Some(fault) = for_fragments(expansion)
    {
        return Err(Box::new(fault));
    }
    // Both go from the function inwards.
    let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
    let message = causes.last().map(|cause| in_plain_words(&cause.to_string())).unwrap_or_default();
    let places = error.spans().filter_map(|&(span, _)| place(span));
    let narrowest = places.min_by_key(|&place| (!expansion.is_own(place), place.len()));
    let end = expansion.text.len();
    Err(Box::new(Diagnostic::error(codes::WGSL, narrowest.unwrap_or(range(end, end)), message)))
}

/// Checking takes time by the square of their number, and runs on every keystroke.
pub fn too_long(tokens: &[Token<'_>]) -> Option<Diagnostic> {
    let token = tokens.iter().filter(|token| matches!(token.text, ";" | "fn" | "struct")).nth(MOST_STATEMENTS)?;
    let message = format!("a materia has at most {MOST_STATEMENTS} statements and declarations, with its modules'");
    Some(Diagnostic::error(codes::WGSL, token.range(), message))
}

/// naga recurses once for each operator of an expression and each `else` of a chain, with no limit.
pub fn too_deep(tokens: &[Token<'_>]) -> Option<Diagnostic> {
    // The depth at each bracket that is open.
    let (mut outer, mut depth) = (vec![0], 0);
    let pair = tokens.windows(2).find(|pair| {
        match (pair[0].text, pair[1].text) {
            (_, "(" | "[" | "{") => {
                depth += 1;
                outer.push(depth);
            }
            (_, ")" | "]" | "}") => depth = outer.pop().unwrap_or(0),
            ("}", "else") => depth += 1,
            (_, ";" | ",") | ("}", _) => depth = outer.last().copied().unwrap_or(0),
            (_, operator) => depth += usize::from("+-*/%&|^!~<>.".contains(operator)),
        }
        depth > DEEPEST
    })?;
    let message = format!("this statement is more than {DEEPEST} operators, brackets and `else`s deep");
    Some(
        Diagnostic::error(codes::WGSL, pair[1].range(), message)
            .with_help("name its parts with `let`, or use `switch`"),
    )
}

/// naga says neither which nor where.
fn for_fragments(expansion: &Expansion) -> Option<Diagnostic> {
    let is_for_fragments = |token: &&Token<'_>| {
        matches!(token.text, "textureSample" | "textureSampleBias" | "textureSampleCompare" | "discard")
            || ["dpdx", "dpdy", "fwidth"].iter().any(|family| token.text.starts_with(family))
    };
    let tokens = syntax::tokens(&expansion.text);
    let token = tokens.iter().find(is_for_fragments)?;
    let fault = Diagnostic::error(codes::WGSL, token.range(), format!("`{}` is only for fragment shaders", token.text));
    Some(match token.text {
        "textureSample" => {
            fault.with_help("a compute pass names the level: `textureSampleLevel(entrada, muestreo, uv, 0.0)`")
        }
        _ => fault,
    })
}

fn place(span: Span) -> Option<TextRange> {
    span.to_range().map(|span| range(span.start, span.end))
}

/// A validation error speaks of naga's own data, where a parse error speaks of WGSL.
fn in_plain_words(message: &str) -> String {
    if message.starts_with("The `return` expression None") {
        return "this function can end without returning a value".to_owned();
    }
    let mut message = without_handles(message);
    for (kind, name) in [("Float", "f32"), ("Sint", "i32"), ("Uint", "u32")] {
        let scalar = format!("Scalar {{ kind: {kind}, width: 4 }}");
        for (size, count) in [("Bi", 2), ("Tri", 3), ("Quad", 4)] {
            let vector = format!("Vector {{ size: {size}, scalar: {scalar} }}");
            message = message.replace(&format!("(of type {vector})"), &format!("`vec{count}<{name}>`"));
        }
        message = message.replace(&format!("(of type Scalar({scalar}))"), &format!("`{name}`"));
    }
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    message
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
