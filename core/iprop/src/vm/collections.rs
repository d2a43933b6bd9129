//! The instructions on distributions, lists, samplers and steppers (§19.2, §24 to §28, §33, §34).

use std::sync::Arc;

use super::code::Register;
use super::constant::{describe, operand_types};
use super::handles::Handle;
use super::lists;
use super::machine::{Machine, Operands};
use super::word::Word;
use crate::kernel::random;
use crate::retained::{DESCRIPTION_BYTES, list_bytes, points_bytes};
use crate::{Description, Distribution, Element, Fault, Instr, List, Number, Point, Points, Scalar, Value, limits};

fn checked_length(count: Word, fault: Fault) -> Result<usize, Fault> {
    usize::try_from(count.get::<i32>()).ok().filter(|&count| count <= limits::LIST_LENGTH).ok_or(fault)
}

fn number(word: Word, is_float: bool) -> Number {
    if is_float { Number::F32(word.get()) } else { Number::I32(word.get()) }
}

impl Machine<'_> {
    /// The last stop of an instruction: every one that has a step and is not handled before comes here.
    pub fn perform_on_collections(&mut self, instr: Instr, operands: &Operands) -> Result<(), Fault> {
        let &Operands { registers: [first, ..], words: [_, b, ..], result } = operands;
        let value = match instr {
            Instr::ListBegin(_)
            | Instr::ListAppend(_)
            | Instr::DistributionBegin(_)
            | Instr::DistributionAppend(..) => {
                return self.build(instr, operands);
            }
            Instr::ListEnd(_) | Instr::DistributionEnd => finish(self.frames.take_handle(first))?,
            Instr::ListGet(_) => lists::get(&*self.take_list(first)?, b.get())?,
            Instr::ListLen(_) => Value::I32(self.take_list(first)?.items.len() as i32),
            Instr::ListDistinct(_) => self.rearrange(first, lists::distinct_comparisons, lists::distinct)?,
            Instr::ListSort(_) => self.rearrange(first, lists::sort_comparisons, lists::sort)?,
            Instr::SamplerPick(_) => {
                let sampler = self.take_description(first, Fault::UnassignedSampler)?;
                self.stream.pick(&sampler, &mut self.budget)?
            }
            Instr::SamplerPickList(scalar) => {
                let count = checked_length(b, Fault::SamplerCount)?;
                let sampler = self.take_description(first, Fault::UnassignedSampler)?;
                self.batch(&sampler, scalar, count, |machine, _| machine.stream.pick(&sampler, &mut machine.budget))?
            }
            Instr::StepperPickList(scalar) => {
                let count = checked_length(b, Fault::StepperCount)?;
                let stepper = self.take_description(first, Fault::UnassignedStepper)?;
                let position = |index: usize| index as f64 / (count - 1).max(1) as f64;
                self.batch(&stepper, scalar, count, |machine, i| {
                    random::step(&stepper, position(i), &mut machine.budget)
                })?
            }
            _ => match self.module.pools.get(instr) {
                Some(constant) => self.retain(constant)?,
                None => self.capture(instr, operands)?,
            },
        };
        self.frames.set_value(result, value);
        Ok(())
    }

    fn take_list(&mut self, register: Register) -> Result<Arc<List>, Fault> {
        match self.frames.take_handle(register) {
            Handle::Value(Value::List(list)) => Ok(list),
            _ => Err(Fault::UnassignedList),
        }
    }

    fn take_description(&mut self, register: Register, unassigned: Fault) -> Result<Arc<Description>, Fault> {
        match self.frames.take_handle(register) {
            Handle::Value(Value::Sampler(description) | Value::Stepper(description)) => Ok(description),
            _ => Err(unassigned),
        }
    }

    /// A constant is paid for the first time that it, or anything holding it, is loaded.
    fn retain(&mut self, constant: Value) -> Result<Value, Fault> {
        let cost = self.retained.add(&constant);
        self.budget.burn(cost.fuel)?;
        self.budget.keep(cost.bytes)?;
        Ok(constant)
    }

    fn capture(&mut self, instr: Instr, operands: &Operands) -> Result<Value, Fault> {
        let mut values = [const { Value::Unassigned }; 4];
        let types = operand_types(instr);
        for ((value, &ty), &register) in values.iter_mut().zip(&types).zip(&operands.registers) {
            *value = self.frames.take_value(register, ty);
        }
        let value = describe(instr, &values[..types.len()]).expect("every other instruction has been handled")?;
        if !matches!(value, Value::Distribution(_)) {
            self.budget.keep(DESCRIPTION_BYTES)?;
        }
        Ok(value)
    }

    fn reserve(&mut self, count: usize, bytes: u64) -> Result<(), Fault> {
        self.budget.burn(count as u64)?;
        self.budget.keep(bytes)
    }

    fn build(&mut self, instr: Instr, operands: &Operands) -> Result<(), Fault> {
        let &Operands { registers: [_, second, ..], words: [a, b, c, ..], result } = operands;
        let builder = match (instr, self.frames.take_handle(result)) {
            (Instr::ListBegin(element), _) => {
                let count = checked_length(a, Fault::ListLength)?;
                self.reserve(count, list_bytes(count))?;
                Handle::UnfinishedList(List { element, items: Vec::with_capacity(count) }, count)
            }
            (Instr::DistributionBegin(family), _) => {
                let count = checked_length(a, Fault::PointCount(family))?;
                family.check_count(count)?;
                self.reserve(count, points_bytes(count))?;
                Handle::UnfinishedPoints(Points { family, points: Vec::with_capacity(count) }, count)
            }
            (Instr::ListAppend(element), Handle::UnfinishedList(mut list, count)) if list.items.len() < count => {
                list.items.push(self.frames.take_value(second, element.into()));
                Handle::UnfinishedList(list, count)
            }
            (Instr::DistributionAppend(float_key, float_value), Handle::UnfinishedPoints(mut table, count))
                if table.points.len() < count =>
            {
                let point = Point { key: number(b, float_key), value: number(c, float_value) };
                point.check(table.points.last().copied(), table.family)?;
                table.points.push(point);
                Handle::UnfinishedPoints(table, count)
            }
            _ => return Err(Fault::Builder),
        };
        *self.frames.handle(result) = builder;
        Ok(())
    }

    fn batch(
        &mut self,
        description: &Description,
        scalar: Scalar,
        count: usize,
        mut item: impl FnMut(&mut Self, usize) -> Result<Value, Fault>,
    ) -> Result<Value, Fault> {
        self.reserve(count, list_bytes(count))?;
        let fuel_each = u64::from(!matches!(description, Description::Constant(_)));
        let mut items = Vec::with_capacity(count);
        for index in 0..count {
            self.budget.burn(fuel_each)?;
            items.push(item(self, index)?);
        }
        Ok(Value::List(Arc::new(List { element: Element::Scalar(scalar), items })))
    }

    fn rearrange(
        &mut self,
        register: Register,
        comparisons: fn(u64) -> u64,
        arrange: fn(&List) -> List,
    ) -> Result<Value, Fault> {
        let list = self.take_list(register)?;
        let length = list.items.len() as u64;
        self.budget.burn(2 * length)?;
        self.budget.burn(lists::comparison_width(&list)? * comparisons(length))?;
        let arranged = arrange(&list);
        if arranged == *list {
            return Ok(Value::List(list));
        }
        self.budget.keep(list_bytes(arranged.items.len()))?;
        Ok(Value::List(Arc::new(arranged)))
    }
}

fn finish(builder: Handle) -> Result<Value, Fault> {
    match builder {
        Handle::UnfinishedList(list, count) if list.items.len() == count => Ok(Value::List(Arc::new(list))),
        Handle::UnfinishedPoints(table, count) if table.points.len() == count => {
            table.check()?;
            Ok(Value::Distribution(Distribution::Points(Arc::new(table))))
        }
        _ => Err(Fault::Builder),
    }
}
