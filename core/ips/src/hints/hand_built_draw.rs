//! Arithmetic on `unit`, `range` or `index` that `to` or `chance` says in one step.

use retablo_base::{Diagnostic, Fix, TextEdit};
use retablo_iprop::Instr;

use super::view::View;
use super::{code, edit, effects, hint};
use crate::check::Target;
use crate::hir::{Expr, ExprKind, StatementKind};
use crate::syntax::Kind;
use crate::types::Type;
use crate::walk;

/// Past this an f32 no longer holds every integer.
const LARGEST: f64 = 16_777_216.0;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    if !view.exprs.iter().any(|expr| is_raw(expr)) {
        return;
    }
    for statement in &view.statements {
        match &statement.kind {
            // A `to` cannot stand as a statement.
            StatementKind::Discard(call) => {
                call.operands().into_iter().for_each(|operand| search(view, operand, hints))
            }
            _ => walk::heads(statement, &mut |head| search(view, head, hints)),
        }
    }
}

fn is_raw(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Op(Instr::RngUnit | Instr::RngRange | Instr::RngIndex, _))
}

fn is_unit(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Op(Instr::RngUnit, _))
}

/// Only the outermost draw is told of.
fn search(view: &View<'_>, expr: &Expr, hints: &mut Vec<Diagnostic>) {
    // `index` is the way to select an element, and a capture gives `to` another meaning.
    if let ExprKind::Element { .. }
    | ExprKind::Op(Instr::ListGet(_) | Instr::SamplerValue(_) | Instr::StepperValue(_), _) = expr.kind
    {
        return;
    }
    match threshold(view, expr).or_else(|| between_numbers(view, expr)).or_else(|| between_values(view, expr)) {
        Some(found) => hints.push(found),
        None => expr.operands().into_iter().for_each(|operand| search(view, operand, hints)),
    }
}

/// `unit() < p`, which is exactly `chance(p)`.
fn threshold(view: &View<'_>, expr: &Expr) -> Option<Diagnostic> {
    let ExprKind::Op(Instr::F32Lt, operands) = &expr.kind else { return None };
    let [unit, odds] = &operands[..] else { return None };
    let reads_stream = walk::any(odds, |expr| matches!(expr.kind, ExprKind::Op(Instr::StreamState, _)));
    if !is_unit(unit) || !effects::is_inert(odds) || reads_stream {
        return None;
    }
    let (at, right) = (unit.range.cover(odds.range), format!("chance({})", view.text(odds.range)));
    let fix = (!edit::has_comment(view, at)).then(|| Fix::replace(format!("Write `{right}`"), at, &right));
    let help = format!("`{right}` makes the same draw, and says what it is for");
    Some(hint(code::HAND_BUILT_DRAW, at, "this is a chance, built by hand", help).with_fixes(fix))
}

/// An even draw from `lower` to `upper`: of whole numbers, with both ends, or else of fractions.
#[derive(Clone, Copy)]
struct Even {
    lower: f64,
    upper: f64,
    is_whole: bool,
}

impl Even {
    fn map(self, by: impl Fn(f64) -> f64) -> Self {
        let (a, b) = (by(self.lower), by(self.upper));
        Self { lower: a.min(b), upper: a.max(b), ..self }
    }

    fn of(expr: &Expr) -> Option<Self> {
        use Instr::*;
        let ExprKind::Op(instr, operands) = &expr.kind else { return None };
        let fixed = |at: usize| operands[at].value()?.number();
        let fractions = |at: usize| Self::of(&operands[at]).filter(|even| !even.is_whole);
        let unit = Self { lower: 0.0, upper: 1.0, is_whole: false };
        let even = match instr {
            RngUnit => unit,
            RngIndex => Self { lower: 0.0, upper: fixed(0)? - 1.0, is_whole: true },
            RngRange => fixed(0).zip(fixed(1)).map(|(a, b)| unit.map(|t| a + (b - a) * t))?,
            Lerp if is_unit(&operands[2]) => fixed(0).zip(fixed(1)).map(|(a, b)| unit.map(|t| a + (b - a) * t))?,
            I32ToF32 => Self::of(&operands[0])?,
            I32Add | F32Add | I32Sub | F32Sub => {
                let sign = if matches!(instr, I32Sub | F32Sub) { -1.0 } else { 1.0 };
                match (fixed(0), fixed(1)) {
                    (Some(left), _) => Self::of(&operands[1])?.map(|right| left + sign * right),
                    (_, Some(right)) => Self::of(&operands[0])?.map(|left| left + sign * right),
                    _ => return None,
                }
            }
            F32Mul => {
                let (by, drawn) = fixed(0).map(|by| (by, 1)).or(fixed(1).map(|by| (by, 0)))?;
                fractions(drawn)?.map(|value| value * by)
            }
            F32ToI32 | F32Floor => match Self::of(&operands[0])? {
                even if even.is_whole => even,
                // Truncation makes zero twice as likely as its neighbours.
                even if even.lower < 0.0 && *instr == F32ToI32 => return None,
                even => Self { upper: even.upper - 1.0, is_whole: true, ..even },
            },
            _ => return None,
        };
        let fits = |end: f64| end.abs() < LARGEST && (!even.is_whole || end.fract() == 0.0);
        (even.lower < even.upper && fits(even.lower) && fits(even.upper)).then_some(even)
    }
}

