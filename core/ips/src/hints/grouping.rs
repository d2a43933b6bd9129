//! Comparisons that do not group as they read: `a < b < c` and `n & 1 == 0`.

use retablo_base::{Diagnostic, TextEdit, TextRange};

use super::view::View;
use super::{code, edit, hint};
use crate::syntax::ast::{Expr, ExprKind};

const ORDERINGS: [&str; 4] = ["<", "<=", ">", ">="];

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for &expr in &view.written {
        let Some((operator, [left, right])) = binary(view, expr) else { continue };
        match (binary(view, left), binary(view, right)) {
            (Some((first, [_, middle])), _) if ORDERINGS.contains(&first) && ORDERINGS.contains(&operator) => {
                hints.push(chain(view, expr, middle));
            }
            (_, Some(("==" | "!=", [bits, _])))
                if matches!(operator, "&" | "|" | "^") && view.literal(bits).is_some() =>
            {
                hints.push(bit_test(view, operator, expr, left.range.cover(bits.range)));
            }
            _ => {}
        }
    }
}

fn binary<'a>(view: &View<'a>, expr: &'a Expr) -> Option<(&'a str, &'a [Expr; 2])> {
    let ExprKind::Binary { operator, operands } = &expr.kind else { return None };
    Some((view.text(*operator), operands))
}

fn chain(view: &View<'_>, whole: &Expr, middle: &Expr) -> Diagnostic {
    // Anything longer than a name could draw again if it were repeated.
    let fix = middle.dotted_name(view.text).map(|name| {
        edit::changing(
            "Join two comparisons with `&&`",
            vec![TextEdit::insert(middle.range.end(), format!(" && {name}"))],
        )
    });
    let help = "`a < b < c` compares the 0 or 1 of `a < b` with `c`; write `a < b && b < c`";
    hint(code::GROUPING, whole.range, "comparisons do not chain", help).with_fixes(fix)
}

fn bit_test(view: &View<'_>, operator: &str, whole: &Expr, meant: TextRange) -> Diagnostic {
    let parentheses = vec![TextEdit::insert(meant.start(), "("), TextEdit::insert(meant.end(), ")")];
    let help = format!("to compare the bits, write `({})`", view.text(meant));
    hint(code::GROUPING, whole.range, format!("the comparison is done before the '{operator}'"), help)
        .with_fix(edit::changing("Add parentheses", parentheses))
}
