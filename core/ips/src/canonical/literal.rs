//! The one spelling of each literal.

use crate::syntax::ast::Literal;

pub fn spelling(literal: Literal) -> String {
    match literal {
        Literal::Integer(value) => value.to_string(),
        // The shortest digits that read back as these bits, always with a dot or an exponent.
        Literal::Float(value) => format!("{value:?}"),
        Literal::Color([r, g, b, 255]) => format!("#{r:02x}{g:02x}{b:02x}"),
        Literal::Color(channels) => format!("#{:08x}", u32::from_be_bytes(channels)),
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

pub fn quoted(path: &str) -> String {
    let escapes = [('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n"), ('\t', "\\t"), ('\r', "\\r")];
    format!("\"{}\"", escapes.into_iter().fold(path.to_owned(), |path, (plain, escape)| path.replace(plain, escape)))
}
