//! The register code that the machine runs.
//!
//! A frame's registers are its locals, then one for each height of the operand stack, then its
//! constants. A value that is not a scalar lives under the same number in a second file, of handles.
//!
//! Fuel stays exact without a count on every op. An op that cannot trap, branch or be seen has no
//! cost of its own: the next op that can pays for the whole straight run of instructions behind it.

use super::pure::Kernel;
use super::word::Word;
use crate::Instr;

pub type Register = u16;

/// The most operands of any instruction with a fixed number of them.
pub const MOST_OPERANDS: usize = 6;

/// One function, lowered.
pub struct Routine {
    pub ops: Vec<Op>,
    /// For each op, the last instruction that it stands for.
    pub origins: Vec<u32>,
    pub computations: Vec<Computation>,
    pub steps: Vec<Step>,
    pub params: usize,
    pub results: usize,
    /// Parameters included. It is also the first register of the stack.
    pub locals: usize,
    /// The first register of the constants.
    pub first_constant: usize,
    pub constants: Vec<Word>,
    /// How many handles a frame needs: none if the function has only scalars.
    pub handles: usize,
}

impl Routine {
    pub fn registers(&self) -> usize {
        self.first_constant + self.constants.len()
    }
}

/// Where registers are listed bare, the first takes the result.
#[derive(Clone, Copy)]
pub enum Op {
    Move(Register, Register),
    /// For the constants that found no room in the frame.
    Load(Register, u32),
    IntAdd(Register, Register, Register),
    IntSub(Register, Register, Register),
    IntMul(Register, Register, Register),
    And(Register, Register, Register),
    Or(Register, Register, Register),
    Xor(Register, Register, Register),
    ShiftLeft(Register, Register, Register),
    ShiftRight(Register, Register, Register),
    FloatAdd(Register, Register, Register),
    FloatSub(Register, Register, Register),
    FloatMul(Register, Register, Register),
    FloatDiv(Register, Register, Register),
    FloatNeg(Register, Register),
    FloatAbs(Register, Register),
    FloatSqrt(Register, Register),
    IntToFloat(Register, Register),
    FloatToInt(Register, Register),
    Pair(Register, Register, Register),
    PairX(Register, Register),
    PairY(Register, Register),
    CompareInts(Test, Register, Register, Register),
    CompareFloats(Test, Register, Register, Register),
    Divide {
        result: Register,
        a: Register,
        b: Register,
        cost: u16,
    },
    Remainder {
        result: Register,
        a: Register,
        b: Register,
        cost: u16,
    },
    /// Pays what is owed before a place that branches also lead to.
    Pay {
        cost: u16,
    },
    Jump {
        cost: u16,
        target: u32,
    },
    BranchInts {
        test: Test,
        a: Register,
        b: Register,
        cost: u16,
        target: u32,
    },
    BranchFloats {
        test: Test,
        a: Register,
        b: Register,
        cost: u16,
        target: u32,
    },
    Compute {
        result: Register,
        cost: u16,
        index: u32,
    },
    Step {
        result: Register,
        cost: u16,
        index: u32,
    },
}

impl Op {
    /// The op of an instruction that is common, cheap and cannot trap.
    pub fn costless(instr: Instr, result: Register, a: Register, b: Register) -> Option<Op> {
        let ints = |test| Op::CompareInts(test, result, a, b);
        let floats = |test| Op::CompareFloats(test, result, a, b);
        Some(match instr {
            Instr::I32Add => Op::IntAdd(result, a, b),
            Instr::I32Sub => Op::IntSub(result, a, b),
            Instr::I32Mul => Op::IntMul(result, a, b),
            Instr::I32And => Op::And(result, a, b),
            Instr::I32Or => Op::Or(result, a, b),
            Instr::I32Xor => Op::Xor(result, a, b),
            Instr::I32Shl => Op::ShiftLeft(result, a, b),
            Instr::I32ShrU => Op::ShiftRight(result, a, b),
            Instr::F32Add => Op::FloatAdd(result, a, b),
            Instr::F32Sub => Op::FloatSub(result, a, b),
            Instr::F32Mul => Op::FloatMul(result, a, b),
            Instr::F32Div => Op::FloatDiv(result, a, b),
            Instr::F32Neg => Op::FloatNeg(result, a),
            Instr::F32Abs => Op::FloatAbs(result, a),
            Instr::F32Sqrt => Op::FloatSqrt(result, a),
            Instr::I32ToF32 => Op::IntToFloat(result, a),
            Instr::F32ToI32 => Op::FloatToInt(result, a),
            Instr::Vec2Make => Op::Pair(result, a, b),
            Instr::Vec2X => Op::PairX(result, a),
            Instr::Vec2Y => Op::PairY(result, a),
            Instr::I32Eq => ints(Test::EQUAL),
            Instr::I32Ne => ints(Test::UNEQUAL),
            Instr::I32LtS => ints(Test::LESS),
            Instr::I32GtS => ints(Test::GREATER),
            Instr::I32LeS => ints(Test::AT_MOST),
            Instr::I32GeS => ints(Test::AT_LEAST),
            Instr::F32Eq => floats(Test::EQUAL),
            Instr::F32Ne => floats(Test::UNEQUAL),
            Instr::F32Lt => floats(Test::LESS),
            Instr::F32Gt => floats(Test::GREATER),
            Instr::F32Le => floats(Test::AT_MOST),
            Instr::F32Ge => floats(Test::AT_LEAST),
            _ => return None,
        })
    }

