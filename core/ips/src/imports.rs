//! What can be wrong with an import: its file, the files behind it, and how many parts they make.

use std::path::Path;

use retablo_base::{Db, Diagnostic, EntryKind, File, Fix, ReadError, Related, TextRange, paths, suggest};
use retablo_iprop::limits;
use rustc_hash::FxHashMap;

use crate::items::{items, parse};
use crate::syntax::ast::Declaration;
use crate::syntax::{ItemKind, string_literal};
use crate::{code, diagnostics, scope};

pub struct Import<'db> {
    pub alias: &'db str,
    pub written: &'db str,
    /// Of the path, with its quotes.
    pub range: TextRange,
    pub file: File,
}

pub fn imports(db: &dyn Db, file: File) -> impl Iterator<Item = Import<'_>> {
    items(db, file).placed.iter().filter(|placed| placed.item.kind(db) == ItemKind::Import).filter_map(move |placed| {
        let Declaration::Import { alias, path: Some((written, range)) } = &parse(db, placed.item).declaration else {
            return None;
        };
        let (alias, range) = (&placed.item.text(db)[*alias], *range + placed.range.start());
        Some(Import { alias, written, range, file: scope::imported(db, file, written) })
    })
}

pub fn unreadable(db: &dyn Db, file: File) -> impl Iterator<Item = Diagnostic> {
    imports(db, file).filter_map(move |import| {
        let error = import.file.source(db).as_ref().err()?;
        if import.written.is_empty() {
            return Some(
                Diagnostic::error(code::UNREADABLE, import.range, "this import has no path")
                    .with_help("name a file, as in `\"leaf.ips\"`"),
            );
        }
        let fault = Diagnostic::error(
            code::UNREADABLE,
            import.range,
            format!("cannot read '{}': {error}", import.written.escape_debug()),
        );
        Some(if *error == ReadError::Missing { with_near_paths(db, file, &import, fault) } else { fault })
    })
}

fn with_near_paths(db: &dyn Db, importer: File, import: &Import<'_>, fault: Diagnostic) -> Diagnostic {
    let typed = importer.source(db).as_ref().map_or("", |source| source.text()[import.range].trim_matches('"'));
    if let Some(meant) = as_on_disk(db, importer, typed) {
        let cause = match import.written.contains(char::is_control) {
            true => "a backslash starts an escape, so separate folders with `/`",
            false => "letter case and accents must be as they are on disk",
        };
        let fix = Fix::replace(format!("Import `{meant}`"), import.range, string_literal(&meant)).certain_if(true);
        return fault.with_help(format!("did you mean `{meant}`? {cause}")).with_fix(fix);
    }
    let (folder, name) = import.written.split_at(import.written.rfind('/').map_or(0, |slash| slash + 1));
    let path = paths::beside(importer.path(db), folder);
    let entries = db.folder(&path).entries(db).as_deref().unwrap_or_default();
    let sources =
        entries.iter().filter(|entry| entry.kind == EntryKind::File && path.join(&entry.name) != importer.path(db));
    let stems = sources.filter_map(|entry| entry.name.strip_suffix(".ips"));
    let near = suggest::nearest(name.strip_suffix(".ips").unwrap_or(name), stems, 2);
    let Some(best) = near.first() else { return fault.with_help("a path starts from the folder of this file") };
    let meant = format!("{folder}{}.ips", best.word);
    fault.with_help(format!("did you mean `{meant}`?")).with_fix(
        Fix::replace(format!("Import `{meant}`"), import.range, string_literal(&meant))
            .certain_if(best.distance == 0 && near.len() == 1),
    )
}

/// The one path that differs from `typed` only as Windows allows: in its letter case, accents and separators.
fn as_on_disk(db: &dyn Db, importer: File, typed: &str) -> Option<String> {
    let mut meant = if typed.starts_with('/') { "/".to_owned() } else { String::new() };
    for name in typed.split(['/', '\\']).filter(|name| !name.is_empty()) {
        let entries = db.folder(&paths::beside(importer.path(db), &meant)).entries(db).as_deref().unwrap_or_default();
        let names = entries.iter().map(|entry| entry.name.as_str()).chain([".", ".."]);
        let alike: Vec<&str> = names.filter(|other| suggest::fold(other) == suggest::fold(name)).collect();
        meant += match alike[..] {
            [only] => only,
            _ => alike.into_iter().find(|other| *other == name)?,
        };
        meant.push('/');
    }
    meant.pop();
    let file = scope::imported(db, importer, &meant);
    (file != importer && file.source(db).is_ok()).then_some(meant)
}

