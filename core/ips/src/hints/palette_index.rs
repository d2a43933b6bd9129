//! An index past a palette's end, which silently gives the last element.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};
use retablo_iprop::{Instr, Value};

use super::view::View;
use super::{code, edit, hint};
use crate::hir::{Expr, ExprKind};
use crate::scope::{self, Global};
use crate::syntax::ast;

pub fn find_written(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for expr in &view.written {
        let ast::ExprKind::Index { base, index } = &expr.kind else { continue };
        // `[-1]` is a way to ask for the last.
        let Some(position) = view.literal(index).filter(|&at| at > 0.0 && base.kind == ast::ExprKind::Name) else {
            continue;
        };
        let name = view.text(base.range);
        if scope::symbol(view.db, view.file, name).value == Some(Global::Palette)
            && let Some(Value::List(palette)) = scope::constant(view.db, view.file, name)
            && position >= palette.items.len() as f64
            && !view.checked.locals.iter().any(|local| view.text(local.name) == name)
        {
            let last = palette.items.len() - 1;
            let message = format!("palette '{name}' runs from 0 to {last}");
            let fix = Fix::replace(format!("Write `{last}`"), index.range, last.to_string());
            hints.push(
                hint(code::PALETTE_INDEX, index.range, message, "an index past its end gives the last element")
                    .with_fix(fix),
            );
        }
    }
}

pub fn find_drawn(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for expr in &view.exprs {
        let ExprKind::Element { palette, index } = &expr.kind else { continue };
        let Some((lowest, highest)) = reach(view, index) else { continue };
        let count = palette.items.len();
        let Some(stray) = [highest, lowest].into_iter().find(|end| !(0.0..count as f64).contains(end)) else {
            continue;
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

fn even_index(at: TextRange, count: usize) -> Fix {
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
