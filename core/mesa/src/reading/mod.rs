//! What an editor lays over the text.

mod tokens;

use retablo_base::{Db, File, Reader, Token};

use crate::Mesa;

impl Reader for Mesa {
    fn tokens(&self, db: &dyn Db, file: File) -> Vec<Token> {
        tokens::tokens(db, file)
    }
}
