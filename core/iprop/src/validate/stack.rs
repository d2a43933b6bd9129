//! The types on the operand stack, and the nesting of labels (§9.1).

use std::fmt;

use super::{Invalid, at_most, require};
use crate::{Element, Function, Instr, Module, Scalar, Type, limits};

/// What the check of one function found out, for the machine.
pub struct Typing {
    /// One for each instruction; `None` where it cannot be reached.
    pub effects: Vec<Option<Effect>>,
    pub deepest: usize,
    /// Whether anything but scalars ever lies on the stack.
    pub has_handles: bool,
}

#[derive(Clone, Copy)]
pub struct Effect {
    pub pops: u16,
    pub pushes: u16,
    /// The top of the stack beforehand, if it is a scalar.
    pub top: Option<Scalar>,
}

/// `heights` counts towards [`limits::STACK_HEIGHTS`], across the module's functions.
pub fn check(module: &Module, index: usize, heights: &mut usize) -> Result<Typing, Invalid> {
    let function = &module.functions[index];
    let typing = Typing { effects: Vec::with_capacity(function.code.len()), deepest: 0, has_handles: false };
    let mut checker = Checker {
        module,
        function,
        stack: Vec::new(),
        lowest: 0,
        labels: Vec::new(),
        scopes: 0,
        reachable: true,
        typing,
    };
    for (position, &instr) in function.code.iter().enumerate() {
        *heights += checker.stack.len();
        let within_limit = at_most(*heights, limits::STACK_HEIGHTS, "values waiting, over all instructions");
        within_limit.and_then(|()| checker.instruction(instr)).map_err(|invalid| {
            let message =
                if invalid.exceeds_limit { invalid.message } else { format!("`{}` {invalid}", instr.mnemonic()) };
            Invalid { message, ..invalid }.at(index, position)
        })?;
    }
    checker.finish().map_err(|invalid| invalid.at(index, function.code.len()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Value(Type),
    ListBuilder(Element),
    PointsBuilder,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Slot::Value(ty) => ty.fmt(f),
            Slot::ListBuilder(element) => write!(f, "an unfinished {}", Type::List(element)),
            Slot::PointsBuilder => f.write_str("an unfinished distribution"),
        }
    }
}

struct Label {
    /// The instruction that opened it, or `Else` once that is passed.
    opener: Instr,
    /// The stack as it was found, and must be left.
    entry: Vec<Slot>,
    was_entered: bool,
    /// Something other than the last instruction inside it reaches its end.
    is_joined: bool,
}

struct Checker<'a> {
    module: &'a Module,
    function: &'a Function,
    stack: Vec<Slot>,
    /// The least height of the stack during this instruction.
    lowest: usize,
    labels: Vec<Label>,
    /// How many of the labels are layers or clips.
    scopes: usize,
    reachable: bool,
    typing: Typing,
}

