//! The tree-sitter grammars, held against the languages' own parsers.

mod differential;
mod output;
mod pliegos;
mod queries;
mod samples;

use retablo_highlight::Grammar;
use tree_sitter::{Parser, Tree};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn grammar(name: &str) -> &'static Grammar {
    Grammar::named(name).unwrap()
}

fn parse(name: &str, text: &str, old: Option<&Tree>) -> Tree {
    let mut parser = Parser::new();
    parser.set_language(&grammar(name).language()).unwrap();
    parser.parse(text, old).unwrap()
}
