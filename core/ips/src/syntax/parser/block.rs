//! Blocks, and how to get back in step after a fault in one.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};

use super::Parser;
use crate::code;
use crate::syntax::ast::Statement;
use crate::syntax::{Kind, Role};

impl Parser<'_> {
    /// Ends the head at hand, and parses its block.
    pub(super) fn block(&mut self) -> Vec<Statement> {
        let margin = self.statement.1;
        let Some(opener) = self.open_block() else {
            self.begin();
            return Vec::new();
        };
        let depth = self.depth;
        let mut statements = Vec::new();
        let is_within_limit = self.descend();
        while is_within_limit && !self.close_block(opener, margin) {
            match self.nth(0).kind {
                Kind::Semicolon => _ = self.bump(),
                // A spare `}` has just been passed over.
                Kind::CloseBrace | Kind::End => {}
                _ => {
                    let start = self.nth(0).range.start();
                    statements.push(self.statement());
                    self.statements.push(self.since(start));
                }
            }
        }
        self.depth = depth;
        self.begin();
        statements
    }

    fn open_block(&mut self) -> Option<TextRange> {
        if self.kind() != Kind::OpenBrace {
            // With a `}` to spare, only the `{` was forgotten.
            let is_forgotten = self.unclosed < 0 && self.starts_line();
            let fault = self.expected("'{'").with_help(match self.word() {
                "&&" | "||" => "put the whole condition in one pair of parentheses",
                "(" => "`else` takes no condition; `else if (…)` does",
                _ => "a body always goes between `{` and `}`",
            });
            self.report(fault.with_fixes(is_forgotten.then(|| self.insertion(" {"))));
            if !is_forgotten {
                self.skip_line();
            }
            if self.kind() != Kind::OpenBrace {
                self.finish();
                self.unclosed += isize::from(is_forgotten);
                return is_forgotten.then(|| self.previous());
            }
        }
        self.finish();
        self.tokens[self.at].1 = Role::Block;
        Some(self.bump())
    }

    /// Whether the block ends here. In an item with a brace too few or too many, indentation says which.
    fn close_block(&mut self, opener: TextRange, margin: u16) -> bool {
        let token = self.nth(0);
        let is_brace = token.kind == Kind::CloseBrace;
        let is_outside =
            token.indent.is_some_and(|indent| indent < margin || indent == margin && !is_brace && self.depth > 1);
        let is_else = self.nth_text(0) == "else";
        if token.kind == Kind::End || self.unclosed > 0 && (is_outside || is_else) {
            if self.unclosed > 0 || self.diagnostics.is_empty() {
                self.unclosed_block(opener, margin);
            }
            return true;
        }
        if !is_brace {
            return false;
        }
        self.tokens[self.at].1 = Role::Block;
        self.bump();
        let is_early =
            self.nth(0).kind != Kind::End && (token.indent.is_some_and(|indent| indent > margin) || self.depth == 1);
        if self.unclosed < 0 && is_early {
            self.unclosed += 1;
            let fault = Diagnostic::error(code::SYNTAX, token.range, "this '}' has no '{'");
            self.diagnostics.push(fault.with_fix(Fix::new("Remove it", vec![TextEdit::delete(token.range)])));
            return false;
        }
        true
    }

    fn unclosed_block(&mut self, opener: TextRange, margin: u16) {
        // Where the text simply stops, every open block ends at once, and one message covers them.
        self.unclosed = if self.nth(0).kind == Kind::End { 0 } else { self.unclosed - 1 };
        let end = self.previous().end();
        let is_one_line = !self.text[TextRange::new(opener.start(), end)].contains('\n');
        let closer = if is_one_line { " }".to_owned() } else { format!("\n{}}}", " ".repeat(margin.into())) };
        let fault =
            Diagnostic::error(code::EXPECTED, opener, "this '{' is never closed").with_help("end its block with `}`");
        self.diagnostics.push(fault.with_fix(Fix::new("Close the block", vec![TextEdit::insert(end, closer)])));
    }

    /// Skips the rest of a faulty statement, up to a `{` that may be its block.
    pub(super) fn skip_line(&mut self) {
        let mut depth = 0usize;
        loop {
            if depth == 0 && self.is_spare_brace() {
                self.unclosed += 1;
                self.bump();
            }
            let kind = self.kind();
            let is_value =
                self.at > 0 && !self.tokens[self.at - 1].0.kind.ends_operand() && &self.text[self.previous()] != "else";
            let is_block = kind == Kind::OpenBrace && !is_value && (depth == 0 || self.is_unbalanced);
            let is_continued = self.nth(0).indent.is_none_or(|indent| indent > self.statement.1 && is_value);
            let is_over = depth == 0 && (!is_continued || matches!(kind, Kind::CloseBrace | Kind::Semicolon));
            if kind == Kind::End || is_block || is_over {
                return;
            }
            depth = (depth + usize::from(kind.is_opener())).saturating_sub(kind.is_closer().into());
            self.bump();
        }
    }
}
