//! What an editor lays over the text. The language has no colours, so there are no swatches.

mod folds;
mod inlays;
mod selection;
mod signature;
mod tokens;

use retablo_base::{Db, File, Fold, Inlay, Reader, Signature, TextRange, TextSize, Token};

use crate::Motion;
use crate::survey::Survey;

impl Reader for Motion {
    fn tokens(&self, db: &dyn Db, file: File) -> Vec<Token> {
        tokens::tokens(&Survey::of(db, file))
    }

    fn folds(&self, db: &dyn Db, file: File) -> Vec<Fold> {
        folds::folds(&Survey::of(db, file))
    }

    fn enclosing(&self, db: &dyn Db, file: File, cursor: TextSize) -> Vec<TextRange> {
        selection::enclosing(&Survey::of(db, file), cursor)
    }

    fn signatures(&self, db: &dyn Db, file: File, cursor: TextSize) -> Vec<Signature> {
        signature::signatures(db, file, cursor).unwrap_or_default()
    }

    fn signature_triggers(&self) -> &'static [char] {
        &[' ']
    }

    fn inlays(&self, db: &dyn Db, file: File, range: TextRange) -> Vec<Inlay> {
        inlays::parameter_names(&Survey::of(db, file), range)
    }
}
