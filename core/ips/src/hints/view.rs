//! One item without errors, laid out flat for the hints to search.

use retablo_base::{Db, File, TextRange, TextSize};
use retablo_iprop::Value;

use crate::check::{Checked, Meaning, check};
use crate::hir::{Expr, ExprKind, Statement, StatementKind};
use crate::items::{Item, parse};
use crate::syntax::{Kind, Parsed, Token, ast};
use crate::walk;

pub struct View<'a> {
    pub db: &'a dyn Db,
    pub file: File,
    pub text: &'a str,
    pub parsed: &'a Parsed,
    pub checked: &'a Checked,
    /// Empty unless the item is a function.
    pub body: &'a [Statement],
    pub statements: Vec<&'a Statement>,
    pub exprs: Vec<&'a Expr>,
    pub written: Vec<&'a ast::Expr>,
    /// For each local, the statements that give it a value.
    pub writes: Vec<Vec<&'a Statement>>,
    /// For each local, the one value that it is ever given, if that is known.
    values: Vec<Option<Value>>,
}

impl<'a> View<'a> {
    /// `None` if the item has an error, or uses something that has.
    pub fn of_sound(db: &'a dyn Db, file: File, item: Item<'a>) -> Option<Self> {
        let (parsed, checked) = (parse(db, item), check(db, file, item));
        if parsed.diagnostics.iter().chain(&checked.diagnostics).any(|diagnostic| diagnostic.is_error()) {
            return None;
        }
        let body = if let Meaning::Body(body) = &checked.meaning { &body[..] } else { &[] };
        let (mut statements, mut exprs) = (Vec::new(), Vec::new());
        walk::statements(body, &mut |statement| statements.push(statement));
        walk::exprs(body, &mut |expr| exprs.push(expr));
        if exprs.iter().any(|expr| expr.kind == ExprKind::Invalid) {
            return None;
        }
        let mut writes = vec![Vec::new(); checked.locals.len()];
        for &statement in &statements {
            if let Some(local) = statement.assigned() {
                writes[local].push(statement);
            }
        }
        let (written, values) = (walk::written(&parsed.declaration), vec![None; writes.len()]);
        let mut view =
            Self { db, file, text: item.text(db), parsed, checked, body, statements, exprs, written, writes, values };
        for local in 0..view.values.len() {
            view.values[local] = view.definition(local).and_then(|value| view.known(value));
        }
        Some(view)
    }

    pub fn text(&self, range: TextRange) -> &'a str {
        &self.text[range]
    }

    pub fn local_name(&self, local: usize) -> &'a str {
        self.text(self.checked.locals[local].name)
    }

    pub fn is_draw(&self) -> bool {
        matches!(&self.parsed.declaration, ast::Declaration::Function(function) if function.is_draw)
    }

    /// The function's body and every block inside it.
    pub fn blocks(&self) -> Vec<&'a [Statement]> {
        let mut blocks = vec![self.body];
        self.statements.iter().for_each(|statement| walk::blocks(statement, &mut |block| blocks.push(block)));
        blocks
    }

    fn definition(&self, local: usize) -> Option<&'a Expr> {
        match self.writes[local][..] {
            [Statement { kind: StatementKind::Set { value, .. }, .. }] => Some(value),
            _ => None,
        }
    }

    /// What a local that is assigned once stands for; any other expression is itself.
    pub fn resolved(&self, expr: &'a Expr) -> &'a Expr {
        if let ExprKind::Local(local) = expr.kind { self.definition(local).unwrap_or(expr) } else { expr }
    }

    /// Its value for every seed, seen through locals that are assigned once.
    pub fn known(&self, expr: &Expr) -> Option<Value> {
        match &expr.kind {
            ExprKind::Value(value) => Some(value.clone()),
            ExprKind::Local(local) => self.values[*local].clone(),
            ExprKind::Op(instr, operands) => {
                let values: Vec<Value> = operands.iter().map(|operand| self.known(operand)).collect::<Option<_>>()?;
                retablo_iprop::fold(*instr, &values)?.ok()
            }
            _ => None,
        }
    }

    pub fn known_number(&self, expr: &Expr) -> Option<f64> {
        self.known(expr)?.number()
    }

    /// The tokens that start at or after `offset`.
    pub fn tokens_from(&self, offset: TextSize) -> impl Iterator<Item = Token> + use<'a> {
        let tokens = &self.parsed.tokens;
        tokens[tokens.partition_point(|(token, _)| token.range.start() < offset)..].iter().map(|&(token, _)| token)
    }

    pub fn token_before(&self, offset: TextSize) -> Option<Token> {
        let tokens = &self.parsed.tokens;
        Some(tokens[..tokens.partition_point(|(token, _)| token.range.start() < offset)].last()?.0)
    }

    /// A call's callee, from the call's range.
    pub fn callee(&self, call: TextRange) -> TextRange {
        let words = self.tokens_from(call.start()).take_while(|token| token.kind != Kind::OpenParen);
        words.map(|token| token.range).reduce(TextRange::cover).and_then(|name| name.intersect(call)).unwrap_or(call)
    }

    /// The arguments of `expr`, if it calls the builtin `name`.
    pub fn call_of(&self, name: &str, expr: &'a ast::Expr) -> Option<&'a [ast::Argument]> {
        let ast::ExprKind::Call { callee, arguments } = &expr.kind else { return None };
        let may_be = self.text(callee.range).starts_with(name.split('.').next()?);
        (may_be && callee.dotted_name(self.text)? == name).then_some(arguments)
    }

    /// The argument with this label, or else the one at this position.
    pub fn argument(&self, arguments: &'a [ast::Argument], position: usize, label: &str) -> Option<&'a ast::Expr> {
        let named = arguments.iter().find(|argument| argument.label.is_some_and(|name| self.text(name) == label));
        let argument = named.or_else(|| arguments.iter().filter(|argument| argument.label.is_none()).nth(position));
        Some(&argument?.value)
    }

    /// A number that is written out, perhaps negated.
    pub fn literal(&self, expr: &ast::Expr) -> Option<f64> {
        match &expr.without_parentheses().kind {
            ast::ExprKind::Literal(ast::Literal::Integer(value)) => Some((*value as i32).into()),
            ast::ExprKind::Literal(ast::Literal::Float(value)) => Some((*value).into()),
            ast::ExprKind::Unary { operator, operand } if self.text(*operator) == "-" => Some(-self.literal(operand)?),
            _ => None,
        }
    }
}
