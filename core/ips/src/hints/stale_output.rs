//! A part's output, read when that part was not the last one drawn.

use retablo_base::Diagnostic;

use super::view::View;
use super::{code, hint};
use crate::hir::{Expr, ExprKind, Statement, StatementKind};
use crate::walk;

#[derive(Clone, Copy, PartialEq)]
enum Last<'a> {
    None,
    Part(&'a str),
    Unknown,
}

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    if view.exprs.iter().any(|expr| matches!(expr.kind, ExprKind::PartOutput { .. })) {
        block(view.body, &mut if view.is_draw() { Last::None } else { Last::Unknown }, hints);
    }
}

fn block<'a>(statements: &'a [Statement], last: &mut Last<'a>, hints: &mut Vec<Diagnostic>) {
    for statement in statements {
        if let StatementKind::For { body, .. } | StatementKind::While { body, .. } = &statement.kind {
            walk::exprs(body, &mut |expr| {
                if let ExprKind::PartDraw(_) | ExprKind::Call { .. } = expr.kind {
                    *last = Last::Unknown;
                }
            });
        }
        walk::heads(statement, &mut |head| expr(head, last, hints));
        let before = *last;
        walk::blocks(statement, &mut |inner| {
            let mut after = before;
            block(inner, &mut after, hints);
            let always_runs = matches!(statement.kind, StatementKind::Layer { .. } | StatementKind::Clip { .. });
            if after != before {
                *last = if always_runs { after } else { Last::Unknown };
            }
        });
    }
}

fn expr<'a>(value: &'a Expr, last: &mut Last<'a>, hints: &mut Vec<Diagnostic>) {
    value.operands().into_iter().for_each(|operand| expr(operand, last, hints));
    match &value.kind {
        ExprKind::PartDraw(draw) => *last = Last::Part(&draw.alias),
        ExprKind::Call { .. } => *last = Last::Unknown,
        ExprKind::PartOutput { alias, .. } => {
            let message = match *last {
                Last::None => format!("'{alias}' has not been drawn yet, so reading its output traps"),
                Last::Part(other) if other != alias => {
                    format!("'{other}' was drawn last, so reading an output of '{alias}' traps")
                }
                _ => return,
            };
            let help = format!("read it right after `{alias}.draw(…)`, and keep it in a local");
            hints.push(hint(code::STALE_OUTPUT, value.range, message, help));
        }
        _ => {}
    }
}