/// Any arithmetic with constants that leaves a draw even.
fn between_numbers(view: &View<'_>, expr: &Expr) -> Option<Diagnostic> {
    if let ExprKind::Op(Instr::RngUnit | Instr::RngIndex | Instr::I32ToF32, _) = expr.kind {
        return None;
    }
    let Even { lower, upper, is_whole } = Even::of(expr)?;
    let is_converted = is_whole && expr.ty == Type::F32;
    let right = match (is_whole, is_converted) {
        (true, true) => format!("float({} to {})", lower as i32, upper as i32),
        (true, false) => format!("{} to {}", lower as i32, upper as i32),
        (false, _) => format!("{} to {}", edit::float(lower), edit::float(upper)),
    };
    let replacement = if is_converted {
        TextEdit::replace(expr.range, &right)
    } else {
        edit::range_in_place(view, expr.range, &right)
    };
    // The numbers would take the place of a constant's name.
    let is_named =
        view.checked.references.iter().any(|reference| {
            matches!(reference.target, Target::Global(_)) && expr.range.contains_range(reference.range)
        });
    Some(suggest(view, expr, &right, "", (!is_named).then_some(replacement)))
}

/// `lerp(a, b, unit())` or `a + unit() * (b - a)`, with ends that are not constant numbers.
fn between_values(view: &View<'_>, expr: &Expr) -> Option<Diagnostic> {
    let (from, to) = match &expr.kind {
        ExprKind::Op(Instr::Lerp | Instr::ColorMix, operands) if is_unit(&operands[2]) => (&operands[0], &operands[1]),
        ExprKind::Op(Instr::F32Add, terms) => {
            [(0, 1), (1, 0)].into_iter().find_map(|(start, step)| spanned(view, &terms[start], &terms[step]))?
        }
        _ => return None,
    };
    let end = |end: &Expr| {
        let tokens = view.tokens_from(end.range.start()).take_while(|token| token.range.end() <= end.range.end());
        let is_compound = tokens.skip(1).any(|token| token.kind == Kind::Operator || view.text(token.range) == "to");
        if is_compound { format!("({})", view.text(end.range)) } else { view.text(end.range).to_owned() }
    };
    let is_widened = |end: &Expr| match &end.kind {
        ExprKind::Op(Instr::I32ToF32, inner) => inner[0].range == end.range,
        ExprKind::Value(_) => !view.text(end.range).contains('.'),
        _ => false,
    };
    let is_number = expr.ty == Type::F32;
    let is_integral = is_number && [from, to].into_iter().all(|end| end.ty == Type::I32 || is_widened(end));
    let first = if is_integral { format!("float({})", view.text(from.range)) } else { end(from) };
    let right = format!("{first} to {}", end(to));
    let caution = if is_number { "; the lower end must come first, or it traps" } else { "" };
    let is_reversed = view.known_number(from).zip(view.known_number(to)).is_some_and(|(from, to)| from > to);
    (!is_reversed).then(|| suggest(view, expr, &right, caution, Some(edit::range_in_place(view, expr.range, &right))))
}

/// The ends, if `step` is `unit() * (b - a)` and `start` is `a`.
fn spanned<'a>(view: &View<'_>, start: &'a Expr, step: &'a Expr) -> Option<(&'a Expr, &'a Expr)> {
    let ExprKind::Op(Instr::F32Mul, factors) = &step.kind else { return None };
    let mut width = &factors[1 - factors.iter().position(is_unit)?];
    if let ExprKind::Op(Instr::I32ToF32, inner) = &width.kind {
        width = &inner[0];
    }
    let ExprKind::Op(Instr::F32Sub | Instr::I32Sub, ends) = &width.kind else { return None };
    let is_same = view.text(ends[1].range) == view.text(start.range) && effects::is_inert(start);
    is_same.then_some((start, &ends[0]))
}

fn suggest(view: &View<'_>, expr: &Expr, right: &str, caution: &str, replacement: Option<TextEdit>) -> Diagnostic {
    let replacement = replacement.filter(|_| !edit::has_comment(view, expr.range));
    let help = format!("`{right}` says it in one step, and `with` can shape it{caution}");
    hint(code::HAND_BUILT_DRAW, expr.range, "this random range is built by hand", help)
        .with_fixes(replacement.map(|replacement| edit::changing(format!("Write `{right}`"), vec![replacement])))
}
