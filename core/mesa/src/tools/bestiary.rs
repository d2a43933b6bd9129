//! `mesa bestiario`: the pieces that a pliego can see.

use retablo_base::{Db, File};

pub fn report(_db: &dyn Db, _file: File) -> String {
    String::new()
}
