//! What an editor lays over the text.

mod call;
mod enclosing;
mod folds;
mod inlays;
mod signatures;
mod swatches;
mod tokens;

use retablo_base::{Db, File, Fold, Inlay, Reader, Signature, Swatch, TextRange, TextSize, Token};

use crate::Ips;
use crate::items::items;
use crate::syntax::{ItemKind, Kind, lex};

impl Reader for Ips {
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
        signatures::signatures(db, file, cursor)
    }

    fn signature_triggers(&self) -> &'static [char] {
        &['(', ',']
    }

    fn swatches(&self, db: &dyn Db, file: File) -> Vec<Swatch> {
        swatches::swatches(db, file)
    }

    fn spell_color(&self, db: &dyn Db, file: File, range: TextRange, rgba: [u8; 4]) -> Vec<String> {
        swatches::spell_color(file.text(db), range, rgba)
    }

    fn inlays(&self, db: &dyn Db, file: File, range: TextRange) -> Vec<Inlay> {
        inlays::inlays(db, file, range)
    }
}

/// From the word `asset` to the last item, and the `}` after that if it is there.
pub fn asset(db: &dyn Db, file: File) -> Option<TextRange> {
    let placed = &items(db, file).placed;
    let header = placed.iter().find(|placed| placed.item.kind(db) == ItemKind::Header)?;
    let end = placed.last()?.range.end();
    let closer = lex(&file.text(db)[end.into()..]).into_iter().find(|token| token.kind == Kind::CloseBrace);
    Some(TextRange::new(header.whole(db).start(), closer.map_or(end, |closer| end + closer.range.end())))
}

fn is_comment(kind: Kind) -> bool {
    matches!(kind, Kind::Comment | Kind::UnclosedComment)
}
