//! The pieces that `PYTHON`, `PIEZAS` and `MARIONETA` bring, and what each can do (§15).

use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_base::{Db, EntryKind, File, offset};
use serde_json::{Map, Value};

use super::Fault;
use super::files::{entries, locate_file};
use super::python::{self, Signature};
use crate::ir::{Drawing, Side};
use crate::meaning::lists;
use crate::text::{nfc, normalize};

#[derive(Clone, Debug, PartialEq)]
pub struct BestiaryPiece {
    pub drawing: Drawing,
    /// `None` for a piece that is no Python function.
    pub signature: Option<Signature>,
    /// `None` where no card can be read, and then any pose passes.
    pub poses: Option<Vec<String>>,
    /// Its actions, poses and cycles. `None` where no card can be read, and then any passes.
    pub actions: Option<Vec<String>>,
}

impl BestiaryPiece {
    /// What `MARIONETA` declares (§15.7).
    pub fn photo_puppet(name: &str, photo: Option<PathBuf>, faces: Option<Side>) -> Self {
        let drawing =
            Drawing { name: name.to_owned(), level: Some("marioneta".into()), photo, faces, ..Drawing::default() };
        Self { drawing, signature: None, poses: Some(Vec::new()), actions: Some(Vec::new()) }
            .born_knowing(lists::puppet_actions())
    }

    /// `action` is normalized.
    pub fn can(&self, action: &str) -> bool {
        self.actions.as_ref().is_none_or(|actions| actions.iter().any(|known| normalize(known) == action))
    }

    fn from_card(name: String, signature: Option<Signature>, card: Option<&Map<String, Value>>) -> Self {
        let Some(card) = card else {
            return Self { drawing: Drawing { name, ..Drawing::default() }, signature, poses: None, actions: None };
        };
        let text = |key| card.get(key).and_then(Value::as_str).map(nfc);
        let drawing = Drawing {
            name,
            level: text("nivel"),
            title: text("titulo"),
            description: text("descripcion"),
            height: card.get("alto").and_then(Value::as_f64).filter(|height| height.is_finite() && *height > 0.0),
            faces: text("mira").and_then(|side| Side::named(&normalize(&side))),
            parts: names(card.get("partes")).unwrap_or_default(),
            photo: None,
        };
        let lists: Option<Vec<_>> =
            ["acciones", "ciclos", "poses"].into_iter().map(|key| names(card.get(key))).collect();
        let piece =
            Self { drawing, signature, poses: names(card.get("poses")), actions: lists.as_ref().map(|_| Vec::new()) };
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
    pub fault: Option<Fault>,
}

/// The files of the bestiary in a folder.
pub fn bestiary_files(db: &dyn Db, folder: &Path) -> Vec<File> {
    let defines_pieces = |name: &str| {
        let endings = [".py", ".marioneta.toml", ".personaje.toml", ".recorte.toml"];
        !name.starts_with('.') && endings.iter().any(|ending| name.ends_with(ending))
    };
    let files = entries(db, folder).iter().filter(|entry| entry.kind == EntryKind::File && defines_pieces(&entry.name));
    files.map(|entry| db.file(&folder.join(&entry.name))).collect()
}

#[salsa::tracked]
pub fn read_bestiary(db: &dyn Db, file: File) -> BestiaryFile {
    if let Err(error) = file.source(db) {
        return BestiaryFile { pieces: Vec::new(), fault: Some(Fault::unreadable(db, file, error)) };
    }
    if file.path(db).extension().is_some_and(|extension| extension == "toml") {
        return read_card(db, file);
    }
    let module = python::read(file.text(db));
    let piece = |function: python::Function| {
        Arc::new(BestiaryPiece::from_card(function.name, Some(function.signature), function.card.as_ref()))
    };
    BestiaryFile {
        pieces: module.functions.into_iter().map(piece).collect(),
        fault: module.first_error.map(|at| Fault::malformed(db, file, at, "Python", None)),
    }
}

/// `name.marioneta.toml` or `name.personaje.toml` defines `name`.
fn read_card(db: &dyn Db, file: File) -> BestiaryFile {
    let file_name = nfc(&file.path(db).file_name().unwrap_or_default().to_string_lossy());
    let mut parts = file_name.split('.');
    let (name, level) = (parts.next().unwrap_or_default().to_owned(), parts.next().unwrap_or_default());
    let mut card: Map<String, Value> = match toml::from_str(file.text(db)) {
        Ok(card) => card,
        Err(error) => {
            let at = offset(error.span().map_or(0, |span| span.start));
            let fault = Fault::malformed(db, file, at, "TOML", Some(error.message().to_owned()));
            return BestiaryFile {
                pieces: vec![Arc::new(BestiaryPiece::from_card(name, None, None))],
                fault: Some(fault),
            };
        }
    };
    if matches!(level, "marioneta" | "personaje") {
        card.insert("nivel".into(), level.into());
    }
    let mut piece = BestiaryPiece::from_card(name, None, Some(&card));
    piece.drawing.photo = card.get("foto").and_then(Value::as_str).and_then(|photo| locate_file(db, file, photo));
    if level == "marioneta" {
        piece = piece.born_knowing(lists::puppet_actions());
    }
    BestiaryFile { pieces: vec![Arc::new(piece)], fault: None }
}
