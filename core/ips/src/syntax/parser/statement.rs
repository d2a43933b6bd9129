//! Blocks and statements, and how to get back in step after a fault in one.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};

use super::Parser;
use crate::syntax::ast::{Expr, ExprKind, Statement, StatementKind};
use crate::syntax::{Kind, Role, TypeSlot};
use crate::types::Type;
use crate::{code, nearest};

const KEYWORDS: [&str; 8] = ["if", "while", "for", "return", "break", "continue", "layer", "clip"];

impl Parser<'_> {
    /// Ends the head at hand, and parses its block.
    pub(super) fn block(&mut self) -> Vec<Statement> {
        let margin = self.statement.1;
        let Some(opener) = self.open_block() else { return Vec::new() };
        let depth = self.depth;
        let mut statements = Vec::new();
        let is_within_limit = self.descend();
        while is_within_limit && !self.close_block(opener, margin) {
            if self.nth(0).kind == Kind::Semicolon {
                self.bump();
            } else {
                statements.push(self.statement());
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
            let fault = self.expected("'{'").with_help("a body always goes between `{` and `}`");
            self.report(fault.with_fixes(is_forgotten.then(|| self.insertion(" {"))));
            self.skip_line();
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
            token.indent.is_some_and(|indent| indent > margin) || self.depth == 1 && self.nth(0).kind != Kind::End;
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
    fn skip_line(&mut self) {
        let mut depth = 0usize;
        loop {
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

    fn statement(&mut self) -> Statement {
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

    fn body(&mut self, head: &mut Option<TextRange>) -> Vec<Statement> {
        head.get_or_insert(self.since(self.tokens[self.statement.0].0.range.start()));
        self.block()
    }

    fn end_statement(&mut self, kind: StatementKind) -> Statement {
        let is_whole = self.starts_line() || matches!(self.kind(), Kind::Semicolon | Kind::CloseBrace);
        let next = self.nth(1).kind;
        let is_followed = self.kind().is_word()
            && matches!(next, Kind::Equals | Kind::OpenParen | Kind::Dot | Kind::OpenBracket)
            && !matches!(self.word(), "and" | "or" | "with");
        if !self.failed && !is_whole && !is_followed {
            if let Some(fault) = self.foreign_operator() {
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
            _ if is_declaring && next.indent.is_none() && self.kind() == Kind::Name => self.foreign_declaration(),
            _ if self.kind() == Kind::Name || matches!(word, "mask" | "sampler" | "stepper") => self.call_statement(),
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
        if self.at == self.statement.0 && self.kind() == Kind::Reserved {
            let fault = Diagnostic::error(
                code::EXPECTED,
                self.nth(0).range,
                format!("expected a local name, got {}", self.word()),
            );
            self.report(fault.with_help(format!("`{}` is a reserved word; choose another name", self.word())));
        }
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

    /// `let x = 1` or `i32 x = 1`.
    fn foreign_declaration(&mut self) -> StatementKind {
        let word = self.word();
        let range = self.bump();
        let fault =
            Diagnostic::error(code::SYNTAX, range, format!("a local is declared by assigning it, with no '{word}'"))
                .with_help(format!("write `{} = …`; its first value fixes its type", self.word()));
        let removal = TextEdit::delete(TextRange::new(range.start(), self.nth(0).range.start()));
        let fault = nearest::suggest(fault, word, ["distribution", "layer", "mask"]);
        self.report(
            fault.with_fix(
                Fix::new(format!("Remove `{word}`"), vec![removal]).certain_if(matches!(word, "let" | "var")),
            ),
        );
        self.assignment(None)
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
        } else if has_block || target.range == first && self.nth(1).kind != Kind::End {
            let fault = Diagnostic::error(code::EXPECTED, first, format!("'{word}' does not start a statement"));
            let fault = fault.with_help(format!("assign with `{word} = …`, or call with `{word}(…)`"));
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

    /// `x += 1` or `x++`.
    fn compound_assignment(&mut self, target: &Expr) -> Option<Diagnostic> {
        let (operator, second) = (self.word(), self.nth_text(1));
        let range = self.nth(0).range.cover(self.nth(1).range);
        let name = &self.text[target.range];
        let is_step = matches!(operator, "+" | "-") && second == operator;
        if operator == "==" {
            let fault = Diagnostic::error(code::SYNTAX, self.nth(0).range, "'==' compares; to assign, write '='");
            return Some(fault.with_fix(Fix::replace("Write `=`", self.nth(0).range, "=")));
        }
        if self.kind() != Kind::Operator || second != "=" && !is_step {
            return None;
        }
        self.bump();
        self.bump();
        let value = if is_step { None } else { Some(self.expression()) };
        let operand = match &value {
            None => "1".to_owned(),
            Some(Expr { kind: ExprKind::Binary { .. } | ExprKind::Range(_), range }) => {
                format!("({})", &self.text[*range])
            }
            Some(value) => self.text[value.range].to_owned(),
        };
        let right = format!("{name} = {name} {operator} {operand}");
        let fix = Fix::replace("Write the assignment out", self.since(target.range.start()), &right)
            .certain_if(target.kind == ExprKind::Name);
        Some(
            Diagnostic::error(code::SYNTAX, range, format!("there is no '{operator}{second}'"))
                .with_help(format!("write `{right}`"))
                .with_fix(fix),
        )
    }

    /// A keyword, and the parenthesized value after it.
    fn condition(&mut self) -> Expr {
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

    fn conditional(&mut self, head: &mut Option<TextRange>) -> StatementKind {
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

    fn for_loop(&mut self, head: &mut Option<TextRange>) -> StatementKind {
        const HELP: &str = "write `for i in 0..8 { … }`";
        self.bump();
        if self.kind() == Kind::OpenParen {
            let opener = self.bump();
            self.report(Diagnostic::error(code::SYNTAX, opener, "a 'for' loop has no parentheses").with_help(HELP));
            let name = (0..2).map(|ahead| self.nth(ahead)).rfind(|token| token.kind == Kind::Name);
            self.skip_to_closer();
            self.eat(")");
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
        let end = if self.expect("..", HELP) { self.loop_bound() } else { self.missing() };
        StatementKind::For { counter, start, end, body: self.body(head) }
    }

    /// A `{` here opens the body: no bound is a vector.
    fn loop_bound(&mut self) -> Expr {
        if self.kind() == Kind::OpenBrace && (self.nth(1).indent.is_some() || self.nth(1).kind == Kind::CloseBrace) {
            self.report(self.expected("a bound"));
            return self.missing();
        }
        self.expression()
    }

    fn layer(&mut self, head: &mut Option<TextRange>) -> StatementKind {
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
