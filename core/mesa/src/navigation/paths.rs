//! The files and folders that a pliego names: as links, and kept in reach when they move.

use std::path::{Path, PathBuf};

use retablo_base::{Access, Change, Db, EntryKind, File, Link, Move, TextEdit, TextRange};

use super::index::{Occurrence, Sort, occurrences, section_lines};
use super::spelling::Respelling;
use crate::meaning::findings;
use crate::meaning::summary::summary;
use crate::project::files::{locate, locate_file, may_be_path, text_file, way};
use crate::project::{imported_lines, is_bestiary_file, sidecar_name, sound_stem, sounds_in};
use crate::syntax::token::unquoted;
use crate::syntax::{Kind, Line, Part, Role, outline, parse};
use crate::text::{file_stem, nfc};

/// The paths of a line that lead somewhere.
pub(super) fn paths_of<'a>(
    db: &'a dyn Db,
    file: File,
    line: &'a Line,
) -> impl Iterator<Item = (&'a Part, PathBuf, EntryKind)> {
    let takes_folder = matches!(line.kind(), Kind::Band | Kind::Effects | Kind::Bestiary | Kind::Import);
    line.body.parts.iter().filter(|part| may_be_path(part)).filter_map(move |part| {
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
    mended(db, file, file, &paths(db, file), moves)
}

pub(super) fn bring_along(db: &dyn Db, pliego: File, moves: &[Move]) -> Change {
    let lines = outline(db, pliego).items.iter().flat_map(|placed| &parse(db, placed.item).lines);
    let edits = lines.filter(|line| line.kind() == Kind::Import && !line.faulty).filter_map(|import| {
        let written = &import.body.part(Role::Path).filter(|path| !is_bestiary_file(&path.value))?.value;
        let section = Some(text_file(db, pliego, written)).filter(|&it| it != pliego && it.source(db).is_ok())?;
        let found = imported_lines(db, pliego, &import.body).iter().flat_map(|line| paths_of(db, pliego, line));
        let link =
            |(part, target, _): (&Part, _, _)| Link { range: inner(db, section, part.range, part.quoted), target };
        let paths: Vec<Link> = found.map(link).collect();
        Some((section.path(db).to_owned(), mended(db, pliego, section, &paths, moves)))
    });
    Change { edits: edits.collect(), moves: sidecar_move(db, pliego, moves).into_iter().collect() }
}

/// None if the author is moving the sidecar too, or is putting the pliego aside under another extension.
fn sidecar_move(db: &dyn Db, pliego: File, moves: &[Move]) -> Option<Move> {
    let (old, new) = (pliego.path(db), Move::destination(moves, pliego.path(db)));
    if old == new || !new.extension()?.eq_ignore_ascii_case("mesa") {
        return None;
    }
    let (from, to) = (locate_file(db, pliego, &sidecar_name(old))?, new.with_file_name(sidecar_name(&new)));
    (from != to && Move::destination(moves, &from) == from).then_some(Move { from, to })
}

/// The edits of `file`, which holds `paths`. It is the pliego or one of its sections: either way,
/// they start from the pliego's folder.
fn mended(db: &dyn Db, pliego: File, file: File, paths: &[Link], moves: &[Move]) -> Vec<TextEdit> {
    let (text, old_home, new_home) = (file.text(db), pliego.path(db), Move::destination(moves, pliego.path(db)));
    let Some((old_folder, new_folder)) = old_home.parent().zip(new_home.parent()) else { return Vec::new() };
    let mut edits = Vec::new();
    for Link { range, target } in paths {
        let (written, moved) = (&text[*range], Move::destination(moves, target));
        let from = |folder| if Path::new(written).is_absolute() { Path::new("") } else { folder };
        let path = nfc(&way(from(new_folder), &moved));
        if path != nfc(&way(from(old_folder), target)) {
            let dot = if written.starts_with("./") && !path.starts_with('.') { "./" } else { "" };
            let slash = if written.ends_with(['/', '\\']) { "/" } else { "" };
            edits.push(TextEdit::replace(*range, format!("{dot}{path}{slash}")));
        }
    }
    let all = occurrences(db, pliego);
    for occurrence in all.iter().filter(|one| one.file == file || one.thing.sort == Sort::Drawing) {
        let Some(respelling) = renamed_with_its_file(occurrence, paths, moves) else { continue };
        // A speaker or an alias that has a card's name must go on having it.
        let declaration = (occurrence.file, occurrence.range, Access::Declaration);
        let namesake = all
            .iter()
            .filter(|_| occurrence.thing.sort == Sort::Drawing)
            .find(|other| (other.file, other.range, other.access) == declaration);
        let uses = namesake.into_iter().flat_map(|own| all.iter().filter(|other| other.thing == own.thing));
        let here = uses.chain([occurrence]).filter(|occurrence| occurrence.file == file);
        edits.extend(here.filter_map(|occurrence| respelling.edit(text, occurrence)));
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
