//! Questions about what an editor lays over a text.

use retablo_base::{Fold, Illustration, Inlay, Signature, Swatch, TextRange, TextSize, Token};

use crate::{Analysis, Document};

impl Analysis {
    pub fn tokens(&self, document: &Document) -> Vec<Token> {
        self.with(document, |language, db, file| language.tokens(db, file))
    }

    pub fn folds(&self, document: &Document) -> Vec<Fold> {
        self.with(document, |language, db, file| language.folds(db, file))
    }

    /// From the narrowest outwards.
    pub fn enclosing(&self, document: &Document, cursor: TextSize) -> Vec<TextRange> {
        self.with(document, |language, db, file| language.enclosing(db, file, cursor))
    }

    pub fn signatures(&self, document: &Document, cursor: TextSize) -> Vec<Signature> {
        self.with(document, |language, db, file| language.signatures(db, file, cursor))
    }

    pub fn swatches(&self, document: &Document) -> Vec<Swatch> {
        self.with(document, |language, db, file| language.swatches(db, file))
    }

    pub fn spell_color(&self, document: &Document, range: TextRange, rgba: [u8; 4]) -> Vec<String> {
        self.with(document, |language, db, file| language.spell_color(db, file, range, rgba))
    }

    /// Those that need no run.
    pub fn inlays(&self, document: &Document, range: TextRange) -> Vec<Inlay> {
        self.with(document, |language, db, file| language.inlays(db, file, range))
    }

    pub fn illustration(&self, document: &Document, cursor: TextSize) -> Option<Illustration> {
        self.with(document, |language, db, file| language.illustration(db, file, cursor))
    }
}
