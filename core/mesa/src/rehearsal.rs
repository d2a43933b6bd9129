//! Compiles a rewritten pliego before its author gets it, so that no rewrite can change a film.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_base::{Database, Db, Diagnostic, File, Move, Source, TextRange, Wanted};
use serde_json::Value;

use crate::diagnostics::diagnostics;
use crate::text::say;
use crate::tools::ir::{json, without_provenance};

/// What a pliego compiles to, with no trace of how it was written.
pub(crate) struct Outcome {
    pub ir: Value,
    pub errors: Vec<Diagnostic>,
}

impl Outcome {
    pub fn of(db: &dyn Db, file: File) -> Self {
        Self { ir: without_provenance(&json(db, file)), errors: errors(db, file) }
    }

    /// As if `file` held `text` and the `created` files existed. `db` stays as it is.
    pub fn rehearsed(db: &dyn Db, file: File, text: &str, created: &[(PathBuf, String)]) -> Self {
        let pliego: &Path = file.path(db);
        let written = created.iter().map(|(path, text)| (path.as_path(), text.as_str())).chain([(pliego, text)]);
        rehearse(db, written, &[], |trial| Self::once_supplied(trial, trial.file(pliego)))
    }

    /// `None` while `trial` lacks files, since the IR is only worth writing once the checks have them all.
    pub fn once_supplied(trial: &Database, file: File) -> Option<Self> {
        let errors = errors(trial, file);
        (!trial.has_wanted()).then(|| Self { ir: without_provenance(&json(trial, file)), errors })
    }

    /// How `other` is worse than this, or another film, as the end of a sentence.
    pub fn difference(&self, db: &dyn Db, other: &Self) -> Option<String> {
        if other.errors.len() > self.errors.len() {
            let is_new = |error: &&Diagnostic| self.errors.iter().all(|old| old.message != error.message);
            let message = &other.errors.iter().find(is_new).unwrap_or(&other.errors[0]).message;
            return Some(say!(db.locale(), "daría un error: {message}", "it would give an error: {message}"));
        }
        let beats = |ir: &'_ Value| ir["beats"].as_array().map_or(0, Vec::len);
        let changed = (0..beats(&self.ir)).find(|&beat| self.ir["beats"][beat] != other.ir["beats"][beat]);
        match changed.and_then(|beat| self.ir["beats"][beat]["id"].as_str()) {
            Some(id) => Some(say!(db.locale(), "cambiaría el clip {id}", "it would change the clip {id}")),
            None => {
                (self.ir != other.ir).then(|| say!(db.locale(), "cambiaría la película", "it would change the film"))
            }
        }
    }
}

/// Asks `query` of a copy of the project in which `written` have those texts, and `renamed` files
/// have their new names in their folders' listings. It is asked until it answers with every file at hand.
pub(crate) fn rehearse<'a, T>(
    db: &dyn Db,
    written: impl IntoIterator<Item = (&'a Path, &'a str)>,
    renamed: &[Move],
    query: impl Fn(&Database) -> Option<T>,
) -> T {
    let mut trial = Database::default();
    trial.set_locale(db.locale());
    for (path, text) in written {
        trial.set_source(trial.file(path), Source::new(text).map(Arc::new));
    }
    trial.take_wanted();
    loop {
        db.unwind_if_revision_cancelled();
        let answer = query(&trial);
        let wanted = trial.take_wanted();
        let has_changed =
            wanted.into_iter().fold(false, |changed, input| lend(db, &mut trial, input, renamed) | changed);
        if let Some(answer) = answer.filter(|_| !has_changed) {
            return answer;
        }
    }
}

fn errors(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    diagnostics(db, file).into_iter().filter(Diagnostic::is_error).collect()
}

/// Gives `trial` what `db` has at the same path, and says whether that was news.
fn lend(db: &dyn Db, trial: &mut Database, input: Wanted, renamed: &[Move]) -> bool {
    match input {
        Wanted::File(file) => trial.set_source(file, db.file(file.path(trial)).source(db).clone()),
        Wanted::Blob(blob) => trial.set_contents(blob, db.blob(blob.path(trial)).contents(db).clone()),
        Wanted::Media(media) => {
            trial.set_facts(media, db.media(media.path(trial), media.depth(trial)).facts(db).clone())
        }
        Wanted::Folder(folder) => {
            let path = folder.path(trial).to_owned();
            let mut entries = db.folder(&path).entries(db).clone();
            for entry in entries.iter_mut().flatten() {
                if let Some(one) = renamed.iter().find(|one| one.from == path.join(&entry.name)) {
                    entry.name = one.to.file_name().unwrap_or_default().to_string_lossy().into_owned();
                }
            }
            entries.iter_mut().for_each(|entries| entries.sort());
            trial.set_entries(folder, entries)
        }
    }
}

/// Asks the author to mend the first error that lies where `matters`, if there is one.
pub(crate) fn demand_no_error(db: &dyn Db, file: File, matters: impl Fn(TextRange) -> bool) -> Result<(), String> {
    let Some(error) = errors(db, file).into_iter().find(|error| matters(error.range)) else { return Ok(()) };
    let line = file.line_number(db, error.range.start());
    let (code, message) = (error.code, error.message);
    Err(say!(
        db.locale(),
        "corrige antes el error {code} de la línea {line}: {message}",
        "first mend the error {code} on line {line}: {message}"
    ))
}
