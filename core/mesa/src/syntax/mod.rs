//! From the text of a pliego to its items, and from each item to its lines.
//!
//! [`outline`] cuts the text into items and [`parse`] reads one. A line is matched against the
//! forms of `spec/mesa/grammar.toml`; where it goes wrong, the same match tells what was expected.

mod classify;
mod fault;
mod grammar;
mod item;
mod kind;
mod matcher;
mod names;
mod pattern;
mod phrase;
mod queries;
mod repair;
mod rows;
mod shape;
mod split;
mod suggest;
mod token;
mod tree;
mod unknown;

pub use item::parse_section;
pub use kind::{Kind, Place};
pub(crate) use queries::is_directive;
pub use queries::parse;
pub(crate) use shape::is_article;
pub use split::{Item, ItemKind, Outline, Placed, outline};
pub use tree::{Line, Parsed, Part, Phrase, Role};
pub use unknown::unknown_verb;
