//! Statements.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};

use super::Parser;
use super::habits::hash_comment;
use crate::syntax::ast::{ExprKind, Statement, StatementKind};
use crate::syntax::{Kind, Role, TypeSlot};
use crate::types::Type;
use crate::{code, nearest, spec};

const KEYWORDS: [&str; 8] = ["if", "while", "for", "return", "break", "continue", "layer", "clip"];

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Statement {
        self.begin();
        self.tokens[self.at].1 = Role::Statement;
        let word = self.word();
        let is_assigned = self.nth(1).kind == Kind::Equals;
        let mut head = None;
        let kind = match word {
            _ if is_assigned && self.kind().is_word() => self.assignment(None),
            "if" => self.conditional(&mut head),
            "while" => {
                let condition = self.condition();
                StatementKind::While { condition, body: self.body(&mut head) }
            }
            "for" => self.for_loop(&mut head),
            "clip" => {
                let mask = self.condition();
                StatementKind::Clip { mask, body: self.body(&mut head) }
            }
            "layer" if self.nth(2).kind != Kind::Equals => self.layer(&mut head),
            "break" | "continue" => {
                self.bump();
                if word == "break" { StatementKind::Break } else { StatementKind::Continue }
            }
            "return" => {
                self.bump();
                let is_bare = matches!(self.kind(), Kind::Semicolon | Kind::CloseBrace | Kind::End);
                StatementKind::Return((!is_bare).then(|| self.expression()))
            }
            _ => self.simple_statement(),
        };
        match head {
            Some(head) => Statement { kind, head },
            None => self.end_statement(kind),
        }
    }

    pub(super) fn body(&mut self, head: &mut Option<TextRange>) -> Vec<Statement> {
        head.get_or_insert(self.since(self.tokens[self.statement.0].0.range.start()));
        self.block()
    }

    fn end_statement(&mut self, kind: StatementKind) -> Statement {
        let is_whole = self.starts_line() || matches!(self.kind(), Kind::Semicolon | Kind::CloseBrace);
        let next = self.nth(1).kind;
        let is_operator = self.word() == "with" && next != Kind::Equals;
        let is_followed = self.kind().is_word()
            && !is_operator
            && matches!(next, Kind::Equals | Kind::OpenParen | Kind::Dot | Kind::OpenBracket);
        if !self.failed && !is_whole && !is_followed {
            if self.kind() == Kind::Equals && matches!(kind, StatementKind::Assign { .. }) {
                let fault = Diagnostic::error(code::SYNTAX, self.nth(0).range, "an assignment has only one '='");
                self.report(fault.with_help("assign each name in a statement of its own, or compare with `==`"));
            } else if let Some(fault) = self.foreign_operator() {
                self.report(fault);
            } else if !self.kind().is_word() {
                let fix = Fix::new("Remove it", vec![TextEdit::delete(self.nth(0).range)]);
                let is_stray = self.kind().is_closer() || self.kind() == Kind::Comma && self.nth(1).indent.is_some();
                self.report(self.expected("the end of the statement").with_fixes(is_stray.then_some(fix)));
            }
        }
        if !self.failed {
            return Statement { kind, head: self.finish() };
        }
        if self.at == self.statement.0 {
            self.bump();
        }
        self.skip_line();
        let head = self.finish();
        let lost_its_brace = self.unclosed < 0 && self.nth(0).indent > Some(self.statement.1);
        if self.kind() != Kind::OpenBrace && !lost_its_brace {
            return Statement { kind, head };
        }
        let mut body = vec![Statement { kind, head }];
        body.extend(self.block());
        if self.nth_text(0) == "else" {
            body.extend(self.rest_of_conditional());
        }
        Statement { kind: StatementKind::Broken(body), head }
    }

    /// The `else` that follows a broken `if`.
    fn rest_of_conditional(&mut self) -> Vec<Statement> {
        self.bump();
        if self.word() == "if" { Vec::new() } else { self.block() }
    }

    /// An assignment or a call.
    fn simple_statement(&mut self) -> StatementKind {
        let (word, next) = (self.word(), self.nth(1));
        let is_declaring = next.kind.is_word() && self.nth(2).kind == Kind::Equals;
        match word {
            "distribution" | "layer" | "mask" if next.kind != Kind::Dot => self.typed_assignment(),
            "list" | "sampler" | "stepper" if self.nth_text(1) == "<" => self.typed_assignment(),
            "input" | "output" | "const" | "import" | "asset" => self.misplaced_declaration(),
            "palette" if is_declaring => self.misplaced_declaration(),
            "size" | "origin" if next.kind == Kind::Integer => self.misplaced_declaration(),
            "else" => {
                self.report(Diagnostic::error(code::SYNTAX, self.nth(0).range, "this 'else' follows no 'if' block"));
                StatementKind::Broken(Vec::new())
            }
            _ if self.kind() == Kind::Name || matches!(word, "mask" | "sampler" | "stepper") => {
                self.foreign_declaration().unwrap_or_else(|| self.call_statement())
            }
            _ if self.kind() == Kind::Color && (word == "#" || crate::syntax::parse_color(word).is_none()) => {
                self.report(hash_comment(TextRange::at(self.nth(0).range.start(), 1.into())));
                StatementKind::Broken(Vec::new())
            }
            _ => {
                let help =
                    "a statement is an assignment, a call, or starts with `if`, `for`, `while`, `layer` or `clip`";
                self.report(self.expected("a statement").with_help(help));
                StatementKind::Broken(Vec::new())
            }
        }
    }

    fn typed_assignment(&mut self) -> StatementKind {
        let ty = self.ty(TypeSlot::Value);
        self.assignment(Some(ty))
    }

    fn assignment(&mut self, ty: Option<Type>) -> StatementKind {
        let Some(name) = self.name("a local name") else { return StatementKind::Broken(Vec::new()) };
        let value = if self.expect("=", "a local gets its value where it is declared") {
            self.expression()
        } else {
            self.missing()
        };
        StatementKind::Assign { ty, name, value }
    }

    fn misplaced_declaration(&mut self) -> StatementKind {
        let (keyword, word) = (self.nth(0).range, self.word());
        let fault = Diagnostic::error(code::SYNTAX, keyword, format!("'{word}' cannot stand inside a block"));
        self.report(fault.with_help(match word {
            "import" => "imports go at the top of the file",
            "const" => "declare a constant beside `size` and `draw`; a local needs only `name = value`",
            _ => "move it out, beside `size` and `draw`",
        }));
        // Its name becomes a local of no known type, so that its uses are not blamed.
        let length = (1..12)
            .take_while(|&ahead| self.nth(ahead).indent.is_none() && self.nth(ahead).kind != Kind::Equals)
            .count();
        let name = self.nth(length).range;
        StatementKind::Assign { ty: None, name, value: self.missing() }
    }

    fn call_statement(&mut self) -> StatementKind {
        let (first, word) = (self.nth(0).range, self.word());
        if self.declares_helper() {
            let fault = Diagnostic::error(code::SYNTAX, first, "a helper cannot be declared inside a block");
            self.report(fault.with_help("move it out, beside `draw`"));
        }
        let target = self.postfix();
        let is_call = matches!(target.kind, ExprKind::Call { .. } | ExprKind::Capture { .. });
        if !is_call && self.eat("=") {
            return StatementKind::AssignInto { target, value: self.expression() };
        }
        let has_block = self.kind() == Kind::OpenBrace && !self.starts_line();
        if is_call && !has_block {
            return StatementKind::Expr(target);
        }
        if let Some(fault) = self.compound_assignment(&target) {
            self.report(fault);
        } else if self.kind() == Kind::Operator && !self.starts_line() {
            let fault =
                Diagnostic::error(code::EXPECTED, target.range.cover(self.nth(0).range), "this value goes nowhere");
            self.report(fault.with_help("assign it with `name = …`, or give it back with `return …`"));
        } else if has_block || target.range == first && self.nth(1).kind != Kind::End {
            let fault = Diagnostic::error(
                code::EXPECTED,
                first,
                if has_block {
                    format!("'{word}' cannot open a block")
                } else {
                    format!("'{word}' is neither a keyword, a call nor an assignment")
                },
            );
            let usual = || format!("assign with `{word} = …`, or call with `{word}(…)`");
            let fault = fault.with_help(spec::way_without(word).map_or_else(usual, str::to_owned));
            self.report(nearest::suggest(
                fault,
                word,
                KEYWORDS.into_iter().chain(["else", "else if"].into_iter().filter(|_| has_block)),
            ));
        } else {
            let fault = Diagnostic::error(code::EXPECTED, target.range, "this value is neither called nor assigned");
            self.report(fault.with_help("a statement is a call, such as `rect(…)`, or an assignment, such as `x = 1`"));
        }
        StatementKind::Expr(target)
    }

    fn declares_helper(&self) -> bool {
        let has_typed_parameter =
            self.nth(3).kind == Kind::Colon && TypeSlot::Value.words().contains(&self.nth_text(4));
        let has_no_parameter =
            self.nth(2).kind == Kind::CloseParen && matches!(self.nth(3).kind, Kind::OpenBrace | Kind::Arrow);
        self.nth(1).kind == Kind::OpenParen && (has_typed_parameter || has_no_parameter)
    }
}
