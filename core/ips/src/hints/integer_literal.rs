//! Integers that are not the number that they look like: `010`, `4294967296` and `1 / 3`.

use retablo_base::{Diagnostic, Fix, TextEdit};

use super::view::View;
use super::{code, edit, hint};
use crate::syntax::ast::{ExprKind, Literal};

pub fn find_misread(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for expr in &view.written {
        let ExprKind::Literal(Literal::Integer(value)) = expr.kind else { continue };
        let written = view.text(expr.range);
        // An f32 input or palette takes a large integer as it is, without wrapping.
        if value > u32::MAX.into() && !view.body.is_empty() {
            let message = format!("{written} does not fit in 32 bits, so it is {}", value as i32);
            hints.push(hint(code::MISREAD_INTEGER, expr.range, message, "an integer keeps only its low 32 bits"));
        } else if let Some(decimal) = written.parse::<u32>().ok().filter(|&decimal| u64::from(decimal) != value) {
            let fixes = [
                edit::changing(format!("Write `{decimal}`"), vec![TextEdit::replace(expr.range, decimal.to_string())]),
                Fix::replace(format!("Write `{value}`"), expr.range, value.to_string()),
            ];
            let (message, help) =
                (format!("{written} is {value}, not {decimal}"), "a leading zero makes a number octal");
            hints.push(hint(code::MISREAD_INTEGER, expr.range, message, help).with_fixes(fixes));
        }
    }
}

pub fn find_zero_fraction(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for expr in &view.written {
        let ExprKind::Binary { operator, operands } = &expr.kind else { continue };
        let [ExprKind::Literal(Literal::Integer(top)), ExprKind::Literal(Literal::Integer(bottom))] =
            [&operands[0].kind, &operands[1].kind]
        else {
            continue;
        };
        if view.text(*operator) == "/" && (1..*bottom).contains(top) && *bottom <= i32::MAX as u64 {
            // No fix: the fraction is an f32, which may not fit where the integer did.
            let help = format!("dividing two integers drops the fraction; write `{top}.0 / {bottom}.0`");
            hints.push(hint(code::ZERO_FRACTION, expr.range, format!("{top} / {bottom} is 0"), help));
        }
    }
}
