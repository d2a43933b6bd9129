//! `mesa indice`: the census of names and ambiguities.

use retablo_base::{Db, File};

pub fn report(_db: &dyn Db, _file: File) -> String {
    String::new()
}
