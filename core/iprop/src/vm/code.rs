//! The register code that the machine runs.
//!
//! A frame's registers are its locals, then one for each height of the operand stack, then its
//! constants. A value that is not a scalar lives under the same number in a second file, of handles.
//!
//! Fuel stays exact without a count on every op. An op that cannot trap, branch or be seen has no
//! cost of its own: the next op that can pays for the whole straight run of instructions behind it.

use super::dispatch::Registers;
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
    /// A new frame's registers: zeros, then the constants.
    pub fresh: Vec<Word>,
    /// How many handles a frame needs: none if the function has only scalars.
    pub handles: usize,
}

impl Routine {
    pub fn registers(&self) -> usize {
        self.fresh.len()
    }

    /// Whether the inner loop can call it by itself.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.handles == 0 && self.params <= MOST_OPERANDS && self.results <= 1
    }

    /// Fills a plain routine's registers.
    #[inline(always)]
    pub fn prepare(&self, registers: &mut Registers, arguments: [Word; MOST_OPERANDS]) {
        registers[..MOST_OPERANDS].copy_from_slice(&arguments);
        registers[self.params..self.registers()].copy_from_slice(&self.fresh[self.params..]);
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
    /// The product of two, plus a third.
    IntMulAdd(Register, Register, Register, Register),
    IntMin(Register, Register, Register),
    IntMax(Register, Register, Register),
    And(Register, Register, Register),
    Or(Register, Register, Register),
    Xor(Register, Register, Register),
    ShiftLeft(Register, Register, Register),
    ShiftRight(Register, Register, Register),
    ShiftXor(Register, Register, Register, Register),
    FloatAdd(Register, Register, Register),
    FloatSub(Register, Register, Register),
    FloatMul(Register, Register, Register),
    /// It rounds twice, as the two instructions do.
    FloatMulAdd(Register, Register, Register, Register),
    FloatMulToInt(Register, Register, Register),
    FloatDiv(Register, Register, Register),
    FloatNeg(Register, Register),
    FloatAbs(Register, Register),
    FloatSqrt(Register, Register),
    IntToFloat(Register, Register),
    FloatToInt(Register, Register),
    Pair(Register, Register, Register),
    PairX(Register, Register),
    PairY(Register, Register),
    Shade(Register, Register, Register),
    ColorMul(Register, Register, Register),
    /// See [`Channel::tint`].
    Tint(Channel, Register, Register, Register),
    /// Unsigned.
    Below(Register, Register, Register),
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
    BranchLess {
        a: Register,
        b: Register,
        cost: u16,
        target: u32,
    },
    BranchAtMost {
        a: Register,
        b: Register,
        cost: u16,
        target: u32,
    },
    BranchEqual {
        a: Register,
        b: Register,
        cost: u16,
        target: u32,
    },
    BranchUnequal {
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
    /// An `IntAdd` that goes straight to the loop's body while the counter is under its end.
    /// The cost is that of the ops that it then skips.
    Count {
        counter: Register,
        by: Register,
        end: Register,
        cost: u16,
        body: u32,
    },
    /// This and the next two are steps that the inner loop can often do by itself.
    Pixel {
        x: Register,
        y: Register,
        color: Register,
        cost: u16,
        index: u32,
    },
    Call {
        result: Register,
        function: u16,
        cost: u16,
        index: u32,
    },
    Return {
        first: Register,
        cost: u16,
        index: u32,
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
            Instr::I32Min => Op::IntMin(result, a, b),
            Instr::I32Max => Op::IntMax(result, a, b),
            Instr::I32LtU => Op::Below(result, a, b),
            Instr::ColorShade => Op::Shade(result, a, b),
            Instr::ColorMul => Op::ColorMul(result, a, b),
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

    /// A jump, not yet aimed, for when a comparison of integers holds.
    pub fn branch(test: Test, a: Register, b: Register, cost: u16) -> Op {
        let target = 0;
        match [(0, 1), (0, 0), (1, 0)].map(|(a, b)| test.holds(a, b)) {
            [true, false, false] => Op::BranchLess { a, b, cost, target },
            [true, true, false] => Op::BranchAtMost { a, b, cost, target },
            [false, false, true] => Op::BranchLess { a: b, b: a, cost, target },
            [false, true, true] => Op::BranchAtMost { a: b, b: a, cost, target },
            [_, true, _] => Op::BranchEqual { a, b, cost, target },
            [_, false, _] => Op::BranchUnequal { a, b, cost, target },
        }
    }

    pub fn target_mut(&mut self) -> Option<&mut u32> {
        use Op::*;
        match self {
            Jump { target, .. } | BranchLess { target, .. } | BranchAtMost { target, .. } => Some(target),
            BranchEqual { target, .. } | BranchUnequal { target, .. } | BranchFloats { target, .. } => Some(target),
            _ => None,
        }
    }

    /// How many instructions it pays for: those up to its origin.
    pub fn cost(self) -> u16 {
        match self {
            Op::Divide { cost, .. }
            | Op::Remainder { cost, .. }
            | Op::Pay { cost }
            | Op::Jump { cost, .. }
            | Op::BranchLess { cost, .. }
            | Op::BranchAtMost { cost, .. }
            | Op::BranchEqual { cost, .. }
            | Op::BranchUnequal { cost, .. }
            | Op::Pixel { cost, .. }
            | Op::Call { cost, .. }
            | Op::Return { cost, .. }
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
            IntMulAdd(result, ..) | IntMin(result, ..) | IntMax(result, ..) | ShiftXor(result, ..) => Some(result),
            FloatMulAdd(result, ..) | FloatMulToInt(result, ..) | Below(result, ..) => Some(result),
            Shade(result, ..) | ColorMul(result, ..) | Tint(_, result, ..) | Call { result, .. } => Some(result),
            _ => None,
        }
    }
}

/// Red, green or blue, as the place of its lowest bit in a colour.
#[derive(Clone, Copy)]
pub struct Channel(u8);

impl Channel {
    /// The one that is 0, in a colour that is 255 in all the others.
    pub fn missing_from(color: u32) -> Option<Channel> {
        [0, 8, 16].into_iter().find(|shift| !color == 0xFF << shift).map(Channel)
    }

    /// Multiplies this channel of a colour by `value` clamped, as `color.mul` would.
    #[inline(always)]
    pub fn tint(self, color: u32, value: i32) -> u32 {
        let (old, value) = ((color >> self.0) & 0xFF, value.clamp(0, 255).cast_unsigned());
        if old == 255 {
            return color ^ ((255 ^ value) << self.0);
        }
        std::hint::cold_path();
        color ^ ((old ^ (old * value / 255)) << self.0)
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
    /// Deepest first. A part, a polygon, and a call or a return with more than fit here, have
    /// all their operands in a row from the first.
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
