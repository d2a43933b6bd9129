//! From a validated function's stack code to register code.
//!
//! Pushing a scalar local or a constant emits nothing: the stack remembers which register holds it.
//! Such values are settled into their own stack registers only where paths meet, or before the local changes.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::code::{Action, Computation, MOST_OPERANDS, Op, Register, Routine, Step, Test};
use super::word::{Bits, Word};
use super::{fuse, pure};
use crate::validate::{Effect, Typing};
use crate::{Function, Instr, Scalar};

/// Every call copies these into its frame, so there is a bound.
const FRAME_CONSTANTS: usize = 512;

impl Routine {
    pub fn new(function: &Function, typing: &Typing) -> Routine {
        let locals = function.params.len() + function.locals.len();
        let first_constant = locals + typing.deepest;
        let has_handles =
            typing.has_handles || function.params.iter().chain(&function.locals).any(|ty| ty.scalar().is_none());
        let routine = Routine {
            ops: Vec::new(),
            origins: Vec::new(),
            computations: Vec::new(),
            steps: Vec::new(),
            params: function.params.len(),
            results: function.results.len(),
            locals,
            fresh: Vec::new(),
            handles: if has_handles { first_constant } else { 0 },
        };
        let mut lowering = Lowering {
            function,
            routine,
            first_constant,
            constants: IndexSet::from_iter([0, u32::MAX]),
            stack: Vec::new(),
            labels: Vec::new(),
            position: 0,
            owed: 0,
            fresh: None,
        };
        for (&instr, &effect) in function.code.iter().zip(&typing.effects) {
            lowering.instruction(instr, effect);
            lowering.position += 1;
        }
        lowering.finish()
    }
}

struct Label {
    opens_scope: bool,
    /// How many layers and clips are open just inside it.
    scopes: usize,
    /// The height of the stack where it opened.
    height: usize,
    /// A loop's first op.
    start: Option<u32>,
    /// The ops that jump to its end.
    exits: Vec<usize>,
    /// The op that skips an `If`'s first arm.
    skip: Option<usize>,
}

struct Lowering<'a> {
    function: &'a Function,
    routine: Routine,
    /// The register of the first of the constants.
    first_constant: usize,
    /// The bits of the frame's constants. The first is zero, and the second is white.
    constants: IndexSet<u32, FxBuildHasher>,
    /// The register that holds each value on the stack.
    stack: Vec<Register>,
    labels: Vec<Label>,
    /// The index of the instruction being lowered.
    position: u32,
    /// Instructions passed since an op last paid.
    owed: u16,
    /// The register that the last op wrote, if nothing else has read it or can jump in after it.
    fresh: Option<Register>,
}

