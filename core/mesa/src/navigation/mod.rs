//! Where names are defined and used, and how they are renamed.

mod definition;
mod index;
mod indexer;
mod paths;
mod proof;
mod rename;
mod spelling;
mod symbols;

use retablo_base::{
    Change, Db, Definition, File, Link, Mention, Move, Navigator, Symbol, TextEdit, TextRange, TextSize,
};

use crate::Mesa;

impl Navigator for Mesa {
    fn definition(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Definition> {
        definition::definition(db, file, cursor)
    }

    fn mentions(&self, db: &dyn Db, file: File, definition: &Definition) -> Vec<Mention> {
        definition::mentions(db, file, definition)
    }

    fn renamable(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Result<TextRange, String>> {
        rename::renamable(db, file, cursor)
    }

    fn rename(
        &self,
        db: &dyn Db,
        file: File,
        cursor: TextSize,
        name: &str,
        project: &[File],
    ) -> Result<Change, String> {
        rename::rename(db, file, cursor, name, project)
    }

    fn follow_moves(&self, db: &dyn Db, file: File, moves: &[Move]) -> Vec<TextEdit> {
        paths::follow_moves(db, file, moves)
    }

    fn bring_along(&self, db: &dyn Db, file: File, moves: &[Move]) -> Change {
        paths::bring_along(db, file, moves)
    }

    fn links(&self, db: &dyn Db, file: File) -> Vec<Link> {
        paths::links(db, file)
    }

    fn symbols(&self, db: &dyn Db, file: File) -> Vec<Symbol> {
        symbols::symbols(db, file)
    }
}
