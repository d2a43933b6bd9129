//! The instructions that take scalars to a scalar and touch nothing else.

use super::code::{MOST_OPERANDS, Register};
use super::word::{Bits, Word};
use crate::kernel::distance::Bezier;
use crate::kernel::{color, curves, distance, math, noise, random, vector};
use crate::{Color, Fault, Instr, Vec2};

/// It takes the registers, and which of them are its operands.
pub type Kernel = fn(&[Word], &[Register; MOST_OPERANDS]) -> Result<Word, Fault>;

macro_rules! kernels {
    ($($name:ident($($operand:ident),*) => $result:expr,)*) => {
        /// `Vec2Mul` and `Vec2Div` take two vectors: a scalar operand is doubled first.
        pub fn kernel(instr: Instr) -> Option<Kernel> {
            Some(match instr {
                $(Instr::$name => |words, &[$($operand,)* ..]| {
                    $(let $operand = words[usize::from($operand)];)*
                    Ok($result.word())
                },)*
                _ => return None,
            })
        }
    };
}

fn int(word: Word) -> i32 {
    word.get()
}

fn unsigned(word: Word) -> u32 {
    word.get()
}

fn float(word: Word) -> f32 {
    word.get()
}

fn vec2(word: Word) -> Vec2 {
    word.get()
}

fn channel(word: Word, index: usize) -> i32 {
    word.get::<Color>().0[index].into()
}

#[inline]
pub fn divide(a: i32, b: i32) -> Result<i32, Fault> {
    a.checked_div(b).ok_or(if b == 0 { Fault::DivideByZero } else { Fault::IntegerOverflow })
}

#[inline]
pub fn remainder(a: i32, b: i32) -> Result<i32, Fault> {
    if b == 0 { Err(Fault::DivideByZero) } else { Ok(a.wrapping_rem(b)) }
}

