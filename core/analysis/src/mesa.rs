//! What the `mesa` commands ask of a pliego.

use std::path::Path;

pub use retablo_animatic::{Review, review};
use retablo_base::{Db, File};
pub use retablo_mesa::tools;
pub use retablo_portable::package;

use crate::{Analysis, Document};

/// What a package of a pliego would hold. It needs two languages, since `.ips` pieces import others.
pub fn survey(db: &dyn Db, pliego: File) -> package::Survey {
    package::Survey::of(db, pliego, &retablo_ips::Ips)
}

impl Analysis {
    /// Applies one of [`tools`] to a file of a film that is no document, such as a card.
    pub fn with_path<T>(&self, path: &Path, tool: impl FnOnce(&dyn Db, File) -> T) -> T {
        tool(&self.db, self.db.file(path))
    }

    /// Applies one of [`tools`] to a document. `None` if it cannot be read.
    pub fn with_pliego<T>(&self, document: &Document, tool: impl FnOnce(&dyn Db, File) -> T) -> Option<T> {
        Some(tool(&self.db, self.readable(document)?))
    }
}
