//! What an editor lays over the text.

mod tokens;

use retablo_base::{Db, File, Reader, Token};

use crate::Motion;
use crate::survey::Survey;

impl Reader for Motion {
    fn tokens(&self, db: &dyn Db, file: File) -> Vec<Token> {
        tokens::tokens(&Survey::of(db, file))
    }
}
