//! A document that is too large to hold: its stamp is asked of the database, and its bytes of the disk.

use std::path::{Path, PathBuf};

use retablo_base::{
    Cancel, Cancelled, Db, EntryKind, Halt, Inventory, Locale, MediaDepth, ReadError, Stamp, StreamedFormat,
};

use crate::{Analysis, Document, FormatId, Unreadable};

/// How far below a document that is a folder its files are followed.
const FOLDER_DEPTH: usize = 2;

/// One version of a streamed document. Two that are equal read the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamped {
    document: Document,
    stamps: Result<Vec<(PathBuf, Stamp)>, ReadError>,
    locale: Locale,
}

impl Analysis {
    /// `None` unless the document is streamed.
    pub fn stamped(&self, document: &Document) -> Option<Stamped> {
        let (db, path) = (&self.db, document.path());
        let is_folder = format_of(document)?.may_be_folder() && db.folder(path).entries(db).is_ok();
        let stamps =
            if is_folder { Ok(stamps_in(db, path, FOLDER_DEPTH)) } else { stamp(db, path).map(|one| vec![one]) };
        Some(Stamped { document: document.clone(), stamps, locale: db.locale() })
    }
}

impl Stamped {
    /// It takes as long as the file is large, so it is never called from a question to the workspace.
    pub fn read(&self, cancel: &Cancel) -> Result<Result<Inventory, Unreadable>, Cancelled> {
        let format = format_of(&self.document).expect("only a streamed document is stamped");
        match &self.stamps {
            Ok(_) => self.settle(format.read(self.document.path(), self.locale, cancel)),
            Err(error) => Ok(Err(Unreadable::new(error, self.document.language(), self.locale))),
        }
    }

    /// Tells a failure of the system as the document's being unreadable.
    pub fn settle<T>(&self, done: Result<T, Halt>) -> Result<Result<T, Unreadable>, Cancelled> {
        match done {
            Ok(done) => Ok(Ok(done)),
            Err(Halt::Cancelled) => Err(Cancelled),
            Err(Halt::Io(error)) => {
                Ok(Err(Unreadable::new(&ReadError::Other(error.to_string()), self.document.language(), self.locale)))
            }
        }
    }

    pub fn locale(&self) -> Locale {
        self.locale
    }
}

fn format_of(document: &Document) -> Option<&'static dyn StreamedFormat> {
    document.format().and_then(FormatId::streamed)
}

fn stamp(db: &dyn Db, path: &Path) -> Result<(PathBuf, Stamp), ReadError> {
    db.media(path, MediaDepth::Stamp).facts(db).clone().map(|facts| (path.to_owned(), facts.stamp))
}

fn stamps_in(db: &dyn Db, folder: &Path, depth: usize) -> Vec<(PathBuf, Stamp)> {
    let mut stamps = Vec::new();
    for entry in db.folder(folder).entries(db).iter().flatten() {
        let path = folder.join(&entry.name);
        match entry.kind {
            EntryKind::File => stamps.extend(stamp(db, &path).ok()),
            EntryKind::Folder if depth > 1 => stamps.extend(stamps_in(db, &path, depth - 1)),
            EntryKind::Folder => {}
        }
    }
    stamps
}
