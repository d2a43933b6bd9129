//! An index past a palette's end, which silently gives the last element.

use retablo_base::{Diagnostic, TextEdit, TextRange};
use retablo_iprop::Instr;

use super::view::View;
use super::{code, edit, hint};
use crate::hir::{Expr, ExprKind};

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for expr in &view.exprs {
        let ExprKind::Element { palette, index } = &expr.kind else { continue };
        let Some((lowest, highest)) = reach(view, index) else { continue };
        let count = palette.items.len();
        let stray = match () {
            () if highest >= count as f64 => highest,
            () if lowest < 0.0 => lowest,
            () => continue,
        };
        let message = format!("this index can be {stray}, but the palette runs from 0 to {}", count - 1);
        let help = format!(
            "an index outside it gives the last element, which then comes up too often; `index({count})` is even"
        );
        let is_plain = matches!(&index.kind, ExprKind::Op(Instr::RngIndex | Instr::RngInt, _));
        let fix = is_plain.then(|| even_index(index.range, count));
        hints.push(hint(code::PALETTE_INDEX, index.range, message, help).with_fixes(fix));
    }
}

fn even_index(at: TextRange, count: usize) -> retablo_base::Fix {
    edit::changing(format!("Write `index({count})`"), vec![TextEdit::replace(at, format!("index({count})"))])
}

/// The least and the greatest value of a draw that is written in the brackets. One that is kept in a
/// local may have been tested since.
fn reach(view: &View<'_>, index: &Expr) -> Option<(f64, f64)> {
    let ExprKind::Op(instr, operands) = &index.kind else { return None };
    let known = |at: usize| view.known_number(&operands[at]);
    match instr {
        Instr::RngIndex => Some((0.0, known(0)? - 1.0)),
        Instr::RngInt => known(0).zip(known(1)),
        Instr::I32Add => {
            let (shift, drawn) = known(0).map(|shift| (shift, 1)).or(known(1).map(|shift| (shift, 0)))?;
            reach(view, &operands[drawn]).map(|(lowest, highest)| (lowest + shift, highest + shift))
        }
        _ => None,
    }
}