impl Checker<'_> {
    fn instruction(&mut self, instr: Instr) -> Result<(), Invalid> {
        let (height, was_reachable) = (self.stack.len(), self.reachable);
        let top = self.top().ok().and_then(Type::scalar);
        self.lowest = height;
        if was_reachable {
            self.operate(instr)?;
            at_most(self.stack.len(), limits::OPERAND_STACK, "values waiting in one expression")?;
            self.typing.deepest = self.typing.deepest.max(self.stack.len());
        }
        let effect =
            Effect { pops: (height - self.lowest) as u16, pushes: (self.stack.len() - self.lowest) as u16, top };
        self.typing.effects.push(was_reachable.then_some(effect));
        self.control(instr)
    }

    fn finish(self) -> Result<Typing, Invalid> {
        require(self.labels.is_empty(), "a function ends inside a block")?;
        let results = self.function.results.iter().map(|&ty| Slot::Value(ty));
        if self.reachable && !results.eq(self.stack) {
            let name = self.function.name.as_deref().unwrap_or("a function");
            return Err(Invalid::new(format!("`{name}` can end without its result, or with values left over")));
        }
        Ok(self.typing)
    }

    fn control(&mut self, instr: Instr) -> Result<(), Invalid> {
        match instr {
            _ if instr.opens_label() => self.open(instr)?,
            Instr::Else => {
                let label = self.close()?;
                require(label.opener == Instr::If, "has no `if`")?;
                let is_joined = label.is_joined || self.reachable;
                self.reachable = label.was_entered;
                self.labels.push(Label { opener: Instr::Else, is_joined, ..label });
            }
            Instr::End => {
                let label = self.close()?;
                self.reachable |= label.is_joined || (label.opener == Instr::If && label.was_entered);
            }
            Instr::Br(depth) | Instr::BrIf(depth) => {
                let label = self.labels.iter_mut().nth_back(depth.into());
                let label = label.ok_or_else(|| Invalid::new("leaves more blocks than are open"))?;
                if self.reachable {
                    require(self.stack.starts_with(&label.entry), "has lost values that its block began with")?;
                    label.is_joined |= label.opener != Instr::Loop;
                }
                self.reachable &= matches!(instr, Instr::BrIf(_));
            }
            Instr::Return => self.reachable = false,
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, opener: Instr) -> Result<(), Invalid> {
        self.labels.push(Label { opener, entry: self.stack.clone(), was_entered: self.reachable, is_joined: false });
        self.scopes += usize::from(opener.opens_scope());
        at_most(self.scopes, limits::SCOPES, "layers and clips inside one another")?;
        at_most(self.labels.len(), limits::BLOCK_DEPTH, "blocks inside one another")
    }

    fn close(&mut self) -> Result<Label, Invalid> {
        let label = self.labels.pop().ok_or_else(|| Invalid::new("closes no block"))?;
        require(!self.reachable || self.stack == label.entry, "finds the stack changed since its block began")?;
        self.scopes -= usize::from(label.opener.opens_scope());
        self.stack.clone_from(&label.entry);
        Ok(label)
    }

    fn top(&self) -> Result<Type, &'static str> {
        match self.stack.last() {
            Some(&Slot::Value(ty)) => Ok(ty),
            _ => Err("needs a value on the stack"),
        }
    }

    fn pop(&mut self, expected: Slot) -> Result<(), Invalid> {
        match self.stack.pop() {
            Some(found) if found == expected => {}
            Some(found) => return Err(Invalid::new(format!("needs {expected}, but finds {found}"))),
            None => return Err(Invalid::new(format!("needs {expected}, but the stack is empty"))),
        }
        self.lowest = self.stack.len();
        Ok(())
    }

    fn push(&mut self, slot: Slot) {
        self.typing.has_handles |= !matches!(slot, Slot::Value(ty) if ty.scalar().is_some());
        self.stack.push(slot);
    }

    fn apply(&mut self, pops: &[Type], pushes: &[Type]) -> Result<(), Invalid> {
        pops.iter().rev().try_for_each(|&ty| self.pop(Slot::Value(ty)))?;
        pushes.iter().for_each(|&ty| self.push(Slot::Value(ty)));
        Ok(())
    }

    /// Pops `operands`, then `from` if any, and pushes `to`.
    fn build(&mut self, from: Option<Slot>, operands: &[Type], to: Slot) -> Result<(), Invalid> {
        self.apply(operands, &[])?;
        from.map_or(Ok(()), |builder| self.pop(builder))?;
        self.push(to);
        Ok(())
    }

    /// The instruction's effect on the stack. Its operand has been checked.
    fn operate(&mut self, instr: Instr) -> Result<(), Invalid> {
        use Type::{Color, Distribution, F32, I32, List, Sampler, Stepper, Vec2};
        let (module, function) = (self.module, self.function);
        let local = |index: u16| function.local(index).ok_or_else(|| Invalid::new("names no local"));
        let constant =
            || module.pools.get(instr).and_then(|value| value.ty()).ok_or_else(|| Invalid::new("names no constant"));
        let number = |is_float: bool| if is_float { F32 } else { I32 };
        let (top, points) = (self.top(), Slot::PointsBuilder);
        match instr {
            Instr::If | Instr::BrIf(_) => self.apply(&[I32], &[]),
            Instr::ClipBegin => self.apply(&[Type::Mask], &[]),
            Instr::Return => self.apply(&function.results, &[]),
            Instr::Call(index) => {
                let callee = &module.functions[usize::from(index)];
                self.apply(&callee.params, &callee.results)
            }
            Instr::PartDraw(index, _) => {
                self.apply(&[I32, F32, F32], &[])?;
                self.apply(&module.functions[usize::from(module.parts[usize::from(index)].function)].params, &[])
            }
            Instr::LocalGet(index) => self.apply(&[], &[local(index)?]),
            Instr::LocalSet(index) => self.apply(&[local(index)?], &[]),
            Instr::LocalTee(index) => self.apply(&[local(index)?], &[local(index)?]),
            Instr::Drop => self.pop(*self.stack.last().ok_or_else(|| Invalid::new("finds the stack empty"))?),
            Instr::Dup => top.map_err(Invalid::new).and_then(|ty| self.apply(&[ty], &[ty, ty])),
            Instr::Vec2Mul | Instr::Vec2Div => self.apply(&[Vec2, if top == Ok(F32) { F32 } else { Vec2 }], &[Vec2]),
            Instr::Poly(vertices) => {
                self.apply(&[Color], &[])?;
                (0..vertices).try_for_each(|_| self.apply(&[F32, F32], &[]))
            }
            Instr::PolyList => self.apply(&[List(Element::Scalar(Scalar::Vec2)), Color], &[]),
            Instr::ConstList(_) | Instr::ConstSampler(_) | Instr::ConstStepper(_) => self.apply(&[], &[constant()?]),
            Instr::DistributionBegin(_) => self.build(None, &[I32], points),
            Instr::DistributionAppend(key, value) => self.build(Some(points), &[number(key), number(value)], points),
            Instr::DistributionEnd => self.build(Some(points), &[], Slot::Value(Distribution)),
            Instr::ListBegin(t) => self.build(None, &[I32], Slot::ListBuilder(t)),
            Instr::ListAppend(t) => self.build(Some(Slot::ListBuilder(t)), &[t.into()], Slot::ListBuilder(t)),
            Instr::ListEnd(t) => self.build(Some(Slot::ListBuilder(t)), &[], Slot::Value(List(t))),
            Instr::ListGet(t) => self.apply(&[List(t), I32], &[t.into()]),
            Instr::ListLen(t) => self.apply(&[List(t)], &[I32]),
            Instr::ListDistinct(t) | Instr::ListSort(t) => self.apply(&[List(t)], &[List(t)]),
            Instr::SamplerValue(t) => self.apply(&[t.into()], &[Sampler(t)]),
            Instr::SamplerRange(t) => self.apply(&[t.into(), t.into()], &[Sampler(t)]),
            Instr::SamplerWith(t) => self.apply(&[t.into(), t.into(), Distribution], &[Sampler(t)]),
            Instr::SamplerPick(t) => self.apply(&[Sampler(t)], &[t.into()]),
            Instr::SamplerPickList(t) => self.apply(&[Sampler(t), I32], &[List(Element::Scalar(t))]),
            Instr::StepperValue(t) => self.apply(&[t.into()], &[Stepper(t)]),
            Instr::StepperRange(t) => self.apply(&[t.into(), t.into()], &[Stepper(t)]),
            Instr::StepperWith(t) => self.apply(&[t.into(), t.into(), Distribution], &[Stepper(t)]),
            Instr::StepperPickList(t) => self.apply(&[Stepper(t), I32], &[List(Element::Scalar(t))]),
            // Those left without a signature only open, close or leave labels.
            _ => instr.signature().map_or(Ok(()), |(pops, pushes)| self.apply(pops, pushes)),
        }
    }
}
