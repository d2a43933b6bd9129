//! A layer, mask, list or description that only an `if` assigns, used when that `if` is over.

use retablo_base::{Diagnostic, Related};

use super::view::View;
use super::{code, hint};
use crate::hir::{Expr, ExprKind, Statement, StatementKind};
use crate::walk;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for block in view.blocks() {
        for (at, branch) in block.iter().enumerate() {
            // Several arms may cover every case between them.
            let StatementKind::If { arms, otherwise } = &branch.kind else { continue };
            let ([(condition, body)], []) = (&arms[..], &otherwise[..]) else { continue };
            if condition.integer().is_some_and(|known| known != 0) {
                continue;
            }
            for statement in body {
                let (StatementKind::Set { local, .. } | StatementKind::Layer { local, .. }) = statement.kind else {
                    continue;
                };
                let ty = view.checked.locals[local].ty;
                if ty.scalar().is_some() || view.writes[local].len() > 1 {
                    continue;
                }
                let Some(read) = sure_read(&block[at + 1..], local) else { continue };
                let message = format!("'{}' has no value when the 'if' above is skipped", view.local_name(local));
                let help = format!("using an unassigned {ty} traps; assign it before the `if`, or use it inside");
                let range = view.checked.locals[local].name;
                let related = Related::here(range, "it is assigned only here");
                hints.push(hint(code::UNSET_HANDLE, read.range, message, help).with_related(related));
            }
        }
    }
}

/// The first use by an operation, before any condition that could guard it.
fn sure_read(statements: &[Statement], local: usize) -> Option<&Expr> {
    let is_it = |expr: &&Expr| expr.kind == ExprKind::Local(local);
    for statement in statements {
        let (mut read, mut is_guarded) = (None, matches!(statement.kind, StatementKind::If { .. }));
        walk::heads(statement, &mut |head| {
            walk::within(head, &mut |expr| match &expr.kind {
                ExprKind::Op(_, operands) => read = read.or(operands.iter().find(is_it)),
                ExprKind::Logical { .. } => is_guarded = true,
                _ => {}
            });
        });
        if let StatementKind::Clip { mask, .. } = &statement.kind {
            read = read.or(Some(mask).filter(is_it));
        }
        if is_guarded || read.is_some() {
            return read.filter(|_| !is_guarded);
        }
    }
    None
}
