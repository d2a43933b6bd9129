//! What a run takes and what it gives.

use crate::{Fault, Location, OutputKind, Uniform};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Invocation {
    pub seed: u32,
    /// Values for the root's inputs, by name. The others keep their defaults.
    pub inputs: Vec<(String, Uniform)>,
    /// Width and height, if not the asset's own.
    pub size: Option<(u32, u32)>,
    /// The budget, if not the module's own.
    pub fuel: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rendering {
    pub image: Image,
    /// One for each output slot, in the order of [`crate::Module::output_slots`].
    pub outputs: Vec<OutputValue>,
    pub fuel_used: u64,
    /// The root's random stream at the end.
    pub stream: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Straight RGBA8, row by row. Colour under zero alpha is kept.
    pub rgba: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutputValue {
    pub name: String,
    /// The part that owns it, or `None` for the root.
    pub part: Option<u16>,
    pub kind: OutputKind,
    pub is_list: bool,
    /// In the root's units. Empty if never written; at most one unless it is a list.
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// x and y.
    Point([f32; 2]),
    /// x, y, width and height.
    Rect([f32; 4]),
    /// x, y and radius.
    Circle([f32; 3]),
}

impl Shape {
    pub fn components(&self) -> &[f32] {
        match self {
            Shape::Point(components) => components,
            Shape::Rect(components) => components,
            Shape::Circle(components) => components,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    /// The invocation does not fit the program: an unknown input, a wrong type or a bad size.
    #[error("{0}")]
    Invocation(String),
    #[error("{}", .0.fault)]
    Trap(Trap),
    #[error("cancelled")]
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    pub fault: Fault,
    /// The instruction that trapped, then each call of a helper or part that led to it, out to the
    /// root's `draw`. [`crate::Module::span`] gives their sources.
    pub stack: Vec<Location>,
}
