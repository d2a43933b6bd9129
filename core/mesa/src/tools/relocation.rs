//! A copy of a pliego in another folder, whose paths must still reach the original's files.

use std::path::Path;

use retablo_base::{Db, File, TextEdit, apply_edits};

use crate::project::files::{locate, may_be_path, way};
use crate::syntax::{outline, parse};

/// The text of `copy`, with each path that leads nowhere from its folder pointed at what it names
/// from `original`. `None` if no path needs it.
pub fn relink(db: &dyn Db, copy: File, original: &Path) -> Option<String> {
    let (folder, original) = (copy.path(db).parent()?, db.file(original));
    let mut edits = Vec::new();
    for placed in &outline(db, copy).items {
        let parts = parse(db, placed.item).lines.iter().flat_map(|line| line.parts());
        for part in parts.filter(|part| may_be_path(part) && locate(db, copy, &part.value).is_none()) {
            let Some((target, _)) = locate(db, original, &part.value) else { continue };
            let path = way(folder, &target);
            edits.push(TextEdit::replace(
                part.range + placed.start,
                if part.quoted { format!("«{path}»") } else { path },
            ));
        }
    }
    (!edits.is_empty()).then(|| apply_edits(copy.text(db), &edits))
}
