//! What an editor lays over a text to help in reading it.

use crate::{Db, Explanation, File, TextRange, TextSize};

/// Each `file` is readable, and each offset is a character boundary within it.
pub trait Reader: Send + Sync {
    /// In the order of the text, none overlapping and none empty. Punctuation has none.
    fn tokens(&self, _db: &dyn Db, _file: File) -> Vec<Token> {
        Vec::new()
    }

    fn folds(&self, _db: &dyn Db, _file: File) -> Vec<Fold> {
        Vec::new()
    }

    /// What holds the cursor, from the narrowest outwards. Each contains the one before.
    fn enclosing(&self, _db: &dyn Db, _file: File, _cursor: TextSize) -> Vec<TextRange> {
        Vec::new()
    }

    /// The forms that the call or line at the cursor may take, the likeliest first.
    fn signatures(&self, _db: &dyn Db, _file: File, _cursor: TextSize) -> Vec<Signature> {
        Vec::new()
    }

    /// The characters that should open [`Self::signatures`].
    fn signature_triggers(&self) -> &'static [char] {
        &[]
    }

    fn swatches(&self, _db: &dyn Db, _file: File) -> Vec<Swatch> {
        Vec::new()
    }

    /// What may replace the swatch at `range` when a picker chooses `rgba`, best first.
    fn spell_color(&self, _db: &dyn Db, _file: File, _range: TextRange, _rgba: [u8; 4]) -> Vec<String> {
        Vec::new()
    }

    /// Those within `range` that need no run. [`crate::Run::inlays`] and [`crate::Work::inlays`] have the others.
    fn inlays(&self, _db: &dyn Db, _file: File, _range: TextRange) -> Vec<Inlay> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub range: TextRange,
    pub class: TokenClass,
    pub is_declaration: bool,
    /// The language or its library gives it, not the author.
    pub is_builtin: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum TokenClass {
    Comment,
    Keyword,
    Operator,
    /// With its unit, and a colour literal.
    Number,
    /// Quoted text, a path, and speech.
    String,
    /// A word of a closed vocabulary.
    Word,
    Type,
    /// A helper, a move, or a verb.
    Function,
    Parameter,
    Variable,
    Constant,
    /// A field, a part of a body, or an argument's label.
    Member,
    /// A character, a piece or an imported part.
    Name,
    /// The title of a chapter or a scene.
    Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    /// From within its first line, which stays in sight, to within the last line that it hides.
    pub range: TextRange,
    pub kind: FoldKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    Block,
    Comment,
    Imports,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub label: String,
    /// Each parameter's bytes in `label`, and a sentence about it, which may be empty.
    pub parameters: Vec<(TextRange, String)>,
    pub active: Option<usize>,
    pub explanation: Option<Explanation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swatch {
    pub range: TextRange,
    pub rgba: [u8; 4],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inlay {
    pub at: TextSize,
    /// With no padding.
    pub label: String,
    pub kind: InlayKind,
    pub tooltip: Option<String>,
}

/// Each has a switch of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InlayKind {
    Type,
    ParameterName,
    /// What a `to` rolled for the seed on show.
    Roll,
    /// When a line of a move ends.
    LineEnd,
    /// When a beat starts, and how long it lasts.
    BeatTime,
}
