//! Phrases that several messages share.

use retablo_base::{Diagnostic, Locale, TextRange};

use super::shape::Shape;
use super::suggest::{change, shown};
use super::token::unquote;
use super::{Kind, Role};
use crate::spec;
use crate::text::say;

/// A help text: the sentences given, then an example of that kind of line.
pub(crate) fn help(kind: Kind, locale: Locale, sentences: impl IntoIterator<Item = Option<String>>) -> String {
    let example = spec::line_example(kind).map(|line| say!(locale, "Por ejemplo: `{line}`", "For example: `{line}`"));
    sentences.into_iter().chain([example]).flatten().collect::<Vec<_>>().join(" ")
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
pub(super) fn describe(role: Role, shape: Shape, locale: Locale) -> &'static str {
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
