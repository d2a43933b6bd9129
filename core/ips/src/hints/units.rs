//! A percentage or degrees, given to a builtin that counts otherwise.

use retablo_base::{Diagnostic, TextEdit};

use super::view::View;
use super::{code, edit, hint};
use crate::syntax::ast::ExprKind;

#[derive(Clone, Copy)]
enum Unit {
    Probability,
    Turns,
    Radians,
}

/// A builtin, and the position, name and unit of its parameter.
const MEASURED: [(&str, usize, &str, Unit); 5] = [
    ("chance", 0, "p", Unit::Probability),
    ("color.hsv", 1, "hue", Unit::Turns),
    ("vec2.rot", 1, "a", Unit::Radians),
    ("sin", 0, "x", Unit::Radians),
    ("cos", 0, "x", Unit::Radians),
];

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for call in view.written.iter().filter(|expr| matches!(expr.kind, ExprKind::Call { .. })) {
        for (builtin, position, label, unit) in MEASURED {
            let argument = view.call_of(builtin, call).and_then(|arguments| view.argument(arguments, position, label));
            let Some((argument, value)) = argument.and_then(|at| Some((at, view.literal(at)?))) else { continue };
            let (message, mistaken, meant) = match unit {
                Unit::Probability if value > 1.0 && value <= 100.0 => {
                    ("a chance runs from 0 to 1, so this is always true", "percent", value / 100.0)
                }
                Unit::Turns if value.abs() >= 2.0 && value.fract() == 0.0 => {
                    ("a hue is shifted in whole turns, so this shifts nothing", "degrees", value / 360.0)
                }
                Unit::Radians if value != 0.0 && value.abs() <= 360.0 && value % 15.0 == 0.0 => {
                    ("this angle is read as radians", "degrees", value.to_radians())
                }
                _ => continue,
            };
            let meant = edit::float(meant);
            let fix = edit::changing(format!("Write `{meant}`"), vec![TextEdit::replace(argument.range, &meant)]);
            let help = format!("for {} {mistaken}, write `{meant}`", value as f32);
            hints.push(hint(code::UNITS, argument.range, message, help).with_fix(fix));
        }
    }
}
