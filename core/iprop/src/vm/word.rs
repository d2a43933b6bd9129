//! The contents of a register: a scalar's bits, whose type the validator has vouched for.

use crate::{Color, Float, Scalar, Uniform, Value, Vec2};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Word(u64);

/// A type that fits a register.
pub trait Bits: Copy {
    fn from_word(word: Word) -> Self;
    fn word(self) -> Word;
}

impl Word {
    #[inline(always)]
    pub fn get<T: Bits>(self) -> T {
        T::from_word(self)
    }

    pub fn value(self, scalar: Scalar) -> Value {
        match scalar {
            Scalar::I32 => Value::I32(self.get()),
            Scalar::F32 => Value::F32(self.get()),
            Scalar::Color => Value::Color(self.get()),
            Scalar::Vec2 => Value::Vec2(self.get()),
        }
    }

    /// `None` unless the value is a scalar.
    pub fn of(value: &Value) -> Option<Word> {
        match *value {
            Value::I32(value) => Some(value.word()),
            Value::F32(value) => Some(value.word()),
            Value::Color(value) => Some(value.word()),
            Value::Vec2(value) => Some(value.word()),
            _ => None,
        }
    }
}

impl From<Uniform> for Word {
    fn from(uniform: Uniform) -> Word {
        match uniform {
            Uniform::Color(value) => value.word(),
            Uniform::F32(value) => value.word(),
            Uniform::U32(value) => value.word(),
        }
    }
}

macro_rules! bits {
    ($($ty:ty: |$bits:ident| $from:expr, |$value:ident| $to:expr;)*) => {$(
        impl Bits for $ty {
            #[inline(always)]
            fn from_word(Word($bits): Word) -> $ty {
                $from
            }

            #[inline(always)]
            fn word(self) -> Word {
                let $value = self;
                Word(u64::from($to))
            }
        }
    )*};
}

bits! {
    bool: |bits| bits as u32 != 0, |value| value;
    u32: |bits| bits as u32, |value| value;
    i32: |bits| bits as i32, |value| value.cast_unsigned();
    f32: |bits| f32::from_bits(bits as u32), |value| value.to_bits();
    Float: |bits| Float(f32::from_bits(bits as u32)), |value| value.0.to_bits();
    Color: |bits| Color((bits as u32).to_le_bytes()), |value| u32::from_le_bytes(value.0);
    Vec2: |bits| Vec2::new(f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32)),
        |value| u64::from(value.x.to_bits()) | (u64::from(value.y.to_bits()) << 32);
}
