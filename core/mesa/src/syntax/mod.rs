//! From the text of a pliego to its items, and from each item to its lines.
//!
//! [`outline`] cuts the text into items and [`parse`] reads one. A line is matched against the
//! forms of `spec/mesa/grammar.toml`; where it goes wrong, the same match tells what was expected.

pub(crate) mod classify;
mod fault;
pub(crate) mod grammar;
pub(crate) mod item;
mod kind;
pub(crate) mod matcher;
pub(crate) mod names;
mod passages;
mod pattern;
mod phrase;
mod printed;
pub(crate) mod queries;
pub(crate) mod repair;
mod rewrite;
pub(crate) mod rows;
pub(crate) mod shape;
mod split;
pub(crate) mod stand_in;
pub(crate) mod suggest;
pub(crate) mod token;
mod tree;
mod unknown;
mod value_fault;
mod verb;
pub(crate) mod wording;

pub use item::parse_section;
pub use kind::{Kind, Place};
pub(crate) use passages::Passage;
pub use queries::parse;
pub(crate) use queries::{is_directive, notable};
pub(crate) use shape::is_article;
pub(crate) use split::items_of;
pub use split::{Item, ItemKind, Outline, Placed, outline};
pub use tree::{Line, Parsed, Part, Phrase, Role};
pub use verb::unknown_verb;
