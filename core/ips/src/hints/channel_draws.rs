//! A color whose red, green and blue are three separate draws.

use retablo_base::Diagnostic;

use super::view::View;
use super::{code, edit, hint};
use crate::syntax::ast::{Argument, Expr, ExprKind};

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for &call in &view.written {
        let Some(arguments) = view.call_of("rgb", call).or_else(|| view.call_of("rgba", call)) else { continue };
        let channel = |at: usize| view.argument(arguments, at, ["r", "g", "b", "a"][at]).map(Expr::without_parentheses);
        let is_drawn = |value| view.call_of("index", value).is_some() || matches!(value.kind, ExprKind::Range(_));
        if !(0..3).all(|at| channel(at).is_some_and(is_drawn)) {
            continue;
        }
        let gradient = gradient(view, arguments, channel).filter(|_| !edit::has_comment(view, call.range));
        let help = format!(
            "independent channels stray from the family you meant; one draw between two colors keeps to it: `{}`",
            gradient.as_deref().unwrap_or("#2878b4 to #5ac8ff")
        );
        let fix = gradient.map(|gradient| {
            edit::changing(format!("Write `{gradient}`"), vec![edit::range_in_place(view, call.range, &gradient)])
        });
        let message = "red, green and blue are drawn separately";
        hints.push(hint(code::CHANNEL_DRAWS, view.callee(call.range), message, help).with_fixes(fix));
    }
}

fn gradient<'a>(
    view: &View<'a>,
    arguments: &[Argument],
    channel: impl Fn(usize) -> Option<&'a Expr>,
) -> Option<String> {
    let (mut from, mut to) = ("#".to_owned(), "#".to_owned());
    for at in 0..arguments.len() {
        let value = channel(at)?;
        let (lower, upper) = match &value.kind {
            ExprKind::Range(range) if range.shape.is_none() => (&range.lower, &range.upper),
            _ => (value, value),
        };
        from += &format!("{:02x}", view.literal(lower)? as u8);
        to += &format!("{:02x}", view.literal(upper)? as u8);
    }
    Some(format!("{from} to {to}"))
}
