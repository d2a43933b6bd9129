//! The sounds of a `BANDA` or `EFECTOS` folder, which a pliego names by their stems (§8.2).

use std::collections::BTreeMap;
use std::path::PathBuf;

use retablo_base::{Db, EntryKind, File, Folder};

use super::files::locate;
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
