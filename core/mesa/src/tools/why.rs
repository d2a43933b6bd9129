//! `mesa por-que`: each decision, with its authority and its line.

use retablo_base::{Db, Explanation, File, TextSize};

/// Of the whole film, or of the beat that has that id or holds that line. The error is a sentence for the author.
pub fn report(_db: &dyn Db, _file: File, _beat: Option<&str>) -> Result<String, String> {
    Ok(String::new())
}

/// The decisions of the clip whose head is at `offset`.
pub fn at_head(_db: &dyn Db, _file: File, _offset: TextSize) -> Option<Explanation> {
    None
}
