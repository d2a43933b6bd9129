//! The guide's full canonical form, which rewrites more than layout: the order of declarations and
//! of arguments, literals, grouping and blank lines.
//!
//! It only chooses tokens and line breaks. Spaces and indentation are left to `format`, which
//! therefore has nothing to change in the result.

mod arguments;
mod literal;
mod rewrite;
mod words;

use std::path::Path;
use std::sync::Arc;

use retablo_base::{Database, Db, File, Prospect, Source, paths};

use self::rewrite::Rewriter;
use self::words::{Break, Words};
use crate::items::{Declares, items, summary};
use crate::{code, diagnostics, format};

pub(crate) const PROSPECT: Prospect =
    Prospect { id: "canonical", title: "Rewrite in canonical form", creates_files: false };

pub(crate) fn is_sound(db: &dyn Db, file: File) -> bool {
    !diagnostics::own(db, file).iter().any(|found| found.is_error() && found.code != code::UNREADABLE)
}

/// `None` if the file has errors of its own, or if explicit grouping would pass a limit.
pub fn canonical(db: &dyn Db, file: File) -> Option<String> {
    canonical_at(db, file, file.path(db))
}

/// The text for a copy at `destination`, whose imports lead to the same files.
pub fn canonical_at(db: &dyn Db, file: File, destination: &Path) -> Option<String> {
    if !is_sound(db, file) {
        return None;
    }
    let (words, destination) = (Words::of(db, file)?, &paths::normalize(destination));
    let mut placed = items(db, file).placed.clone();
    placed.sort_by_key(|placed| rank(&summary(db, placed.item).declares));
    let mut output = Vec::new();
    let mut previous = None;
    for placed in placed {
        let declares = &summary(db, placed.item).declares;
        let (group, _) = rank(declares);
        let is_apart =
            matches!(declares, Declares::Helper(_)) || previous.is_some_and(|last| last != group && last != HEADER);
        let mut item = Rewriter::new(db, file, placed, &words, destination).item();
        item.first_mut()?.before = if is_apart { Break::Blank } else { Break::Line };
        output.append(&mut item);
        previous = Some(group);
    }
    laid_out(file.path(db), &words.finish(output))
}

const HEADER: u8 = 1;

/// Its group, which blank lines set apart, and its place in it. This is the grammar's order.
fn rank(declares: &Declares) -> (u8, u8) {
    match declares {
        Declares::Part { .. } => (0, 0),
        Declares::Asset => (HEADER, 0),
        Declares::Size => (2, 0),
        Declares::Origin => (2, 1),
        Declares::Input(_) => (3, 0),
        Declares::Output(_) => (3, 1),
        Declares::Palette { .. } => (4, 0),
        Declares::Constant { .. } => (4, 1),
        Declares::Draw => (5, 0),
        Declares::Helper(_) | Declares::Unknown(_) => (6, 0),
    }
}

/// Formats a text that no file holds. Salsa allows a second database only outside a query.
fn laid_out(path: &Path, text: &str) -> Option<String> {
    let mut db = Database::default();
    let file = db.file(path);
    db.set_source(file, Ok(Arc::new(Source::new(text).ok()?)));
    let items = items(&db, file);
    let parses = items.placed.iter().all(|placed| crate::items::parse(&db, placed.item).diagnostics.is_empty());
    (parses && items.diagnostics.is_empty()).then(|| format::format(&db, file))
}
