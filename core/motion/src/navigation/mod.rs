//! Where names are defined and used, and how they are renamed.

use retablo_base::{Db, Definition, File, Navigator, TextSize};

use crate::Motion;

impl Navigator for Motion {
    fn definition(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Definition> {
        crate::editor::definition(db, file, cursor)
    }
}
