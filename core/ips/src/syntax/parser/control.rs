//! The statements that have a block.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};

use super::Parser;
use crate::code;
use crate::syntax::ast::{Expr, ExprKind, StatementKind};
use crate::syntax::{Kind, Role};

impl Parser<'_> {
    /// A keyword, and the parenthesized value after it.
    pub(super) fn condition(&mut self) -> Expr {
        let word = self.word();
        let keyword = self.bump();
        if self.kind() == Kind::OpenParen {
            if word == "clip" {
                self.mark(Role::Suffix);
            }
            self.bump();
            let value = self.expression();
            self.close(")");
            return value;
        }
        let help = format!("write `{word} (…) {{ … }}`");
        if self.starts_line() || self.kind() == Kind::OpenBrace || !self.starts_operand() {
            self.report(self.expected("'('").with_help(help));
            return self.missing();
        }
        let value = self.expression();
        let edits = vec![TextEdit::insert(value.range.start(), "("), TextEdit::insert(value.range.end(), ")")];
        let fault = Diagnostic::error(code::EXPECTED, keyword, format!("'{word}' needs parentheses around its value"));
        self.report(
            fault
                .with_help(help)
                .with_fix(Fix::new("Add the parentheses", edits).certain_if(self.kind() == Kind::OpenBrace)),
        );
        value
    }

    pub(super) fn conditional(&mut self, head: &mut Option<TextRange>) -> StatementKind {
        let mut arms = Vec::new();
        loop {
            let condition = self.condition();
            arms.push((condition, self.body(head)));
            if !self.eat("else") {
                return StatementKind::If { arms, otherwise: Vec::new() };
            }
            self.mark(Role::Keyword("if"));
            if self.word() != "if" {
                return StatementKind::If { arms, otherwise: self.block() };
            }
        }
    }

    pub(super) fn for_loop(&mut self, head: &mut Option<TextRange>) -> StatementKind {
        const HELP: &str = "write `for i in 0..8 { … }`";
        self.bump();
        if self.kind() == Kind::OpenParen {
            let is_spaced = !self.touches_previous();
            let opener = self.bump();
            let name = (0..2).map(|ahead| self.nth(ahead)).rfind(|token| token.kind == Kind::Name);
            let counts = self.nth_text(1) == "in";
            self.skip_to_closer();
            let edits =
                vec![TextEdit::replace(opener, if is_spaced { "" } else { " " }), TextEdit::delete(self.nth(0).range)];
            let fix = (self.eat(")") && counts).then(|| Fix::new("Remove the parentheses", edits));
            self.report(
                Diagnostic::error(code::SYNTAX, opener, "a 'for' loop has no parentheses")
                    .with_help(HELP)
                    .with_fixes(fix),
            );
            let (counter, start, end) = (name.map(|token| token.range), self.missing(), self.missing());
            return StatementKind::For { counter, start, end, body: self.body(head) };
        }
        let counter = self.identifier("a counter name");
        self.expect_keyword("in", HELP);
        let start = self.loop_bound();
        if let (ExprKind::Range(range), false) = (&start.kind, self.kind() == Kind::DotDot) {
            let between = TextRange::new(range.lower.range.end(), range.upper.range.start());
            let fault =
                Diagnostic::error(code::SYNTAX, between, "a loop counts with '..'; 'to' draws one random value");
            self.report(fault.with_help(format!("{HELP}, which stops before 8")).with_fix(Fix::replace(
                "Write `..`",
                between,
                "..",
            )));
        }
        if let Some(bounds) = self.range_call(&start).filter(|_| self.kind() == Kind::OpenBrace) {
            let fault =
                Diagnostic::error(code::SYNTAX, start.range, "a loop counts with '..'; 'range' draws one random value");
            self.report(fault.with_help(HELP).with_fix(Fix::replace(format!("Write `{bounds}`"), start.range, bounds)));
        }
        let help = if self.kind() == Kind::OpenBrace {
            "a loop only counts: write `for i in 0..8`, or `for i in 0..list.len(items)`"
        } else {
            HELP
        };
        let end = if self.expect("..", help) { self.loop_bound() } else { self.missing() };
        if matches!(self.word(), "step" | "by") && !self.starts_line() {
            let fault = Diagnostic::error(code::SYNTAX, self.nth(0).range, "a loop always counts by 1");
            self.report(fault.with_help("multiply the counter, as in `x = i * 2`, or write a `while`"));
        }
        StatementKind::For { counter, start, end, body: self.body(head) }
    }

    /// The bounds that `range(8)` or `range(2, 8)` stands for.
    fn range_call(&self, start: &Expr) -> Option<String> {
        let ExprKind::Call { callee, arguments } = &start.kind else { return None };
        match (&self.text[callee.range], &arguments[..]) {
            ("range", [end]) => Some(format!("0..{}", &self.text[end.value.range])),
            ("range", [first, end]) => {
                Some(format!("{}..{}", &self.text[first.value.range], &self.text[end.value.range]))
            }
            _ => None,
        }
    }

    /// Whether the next `{` is followed by a comma before anything that only a block holds.
    fn opens_point(&self) -> bool {
        let mut depth = 0;
        let outermost = self.tokens.iter().skip(self.at + 1).map(|(token, _)| token.kind).find(|kind| {
            depth += i32::from(kind.is_opener()) - i32::from(kind.is_closer());
            depth < 0 || depth == 0 && matches!(kind, Kind::Comma | Kind::Equals | Kind::Semicolon)
        });
        outermost == Some(Kind::Comma)
    }

    fn loop_bound(&mut self) -> Expr {
        if self.kind() == Kind::OpenBrace && !self.opens_point() {
            self.report(self.expected("a bound"));
            return self.missing();
        }
        self.expression()
    }

    pub(super) fn layer(&mut self, head: &mut Option<TextRange>) -> StatementKind {
        self.bump();
        let name = self.name("a layer name");
        let options = if self.kind() == Kind::OpenParen { self.arguments() } else { Vec::new() };
        let is_one_option = matches!(&options[..], [only] if only.label.is_some());
        if &self.text[self.previous()] == ")" && !is_one_option {
            let fault = Diagnostic::error(code::EXPECTED, self.previous(), "a layer takes only 'alpha = …'");
            self.report(fault.with_help("write `layer glass(alpha = surface.source_over) { … }`"));
        }
        let body = self.body(head);
        match name {
            Some(name) => StatementKind::Layer { name, options, body },
            None => StatementKind::Broken(body),
        }
    }
}