impl Lowering<'_> {
    fn instruction(&mut self, instr: Instr, effect: Option<Effect>) {
        if self.owed == u16::MAX {
            self.pay_before_label();
        }
        match (instr, effect) {
            (Instr::Else, _) => self.otherwise(effect.is_some()),
            (Instr::End, _) => self.end(effect.is_some()),
            _ if instr.opens_label() => self.open(instr, effect),
            (_, Some(effect)) => {
                self.owed += 1;
                self.operate(instr, effect);
            }
            (_, None) => {}
        }
    }

    fn finish(mut self) -> Routine {
        self.position = self.position.saturating_sub(1);
        // Where the end cannot be reached, the stack need not hold the results.
        let pops = self.routine.results.min(self.stack.len()) as u16;
        self.step(Instr::Return, Effect { pops, pushes: 0, top: None });
        fuse::loops(&mut self.routine.ops);
        self.routine.ops.shrink_to_fit();
        self.routine.origins.shrink_to_fit();
        self.routine.computations.shrink_to_fit();
        self.routine.steps.shrink_to_fit();
        let zeros = std::iter::repeat_n(Word::default(), self.first_constant);
        Routine { fresh: zeros.chain(self.constants.into_iter().map(Bits::word)).collect(), ..self.routine }
    }

    fn home(&self, height: usize) -> Register {
        (self.routine.locals + height) as Register
    }

    fn scopes(&self) -> usize {
        self.labels.last().map_or(0, |label| label.scopes)
    }

    fn take_cost(&mut self) -> u16 {
        std::mem::take(&mut self.owed)
    }

    fn emit(&mut self, op: Op) -> usize {
        self.fresh = None;
        self.routine.ops.push(op);
        self.routine.origins.push(self.position);
        self.routine.ops.len() - 1
    }

    /// Moves the stack's values from `height` up into their own registers, if `chosen` by the one they are in.
    fn settle_where(&mut self, height: usize, chosen: impl Fn(Register) -> bool) {
        for height in height..self.stack.len() {
            let (home, register) = (self.home(height), self.stack[height]);
            if register != home && chosen(register) {
                self.emit(Op::Move(home, register));
                self.stack[height] = home;
            }
        }
    }

    fn settle(&mut self) {
        self.settle_where(0, |_| true);
    }

    fn pop(&mut self) -> Register {
        self.pop_operands(1)[0]
    }

    fn pop_operands(&mut self, count: usize) -> [Register; MOST_OPERANDS] {
        let mut operands = [0; MOST_OPERANDS];
        for (operand, register) in operands.iter_mut().zip(self.stack.drain(self.stack.len() - count..)) {
            *operand = register;
        }
        operands
    }

    /// Emits an op that leaves `count` results on the stack, from the register that `op` is given.
    fn produce(&mut self, count: u16, op: impl FnOnce(Register) -> Op) {
        let result = self.home(self.stack.len());
        self.emit(op(result));
        self.stack.extend(result..result + count);
        self.fresh = (count == 1).then_some(result);
    }

    fn operate(&mut self, instr: Instr, effect: Effect) {
        let is_scalar = |local: u16| self.function.local(local).is_some_and(|ty| ty.scalar().is_some());
        match instr {
            Instr::Nop => {}
            Instr::Br(depth) => self.branch(depth),
            Instr::BrIf(depth) => self.branch_if(depth),
            Instr::ConstI32(value) => self.constant(value.cast_unsigned()),
            Instr::ConstF32(value) => self.constant(value.0.to_bits()),
            Instr::ConstColor(value) => self.constant(value.word().get()),
            Instr::LocalGet(local) if is_scalar(local) => self.stack.push(local),
            Instr::LocalSet(local) if is_scalar(local) => self.assign(local),
            Instr::LocalTee(local) if is_scalar(local) => {
                self.assign(local);
                self.stack.push(local);
            }
            Instr::Drop if effect.top.is_some() => {
                self.pop();
                self.fresh = None;
            }
            Instr::Dup if effect.top.is_some() => {
                self.stack.extend_from_within(self.stack.len() - 1..);
                self.fresh = None;
            }
            _ => match pure::kernel(instr) {
                Some(kernel) => self.compute(instr, kernel, effect),
                None => self.step(instr, effect),
            },
        }
    }

    fn constant(&mut self, bits: u32) {
        if self.constants.len() == FRAME_CONSTANTS && !self.constants.contains(&bits) {
            return self.produce(1, |result| Op::Load(result, bits));
        }
        let (index, _) = self.constants.insert_full(bits);
        self.stack.push((self.first_constant + index) as Register);
    }

    fn assign(&mut self, local: Register) {
        let value = self.pop();
        self.settle_where(0, |register| register == local);
        match self.routine.ops.last_mut().and_then(Op::result_mut) {
            Some(result) if self.fresh == Some(value) => *result = local,
            _ => _ = self.emit(Op::Move(local, value)),
        }
        self.fresh = None;
    }

    fn compute(&mut self, instr: Instr, kernel: pure::Kernel, effect: Effect) {
        if matches!(instr, Instr::Vec2Mul | Instr::Vec2Div) && effect.top == Some(Scalar::F32) {
            let factor = self.pop();
            self.produce(1, |result| Op::Pair(result, factor, factor));
        }
        let operands @ [a, b, ..] = self.pop_operands(effect.pops.into());
        if let Some(op) = Op::costless(instr, self.home(self.stack.len()), a, b) {
            return self.produce_costless(op);
        }
        let (cost, index) = (self.take_cost(), self.routine.computations.len() as u32);
        match instr {
            Instr::I32DivS => self.produce(1, |result| Op::Divide { result, a, b, cost }),
            Instr::I32RemS => self.produce(1, |result| Op::Remainder { result, a, b, cost }),
            _ => {
                self.routine.computations.push(Computation { kernel, operands });
                self.produce(1, |result| Op::Compute { result, cost, index });
            }
        }
    }

    /// Emits an op that has popped its operands, as one with the op before it where that can be.
    fn produce_costless(&mut self, mut op: Op) {
        let (constants, first_constant) = (&self.constants, self.first_constant);
        let constant = |register| constants.get_index(usize::from(register).checked_sub(first_constant)?).copied();
        if self.fresh.is_some_and(|link| !self.stack.contains(&link))
            && let Some(&first) = self.routine.ops.last()
            && let Some(fused) = fuse::pair(first, op, constant, first_constant as Register + 1)
        {
            self.routine.ops.pop();
            self.routine.origins.pop();
            op = fused;
        }
        self.produce(1, |_| op);
    }

    fn step(&mut self, instr: Instr, effect: Effect) {
        let pops = usize::from(effect.pops);
        if pops > MOST_OPERANDS || matches!(instr, Instr::PartDraw(..) | Instr::Poly(_)) {
            self.settle_where(self.stack.len() - pops, |_| true);
        }
        let operands = self.pop_operands(pops);
        self.emit_step(Step { action: Action::Do(instr), operands }, effect.pushes);
    }

    fn emit_step(&mut self, step: Step, results: u16) {
        let (cost, index) = (self.take_cost(), self.routine.steps.len() as u32);
        let Step { action, operands: [first, second, third, ..] } = step;
        self.routine.steps.push(step);
        self.produce(results, |result| match action {
            Action::Do(Instr::Pixel) => Op::Pixel { x: first, y: second, color: third, cost, index },
            Action::Do(Instr::Call(function)) => Op::Call { result, function, cost, index },
            Action::Do(Instr::Return) => Op::Return { first, cost, index },
            _ => Op::Step { result, cost, index },
        });
    }

    /// Pays for the instructions before this one, which is not yet counted.
    fn pay_before_label(&mut self) {
        if self.owed > 0 {
            let cost = self.take_cost();
            let pay = self.emit(Op::Pay { cost });
            self.routine.origins[pay] -= 1;
        }
        self.fresh = None;
    }

    /// Makes these jumps land on the next op.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let next = self.routine.ops.len() as u32;
        for jump in jumps {
            self.aim(jump, next);
            self.fresh = None;
        }
    }

    fn aim(&mut self, jump: usize, at: u32) {
        if let Some(target) = self.routine.ops[jump].target_mut() {
            *target = at;
        }
    }

    fn open(&mut self, opener: Instr, effect: Option<Effect>) {
        let (mut start, mut skip) = (None, None);
        if let Some(effect) = effect {
            if opener == Instr::Loop {
                self.settle();
                self.pay_before_label();
                start = Some(self.routine.ops.len() as u32);
            }
            self.owed += 1;
            if opener == Instr::If {
                skip = Some(self.jump_when(false));
            } else if opener.opens_scope() {
                self.step(opener, effect);
            }
        }
        let (opens_scope, height) = (opener.opens_scope(), self.stack.len());
        let scopes = self.scopes() + usize::from(opens_scope);
        self.labels.push(Label { opens_scope, scopes, height, start, exits: Vec::new(), skip });
    }

    /// Both arms pay for the `Else`: one runs into it, and the other is jumped to through it.
    fn otherwise(&mut self, falls_in: bool) {
        if falls_in {
            self.owed += 1;
            self.branch(0);
        }
        let Some(label) = self.labels.last_mut() else { return };
        let (skip, height) = (label.skip.take(), label.height);
        self.land(skip);
        self.reset_stack(height);
        self.owed = u16::from(skip.is_some());
    }

    fn end(&mut self, falls_in: bool) {
        let Some(label) = self.labels.pop() else { return };
        let is_jumped_to = label.skip.is_some() || !label.exits.is_empty();
        if falls_in && is_jumped_to {
            self.settle();
            self.pay_before_label();
        }
        if is_jumped_to || !falls_in {
            self.reset_stack(label.height);
        }
        self.land(label.exits.into_iter().chain(label.skip));
        if falls_in || is_jumped_to {
            self.owed += 1;
            if label.opens_scope {
                self.leave(1, self.stack.len());
            }
        }
    }

    fn reset_stack(&mut self, height: usize) {
        self.stack = (self.home(0)..self.home(height)).collect();
    }

    fn leave(&mut self, scopes: usize, height: usize) {
        let mut operands = [0; MOST_OPERANDS];
        (operands[0], operands[1]) = (self.home(height), self.home(self.stack.len()));
        self.emit_step(Step { action: Action::Leave { scopes }, operands }, 0);
    }

    /// What a branch must tidy, with `height` values on the stack: the scopes to close, and the height to keep.
    fn cleanup(&self, depth: u16, height: usize) -> Option<(usize, usize)> {
        let target = &self.labels[self.labels.len() - 1 - usize::from(depth)];
        let (scopes, kept) = (self.scopes() - target.scopes, target.height);
        (scopes > 0 || (height > kept && self.routine.handles > 0)).then_some((scopes, kept))
    }

    fn branch(&mut self, depth: u16) {
        self.settle();
        if let Some((scopes, kept)) = self.cleanup(depth, self.stack.len()) {
            self.leave(scopes, kept);
        }
        let cost = self.take_cost();
        let jump = self.emit(Op::Jump { cost, target: 0 });
        self.aim_at_label(jump, depth);
    }

    fn branch_if(&mut self, depth: u16) {
        if self.cleanup(depth, self.stack.len() - 1).is_none() {
            let jump = self.jump_when(true);
            return self.aim_at_label(jump, depth);
        }
        let stay = self.jump_when(false);
        self.branch(depth);
        self.land([stay]);
    }

    fn aim_at_label(&mut self, jump: usize, depth: u16) {
        let target = self.labels.len() - 1 - usize::from(depth);
        match self.labels[target].start {
            Some(start) => self.aim(jump, start),
            None => self.labels[target].exits.push(jump),
        }
    }

    /// Pops a condition and emits a jump, not yet aimed, for when it is `wanted`. It absorbs a comparison just before.
    fn jump_when(&mut self, wanted: bool) -> usize {
        let condition = self.pop();
        self.settle();
        let is_fresh = self.fresh == Some(condition);
        let comparison =
            self.routine.ops.pop_if(|op| is_fresh && matches!(op, Op::CompareInts(..) | Op::CompareFloats(..)));
        self.routine.origins.truncate(self.routine.ops.len());
        let (cost, target, zero) = (self.take_cost(), 0, self.first_constant as Register);
        let sense = |test: Test| if wanted { test } else { test.negated() };
        self.emit(match comparison {
            Some(Op::CompareFloats(test, _, a, b)) => Op::BranchFloats { test: sense(test), a, b, cost, target },
            Some(Op::CompareInts(test, _, a, b)) => Op::branch(sense(test), a, b, cost),
            _ => Op::branch(sense(Test::UNEQUAL), condition, zero, cost),
        })
    }
}
