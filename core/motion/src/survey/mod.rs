//! A whole file as an editor needs it: every line with its reading, and every name with what it names.

mod resolve;

use std::ops::Range;

use retablo_base::{Access, Db, File, TextRange, TextSize};

use crate::body::Body;
use crate::file::{self, Analysis};
use crate::grammar::{Parsed, Reading, Role};
use crate::scope::Level;
use crate::syntax::Line;

pub struct Survey<'a> {
    pub text: &'a str,
    pub analysis: &'a Analysis,
    pub rows: Vec<Row<'a>>,
    /// In the order of the text.
    pub uses: Vec<Use<'a>>,
}

/// A line of code. It refers to others by their index among the rows.
pub struct Row<'a> {
    pub line: &'a Line,
    /// Where its item starts.
    origin: TextSize,
    /// `None` under a character who is not in the cast.
    pub reading: Option<&'a Reading>,
    /// Whose line it is. Outside a scene the name is empty.
    pub actor: Option<&'a str>,
    pub in_cast: bool,
    /// The header of the function that it is in, or is.
    pub function: Option<usize>,
    pub parent: Option<usize>,
    /// The first row past its block.
    pub block_end: usize,
    /// Its own among [`Survey::uses`].
    uses: Range<usize>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity<'a> {
    Character(&'a str),
    /// Every `define` of one name, though only the last plays.
    Function {
        actor: &'a str,
        name: &'a str,
    },
    Variable {
        actor: &'a str,
        name: &'a str,
    },
    /// A parameter or a variable of the function whose header is this row.
    Local {
        function: usize,
        name: &'a str,
    },
    Library {
        body: Body,
        function: &'a str,
        parameter: Option<&'a str>,
    },
    /// Who plays a part, as `rose` does.
    Person(&'a str),
    /// A thing, a seat, or another word that stands for itself.
    Word(&'a str),
}

#[derive(Clone, Debug)]
pub struct Use<'a> {
    pub entity: Entity<'a>,
    pub access: Access,
    pub row: usize,
    pub tokens: Range<usize>,
    pub range: TextRange,
    /// It is an `other`, which reads a variable without saying its name.
    pub is_implied: bool,
}

impl<'a> Survey<'a> {
    pub fn of(db: &'a dyn Db, file: File) -> Self {
        let analysis = file::analyse(db, file);
        let mut rows: Vec<Row<'a>> = Vec::new();
        for (placed, readings) in analysis.items.iter().zip(file::readings(db, file)) {
            db.unwind_if_revision_cancelled();
            let first = rows.len();
            let mut open: Vec<usize> = Vec::new();
            for (index, line) in placed.item.lines.iter().enumerate() {
                while open.pop_if(|header| rows[*header].block_end <= first + index).is_some() {}
                let read = readings.get(&index);
                let actor = read.and_then(|read| match &read.level {
                    Level::Actor(name) => Some(&**name),
                    Level::Scene => Some(line.word(0)).filter(|name| analysis.context.actors.contains_key(*name)),
                    Level::Cast => None,
                });
                // The lines under a misspelt `define` know what it is.
                let defines = read.is_some_and(|read| read.reading.roles.first() == Some(&Role::Keyword("define")))
                    || readings.get(&(index + 1)).is_some_and(|next| next.header == Some(index));
                let header = if defines { Some(index) } else { read.and_then(|read| read.header) };
                rows.push(Row {
                    line,
                    origin: placed.range.start(),
                    reading: read.map(|read| &read.reading),
                    actor,
                    in_cast: read.is_some_and(|read| read.level == Level::Cast),
                    function: header.map(|header| first + header),
                    parent: open.last().copied(),
                    block_end: first + line.block_end,
                    uses: 0..0,
                });
                open.push(first + index);
            }
        }
        let uses = resolve::uses(&analysis.context, &mut rows);
        Self { text: file.text(db), analysis, rows, uses }
    }

    pub fn uses_in(&self, row: &Row<'_>) -> &[Use<'a>] {
        &self.uses[row.uses.clone()]
    }

    /// The name that the cursor is in, or else touches.
    pub fn use_at(&self, cursor: TextSize) -> Option<&Use<'a>> {
        let begun = self.uses.partition_point(|one| one.range.start() <= cursor);
        self.uses[..begun].last().filter(|one| one.range.contains_inclusive(cursor))
    }

    /// Wherever its name is said.
    pub fn uses_of(&self, entity: Entity<'a>) -> impl DoubleEndedIterator<Item = &Use<'a>> {
        self.uses.iter().filter(move |one| one.entity == entity && !one.is_implied)
    }

    /// Where it gets its name; for what is never declared, where it is first said.
    pub fn declaration(&self, entity: Entity<'a>) -> Option<&Use<'a>> {
        let mut declarations = self.uses_of(entity).filter(|one| one.access == Access::Declaration);
        let found =
            if matches!(entity, Entity::Function { .. }) { declarations.next_back() } else { declarations.next() };
        found.or_else(|| self.uses_of(entity).next())
    }

    pub fn is_parameter(&self, entity: Entity<'_>) -> bool {
        matches!(entity, Entity::Local { function, .. }
            if self.uses_in(&self.rows[function]).iter().any(|one| one.entity == entity))
    }

    /// A row's code, and its block if it has one.
    pub fn extent(&self, row: usize) -> TextRange {
        let (first, last) = (&self.rows[row], &self.rows[self.rows[row].block_end - 1]);
        first.code().cover(if first.block_end > row + 1 { last.whole() } else { last.code() })
    }

    /// A row, then each header that it is under.
    pub fn outwards(&self, row: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(row), |&row| self.rows[row].parent)
    }

    /// The row's number in the text, from 1.
    pub fn line_number(&self, row: usize) -> usize {
        self.text[..self.rows[row].code().start().into()].matches('\n').count() + 1
    }
}

impl<'a> Row<'a> {
    /// Without indentation or comment.
    pub fn code(&self) -> TextRange {
        self.line.code() + self.origin
    }

    pub fn whole(&self) -> TextRange {
        self.line.whole + self.origin
    }

    /// Of at least one token.
    pub fn range(&self, tokens: Range<usize>) -> TextRange {
        self.line.tokens[tokens.start].range.cover(self.line.tokens[tokens.end - 1].range) + self.origin
    }

    /// `None` where an error kept the token from being read.
    pub fn role(&self, token: usize) -> Option<&'a Role> {
        let reading = self.reading?;
        // The values of a function whose header has an error are passed over as words.
        reading.roles.get(token).filter(|role| !(reading.leans_on_error && **role == Role::Word))
    }

    pub fn parsed(&self) -> Option<&'a Parsed> {
        self.reading?.result.as_ref().ok()
    }

    pub fn body(&self) -> Body {
        self.reading.map_or(Body::Person, |reading| reading.body)
    }
}

impl<'a> Entity<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::Character(name) | Self::Person(name) | Self::Word(name) => name,
            Self::Function { name, .. } | Self::Variable { name, .. } | Self::Local { name, .. } => name,
            Self::Library { function, parameter, .. } => parameter.unwrap_or(function),
        }
    }
}
