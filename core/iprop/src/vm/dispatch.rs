//! The inner loop: arithmetic and branches, with nothing in hand but the registers.

use super::code::{MOST_OPERANDS, Op, Register, Routine};
use super::pure::{divide, remainder};
use super::word::{Bits, Word};
use crate::{Fault, Vec2};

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

#[inline(always)]
pub fn gather(registers: &Registers, operands: &[Register; MOST_OPERANDS]) -> [Word; MOST_OPERANDS] {
    let at = |index: usize| registers[usize::from(operands[index])];
    [at(0), at(1), at(2), at(3), at(4), at(5)]
}

/// Runs from the op `next`. Gives the reason for stopping, the op stopped at, and what is left of `allowance`.
#[inline]
pub fn run(
    routine: &Routine,
    registers: &mut Registers,
    mut next: usize,
    mut allowance: u64,
    mut paid: impl FnMut(usize),
) -> (Exit, usize, u64) {
    let ops = routine.ops.as_slice();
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
    macro_rules! pay {
        ($cost:expr) => {
            match allowance.checked_sub($cost.into()) {
                Some(left) => {
                    allowance = left;
                    paid(next);
                }
                None => return (Exit::Unpaid, next, allowance),
            }
        };
    }
    macro_rules! attempt {
        ($cost:expr, $result:expr) => {{
            pay!($cost);
            match $result {
                Ok(value) => value,
                Err(fault) => return (Exit::Fault(fault), next, allowance),
            }
        }};
    }
    macro_rules! branch {
        ($cost:expr, $taken:expr, $target:expr) => {{
            pay!($cost);
            if $taken {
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
            Op::And(r, a, b) => set!(r, get!(a => u32) & get!(b => u32)),
            Op::Or(r, a, b) => set!(r, get!(a => u32) | get!(b => u32)),
            Op::Xor(r, a, b) => set!(r, get!(a => u32) ^ get!(b => u32)),
            Op::ShiftLeft(r, a, b) => set!(r, get!(a => u32).wrapping_shl(get!(b => u32))),
            Op::ShiftRight(r, a, b) => set!(r, get!(a => u32).wrapping_shr(get!(b => u32))),
            Op::FloatAdd(r, a, b) => set!(r, get!(a => f32) + get!(b => f32)),
            Op::FloatSub(r, a, b) => set!(r, get!(a => f32) - get!(b => f32)),
            Op::FloatMul(r, a, b) => set!(r, get!(a => f32) * get!(b => f32)),
            Op::FloatDiv(r, a, b) => set!(r, get!(a => f32) / get!(b => f32)),
            Op::FloatNeg(r, a) => set!(r, -get!(a => f32)),
            Op::FloatAbs(r, a) => set!(r, get!(a => f32).abs()),
            Op::FloatSqrt(r, a) => set!(r, get!(a => f32).sqrt()),
            Op::IntToFloat(r, a) => set!(r, get!(a => i32) as f32),
            Op::FloatToInt(r, a) => set!(r, get!(a => f32) as i32),
            Op::Pair(r, a, b) => set!(r, Vec2::new(get!(a => f32), get!(b => f32))),
            Op::PairX(r, a) => set!(r, get!(a => Vec2).x),
            Op::PairY(r, a) => set!(r, get!(a => Vec2).y),
            Op::CompareInts(test, r, a, b) => set!(r, test.holds(get!(a => i32), get!(b => i32))),
            Op::CompareFloats(test, r, a, b) => set!(r, test.holds(get!(a => f32), get!(b => f32))),
            Op::Divide { result, a, b, cost } => set!(result, attempt!(cost, divide(get!(a => i32), get!(b => i32)))),
            Op::Remainder { result, a, b, cost } => {
                set!(result, attempt!(cost, remainder(get!(a => i32), get!(b => i32))));
            }
            Op::Pay { cost } => pay!(cost),
            Op::Jump { cost, target } => branch!(cost, true, target),
            Op::BranchInts { test, a, b, cost, target } => {
                branch!(cost, test.holds(get!(a => i32), get!(b => i32)), target);
            }
            Op::BranchFloats { test, a, b, cost, target } => {
                branch!(cost, test.holds(get!(a => f32), get!(b => f32)), target);
            }
            Op::Compute { result, cost, index } => {
                let computation = &routine.computations[index as usize];
                let operands = gather(registers, &computation.operands);
                registers[usize::from(result)] = attempt!(cost, (computation.kernel)(&operands));
            }
            Op::Step { result, cost, index } => {
                pay!(cost);
                return (Exit::Step { index, result }, next, allowance);
            }
        }
        next += 1;
    }
}
