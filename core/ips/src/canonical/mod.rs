//! The guide's full canonical form, which rewrites more than layout.

use retablo_base::{Db, File};

/// `None` if the file has errors.
pub fn canonical(_db: &dyn Db, _file: File) -> Option<String> {
    None
}
