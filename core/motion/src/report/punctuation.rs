//! Fixes for colons, quotes, signs and line breaks, and for a time that is not last.

use retablo_base::{Fix, TextEdit, TextRange};

use super::Faulty;
use super::fixes::{Mended, Offer};
use crate::grammar::{self, Problem, Role};
use crate::syntax::{Token, TokenKind};

impl Faulty<'_> {
    /// A colon at the end of the line, or after a character's name.
    pub(super) fn with_colon(&self) -> Option<Offer> {
        let at = self.failure.tokens.start;
        let before = self.tokens.get(at.checked_sub(1)?)?;
        let is_header = at == self.tokens.len() || self.reading.roles.first() == Some(&Role::Character);
        let mended = self.mended(at..at, &[Token::probe(":")]).filter(|_| is_header && self.word() != ":")?;
        let is_sure = mended == Mended::Wholly && self.failure.problem == Problem::Unexpected;
        is_sure.then(|| (Fix::new("Add `:`", vec![TextEdit::insert(before.range.end(), ":")]).certain_if(true), None))
    }

    pub(super) fn with_time_last(&self) -> Option<Offer> {
        let end = self.tokens.iter().position(|token| &*token.text == "s").filter(|&s| s + 1 < self.tokens.len())? + 1;
        let start = self.tokens[..end].iter().rposition(|token| &*token.text == "over")?;
        let new = [&self.tokens[end..], &self.tokens[start..end]].concat();
        self.mended(start..self.tokens.len(), &new).filter(|&mended| mended == Mended::Wholly)?;
        let fix = Fix::replace("Move the time to the end", self.range(start..self.tokens.len()), self.written(&new));
        Some((fix, None))
    }

    pub(super) fn is_block_on_header_line(&self) -> bool {
        let at = self.failure.tokens.start;
        at > 0
            && at < self.tokens.len()
            && self.word_at(at - 1) == ":"
            && grammar::read(&self.tokens[..at], self.scope).result.is_ok()
            && self.reading.roles.first() != Some(&Role::Character)
    }

    pub(super) fn with_block_below(&self) -> Option<Offer> {
        let at = Some(self.failure.tokens.start).filter(|_| self.is_block_on_header_line())?;
        let indentation = self.text[..self.tokens[0].range.start().into()].rsplit('\n').next()?;
        let gap = TextRange::new(self.tokens[at - 1].range.end(), self.tokens[at].range.start());
        Some((Fix::replace("Move it to the next line", gap, format!("\n{indentation}  ")), None))
    }

    /// A subtraction that was spaced as a sign, or a decimal comma.
    pub(super) fn respaced(&self) -> Option<Offer> {
        let at = self.failure.tokens.start;
        let [before, token, after] = self.tokens.get(at.checked_sub(1)?..at + 2)? else { return None };
        let is_tight = before.range.end() == token.range.start() && token.range.end() == after.range.start();
        let is_decimal = is_tight
            && [before, after].iter().all(|digits| digits.kind == TokenKind::Number && !digits.text.contains('.'));
        let (old, text, title) = match token.kind {
            TokenKind::Sign => (at..at + 1, "-".to_owned(), "Subtract"),
            _ if &*token.text == "," && is_decimal => {
                (at - 1..at + 2, format!("{}.{}", before.text, after.text), "Use a decimal point")
            }
            _ => return None,
        };
        self.mended(old.clone(), &[Token::probe(&text)]).filter(|_| self.failure.problem == Problem::Unexpected)?;
        let space = if token.kind == TokenKind::Sign { " " } else { "" };
        Some((Fix::replace(title, self.range(old), text + space), None))
    }

    /// `x += 1`, as other languages have it.
    pub(super) fn as_plain_assignment(&self) -> Option<Offer> {
        let [name, operator, equals, value @ ..] = self.tokens else { return None };
        if &*equals.text != "=" || !matches!(&*operator.text, "+" | "-" | "*" | "/") {
            return None;
        }
        let is_sum = value.iter().skip(1).any(|token| matches!(&*token.text, "+" | "-" | "*" | "/"));
        let bracket = |text| is_sum.then(|| Token::probe(text));
        let start = [&*name.text, "=", &name.text, &operator.text].map(Token::probe);
        let new: Vec<Token> = start.into_iter().chain(bracket("(")).chain(value.to_vec()).chain(bracket(")")).collect();
        self.mended(0..self.tokens.len(), &new).filter(|&mended| mended == Mended::Wholly)?;
        let text = self.written(&new);
        Some((Fix::replace("Write the sum out", self.range(0..self.tokens.len()), &text), Some(text)))
    }

    /// What follows `says`, in straight quotes.
    pub(super) fn as_speech(&self) -> Option<Offer> {
        let at = self.failure.tokens.start;
        let is_bad_text = self.tokens.get(at)?.kind == TokenKind::BadText;
        let old = at..if is_bad_text { at + 1 } else { self.tokens.len() };
        let words = self.text[self.range(old.clone())].trim_matches(['"', '\'', '“', '”']);
        if self.word_at(at.checked_sub(1)?) != "says" || words.contains('"') {
            return None;
        }
        let speech = format!("\"{words}\"");
        self.mended(old.clone(), &[Token::probe(&speech)])?;
        Some((Fix::replace("Put it between straight quotes", self.range(old), speech), None))
    }
}
