//! Reads a text with no host's database, for what a run needs to read again.

use std::path::Path;
use std::sync::Arc;

use retablo_base::{Database, Db, Diagnostic, File, Source};

use crate::file::{self, Recast, analyse_as};
use crate::link;
use crate::program::Program;
use crate::survey::Survey;

/// A text that replaces another is read again only in the items that differ.
pub struct Reader {
    db: Database,
    file: File,
}

impl Reader {
    pub fn of(source: &Arc<Source>) -> Self {
        let db = Database::default();
        let mut reader = Self { file: db.file(Path::new("/text.motion")), db };
        reader.replace(source.clone());
        reader
    }

    pub fn replace(&mut self, source: Arc<Source>) {
        self.db.set_source(self.file, Ok(source));
    }

    pub fn program(&self, recast: Option<&Recast>) -> Arc<Program> {
        match recast {
            Some(_) => link::join(&self.db, &analyse_as(&self.db, self.file, recast)),
            None => link::program(&self.db, self.file),
        }
    }

    pub fn survey(&self) -> Survey<'_> {
        Survey::of(&self.db, self.file)
    }

    /// All that can be told of the text as written, without running it.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        file::diagnostics(&self.db, self.file)
    }

    /// In the order of the text.
    pub fn errors(&self, recast: Option<&Recast>) -> Vec<Diagnostic> {
        let mut found = match recast {
            Some(_) => analyse_as(&self.db, self.file, recast).findings().collect(),
            None => self.diagnostics(),
        };
        found.retain(Diagnostic::is_error);
        found.sort_by_key(|error| error.range.start());
        found
    }
}
