//! A `stream_push` with no `stream_pop` in its function, or the reverse.

use retablo_base::{Diagnostic, TextRange};
use retablo_iprop::Instr;

use super::view::View;
use super::{code, hint};
use crate::hir::ExprKind;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    let calls = |wanted| -> Vec<TextRange> {
        let found = view.exprs.iter().filter(|expr| matches!(expr.kind, ExprKind::Op(instr, _) if instr == wanted));
        found.map(|expr| view.callee(expr.range)).collect()
    };
    // Which pop answers which push depends on the path taken, so only a total lack is sure.
    let (at, message, help) = match (&calls(Instr::StreamPush)[..], &calls(Instr::StreamPop)[..]) {
        ([.., push], []) => (
            *push,
            "this stream is never popped",
            "every later draw of this function comes from it; add `stream_pop()` after the draws that it is for",
        ),
        ([], [pop, ..]) => (
            *pop,
            "this function has pushed no stream to pop",
            "a pop with no push traps; keep `stream_push(…)` and `stream_pop()` in one function",
        ),
        _ => return,
    };
    hints.push(hint(code::UNBALANCED_STREAM, at, message, help));
}
