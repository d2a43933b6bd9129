//! From text to tokens, items and trees. Nothing here knows salsa or what a name means.

pub mod ast;
mod lexer;
mod literal;
mod parser;
mod split;
mod token;
mod tokens;

pub use lexer::lex;
pub use literal::{color_literal, parse_color, parse_integer, string_literal};
pub use parser::{Parsed, parse};
pub use split::{ItemKind, SKELETON, split};
pub use token::{Kind, Role, Token, TypeSlot};
pub use tokens::Tokens;
