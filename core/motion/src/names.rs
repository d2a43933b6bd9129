//! Where each function, variable and character of a file gets its name.

use retablo_base::TextRange;

use crate::file::{Analysis, Placed};
use crate::program::Name;
use crate::syntax::Line;

/// A token that gives something its name, or a variable another value.
#[derive(Debug, PartialEq)]
pub struct Naming {
    pub named: Named,
    pub actor: Name,
    /// An index among the lines of its item, and one among that line's tokens.
    pub line: usize,
    pub token: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Character,
    Function,
    /// A function's own, parameters included, has the index of that function's header.
    Variable {
        header: Option<usize>,
    },
}

/// A naming, whose ranges are in the file.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub placed: &'a Placed,
    pub naming: &'a Naming,
}

impl Analysis {
    pub fn origins(&self) -> impl DoubleEndedIterator<Item = Origin<'_>> {
        self.items.iter().flat_map(Placed::origins)
    }

    /// The last of its name, which is the one that plays.
    pub fn function(&self, actor: &str, name: &str) -> Option<Origin<'_>> {
        self.origins().rfind(|origin| origin.is(Named::Function, name) && &*origin.naming.actor == actor)
    }

    /// The first assignment of a top-level variable.
    pub fn variable(&self, actor: &str, name: &str) -> Option<Origin<'_>> {
        self.origins()
            .find(|origin| origin.is(Named::Variable { header: None }, name) && &*origin.naming.actor == actor)
    }
}

impl Placed {
    /// A parameter, or else the first assignment of a variable, of the function with this header.
    pub fn local(&self, header: usize, name: &str) -> Option<Origin<'_>> {
        self.origins().find(|origin| origin.is(Named::Variable { header: Some(header) }, name))
    }

    pub fn origins(&self) -> impl DoubleEndedIterator<Item = Origin<'_>> {
        self.checked.namings.iter().map(|naming| Origin { placed: self, naming })
    }
}

impl<'a> Origin<'a> {
    pub fn line(self) -> &'a Line {
        &self.placed.item.lines[self.naming.line]
    }

    pub fn word(self) -> &'a str {
        self.line().word(self.naming.token)
    }

    pub fn name(self) -> TextRange {
        self.line().tokens[self.naming.token].range + self.placed.range.start()
    }

    pub fn code(self) -> TextRange {
        self.line().code() + self.placed.range.start()
    }

    fn is(self, named: Named, name: &str) -> bool {
        self.naming.named == named && self.word() == name
    }
}
