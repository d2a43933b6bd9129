//! `mesa dura`: how long a film and its parts last.

use retablo_base::{Db, File};

pub fn report(_db: &dyn Db, _file: File) -> String {
    String::new()
}
