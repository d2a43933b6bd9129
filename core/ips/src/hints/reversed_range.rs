//! A `to` whose known ends are the wrong way round.

use retablo_base::{Diagnostic, TextEdit};
use retablo_iprop::Instr;

use super::view::View;
use super::{code, edit, hint};
use crate::hir::ExprKind;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for expr in &view.exprs {
        let ExprKind::Op(Instr::RngInt | Instr::RngFloat | Instr::RngIntWith | Instr::RngFloatWith, all) = &expr.kind
        else {
            continue;
        };
        let (lower, upper) = (&all[0], &all[1]);
        if view.known_number(lower).zip(view.known_number(upper)).is_some_and(|(lower, upper)| lower > upper) {
            let swap =
                [(lower, upper), (upper, lower)].map(|(at, by)| TextEdit::replace(at.range, view.text(by.range)));
            let (message, help) = ("this range runs backwards, so the draw traps", "`to` needs its lower end first");
            let found = hint(code::REVERSED_RANGE, lower.range.cover(upper.range), message, help);
            hints.push(found.with_fix(edit::changing("Swap the ends", swap.into())));
        }
    }
}
