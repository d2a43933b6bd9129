//! The error for a known subject whose verb the language lacks.

use retablo_base::suggest::distance;
use retablo_base::{Diagnostic, Fix, Locale, TextEdit, TextRange, offset};

use super::shape::is_article;
use super::suggest::{Suggestions, change, shown, suggest};
use super::wording::{Example, help, purpose, taught};
use super::{Kind, Line, Role};
use crate::spec::vocabulary;
use crate::text::{normalize, say};

const VERBS: [&str; 5] = ["VERBO_MOV", "VERBO_RELACIONAL", "VERBO_VIDA", "EXPRESION", "VISTA"];

/// E023 for an [`Kind::Action`] whose verb nothing vouches for.
pub fn unknown_verb(line: &Line, locale: Locale) -> Diagnostic {
    let verb = line.body.parts.iter().find(|part| matches!(part.role, Role::Verb | Role::Word(_)));
    let (at, written) = verb.map_or((line.range, ""), |verb| (verb.range, verb.value.as_str()));
    if let Some(diagnostic) = real_verb(at, written, locale).or_else(|| second_subject(at, written, locale)) {
        return diagnostic;
    }
    let mut valid: Vec<&str> = VERBS.into_iter().flat_map(|name| vocabulary(name).spellings()).collect();
    valid.extend(["mira a", "mira a cámara", "está", "se funde en"]);
    // The verb is the first few words, and the rest its destination.
    let ends: Vec<usize> = written.match_indices(' ').map(|(end, _)| end).chain([written.len()]).take(6).collect();
    let least = usize::from(ends.len() > 1 && normalize(&written[..ends[0]]) == "se");
    let guess = |&end: &usize| {
        let bare = written[..end].strip_prefix("se ").filter(|bare| valid.contains(bare));
        let mut found = suggest(bare.unwrap_or(&written[..end]), &valid);
        found.certain = false;
        let edits = found.words.first().map_or(usize::MAX, |word| distance(word, &written[..end]));
        (if edits <= 2 { edits } else { 3 + usize::from(found.words.is_empty()) }, end, found)
    };
    let best = ends[least..].iter().map(guess).min_by_key(|(rank, ..)| *rank);
    let (end, suggestions) = best.map_or((written.len(), Suggestions::default()), |(_, end, found)| (end, found));
    // With decomposed accents the value is shorter than the source, and only the whole is exact.
    let is_exact = usize::from(at.len()) == written.len();
    let word = if is_exact { TextRange::at(at.start(), offset(end)) } else { at };
    let fixes = suggestions.words.iter().map(|verb| {
        let kept = if is_exact { "" } else { &written[end..] };
        Fix { edits: vec![TextEdit::replace(word, format!("{verb}{kept}"))], ..change(word, verb, locale) }
    });
    let found = shown(&written[..end]);
    let why = say!(
        locale,
        "Una pieza se mueve con un verbo de la lista (`rueda`, `cae`, `sube`, `vuela`…). Si es una frase para la pantalla, escríbela tras `letrero:`.",
        "A piece moves with a verb of the list (`rueda`, `cae`, `sube`, `vuela`…). If this is a text for the screen, write it after `letrero:`."
    );
    Diagnostic::error(
        "E023",
        word,
        say!(locale, "{found} no es un verbo de Tórculo", "{found} is not a verb of Tórculo"),
    )
    .with_help(help(Kind::Movement, locale, [suggestions.question(locale), Some(why)]))
    .with_fixes(fixes)
}

/// `INÉS y TEO caminan`
fn second_subject(at: TextRange, written: &str, locale: Locale) -> Option<Diagnostic> {
    written.strip_prefix("y ")?;
    let message = say!(locale, "una acción lleva un solo sujeto", "an action takes a single subject");
    let why = say!(
        locale,
        "Cada pieza se mueve por su cuenta. Dale una línea a cada una, con el verbo en singular, y únelas con `mientras:`.",
        "Each piece moves by itself. Give each a line, with its verb in the singular, and join them with `mientras:`."
    );
    let help = taught([Some(why)], Example::Lines("INÉS camina", "mientras: TEO camina"), locale);
    Some(Diagnostic::error("E023", at, message).with_help(help))
}

/// The error when the verb exists after all, and only what follows it is wrong.
fn real_verb(at: TextRange, written: &str, locale: Locale) -> Option<Diagnostic> {
    let (verb, rest) = written.split_once(' ').filter(|_| usize::from(at.len()) == written.len())?;
    if normalize(verb) != "mira" && !vocabulary("ACCION_FICHA").contains(verb) {
        return None;
    }
    let (found, verb_at) = (shown(verb), TextRange::at(at.start(), offset(verb.len())));
    let (next, name) = rest.split_once(' ').unwrap_or((rest, ""));
    let object = match next {
        "hacia" => name,
        _ if is_article(next) || next.starts_with(|c: char| c == '«' || c.is_uppercase()) => rest,
        _ if normalize(verb) == "mira" => return None,
        _ => return Some(stray_words(TextRange::new(verb_at.end(), at.end()), rest, &found, locale)),
    };
    let mended = object.strip_prefix("el ").map_or(format!("{verb} a {object}"), |name| format!("{verb} al {name}"));
    let message = say!(locale, "{found} lleva `a` delante de su objeto", "{found} takes `a` before its object");
    let why = say!(locale, "La `a` marca a quién o a qué se dirige.", "The `a` marks whom or what it is aimed at.");
    let help = help(Kind::Look, locale, [Some(why)]);
    Some(Diagnostic::error("E023", verb_at, message).with_help(help).with_fix(change(at, &mended, locale)))
}

/// `gap` runs from the end of an action to the end of the words after it.
fn stray_words(gap: TextRange, words: &str, action: &str, locale: Locale) -> Diagnostic {
    let (at, found) = (TextRange::new(gap.end() - offset(words.len()), gap.end()), shown(words));
    let message = say!(locale, "{found} sobra después de {action}", "{found} does not belong after {action}");
    let fix = Fix::new(say!(locale, "Quitar {found}", "Remove {found}"), vec![TextEdit::delete(gap)]);
    Diagnostic::error("E023", at, message)
        .with_help(help(Kind::Action, locale, [purpose(Kind::Action, locale)]))
        .with_fix(fix)
}
