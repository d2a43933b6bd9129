//! Chooses the words of one item: which are dropped, added, respelt or moved.

use std::mem::take;
use std::ops::Range;
use std::path::Path;

use retablo_base::{Db, File, TextRange};

use super::arguments::Callees;
use super::literal;
use super::words::{Break, Word, Words};
use crate::items::{Placed, parse};
use crate::syntax::ast::{Argument, Declaration, Expr, ExprKind, Statement, StatementKind};
use crate::syntax::{Kind, Role, string_literal};
use crate::{imports, scope};

/// In columns. Brackets that hold more get lines of their own, each filled to about this.
const WIDEST_LIST: usize = 90;

/// Where an expression stands, which decides whether it is put in parentheses.
#[derive(Clone, Copy)]
enum Spot<'a> {
    Alone,
    /// All that `sampler(…)` or `stepper(…)` holds.
    Captured,
    /// The left operand of this operator.
    LeftOf(&'a str),
    Operand,
    /// After a unary operator, or before a dot or a bracket.
    Tight,
}

pub struct Rewriter<'a, 'w> {
    db: &'a dyn Db,
    file: File,
    placed: Placed<'a>,
    words: &'w Words<'a>,
    destination: &'w Path,
    callees: Callees<'a>,
    output: Vec<Word<'a>>,
}

impl<'a, 'w> Rewriter<'a, 'w> {
    pub fn new(db: &'a dyn Db, file: File, placed: Placed<'a>, words: &'w Words<'a>, destination: &'w Path) -> Self {
        Self { db, file, placed, words, destination, callees: Callees::new(db, file, placed.item), output: Vec::new() }
    }

