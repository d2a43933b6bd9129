//! From the text of a pliego to its items, and from each item to its lines.

mod kind;
mod tree;

pub use kind::{Kind, Place};
pub use tree::{Line, Parsed, Part, Phrase, Role};
