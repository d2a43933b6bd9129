//! What a kind of document that is too large to hold answers about its contents.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Cancel, Cancelled, Diagnostic, Locale, Work};

/// A file that the database knows only by its stamp. It is read outside any query, once for each stamp.
///
/// It has no text, so every range that it reports is empty and at 0, and each message names its own place.
pub trait StreamedFormat: Send + Sync {
    /// Without the dot.
    fn extension(&self) -> &'static str;

    /// Whether a folder with that extension is such a document too.
    fn may_be_folder(&self) -> bool {
        false
    }

    /// Reads it through, in bounded memory, and writes nothing. Whatever is wrong with its bytes is a diagnostic.
    fn read(&self, path: &Path, locale: Locale, cancel: &Cancel) -> Result<Inventory, Halt>;
}

/// What a document holds, and what is wrong with it.
#[derive(Clone, Default)]
pub struct Inventory {
    pub diagnostics: Vec<Diagnostic>,
    pub sections: Vec<Section>,
    /// `None` if there is nothing to play.
    pub showing: Option<Showing>,
}

/// A table for a person to read. Its cells may quote anything, so whoever prints them makes them safe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub title: String,
    /// None for a list of facts, whose rows are each a name and its value.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone)]
pub enum Showing {
    Work(Arc<dyn Work>),
    /// Sources, which play as they would in a folder of their own.
    Project(Arc<dyn Packed>),
}

pub trait Packed: Send + Sync {
    /// Writes the project into `folder`, and gives the path there of the source to play.
    fn unpack(&self, folder: &Path, cancel: &Cancel) -> Result<PathBuf, Halt>;
}

/// Why reading or writing stopped, through no fault of the document's.
#[derive(Debug)]
pub enum Halt {
    Cancelled,
    Io(io::Error),
}

impl Inventory {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl Section {
    pub fn facts<'a>(title: &str, facts: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        Self::table(title, [], []).with_rows(facts.into_iter().map(|(name, value)| vec![name.to_owned(), value]))
    }

    pub fn table<const N: usize>(title: &str, columns: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        let empty = Self { title: title.to_owned(), columns: columns.map(str::to_owned).into(), rows: Vec::new() };
        empty.with_rows(rows.into_iter().map(Vec::from))
    }

    fn with_rows(self, rows: impl Iterator<Item = Vec<String>>) -> Self {
        Self { rows: rows.collect(), ..self }
    }
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
