//! `mesa parte` and `mesa funde`: a pliego's sections, out to files of their own and back.

use std::path::PathBuf;

use retablo_base::{Db, File};

/// Texts have `\n` line breaks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rearrangement {
    pub text: String,
    /// Files to create. None exists yet.
    pub created: Vec<(PathBuf, String)>,
    /// Files whose lines are now in the pliego. They are left on the disk.
    pub absorbed: Vec<PathBuf>,
}

/// The error is a sentence for the author.
pub fn split(_db: &dyn Db, _file: File) -> Result<Rearrangement, String> {
    Err(String::new())
}

/// The error is a sentence for the author.
pub fn merge(_db: &dyn Db, _file: File) -> Result<Rearrangement, String> {
    Err(String::new())
}
