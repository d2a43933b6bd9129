//! Pieces of a program in words, for messages and explanations.

use std::fmt::{self, Display, Formatter};

use super::{Comparison, Expr, Kind, Operator, PartRef, Value, WayRef};

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Side => "side",
            Self::Number => "number",
            Self::Length => "length",
            Self::Word => "word",
        })
    }
}

impl Display for Operator {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
        })
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Over => "over",
            Self::Under => "under",
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
        })
    }
}

/// A sum inside another is in brackets, which shows how it was read.
impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let inner = |expr: &Self| if matches!(expr, Self::Binary(..)) { format!("({expr})") } else { expr.to_string() };
        match self {
            Self::Constant(Value::Side(side)) => f.write_str(side.word()),
            Self::Constant(Value::Number(number)) if number.is_infinite() => f.write_str("forever"),
            Self::Constant(Value::Number(number)) => write!(f, "{number}"),
            Self::Constant(Value::Length(metres)) => write!(f, "{metres} m"),
            Self::Constant(Value::Word(name)) | Self::Variable(name) => f.write_str(name),
            Self::Natural => f.write_str("natural"),
            Self::Other(_) => f.write_str("other"),
            Self::Negate(value) => write!(f, "-{}", inner(value)),
            Self::WithUnit(value, unit) => write!(f, "{} {}", inner(value), unit.word()),
            Self::Binary(left, operator, right) => write!(f, "{} {operator} {}", inner(left), inner(right)),
        }
    }
}

impl Display for WayRef {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Said(way) => f.write_str(way.word()),
            Self::Value(value) => write!(f, "`{value}`"),
        }
    }
}

/// With its article: `the front left paw`, `the arms`.
impl Display for PartRef {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let end = self.end.map(|end| format!("{} ", end.word())).unwrap_or_default();
        match &self.side {
            Some(side @ Expr::Constant(_)) => write!(f, "the {end}{side} {}", self.part.word()),
            Some(side) => write!(f, "the {end}`{side}` {}", self.part.word()),
            None => write!(f, "the {end}{}", self.part.plural().unwrap_or(self.part.word())),
        }
    }
}
