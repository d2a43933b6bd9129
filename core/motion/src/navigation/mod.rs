//! Where names are defined and used, and how they are renamed. A file names no other, so all of it stays in one.

mod definition;
mod rename;
mod symbols;

use retablo_base::{Change, Db, Definition, File, Mention, Navigator, Symbol, TextRange, TextSize};

use crate::Motion;
use crate::survey::Survey;

impl Navigator for Motion {
    fn definition(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Definition> {
        definition::definition(&Survey::of(db, file), file.path(db), cursor)
    }

    fn mentions(&self, db: &dyn Db, file: File, definition: &Definition) -> Vec<Mention> {
        definition::mentions(db, file, definition)
    }

    fn renamable(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Result<TextRange, String>> {
        Some(rename::target(&Survey::of(db, file), cursor)?.map(|target| target.range))
    }

    fn rename(&self, db: &dyn Db, file: File, cursor: TextSize, name: &str, _: &[File]) -> Result<Change, String> {
        let edits = rename::rename(&Survey::of(db, file), cursor, name)?;
        Ok(Change { edits: vec![(file.path(db).to_owned(), edits)], moves: Vec::new() })
    }

    fn symbols(&self, db: &dyn Db, file: File) -> Vec<Symbol> {
        symbols::symbols(&Survey::of(db, file))
    }
}