/// For each import, the first thing that is wrong behind it.
pub fn faults(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let mut walk = Walk { db, path: vec![file], seen: FxHashMap::default() };
    let mut faults = Vec::new();
    let mut parts = 0;
    for import in imports(db, file).filter(|import| import.file.source(db).is_ok()) {
        match walk.instances(import.file) {
            Ok(count) if parts <= limits::PARTS && parts + count > limits::PARTS => {
                faults.push(Problem::TooMany.on(db, file, &import));
                parts += count;
            }
            Ok(count) => parts += count,
            Err(problem) => faults.push(problem.on(db, file, &import)),
        }
    }
    faults
}

#[derive(Clone)]
enum Problem<'db> {
    /// The chain of files, from the one being checked to the one that repeats.
    Cycle(Vec<File>),
    /// A file, and its first error.
    Faulty(File, &'db Diagnostic),
    TooMany,
}

struct Walk<'db> {
    db: &'db dyn Db,
    path: Vec<File>,
    seen: FxHashMap<File, Result<usize, Problem<'db>>>,
}

impl<'db> Walk<'db> {
    /// How many parts importing `file` makes.
    fn instances(&mut self, file: File) -> Result<usize, Problem<'db>> {
        if self.path.contains(&file) {
            return Err(Problem::Cycle(self.path.iter().copied().chain([file]).collect()));
        }
        if self.path.len() > limits::PARTS {
            return Err(Problem::TooMany);
        }
        if let Some(known) = self.seen.get(&file) {
            return known.clone();
        }
        let db = self.db;
        self.path.push(file);
        let mut readable = imports(db, file).filter(|import| import.file.source(db).is_ok());
        let count = readable.try_fold(1, |count, import| {
            Some(count + self.instances(import.file)?).filter(|&count| count <= limits::PARTS).ok_or(Problem::TooMany)
        });
        self.path.pop();
        let count =
            count.and_then(|count| match diagnostics::own(db, file).iter().find(|diagnostic| diagnostic.is_error()) {
                Some(first) => Err(Problem::Faulty(file, first)),
                None => Ok(count),
            });
        self.seen.insert(file, count.clone());
        count
    }
}

impl Problem<'_> {
    fn on(&self, db: &dyn Db, importer: File, import: &Import<'_>) -> Diagnostic {
        match self {
            Self::Cycle(chain) => cycle(db, chain, import),
            Self::Faulty(file, first) => {
                let line = file.source(db).as_ref().map_or(1, |source| source.line_and_column(first.range.start()).0);
                let name = shown(file.path(db), importer.path(db));
                let related = Related {
                    path: Some(file.path(db).to_owned()),
                    range: first.range,
                    message: first.message.clone(),
                };
                Diagnostic::error(
                    code::FAULTY_IMPORT,
                    import.range,
                    format!("{name} has an error on line {line}: {}", first.message),
                )
                .with_help("mend that file first")
                .with_related(related)
            }
            Self::TooMany => Diagnostic::error(
                code::LIMIT,
                import.range,
                format!("with this import there are more than {} parts", limits::PARTS),
            )
            .with_help("every import counts, at any depth; one import can be drawn many times"),
        }
    }
}

/// The fault on `import`. `chain` goes from the file being checked to the one that repeats.
pub fn cycle(db: &dyn Db, chain: &[File], import: &Import<'_>) -> Diagnostic {
    let names: Vec<String> = chain.iter().map(|file| shown(file.path(db), chain[0].path(db))).collect();
    Diagnostic::error(code::IMPORT_CYCLE, import.range, format!("import cycle: {}", names.join(" -> ")))
        .with_help("a part cannot hold itself; remove one of these imports")
}

/// A path as `viewer` would import it.
pub fn shown(path: &Path, viewer: &Path) -> String {
    let mut folders = viewer.ancestors().skip(1).enumerate();
    let relative = folders.find_map(|(up, folder)| {
        Some("../".repeat(up) + &path.strip_prefix(folder).ok()?.to_string_lossy().replace('\\', "/"))
    });
    relative.unwrap_or_else(|| path.display().to_string())
}
