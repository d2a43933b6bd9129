//! Tokens, and the part that each plays once it is parsed.

use retablo_base::TextRange;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub range: TextRange,
    /// The columns of white space before it, if only that and comments precede it on its line.
    pub indent: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Comment,
    UnclosedComment,
    /// White space outside ASCII, which the language does not allow.
    OddSpace,
    /// An identifier, or a keyword that may also be one.
    Name,
    /// A keyword that can name nothing.
    Reserved,
    Integer,
    Float,
    Color,
    String,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Semicolon,
    Colon,
    Dot,
    DotDot,
    Arrow,
    Equals,
    Operator,
    Unknown,
    End,
}

/// What the grammar wanted where a token stands. Formatting and completion read this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Other,
    /// The first token of an item.
    Item,
    /// The first token of a statement.
    Statement,
    /// The first token of an operand.
    Operand,
    /// The one keyword that must come here.
    Keyword(&'static str),
    /// The name that is being declared.
    Declared,
    Type(TypeSlot),
    /// A `<` or `>` of a type.
    Angle,
    /// A brace of a block, as opposed to that of a value.
    Block,
    Unary,
    /// The `(` of a call or of parameters, or the `[` of an index.
    Suffix,
    Member,
    /// The `x16` of `size 16x16`.
    Height,
}

/// Where a type is written, which decides the types that are valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeSlot {
    Value,
    Constant,
    Input,
    Output,
    ListOutput,
    ListElement,
    /// Inside `sampler<…>` or `stepper<…>`.
    Described,
}

impl Kind {
    pub fn is_trivia(self) -> bool {
        matches!(self, Self::Comment | Self::UnclosedComment | Self::OddSpace)
    }

    pub fn is_word(self) -> bool {
        matches!(self, Self::Name | Self::Reserved)
    }

    pub fn is_opener(self) -> bool {
        matches!(self, Self::OpenParen | Self::OpenBracket | Self::OpenBrace)
    }

    pub fn is_closer(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBracket | Self::CloseBrace)
    }

    /// Whether an operand can end with it, `true` and `false` aside.
    pub fn ends_operand(self) -> bool {
        self.is_closer() || matches!(self, Self::Name | Self::Integer | Self::Float | Self::Color | Self::String)
    }
}

impl TypeSlot {
    /// The words that can start a type here.
    pub fn words(self) -> &'static [&'static str] {
        const VALUE: &[&str] =
            &["i32", "f32", "color", "vec2", "distribution", "sampler", "stepper", "list", "layer", "mask"];
        match self {
            Self::Value => VALUE,
            Self::Constant => &VALUE[..8],
            Self::ListElement => &VALUE[..7],
            Self::Described => &VALUE[..4],
            Self::Input => &["i32", "u32", "f32", "color"],
            Self::Output => &["point", "rect", "circle", "list", "mask", "layer"],
            Self::ListOutput => &["point", "rect", "circle"],
        }
    }
}
