//! What an instruction keeps in its 16-bit operand and its aux byte, for the reader and the writer alike.

use crate::{Blend, Color, Element, Family, Float, Instr, Scalar, Transform};

/// Indexed by their encoding.
pub const BLENDS: [Blend; 3] = [Blend::Inherit, Blend::Legacy, Blend::SourceOver];

pub enum Operand<'a> {
    /// The field is ignored.
    Unused,
    Zero,
    Index(&'a mut u16),
    I32(&'a mut i32),
    F32(&'a mut Float),
    Color(&'a mut Color),
    List(&'a mut Element),
    Sampler(&'a mut Scalar),
    Stepper(&'a mut Scalar),
    Family(&'a mut Family),
    PointTypes(&'a mut bool, &'a mut bool),
    Blend(&'a mut Blend),
    /// Only these two have anything in the aux byte.
    Layer(&'a mut u16, &'a mut Blend),
    Part(&'a mut u16, &'a mut Transform),
}

pub fn operand(instr: &mut Instr) -> Operand<'_> {
    use Instr::*;
    match instr {
        Br(index) | BrIf(index) | Call(index) | Poly(index) => Operand::Index(index),
        LocalGet(index) | LocalSet(index) | LocalTee(index) => Operand::Index(index),
        ConstList(index) | ConstSampler(index) | ConstStepper(index) | ConstDistribution(index) => {
            Operand::Index(index)
        }
        OutPoint(slot) | OutRect(slot) | OutCircle(slot) | OutMask(slot) | OutLayer(slot) => Operand::Index(slot),
        OutListPoint(slot) | OutListRect(slot) | OutListCircle(slot) => Operand::Index(slot),
        PartGetPoint(slot) | PartGetRect(slot) | PartGetCircle(slot) => Operand::Index(slot),
        PartGetMask(slot) | PartGetLayer(slot) => Operand::Index(slot),
        ConstI32(value) => Operand::I32(value),
        ConstF32(value) => Operand::F32(value),
        ConstColor(value) => Operand::Color(value),
        ListBegin(t) | ListAppend(t) | ListEnd(t) | ListGet(t) | ListLen(t) => Operand::List(t),
        ListDistinct(t) | ListSort(t) => Operand::List(t),
        SamplerValue(t) | SamplerRange(t) | SamplerWith(t) | SamplerPick(t) | SamplerPickList(t) => Operand::Sampler(t),
        StepperValue(t) | StepperRange(t) | StepperWith(t) | StepperPickList(t) => Operand::Stepper(t),
        DistributionBegin(family) => Operand::Family(family),
        DistributionAppend(float_key, float_value) => Operand::PointTypes(float_key, float_value),
        SurfacePaint(blend) | SurfacePaintMask(blend) => Operand::Blend(blend),
        LayerBegin(local, blend) => Operand::Layer(local, blend),
        PartDraw(part, transform) => Operand::Part(part, transform),
        // The newer instructions demand a zero where the older ones do not look.
        other if other.opcode() >= DistributionEnd.opcode() => Operand::Zero,
        _ => Operand::Unused,
    }
}

/// What an operand holds between the reading of its opcode and its own.
pub trait Blank {
    const BLANK: Self;
}

macro_rules! blanks {
    ($($ty:ty = $blank:expr,)*) => {$(
        impl Blank for $ty {
            const BLANK: $ty = $blank;
        }
    )*};
}

blanks! {
    bool = false,
    u16 = 0,
    i32 = 0,
    Float = Float(0.0),
    Color = Color([0; 4]),
    Scalar = Scalar::I32,
    Element = Element::Distribution,
    Family = Family::Weighted,
    Blend = Blend::Inherit,
    Transform = Transform::Identity,
}
