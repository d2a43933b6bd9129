//! As much of WGSL's shape as can be told of any text: its tokens and its top-level items.
//!
//! naga stops at its first error and keeps no place for an entry point, so the convention is
//! looked for here.

use retablo_base::{TextRange, range};

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// A word, a number or one other character.
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> TextRange {
        range(self.start, self.end())
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }
}

/// Comments are left out.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let (length, is_token) = match first {
            '/' if rest.starts_with("//") => (rest.find('\n').unwrap_or(rest.len()), false),
            '/' if rest.starts_with("/*") => (block_comment_length(rest), false),
            _ if is_word(first) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
            _ => (first.len_utf8(), !first.is_whitespace()),
        };
        if is_token {
            tokens.push(Token { text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

/// They nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        depth += change;
        at += if change == 0 { 1 } else { 2 };
        if depth == 0 {
            return at;
        }
    }
    text.len()
}

/// A directive or a declaration, with its attributes. It has at least one token.
#[derive(Clone, Copy)]
pub struct Item<'a>(pub &'a [Token<'a>]);

pub fn items<'a>(tokens: &'a [Token<'a>]) -> Vec<Item<'a>> {
    let mut depth = 0usize;
    let ends_item = |token: &Token<'_>| {
        depth = (depth + usize::from(token.text == "{")).saturating_sub(usize::from(token.text == "}"));
        depth == 0 && matches!(token.text, ";" | "}")
    };
    tokens.split_inclusive(ends_item).map(Item).collect()
}

impl<'a> Item<'a> {
    pub fn range(self) -> TextRange {
        range(self.0[0].start, self.0[self.0.len() - 1].end())
    }

    pub fn is_directive(self) -> bool {
        matches!(self.0[0].text, "enable" | "requires" | "diagnostic")
    }

    pub fn keyword(self) -> Option<&'a str> {
        self.keyword_index().map(|index| self.0[index].text)
    }

    /// What it declares.
    pub fn name(self) -> Option<Token<'a>> {
        let after = &self.0[self.keyword_index()? + 1..];
        let index = if after.first()?.text == "<" { after.iter().position(|token| token.text == ">")? + 1 } else { 0 };
        after.get(index).copied().filter(Token::is_name)
    }

    /// From its `@` to the end of its arguments.
    pub fn attribute(self, name: &str) -> Option<Item<'a>> {
        let head = &self.0[..self.keyword_index()?];
        let from = &head[head.windows(2).position(|pair| pair[0].text == "@" && pair[1].text == name)?..];
        let length = from[1..].iter().position(|token| token.text == "@").map_or(from.len(), |next| next + 1);
        Some(Item(&from[..length]))
    }

    pub fn has(self, text: &str) -> bool {
        self.0.iter().any(|token| token.text == text)
    }

    fn keyword_index(self) -> Option<usize> {
        self.0.iter().position(|token| matches!(token.text, "fn" | "var" | "const" | "override" | "struct" | "alias"))
    }
}

/// Turns a range into spaces, so that all else stays where it is.
pub fn blank(text: &mut String, range: TextRange) {
    text.replace_range(std::ops::Range::<usize>::from(range), &" ".repeat(range.len().into()));
}
