//! The tree of one item. Ranges count from the item's start, and a name is its range.

use retablo_base::TextRange;

use crate::types::{InputType, OutputType, Type};

pub type Name = TextRange;

#[derive(Debug, PartialEq)]
pub enum Declaration {
    Import {
        alias: Name,
        path: Option<(String, TextRange)>,
    },
    Header {
        name: Option<Name>,
    },
    Size(Option<[(u64, TextRange); 2]>),
    Origin([Expr; 2]),
    Input {
        ty: Option<(InputType, TextRange)>,
        name: Name,
        default: Expr,
    },
    Output {
        ty: OutputType,
        name: Name,
    },
    Palette {
        name: Name,
        list: Expr,
    },
    Constant {
        ty: Type,
        name: Name,
        value: Expr,
    },
    Function(Function),
    /// Not understood. It may have been meant to declare any name in it.
    Broken,
}

#[derive(Debug, PartialEq)]
pub struct Function {
    pub name: Name,
    pub is_draw: bool,
    pub parameters: Vec<(Name, Type)>,
    /// The parameters were read whole, so calls can be held to them.
    pub is_callable: bool,
    pub result: Type,
    pub body: Vec<Statement>,
}

#[derive(Debug, PartialEq)]
pub struct Statement {
    pub kind: StatementKind,
    /// Up to its block, if it has one.
    pub head: TextRange,
}

#[derive(Debug, PartialEq)]
pub enum StatementKind {
    Assign {
        ty: Option<Type>,
        name: Name,
        value: Expr,
    },
    /// An assignment to a member or an element, which is never valid.
    AssignInto {
        target: Expr,
        value: Expr,
    },
    Expr(Expr),
    If {
        arms: Vec<(Expr, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    While {
        condition: Expr,
        body: Vec<Statement>,
    },
    For {
        counter: Option<Name>,
        start: Expr,
        end: Expr,
        body: Vec<Statement>,
    },
    Layer {
        name: Name,
        options: Vec<Argument>,
        body: Vec<Statement>,
    },
    Clip {
        mask: Expr,
        body: Vec<Statement>,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    /// Not understood, but for the block that followed it.
    Broken(Vec<Statement>),
}

#[derive(Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub range: TextRange,
}

#[derive(Debug, PartialEq)]
pub enum ExprKind {
    Missing,
    Literal(Literal),
    Name,
    Parenthesized(Box<Expr>),
    Unary {
        operator: TextRange,
        operand: Box<Expr>,
    },
    Binary {
        operator: TextRange,
        operands: Box<[Expr; 2]>,
    },
    Range(Box<Range>),
    Member {
        base: Box<Expr>,
        name: Name,
    },
    Call {
        callee: Box<Expr>,
        arguments: Vec<Argument>,
    },
    Index {
        base: Box<Expr>,
        index: Box<Expr>,
    },
    Compound(Vec<Expr>),
    List(Vec<Expr>),
    /// `weighted { … }` or `density { … }`.
    Points {
        family: Name,
        points: Vec<[Expr; 2]>,
    },
    /// `sampler(…)` or `stepper(…)`.
    Capture {
        keyword: Name,
        value: Box<Expr>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Integer(u64),
    Float(f32),
    Color([u8; 4]),
    Boolean(bool),
}

/// `lower to upper with shape`.
#[derive(Debug, PartialEq)]
pub struct Range {
    pub lower: Expr,
    pub upper: Expr,
    pub shape: Option<Expr>,
}

#[derive(Debug, PartialEq)]
pub struct Argument {
    pub label: Option<Name>,
    pub value: Expr,
}

impl Declaration {
    pub fn name(&self) -> Option<Name> {
        match self {
            Self::Import { alias: name, .. }
            | Self::Input { name, .. }
            | Self::Output { name, .. }
            | Self::Palette { name, .. }
            | Self::Constant { name, .. }
            | Self::Function(Function { name, .. }) => Some(*name),
            Self::Header { name } => *name,
            Self::Size(_) | Self::Origin(_) | Self::Broken => None,
        }
    }
}

impl Expr {
    pub fn without_parentheses(&self) -> &Self {
        match &self.kind {
            ExprKind::Parenthesized(inner) => inner.without_parentheses(),
            _ => self,
        }
    }

    /// `color.set.a`, however it is spaced, if this is only names and dots.
    pub fn dotted_name(&self, text: &str) -> Option<String> {
        match &self.kind {
            ExprKind::Name => Some(text[self.range].to_owned()),
            ExprKind::Member { base, name } => Some(base.dotted_name(text)? + "." + &text[*name]),
            _ => None,
        }
    }
}

impl Argument {
    pub fn range(&self) -> TextRange {
        self.label.map_or(self.value.range, |label| label.cover(self.value.range))
    }
}