    pub fn cost(self) -> u16 {
        match self {
            Op::Divide { cost, .. }
            | Op::Remainder { cost, .. }
            | Op::Pay { cost }
            | Op::Jump { cost, .. }
            | Op::BranchInts { cost, .. }
            | Op::BranchFloats { cost, .. }
            | Op::Compute { cost, .. }
            | Op::Step { cost, .. } => cost,
            _ => 0,
        }
    }

    pub fn result_mut(&mut self) -> Option<&mut Register> {
        use Op::*;
        match self {
            Move(result, _) | Load(result, _) | IntToFloat(result, _) | FloatToInt(result, _) => Some(result),
            FloatNeg(result, _) | FloatAbs(result, _) | FloatSqrt(result, _) => Some(result),
            IntAdd(result, ..) | IntSub(result, ..) | IntMul(result, ..) => Some(result),
            And(result, ..) | Or(result, ..) | Xor(result, ..) => Some(result),
            ShiftLeft(result, ..) | ShiftRight(result, ..) => Some(result),
            FloatAdd(result, ..) | FloatSub(result, ..) | FloatMul(result, ..) | FloatDiv(result, ..) => Some(result),
            Pair(result, ..) | PairX(result, _) | PairY(result, _) => Some(result),
            CompareInts(_, result, ..) | CompareFloats(_, result, ..) => Some(result),
            Divide { result, .. } | Remainder { result, .. } | Compute { result, .. } | Step { result, .. } => {
                Some(result)
            }
            Pay { .. } | Jump { .. } | BranchInts { .. } | BranchFloats { .. } => None,
        }
    }
}

/// A comparison, as the set of outcomes that make it true.
#[derive(Clone, Copy)]
pub struct Test(u8);

impl Test {
    // An outcome's bit is `(a <= b) + 2 * (a >= b)`, so bit 0 is for a NaN.
    pub const LESS: Test = Test(0b0010);
    pub const GREATER: Test = Test(0b0100);
    pub const EQUAL: Test = Test(0b1000);
    pub const AT_MOST: Test = Test(0b1010);
    pub const AT_LEAST: Test = Test(0b1100);
    pub const UNEQUAL: Test = Test::EQUAL.negated();

    pub const fn negated(self) -> Test {
        Test(self.0 ^ 0b1111)
    }

    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        (self.0 >> (u8::from(a <= b) + 2 * u8::from(a >= b))) & 1 != 0
    }
}

/// A pure instruction that has no op of its own.
pub struct Computation {
    pub kernel: Kernel,
    pub operands: [Register; MOST_OPERANDS],
}

/// Work that needs more of the machine than its registers.
pub struct Step {
    pub action: Action,
    /// Deepest first. A call, a return, a part or a polygon has all its operands in a row from the first.
    pub operands: [Register; MOST_OPERANDS],
}

#[derive(Clone, Copy)]
pub enum Action {
    Do(Instr),
    /// Closes layers and clips, and lets go of the handles from the first operand up to the second.
    Leave {
        scopes: usize,
    },
}

impl Action {
    /// Whether it is a stroke.
    #[inline]
    pub fn paints(self) -> bool {
        use Instr::*;
        let Action::Do(instr) = self else { return false };
        matches!(instr, Pixel | Rect | Line | Poly(_) | PolyList | Oval | Curve | CurveCubic | Weather)
            || matches!(instr, SurfacePaint(_) | SurfacePaintMask(_))
    }
}
