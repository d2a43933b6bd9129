//! The .mesa language: syntax, meaning, IR, timeline and editor queries.

pub mod ir;
pub mod meaning;
pub mod project;
pub mod timeline;

pub mod spec;
pub mod syntax;
pub mod text;
