//! Emits expressions, each operand once and in the order that the checker gave.

use std::ops::Range;

use retablo_base::TextRange;
use retablo_iprop::{Float, Instr, List, Uniform, Value};

use super::function::Emitter;
use super::operand;
use crate::hir::{Expr, ExprKind, PartDraw};
use crate::types::Type;

/// The largest f32 below a half. Added with the sign of `x`, it makes truncation round exactly as
/// §9.4 asks; a whole half would carry 0.49999997 up to 1.
const NEARLY_HALF: f32 = 0.5f32.next_down();

/// A value that has run, and can be pushed later.
pub(super) enum Kept {
    Constant(Value),
    Scratch(u16),
}

fn float(value: f32) -> Instr {
    Instr::ConstF32(Float(value))
}

fn count(count: usize) -> Instr {
    Instr::ConstI32(count as i32)
}

impl<'db> Emitter<'_, 'db> {
    pub(super) fn expr(&mut self, expr: &'db Expr) {
        let range = expr.range;
        if let Some(value) = self.known(expr) {
            return self.load(&value, range);
        }
        match &expr.kind {
            ExprKind::Invalid | ExprKind::Value(_) => {}
            ExprKind::Local(index) => self.push(range, [Instr::LocalGet(self.local(*index))]),
            ExprKind::Input(name) => {
                let slot = self.linker.units[self.unit].asset.inputs.iter().position(|input| input.name == *name);
                self.push(range, slot.map(|slot| Instr::LocalGet(operand(slot))));
            }
            ExprKind::Op(instr, operands) => self.apply(operands, range, [*instr]),
            ExprKind::Shape(components) => self.apply(components, range, []),
            ExprKind::Splat(scalar) => self.apply([&**scalar], range, [Instr::Dup, Instr::Vec2Make]),
            ExprKind::Round(x) => {
                let sign = [Instr::Dup, float(0.0), Instr::F32Lt, Instr::I32ToF32];
                let half = [float(-2.0 * NEARLY_HALF), Instr::F32Mul, float(NEARLY_HALF), Instr::F32Add];
                self.apply([&**x], range, sign.into_iter().chain(half).chain([Instr::F32Add, Instr::F32ToI32]));
            }
            ExprKind::Logical { is_and, operands } => self.logical(*is_and, operands, range),
            ExprKind::List(elements) => {
                let Type::List(element) = expr.ty else { return };
                self.push(range, [count(elements.len()), Instr::ListBegin(element)]);
                elements.iter().for_each(|value| self.apply([value], value.range, [Instr::ListAppend(element)]));
                self.push(range, [Instr::ListEnd(element)]);
            }
            ExprKind::Points(family, points) => {
                self.push(range, [count(points.len()), Instr::DistributionBegin(*family)]);
                for [key, value] in points {
                    let append = Instr::DistributionAppend(key.ty == Type::F32, value.ty == Type::F32);
                    self.apply([key, value], key.range.cover(value.range), [append]);
                }
                self.push(range, [Instr::DistributionEnd]);
            }
            ExprKind::Element { palette, index } => {
                self.expr(index);
                self.select(palette.items.len(), expr.ty, range, &|emitter, nth| {
                    emitter.load(&palette.items[nth], range)
                });
            }
            ExprKind::Ramp { palette, t } => self.ramp(palette, t, expr.ty, range),
            ExprKind::Choice { seed, values } => self.choice(seed.as_deref(), values, expr.ty, range),
            ExprKind::Roll(operands) => {
                let seed = self.keep(&operands[0]);
                self.apply(&operands[1..], range, []);
                self.isolated(seed, range, [Instr::RngRange]);
            }
            ExprKind::Call { helper, arguments } => {
                let function = self.linker.function(self.unit, helper);
                self.apply(arguments, range, [Instr::Call(function)]);
            }
            ExprKind::PartDraw(call) => self.part_draw(call, range),
            ExprKind::PartOutput { alias, output } => self.part_output(alias, output, range),
        }
    }

    pub(super) fn known(&self, expr: &Expr) -> Option<Value> {
        self.facts.as_ref().map_or_else(|| expr.value().cloned(), |facts| facts.value(expr))
    }

    fn apply(
        &mut self,
        operands: impl IntoIterator<Item = &'db Expr>,
        range: TextRange,
        then: impl IntoIterator<Item = Instr>,
    ) {
        operands.into_iter().for_each(|operand| self.expr(operand));
        self.push(range, then);
    }

    fn load(&mut self, value: &Value, range: TextRange) {
        let instructions = self.linker.pools.load(value);
        self.push(range, instructions);
    }

    pub(super) fn keep(&mut self, expr: &'db Expr) -> Kept {
        if let Some(value) = self.known(expr) {
            return Kept::Constant(value);
        }
        self.expr(expr);
        let slot = self.scratch(expr.ty);
        self.push(expr.range, [Instr::LocalSet(slot)]);
        Kept::Scratch(slot)
    }

    pub(super) fn fetch(&mut self, kept: &Kept, range: TextRange) {
        match kept {
            Kept::Constant(value) => self.load(value, range),
            Kept::Scratch(slot) => self.push(range, [Instr::LocalGet(*slot)]),
        }
    }

    pub(super) fn forget(&mut self, kept: Kept) {
        if let Kept::Scratch(slot) = kept {
            self.release(slot);
        }
    }

    /// A block gives no value, so the answer passes through a local.
    fn logical(&mut self, is_and: bool, [left, right]: &'db [Expr; 2], range: TextRange) {
        self.expr(left);
        let answer = self.scratch(Type::I32);
        self.push(range, [Instr::LocalTee(answer), Instr::If].into_iter().chain((!is_and).then_some(Instr::Else)));
        self.apply([right], range, [Instr::LocalSet(answer), Instr::End, Instr::LocalGet(answer)]);
        self.release(answer);
    }

    /// Runs `draw` on the stream of `seed`.
    fn isolated(&mut self, seed: Kept, range: TextRange, draw: impl IntoIterator<Item = Instr>) {
        self.fetch(&seed, range);
        self.push(range, [Instr::StreamPush].into_iter().chain(draw).chain([Instr::StreamPop]));
        self.forget(seed);
    }

    fn choice(&mut self, seed: Option<&'db Expr>, values: &'db [Expr], ty: Type, range: TextRange) {
        let seed = seed.map(|seed| self.keep(seed));
        let values: Vec<Kept> = values.iter().map(|value| self.keep(value)).collect();
        let draw = [count(values.len()), Instr::RngIndex];
        match seed {
            Some(seed) => self.isolated(seed, range, draw),
            None => self.push(range, draw),
        }
        self.select(values.len(), ty, range, &|emitter, nth| emitter.fetch(&values[nth], range));
        values.into_iter().for_each(|value| self.forget(value));
    }

    /// §12.11: the stop at the whole part of `t * (N - 1)`, mixed with the next by the fraction.
    fn ramp(&mut self, palette: &List, t: &'db Expr, ty: Type, range: TextRange) {
        let last = palette.items.len() - 1;
        self.apply(
            [t],
            range,
            [float(0.0), Instr::F32Max, float(1.0), Instr::F32Min, float(last as f32), Instr::F32Mul],
        );
        let position = self.scratch(Type::F32);
        self.push(range, [Instr::LocalTee(position), Instr::F32ToI32]);
        let mix = if ty == Type::Color { Instr::ColorMix } else { Instr::Lerp };
        self.select(last + 1, ty, range, &|emitter, nth| {
            emitter.load(&palette.items[nth], range);
            if nth < last {
                emitter.load(&palette.items[nth + 1], range);
                emitter.push(range, [Instr::LocalGet(position), float(nth as f32), Instr::F32Sub, mix]);
            }
        });
        self.release(position);
    }

    /// Replaces the index on the stack with that of `cases` values, or with the last if it is out of range.
    fn select(&mut self, cases: usize, ty: Type, range: TextRange, case: &dyn Fn(&mut Self, usize)) {
        let slots = [self.scratch(Type::I32), self.scratch(ty)];
        self.push(range, [Instr::LocalSet(slots[0])]);
        self.bisect(0..cases, slots, range, case);
        self.push(range, [Instr::LocalGet(slots[1])]);
        slots.into_iter().for_each(|slot| self.release(slot));
    }

    fn bisect(
        &mut self,
        cases: Range<usize>,
        slots @ [index, answer]: [u16; 2],
        range: TextRange,
        case: &dyn Fn(&mut Self, usize),
    ) {
        if cases.len() == 1 || self.is_full() {
            case(self, cases.start);
            return self.push(range, [Instr::LocalSet(answer)]);
        }
        let middle = cases.start.midpoint(cases.end);
        // Unsigned, so that a negative index is past the end.
        self.push(range, [Instr::LocalGet(index), count(middle), Instr::I32LtU, Instr::If]);
        self.bisect(cases.start..middle, slots, range, case);
        self.push(range, [Instr::Else]);
        self.bisect(middle..cases.end, slots, range, case);
        self.push(range, [Instr::End]);
    }

    fn part_draw(&mut self, call: &'db PartDraw, range: TextRange) {
        let part = self.linker.units[self.unit].parts[call.alias.as_str()];
        for (nth, input) in call.inputs.iter().enumerate() {
            match (input, self.linker.units[part].asset.inputs[nth].default) {
                (Some(input), _) => self.expr(input),
                (None, Uniform::Color(color)) => self.push(range, [Instr::ConstColor(color)]),
                (None, Uniform::F32(value)) => self.push(range, [Instr::ConstF32(value)]),
                (None, Uniform::U32(bits)) => self.push(range, [Instr::ConstI32(bits as i32)]),
            }
        }
        self.expr(&call.seed);
        self.components(&call.at);
        self.push(range, [Instr::PartDraw(operand(part - 1), call.transform)]);
    }

    fn part_output(&mut self, alias: &str, output: &str, range: TextRange) {
        let part = self.linker.units[self.unit].parts[alias];
        let (slot, ty) = self.linker.units[part].outputs[output];
        match ty.value {
            Type::Vec2 => self.push(range, [Instr::PartGetPoint(slot), Instr::Vec2Make]),
            Type::Rect => self.push(range, [Instr::PartGetRect(slot)]),
            Type::Circle => self.push(range, [Instr::PartGetCircle(slot)]),
            Type::Mask => self.push(range, [Instr::PartGetMask(slot)]),
            _ => self.push(range, [Instr::PartGetLayer(slot)]),
        }
    }
}
