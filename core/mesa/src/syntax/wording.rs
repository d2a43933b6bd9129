//! Phrases that several messages share.

use retablo_base::{Diagnostic, Locale, TextRange};

use super::shape::Shape;
use super::suggest::{change, shown};
use super::token::unquote;
use super::{Kind, Role};
use crate::spec;
use crate::text::say;

/// The correct line that ends a help text.
#[derive(Clone, Copy)]
pub(crate) enum Example<'a> {
    Of(Kind),
    Line(&'a str),
    /// One line, and another under it.
    Lines(&'a str, &'a str),
}

/// A help text: the sentences given, then an example of that kind of line.
pub(crate) fn help(kind: Kind, locale: Locale, sentences: impl IntoIterator<Item = Option<String>>) -> String {
    taught(sentences, Example::Of(kind), locale)
}

/// A help text: the sentences given, then the example.
pub(crate) fn taught(
    sentences: impl IntoIterator<Item = Option<String>>,
    example: Example<'_>,
    locale: Locale,
) -> String {
    let one = |line: &str| say!(locale, "Por ejemplo: `{line}`", "For example: `{line}`");
    let example = match example {
        Example::Of(kind) => spec::line_example(kind).map(one),
        Example::Line(line) => Some(one(line)),
        Example::Lines(first, next) => {
            Some(one(first) + &say!(locale, " y, debajo, `{next}`", " and, under it, `{next}`"))
        }
    };
    sentences.into_iter().chain([example]).flatten().collect::<Vec<_>>().join(" ")
}

/// What a kind of line is for, which is why it has the parts that it has.
pub(super) fn purpose(kind: Kind, locale: Locale) -> Option<String> {
    spec::lines().get(&kind).map(|line| line.about.get(locale).to_owned())
}

/// What a mark that most keyboards lack is for.
pub(super) fn why_mark(mark: &str, locale: Locale) -> Option<String> {
    match mark {
        "·" => Some(say!(
            locale,
            "El punto medio es el único separador de campos.",
            "The middle dot is the only field separator."
        )),
        "—" => Some(say!(
            locale,
            "La raya, más larga que un guion, separa lo que se nombra de lo que se dice de ello.",
            "The dash, which is longer than a hyphen, parts what is named from what is said of it."
        )),
        _ => None,
    }
}

/// A text that needs `«»` and has other quotes or none.
pub(crate) fn misquoted(written: &str, at: TextRange, kind: Kind, locale: Locale) -> Diagnostic {
    let (quoted, found) = (format!("«{}»", unquote(written).trim()), shown(written));
    let (message, certain) = match written.chars().next() {
        Some('«') => (say!(locale, "falta el `»` que cierra {found}", "{found} lacks its closing `»`"), false),
        _ if unquote(written) == written => {
            (say!(locale, "{found} debe ir entre `«»`", "{found} must be between `«»`"), false)
        }
        _ => (say!(locale, "{found} necesita comillas latinas, `«»`", "{found} needs Latin quotes, `«»`"), true),
    };
    let why = say!(
        locale,
        "Lo que sale en pantalla, y lo que lo nombra, va entre `«»`; otras comillas no valen.",
        "What goes on screen, and what names it, is written between `«»`; no other quotes will do."
    );
    let mends = !unquote(written).contains(['«', '»']);
    let fix = mends.then(|| change(at, &quoted, locale).certain_if(certain));
    Diagnostic::error("E090", at, message).with_help(help(kind, locale, [Some(why)])).with_fixes(fix)
}

/// Marks with the spaces that the canonical form puts around them.
pub(crate) fn spaced(marks: &[&str]) -> String {
    let one = |mark: &&str| match *mark {
        ":" | "," | ")" => format!("{mark} "),
        "—" | "(" => format!(" {mark}"),
        "=" => "=".to_owned(),
        _ => format!(" {mark} "),
    };
    marks.iter().map(one).collect::<String>().replace("  ", " ")
}

/// What an author has to write in a slot.
pub(crate) fn describe(role: Role, shape: Shape, locale: Locale) -> &'static str {
    let (spanish, english) = match (role, shape) {
        (Role::Anchor | Role::Until, _) => ("una palabra de la voz entre `«»`", "a word of the voice between `«»`"),
        (Role::Title, _) => ("el título", "the title"),
        (_, Shape::Quote | Shape::Latin) => ("un texto entre `«»`", "a text between `«»`"),
        (Role::Number, _) => ("un número", "a number"),
        (Role::Time, _) => ("un instante como `0:05`", "a time such as `0:05`"),
        (Role::Epoch, _) => ("la época", "the epoch"),
        (Role::Path, _) => ("una ruta", "a path"),
        (Role::Sound | Role::Cue, _) => ("el nombre de un sonido", "the name of a sound"),
        (Role::Letter, _) => ("una letra", "a letter"),
        (Role::Text, _) => ("el texto", "the text"),
        (Role::Value | Role::Argument, _) => ("un valor", "a value"),
        _ => ("un nombre", "a name"),
    };
    locale.pick(spanish, english)
}
