//! A distribution that misses the range that it shapes.

use retablo_base::{Diagnostic, TextEdit, TextRange};
use retablo_iprop::{Description, Distribution, Family, Float, Instr, Points, Value};

use super::view::View;
use super::{code, edit, hint};
use crate::check::Meaning;
use crate::hir::{Expr, ExprKind};
use crate::syntax::ast::{self, Declaration};
use crate::types::Type;

/// Beyond this many sigmas lies less than one part in 30,000 of a gaussian.
const FAR_TAIL: f64 = 4.0;
/// A range this wide is not meant to be shaped from 0 to 1 alone.
const WIDE: f64 = 4.0;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    for expr in &view.exprs {
        match &expr.kind {
            ExprKind::Op(
                Instr::RngIntWith | Instr::RngFloatWith | Instr::SamplerWith(_) | Instr::StepperWith(_),
                all,
            ) => {
                hints.extend(in_draw(view, expr, all));
            }
            ExprKind::Value(value) => hints.extend(in_value(view, value, expr.range)),
            _ => {}
        }
    }
    let (Declaration::Palette { list: written, .. } | Declaration::Constant { value: written, .. }) =
        &view.parsed.declaration
    else {
        return;
    };
    match (&view.checked.meaning, &written.kind) {
        (Meaning::Value(Value::List(list)), ast::ExprKind::List(elements)) => {
            hints.extend(list.items.iter().zip(elements).filter_map(|(item, at)| in_value(view, item, at.range)));
        }
        (Meaning::Value(value), _) => hints.extend(in_value(view, value, written.range)),
        _ => {}
    }
}

fn in_draw(view: &View<'_>, draw: &Expr, operands: &[Expr]) -> Option<Diagnostic> {
    let [lower, upper, shape] = operands else { return None };
    let Value::Distribution(distribution) = view.known(shape)? else { return None };
    // A color's or a point's position has bounds of 0 and 1 that nobody wrote.
    if !lower.ty.is_number() || lower.range == upper.range {
        return miss(&distribution, None, shape.range);
    }
    let found = miss(&distribution, Some(view.known_number(lower).zip(view.known_number(upper))?), shape.range)?;
    let (open, close) = if draw.ty == Type::I32 { ("round(lerp(", "))") } else { ("lerp(", ")") };
    let edits = vec![
        TextEdit::insert(lower.range.start(), open),
        TextEdit::replace(TextRange::new(lower.range.end(), upper.range.start()), ", "),
        TextEdit::replace(TextRange::new(upper.range.end(), shape.range.start()), ", 0.0 to 1.0 with "),
        TextEdit::insert(shape.range.end(), close),
    ];
    let can_map = draw.ty.is_number() && is_normalized(&distribution) && !edit::has_comment(view, draw.range);
    Some(found.with_fixes(can_map.then(|| edit::changing("Draw from 0 to 1, and map that with `lerp`", edits))))
}

/// A constant description is told of where its `with` is written, and not at each use.
fn in_value(view: &View<'_>, value: &Value, at: TextRange) -> Option<Diagnostic> {
    match value {
        Value::List(list) if list.items.first().is_some_and(|item| Type::of(item).scalar().is_none()) => {
            list.items.iter().find_map(|item| in_value(view, item, at))
        }
        Value::Sampler(description) | Value::Stepper(description) => {
            let Description::With(lower, upper, distribution) = &**description else { return None };
            let mut tokens = view.tokens_from(at.start()).take_while(|token| token.range.end() <= at.end());
            let found = miss(distribution, lower.number().zip(upper.number()), at)?;
            tokens.any(|token| view.text(token.range) == "with").then_some(found)
        }
        _ => None,
    }
}

/// Without `ends`, the distribution places a color or a point between two others.
fn miss(distribution: &Distribution, ends: Option<(f64, f64)>, at: TextRange) -> Option<Diagnostic> {
    let (lower, upper) = ends.unwrap_or((0.0, 1.0));
    if lower > upper {
        return None;
    }
    let range = format!("{} to {}", lower as f32, upper as f32);
    let is_normalized = is_normalized(distribution);
    let message = if !has_mass(distribution, lower, upper) {
        format!("this distribution has no probability from {range}, so the draw traps")
    } else if lower < upper && (sigmas_away(distribution, lower, upper) >= FAR_TAIL || is_normalized && lower >= 1.0) {
        format!("this distribution has next to no probability from {range}, so draws hug one end or trap")
    } else if is_normalized && upper - lower >= WIDE {
        format!("this distribution covers only 0 to 1, of the range {range}")
    } else {
        return None;
    };
    let help = match ends {
        None => "between two colors or points, a distribution describes the position from 0 to 1",
        Some(_) if is_normalized => {
            "it is not rescaled to the range; describe the value in its own units, or map a roll: \
             `lerp(lower, upper, 0.0 to 1.0 with shape)`"
        }
        Some(_) => "it is not rescaled to the range; give its parameters in the units of the drawn value",
    };
    Some(hint(code::NO_MASS, at, message, help))
}

fn wide<const N: usize>(parameters: &[Float; N]) -> [f64; N] {
    parameters.map(|parameter| parameter.0.into())
}

/// Whether it was plainly written for a roll from 0 to 1.
fn is_normalized(distribution: &Distribution) -> bool {
    match distribution {
        Distribution::Gaussian([mean, sigma]) => mean.0 > 0.0 && mean.0 < 1.0 && sigma.0 <= 0.3,
        Distribution::Triangular([min, _, max]) | Distribution::Beta([_, _, min, max]) => (min.0, max.0) == (0.0, 1.0),
        Distribution::Points(_) => false,
    }
}

fn sigmas_away(distribution: &Distribution, lower: f64, upper: f64) -> f64 {
    let Distribution::Gaussian(parameters) = distribution else { return 0.0 };
    let [mean, sigma] = wide(parameters);
    (lower - mean).max(mean - upper) / sigma
}

fn has_mass(distribution: &Distribution, lower: f64, upper: f64) -> bool {
    let meets = |first: f64, last: f64| match lower == upper {
        true => (first..=last).contains(&lower),
        false => lower.max(first) < upper.min(last),
    };
    match distribution {
        Distribution::Gaussian(_) => true,
        Distribution::Triangular([min, _, max]) | Distribution::Beta([_, _, min, max]) => {
            meets(min.0.into(), max.0.into())
        }
        Distribution::Points(table) => match &**table {
            Points { family: Family::Weighted, points } => {
                points.iter().any(|point| f64::from(point.value) > 0.0 && (lower..=upper).contains(&point.key.into()))
            }
            Points { family: Family::Density, points } => points.windows(2).any(|pair| {
                let has_area = pair.iter().any(|point| f64::from(point.value) > 0.0);
                (has_area || lower == upper) && meets(pair[0].key.into(), pair[1].key.into())
            }),
        },
    }
}
