//! Parses one item. It never gives up, and says at most one thing about each statement.

mod block;
mod control;
mod declaration;
mod expression;
mod habits;
mod statement;
mod types;

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange, TextSize, limits, offset};

use super::ast::{Declaration, Name};
use super::literal::token_fault;
use super::{ItemKind, Kind, Role, Token, lex};
use crate::types::Type;
use crate::{code, spec};

#[derive(Debug, PartialEq)]
pub struct Parsed {
    pub declaration: Declaration,
    /// All but the comments, each with its role.
    pub tokens: Vec<(Token, Role)>,
    pub diagnostics: Vec<Diagnostic>,
    /// In order, the stretches that hold a syntax error, about which nothing more should be said.
    pub damaged: Vec<TextRange>,
    /// The reserved words that it tries to declare.
    pub reserved_names: Vec<Name>,
    /// Every statement, blocks and all, in the order that they end.
    pub statements: Vec<TextRange>,
}

pub fn parse(kind: ItemKind, text: &str) -> Parsed {
    let tokens = lex(text).into_iter().filter(|token| !token.kind.is_trivia()).map(|token| (token, Role::Other));
    let mut parser = Parser::new(text, tokens.collect(), kind);
    let declaration = parser.item(kind);
    let Parser { tokens, diagnostics, damaged, reserved_names, statements, is_abandoned, .. } = parser;
    let damaged = if is_abandoned { vec![TextRange::up_to(offset(text.len()))] } else { damaged };
    Parsed { declaration, tokens, diagnostics, damaged, reserved_names, statements }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token, Role)>,
    at: usize,
    diagnostics: Vec<Diagnostic>,
    damaged: Vec<TextRange>,
    reserved_names: Vec<Name>,
    statements: Vec<TextRange>,
    /// The statement at hand has had its one message.
    failed: bool,
    depth: usize,
    /// The deepest level that the expression at hand reaches.
    peak: usize,
    /// It nests too deep, so the rest is not read.
    is_abandoned: bool,
    /// How many more `{` than `}` are still unexplained.
    unclosed: isize,
    /// Some bracket lacks its partner, so lines and indentation count as evidence.
    is_unbalanced: bool,
    /// The first token of the statement at hand, and the indentation of its line.
    statement: (usize, u16),
    /// Where the line of that statement starts.
    statement_line: TextSize,
    /// The indentation and the start of the line of the last token taken.
    line: (u16, TextSize),
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, tokens: Vec<(Token, Role)>, kind: ItemKind) -> Self {
        let count = |kind| tokens.iter().filter(|(token, _)| token.kind == kind).count() as isize;
        let unclosed = count(Kind::OpenBrace) - count(Kind::CloseBrace) - isize::from(kind == ItemKind::Header);
        let is_unbalanced = unclosed != 0
            || count(Kind::OpenParen) != count(Kind::CloseParen)
            || count(Kind::OpenBracket) != count(Kind::CloseBracket);
        let (diagnostics, damaged, at, depth, statement_line, line) = Default::default();
        Self {
            text,
            tokens,
            at,
            diagnostics,
            damaged,
            reserved_names: Vec::new(),
            statements: Vec::new(),
            failed: false,
            depth,
            peak: 0,
            is_abandoned: false,
            unclosed,
            is_unbalanced,
            statement: (0, 0),
            statement_line,
            line,
        }
    }

    fn nth(&self, ahead: usize) -> Token {
        let end = Token { kind: Kind::End, range: TextRange::empty(offset(self.text.len())), indent: Some(0) };
        self.tokens.get(self.at + ahead).map_or(end, |&(token, _)| token)
    }

    fn nth_text(&self, ahead: usize) -> &'a str {
        &self.text[self.nth(ahead).range]
    }

    fn starts_line(&self) -> bool {
        self.nth(0).indent.is_some()
    }

    /// The kind of the next token, or `End` if it plainly belongs to another statement.
    fn kind(&self) -> Kind {
        let token = self.nth(0);
        let (first, margin) = self.statement;
        let is_outside = |indent| match token.kind {
            Kind::CloseParen | Kind::CloseBracket | Kind::OpenBrace => false,
            Kind::CloseBrace => indent < margin,
            _ => indent <= margin,
        };
        if self.is_unbalanced && self.at > first && token.indent.is_some_and(is_outside) {
            Kind::End
        } else {
            token.kind
        }
    }

    fn word(&self) -> &'a str {
        if self.kind() == Kind::End { "" } else { self.nth_text(0) }
    }

    fn previous(&self) -> TextRange {
        self.at.checked_sub(1).map_or(TextRange::default(), |at| self.tokens[at].0.range)
    }

    fn touches_previous(&self) -> bool {
        self.at > 0 && self.previous().end() == self.nth(0).range.start()
    }

    /// From `start` to the end of the last token taken.
    fn since(&self, start: TextSize) -> TextRange {
        TextRange::new(start, self.previous().end().max(start))
    }

    /// Notes what was wanted at the next token. The first role noted stays.
    fn mark(&mut self, role: Role) {
        if self.kind() != Kind::End && self.tokens[self.at].1 == Role::Other {
            self.tokens[self.at].1 = role;
        }
    }

    /// The line that the next token is on.
    fn next_line(&self) -> (u16, TextSize) {
        let token = self.nth(0);
        token.indent.map_or(self.line, |indent| (indent, token.range.start()))
    }

    /// Whether the next token is a `}` that ends a line's value or block whose `{` was forgotten.
    fn is_spare_brace(&self) -> bool {
        self.unclosed < 0 && self.kind() == Kind::CloseBrace && !self.starts_line()
    }

    fn bump(&mut self) -> TextRange {
        let token = self.nth(0);
        if token.kind != Kind::End {
            if let Some(fault) = token_fault(token, self.nth_text(0)) {
                self.report(fault);
            }
            self.line = self.next_line();
            self.at += 1;
        }
        token.range
    }

    fn bump_as(&mut self, role: Role) -> TextRange {
        self.mark(role);
        self.bump()
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.word() == text;
        if is_there {
            self.bump();
        }
        is_there
    }

    fn expect(&mut self, text: &str, help: &str) -> bool {
        let is_there = self.eat(text);
        if !is_there {
            self.report(self.expected(&format!("'{text}'")).with_help(help));
        }
        is_there
    }

    fn expect_keyword(&mut self, keyword: &'static str, help: &str) {
        self.mark(Role::Keyword(keyword));
        if !self.eat(keyword) {
            let fault = self.expected(&format!("'{keyword}'")).with_help(help);
            if self.kind() == Kind::Name && !self.starts_line() {
                let word = self.bump();
                return self.report(fault.with_fix(Fix::replace(format!("Write `{keyword}`"), word, keyword)));
            }
            self.report(fault);
        }
    }

    /// `what` is "an input name", say. A reserved word is refused, but taken.
    fn name(&mut self, what: &str) -> Option<Name> {
        self.mark(Role::Declared);
        match self.kind() {
            Kind::Name if !self.starts_drawing_line() => Some(self.bump()),
            Kind::Reserved if !self.starts_line() || self.at == self.statement.0 => {
                let help = format!("`{}` is a reserved word; choose another name", self.word());
                self.reserved_names.extend((!self.failed).then(|| self.nth(0).range));
                self.report(self.expected(what).with_help(help));
                Some(self.bump())
            }
            _ => {
                self.report(self.expected(what));
                None
            }
        }
    }

    /// The name of an asset or of a counter, which no soft keyword can be.
    fn identifier(&mut self, what: &str) -> Option<Name> {
        if spec::is_soft_keyword(self.word()) && !self.starts_drawing_line() {
            let help = format!("`{}` is a keyword here in 0.7.1; choose another name", self.word());
            self.report(self.expected(what).with_help(help));
        }
        self.name(what)
    }

    /// Points at the token in the way or, if the line just ends, at the last one.
    fn expected(&self, what: &str) -> Diagnostic {
        let (token, text) = (self.nth(0), self.nth_text(0));
        if self.starts_line() && self.at > self.statement.0 {
            let message =
                format!("expected {what} after {}", spelled(self.tokens[self.at - 1].0, &self.text[self.previous()]));
            return Diagnostic::error(code::EXPECTED, self.previous(), message);
        }
        token_fault(token, text).unwrap_or_else(|| {
            let got = if token.kind.is_word() { text.to_owned() } else { spelled(token, text) };
            Diagnostic::error(code::EXPECTED, token.range, format!("expected {what}, got {got}"))
        })
    }

    fn insertion(&self, text: &str) -> Fix {
        Fix::new(format!("Insert `{}`", text.trim()), vec![TextEdit::insert(self.previous().end(), text)])
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if !std::mem::replace(&mut self.failed, true) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Starts a stretch that gets one message.
    fn begin(&mut self) {
        self.failed = false;
        let (indent, start) = self.next_line();
        (self.statement, self.statement_line) = ((self.at, indent), start);
    }

    /// Ends that stretch, and gives its range.
    fn finish(&mut self) -> TextRange {
        let start = self.tokens.get(self.statement.0).map_or(self.nth(0), |&(token, _)| token).range.start();
        if self.failed {
            // What precedes it on its line may be the first half of the same mistake.
            self.damaged.push(self.since(self.statement_line));
        }
        self.since(start)
    }

    /// Goes one level deeper, and says whether that is within the limit.
    fn descend(&mut self) -> bool {
        self.depth += 1;
        self.peak = self.peak.max(self.depth);
        self.is_within_limit(self.depth)
    }

    /// Parses a chain of operators or of suffixes. Each link calls [`Self::lengthen`].
    fn chain<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let (depth, peak) = (self.depth, std::mem::replace(&mut self.peak, self.depth));
        let parsed = parse(self);
        (self.depth, self.peak) = (depth, peak.max(self.peak));
        parsed
    }

    /// A new link puts all the chain before it one level deeper.
    fn lengthen(&mut self) -> bool {
        self.peak += 1;
        self.is_within_limit(self.peak)
    }

    /// Past the limit, it says so and abandons the item.
    fn is_within_limit(&mut self, level: usize) -> bool {
        if level > limits::NESTING && !self.is_abandoned {
            let message = format!("this nests or chains more than {} levels deep", limits::NESTING);
            let fault = Diagnostic::error(code::LIMIT, self.nth(0).range, message);
            self.diagnostics.push(fault.with_help("give a part of it a name, or move it to a helper"));
            (self.at, self.failed, self.unclosed, self.is_abandoned) = (self.tokens.len(), true, 0, true);
        }
        !self.is_abandoned
    }

    /// Whether the next line is a call that gives no value, so that the line above was left unfinished.
    fn starts_drawing_line(&self) -> bool {
        let gives_nothing = |builtin: &spec::Builtin| builtin.overloads[0].result == Type::Void;
        let is_call = self.starts_line() && self.at > self.statement.0 && self.nth(1).kind == Kind::OpenParen;
        // A layer may be named like a builtin, and its option looks like an argument.
        let is_layer = self.nth_text(2) == "alpha" && self.nth(3).kind == Kind::Equals;
        is_call && !is_layer && spec::builtin(self.nth_text(0)).is_some_and(gives_nothing)
    }

    /// The elements between an opener, just taken, and its closer.
    fn separated<T>(&mut self, closer: &str, mut element: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut elements = Vec::new();
        while !self.eat(closer) {
            let is_cut =
                |parser: &Self| parser.kind().is_closer() || matches!(parser.kind(), Kind::End | Kind::Semicolon);
            let is_block = |parser: &Self| parser.is_unbalanced && parser.kind() == Kind::OpenBrace;
            let start = self.at;
            if !is_cut(self) {
                elements.push(element(self));
                if self.eat(",") || self.word() == closer {
                    continue;
                }
            }
            if is_cut(self) || is_block(self) {
                self.unclosed_list(closer);
                break;
            }
            let fix = self.starts_operand().then(|| self.insertion(",")).filter(|_| !self.touches_previous());
            let fault =
                self.foreign_operator().unwrap_or_else(|| self.expected(&format!("',' or '{closer}'")).with_fixes(fix));
            self.report(fault);
            if !self.starts_operand() || self.at == start {
                self.skip_to_closer();
            }
        }
        elements
    }

    fn unclosed_list(&mut self, closer: &str) {
        if self.is_spare_brace() {
            let fault = Diagnostic::error(code::SYNTAX, self.nth(0).range, "this '}' has no '{'");
            return self.report(fault.with_help("a point is written `{x, y}`"));
        }
        let fault = self.expected(&format!("'{closer}'"));
        self.unclosed -= isize::from(closer == "}");
        let is_misspelt = matches!(self.kind(), Kind::CloseParen | Kind::CloseBracket)
            && self.nth(1).indent.is_some()
            && closer != "}";
        let fix = if is_misspelt {
            Fix::replace(format!("Write `{closer}`"), self.nth(0).range, closer)
        } else {
            self.insertion(closer)
        };
        self.report(fault.with_fix(fix));
    }

    fn skip_to_closer(&mut self) {
        let mut depth = 0usize;
        while self.kind() != Kind::End && !(depth == 0 && self.kind().is_closer()) {
            depth = depth + usize::from(self.kind().is_opener()) - usize::from(self.kind().is_closer());
            self.bump();
        }
    }
}

fn spelled(token: Token, text: &str) -> String {
    match token.kind {
        Kind::String => "a string".to_owned(),
        _ => format!("'{text}'"),
    }
}
