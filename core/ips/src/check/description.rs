//! Random ranges, and the values that describe a draw: samplers, steppers and point distributions.

use std::sync::Arc;

use retablo_base::TextRange;
use retablo_iprop::{Description, Distribution, Family, Fault, Instr, Number, Point, Points, Scalar, Value};

use super::{Checker, float, type_error};
use crate::hir::{Expr, ExprKind};
use crate::syntax::ast::{self, Name};
use crate::types::Type;

impl<'a> Checker<'a> {
    /// The two ends, of one type, then the distribution if there is one.
    fn range_operands(&mut self, range: &'a ast::Range, wanted: Type) -> Option<(Scalar, Vec<Expr>)> {
        let lower = self.value(&range.lower, wanted);
        let upper = self.value(&range.upper, lower.ty);
        let shape = range.shape.as_ref().map(|shape| self.shape(shape));
        let ty = lower.ty.common(upper.ty);
        let Some((ty, scalar)) = ty.zip(ty.and_then(Type::scalar)) else {
            if ty != Some(Type::Unknown) {
                let message =
                    format!("'to' needs two numbers, two colors or two points, got {} and {}", lower.ty, upper.ty);
                self.report(type_error(lower.range.cover(upper.range), message));
            }
            return None;
        };
        Some((scalar, [self.widen(lower, ty), self.widen(upper, ty)].into_iter().chain(shape).collect()))
    }

    fn shape(&mut self, shape: &'a ast::Expr) -> Expr {
        let shape = self.value(shape, Type::Distribution);
        if shape.ty.fits(Type::Distribution) {
            return shape;
        }
        let fault = self.wrong_type(
            shape.range,
            Some(Type::Distribution),
            shape.ty,
            format!("'with' needs a distribution, got {}", shape.ty),
        );
        self.refuse(fault.with_help("write one such as `gaussian(mean = 0.5, sigma = 0.2)`"))
    }

    /// `lower to upper`, drawn now.
    pub(super) fn draw(&mut self, ends: &'a ast::Range, wanted: Type, range: TextRange) -> Expr {
        let Some((scalar, mut operands)) = self.range_operands(ends, wanted) else { return Expr::unknown(range) };
        let ty = Type::from_stored(scalar);
        if self.refuse_random(range, "a random range") {
            return Expr::invalid(ty, range);
        }
        let is_shaped = operands.len() == 3;
        let draw_float = if is_shaped { Instr::RngFloatWith } else { Instr::RngFloat };
        let instr = match scalar {
            Scalar::I32 if is_shaped => Instr::RngIntWith,
            Scalar::I32 => Instr::RngInt,
            Scalar::F32 => draw_float,
            // One position from 0 to 1 moves every channel or component (§20).
            Scalar::Color | Scalar::Vec2 => {
                let unit = [float(0.0, range), float(1.0, range)].into_iter().chain(operands.drain(2..)).collect();
                operands.push(self.op(draw_float, unit, Type::F32, range));
                if scalar == Scalar::Color { Instr::ColorMixRgba } else { Instr::Vec2Mix }
            }
        };
        self.op(instr, operands, ty, range)
    }

    pub(super) fn capture(&mut self, keyword: Name, value: &'a ast::Expr, range: TextRange) -> Expr {
        self.description(self.text(keyword) == "stepper", value, range)
    }

    pub(super) fn description(&mut self, is_stepper: bool, value: &'a ast::Expr, range: TextRange) -> Expr {
        let faults = self.faults.len();
        let operands = match &value.without_parentheses().kind {
            ast::ExprKind::Range(ends) => self.range_operands(ends, Type::Unknown),
            _ => self.described_value(value),
        };
        let Some((scalar, operands)) = operands else { return Expr::unknown(range) };
        let ty = if is_stepper { Type::Stepper(scalar) } else { Type::Sampler(scalar) };
        let bad_shape = self.faults[faults..]
            .iter()
            .find(|(fault, _)| matches!(fault, Fault::Gaussian | Fault::Triangular | Fault::Beta));
        if let Some((fault, at)) = bad_ends(&operands).or(bad_shape.copied()) {
            self.refuse_value(fault, at);
            return Expr::invalid(ty, range);
        }
        let instructions = if is_stepper {
            [Instr::StepperValue, Instr::StepperRange, Instr::StepperWith]
        } else {
            [Instr::SamplerValue, Instr::SamplerRange, Instr::SamplerWith]
        };
        self.op(instructions[operands.len() - 1](scalar), operands, ty, range)
    }

