//! Expressions, by precedence climbing.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};

use super::Parser;
use crate::syntax::ast::{Argument, Expr, ExprKind, Literal, Range};
use crate::syntax::literal::literal;
use crate::syntax::{Kind, Role};
use crate::{code, spec};

const RANGE: u8 = 8;

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | "<=" | ">" | ">=" => 7,
        "to" => RANGE,
        "<<" | ">>" => 9,
        "+" | "-" => 10,
        "*" | "/" | "%" => 11,
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Expr {
        self.binary(0)
    }

    pub(super) fn missing(&self) -> Expr {
        Expr { kind: ExprKind::Missing, range: TextRange::empty(self.previous().end()) }
    }

    pub(super) fn starts_operand(&self) -> bool {
        match self.kind() {
            Kind::Name => !self.starts_assignment_line() && !self.starts_drawing_line(),
            Kind::Reserved => {
                matches!(self.word(), "true" | "false" | "mask" | "weighted" | "density" | "sampler" | "stepper")
            }
            Kind::Operator => matches!(self.word(), "-" | "!" | "~"),
            kind => kind.is_opener() || matches!(kind, Kind::Integer | Kind::Float | Kind::Color | Kind::String),
        }
    }

    /// No operand is followed by `=`, so the line above was left unfinished.
    fn starts_assignment_line(&self) -> bool {
        self.starts_line() && self.at > self.statement.0 && self.nth(1).kind == Kind::Equals
    }

    /// A line that starts with `to =` takes the word for a name.
    fn operator_level(&self) -> Option<u8> {
        precedence(self.word()).filter(|&level| level != RANGE || !self.starts_assignment_line())
    }

    fn binary(&mut self, above: u8) -> Expr {
        self.chain(|parser| {
            let mut left = parser.unary();
            parser.depth += 1;
            while let Some(level) = parser.operator_level().filter(|&level| level > above && parser.lengthen()) {
                let start = left.range.start();
                let kind = if level == RANGE {
                    parser.range(left)
                } else {
                    let operator = parser.bump();
                    ExprKind::Binary { operator, operands: Box::new([left, parser.binary(level)]) }
                };
                left = Expr { kind, range: parser.since(start) };
            }
            left
        })
    }

    fn range(&mut self, lower: Expr) -> ExprKind {
        self.bump();
        let upper = self.binary(RANGE);
        let shape = self.eat("with").then(|| self.binary(RANGE));
        if self.word() == "to" {
            let edits = vec![TextEdit::insert(lower.range.start(), "("), TextEdit::insert(self.previous().end(), ")")];
            let fault = Diagnostic::error(code::SYNTAX, self.nth(0).range, "'to' cannot be chained")
                .with_help("to draw a bound too, put it in parentheses: `(1 to 3) to 5`")
                .with_fix(Fix::new("Draw the lower bound first", edits));
            self.report(fault);
        }
        ExprKind::Range(Box::new(Range { lower, upper, shape }))
    }

    fn unary(&mut self) -> Expr {
        let depth = self.depth;
        let expr = if !self.descend() {
            self.missing()
        } else if matches!(self.word(), "-" | "!" | "~") {
            let operator = self.bump_as(Role::Unary);
            let operand = Box::new(self.unary());
            Expr { kind: ExprKind::Unary { operator, operand }, range: self.since(operator.start()) }
        } else {
            self.postfix()
        };
        self.depth = depth;
        expr
    }

    pub(super) fn postfix(&mut self) -> Expr {
        self.chain(|parser| {
            let mut expr = parser.primary();
            let start = expr.range.start();
            let has_suffix = |parser: &Self| matches!(parser.kind(), Kind::Dot | Kind::OpenParen | Kind::OpenBracket);
            while expr.kind != ExprKind::Missing && has_suffix(parser) && parser.lengthen() {
                expr = Expr { kind: parser.suffix(Box::new(expr)), range: parser.since(start) };
            }
            expr
        })
    }

    fn suffix(&mut self, base: Box<Expr>) -> ExprKind {
        match self.kind() {
            Kind::Dot => self.member(base),
            Kind::OpenParen => ExprKind::Call { callee: base, arguments: self.arguments() },
            _ => {
                self.bump_as(Role::Suffix);
                let index = Box::new(self.expression());
                self.close("]");
                ExprKind::Index { base, index }
            }
        }
    }

    fn member(&mut self, base: Box<Expr>) -> ExprKind {
        let owner = &self.text[self.previous()];
        let dot = self.bump();
        self.mark(Role::Member);
        // A call on the next line is a statement of its own, unless it can follow this dot.
        let is_callable = |name| {
            spec::word(&format!(".{name}")).is_some()
                || spec::builtin(&format!("{owner}.{name}")).is_some()
                || owner == "set"
        };
        let is_next_line = self.starts_assignment_line()
            || self.starts_line() && self.nth(1).kind == Kind::OpenParen && !is_callable(self.word());
        if self.kind() == Kind::Name && !is_next_line || self.word() == "from" {
            return ExprKind::Member { base, name: self.bump() };
        }
        let fault = if matches!(base.kind, ExprKind::Literal(Literal::Integer(_))) {
            Diagnostic::error(code::LEX, base.range.cover(dot), "a number needs a digit after its dot")
                .with_fix(self.insertion("0").certain_if(true))
        } else {
            let fix = (self.word() == "output").then(|| Fix::replace("Write `outputs`", self.nth(0).range, "outputs"));
            self.expected("a member's name").with_fixes(fix)
        };
        self.report(fault);
        ExprKind::Missing
    }

    pub(super) fn arguments(&mut self) -> Vec<Argument> {
        self.bump_as(Role::Suffix);
        self.separated(")", |parser| {
            let separator = parser.nth(1);
            let is_labelled = parser.kind().is_word() && matches!(separator.kind, Kind::Equals | Kind::Colon);
            let label = if is_labelled { parser.label(separator.range) } else { None };
            Argument { label, value: parser.expression() }
        })
    }

    fn label(&mut self, separator: TextRange) -> Option<TextRange> {
        if self.kind() == Kind::Reserved {
            self.report(self.expected("an argument's name").with_help(format!(
                "`{}` is a reserved word; rename the parameter, or the input of the part",
                self.word()
            )));
        }
        let label = self.bump_as(Role::Operand);
        if self.kind() == Kind::Colon {
            let fault = Diagnostic::error(code::SYNTAX, separator, "an argument is named with '=', not ':'");
            self.report(fault.with_fix(Fix::replace("Write `=`", separator, " =").certain_if(true)));
        }
        self.bump();
        Some(label)
    }

    /// Takes the closer of a bracket that holds one expression.
    pub(super) fn close(&mut self, closer: &str) {
        if self.eat(closer) {
            return;
        }
        if self.kind().is_closer() || matches!(self.kind(), Kind::End | Kind::OpenBrace | Kind::Semicolon) {
            return self.unclosed_list(closer);
        }
        self.report(self.foreign_operator().unwrap_or_else(|| self.expected(&format!("'{closer}'"))));
        if !self.is_unbalanced {
            self.skip_to_closer();
            self.eat(closer);
        }
    }

    fn primary(&mut self) -> Expr {
        let (token, word) = (self.nth(0), self.word());
        self.mark(Role::Operand);
        if !self.starts_operand() {
            self.report(self.missing_value());
            return self.missing();
        }
        self.bump();
        let kind = match (token.kind, word) {
            (Kind::OpenParen, _) => self.parenthesized(token.range),
            (Kind::OpenBracket, _) => ExprKind::List(self.separated("]", Self::expression)),
            (Kind::OpenBrace, _) => ExprKind::Compound(self.separated("}", Self::expression)),
            (Kind::Reserved, "true" | "false") => ExprKind::Literal(Literal::Boolean(word == "true")),
            (Kind::Reserved, "weighted" | "density") => self.points(token.range),
            (Kind::Reserved, "sampler" | "stepper") => self.capture(token.range),
            (Kind::Name, "not") if self.kind() == Kind::Name && !self.starts_line() && !self.may_start_statement() => {
                let fault = Diagnostic::error(code::SYNTAX, token.range, "'not' is written '!'");
                let word = TextRange::new(token.range.start(), self.nth(0).range.start());
                self.report(fault.with_fix(Fix::replace("Write `!`", word, "!")));
                self.unary();
                ExprKind::Missing
            }
            (Kind::Name | Kind::Reserved, _) => ExprKind::Name,
            (Kind::String, _) => {
                let bare = Some(word.trim_matches('"')).filter(|bare| crate::syntax::parse_color(bare).is_some());
                let fix = bare.map(|bare| Fix::replace("Remove the quotes", token.range, bare).certain_if(true));
                let fault = Diagnostic::error(code::TYPE, token.range, "a string is not a value").with_fixes(fix);
                self.report(
                    fault.with_help("only an import takes a string; a color is written without quotes, as `#9dc`"),
                );
                ExprKind::Missing
            }
            _ => literal(token.kind, word, token.range).map_or_else(
                |fault| {
                    self.report(*fault);
                    ExprKind::Missing
                },
                ExprKind::Literal,
            ),
        };
        Expr { kind, range: self.since(token.range.start()) }
    }

    /// Whether the next name, which follows a value on its line, can start a statement.
    fn may_start_statement(&self) -> bool {
        self.word() == "list"
            || matches!(self.nth(1).kind, Kind::Equals | Kind::OpenParen | Kind::Dot | Kind::OpenBracket)
    }

    fn missing_value(&self) -> Diagnostic {
        let (token, next) = (self.nth(0), self.nth(1));
        if &self.text[self.previous()] == ".." && matches!(token.kind, Kind::Dot | Kind::Equals) {
            return Diagnostic::error(
                code::SYNTAX,
                self.previous().cover(token.range),
                "a loop's bounds are joined by '..' alone",
            )
            .with_help("the end is never included; to reach `n`, write `0..n + 1`");
        }
        if token.kind == Kind::Dot && next.kind == Kind::Integer && token.range.end() == next.range.start() {
            let fix = Fix::new("Insert `0`", vec![TextEdit::insert(token.range.start(), "0")]).certain_if(true);
            return Diagnostic::error(
                code::LEX,
                token.range.cover(next.range),
                "a number needs a digit before its dot",
            )
            .with_fix(fix);
        }
        let fault = self.expected("a value");
        match (&self.text[self.previous()], self.word()) {
            ("return", _) => fault
                .with_help("a line break ends nothing; to return no value, write `return;`")
                .with_fix(self.insertion(";")),
            ("*", "*") => fault.with_help("raise to a power with `pow(x, 2)`"),
            ("==" | "!=", "=") => fault.with_help("compare with `==` or `!=`"),
            (_, word) if self.kind() == Kind::Reserved && !self.starts_line() => {
                fault.with_help(format!("`{word}` is a reserved word"))
            }
            _ => fault,
        }
    }

    fn parenthesized(&mut self, opener: TextRange) -> ExprKind {
        let inner = self.expression();
        if self.kind() != Kind::Comma {
            self.close(")");
            return ExprKind::Parenthesized(Box::new(inner));
        }
        let fault = Diagnostic::error(code::SYNTAX, self.nth(0).range, "parentheses hold one value")
            .with_help("a point is written `{x, y}`");
        self.skip_to_closer();
        let edits = vec![TextEdit::replace(opener, "{"), TextEdit::replace(self.nth(0).range, "}")];
        let fix = self.eat(")").then(|| Fix::new("Use braces", edits));
        self.report(fault.with_fixes(fix));
        ExprKind::Missing
    }

    /// With no `opener` the keyword was probably meant as a name, so the fault is on the keyword.
    fn open_after(&mut self, keyword: TextRange, opener: &str, help: &str) -> bool {
        let is_open = self.eat(opener);
        if !is_open {
            let message = format!("expected '{opener}' after '{}'", &self.text[keyword]);
            self.report(Diagnostic::error(code::EXPECTED, keyword, message).with_help(help));
        }
        is_open
    }

    fn points(&mut self, family: TextRange) -> ExprKind {
        let help = format!("write `{} {{ 1: 3, 2: 1 }}`; the word is reserved", &self.text[family]);
        if !self.open_after(family, "{", &help) {
            return ExprKind::Missing;
        }
        let points = self.separated("}", |parser| {
            let key = parser.expression();
            [key, if parser.expect(":", &help) { parser.expression() } else { parser.missing() }]
        });
        ExprKind::Points { family, points }
    }

    fn capture(&mut self, keyword: TextRange) -> ExprKind {
        self.mark(Role::Suffix);
        if !self.open_after(keyword, "(", &format!("write `{}(1 to 6)`; the word is reserved", &self.text[keyword])) {
            return ExprKind::Missing;
        }
        let value = Box::new(self.expression());
        self.close(")");
        ExprKind::Capture { keyword, value }
    }
}