kernels! {
    I32Add(a, b) => int(a).wrapping_add(int(b)),
    I32Sub(a, b) => int(a).wrapping_sub(int(b)),
    I32Mul(a, b) => int(a).wrapping_mul(int(b)),
    I32DivS(a, b) => divide(int(a), int(b))?,
    I32DivU(a, b) => unsigned(a).checked_div(unsigned(b)).ok_or(Fault::DivideByZero)?,
    I32RemS(a, b) => remainder(int(a), int(b))?,
    I32RemU(a, b) => unsigned(a).checked_rem(unsigned(b)).ok_or(Fault::DivideByZero)?,
    I32And(a, b) => int(a) & int(b),
    I32Or(a, b) => int(a) | int(b),
    I32Xor(a, b) => int(a) ^ int(b),
    I32Shl(a, b) => int(a).wrapping_shl(unsigned(b)),
    I32ShrS(a, b) => int(a).wrapping_shr(unsigned(b)),
    I32ShrU(a, b) => unsigned(a).wrapping_shr(unsigned(b)),
    I32Neg(a) => int(a).wrapping_neg(),
    I32Not(a) => !int(a),
    I32Eq(a, b) => int(a) == int(b),
    I32Ne(a, b) => int(a) != int(b),
    I32LtS(a, b) => int(a) < int(b),
    I32LtU(a, b) => unsigned(a) < unsigned(b),
    I32GtS(a, b) => int(a) > int(b),
    I32GtU(a, b) => unsigned(a) > unsigned(b),
    I32LeS(a, b) => int(a) <= int(b),
    I32LeU(a, b) => unsigned(a) <= unsigned(b),
    I32GeS(a, b) => int(a) >= int(b),
    I32GeU(a, b) => unsigned(a) >= unsigned(b),
    I32Min(a, b) => int(a).min(int(b)),
    I32Max(a, b) => int(a).max(int(b)),
    I32Clamp(x, a, b) => int(x).clamp(int(a).min(int(b)), int(a).max(int(b))),

    F32Add(a, b) => float(a) + float(b),
    F32Sub(a, b) => float(a) - float(b),
    F32Mul(a, b) => float(a) * float(b),
    F32Div(a, b) => float(a) / float(b),
    F32Eq(a, b) => float(a) == float(b),
    F32Ne(a, b) => float(a) != float(b),
    F32Lt(a, b) => float(a) < float(b),
    F32Gt(a, b) => float(a) > float(b),
    F32Le(a, b) => float(a) <= float(b),
    F32Ge(a, b) => float(a) >= float(b),
    F32Neg(a) => -float(a),
    F32Abs(a) => float(a).abs(),
    F32Sqrt(a) => float(a).sqrt(),
    I32ToF32(a) => int(a) as f32,
    F32ToI32(a) => float(a) as i32,
    F32Sin(a) => math::sin(float(a)),
    F32Cos(a) => math::cos(float(a)),
    F32Floor(a) => float(a).floor(),
    F32Ceil(a) => float(a).ceil(),
    F32Min(a, b) => math::min(float(a), float(b)),
    F32Max(a, b) => math::max(float(a), float(b)),
    F32Pow(x, y) => math::pow(float(x), float(y)),
    F32Exp(x) => math::exp(float(x)),
    F32Atan2(y, x) => math::atan2(float(y), float(x)),
    Smooth(t) => curves::smooth(float(t)),
    Lerp(a, b, t) => curves::lerp(float(a), float(b), float(t)),
    Gain(t, k) => curves::gain(float(t), float(k)),
    Quintic(t) => curves::quintic(float(t)),
    Dither(t, x, y) => curves::dither(float(t), unsigned(x), unsigned(y)),
    Smoothstep(a, b, t) => curves::smoothstep(float(a), float(b), float(t)),
    Remap(t, a, b, c, d) => curves::remap(float(t), float(a), float(b), float(c), float(d)),
    Clamp(t, a, b) => curves::clamp(float(t), float(a), float(b)),

    Vec2Make(x, y) => Vec2::new(float(x), float(y)),
    Vec2Add(a, b) => vec2(a) + vec2(b),
    Vec2Sub(a, b) => vec2(a) - vec2(b),
    Vec2Mul(a, b) => vec2(a) * vec2(b),
    Vec2Div(a, b) => vec2(a) / vec2(b),
    Vec2Neg(v) => -vec2(v),
    Vec2Len(v) => vector::length(vec2(v)),
    Vec2Dot(a, b) => vector::dot(vec2(a), vec2(b)),
    Vec2Rot(v, angle) => vector::rotate(vec2(v), float(angle)),
    Vec2X(v) => vec2(v).x,
    Vec2Y(v) => vec2(v).y,
    Vec2Fold(v, sectors) => vector::fold(vec2(v), int(sectors)),
    Vec2Polar(v) => vector::polar(vec2(v)),
    Vec2Mix(a, b, t) => vector::mix(vec2(a), vec2(b), float(t))?,
    Vec2Normalize(v) => vector::normalize(vec2(v))?,
    DistCircle(p, centre, radius) => distance::circle(vec2(p), vec2(centre), float(radius)),
    DistRect(p, centre, half) => distance::rect(vec2(p), vec2(centre), vec2(half)),
    DistRoundRect(p, centre, half, radius) => distance::round_rect(vec2(p), vec2(centre), vec2(half), float(radius)),
    DistLine(p, a, b) => distance::line(vec2(p), vec2(a), vec2(b)),
    DistBezier(p, a, b, c) => Bezier::Quadratic([a, b, c].map(vec2)).distance(vec2(p)),
    DistBezierCubic(p, a, b, c, d) => Bezier::Cubic([a, b, c, d].map(vec2)).distance(vec2(p)),
    Fill(d, width) => distance::fill(float(d), float(width)),

    ColorMix(a, b, t) => color::mix(a.get(), b.get(), float(t)),
    ColorMixRgba(a, b, t) => color::mix_rgba(a.get(), b.get(), float(t)),
    ColorShade(c, amount) => color::shade(c.get(), int(amount)),
    ColorSetA(c, alpha) => c.get::<Color>().with_alpha(int(alpha).clamp(0, 255) as u8),
    ColorMul(a, b) => color::multiply(a.get(), b.get()),
    ColorScale(c, factor) => color::scale(c.get(), float(factor)),
    ColorHsv(c, hue, saturation, value) => color::hsv(c.get(), float(hue), float(saturation), float(value))?,
    ColorR(c) => channel(c, 0),
    ColorG(c) => channel(c, 1),
    ColorB(c) => channel(c, 2),
    ColorA(c) => channel(c, 3),

    Hash(x) => random::hash(unsigned(x)),
    Noise(x, y, seed) => noise::value(float(x), float(y), unsigned(seed))?,
    Fault(x, y, seed) => noise::fault(float(x), float(y), unsigned(seed))?,
    NoiseGrad(x, y, seed) => noise::gradient(float(x), float(y), unsigned(seed))?,
    NoiseFbm(x, y, octaves, seed) => noise::fbm(float(x), float(y), int(octaves), unsigned(seed))?,
    NoiseRidge(x, y, octaves, seed) => noise::ridge(float(x), float(y), int(octaves), unsigned(seed))?,
    NoiseCell(x, y, seed) => noise::cell(float(x), float(y), unsigned(seed))?,
    Warp(x, y, amount, seed) => noise::warp(float(x), float(y), float(amount), unsigned(seed))?,
    CellJitter(x, y, seed) => noise::jitter(int(x), int(y), unsigned(seed))?,
}
