//! Pure instructions on whole values, for a compiler's constants and for the machine's captures.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use smallvec::{SmallVec, smallvec};

use super::code::MOST_OPERANDS;
use super::word::Word;
use super::{lists, pure};
use crate::budget::Budget;
use crate::kernel::random::step;
use crate::{Description, Distribution, Element, Fault, Instr, Type, Value, Vec2};

/// What a pure instruction makes of these operands, deepest first, exactly as in a run.
///
/// Pure are the instructions on integers, floats, vectors, colours, distances and noise; `Gaussian`,
/// `Triangular` and `Beta`; the `Value`, `Range` and `With` captures of samplers and steppers; and
/// `ListGet`, `ListLen`, `ListDistinct` and `ListSort`. Any other, or operands that do not fit, gives `None`.
pub fn fold(instr: Instr, operands: &[Value]) -> Option<Result<Value, Fault>> {
    if let (Instr::Vec2Mul | Instr::Vec2Div, [vector, Value::F32(factor)]) = (instr, operands) {
        return fold(instr, &[vector.clone(), Value::Vec2(Vec2::new(factor.0, factor.0))]);
    }
    if !operands.iter().map(Value::ty).eq(operand_types(instr).into_iter().map(Some)) {
        return None;
    }
    let list = |list| Some(Ok(Value::List(Arc::new(list))));
    match (instr, operands) {
        (Instr::ListGet(_), [Value::List(items), Value::I32(index)]) => Some(lists::get(items, *index)),
        (Instr::ListLen(_), [Value::List(items)]) => Some(Ok(Value::I32(items.items.len() as i32))),
        (Instr::ListDistinct(_), [Value::List(items)]) => list(lists::distinct(items)),
        (Instr::ListSort(Element::Scalar(_)), [Value::List(items)]) => list(lists::sort(items)),
        _ => compute(instr, operands).or_else(|| describe(instr, operands)),
    }
}

/// What a draw gives, as `count` values in order that are all equally likely: the middle of each share.
pub fn quantiles(description: &Description, count: usize) -> Result<Vec<Value>, Fault> {
    description.check()?;
    let never = AtomicBool::new(false);
    let mut budget = Budget::new(u64::MAX, &never);
    (0..count).map(|nth| step(description, (nth as f64 + 0.5) / count as f64, &mut budget)).collect()
}

fn compute(instr: Instr, operands: &[Value]) -> Option<Result<Value, Fault>> {
    let kernel = pure::kernel(instr)?;
    let result = instr.signature().map_or(Type::Vec2, |(_, pushes)| pushes[0]).scalar()?;
    let mut words = [Word::default(); MOST_OPERANDS];
    for (word, operand) in words.iter_mut().zip(operands) {
        *word = Word::of(operand)?;
    }
    Some(kernel(&words, &[0, 1, 2, 3, 4, 5]).map(|word| word.value(result)))
}

/// What a pure instruction pops.
pub(super) fn operand_types(instr: Instr) -> SmallVec<[Type; MOST_OPERANDS]> {
    match instr {
        Instr::Vec2Mul | Instr::Vec2Div => smallvec![Type::Vec2; 2],
        Instr::SamplerValue(t) | Instr::StepperValue(t) => smallvec![t.into()],
        Instr::SamplerRange(t) | Instr::StepperRange(t) => smallvec![t.into(); 2],
        Instr::SamplerWith(t) | Instr::StepperWith(t) => smallvec![t.into(), t.into(), Type::Distribution],
        Instr::ListGet(t) => smallvec![Type::List(t), Type::I32],
        Instr::ListLen(t) | Instr::ListDistinct(t) | Instr::ListSort(t) => smallvec![Type::List(t)],
        _ => instr.signature().map(|(pops, _)| pops.into()).unwrap_or_default(),
    }
}

/// Makes an analytic distribution, a sampler or a stepper.
pub(super) fn describe(instr: Instr, operands: &[Value]) -> Option<Result<Value, Fault>> {
    use Value::F32;
    let distribution = match (instr, operands) {
        (Instr::Gaussian, &[F32(mean), F32(sigma)]) => Distribution::Gaussian([mean, sigma]),
        (Instr::Triangular, &[F32(min), F32(peak), F32(max)]) => Distribution::Triangular([min, peak, max]),
        (Instr::Beta, &[F32(alpha), F32(beta), F32(min), F32(max)]) => Distribution::Beta([alpha, beta, min, max]),
        (Instr::SamplerValue(_) | Instr::SamplerRange(_) | Instr::SamplerWith(_), _) => {
            return Some(capture(operands).map(Value::Sampler));
        }
        (Instr::StepperValue(_) | Instr::StepperRange(_) | Instr::StepperWith(_), _) => {
            return Some(capture(operands).map(Value::Stepper));
        }
        _ => return None,
    };
    Some(distribution.check().map(|()| Value::Distribution(distribution)))
}

fn capture(operands: &[Value]) -> Result<Arc<Description>, Fault> {
    let description = match operands {
        [value] => Description::Constant(value.clone()),
        [lower, upper] => Description::Range(lower.clone(), upper.clone()),
        [lower, upper, Value::Distribution(shape)] => Description::With(lower.clone(), upper.clone(), shape.clone()),
        _ => return Err(Fault::UnassignedDistribution),
    };
    description.check().map(|()| Arc::new(description))
}
