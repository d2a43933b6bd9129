//! Names from a file, which can be any text, made safe to show.

use std::fmt;

/// In characters, for a name that is only referred to.
const BRIEF: usize = 64;

/// Displays as it is if it is a plain word or path, and otherwise quoted and escaped.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    text: &'a str,
    is_cut: bool,
}

impl<'a> Name<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, is_cut: false }
    }

    pub fn brief(text: &'a str) -> Self {
        let end = text.char_indices().nth(BRIEF).map_or(text.len(), |(at, _)| at);
        Self { text: &text[..end], is_cut: end < text.len() }
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-/".contains(&byte);
        if !self.text.is_empty() && self.text.bytes().all(is_plain) {
            f.write_str(self.text)?;
        } else {
            write!(f, "{:?}", self.text)?;
        }
        f.write_str(if self.is_cut { "…" } else { "" })
    }
}

/// At most `most` characters of running text, on one line and with nothing that steers a terminal.
pub fn escape(text: &str, most: usize) -> String {
    let mut characters = text.chars();
    let mut escaped = String::new();
    for character in characters.by_ref().take(most) {
        match character {
            '\t' => escaped.push(' '),
            // A combining accent is text, though Rust escapes one that stands alone.
            '"' | '\'' | '\\' | '\u{300}'..='\u{36f}' => escaped.push(character),
            _ => escaped.extend(character.escape_debug()),
        }
    }
    escaped.extend(characters.next().map(|_| '…'));
    escaped
}
