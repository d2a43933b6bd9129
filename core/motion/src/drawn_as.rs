//! The note `# retablo: drawn as rex`, which gives a character the looks that another name would.
//!
//! It is a comment so that the file still plays in Jabbertoon's lab.

use retablo_base::{TextRange, range};

use crate::program::Name;
use crate::syntax::{self, TokenKind, code_length};

/// For the end of a line in the cast.
pub fn note(name: &str) -> String {
    format!("  # retablo: drawn as {name}")
}

/// The note that ends a line, with the spaces before it, and its name.
pub fn find(line: &str) -> Option<(TextRange, Name)> {
    let mark = line.rfind('#').filter(|&mark| mark >= code_length(line))?;
    let tokens = syntax::tokens(&line[mark + 1..], 0.into());
    let (name, words) = tokens.split_last().filter(|(name, _)| name.kind == TokenKind::Word)?;
    let is_note = words.iter().map(|word| &*word.text).eq(["retablo", ":", "drawn", "as"]);
    is_note.then(|| (range(line[..mark].trim_end().len(), line.len()), name.text.clone()))
}
