//! The pieces that `PYTHON`, `PIEZAS` and `MARIONETA` bring, and what each can do (§15).

use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_base::{Db, EntryKind, File, Locale, offset};
use serde_json::{Map, Value};

use super::files::{entries, locate_file};
use super::python::{self, Signature, Stranger};
use super::vetting::Format;
use super::{Fault, props};
use crate::ir::{Drawing, Side, Word};
use crate::meaning::lists;
use crate::text::{nfc, normalize, say};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BestiaryPiece {
    pub drawing: Drawing,
    /// `None` for a piece that is no Python function.
    pub signature: Option<Signature>,
    /// `None` where no card can be read, and then any pose passes.
    pub poses: Option<Vec<String>>,
    /// Its actions, poses and cycles. `None` where no card can be read, and then any passes.
    pub actions: Option<Vec<String>>,
    /// Which of its actions are cycles, and which are only poses.
    pub cycles: Vec<String>,
    pub stills: Vec<String>,
    /// The first paragraph of its docstring.
    pub docstring: Option<String>,
    /// Its card is not all one literal, so running the code might show more in it.
    pub is_inferred: bool,
}

impl BestiaryPiece {
    /// What `MARIONETA` declares (§15.7).
    pub fn photo_puppet(name: &str, photo: Option<PathBuf>, faces: Option<Side>, edge: Option<Word>) -> Self {
        let level = Some("marioneta".into());
        let drawing = Drawing { name: name.to_owned(), level, photo, faces, edge, ..Drawing::default() };
        Self { drawing, poses: Some(Vec::new()), actions: Some(Vec::new()), ..Self::default() }
            .born_knowing(lists::puppet_actions())
    }

    /// `action` is normalized.
    pub fn can(&self, action: &str) -> bool {
        self.actions.as_ref().is_none_or(|actions| actions.iter().any(|known| normalize(known) == action))
    }

    /// The code for what its card lacks: only a warning, if the card may hold more than was read.
    pub fn code(&self, error: &'static str) -> &'static str {
        if self.is_inferred { "W199" } else { error }
    }

    fn from_card(name: String, signature: Option<Signature>, card: Option<&Map<String, Value>>) -> Self {
        let Some(card) = card else {
            return Self { drawing: Drawing { name, ..Drawing::default() }, signature, ..Self::default() };
        };
        let text = |key| card.get(key).and_then(Value::as_str).map(nfc);
        let drawing = Drawing {
            name,
            level: text("nivel").map(|level| normalize(&level)),
            title: text("titulo"),
            description: text("descripcion"),
            height: card.get("alto").and_then(Value::as_f64).filter(|height| height.is_finite() && *height > 0.0),
            faces: text("mira").and_then(|side| Side::named(&normalize(&side))),
            parts: names(card.get("partes")).unwrap_or_default(),
            ..Drawing::default()
        };
        let lists: Option<Vec<_>> =
            ["acciones", "ciclos", "poses"].into_iter().map(|key| names(card.get(key))).collect();
        let [deeds, cycles, mut stills] = ["acciones", "ciclos", "poses"]
            .map(|key| names(card.get(key)).iter().flatten().map(|name| name.replace('_', " ")).collect::<Vec<_>>());
        let moving: rustc_hash::FxHashSet<&String> = deeds.iter().chain(&cycles).collect();
        stills.retain(|pose| !moving.contains(pose));
        let (poses, actions) = (names(card.get("poses")), lists.as_ref().map(|_| Vec::new()));
        let piece = Self { drawing, signature, poses, actions, cycles, stills, ..Self::default() };
        let piece = piece.knowing(lists.iter().flatten().flatten().map(String::as_str));
        match piece.drawing.level.as_deref() {
            Some("personaje") => piece.born_knowing(lists::character_actions()),
            _ => piece,
        }
    }

    /// What its whole kind knows, which may be its starting pose too.
    fn born_knowing(mut self, actions: impl Iterator<Item = &'static str> + Clone) -> Self {
        if let Some(poses) = &mut self.poses {
            poses.extend(["reposo"].into_iter().chain(actions.clone()).map(str::to_owned));
        }
        let cycles = actions.clone().filter(|action| matches!(*action, "anda" | "corre" | "habla"));
        self.cycles.extend(cycles.map(str::to_owned));
        self.knowing(actions)
    }

    fn knowing<'a>(mut self, more: impl IntoIterator<Item = &'a str>) -> Self {
        if let Some(actions) = &mut self.actions {
            let mut known: rustc_hash::FxHashSet<String> = actions.iter().map(|action| normalize(action)).collect();
            actions.extend(
                more.into_iter()
                    .filter(|action| known.insert(normalize(action)))
                    .map(|action| action.replace('_', " ")),
            );
        }
        self
    }
}

/// The items of a list or the keys of a table; `None` if any is computed.
fn names(value: Option<&Value>) -> Option<Vec<String>> {
    match value {
        None => Some(Vec::new()),
        Some(Value::Array(items)) => items.iter().map(|item| item.as_str().map(nfc)).collect(),
        Some(Value::Object(table)) => Some(table.keys().map(|key| nfc(key)).collect()),
        Some(_) => None,
    }
}

