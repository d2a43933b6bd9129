//! A call that only computes a value, written as a statement.

use retablo_base::{Diagnostic, TextEdit};

use super::view::View;
use super::{code, edit, effects, faded, hint};
use crate::hir::{Expr, ExprKind, StatementKind};

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for statement in &view.statements {
        let StatementKind::Discard(call) = &statement.kind else { continue };
        if effects::may_act(call) {
            continue;
        }
        let subject = subject(call).filter(|&local| {
            let local = &view.checked.locals[local];
            local.ty == call.ty && !local.is_parameter
        });
        let told = |help: String| faded(hint(code::DISCARDED_RESULT, call.range, "this result is thrown away", help));
        hints.push(match subject.map(|local| view.local_name(local)) {
            Some(name) => {
                let assign = vec![TextEdit::insert(call.range.start(), format!("{name} = "))];
                told(format!("it gives a new value and leaves `{name}` as it was; write `{name} = …`"))
                    .with_fix(edit::changing(format!("Assign it to `{name}`"), assign))
            }
            None => told("it gives a value, and paints or changes nothing; assign it, or pass it on".to_owned()),
        });
    }
}

/// The local that a call, or a chain of calls, starts from.
fn subject(expr: &Expr) -> Option<usize> {
    if let ExprKind::Local(local) = expr.kind {
        return Some(local);
    }
    subject(expr.operands().first()?)
}
