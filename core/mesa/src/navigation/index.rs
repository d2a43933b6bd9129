//! Every place where a pliego names something, with what it names. It is built from the findings of
//! the checks, so it agrees with the film, and only when an editor asks.

use std::path::PathBuf;
use std::sync::Arc;

use retablo_base::{Access, Db, File, TextRange, TextSize};

use super::indexer::Indexer;
use crate::syntax::{Kind, Line, parse_section};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Speaker,
    Alias,
    /// Of a `MARIONETA` line.
    Puppet,
    /// A piece of the bestiary.
    Drawing,
    /// An action, a pose or a parameter of a piece of the bestiary.
    Trait,
    /// A piece that is named by the text that it shows.
    Text,
    /// A photograph or a video, which is named by its file.
    Media,
    /// A sentence or a chart, which answers to some of its words.
    Passage,
    Id,
    Chapter,
    Scene,
    Beat,
    /// A clip with no id, which is named by its position.
    Ordinal,
    Motif,
    /// A set that is not of the bestiary.
    Set,
    Sound,
    File,
    /// Words of the voice that an anchor waits for.
    Spoken,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Thing {
    pub sort: Sort,
    /// Its name, with the accents composed.
    pub text: String,
    pub home: PathBuf,
    pub name: TextRange,
    pub whole: TextRange,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Occurrence {
    /// The pliego, or a section that it imports.
    pub file: File,
    /// Without its quotation marks or its article.
    pub range: TextRange,
    pub quoted: bool,
    pub access: Access,
    pub thing: Arc<Thing>,
    /// Letters that its line expects to find in the name: the `O` of `la O de «SOL»`.
    pub fragment: Option<String>,
}

/// Those of `file` in the order of its text, then those of its sections. Where one text names two
/// things, as an alias names a drawing, the one to go to comes first.
#[salsa::tracked(returns(deref))]
pub(super) fn occurrences(db: &dyn Db, file: File) -> Vec<Occurrence> {
    let mut all = match section_lines(db, file) {
        Some(lines) => Indexer::of_section(db, file, lines),
        None => Indexer::of_pliego(db, file),
    };
    all.retain(|occurrence| !occurrence.range.is_empty());
    all.sort_by_key(|occurrence| (occurrence.file != file, occurrence.range.start()));
    all
}

/// The narrowest at the cursor.
pub(super) fn occurrence_at(db: &dyn Db, file: File, cursor: TextSize) -> Option<&Occurrence> {
    let touches = |occurrence: &&Occurrence| occurrence.file == file && occurrence.range.contains_inclusive(cursor);
    occurrences(db, file).iter().filter(touches).min_by_key(|occurrence| occurrence.range.len())
}

/// The cast lines of a file that is no pliego, but something that one imports.
#[salsa::tracked(returns(as_ref))]
pub(super) fn section_lines(db: &dyn Db, file: File) -> Option<Vec<Line>> {
    let extension = file.path(db).extension().map(|extension| extension.to_ascii_lowercase());
    let is_cast = extension.as_ref().is_some_and(|extension| extension == "reparto");
    let may_be_pliego = extension.is_none_or(|extension| extension == "mesa");
    let may_be_cast = |row: &str| row.is_empty() || row.contains(':') || row.starts_with(['/', '(', '#']);
    if may_be_pliego && !file.text(db).lines().map(str::trim).all(may_be_cast) {
        return None;
    }
    let mut lines = parse_section("reparto", file.text(db), db.locale()).lines;
    let is_whole = lines.iter().all(|line| !line.faulty);
    lines.retain(|line| line.kind() == Kind::Cast && (is_cast || !line.faulty));
    // With their keyword, the lines read the same as a pliego's.
    let lacks_keyword = lines.iter().any(|line| !line.body.has("reparto"));
    (!may_be_pliego || (is_whole && lacks_keyword)).then_some(lines)
}
