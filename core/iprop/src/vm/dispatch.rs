//! The inner loop: arithmetic, branches, plain pixels and calls of plain helpers.
//!
//! A helper that has only scalars is entered without a frame. If the loop must stop inside it, the
//! machine makes the frame then.

use super::code::{MOST_OPERANDS, Op, Register, Routine};
use super::pure::{divide, remainder};
use super::watcher::Watcher;
use super::word::{Bits, Word};
use crate::kernel::color;
use crate::surface::Canvas;
use crate::{Color, Fault, Vec2};

/// Every number that a [`Register`] can hold is in range, so no access is checked.
pub const WINDOW: usize = 1 << Register::BITS;

pub type Registers = [Word; WINDOW];

/// Why the loop stopped at an op.
pub enum Exit {
    /// The op is paid for, and is the machine's to do.
    Step {
        index: u32,
        result: Register,
    },
    /// The op costs more than is left of the allowance.
    Unpaid,
    Fault(Fault),
}

/// What the loop works on.
pub struct Stretch<'a> {
    pub routines: &'a [Routine],
    /// The top frame's.
    pub routine: &'a Routine,
    /// Its registers, and a whole window after them.
    pub words: &'a mut [Word],
    /// The fuel that it may burn.
    pub allowance: u64,
    pub canvas: &'a mut Canvas,
    /// Whether the call stack has room for one more.
    pub may_call: bool,
    /// The call that the loop is in, if it has no frame yet.
    pub call: Option<Call>,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub callee: u16,
    pub op: usize,
    pub result: Register,
}

#[inline(always)]
pub fn gather(registers: &Registers, operands: &[Register; MOST_OPERANDS]) -> [Word; MOST_OPERANDS] {
    let at = |index: usize| registers[usize::from(operands[index])];
    [at(0), at(1), at(2), at(3), at(4), at(5)]
}

#[inline(always)]
fn window(words: &mut [Word], first: usize) -> &mut Registers {
    words[first..].first_chunk_mut().expect("every frame starts a whole window")
}

