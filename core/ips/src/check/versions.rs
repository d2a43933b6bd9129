//! Calls that are written as an earlier or a later version of the language has them.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange};

use super::arguments::Callee;
use super::{Checker, type_error};
use crate::hir::Expr;
use crate::items::Parameter;
use crate::spec;
use crate::syntax::ast::{self, Argument, ExprKind};
use crate::types::Type;

impl<'a> Checker<'a> {
    /// `rect(position, size, color)`. `given` holds the type of each argument.
    pub(super) fn point_overload(
        &self,
        callee: &Callee<'_>,
        parameters: &[Parameter],
        arguments: &[Argument],
        given: &[Type],
    ) -> Option<Diagnostic> {
        spec::versions().point_overloads.iter().find(|name| *name == callee.name)?;
        let mut parameters = parameters.iter();
        let mut edits = Some(Vec::new());
        for (argument, &ty) in arguments.iter().zip(given) {
            let parameter = parameters.next()?;
            if ty != Type::Vec2 {
                ty.fits(parameter.ty).then_some(())?;
                continue;
            }
            // Each second coordinate is named `y`, `h` or `…y`.
            parameters.next().filter(|next| next.name.ends_with(['y', 'h']))?;
            let spread = self.coordinates(&argument.value, parameter.ty);
            edits = edits.zip(spread).map(|(mut edits, text)| {
                edits.push(TextEdit::replace(argument.value.range, text));
                edits
            });
        }
        parameters.next().is_none().then_some(())?;
        let message = spec::too_new(&format!("a point as one argument of {}", callee.name), "0.7.2");
        let fault = type_error(callee.range, message).with_help("give each point as two numbers, such as `p.x, p.y`");
        Some(fault.with_fixes(edits.map(|edits| Fix::new("Give each point as two numbers", edits))))
    }

    /// A point as two arguments of type `ty`, unless that would run something twice.
    fn coordinates(&self, point: &ast::Expr, ty: Type) -> Option<String> {
        let text = self.text(point.range);
        let pair = match &point.kind {
            ExprKind::Compound(pair) => [pair.first()?, pair.get(1)?].map(|one| self.text(one.range).to_owned()),
            _ if !is_repeatable(point) => return None,
            ExprKind::Unary { .. } | ExprKind::Binary { .. } => [format!("({text}).x"), format!("({text}).y")],
            _ => [format!("{text}.x"), format!("{text}.y")],
        };
        let is_ready = |number: &str| ty == Type::F32 || number.parse::<i16>().is_ok();
        Some(pair.map(|number| if is_ready(&number) { number } else { format!("int({number})") }).join(", "))
    }

    /// `poly(x0, y0, …, color)`.
    pub(super) fn trailing_color(&self, given: &[Expr], arguments: &[Argument]) -> Option<Diagnostic> {
        let [first, .., before, color] = given else { return None };
        (first.ty.is_number() && color.ty == Type::Color).then_some(())?;
        let edits = arguments.iter().all(|argument| argument.label.is_none()).then(|| {
            let moved = TextEdit::insert(first.range.start(), format!("{}, ", self.text(color.range)));
            vec![moved, TextEdit::delete(TextRange::new(before.range.end(), color.range.end()))]
        });
        let fault = type_error(color.range, spec::too_new("poly with its color last", "1.0"))
            .with_help("poly takes its color first: `poly(color, x0, y0, x1, y1, x2, y2)`");
        Some(fault.with_fixes(edits.map(|edits| Fix::new("Move it to the front", edits))))
    }

    /// Whether it is a call that gave an f32 until 0.7, even of integers.
    pub(super) fn gave_float(&self, value: &ast::Expr) -> bool {
        let ExprKind::Call { callee, .. } = &value.without_parentheses().kind else { return false };
        matches!(self.text(callee.range), "min" | "max" | "clamp")
    }

    /// Refuses the `v` and `a` that followed the seed of a part's call until 0.7. Says whether it did.
    pub(super) fn refuse_selectors(
        &mut self,
        callee: &Callee<'_>,
        inputs: &[Parameter],
        arguments: &'a [Argument],
    ) -> bool {
        let label = |argument: &Argument| argument.label.map(|label| self.text(label));
        let unnamed: Vec<usize> = (0..arguments.len()).filter(|&at| arguments[at].label.is_none()).collect();
        let named = |name: &str| arguments.iter().position(|argument| label(argument) == Some(name));
        let selectors = spec::versions().selectors.iter().zip(1..).map(|([_, name], nth)| {
            let at = named(name).or(unnamed.get(nth).copied())?;
            Some((name, at, inputs.iter().any(|input| input.name == *name)))
        });
        let Some(selectors) = selectors.collect::<Option<Vec<_>>>().filter(|_| named("at").is_some()) else {
            return false;
        };
        let edit = |&(name, at, is_input): &(&String, usize, bool)| {
            let range = arguments[at].range();
            if is_input {
                return arguments[at].label.is_none().then(|| TextEdit::insert(range.start(), format!("{name} = ")));
            }
            let end = arguments.get(at + 1).map_or(range.end(), |next| next.range().start());
            Some(TextEdit::delete(TextRange::new(range.start(), end)))
        };
        let edits: Vec<TextEdit> = selectors.iter().filter_map(edit).collect();
        if edits.is_empty() {
            return false;
        }
        // The part may still read one that it has yet to declare.
        let is_certain = selectors.iter().all(|&(.., is_input)| is_input);
        let fault = type_error(callee.range, format!("since 0.7, {} takes no 'v' and 'a' after its seed", callee.name))
            .with_help("a part declares the choices that it needs as inputs, and they are passed by name");
        self.report(fault.with_fix(Fix::new("Pass only the part's inputs, by name", edits).certain_if(is_certain)));
        for (at, argument) in arguments.iter().enumerate() {
            if selectors.iter().all(|&(_, other, is_input)| other != at || is_input) {
                self.expr(&argument.value, Type::Unknown);
            }
        }
        true
    }
}

/// Whether it draws nothing and calls nothing.
fn is_repeatable(expr: &ast::Expr) -> bool {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Name => true,
        ExprKind::Parenthesized(inner)
        | ExprKind::Unary { operand: inner, .. }
        | ExprKind::Member { base: inner, .. } => is_repeatable(inner),
        ExprKind::Binary { operands, .. } => operands.iter().all(is_repeatable),
        ExprKind::Index { base, index } => is_repeatable(base) && is_repeatable(index),
        ExprKind::Compound(components) => components.iter().all(is_repeatable),
        _ => false,
    }
}
