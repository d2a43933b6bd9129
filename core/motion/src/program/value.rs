//! Values, their kinds, and the sums that give them.

use super::Name;
use crate::body::{Side, Unit, Way};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Side,
    /// Degrees, seconds or a count.
    Number,
    Length,
    Word,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Side(Side),
    /// `forever` is infinity.
    Number(f64),
    /// Metres.
    Length(f64),
    Word(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(Value),
    /// The length of the actor's own step.
    Natural,
    Variable(Name),
    /// `other`: the opposite of this side variable.
    Other(Name),
    Negate(Box<Expr>),
    /// A number made a length.
    WithUnit(Box<Expr>, Unit),
    Binary(Box<Expr>, Operator, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Why a checked expression has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    DivisionByZero,
    /// Such as `forever - forever`.
    NotANumber,
    /// The line that sets this variable has not played, or has an error.
    Unset(Name),
}

impl Expr {
    /// `natural` is the actor's own step in metres.
    pub fn evaluate(&self, natural: f64, variable: &dyn Fn(&str) -> Option<Value>) -> Result<Value, Fault> {
        let value = |expr: &Self| expr.evaluate(natural, variable);
        let named = |name: &Name| variable(name).ok_or_else(|| Fault::Unset(name.clone()));
        match self {
            Self::Constant(constant) => Ok(constant.clone()),
            Self::Natural => Ok(Value::Length(natural)),
            Self::Variable(name) => named(name),
            Self::Other(name) => {
                named(name)?.side().map(|side| Value::Side(side.other())).ok_or_else(|| Fault::Unset(name.clone()))
            }
            Self::Negate(inner) => Operator::Multiply.apply(&value(inner)?, &Value::Number(-1.0)),
            Self::WithUnit(inner, unit) => Operator::Multiply.apply(&value(inner)?, &Value::Length(unit.metres())),
            Self::Binary(left, operator, right) => operator.apply(&value(left)?, &value(right)?),
        }
    }
}

impl Operator {
    /// The kind of the result, if these two kinds can be combined so.
    pub fn kind(self, left: Kind, right: Kind) -> Option<Kind> {
        match (self, left, right) {
            (_, Kind::Number, Kind::Number) | (Self::Divide, Kind::Length, Kind::Length) => Some(Kind::Number),
            (Self::Add | Self::Subtract, Kind::Length, Kind::Length)
            | (Self::Multiply | Self::Divide, Kind::Length, Kind::Number)
            | (Self::Multiply, Kind::Number, Kind::Length) => Some(Kind::Length),
            _ => None,
        }
    }

    fn apply(self, left: &Value, right: &Value) -> Result<Value, Fault> {
        let (a, b) = left.magnitude().zip(right.magnitude()).ok_or(Fault::NotANumber)?;
        let result = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide if b == 0.0 => return Err(Fault::DivisionByZero),
            Self::Divide => a / b,
        };
        match self.kind(left.kind(), right.kind()) {
            Some(Kind::Number) if !result.is_nan() => Ok(Value::Number(result)),
            Some(Kind::Length) if !result.is_nan() => Ok(Value::Length(result)),
            _ => Err(Fault::NotANumber),
        }
    }
}

impl Value {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Side(_) => Kind::Side,
            Self::Number(_) => Kind::Number,
            Self::Length(_) => Kind::Length,
            Self::Word(_) => Kind::Word,
        }
    }

    /// A number, or a length in metres.
    pub fn magnitude(&self) -> Option<f64> {
        match *self {
            Self::Number(magnitude) | Self::Length(magnitude) => Some(magnitude),
            _ => None,
        }
    }

    pub fn side(&self) -> Option<Side> {
        match *self {
            Self::Side(side) => Some(side),
            _ => None,
        }
    }

    /// A side, or a word that names a way.
    pub fn way(&self) -> Option<Way> {
        match self {
            Self::Side(side) => Some(side.way()),
            Self::Word(word) => Way::from_word(word),
            _ => None,
        }
    }
}