/// Runs from the op `next` of the top frame's `function`, and gives the op that it stops at.
#[inline(never)]
pub fn run<W: Watcher>(stretch: &mut Stretch, function: usize, mut next: usize, watcher: &mut W) -> (Exit, usize) {
    let (mut routine, mut allowance) = (stretch.routine, stretch.allowance);
    let (mut ops, mut registers) = (routine.ops.as_slice(), window(stretch.words, 0));
    macro_rules! get {
        ($register:expr => $ty:ty) => {
            registers[usize::from($register)].get::<$ty>()
        };
    }
    macro_rules! set {
        ($register:expr, $value:expr) => {
            registers[usize::from($register)] = $value.word()
        };
    }
    macro_rules! stop {
        ($exit:expr) => {{
            stretch.allowance = allowance;
            return ($exit, next);
        }};
    }
    macro_rules! pay {
        ($cost:expr) => {{
            let Some(left) = allowance.checked_sub($cost.into()) else { stop!(Exit::Unpaid) };
            allowance = left;
            watcher.paid(function, next);
        }};
    }
    macro_rules! attempt {
        ($cost:expr, $result:expr) => {{
            pay!($cost);
            match $result {
                Ok(value) => value,
                Err(fault) => stop!(Exit::Fault(fault)),
            }
        }};
    }
    macro_rules! branch {
        ($cost:expr, $taken:expr, $target:expr) => {{
            pay!($cost);
            if $taken {
                // Without this hint the choice becomes a conditional move, and the next op waits for the operands.
                std::hint::cold_path();
                next = $target as usize;
                continue;
            }
        }};
    }
    loop {
        match ops[next] {
            Op::Move(r, a) => registers[usize::from(r)] = registers[usize::from(a)],
            Op::Load(r, bits) => set!(r, bits),
            Op::IntAdd(r, a, b) => set!(r, get!(a => i32).wrapping_add(get!(b => i32))),
            Op::IntSub(r, a, b) => set!(r, get!(a => i32).wrapping_sub(get!(b => i32))),
            Op::IntMul(r, a, b) => set!(r, get!(a => i32).wrapping_mul(get!(b => i32))),
            Op::IntMulAdd(r, a, b, c) => {
                set!(r, get!(a => i32).wrapping_mul(get!(b => i32)).wrapping_add(get!(c => i32)))
            }
            Op::IntMin(r, a, b) => set!(r, get!(a => i32).min(get!(b => i32))),
            Op::IntMax(r, a, b) => set!(r, get!(a => i32).max(get!(b => i32))),
            Op::And(r, a, b) => set!(r, get!(a => u32) & get!(b => u32)),
            Op::Or(r, a, b) => set!(r, get!(a => u32) | get!(b => u32)),
            Op::Xor(r, a, b) => set!(r, get!(a => u32) ^ get!(b => u32)),
            Op::ShiftLeft(r, a, b) => set!(r, get!(a => u32).wrapping_shl(get!(b => u32))),
            Op::ShiftRight(r, a, b) => set!(r, get!(a => u32).wrapping_shr(get!(b => u32))),
            Op::ShiftXor(r, a, b, c) => set!(r, get!(a => u32).wrapping_shr(get!(b => u32)) ^ get!(c => u32)),
            Op::FloatAdd(r, a, b) => set!(r, get!(a => f32) + get!(b => f32)),
            Op::FloatSub(r, a, b) => set!(r, get!(a => f32) - get!(b => f32)),
            Op::FloatMul(r, a, b) => set!(r, get!(a => f32) * get!(b => f32)),
            Op::FloatMulAdd(r, a, b, c) => set!(r, get!(a => f32) * get!(b => f32) + get!(c => f32)),
            Op::FloatMulToInt(r, a, b) => set!(r, (get!(a => f32) * get!(b => f32)) as i32),
            Op::FloatDiv(r, a, b) => set!(r, get!(a => f32) / get!(b => f32)),
            Op::FloatNeg(r, a) => set!(r, -get!(a => f32)),
            Op::FloatAbs(r, a) => set!(r, get!(a => f32).abs()),
            Op::FloatSqrt(r, a) => set!(r, get!(a => f32).sqrt()),
            Op::IntToFloat(r, a) => set!(r, get!(a => i32) as f32),
            Op::FloatToInt(r, a) => set!(r, get!(a => f32) as i32),
            Op::Pair(r, a, b) => set!(r, Vec2::new(get!(a => f32), get!(b => f32))),
            Op::PairX(r, a) => set!(r, get!(a => Vec2).x),
            Op::PairY(r, a) => set!(r, get!(a => Vec2).y),
            Op::Shade(r, a, b) => set!(r, color::shade(get!(a => Color), get!(b => i32))),
            Op::ColorMul(r, a, b) => set!(r, color::multiply(get!(a => Color), get!(b => Color))),
            Op::Tint(channel, r, a, b) => set!(r, channel.tint(get!(a => u32), get!(b => i32))),
            Op::CompareInts(test, r, a, b) => set!(r, test.holds(get!(a => i32), get!(b => i32))),
            Op::CompareFloats(test, r, a, b) => set!(r, test.holds(get!(a => f32), get!(b => f32))),
            Op::Below(r, a, b) => set!(r, get!(a => u32) < get!(b => u32)),
            Op::Divide { result, a, b, cost } => set!(result, attempt!(cost, divide(get!(a => i32), get!(b => i32)))),
            Op::Remainder { result, a, b, cost } => {
                set!(result, attempt!(cost, remainder(get!(a => i32), get!(b => i32))));
            }
            Op::Pay { cost } => pay!(cost),
            Op::Jump { cost, target } => {
                pay!(cost);
                next = target as usize;
                continue;
            }
            Op::BranchLess { a, b, cost, target } => branch!(cost, get!(a => i32) < get!(b => i32), target),
            Op::BranchAtMost { a, b, cost, target } => branch!(cost, get!(a => i32) <= get!(b => i32), target),
            Op::BranchEqual { a, b, cost, target } => branch!(cost, get!(a => i32) == get!(b => i32), target),
            Op::BranchUnequal { a, b, cost, target } => branch!(cost, get!(a => i32) != get!(b => i32), target),
            Op::BranchFloats { test, a, b, cost, target } => {
                branch!(cost, test.holds(get!(a => f32), get!(b => f32)), target);
            }
            Op::Count { counter, by, end, cost, body } => {
                let count = get!(counter => i32).wrapping_add(get!(by => i32));
                set!(counter, count);
                if W::IS_BLIND && count < get!(end => i32) && allowance >= cost.into() {
                    (next, allowance) = (body as usize, allowance - u64::from(cost));
                    continue;
                }
                std::hint::cold_path();
            }
            Op::Compute { result, cost, index } => {
                let computation = &routine.computations[index as usize];
                registers[usize::from(result)] = attempt!(cost, (computation.kernel)(registers, &computation.operands));
                watcher.gave(function, next, || registers[usize::from(result)]);
            }
            Op::Pixel { x, y, color, cost, index } => {
                pay!(cost);
                if !(W::IS_BLIND && stretch.canvas.try_pixel(get!(x => i32), get!(y => i32), get!(color => Color))) {
                    stop!(Exit::Step { index, result: 0 });
                }
            }
            Op::Call { result, function, cost, index } => {
                pay!(cost);
                let callee = &stretch.routines[usize::from(function)];
                if !(W::IS_BLIND && stretch.may_call && stretch.call.is_none() && callee.is_plain()) {
                    stop!(Exit::Step { index, result });
                }
                let arguments = gather(registers, &routine.steps[index as usize].operands);
                stretch.call = Some(Call { callee: function, op: next, result });
                registers = window(stretch.words, routine.registers());
                callee.prepare(registers, arguments);
                (routine, ops, next) = (callee, &callee.ops, 0);
                continue;
            }
            Op::Return { first, cost, index } => {
                pay!(cost);
                let Some(call) = stretch.call.take() else { stop!(Exit::Step { index, result: 0 }) };
                let (value, has_value) = (registers[usize::from(first)], routine.results == 1);
                (routine, next) = (stretch.routine, call.op);
                (ops, registers) = (&routine.ops, window(stretch.words, 0));
                if has_value {
                    registers[usize::from(call.result)] = value;
                }
            }
            Op::Step { result, cost, index } => {
                pay!(cost);
                stop!(Exit::Step { index, result });
            }
        }
        next += 1;
    }
}
