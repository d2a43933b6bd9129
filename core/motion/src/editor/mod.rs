//! What an editor asks at a position, and what `explain` asks of a word or a line.

mod completion;
mod describe;
pub mod glossary;
mod hover;

use retablo_base::{Db, File, TextRange, TextSize, offset};

pub use self::completion::completions;
pub use self::hover::{explain, explain_line, hover};
use crate::check;
use crate::file::{Analysis, analyse};
use crate::scope::Scope;
use crate::syntax::{self, Item, Token};

/// The line at a position, with all that it can name. Every range is in the file.
struct Site<'a> {
    analysis: &'a Analysis,
    text: &'a str,
    /// Without its break.
    line: TextRange,
    tokens: Vec<Token>,
    scope: Scope,
}

impl<'a> Site<'a> {
    fn at(db: &'a dyn Db, file: File, cursor: TextSize) -> Option<Self> {
        let (analysis, text, at) = (analyse(db, file), file.text(db), usize::from(cursor));
        let start = text[..at].rfind('\n').map_or(0, |before| before + 1);
        let end = text[at..].find('\n').map_or(text.len(), |after| at + after);
        let tokens = syntax::tokens(&text[start..end], offset(start));
        let index = analysis.item_before(offset(start));
        let placed = index.map(|index| &analysis.items[index]);
        let from = placed.map_or(start, |placed| placed.range.start().into());
        let context = analysis.context_before(index.unwrap_or(0));
        let scope = match placed {
            Some(placed) if !tokens.is_empty() => {
                check::scope_of(&placed.item, context, placed.item.line_at(start - from)?)
            }
            // A blank line is in no item, so a word is put at the cursor to see which block it would join.
            _ => {
                let to = placed.map_or(end, |placed| end.max(placed.range.end().into()));
                let item = Item::parse(&[&text[from..at], "_", &text[end..to]].concat());
                check::scope_of(&item, context, item.line_at(at - from)?)
            }
        };
        Some(Self { analysis, text, line: retablo_base::range(start, end), tokens, scope: scope? })
    }
}
