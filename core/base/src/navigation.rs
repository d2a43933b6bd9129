//! Names and the files that hold them: where they are defined, used and renamed.

use std::path::PathBuf;

use crate::{Db, File, TextEdit, TextRange, TextSize};

/// Each `file` is readable, and each offset is a character boundary within it.
pub trait Navigator: Send + Sync {
    /// Where the name at the cursor gets its meaning. On a definition, that is itself.
    fn definition(&self, _db: &dyn Db, _file: File, _cursor: TextSize) -> Option<Definition> {
        None
    }

    /// Every place in `file` that names what `definition` defines, in the order of the text.
    fn mentions(&self, _db: &dyn Db, _file: File, _definition: &Definition) -> Vec<Mention> {
        Vec::new()
    }

    /// The text that renaming at the cursor would replace, or why it cannot be renamed. `None` off any name.
    fn renamable(&self, _db: &dyn Db, _file: File, _cursor: TextSize) -> Option<Result<TextRange, String>> {
        None
    }

    /// Renames in all of `project`: the readable files of this language that the workspace has, `file`
    /// among them. A name that would collide or change the meaning is refused, with the reason.
    fn rename(
        &self,
        _db: &dyn Db,
        _file: File,
        _cursor: TextSize,
        _name: &str,
        _project: &[File],
    ) -> Result<Change, String> {
        Ok(Change::default())
    }

    /// The edits that keep `file`'s paths pointing at the same things once `moves` are made.
    /// `file` may itself be among what moves.
    fn follow_moves(&self, _db: &dyn Db, _file: File, _moves: &[Move]) -> Vec<TextEdit> {
        Vec::new()
    }

    /// The same for the files that serve `file` and are no sources. Each section that it imports is
    /// listed, even with no edits; a file that is found by `file`'s own name moves with it.
    fn bring_along(&self, _db: &dyn Db, _file: File, _moves: &[Move]) -> Change {
        Change::default()
    }

    /// The texts that name a file which exists.
    fn links(&self, _db: &dyn Db, _file: File) -> Vec<Link> {
        Vec::new()
    }

    /// What the file declares, as a tree in the order of the text.
    fn symbols(&self, _db: &dyn Db, _file: File) -> Vec<Symbol> {
        Vec::new()
    }
}

/// `home` and `name` together tell one thing from every other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// The name that was asked about, which may be several words.
    pub origin: TextRange,
    pub home: Home,
    /// The name where it is defined, and all of its definition. Both are in `home`, and both are
    /// empty at 0 for what is a whole file, such as a sound.
    pub name: TextRange,
    pub whole: TextRange,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Home {
    File(PathBuf),
    /// Source that is built into retablo. `name` is a file's name, with its extension.
    Library {
        name: &'static str,
        text: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention {
    pub range: TextRange,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Declaration,
    Read,
    Write,
}

/// Edits to several files, by the paths that they have now, and then files to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    pub edits: Vec<(PathBuf, Vec<TextEdit>)>,
    pub moves: Vec<Move>,
}

/// A file or a folder, by absolute paths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Move {
    /// Where `path` is once `moves` are made.
    pub fn destination(moves: &[Self], path: &std::path::Path) -> PathBuf {
        let moved = |one: &Self| Some(one.to.iter().chain(path.strip_prefix(&one.from).ok()?).collect());
        moves.iter().find_map(moved).unwrap_or_else(|| path.to_owned())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub range: TextRange,
    pub target: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// Never blank.
    pub label: String,
    pub detail: Option<String>,
    pub kind: SymbolKind,
    /// Lies within `whole`.
    pub name: TextRange,
    pub whole: TextRange,
    pub children: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Function,
    Constant,
    Variable,
    Input,
    Output,
    Palette,
    /// An imported prop or file.
    Part,
    /// One of a cast, or a speaker.
    Character,
    /// A thing on a stage or on the table.
    Piece,
    /// A chapter, or another division of a file.
    Section,
    Scene,
    /// A clip, or a block that has no name.
    Block,
}
