//! What a card says that the piece is (§15.3).

use retablo_base::{Diagnostic, Severity, suggest};

use super::card::{Card, Level, ticked};
use super::rules::{INKS, RULES, strs};
use crate::meaning::report::Name;
use crate::project::literal::Form;
use crate::text::{normalize, say};

pub const SHORTEST_DESCRIPTION: usize = 20;

pub fn check(card: &mut Card<'_>) {
    name(card);
    level(card);
    card.text("titulo");
    description(card);
    height(card);
    for (key, list) in [("mira", &RULES.words.facings), ("registro", &RULES.words.registers)] {
        if let Some(word) = card.text(key) {
            card.choose(key, &word, list);
        }
    }
    inks(card);
    recommended(card);
}

pub fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic())
}

/// The nearest name that is ASCII without spaces.
pub fn plain(name: &str) -> String {
    let folded = suggest::fold(name);
    let words: Vec<_> = folded.split(|c: char| !c.is_ascii_graphic()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "pieza".to_owned() } else { words.join("_") }
}

fn name(card: &mut Card<'_>) {
    if !card.is_toml() {
        card.require("nombre");
    }
    let Some(Name { text, key, range, .. }) = card.text("nombre") else { return };
    if !is_plain(&text) {
        let message = say!(card.locale, "«{text}» no es ASCII sin espacios", "«{text}» is not ASCII without spaces");
        let help = say!(
            card.locale,
            "El nombre es la semilla de la pieza y lo que escribe el pliego. Las tildes van en `titulo`.",
            "The name is the piece's seed and what the pliego writes. Accents go in `titulo`.",
        );
        let fix = (!text.is_empty()).then(|| card.change(range, &plain(&text)));
        card.add(Diagnostic::error("PZA-006", range, message).with_help(help).with_fixes(fix));
    } else if !card.is_toml() {
        card.name = text;
    } else if key != normalize(&card.name) {
        let name = &card.name;
        let message =
            say!(card.locale, "esta pieza se llama «{name}», no «{text}»", "this piece is «{name}», not «{text}»");
        let help = say!(
            card.locale,
            "Una ficha TOML toma el nombre de su archivo. Cambia uno de los dos.",
            "A TOML card takes its file's name. Change one of the two.",
        );
        let fix = card.change(range, name);
        card.add(Diagnostic::warning("PZA-006", range, message).with_help(help).with_fix(fix));
    }
}

/// A TOML card may have its level already, from its file's name.
fn level(card: &mut Card<'_>) {
    if card.level.is_none() {
        card.require("nivel");
    }
    let Some(word) = card.text("nivel") else { return };
    let Some(index) = card.choose("nivel", &word, &RULES.words.levels) else { return };
    let level = *card.level.get_or_insert(Level::ALL[index]);
    if level != Level::ALL[index] {
        let (level, text) = (level.name(), &word.text);
        let message = say!(
            card.locale,
            "el nivel de esta pieza es «{level}», no «{text}»",
            "this piece's level is «{level}», not «{text}»"
        );
        let help = say!(
            card.locale,
            "Una ficha TOML toma el nivel del nombre de su archivo, y no necesita `nivel`.",
            "A TOML card takes its level from its file's name, and needs no `nivel`.",
        );
        let fix = card.change(word.range, level);
        card.add(Diagnostic::error("PZA-014", word.range, message).with_help(help).with_fix(fix));
    }
}

fn description(card: &mut Card<'_>) {
    card.require("descripcion");
    let Some(description) = card.text("descripcion") else { return };
    let length = description.text.trim().chars().count();
    if length < SHORTEST_DESCRIPTION {
        let message = say!(
            card.locale,
            "la descripción necesita {SHORTEST_DESCRIPTION} caracteres, y tiene {length}",
            "the description needs {SHORTEST_DESCRIPTION} characters, and has {length}",
        );
        card.error("PZA-007", description.range, message, card.rule("descripcion"));
    }
}

fn height(card: &mut Card<'_>) {
    let Some(pair) = card.get("alto") else { return };
    match pair.value.form {
        Form::Number(height) if height.is_finite() && height > 0.0 => {}
        // A character in words may give its height as one (§15.7).
        Form::Text(_) if card.is_toml() && card.level == Some(Level::Character) => {}
        _ => card.misshapen("alto", &pair.value),
    }
}

fn inks(card: &mut Card<'_>) {
    let Some(pair) = card.get("tintas") else { return };
    let values: Vec<_> = match &pair.value.form {
        Form::List(items) => items.iter().collect(),
        Form::Table(pairs) => pairs.iter().map(|pair| &pair.value).collect(),
        _ => return card.misshapen("tintas", &pair.value),
    };
    let known: Vec<String> = strs(&INKS).map(normalize).collect();
    for value in values {
        let Some(ink) = card.word("tintas", value) else { continue };
        let (text, locale) = (&ink.text, card.locale);
        let is_hex = |digits: &str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if strs(&RULES.words.legacy_inks).any(|legacy| legacy.eq_ignore_ascii_case(text)) {
            let message = say!(locale, "«{text}» es una crema antigua", "«{text}» is a legacy cream");
            let help = say!(locale, "Lo nuevo usa el `papel` del canon.", "New work uses the canon's `papel`.");
            card.warn("PZA-016", ink.range, message, help);
        } else if !text.strip_prefix('#').is_some_and(is_hex) && !known.contains(&ink.key) {
            let message = say!(locale, "«{text}» no es un color conocido", "«{text}» is no known colour");
            let help = say!(
                locale,
                "Un color es `#RRGGBB` o un nombre del canon, como `tinta` o `ultramar`.",
                "A colour is `#RRGGBB` or a name of the canon, such as `tinta` or `ultramar`.",
            );
            card.guess(Diagnostic::warning("PZA-016", ink.range, message).with_help(help), &ink, strs(&INKS));
        }
    }
}

fn recommended(card: &mut Card<'_>) {
    let keys: &[&str] = match (card.is_toml(), card.level) {
        (false, _) => &["alto", "mira", "tintas"],
        // Its height, its colours and its five views come from its words.
        (true, Some(Level::Character)) => &[],
        (true, _) => &["alto", "mira"],
    };
    let lacking: Vec<&str> = keys.iter().copied().filter(|key| card.lacks(key, Severity::Warning)).collect();
    if !lacking.is_empty() {
        let (name, listed) = (&card.name, ticked(lacking.iter().copied()));
        let message = say!(
            card.locale,
            "conviene que la ficha de «{name}» dé {listed}",
            "the card of «{name}» should give {listed}"
        );
        let rules: Vec<_> = lacking.iter().map(|key| card.rule(key)).collect();
        card.warn("PZA-008", card.head, message, rules.join("\n"));
    }
}
