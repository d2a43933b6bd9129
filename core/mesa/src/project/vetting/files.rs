//! From each kind of file to its cards, and what only that kind is asked.

use retablo_base::{Db, Diagnostic, EntryKind, File, Locale, Severity, TextRange, TextSize, range};
use toml::de::DeTable;

use super::card::{Card, Level, ticked};
use super::identity::{SHORTEST_DESCRIPTION, is_plain, plain};
use super::rules::{RULES, strs};
use super::{Format, Piece, Unchecked, Verdict, repertoire};
use crate::meaning::report::Name;
use crate::project::cards::{name_and_kind, toml_fault};
use crate::project::files::{locate_file, siblings};
use crate::project::literal::{Form, Pair, toml_pairs};
use crate::project::python::{self, Function};
use crate::project::{declarations, props};
use crate::spec::vocabulary;
use crate::text::{nfc, normalize, say};

pub fn module(db: &dyn Db, file: File) -> Verdict {
    let (text, locale) = (file.text(db), db.locale());
    let module = python::read(text);
    if let Some(at) = module.first_error {
        return malformed(locale, text, at.into(), "Python", None);
    }
    let (mut verdict, called) = (Verdict::default(), python::called(text));
    let is_helper =
        |function: &Function| function.attributes.is_empty() && !function.may_change && called.contains(&function.name);
    for function in module.functions.iter().filter(|function| !is_helper(function)) {
        self::function(locale, text, function, &mut verdict);
    }
    verdict
}

fn function(locale: Locale, text: &str, function: &Function, verdict: &mut Verdict) {
    let (mut pairs, mut own) = (Vec::new(), None);
    for attribute in &function.attributes {
        match (normalize(&attribute.key).as_str(), &attribute.value.form) {
            ("ficha", form) => {
                own = Some(attribute);
                pairs.extend(if let Form::Table(keys) = form { keys.clone() } else { Vec::new() });
            }
            ("poses" | "acciones" | "ciclos" | "vistas" | "bocas", _) => pairs.push(attribute.clone()),
            _ => {}
        }
    }
    let name = &function.name;
    let head = own.map_or(function.range, |own| own.key_range);
    let mut card = Card::new(locale, Format::Python, text, name.clone(), head, &pairs);
    card.is_open = function.may_change;
    match own.map(|own| &own.value) {
        Some(value) => match &value.form {
            Form::Table(keys) => card.find_repeated_keys(keys),
            Form::Computed => card.is_open = true,
            _ => {
                let message =
                    say!(locale, "la ficha de «{name}» no es un diccionario", "the card of «{name}» is not a dict");
                card.error("PZA-004", head, message, how_to_card(locale, name));
            }
        },
        None if card.is_open => {}
        None => {
            let message = say!(locale, "«{name}» no tiene ficha", "«{name}» has no card");
            card.error("PZA-002", head, message, how_to_card(locale, name));
        }
    }
    if card.is_open || own.is_some_and(|own| matches!(own.value.form, Form::Table(_))) {
        card.check();
        arguments(&mut card, function);
    } else {
        repertoire::check(&mut card);
    }
    if !function.may_return {
        let message = say!(locale, "«{name}» no devuelve ningún dibujo", "«{name}» returns no drawing");
        let help = say!(
            locale,
            "A retablo le basta la ficha, pero el motor que ruede la película necesita que la función acabe en `return` con su dibujo.",
            "The card is enough for retablo, but the engine that shoots the film needs the function to `return` its drawing.",
        );
        card.warn("PZA-012", function.range, message, help);
    }
    card.finish(function.range, verdict);
}

