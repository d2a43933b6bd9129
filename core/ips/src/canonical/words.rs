//! Tokens that own their comments, so that a comment goes wherever its token does.

use std::borrow::Cow;

use retablo_base::{Db, File, TextRange, TextSize};

use crate::items::{items, parse};
use crate::syntax::{Kind, Role, lex};

#[derive(Clone)]
pub struct Word<'a> {
    pub text: Cow<'a, str>,
    pub kind: Kind,
    pub role: Role,
    pub before: Break,
    /// The comments between it and the line of the token before.
    pub leading: Vec<&'a str>,
    /// The comments that start on its line, after it.
    pub trailing: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    None,
    Line,
    Blank,
}

impl<'a> Word<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, kind: Kind) -> Self {
        let (leading, trailing) = Default::default();
        Self { text: text.into(), kind, role: Role::Other, before: Break::None, leading, trailing }
    }

    pub fn has_comments(&self) -> bool {
        !self.leading.is_empty() || !self.trailing.is_empty()
    }
}

/// A whole file. The last word is the asset's closing brace.
pub struct Words<'a> {
    pub all: Vec<Word<'a>>,
    ranges: Vec<TextRange>,
    /// The comments below the asset.
    after: Vec<&'a str>,
}

impl<'a> Words<'a> {
    pub fn of(db: &'a dyn Db, file: File) -> Option<Self> {
        let text = file.text(db);
        let lexed = lex(text);
        let closer = lexed.iter().rfind(|token| token.kind != Kind::Comment)?;
        let tokens = items(db, file).placed.iter().flat_map(|placed| {
            let tokens = parse(db, placed.item).tokens.iter();
            tokens.map(|&(token, role)| (token.range + placed.range.start(), token.kind, role))
        });
        let (ranges, all) = tokens
            .chain([(closer.range, closer.kind, Role::Block)])
            .map(|(range, kind, role)| (range, Word { role, ..Word::new(&text[range], kind) }))
            .unzip();
        let mut words = Self { all, ranges, after: Vec::new() };
        let mut line_end = None;
        for token in &lexed {
            let start = token.range.start();
            line_end = line_end.filter(|&end| !text[TextRange::new(end, start)].contains('\n'));
            if token.kind != Kind::Comment {
                line_end = Some(token.range.end());
                continue;
            }
            let next = words.position(start);
            let owner = match (line_end, next.checked_sub(1)) {
                (Some(_), Some(previous)) => &mut words.all[previous].trailing,
                _ => words.all.get_mut(next).map_or(&mut words.after, |word| &mut word.leading),
            };
            owner.push(&text[token.range]);
            // A comment of several lines ends the token's line too.
            line_end = line_end.and(Some(start));
        }
        Some(words)
    }

    /// Of the first word that starts at or after `offset`.
    pub fn position(&self, offset: TextSize) -> usize {
        self.ranges.partition_point(|range| range.start() < offset)
    }

    /// The text of `output` and the end of the file, written so that each comment keeps its owner.
    pub fn finish(&self, mut output: Vec<Word<'a>>) -> String {
        output.extend(self.all.last().map(|closer| Word { before: Break::Line, ..closer.clone() }));
        let mut text = String::new();
        let mut least = Break::None;
        for word in &output {
            let own_line = if word.leading.is_empty() { Break::None } else { Break::Line };
            text += match word.before.max(least).max(own_line) {
                Break::None => " ",
                Break::Line => "\n",
                Break::Blank => "\n\n",
            };
            text.extend(word.leading.iter().flat_map(|&comment| [comment, "\n"]));
            text += &word.text;
            text.extend(word.trailing.iter().flat_map(|&comment| [" ", comment]));
            let ends_line = word.trailing.last().is_some_and(|comment| comment.starts_with("//"));
            least = if ends_line { Break::Line } else { Break::None };
        }
        text.extend(self.after.iter().flat_map(|&comment| ["\n", comment]));
        text.trim_start().to_owned()
    }
}
