//! What an editor lays over the text.

mod enclosing;
mod folds;
mod swatches;
mod tokens;

use retablo_base::{Db, File, Fold, Inlay, Reader, Signature, Swatch, TextRange, TextSize, Token};

use crate::{Mesa, editor};

impl Reader for Mesa {
    fn tokens(&self, db: &dyn Db, file: File) -> Vec<Token> {
        tokens::tokens(db, file)
    }

    fn folds(&self, db: &dyn Db, file: File) -> Vec<Fold> {
        folds::folds(db, file)
    }

    fn enclosing(&self, db: &dyn Db, file: File, cursor: TextSize) -> Vec<TextRange> {
        enclosing::enclosing(db, file, cursor)
    }

    fn signatures(&self, db: &dyn Db, file: File, cursor: TextSize) -> Vec<Signature> {
        editor::signatures(db, file, cursor)
    }

    fn signature_triggers(&self) -> &'static [char] {
        &[':', '·', '*', '>']
    }

    fn swatches(&self, db: &dyn Db, file: File) -> Vec<Swatch> {
        swatches::swatches(db, file)
    }

    fn spell_color(&self, db: &dyn Db, file: File, range: TextRange, rgba: [u8; 4]) -> Vec<String> {
        swatches::spell_color(db, file, range, rgba)
    }

    fn inlays(&self, db: &dyn Db, file: File, range: TextRange) -> Vec<Inlay> {
        editor::inlays(db, file, range)
    }
}