fn how_to_card(locale: Locale, name: &str) -> String {
    let line = format!(r#"{name}.ficha = {{"nivel": "dibujo", "nombre": "{}", "descripcion": "…"}}"#, plain(name));
    say!(
        locale,
        "Escribe tras la función `{line}`. Si no es una pieza, empieza su nombre por `_`.",
        "After the function, write `{line}`. If it is no piece, start its name with `_`.",
    )
}

/// What an interpreter will call it with (§15.2).
fn arguments(card: &mut Card<'_>, function: &Function) {
    if let Some(Pair { value, .. }) = function.defaults.iter().find(|default| default.key == "pose")
        && let Some(pose) = value.text()
    {
        let pose = card.named(pose, value.range);
        repertoire::starting_pose(card, pose);
    }
    let by_level: Vec<&str> = match card.level {
        Some(Level::Character) => strs(&RULES.words.character_extras).collect(),
        Some(Level::Puppet) => vec!["pose"],
        _ => Vec::new(),
    };
    let wanted = by_level.into_iter().chain(strs(&RULES.words.extras));
    let lacking = ticked(wanted.filter(|extra| !strs(&function.signature.parameters).any(|own| own == *extra)));
    if !lacking.is_empty() && !function.signature.takes_any_name && !function.is_decorated {
        let name = &function.name;
        let message = say!(card.locale, "«{name}» no acepta {lacking}", "«{name}» does not take {lacking}");
        let help = say!(
            card.locale,
            "Un intérprete puede pasarlos por nombre. Añádelos con un valor por defecto, o añade `**extras`.",
            "An interpreter may pass them by name. Add them with defaults, or add `**extras`.",
        );
        card.add(Diagnostic::new(Severity::Hint, "PZA-015", function.range, message).with_help(help));
    }
}

pub fn declarative(db: &dyn Db, file: File) -> Verdict {
    let (text, locale) = (file.text(db), db.locale());
    let pairs = match DeTable::parse(text) {
        Ok(table) => toml_pairs(table.get_ref()),
        Err(error) => {
            let (at, why) = toml_fault(locale, text, &error);
            return malformed(locale, text, at, "TOML", Some(&why));
        }
    };
    let (name, kind) = name_and_kind(file.path(db));
    let head = first_line(text);
    let mut card = Card::new(locale, Format::Toml, text, name.clone(), head, &pairs);
    card.level = match &*kind {
        "marioneta" => Some(Level::Puppet),
        "personaje" => Some(Level::Character),
        "recorte" if card.get("nivel").is_none() => Some(Level::Drawing),
        _ => None,
    };
    let mut verdict = Verdict::default();
    if card.get("nombre").is_none() {
        verdict.diagnostics.extend(misnamed(locale, &name, head));
    }
    card.find_repeated_keys(&pairs);
    card.check();
    photograph(db, file, &mut card, matches!(&*kind, "marioneta" | "recorte"));
    card.finish(head, &mut verdict);
    verdict
}

fn photograph(db: &dyn Db, file: File, card: &mut Card<'_>, is_needed: bool) {
    let locale = card.locale;
    if is_needed && card.lacks("foto", Severity::Warning) {
        let name = &card.name;
        let message = say!(locale, "«{name}» no dice cuál es su fotografía", "«{name}» does not name its photograph");
        card.warn("PZA-012", card.head, message, card.rule("foto"));
    }
    if let Some(photo) = card.text("foto").filter(|photo| locate_file(db, file, &photo.text).is_none()) {
        let (path, others) = (&photo.text, siblings(db, file, &photo.text, EntryKind::File));
        let message = say!(locale, "la fotografía «{path}» no existe", "the photograph «{path}» does not exist");
        let missing = Diagnostic::error("PZA-012", photo.range, message).with_help(card.rule("foto"));
        card.guess(missing, &photo, strs(&others));
    }
    if let Some(edge) = card.text("canto") {
        // `canto de tijera`, `de tijera` and `tijera` are one edge.
        let bare = |edge: &str| edge.trim_start_matches("canto ").trim_start_matches("de ").to_owned();
        let edges: Vec<String> = vocabulary("CANTO").spellings().map(bare).collect();
        card.choose("canto", &Name { key: bare(&edge.key), ..edge }, &edges);
    }
}

pub fn portable(db: &dyn Db, file: File) -> Verdict {
    let (text, locale) = (file.text(db), db.locale());
    if let Err(error) = serde_json::from_str::<serde_json::Map<_, _>>(text) {
        let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        return malformed(locale, text, line + error.column().saturating_sub(1), "JSON", Some(&error.to_string()));
    }
    // A JSON object is a Python dict too, which is read with its places.
    let (mut verdict, head) = (Verdict::default(), first_line(text));
    let Some(Form::Table(mut pairs)) = python::json_literal(text).map(|card| card.form) else { return verdict };
    pairs.retain(|pair| pair.key != "$schema");
    let file_name = nfc(&file.path(db).file_name().unwrap_or_default().to_string_lossy());
    let name = file_name.split('.').next().unwrap_or_default().to_owned();
    let mut card = Card::new(locale, Format::Json, text, name, head, &pairs);
    card.find_repeated_keys(&pairs);
    card.check();
    card.finish(head, &mut verdict);
    verdict
}

pub fn prop(db: &dyn Db, file: File) -> Verdict {
    let (locale, head, piece) = (db.locale(), first_line(file.text(db)), props::piece(db, file));
    let name = piece.drawing.name;
    let mut diagnostics = Vec::from_iter(misnamed(locale, &name, head));
    if piece.docstring.is_none_or(|about| nfc(&about).chars().count() < SHORTEST_DESCRIPTION) {
        let message = say!(
            locale,
            "«{name}» necesita una descripción de {SHORTEST_DESCRIPTION} caracteres o más",
            "«{name}» needs a description of {SHORTEST_DESCRIPTION} characters or more",
        );
        let help = say!(
            locale,
            "Abre el archivo con un comentario `//` que diga lo que se ve.",
            "Open the file with a `//` comment that says what is seen.",
        );
        diagnostics.push(Diagnostic::warning("PZA-007", head, message).with_help(help));
    }
    let unchecked = ["boils", "seeds"].map(Unchecked::new).into();
    Verdict { pieces: vec![Piece { name, level: Some(Level::Drawing.name()), range: head, unchecked }], diagnostics }
}

/// Those of a pliego's `MARIONETA` lines, which have no card.
pub fn puppets(db: &dyn Db, file: File) -> Vec<Piece> {
    let piece = |start: TextSize, name: &Name| Piece {
        name: name.text.clone(),
        level: Some(Level::Puppet.name()),
        range: name.range + start,
        unchecked: ["draws", "boils", "parts", "outline", "pivots", "limbs"].map(Unchecked::new).into(),
    };
    let all = declarations(db, file).flat_map(|(start, item)| item.puppets.iter().map(move |name| piece(start, name)));
    all.collect()
}

/// For a piece that takes its file's name.
fn misnamed(locale: Locale, name: &str, head: TextRange) -> Option<Diagnostic> {
    let better = plain(name);
    let message = say!(locale, "«{name}» no es ASCII sin espacios", "«{name}» is not ASCII without spaces");
    let help = say!(
        locale,
        "La pieza toma el nombre de su archivo, y es su semilla. Llámalo «{better}».",
        "The piece takes its file's name, which is its seed. Call it «{better}».",
    );
    (!is_plain(name)).then(|| Diagnostic::error("PZA-006", head, message).with_help(help))
}

fn malformed(locale: Locale, text: &str, at: usize, language: &str, detail: Option<&str>) -> Verdict {
    let at = text.floor_char_boundary(at);
    let rest = text[at..].lines().next().unwrap_or_default();
    let detail = detail.map(|detail| format!(" ({detail})")).unwrap_or_default();
    let message = say!(locale, "esto no es {language} válido{detail}", "this is not valid {language}{detail}");
    let help = say!(
        locale,
        "Mira si hay cerca una comilla o un paréntesis sin cerrar, o falta una coma. Hasta entonces no se comprueba nada del archivo.",
        "Look nearby for an open quote or bracket, or a missing comma. Until then nothing of the file is checked.",
    );
    let fault = Diagnostic::error("PZA-001", range(at, at + rest.len()), message).with_help(help);
    Verdict { pieces: Vec::new(), diagnostics: vec![fault] }
}

/// The first that is not blank.
fn first_line(text: &str) -> TextRange {
    let rest = text.trim_start();
    let start = text.len() - rest.len();
    range(start, start + rest.lines().next().unwrap_or_default().trim_end().len())
}
