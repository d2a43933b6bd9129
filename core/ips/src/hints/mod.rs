//! What is valid, but probably not what the author wants.

use retablo_base::{Db, Diagnostic, File};

pub fn all(_db: &dyn Db, _file: File) -> Vec<Diagnostic> {
    Vec::new()
}
