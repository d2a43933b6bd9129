//! The types of the source language: the machine's, and a few that no local can hold.

use std::fmt;

use retablo_iprop::{self as iprop, Element, Scalar};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    I32,
    F32,
    Color,
    Vec2,
    Distribution,
    Sampler(Scalar),
    Stepper(Scalar),
    List(Element),
    Layer,
    Mask,
    Rect,
    Circle,
    Void,
    /// What an error leaves. It fits everything, so that one fault gives one message.
    #[default]
    Unknown,
}

impl Type {
    /// A type that is one word, or `Unknown`.
    pub fn named(word: &str) -> Self {
        match word {
            "i32" => Self::I32,
            "f32" => Self::F32,
            "color" => Self::Color,
            "vec2" => Self::Vec2,
            "distribution" => Self::Distribution,
            "layer" => Self::Layer,
            "mask" => Self::Mask,
            _ => Self::Unknown,
        }
    }

    /// The machine's type, if a local can hold this one.
    pub fn stored(self) -> Option<iprop::Type> {
        Some(match self {
            Self::I32 => iprop::Type::I32,
            Self::F32 => iprop::Type::F32,
            Self::Color => iprop::Type::Color,
            Self::Vec2 => iprop::Type::Vec2,
            Self::Distribution => iprop::Type::Distribution,
            Self::Sampler(scalar) => iprop::Type::Sampler(scalar),
            Self::Stepper(scalar) => iprop::Type::Stepper(scalar),
            Self::List(element) => iprop::Type::List(element),
            Self::Layer => iprop::Type::Layer,
            Self::Mask => iprop::Type::Mask,
            Self::Rect | Self::Circle | Self::Void | Self::Unknown => return None,
        })
    }

    pub fn of(value: &iprop::Value) -> Self {
        value.ty().map_or(Self::Unknown, Self::from_stored)
    }

    pub fn from_stored(ty: impl Into<iprop::Type>) -> Self {
        match ty.into() {
            iprop::Type::I32 => Self::I32,
            iprop::Type::F32 => Self::F32,
            iprop::Type::Color => Self::Color,
            iprop::Type::Vec2 => Self::Vec2,
            iprop::Type::Distribution => Self::Distribution,
            iprop::Type::Sampler(scalar) => Self::Sampler(scalar),
            iprop::Type::Stepper(scalar) => Self::Stepper(scalar),
            iprop::Type::List(element) => Self::List(element),
            iprop::Type::Layer => Self::Layer,
            iprop::Type::Mask => Self::Mask,
        }
    }

    pub fn scalar(self) -> Option<Scalar> {
        self.stored()?.scalar()
    }

    pub fn element(self) -> Option<Element> {
        self.stored()?.element()
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::I32 | Self::F32)
    }

    pub fn is_known(self) -> bool {
        self != Self::Unknown
    }

    /// Whether a value of this type may be passed where `wanted` is, perhaps by widening.
    pub fn fits(self, wanted: Self) -> bool {
        self == wanted || !self.is_known() || !wanted.is_known() || (self, wanted) == (Self::I32, Self::F32)
    }

    /// The type that values of both can share.
    pub fn common(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => Some(Self::Unknown),
            (Self::I32, Self::F32) | (Self::F32, Self::I32) => Some(Self::F32),
            _ => (self == other).then_some(self),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.stored(), self) {
            (Some(stored), _) => stored.fmt(f),
            (None, Self::Rect) => f.write_str("rect"),
            (None, Self::Circle) => f.write_str("circle"),
            (None, Self::Void) => f.write_str("no value"),
            (None, _) => f.write_str("?"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputType {
    I32,
    U32,
    F32,
    Color,
}

impl InputType {
    pub fn named(word: &str) -> Option<Self> {
        [Self::I32, Self::U32, Self::F32, Self::Color].into_iter().find(|ty| ty.word() == word)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::I32 => "i32",
            Self::U32 => "u32",
            Self::F32 => "f32",
            Self::Color => "color",
        }
    }

    /// As expressions see it.
    pub fn value_type(self) -> Type {
        if self == Self::U32 { Type::I32 } else { Type::named(self.word()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputType {
    /// What is assigned to it: `Vec2` for a point, `Rect`, `Circle`, `Layer` or `Mask`.
    pub value: Type,
    pub is_list: bool,
}

impl OutputType {
    pub fn new(kind: &str, is_list: bool) -> Self {
        let value = match kind {
            "point" => Type::Vec2,
            "rect" => Type::Rect,
            "circle" => Type::Circle,
            _ => Type::named(kind),
        };
        Self { value, is_list }
    }
}

impl fmt::Display for OutputType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_list { "list " } else { "" })?;
        if self.value == Type::Vec2 { f.write_str("point") } else { self.value.fmt(f) }
    }
}
