//! A file as a row of tokens, for what its trees cannot show because it does not parse.

use std::cell::OnceCell;

use retablo_base::{Db, File, TextRange, TextSize};

use crate::items::items;
use crate::syntax::{Kind, Token};

/// How many tokens are searched for the call around an argument.
const LONGEST_CALL: usize = 256;

pub(super) struct Words<'a> {
    pub text: &'a str,
    tokens: &'a [Token],
    /// The first token of each line.
    lines: OnceCell<Vec<usize>>,
}

impl<'a> Words<'a> {
    pub fn of(db: &'a dyn Db, file: File) -> Self {
        Self { text: file.text(db), tokens: &items(db, file).tokens, lines: OnceCell::new() }
    }

    /// A number that the tokens of one line share.
    pub fn line(&self, at: usize) -> usize {
        let firsts = || (0..self.tokens.len()).filter(|&at| self.starts_line(at, 0)).collect();
        self.lines.get_or_init(firsts).partition_point(|&first| first <= at)
    }

    /// Empty before the first token and after the last.
    pub fn word(&self, at: usize, step: isize) -> &'a str {
        self.token(at, step).map_or("", |token| &self.text[token.range])
    }

    pub fn kind(&self, at: usize, step: isize) -> Kind {
        self.token(at, step).map_or(Kind::End, |token| token.kind)
    }

    pub fn starts_line(&self, at: usize, step: isize) -> bool {
        self.token(at, step).is_none_or(|token| token.indent.is_some())
    }

    fn token(&self, at: usize, step: isize) -> Option<&Token> {
        self.tokens.get(at.checked_add_signed(step)?)
    }

    /// The first token that starts at `offset` or later.
    pub fn position(&self, offset: TextSize) -> usize {
        self.tokens.partition_point(|token| token.range.start() < offset)
    }

    pub fn occurrences(&self, word: &str) -> impl Iterator<Item = usize> {
        // Most files lack the word, and a search of the text tells that far sooner.
        let searched = if self.text.contains(word) { self.tokens.len() } else { 0 };
        (0..searched).filter(move |&at| self.word(at, 0) == word)
    }

    pub fn range(&self, first: usize, last: usize) -> TextRange {
        self.tokens[first].range.cover(self.tokens[last].range)
    }

    /// If the token names an argument, the dotted name of what is called. For a layer's option, `layer`.
    pub fn labelled_call(&self, at: usize) -> Option<String> {
        if !matches!(self.kind(at, -1), Kind::OpenParen | Kind::Comma) || self.kind(at, 1) != Kind::Equals {
            return None;
        }
        let mut depth = 0;
        let opener = (0..at).rev().take(LONGEST_CALL).find(|&before| {
            depth += i32::from(self.kind(before, 0).is_closer()) - i32::from(self.kind(before, 0).is_opener());
            depth < 0
        })?;
        if self.word(opener, -2) == "layer" {
            return Some("layer".to_owned());
        }
        let is_dotted = self.kind(opener, -2) == Kind::Dot;
        Some((if is_dotted { -3 } else { -1 }..0).map(|step| self.word(opener, step)).collect())
    }
}
