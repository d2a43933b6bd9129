//! `mesa cuenta`: a pliego told in prose.

use retablo_base::{Db, File};

pub fn report(_db: &dyn Db, _file: File) -> String {
    String::new()
}
