//! Everything that queries can know of the outside world.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::{Db, Source, TextSize, limits};

/// A text file: an editor's unsaved buffer, else what the disk holds, else why there is none.
#[salsa::input(debug)]
pub struct File {
    #[returns(deref)]
    pub path: PathBuf,
    pub source: Result<Arc<Source>, ReadError>,
}

impl File {
    /// The text, or an empty one if the file cannot be read. [`File::source`] tells them apart.
    pub fn text(self, db: &dyn Db) -> &str {
        self.source(db).as_ref().map_or("", |source| source.text())
    }

    /// The number of the line that holds an offset, from 1.
    pub fn line_number(self, db: &dyn Db, at: TextSize) -> u32 {
        self.source(db).as_ref().map_or(1, |source| source.line_and_column(at).0)
    }
}

/// A binary document, as the disk holds it. No buffer ever stands in for one.
#[salsa::input(debug)]
pub struct Blob {
    #[returns(deref)]
    pub path: PathBuf,
    pub contents: Result<Arc<[u8]>, ReadError>,
}

impl Blob {
    /// The bytes, or none if the file cannot be read. [`Blob::contents`] tells them apart.
    pub fn bytes(self, db: &dyn Db) -> &[u8] {
        self.contents(db).as_deref().unwrap_or_default()
    }
}

/// A folder's direct entries.
#[salsa::input(debug)]
pub struct Folder {
    #[returns(deref)]
    pub path: PathBuf,
    /// Sorted by name.
    pub entries: Result<Vec<Entry>, ReadError>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entry {
    /// As the disk spells it, which may be with decomposed accents.
    pub name: String,
    pub kind: EntryKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EntryKind {
    File,
    Folder,
}

/// Why a file or a folder has no contents.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ReadError {
    /// Not read yet. The host throws away any answer that saw this, reads it and asks again.
    Pending,
    Missing,
    /// A text is past [`limits::SOURCE_BYTES`].
    TooLarge,
    /// A binary document is past [`limits::BINARY_BYTES`].
    TooManyBytes,
    /// The position counts from 1.
    Undecodable {
        line: u32,
        column: u32,
    },
    /// The system's own words.
    Other(String),
}

impl ReadError {
    /// A phrase to follow "cannot read PATH: ".
    pub fn describe(&self, locale: Locale) -> String {
        let over = |limit: usize| {
            format!("{} {} MiB", locale.pick("supera el límite de", "it is over the limit of"), limit >> 20)
        };
        match self {
            Self::Pending | Self::Missing => locale.pick("no existe", "it does not exist").to_owned(),
            Self::TooLarge => over(limits::SOURCE_BYTES),
            Self::TooManyBytes => over(limits::BINARY_BYTES),
            Self::Undecodable { line, column } => locale.pick(
                format!("la línea {line}, columna {column}, no es texto UTF-8; guarda el archivo como UTF-8"),
                format!("line {line}, column {column} is not UTF-8 text; save the file as UTF-8"),
            ),
            Self::Other(reason) => reason.clone(),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Locale::English))
    }
}

/// The language of `.mesa` messages. The other two languages always speak English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Locale {
    #[default]
    Spanish,
    English,
}

impl Locale {
    pub fn pick<T>(self, spanish: T, english: T) -> T {
        match self {
            Self::Spanish => spanish,
            Self::English => english,
        }
    }
}

#[salsa::input]
pub(crate) struct Settings {
    #[returns(copy)]
    pub locale: Locale,
}
