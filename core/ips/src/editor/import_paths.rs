//! Completion inside the quotes of an import.

use retablo_base::{Completion, CompletionKind, Db, EntryKind, File, TextRange, TextSize, offset, paths, range};

/// The folders and `.ips` files that can follow what is typed. `string` includes its quotes.
pub fn import_paths(db: &dyn Db, file: File, string: TextRange, cursor: TextSize) -> Vec<Completion> {
    let text = file.text(db);
    let start = string.start() + offset(1);
    let typed = &text[TextRange::new(start, cursor)];
    let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    let rest = &text[TextRange::new(cursor, string.end())];
    let replaced = range(usize::from(start) + folder.len(), usize::from(cursor) + rest.find(['/', '"']).unwrap_or(0));
    let path = paths::beside(file.path(db), folder);
    let entries = db.folder(&path).entries(db).as_deref().unwrap_or_default();
    let visible =
        entries.iter().filter(|entry| !entry.name.starts_with('.') && !entry.name.contains(['"', '\\', '\n']));
    let mut completions: Vec<Completion> = visible
        .filter_map(|entry| match entry.kind {
            EntryKind::Folder => {
                Some(Completion::new(format!("{}/", entry.name), CompletionKind::Folder, replaced).continuing())
            }
            EntryKind::File => {
                let is_part = entry.name.ends_with(".ips") && path.join(&entry.name) != file.path(db);
                is_part.then(|| Completion::new(&entry.name, CompletionKind::File, replaced))
            }
        })
        .collect();
    completions.sort_by_key(|completion| completion.kind == CompletionKind::Folder);
    completions
}
