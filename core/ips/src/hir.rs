//! Checked code: names resolved, arguments in the order that they run, conversions made explicit
//! and constant operations folded. Ranges count from the item's start.

use std::sync::Arc;

use retablo_base::TextRange;
use retablo_iprop::{Blend, Family, Instr, List, Transform, Value};

use crate::types::Type;

#[derive(Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub range: TextRange,
}

#[derive(Debug, PartialEq)]
pub enum ExprKind {
    /// Only in a file with errors, which is never lowered.
    Invalid,
    Value(Value),
    Local(usize),
    Input(String),
    /// The operands in order, then the instruction.
    Op(Instr, Vec<Expr>),
    /// `{x, x}`, evaluating `x` once.
    Splat(Box<Expr>),
    Round(Box<Expr>),
    /// `&&` or `||`, on operands that are 0 or 1.
    Logical {
        is_and: bool,
        operands: Box<[Expr; 2]>,
    },
    List(Vec<Expr>),
    Points(Family, Vec<[Expr; 2]>),
    /// The components of a rect or a circle.
    Shape(Vec<Expr>),
    /// A palette's element, or its last if the index is out of range.
    Element {
        palette: Arc<List>,
        index: Box<Expr>,
    },
    Ramp {
        palette: Arc<List>,
        t: Box<Expr>,
    },
    /// `pick`, or with a seed `choose`.
    Choice {
        seed: Option<Box<Expr>>,
        values: Vec<Expr>,
    },
    /// A seed and two bounds.
    Roll(Box<[Expr; 3]>),
    Call {
        helper: String,
        arguments: Vec<Expr>,
    },
    PartDraw(Box<PartDraw>),
    PartOutput {
        alias: String,
        output: String,
    },
}

#[derive(Debug, PartialEq)]
pub struct PartDraw {
    pub alias: String,
    /// One for each input of the part; `None` keeps its default.
    pub inputs: Vec<Option<Expr>>,
    pub seed: Expr,
    pub at: Expr,
    pub transform: Transform,
}

#[derive(Debug, PartialEq)]
pub struct Statement {
    pub kind: StatementKind,
    /// Up to its block, if it has one.
    pub head: TextRange,
}

#[derive(Debug, PartialEq)]
pub enum StatementKind {
    Set { local: usize, value: Expr },
    Write { output: String, value: Expr },
    Discard(Expr),
    If { arms: Vec<(Expr, Vec<Statement>)>, otherwise: Vec<Statement> },
    While { condition: Expr, body: Vec<Statement> },
    For { counter: usize, start: Expr, end: Expr, body: Vec<Statement> },
    Layer { local: usize, blend: Blend, body: Vec<Statement> },
    Clip { mask: Expr, body: Vec<Statement> },
    Break,
    Continue,
    Return(Option<Expr>),
}

impl Statement {
    /// The local that it gives a value, be it a counter or a layer.
    pub fn assigned(&self) -> Option<usize> {
        match self.kind {
            StatementKind::Set { local, .. }
            | StatementKind::For { counter: local, .. }
            | StatementKind::Layer { local, .. } => Some(local),
            _ => None,
        }
    }
}

impl Expr {
    pub fn invalid(ty: Type, range: TextRange) -> Self {
        Self { kind: ExprKind::Invalid, ty, range }
    }

    pub fn unknown(range: TextRange) -> Self {
        Self::invalid(Type::Unknown, range)
    }

    pub fn constant(value: Value, range: TextRange) -> Self {
        Self { ty: Type::of(&value), kind: ExprKind::Value(value), range }
    }

    /// The expressions directly inside it, in the order that they run.
    pub fn operands(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Invalid | ExprKind::Value(_) | ExprKind::Local(_) | ExprKind::Input(_) => Vec::new(),
            ExprKind::PartOutput { .. } => Vec::new(),
            ExprKind::Op(_, all) | ExprKind::List(all) | ExprKind::Shape(all) => all.iter().collect(),
            ExprKind::Call { arguments, .. } => arguments.iter().collect(),
            ExprKind::Splat(only) | ExprKind::Round(only) => vec![only],
            ExprKind::Element { index: only, .. } | ExprKind::Ramp { t: only, .. } => vec![only],
            ExprKind::Logical { operands, .. } => operands.iter().collect(),
            ExprKind::Roll(operands) => operands.iter().collect(),
            ExprKind::Points(_, points) => points.iter().flatten().collect(),
            ExprKind::Choice { seed, values } => seed.as_deref().into_iter().chain(values).collect(),
            ExprKind::PartDraw(call) => call.inputs.iter().flatten().chain([&call.seed, &call.at]).collect(),
        }
    }

    pub fn value(&self) -> Option<&Value> {
        match &self.kind {
            ExprKind::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<i32> {
        match self.value() {
            Some(&Value::I32(value)) => Some(value),
            _ => None,
        }
    }

    pub fn float(&self) -> Option<f32> {
        match self.value() {
            Some(Value::F32(value)) => Some(value.0),
            _ => None,
        }
    }
}

/// Whether every path through these returns. As for the validator, any loop may end.
pub fn always_returns(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match &statement.kind {
        StatementKind::Return(_) => true,
        StatementKind::If { arms, otherwise } => {
            always_returns(otherwise) && arms.iter().all(|(_, body)| always_returns(body))
        }
        StatementKind::Layer { body, .. } | StatementKind::Clip { body, .. } => always_returns(body),
        _ => false,
    })
}
