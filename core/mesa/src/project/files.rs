//! Finds the files that a pliego names. Disks differ on decomposed accents and on letter case, so
//! a name matches in spite of both, and a project works the same wherever it is copied.

use std::path::{Component, Path, PathBuf};

use retablo_base::{Db, Entry, EntryKind, File, ReadError, limits, paths};

use crate::syntax::{Part, Role};
use crate::text::nfc;

/// What a path written in `from` points to, as the disk spells it.
pub fn locate(db: &dyn Db, from: File, written: &str) -> Option<(PathBuf, EntryKind)> {
    let path = paths::beside(from.path(db), &nfc(written));
    if path.components().count() > limits::NESTING {
        return None;
    }
    on_disk(db, &path)
}

pub fn locate_file(db: &dyn Db, from: File, written: &str) -> Option<PathBuf> {
    locate(db, from, written).filter(|(_, kind)| *kind == EntryKind::File).map(|(path, _)| path)
}

/// The text file that a written path names. An unsaved buffer counts, though no folder lists it.
pub fn text_file(db: &dyn Db, from: File, written: &str) -> File {
    let file = db.file(&paths::beside(from.path(db), &nfc(written)));
    match file.source(db) {
        Err(ReadError::Missing) => locate_file(db, from, written).map_or(file, |path| db.file(&path)),
        _ => file,
    }
}

/// The paths of one kind that differ from a written one only in its last name, for "did you mean".
pub fn siblings(db: &dyn Db, from: File, written: &str, kind: EntryKind) -> Vec<String> {
    let written = nfc(written.trim_end_matches(['/', '\\']));
    let folder = written.rfind(['/', '\\']).map_or("", |slash| &written[..=slash]);
    let Some((path, _)) = locate(db, from, folder) else { return Vec::new() };
    let of_kind = entries(db, &path).iter().filter(|entry| entry.kind == kind);
    of_kind.map(|entry| format!("{folder}{}", nfc(&entry.name))).collect()
}

/// A cue may be a song's path.
pub fn may_be_path(part: &Part) -> bool {
    part.role == Role::Path || (part.role == Role::Cue && part.value.contains('.'))
}

/// From one absolute path to another, with `/`. There is no relative way to another drive.
pub fn way(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to.to_string_lossy().replace('\\', "/");
    }
    let steps = from.components().skip(shared).map(|_| Component::ParentDir).chain(to.components().skip(shared));
    let steps: Vec<_> = steps.map(|step| step.as_os_str().to_string_lossy()).collect();
    if steps.is_empty() { ".".to_owned() } else { steps.join("/") }
}

pub fn entries<'db>(db: &'db dyn Db, folder: &Path) -> &'db [Entry] {
    db.folder(folder).entries(db).as_deref().unwrap_or_default()
}

fn on_disk(db: &dyn Db, path: &Path) -> Option<(PathBuf, EntryKind)> {
    let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else {
        return Some((path.to_owned(), EntryKind::Folder));
    };
    let parent = match db.folder(parent).entries(db) {
        Err(ReadError::Missing) => on_disk(db, parent)?.0,
        _ => parent.to_owned(),
    };
    let name = nfc(&name.to_string_lossy());
    let (entries, lower) = (entries(db, &parent), name.to_lowercase());
    let entry = (entries.iter().find(|entry| entry.name == name))
        .or_else(|| entries.iter().find(|entry| !entry.name.is_ascii() && nfc(&entry.name) == name))
        .or_else(|| entries.iter().find(|entry| nfc(&entry.name).to_lowercase() == lower))?;
    Some((parent.join(&entry.name), entry.kind))
}