/// What one file of the bestiary gives. A faulty file gives whatever could be read.
#[derive(Debug, Default, PartialEq)]
pub struct BestiaryFile {
    pub pieces: Vec<Arc<BestiaryPiece>>,
    pub strangers: Vec<(String, Stranger)>,
    pub fault: Option<Fault>,
}

/// The files of the bestiary in a folder.
pub fn bestiary_files(db: &dyn Db, folder: &Path) -> Vec<File> {
    let defines_pieces = |name: &str| {
        let endings = [".py", ".marioneta.toml", ".personaje.toml", ".recorte.toml"];
        let name = name.to_ascii_lowercase();
        !name.starts_with('.') && (props::is_prop(&name) || endings.iter().any(|ending| name.ends_with(ending)))
    };
    let files = entries(db, folder).iter().filter(|entry| entry.kind == EntryKind::File && defines_pieces(&entry.name));
    // Of two pieces of one name the later counts, which must be the one that every interpreter loads.
    let (props, others): (Vec<_>, Vec<_>) = files.partition(|entry| props::is_prop(&entry.name));
    props.into_iter().chain(others).map(|entry| db.file(&folder.join(&entry.name))).collect()
}

#[salsa::tracked]
pub fn read_bestiary(db: &dyn Db, file: File) -> BestiaryFile {
    if let Err(error) = file.source(db) {
        return BestiaryFile { fault: Some(Fault::unreadable(db, file, error)), ..BestiaryFile::default() };
    }
    if Format::of(file.path(db)) == Some(Format::Toml) {
        return read_card(db, file);
    }
    if props::is_prop(file.path(db)) {
        return BestiaryFile { pieces: vec![Arc::new(props::piece(db, file))], ..BestiaryFile::default() };
    }
    let module = python::read(file.text(db));
    let mut pieces = Vec::new();
    for function in module.functions {
        // The card's `nombre` is the word that the pliego writes (§15.3), whatever the `def` is called.
        let on_card = function.card.as_ref().and_then(|card| card.get("nombre")?.as_str());
        let on_card = on_card.filter(|name| is_identifier(name) && normalize(name) != normalize(&function.name));
        for name in on_card.into_iter().chain([function.name.as_str()]) {
            let piece =
                BestiaryPiece::from_card(name.to_owned(), Some(function.signature.clone()), function.card.as_ref());
            let piece =
                BestiaryPiece { docstring: function.docstring.clone(), is_inferred: function.is_inferred, ..piece };
            // Of two pieces of one name the later counts, and a `def` of that name has the better claim.
            pieces.push((name == function.name, Arc::new(piece)));
        }
    }
    pieces.sort_by_key(|(is_own_name, _)| *is_own_name);
    BestiaryFile {
        pieces: pieces.into_iter().map(|(_, piece)| piece).collect(),
        strangers: module.strangers,
        fault: module.first_error.map(|at| Fault::malformed(db, file, at, "Python", None)),
    }
}

fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// `Name.marioneta.toml` defines `Name`, which is a `marioneta`.
pub fn name_and_kind(card: &Path) -> (String, String) {
    let file_name = nfc(&card.file_name().unwrap_or_default().to_string_lossy());
    let mut words = file_name.split('.');
    (words.next().unwrap_or_default().to_owned(), words.next().unwrap_or_default().to_ascii_lowercase())
}

/// Where a card stops being TOML, and why. A path with backslashes is the usual cause.
pub fn toml_fault(locale: Locale, text: &str, error: &toml::de::Error) -> (usize, String) {
    let (at, why) = (text.floor_char_boundary(error.span().map_or(0, |span| span.start)), error.message());
    if text[..at].rsplit('\n').next().is_some_and(|line| line.contains('\\')) {
        return (at, say!(locale, "en una ruta, escribe `/` en vez de `\\`", "in a path, write `/` instead of `\\`"));
    }
    (at, why.to_owned())
}

fn read_card(db: &dyn Db, file: File) -> BestiaryFile {
    let (name, level) = name_and_kind(file.path(db));
    let mut card: Map<String, Value> = match toml::from_str(file.text(db)) {
        Ok::<Map<_, _>, _>(card) => card.into_iter().map(|(key, value)| (normalize(&key), value)).collect(),
        Err(error) => {
            let (at, why) = toml_fault(db.locale(), file.text(db), &error);
            let fault = Fault::malformed(db, file, offset(at), "TOML", Some(why));
            return BestiaryFile {
                pieces: vec![Arc::new(BestiaryPiece::from_card(name, None, None))],
                strangers: Vec::new(),
                fault: Some(fault),
            };
        }
    };
    if matches!(&*level, "marioneta" | "personaje") {
        card.insert("nivel".into(), level.as_str().into());
    }
    let mut piece = BestiaryPiece::from_card(name, None, Some(&card));
    piece.drawing.photo = card.get("foto").and_then(Value::as_str).and_then(|photo| locate_file(db, file, photo));
    if level == "marioneta" {
        piece = piece.born_knowing(lists::puppet_actions());
    }
    BestiaryFile { pieces: vec![Arc::new(piece)], ..BestiaryFile::default() }
}
