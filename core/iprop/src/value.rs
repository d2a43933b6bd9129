//! The machine's types, and the values that constants and lists hold (§3).
//!
//! Equality and hashing go by bits, so `0.0` differs from `-0.0` and a NaN equals itself.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::{Fault, limits};

/// The type of a local or of a stack slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

/// What a sampler or a stepper yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    I32,
    F32,
    Color,
    Vec2,
}

/// What a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    Scalar(Scalar),
    Distribution,
    Sampler(Scalar),
    Stepper(Scalar),
}

impl Type {
    pub fn scalar(self) -> Option<Scalar> {
        match self {
            Type::I32 => Some(Scalar::I32),
            Type::F32 => Some(Scalar::F32),
            Type::Color => Some(Scalar::Color),
            Type::Vec2 => Some(Scalar::Vec2),
            _ => None,
        }
    }

    /// This type as a list's element, if lists can hold it.
    pub fn element(self) -> Option<Element> {
        match self {
            Type::Distribution => Some(Element::Distribution),
            Type::Sampler(scalar) => Some(Element::Sampler(scalar)),
            Type::Stepper(scalar) => Some(Element::Stepper(scalar)),
            _ => self.scalar().map(Element::Scalar),
        }
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Type {
        match scalar {
            Scalar::I32 => Type::I32,
            Scalar::F32 => Type::F32,
            Scalar::Color => Type::Color,
            Scalar::Vec2 => Type::Vec2,
        }
    }
}

impl From<Element> for Type {
    fn from(element: Element) -> Type {
        match element {
            Element::Scalar(scalar) => scalar.into(),
            Element::Distribution => Type::Distribution,
            Element::Sampler(scalar) => Type::Sampler(scalar),
            Element::Stepper(scalar) => Type::Stepper(scalar),
        }
    }
}

/// As the source language spells it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Type::I32 => f.write_str("i32"),
            Type::F32 => f.write_str("f32"),
            Type::Color => f.write_str("color"),
            Type::Vec2 => f.write_str("vec2"),
            Type::Distribution => f.write_str("distribution"),
            Type::Sampler(scalar) => write!(f, "sampler<{}>", Type::from(scalar)),
            Type::Stepper(scalar) => write!(f, "stepper<{}>", Type::from(scalar)),
            Type::List(element) => write!(f, "list<{}>", Type::from(element)),
            Type::Layer => f.write_str("layer"),
            Type::Mask => f.write_str("mask"),
        }
    }
}

/// An `f32` that is compared and hashed by its bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Float(pub f32);

impl PartialEq for Float {
    fn eq(&self, other: &Float) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Float {}

impl Hash for Float {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

impl Vec2 {
    pub const fn new(x: f32, y: f32) -> Vec2 {
        Vec2 { x, y }
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl PartialEq for Vec2 {
    fn eq(&self, other: &Vec2) -> bool {
        (Float(self.x), Float(self.y)) == (Float(other.x), Float(other.y))
    }
}

impl Eq for Vec2 {}

impl Hash for Vec2 {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (Float(self.x), Float(self.y)).hash(state);
    }
}

/// Straight (not premultiplied) red, green, blue and alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(pub [u8; 4]);

/// As `#rrggbbaa`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes(self.0))
    }
}

/// Any value but a layer or a mask, which exist only during a run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    I32(i32),
    F32(Float),
    Color(Color),
    Vec2(Vec2),
    Distribution(Distribution),
    Sampler(Arc<Description>),
    Stepper(Arc<Description>),
    List(Arc<List>),
    /// What a local that is not a scalar holds before its first assignment. Never a constant.
    Unassigned,
}

impl Value {
    /// `None` for [`Value::Unassigned`].
    pub fn ty(&self) -> Option<Type> {
        Some(match self {
            Value::I32(_) => Type::I32,
            Value::F32(_) => Type::F32,
            Value::Color(_) => Type::Color,
            Value::Vec2(_) => Type::Vec2,
            Value::Distribution(_) => Type::Distribution,
            Value::Sampler(description) => Type::Sampler(description.scalar()?),
            Value::Stepper(description) => Type::Stepper(description.scalar()?),
            Value::List(list) => Type::List(list.element),
            Value::Unassigned => return None,
        })
    }

    /// An `i32` or an `f32`, exactly.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Value::I32(value) => Some(value.into()),
            Value::F32(value) => Some(value.0.into()),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct List {
    pub element: Element,
    pub items: Vec<Value>,
}

/// What a sampler or a stepper has captured (§25, §34). The ends are scalars of one type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Description {
    Constant(Value),
    Range(Value, Value),
    With(Value, Value, Distribution),
}

