//! Pairs of ops that are done as one. Choosing the next op takes longer than most ops do.

use super::code::{Channel, Op, Register};

/// The one op for `first` and then `second`, which is the only reader of what `first` wrote.
/// `constant` gives the bits in a register that holds a constant, and `white` is such a register.
pub fn pair(first: Op, second: Op, constant: impl Fn(Register) -> Option<u32>, white: Register) -> Option<Op> {
    let link = *first.clone().result_mut()?;
    // The other operand of an op that takes its two in either order.
    let other = |a: Register, b: Register| ((a == link) != (b == link)).then_some(if a == link { b } else { a });
    Some(match (first, second) {
        (Op::IntMul(_, a, b), Op::IntAdd(r, c, d)) => Op::IntMulAdd(r, a, b, other(c, d)?),
        (Op::ShiftRight(_, a, b), Op::Xor(r, c, d)) => Op::ShiftXor(r, a, b, other(c, d)?),
        (Op::FloatMul(_, a, b), Op::FloatAdd(r, c, d)) => Op::FloatMulAdd(r, a, b, other(c, d)?),
        (Op::FloatMul(_, a, b), Op::FloatToInt(r, c)) if c == link => Op::FloatMulToInt(r, a, b),
        // `rgb` has no instruction. It shades each channel into a colour that is white in the others, and multiplies.
        (Op::IntMax(_, value, zero), Op::Shade(r, base, amount)) if amount == link && constant(zero) == Some(0) => {
            Op::Tint(Channel::missing_from(constant(base)?)?, r, white, value)
        }
        (Op::Tint(channel, _, base, value), Op::ColorMul(r, color, tint)) if tint == link && color != link => {
            (base == white).then_some(Op::Tint(channel, r, color, value))?
        }
        _ => return None,
    })
}

/// Lets the op that counts at the end of a loop also do the jump back and the test at the top.
/// Those two stay in place for the last round, and for when the fuel runs low.
pub fn loops(ops: &mut [Op]) {
    for index in 1..ops.len() {
        if let (Op::IntAdd(counter, same, by), Op::Jump { cost: back, target }) = (ops[index - 1], ops[index])
            && let Op::BranchAtMost { a: end, b: tested, cost: test, .. } = ops[target as usize]
            && let Some(cost) = back.checked_add(test)
            && (same, tested) == (counter, counter)
        {
            ops[index - 1] = Op::Count { counter, by, end, cost, body: target + 1 };
        }
    }
}
