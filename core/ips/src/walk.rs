//! Visits trees, parents first and in the order that they run.

use crate::hir::{Expr, Statement, StatementKind};
use crate::syntax::ast;

/// The expression and all inside it.
pub fn within<'a>(expr: &'a Expr, visit: &mut dyn FnMut(&'a Expr)) {
    visit(expr);
    expr.operands().into_iter().for_each(|operand| within(operand, visit));
}

pub fn any(expr: &Expr, test: impl Fn(&Expr) -> bool) -> bool {
    let mut holds = false;
    within(expr, &mut |expr| holds |= test(expr));
    holds
}

/// A statement's own expressions, outside its blocks.
pub fn heads<'a>(statement: &'a Statement, visit: &mut dyn FnMut(&'a Expr)) {
    match &statement.kind {
        StatementKind::Set { value: only, .. }
        | StatementKind::Write { value: only, .. }
        | StatementKind::Discard(only)
        | StatementKind::While { condition: only, .. }
        | StatementKind::Clip { mask: only, .. }
        | StatementKind::Return(Some(only)) => visit(only),
        StatementKind::If { arms, .. } => arms.iter().for_each(|(condition, _)| visit(condition)),
        StatementKind::For { start, end, .. } => [start, end].into_iter().for_each(visit),
        StatementKind::Layer { .. } | StatementKind::Break | StatementKind::Continue | StatementKind::Return(None) => {}
    }
}

pub fn blocks<'a>(statement: &'a Statement, visit: &mut dyn FnMut(&'a [Statement])) {
    match &statement.kind {
        StatementKind::If { arms, otherwise } => {
            arms.iter().map(|(_, body)| body).chain([otherwise]).for_each(|body| visit(body));
        }
        StatementKind::While { body, .. }
        | StatementKind::For { body, .. }
        | StatementKind::Layer { body, .. }
        | StatementKind::Clip { body, .. } => visit(body),
        _ => {}
    }
}

/// The statements of a block, at any depth.
pub fn statements<'a>(block: &'a [Statement], visit: &mut dyn FnMut(&'a Statement)) {
    for statement in block {
        visit(statement);
        blocks(statement, &mut |inner| statements(inner, visit));
    }
}

/// The expressions of a block, at any depth.
pub fn exprs<'a>(block: &'a [Statement], visit: &mut dyn FnMut(&'a Expr)) {
    statements(block, &mut |statement| heads(statement, &mut |head| within(head, visit)));
}

/// Every expression of a declaration as it is written, before constants are folded.
pub fn written(declaration: &ast::Declaration) -> Vec<&ast::Expr> {
    let mut all = Vec::new();
    match declaration {
        ast::Declaration::Origin(point) => point.iter().for_each(|expr| written_expr(expr, &mut all)),
        ast::Declaration::Input { default: only, .. }
        | ast::Declaration::Palette { list: only, .. }
        | ast::Declaration::Constant { value: only, .. } => written_expr(only, &mut all),
        ast::Declaration::Function(function) => written_block(&function.body, &mut all),
        _ => {}
    }
    all
}

fn written_block<'a>(block: &'a [ast::Statement], all: &mut Vec<&'a ast::Expr>) {
    use ast::StatementKind::*;
    for statement in block {
        match &statement.kind {
            Assign { value, .. } | Expr(value) | Return(Some(value)) => written_expr(value, all),
            If { arms, otherwise } => {
                for (condition, body) in arms {
                    written_expr(condition, all);
                    written_block(body, all);
                }
                written_block(otherwise, all);
            }
            While { condition: head, body } | Clip { mask: head, body } => {
                written_expr(head, all);
                written_block(body, all);
            }
            For { start, end, body, .. } => {
                written_expr(start, all);
                written_expr(end, all);
                written_block(body, all);
            }
            Layer { body, .. } => written_block(body, all),
            _ => {}
        }
    }
}

fn written_expr<'a>(expr: &'a ast::Expr, all: &mut Vec<&'a ast::Expr>) {
    use ast::ExprKind::*;
    all.push(expr);
    let mut visit = |inner: &'a ast::Expr| written_expr(inner, all);
    match &expr.kind {
        Parenthesized(only) | Unary { operand: only, .. } | Member { base: only, .. } | Capture { value: only, .. } => {
            visit(only);
        }
        Binary { operands, .. } => operands.iter().for_each(visit),
        Range(range) => [&range.lower, &range.upper].into_iter().chain(&range.shape).for_each(visit),
        Call { callee, arguments } => {
            visit(callee);
            arguments.iter().for_each(|argument| visit(&argument.value));
        }
        Index { base, index } => [&**base, &**index].into_iter().for_each(visit),
        Compound(elements) | List(elements) => elements.iter().for_each(visit),
        Points { points, .. } => points.iter().flatten().for_each(visit),
        _ => {}
    }
}