impl Description {
    /// `None` unless the ends are scalars of one type.
    pub fn scalar(&self) -> Option<Scalar> {
        let (lower, upper) = self.ends();
        lower.ty().filter(|&ty| upper.ty() == Some(ty))?.scalar()
    }

    /// The same value twice for a constant.
    pub fn ends(&self) -> (&Value, &Value) {
        match self {
            Description::Constant(value) => (value, value),
            Description::Range(lower, upper) | Description::With(lower, upper, _) => (lower, upper),
        }
    }

    pub fn distribution(&self) -> Option<&Distribution> {
        match self {
            Description::With(_, _, distribution) => Some(distribution),
            _ => None,
        }
    }

    /// The checks of a capture. Whether the range has any probability is left to each pick.
    pub fn check(&self) -> Result<(), Fault> {
        match self.ends() {
            (Value::I32(lower), Value::I32(upper)) if lower > upper => Err(Fault::ReversedRange),
            (Value::F32(a), Value::F32(b)) if !(a.0.is_finite() && b.0.is_finite()) => Err(Fault::NonfiniteRange),
            (Value::F32(lower), Value::F32(upper)) if lower.0 > upper.0 => Err(Fault::ReversedRange),
            (Value::Vec2(a), Value::Vec2(b)) if !(a.is_finite() && b.is_finite()) => Err(Fault::NonfiniteRange),
            _ => self.distribution().map_or(Ok(()), Distribution::check),
        }
    }
}

/// The shape of a random draw (§19, §27, §28).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Distribution {
    /// Mean and sigma.
    Gaussian([Float; 2]),
    /// Min, peak and max.
    Triangular([Float; 3]),
    /// Alpha, beta, min and max.
    Beta([Float; 4]),
    Points(Arc<Points>),
}

impl Distribution {
    /// The checks of its constructor.
    pub fn check(&self) -> Result<(), Fault> {
        let finite = |parameters: &[Float]| parameters.iter().all(|parameter| parameter.0.is_finite());
        let (valid, fault) = match self {
            Distribution::Gaussian(all @ [_, sigma]) => (finite(all) && sigma.0 > 0.0, Fault::Gaussian),
            Distribution::Triangular(all @ [min, peak, max]) => {
                (finite(all) && min.0 < max.0 && (min.0..=max.0).contains(&peak.0), Fault::Triangular)
            }
            Distribution::Beta(all @ [alpha, beta, min, max]) => {
                (finite(all) && alpha.0 > 0.0 && beta.0 > 0.0 && min.0 < max.0, Fault::Beta)
            }
            Distribution::Points(points) => return points.check(),
        };
        if valid { Ok(()) } else { Err(fault) }
    }
}

/// A `weighted` or a `density` table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Points {
    pub family: Family,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Weighted,
    Density,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub key: Number,
    /// A weight or a height.
    pub value: Number,
}

/// A number that keeps the type it was written in, so that large integer keys stay exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    I32(i32),
    F32(Float),
}

impl From<Number> for f64 {
    fn from(number: Number) -> f64 {
        match number {
            Number::I32(value) => value.into(),
            Number::F32(value) => value.0.into(),
        }
    }
}

impl Family {
    /// As a source spells it.
    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Family::Weighted => "weighted",
            Family::Density => "density",
        }
    }

    /// Whether a table of this family may have so many points.
    pub fn check_count(self, count: usize) -> Result<(), Fault> {
        let fewest = if self == Family::Weighted { 1 } else { 2 };
        if (fewest..=limits::LIST_LENGTH).contains(&count) { Ok(()) } else { Err(Fault::PointCount(self)) }
    }
}

impl Point {
    /// The checks on one point, given the one before it.
    pub fn check(self, previous: Option<Point>, family: Family) -> Result<(), Fault> {
        let (key, value) = (f64::from(self.key), f64::from(self.value));
        if !key.is_finite() || previous.is_some_and(|previous| f64::from(previous.key) >= key) {
            return Err(Fault::PointKey(family));
        }
        if value.is_finite() && value >= 0.0 { Ok(()) } else { Err(Fault::PointValue(family)) }
    }
}

impl Points {
    pub fn check(&self) -> Result<(), Fault> {
        self.family.check_count(self.points.len())?;
        let mut previous = None;
        for &point in &self.points {
            point.check(previous.replace(point), self.family)?;
        }
        // Keys strictly increase and binary64 cannot underflow here, so one positive value is mass enough.
        let has_mass = self.points.iter().any(|point| f64::from(point.value) > 0.0);
        if has_mass { Ok(()) } else { Err(Fault::PointMass(self.family)) }
    }
}
