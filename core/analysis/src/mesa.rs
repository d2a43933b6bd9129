//! What the `mesa` commands ask of a pliego.

pub use retablo_animatic::{Review, review};
use retablo_base::{Db, File};
pub use retablo_mesa::tools;

use crate::{Analysis, Document};

impl Analysis {
    /// Applies one of [`tools`] to a document. `None` if it cannot be read.
    pub fn with_pliego<T>(&self, document: &Document, tool: impl FnOnce(&dyn Db, File) -> T) -> Option<T> {
        Some(tool(&self.db, self.readable(document)?))
    }
}
