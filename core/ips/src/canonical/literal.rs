//! The one spelling of each literal.

use crate::syntax::ast::Literal;
use crate::syntax::color_literal;

pub fn spelling(literal: Literal) -> String {
    match literal {
        Literal::Integer(value) => value.to_string(),
        // The shortest digits that read back as these bits, always with a dot or an exponent.
        Literal::Float(value) => format!("{value:?}"),
        Literal::Color(channels) => color_literal(channels),
        Literal::Boolean(value) => value.to_string(),
    }
}

/// An input's default that is written as a pattern of bits stays one.
pub fn default_spelling(literal: Literal, written: &str) -> String {
    match literal {
        Literal::Integer(value) if written.contains(['x', 'X']) => format!("{value:#x}"),
        _ => spelling(literal),
    }
}
