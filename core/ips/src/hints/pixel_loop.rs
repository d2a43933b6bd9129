//! A large area of one color, painted a pixel at a time.

use retablo_base::Diagnostic;
use retablo_iprop::Instr;

use super::view::View;
use super::{code, effects, hint};
use crate::hir::{Expr, ExprKind, Statement, StatementKind};
use crate::types::Type;
use crate::walk;

/// Anything under 32 by 32 is a detail.
const LARGE: f64 = 1024.0;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for &outer in &view.statements {
        let Some((row, rows, body)) = counted(view, outer) else { continue };
        for (column, columns, body) in body.iter().filter_map(|inner| counted(view, inner)) {
            let Some(pixel) = flat_pixel(view, body, [row, column]).filter(|_| rows * columns >= LARGE) else {
                continue;
            };
            let message = format!("these loops visit {} pixels to paint one color", rows * columns);
            let help = "work out where each row starts and ends and paint it with one `rect`, or use `oval` or \
                        `poly`; that costs a small part of the fuel";
            hints.push(hint(code::PIXEL_LOOP, view.callee(pixel.range), message, help));
        }
    }
}

fn counted<'a>(view: &View<'_>, statement: &'a Statement) -> Option<(usize, f64, &'a [Statement])> {
    let StatementKind::For { counter, start, end, body } = &statement.kind else { return None };
    Some((*counter, (view.known_number(end)? - view.known_number(start)?).max(0.0), body))
}

/// The loop's only paint, if that is one color at the counters and the shape is solid.
fn flat_pixel<'a>(view: &View<'_>, body: &'a [Statement], [row, column]: [usize; 2]) -> Option<&'a Expr> {
    let (mut paints, mut is_solid) = (Vec::new(), true);
    walk::exprs(body, &mut |expr| match expr.ty {
        Type::Void => paints.push(expr),
        _ => is_solid &= is_plain_arithmetic(expr),
    });
    let [pixel @ Expr { kind: ExprKind::Op(Instr::Pixel, operands), .. }] = paints[..] else { return None };
    let is_at = |x, y| (&operands[0].kind, &operands[1].kind) == (&ExprKind::Local(x), &ExprKind::Local(y));
    let is_set_inside = |local: usize| {
        let mut is_set = local == row || local == column;
        walk::statements(body, &mut |inner| {
            is_set |= view.writes[local].iter().any(|&write| std::ptr::eq(write, inner))
        });
        is_set
    };
    let varies = walk::any(&operands[2], |expr| matches!(expr.kind, ExprKind::Local(local) if is_set_inside(local)));
    (is_solid && !varies && (is_at(column, row) || is_at(row, column))).then_some(pixel)
}

/// Noise, waves, bit patterns and distance fields make shapes that have no simple runs.
fn is_plain_arithmetic(expr: &Expr) -> bool {
    use Instr::*;
    match expr.kind {
        ExprKind::Op(instr, _) => {
            matches!(instr, I32Add | I32Sub | I32Mul | I32Neg | I32ToF32 | I32LtS | I32LeS | I32GtS | I32GeS)
                || matches!(instr, F32Add | F32Sub | F32Mul | F32Div | F32Neg | F32Abs | F32Sqrt)
                || matches!(instr, F32Lt | F32Le | F32Gt | F32Ge)
        }
        _ => !effects::may_act(expr),
    }
}