    pub fn item(mut self) -> Vec<Word<'a>> {
        let declaration = self.declaration();
        let mut values = Vec::new();
        match declaration {
            Declaration::Origin(point) => values.extend(point.iter().map(alone)),
            Declaration::Input { default: value, .. }
            | Declaration::Palette { list: value, .. }
            | Declaration::Constant { value, .. } => values.push(alone(value)),
            Declaration::Function(function) => gather(&function.body, &mut values),
            _ => {}
        }
        self.around(TextRange::up_to(self.placed.range.len()), values);
        match declaration {
            Declaration::Size(Some([(width, _), (height, _)])) => {
                self.output[1].text = width.to_string().into();
                self.output[2].text = format!("x{height}").into();
            }
            Declaration::Import { path: Some((path, _)), .. } => {
                self.output[3].text = string_literal(&self.relocated(path)).into();
            }
            _ => {}
        }
        self.output
    }

    fn declaration(&self) -> &'a Declaration {
        &parse(self.db, self.placed.item).declaration
    }

    fn text(&self, range: TextRange) -> &'a str {
        &self.placed.item.text(self.db)[range]
    }

    /// The positions of the words in a range of the item.
    fn span(&self, range: TextRange) -> Range<usize> {
        let range = range + self.placed.range.start();
        self.words.position(range.start())..self.words.position(range.end())
    }

    fn relocated(&self, path: &str) -> String {
        if self.destination.parent() == self.file.path(self.db).parent() || Path::new(path).is_absolute() {
            return path.to_owned();
        }
        imports::shown(scope::imported(self.db, self.file, path).path(self.db), self.destination)
    }

    /// Rewrites the expressions in `range`, and copies the words between them.
    fn around(&mut self, range: TextRange, inner: impl IntoIterator<Item = (&'a Expr, Spot<'a>)>) {
        let mut rest = self.span(range);
        for (expr, spot) in inner {
            let span = self.span(expr.range);
            self.copy(rest.start..span.start);
            self.grouped(expr, spot);
            rest.start = span.end;
        }
        self.copy(rest);
    }

    /// Leaves out the optional separators that carry no comment.
    fn copy(&mut self, span: Range<usize>) {
        for at in span {
            let (word, next) = (&self.words.all[at], &self.words.all[at + 1]);
            let ends_return = self.output.last().is_some_and(|last| last.text == "return");
            match (word.kind, word.role) {
                (Kind::Semicolon, _) if !word.has_comments() && !ends_return => {}
                (Kind::Comma, _) if !word.has_comments() && next.kind.is_closer() => {}
                (Kind::CloseBrace, Role::Block) => self.close_block(word.clone(), ends_return),
                (_, Role::Statement) => self.output.push(Word { before: Break::Line, ..word.clone() }),
                _ => self.output.push(word.clone()),
            }
        }
    }

    fn close_block(&mut self, mut closer: Word<'a>, ends_return: bool) {
        if ends_return {
            self.append(Word::new(";", Kind::Semicolon));
        }
        match &mut self.output[..] {
            [.., head, opener] if opener.kind == Kind::OpenBrace => {
                if head.text == "else" && !head.has_comments() && !opener.has_comments() && !closer.has_comments() {
                    return self.output.truncate(self.output.len() - 2);
                }
                closer.leading.splice(..0, take(&mut opener.trailing));
            }
            _ => closer.before = Break::Line,
        }
        self.output.push(closer);
    }

    /// Adds a word that the source lacks. A comment that ended the line still does.
    fn append(&mut self, mut word: Word<'a>) {
        word.trailing = self.output.last_mut().map(|last| take(&mut last.trailing)).unwrap_or_default();
        self.output.push(word);
    }

    /// Keeps the parentheses that carry comments, and one pair where the grouping must show.
    fn grouped(&mut self, written: &'a Expr, spot: Spot<'a>) {
        let (mut expr, mut pairs) = (written, Vec::new());
        while let ExprKind::Parenthesized(inner) = &expr.kind {
            let span = self.span(expr.range);
            pairs.push([span.start, span.end - 1].map(|at| &self.words.all[at]));
            expr = inner;
        }
        let (outermost, is_grouped) = (pairs.first().copied(), self.needs_grouping(expr, spot));
        pairs.retain(|pair| pair.iter().any(|word| word.has_comments()));
        if is_grouped && pairs.is_empty() {
            pairs.extend(outermost);
        }
        let start = self.output.len();
        self.output.extend(pairs.iter().map(|&[opener, _]| opener.clone()));
        self.bare(expr);
        self.output.extend(pairs.iter().rev().map(|&[_, closer]| closer.clone()));
        if is_grouped && pairs.is_empty() {
            let leading = take(&mut self.output[start].leading);
            self.output.insert(start, Word { leading, ..Word::new("(", Kind::OpenParen) });
            self.append(Word::new(")", Kind::CloseParen));
        }
    }

    fn needs_grouping(&self, expr: &Expr, spot: Spot<'_>) -> bool {
        match (&expr.kind, spot) {
            (_, Spot::Captured) => false,
            (ExprKind::Range(_), _) | (ExprKind::Unary { .. }, Spot::Tight) => true,
            (ExprKind::Binary { operator, .. }, Spot::LeftOf(outer)) => !reads_as_chain(self.text(*operator), outer),
            (ExprKind::Binary { .. }, Spot::Operand | Spot::Tight) => true,
            _ => false,
        }
    }

    fn bare(&mut self, expr: &'a Expr) {
        let (range, start) = (expr.range, self.output.len());
        match &expr.kind {
            ExprKind::Missing | ExprKind::Name | ExprKind::Parenthesized(_) => self.around(range, []),
            ExprKind::Literal(value) => {
                self.around(range, []);
                self.output[start].text = match self.declaration() {
                    Declaration::Input { .. } => literal::default_spelling(*value, self.text(range)).into(),
                    _ => literal::spelling(*value).into(),
                };
            }
            ExprKind::Unary { operand: base, .. } | ExprKind::Member { base, .. } => {
                self.around(range, [(&**base, Spot::Tight)]);
            }
            ExprKind::Binary { operator, operands } => {
                self.around(range, operands.iter().zip([Spot::LeftOf(self.text(*operator)), Spot::Operand]));
            }
            ExprKind::Range(ends) => {
                let operands = [&ends.lower, &ends.upper].into_iter().chain(&ends.shape);
                self.around(range, operands.map(|operand| (operand, Spot::Operand)));
            }
            ExprKind::Index { base, index } => self.around(range, [(&**base, Spot::Tight), alone(index)]),
            ExprKind::Capture { value, .. } => self.around(range, [(&**value, Spot::Captured)]),
            ExprKind::Compound(elements) | ExprKind::List(elements) => {
                self.around(range, elements.iter().map(alone));
                wrap(&mut self.output[start..]);
            }
            ExprKind::Points { points, .. } => {
                self.around(range, points.iter().flatten().map(alone));
                wrap(&mut self.output[start + 1..]);
            }
            ExprKind::Call { callee, arguments } => {
                self.grouped(callee, Spot::Tight);
                let opener = self.output.len();
                self.arguments(callee, arguments, TextRange::new(callee.range.end(), range.end()));
                wrap(&mut self.output[opener..]);
            }
        }
    }

    /// `list` is the arguments with their parentheses. A comment among them keeps their order.
    fn arguments(&mut self, callee: &Expr, arguments: &'a [Argument], list: TextRange) {
        let [opener, inside @ .., closer] = &self.words.all[self.span(list)] else { return };
        let is_commented =
            !opener.trailing.is_empty() || !closer.leading.is_empty() || inside.iter().any(Word::has_comments);
        let Some(arranged) = self.callees.arranged(callee, arguments).filter(|_| !is_commented) else {
            return self.around(list, arguments.iter().map(|argument| alone(&argument.value)));
        };
        self.output.push(opener.clone());
        for (position, (argument, label)) in arranged.into_iter().enumerate() {
            self.output.extend((position > 0).then(|| Word::new(",", Kind::Comma)));
            if let Some(label) = label {
                self.output.extend([Word::new(label, Kind::Name), Word::new("=", Kind::Equals)]);
            }
            self.around(argument.range(), [alone(&argument.value)]);
        }
        self.output.push(closer.clone());
    }
}

