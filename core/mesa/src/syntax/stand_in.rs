//! What authors type for `·`, `—` and `«»`, which most keyboards lack: where a free name must stop
//! for it, and one message for all those of a line.

use retablo_base::{Diagnostic, Fix, Locale, Related, TextEdit, offset};

use super::grammar::Literal;
use super::pattern::literals;
use super::shape::{abbreviates, is_tail};
use super::token::{Class, Tokens};
use super::wording::{Example, taught, why_mark};
use super::{Kind, suggest::joined};
use crate::text::say;

/// The closed words that are a field of their own after a name or a path.
const FIELDS: [&str; 14] = [
    "MANERA",
    "TRAYECTO",
    "GRANULADO",
    "REGISTRO_MOV",
    "RASTRO",
    "TAMBOR",
    "TAMANO_PIEZA",
    "CORTE",
    "CANTO",
    "SOMBRA",
    "SUJECION",
    "CADENCIA",
    "LADO_SONIDO",
    "LEJANIA",
];

/// Whether the mark at `at` stands apart, as a `·` would.
pub(super) fn is_separator(tokens: &Tokens<'_>, at: usize) -> bool {
    let is_followed = at + 1 < tokens.len() && !tokens.touches(at + 1);
    match tokens.key(at) {
        "|" | "•" | "∙" | "⋅" => at + 1 < tokens.len(),
        "-" | "--" | "–" | "—" => is_followed && !tokens.touches(at),
        "." => is_followed && !abbreviates(tokens, at) && !(at > 0 && tokens.key(at - 1) == "."),
        _ => false,
    }
}

/// A file may be named `puerta - cierre`, so a separator ends a name only before a whole field.
pub(super) fn opens_field(tokens: &Tokens<'_>, at: usize) -> bool {
    let ends = |end: usize| end == tokens.len() || tokens.key(end) == "·" || is_separator(tokens, end);
    let is_whole = |word: &Literal| word.fits(tokens, at + 1).is_some_and(|end| ends(end) || is_tail(tokens, end));
    is_separator(tokens, at)
        && match [1, 2].map(|ahead| tokens.key(at + ahead)) {
            ["sin", "fondo" | "leer"] | ["mira", "a"] | ["a", "24"] => true,
            ["cada", next] => next.starts_with(|c: char| c.is_ascii_digit()),
            _ => FIELDS.into_iter().flat_map(literals).any(is_whole),
        }
}

/// The mark that a diagnostic offers for a stand-in, with its edit.
fn offer<'a>(found: &'a Diagnostic, tokens: &Tokens<'_>) -> Option<(&'static str, &'a TextEdit)> {
    let [edit] = &found.fixes.first().filter(|fix| fix.certain)?.edits[..] else { return None };
    let at = tokens.find(0, |at| offset(tokens.start(at)) == found.range.start());
    match (tokens.class(at)?, edit.text.trim()) {
        (Class::Mark, "·") => Some(("·", edit)),
        (Class::Mark, "—") => Some(("—", edit)),
        (Class::Mark, ",") => Some((",", edit)),
        (Class::Mark, "y") => Some(("y", edit)),
        (Class::FalseQuote, text) if text.starts_with('«') => Some(("«»", edit)),
        _ => None,
    }
}

/// Leaves the first message about a stand-in, with a fix for all those of the line.
pub(super) fn merge(found: &mut Vec<Diagnostic>, tokens: &Tokens<'_>, locale: Locale) {
    let (mut marks, others): (Vec<_>, Vec<_>) = found.drain(..).partition(|found| offer(found, tokens).is_some());
    *found = others;
    marks.sort_by_key(|found| found.range.start());
    if let [first, rest @ ..] = &marks[..]
        && !rest.is_empty()
    {
        let (mut names, edits): (Vec<_>, Vec<_>) =
            marks.iter().filter_map(|found| offer(found, tokens)).map(|(mark, edit)| (mark, edit.clone())).unzip();
        names.sort_unstable();
        names.dedup();
        let names: Vec<String> = names.iter().map(|mark| format!("`{mark}`")).collect();
        let names = joined(&names, locale.pick("y", "and"));
        let title = say!(locale, "Escribir {names} en toda la línea", "Write {names} throughout the line");
        let also = |other: &Diagnostic| Related::here(other.range, other.message.clone());
        let fixes = vec![Fix::new(title, edits).certain_if(true)];
        marks = vec![Diagnostic { fixes, related: rest.iter().map(also).collect(), ..first.clone() }];
    }
    found.append(&mut marks);
    found.sort_by_key(|found| found.range.start());
}

/// Only the sound folders can tell `viento - lluvia`, two layers, from a file of that name. So this
/// retells the error of a layer that was not found, if it has stand-ins.
pub(crate) fn unparted_layers(missing: &Diagnostic, text: &str, locale: Locale) -> Option<Diagnostic> {
    let tokens = Tokens::new(text, missing.range.into());
    let marks: Vec<usize> = (1..tokens.len()).filter(|&at| is_separator(&tokens, at)).collect();
    let dot =
        |&at: &usize| TextEdit::replace(retablo_base::range(tokens.list[at - 1].end, tokens.start(at + 1)), " · ");
    let fix = Fix::new(say!(locale, "Escribir `·`", "Write `·`"), marks.iter().map(dot).collect());
    let (mark, name) = (tokens.key(*marks.first()?), &missing.message);
    let message =
        say!(locale, "{name}; las capas se separan con `·`, no con `{mark}`", "{name}; `·` parts layers, not `{mark}`");
    let help = taught([why_mark("·", locale)], Example::Of(Kind::Ambience), locale);
    Some(Diagnostic::error(missing.code, missing.range, message).with_help(help).with_fix(fix))
}
