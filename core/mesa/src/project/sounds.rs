//! The sounds of a `BANDA` or `EFECTOS` folder, which a pliego names by their stems (§8.2).

use std::collections::BTreeMap;
use std::path::PathBuf;

use retablo_base::{Db, EntryKind, File, Folder, TextSize};

use super::files::locate;
use crate::meaning::scope::Scoped;
use crate::syntax::{ItemKind, Kind, Role, outline, parse};
use crate::text::{nfc, normalize};

const EXTENSIONS: [&str; 11] = ["wav", "flac", "mp3", "ogg", "oga", "opus", "m4a", "aac", "aif", "aiff", "caf"];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sounds {
    by_key: BTreeMap<String, SoundFile>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SoundFile {
    pub stem: String,
    pub path: PathBuf,
}

impl Sounds {
    /// `key` is normalized.
    pub fn find(&self, key: &str) -> Option<&SoundFile> {
        self.by_key.get(key)
    }

    pub fn stems(&self) -> impl Iterator<Item = &str> {
        self.by_key.values().map(|sound| sound.stem.as_str())
    }
}

/// The sounds that can be named at a place, for completion.
#[derive(Clone, Debug, Default)]
pub struct Stems<'db> {
    /// Of the `BANDA` in force.
    pub cues: Vec<&'db str>,
    /// Of the `EFECTOS` in force.
    pub effects: Vec<&'db str>,
}

pub fn sound_stems(db: &dyn Db, pliego: File, at: TextSize) -> Stems<'_> {
    let (outline, mut scope) = (outline(db, pliego), Scoped::<Stems<'_>>::default());
    let last = outline.index_at(at);
    for (index, placed) in outline.items.iter().enumerate().take(last + 1) {
        scope.enter(placed.kind);
        if index < last && matches!(placed.kind, ItemKind::Clip | ItemKind::Sentence) {
            continue;
        }
        for line in &parse(db, placed.item).lines {
            let stems = match line.kind() {
                Kind::Band => &mut scope.current().cues,
                Kind::Effects => &mut scope.current().effects,
                _ => continue,
            };
            let folder = line.body.part(Role::Path).and_then(|path| sound_folder(db, pliego, &path.value));
            *stems = folder.into_iter().flat_map(|folder| sounds_in(db, folder).stems()).collect();
        }
    }
    std::mem::take(scope.current())
}

/// The folder that a `BANDA` or `EFECTOS` line names, if it is there.
pub fn sound_folder(db: &dyn Db, pliego: File, written: &str) -> Option<Folder> {
    locate(db, pliego, written).filter(|(_, kind)| *kind == EntryKind::Folder).map(|(path, _)| db.folder(&path))
}

#[salsa::tracked]
pub fn sounds_in(db: &dyn Db, folder: Folder) -> Sounds {
    let mut by_key = BTreeMap::new();
    for entry in folder.entries(db).iter().flatten().filter(|entry| entry.kind == EntryKind::File) {
        let Some(stem) = sound_stem(&entry.name) else { continue };
        let sound = || SoundFile { stem: nfc(stem), path: folder.path(db).join(&entry.name) };
        by_key.entry(normalize(stem)).or_insert_with(sound);
    }
    Sounds { by_key }
}

/// A sound file's name without its extension. Hidden files are no sounds.
pub fn sound_stem(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    let is_sound = EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
    (is_sound && !name.starts_with('.')).then_some(stem)
}