fn alone(expr: &Expr) -> (&Expr, Spot<'_>) {
    (expr, Spot::Alone)
}

/// Whether `a inner b outer c` is read from the left by anyone, so that parentheses would add nothing.
fn reads_as_chain(inner: &str, outer: &str) -> bool {
    match (inner, outer) {
        ("+" | "-", "+" | "-") | ("*" | "/" | "%", "*" | "/" | "%") => true,
        _ => inner == outer && matches!(inner, "&&" | "||" | "&" | "|" | "^"),
    }
}

/// The outermost expressions of a block, in the order of the text.
fn gather<'a>(block: &'a [Statement], found: &mut Vec<(&'a Expr, Spot<'a>)>) {
    for statement in block {
        match &statement.kind {
            StatementKind::Assign { value, .. } | StatementKind::Expr(value) => found.push(alone(value)),
            StatementKind::Return(value) => found.extend(value.iter().map(alone)),
            StatementKind::If { arms, otherwise } => {
                for (condition, body) in arms {
                    found.push(alone(condition));
                    gather(body, found);
                }
                gather(otherwise, found);
            }
            StatementKind::While { condition: value, body } | StatementKind::Clip { mask: value, body } => {
                found.push(alone(value));
                gather(body, found);
            }
            StatementKind::For { start, end, body, .. } => {
                found.extend([(start, Spot::Operand), (end, Spot::Operand)]);
                gather(body, found);
            }
            StatementKind::Layer { options, body, .. } => {
                found.extend(options.iter().map(|option| alone(&option.value)));
                gather(body, found);
            }
            StatementKind::Break
            | StatementKind::Continue
            | StatementKind::AssignInto { .. }
            | StatementKind::Broken(_) => {}
        }
    }
}

/// Breaks what a pair of brackets holds into lines, if it is too wide for one.
fn wrap(list: &mut [Word<'_>]) {
    let width = |words: &[Word<'_>]| -> usize {
        let spaces = |word: &Word<'_>| match word.kind {
            Kind::Equals | Kind::Reserved => 2,
            Kind::Operator if word.role != Role::Unary => 2,
            kind => usize::from(matches!(kind, Kind::Comma | Kind::Colon)),
        };
        words.iter().map(|word| word.text.len() + spaces(word)).sum()
    };
    let [_, inside @ .., closer] = list else { return };
    if width(inside) <= WIDEST_LIST {
        return;
    }
    closer.before = Break::Line;
    let (mut depth, mut column) = (0, WIDEST_LIST);
    let elements = inside.split_inclusive_mut(|word| {
        depth += i32::from(word.kind.is_opener()) - i32::from(word.kind.is_closer());
        depth == 0 && word.kind == Kind::Comma
    });
    for element in elements {
        column += width(element);
        if column > WIDEST_LIST {
            (element[0].before, column) = (Break::Line, width(element));
        }
    }
}
