//! What the `mesa` commands work out. Reports are plain text in the database's locale, and each
//! `file` is readable.

pub mod bestiary;
pub mod cheat_sheet;
pub mod durations;
pub mod index;
pub mod ir;
pub mod narration;
pub mod relocation;
pub mod reveal;
pub mod sections;
pub mod starter;
pub mod voice;
pub mod why;

pub use crate::project::{belongings, vetting};
