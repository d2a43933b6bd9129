//! A copy of a pliego in another folder, whose paths must still reach the original's files.

use std::path::{Component, Path};

use retablo_base::{Db, File, TextEdit, apply_edits};

use crate::project::files::locate;
use crate::syntax::{Role, outline, parse};

/// The text of `copy`, with each path that leads nowhere from its folder pointed at what it names
/// from `original`. `None` if no path needs it.
pub fn relink(db: &dyn Db, copy: File, original: &Path) -> Option<String> {
    let (folder, original) = (copy.path(db).parent()?, db.file(original));
    let mut edits = Vec::new();
    for placed in &outline(db, copy).items {
        let parts = parse(db, placed.item).lines.iter().flat_map(|line| line.parts());
        // A cue may be a song's path.
        let paths =
            parts.filter(|part| part.role == Role::Path || (part.role == Role::Cue && part.value.contains('.')));
        for part in paths.filter(|part| locate(db, copy, &part.value).is_none()) {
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

/// From one absolute path to another, with `/`. There is no relative way to another drive.
pub(crate) fn way(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to.to_string_lossy().replace('\\', "/");
    }
    let steps = from.components().skip(shared).map(|_| Component::ParentDir).chain(to.components().skip(shared));
    let steps: Vec<_> = steps.map(|step| step.as_os_str().to_string_lossy()).collect();
    if steps.is_empty() { ".".to_owned() } else { steps.join("/") }
}