    fn described_value(&mut self, value: &'a ast::Expr) -> Option<(Scalar, Vec<Expr>)> {
        let value = self.value(value, Type::Unknown);
        if value.ty.is_known() && value.ty.scalar().is_none() {
            let fault = self.wrong_type(
                value.range,
                None,
                value.ty,
                format!("only i32, f32, color or vec2 can be captured, got {}", value.ty),
            );
            self.report(fault.with_help("capture a value or a range, as in `sampler(0.0 to 1.0 with shape)`"));
        }
        Some((value.ty.scalar()?, vec![value]))
    }

    pub(super) fn points(&mut self, family: Name, points: &'a [[ast::Expr; 2]], range: TextRange) -> Expr {
        let (keyword, family) =
            (family, if self.text(family) == "weighted" { Family::Weighted } else { Family::Density });
        let points: Vec<[Expr; 2]> =
            points.iter().map(|pair| pair.each_ref().map(|number| self.number(number))).collect();
        if let Err((fault, at)) = check_known_points(family, &points, keyword) {
            self.refuse_value(fault, at);
            return Expr::invalid(Type::Distribution, range);
        }
        let known =
            points.iter().map(|[key, value]| Some(Point { key: known_number(key)?, value: known_number(value)? }));
        match known.collect::<Option<_>>().filter(|_| self.folds) {
            Some(points) => {
                Expr::constant(Value::Distribution(Distribution::Points(Arc::new(Points { family, points }))), range)
            }
            None => Expr { kind: ExprKind::Points(family, points), ty: Type::Distribution, range },
        }
    }

    /// A key or a weight, which keeps its own type.
    fn number(&mut self, number: &'a ast::Expr) -> Expr {
        let number = self.value(number, Type::F32);
        if number.ty.fits(Type::F32) {
            return number;
        }
        let fault = self.wrong_type(
            number.range,
            None,
            number.ty,
            format!("the points of a distribution are numbers, got {}", number.ty),
        );
        self.refuse(fault.with_help("to choose a color, draw a number and index a palette with it"))
    }
}

/// What is already known to be wrong with the ends of a description.
fn bad_ends(operands: &[Expr]) -> Option<(Fault, TextRange)> {
    let ends = &operands[..operands.len().min(2)];
    let mut known = ends.iter().filter_map(Expr::value).cloned();
    let description = match (known.next()?, known.next()) {
        (lower, Some(upper)) => Description::Range(lower, upper),
        (only, None) => Description::Constant(only),
    };
    Some((description.check().err()?, ends[0].range.cover(ends[ends.len() - 1].range)))
}

fn known_number(number: &Expr) -> Option<Number> {
    match *number.value()? {
        Value::I32(value) => Some(Number::I32(value)),
        Value::F32(value) => Some(Number::F32(value)),
        _ => None,
    }
}

/// Checks the keys and the weights that are known; a run checks the rest.
fn check_known_points(family: Family, points: &[[Expr; 2]], keyword: Name) -> Result<(), (Fault, TextRange)> {
    family.check_count(points.len()).map_err(|fault| (fault, keyword))?;
    let neutral = Point { key: Number::I32(0), value: Number::I32(0) };
    let mut previous = None;
    for [key, value] in points {
        if let Some(point) = known_number(key).map(|key| Point { key, ..neutral }) {
            point.check(previous.replace(point), family).map_err(|fault| (fault, key.range))?;
        }
        if let Some(point) = known_number(value).map(|value| Point { value, ..neutral }) {
            point.check(None, family).map_err(|fault| (fault, value.range))?;
        }
    }
    let is_weightless =
        points.iter().all(|[_, value]| known_number(value).is_some_and(|value| f64::from(value) == 0.0));
    if is_weightless { Err((Fault::PointMass(family), keyword)) } else { Ok(()) }
}
