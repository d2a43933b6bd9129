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
use crate::names::Origin;
use crate::scope::{Level, Scope};
use crate::syntax::{self, Item, Token, TokenKind};

/// The line at a position, with all that it can name. Every range is in the file.
pub struct Site<'a> {
    pub analysis: &'a Analysis,
    pub text: &'a str,
    /// Without its break.
    line: TextRange,
    pub tokens: Vec<Token>,
    pub scope: Scope,
}

impl<'a> Site<'a> {
    pub fn at(db: &'a dyn Db, file: File, cursor: TextSize) -> Option<Self> {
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

    pub fn in_comment(&self, cursor: TextSize) -> bool {
        let line = &self.text[self.line];
        line.get(syntax::code_length(line)..(cursor - self.line.start()).into())
            .is_some_and(|after| after.contains('#'))
    }

    /// The index of the token that the cursor is in, or else touches. A word wins over a symbol.
    fn token_at(&self, cursor: TextSize) -> Option<usize> {
        let inside = |token: &Token| token.range.contains(cursor) && token.kind != TokenKind::Symbol;
        let touched = |token: &Token| token.range.contains_inclusive(cursor);
        self.tokens.iter().position(inside).or_else(|| self.tokens.iter().position(touched))
    }

    /// Whose line it is. At a scene's own level, the line itself says.
    pub fn actor(&self) -> &str {
        match &self.scope.level {
            Level::Actor(name) => name,
            Level::Scene | Level::Cast => self.tokens.first().map_or("", |token| &token.text),
        }
    }

    /// Where a variable that this line can read gets its name. A default reads only the parameters before it.
    fn variable_origin(&self, name: &str, at: TextSize) -> Option<Origin<'a>> {
        let index = self.analysis.item_before(self.line.start())?;
        let placed = &self.analysis.items[index];
        let header = match self.tokens.first() {
            Some(first) if &*first.text == "define" => {
                placed.item.line_at((self.line.start() - placed.range.start()).into())
            }
            _ => self.scope.header,
        };
        let own = header.and_then(|header| placed.local(header, name));
        // `x = x + 1` in a function reads the top level's `x` the first time.
        let is_set = |own: &Origin<'_>| match own.line().is_assignment() {
            true => own.name().start() == at || own.code().end() <= at,
            false => own.name().start() <= at,
        };
        own.filter(is_set).or_else(|| self.analysis.variable(self.actor(), name))
    }
}
