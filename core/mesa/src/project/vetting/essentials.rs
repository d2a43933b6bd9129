//! A piece's parts, and which of them a cut by the frame's edge must spare (§15.4).

use retablo_base::{Diagnostic, Severity};
use rustc_hash::FxHashSet;

use super::card::{Card, Level, ticked};
use super::rules::{RULES, strs};
use crate::meaning::report::{Name, listing};
use crate::project::literal::{Form, Literal, Pair};
use crate::text::say;

pub fn check(card: &mut Card<'_>) {
    let needs_parts = card.level >= Some(Level::Parts) && !card.is_toml();
    if needs_parts {
        card.require("partes");
        card.require("esenciales");
    } else if card.level == Some(Level::Drawing) && !card.is_toml() && card.lacks("esenciales", Severity::Warning) {
        let name = &card.name;
        let message = say!(card.locale, "«{name}» no declara su `objeto`", "«{name}» does not declare its `objeto`");
        let rule = card.rule("esenciales");
        let help = say!(
            card.locale,
            "Sin él, un corte por el borde solo respeta su centro. {rule}",
            "Without it, a cut by the edge spares only its centre. {rule}",
        );
        card.warn("PZA-009", card.head, message, help);
    }
    let parts = parts(card, needs_parts);
    let Some(essentials) = card.table("esenciales") else { return };
    let mut declared = Some(Vec::new());
    for pair in essentials {
        let essential = card.named(&pair.key, pair.key_range);
        match card.choose("esenciales", &essential, &RULES.words.essentials) {
            Some(_) => declared.iter_mut().for_each(|declared| declared.push(essential.key.clone())),
            // It may be the one that the level asks for.
            None => declared = None,
        }
        find_parts(card, pair, parts.as_deref());
    }
    if let Some(declared) = declared.filter(|_| !card.is_open) {
        for_its_level(card, &declared);
    }
}

/// `None` where they are not all known.
fn parts(card: &mut Card<'_>, are_needed: bool) -> Option<Vec<Name>> {
    let mut parts = card.names("partes").filter(|_| !card.is_open)?;
    let value = &card.get("partes")?.value;
    if parts.is_empty() {
        if are_needed {
            card.misshapen("partes", value);
        }
        return None;
    }
    // A table's parts may hold others (§15.2).
    let mut pending: Vec<&Literal> = Vec::new();
    if let Form::Table(pairs) = &value.form {
        pending.extend(pairs.iter().map(|pair| &pair.value));
    }
    while let Some(inner) = pending.pop() {
        match &inner.form {
            Form::Text(text) => parts.push(card.named(text, inner.range)),
            Form::List(items) => pending.extend(items),
            Form::Table(pairs) => {
                parts.extend(pairs.iter().map(|pair| card.named(&pair.key, pair.key_range)));
                pending.extend(pairs.iter().map(|pair| &pair.value));
            }
            Form::Computed => return None,
            Form::Number(_) | Form::Other => {}
        }
    }
    Some(parts)
}

fn find_parts(card: &mut Card<'_>, essential: &Pair, parts: Option<&[Name]>) {
    let named = match &essential.value.form {
        Form::List(items) if !items.is_empty() => items.as_slice(),
        _ => std::slice::from_ref(&essential.value),
    };
    let named: Vec<Name> = named.iter().filter_map(|value| card.word("esenciales", value)).collect();
    let Some(parts) = parts else { return };
    let known: FxHashSet<&str> = parts.iter().map(|part| part.key.as_str()).collect();
    let spellings = parts.iter().map(|part| part.text.as_str());
    for part in named.iter().filter(|part| !known.contains(part.key.as_str())) {
        let (name, text, listed) = (&card.name, &part.text, listing(spellings.clone()));
        let message = say!(card.locale, "«{name}» no tiene la parte «{text}»", "«{name}» has no part «{text}»");
        let help = say!(card.locale, "Sus partes son: {listed}.", "Its parts are: {listed}.");
        card.guess(Diagnostic::error("PZA-010", part.range, message).with_help(help), part, spellings.clone());
    }
}

fn for_its_level(card: &mut Card<'_>, declared: &[String]) {
    let has = |essential: &str| strs(declared).any(|one| one == essential);
    let lacking = match card.level {
        Some(Level::Character) => ticked(strs(&RULES.words.essentials[..4]).filter(|essential| !has(essential))),
        Some(Level::Drawing) if !has("objeto") => ticked(["objeto"]),
        Some(Level::Parts | Level::Puppet) if !has("cabeza") && !has("objeto") => {
            say!(card.locale, "`cabeza` u `objeto`", "`cabeza` or `objeto`")
        }
        _ => return,
    };
    let Some(pair) = card.get("esenciales").filter(|_| !lacking.is_empty()) else { return };
    let name = &card.name;
    let message = say!(
        card.locale,
        "«{name}» necesita entre sus esenciales {lacking}",
        "«{name}» needs {lacking} among its essentials"
    );
    let help = say!(
        card.locale,
        "Un personaje declara `cara`, `boca`, `cabeza` y `mano`; un dibujo, `objeto`; los demás, `cabeza` u `objeto`.",
        "A character declares `cara`, `boca`, `cabeza` and `mano`; a drawing, `objeto`; the rest, `cabeza` or `objeto`.",
    );
    card.error("PZA-009", pair.key_range, message, help);
}
