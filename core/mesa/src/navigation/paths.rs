//! The files and folders that a pliego names: as links, and kept in reach when they move.

use std::path::{Path, PathBuf};

use retablo_base::{Access, Db, EntryKind, File, Link, Move, TextEdit, TextRange};

use super::index::{Occurrence, Sort, occurrences, section_lines};
use super::spelling::Respelling;
use crate::meaning::findings;
use crate::meaning::summary::summary;
use crate::project::files::locate;
use crate::project::{sound_stem, sounds_in};
use crate::syntax::token::unquoted;
use crate::syntax::{Kind, Line, Part, Role, outline, parse};
use crate::text::{file_stem, nfc};
use crate::tools::relocation::way;

/// The paths of a line that lead somewhere.
pub(super) fn paths_of<'a>(
    db: &'a dyn Db,
    file: File,
    line: &'a Line,
) -> impl Iterator<Item = (&'a Part, PathBuf, EntryKind)> {
    // A cue may be a song's path.
    let is_path = |part: &&Part| part.role == Role::Path || (part.role == Role::Cue && part.value.contains('.'));
    let takes_folder = matches!(line.kind(), Kind::Band | Kind::Effects | Kind::Bestiary | Kind::Import);
    line.body.parts.iter().filter(is_path).filter_map(move |part| {
        let (path, kind) = locate(db, file, &part.value)?;
        (takes_folder || kind == EntryKind::File).then_some((part, path, kind))
    })
}

fn paths(db: &dyn Db, file: File) -> Vec<Link> {
    let mut links = Vec::new();
    for placed in &outline(db, file).items {
        for (part, target, _) in parse(db, placed.item).lines.iter().flat_map(|line| paths_of(db, file, line)) {
            links.push(Link { range: inner(db, file, part.range + placed.start, part.quoted), target });
        }
    }
    links
}

fn inner(db: &dyn Db, file: File, range: TextRange, quoted: bool) -> TextRange {
    if quoted { unquoted(file.text(db), range) } else { range }
}

/// An editor asks after each edit, so this does without the index.
pub(super) fn links(db: &dyn Db, file: File) -> Vec<Link> {
    let (mut links, heard) = (paths(db, file), &findings(db, file).sounds);
    let folders: rustc_hash::FxHashMap<_, _> = heard.iter().copied().collect();
    for placed in &outline(db, file).items {
        for name in summary(db, placed.item).sounds.iter().map(|sound| &sound.name) {
            let range = name.range + placed.start;
            let sound = folders.get(&range.start()).and_then(|&folder| sounds_in(db, folder).find(&name.key));
            links.extend(
                sound.map(|sound| Link { range: inner(db, file, range, name.quoted), target: sound.path.clone() }),
            );
        }
    }
    links.sort_by_key(|link| link.range.start());
    links.dedup_by_key(|link| link.range);
    links
}

pub(super) fn follow_moves(db: &dyn Db, file: File, moves: &[Move]) -> Vec<TextEdit> {
    if section_lines(db, file).is_some() {
        return Vec::new();
    }
    let (text, old_home, new_home) = (file.text(db), file.path(db), Move::destination(moves, file.path(db)));
    let Some((old_folder, new_folder)) = old_home.parent().zip(new_home.parent()) else { return Vec::new() };
    let (mut edits, paths) = (Vec::new(), paths(db, file));
    for Link { range, target } in &paths {
        let (written, moved) = (&text[*range], Move::destination(moves, target));
        let from = |folder| if Path::new(written).is_absolute() { Path::new("") } else { folder };
        let path = nfc(&way(from(new_folder), &moved));
        if path != nfc(&way(from(old_folder), target)) {
            let dot = if written.starts_with("./") && !path.starts_with('.') { "./" } else { "" };
            let slash = if written.ends_with(['/', '\\']) { "/" } else { "" };
            edits.push(TextEdit::replace(*range, format!("{dot}{path}{slash}")));
        }
    }
    let all = occurrences(db, file);
    for occurrence in all.iter().filter(|occurrence| occurrence.file == file) {
        let Some(respelling) = renamed_with_its_file(occurrence, &paths, moves) else { continue };
        // A speaker or an alias that has a card's name must go on having it.
        let namesake = all
            .iter()
            .filter(|_| occurrence.thing.sort == Sort::Drawing)
            .find(|other| (other.file, other.range, other.access) == (file, occurrence.range, Access::Declaration));
        let uses = namesake
            .into_iter()
            .flat_map(|own| all.iter().filter(|other| other.file == file && other.thing == own.thing));
        edits.extend(uses.chain([occurrence]).filter_map(|occurrence| respelling.edit(text, occurrence)));
    }
    edits.sort_by_key(|edit| edit.range.start());
    edits.dedup_by_key(|edit| edit.range);
    edits
}

/// A sound, a photograph and a TOML card are called what their files are.
fn renamed_with_its_file(occurrence: &Occurrence, paths: &[Link], moves: &[Move]) -> Option<Respelling> {
    let thing = &occurrence.thing;
    let (path, name_of): (&Path, fn(&str) -> Option<&str>) = match thing.sort {
        Sort::Sound => (&thing.home, sound_stem),
        Sort::Drawing if thing.name.is_empty() => (&thing.home, |name| name.split('.').next()),
        Sort::Media if occurrence.access == Access::Read => {
            (&paths.iter().find(|path| path.range == thing.name)?.target, |name| Some(file_stem(name)))
        }
        _ => return None,
    };
    let name = |path: &Path| Some(nfc(name_of(path.file_name()?.to_str()?)?));
    let (old, new) = (name(path)?, name(&Move::destination(moves, path))?);
    (old != new).then(|| Respelling::new(&old, &new))
}
