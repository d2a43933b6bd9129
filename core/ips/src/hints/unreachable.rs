//! Statements after a `return`, `break` or `continue`.

use retablo_base::Diagnostic;

use super::view::View;
use super::{code, faded, hint};
use crate::hir::StatementKind;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for block in view.blocks() {
        let dead = block.windows(2).find_map(|pair| match pair[0].kind {
            StatementKind::Return(_) => Some(("return", pair[1].head)),
            StatementKind::Break => Some(("break", pair[1].head)),
            StatementKind::Continue => Some(("continue", pair[1].head)),
            _ => None,
        });
        hints.extend(dead.map(|(jump, next)| {
            let help = format!("move it above the `{jump}`, or put the `{jump}` in an `if`");
            faded(hint(code::UNREACHABLE, next, format!("nothing after '{jump}' runs in this block"), help))
        }));
    }
}
