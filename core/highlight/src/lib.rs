//! Colours source for the terminal and for HTML, with the grammars and queries that editors use.
//!
//! A grammar is loaded when it is first asked for colours. Nothing here runs on a keystroke: an
//! editor gets its semantic tokens from the languages' own parsers.

pub mod ansi;
mod grammar;
pub mod html;

pub use grammar::{Grammar, Span, class_of};
