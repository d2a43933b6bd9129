//! The `.iprop` bytecode of Infinite Props 0.7.1: its model, validator and virtual machine.
//!
//! This crate knows neither salsa nor source text. A `§` cites the `.iprop` specification.
//!
//! 1. A compiler builds a [`Module`]: [`Function`]s of [`Instr`]uctions for a typed stack machine
//!    with structured control, much like WebAssembly. Function 0 is the root asset's `draw`.
//!    Scalars and types sit inline in the instructions; [`PoolBuilder`] pools the larger constants.
//!    [`fold`] evaluates a pure instruction with the machine's own kernels, for constants.
//! 2. [`validate`] checks it and prepares it for speed, giving a [`Program`].
//! 3. [`run`] gives a [`Rendering`], or a [`Trap`] with the [`Location`] of every active call.
//!    [`trace()`] also records which instruction painted each pixel, and which burnt the fuel,
//!    and [`rolls`] tells what each random range gave.
//! 4. [`write()`] turns a program into the bytes of a file, and [`read`] turns those back into a module.

pub mod assembly;
mod budget;
mod container;
mod fault;
mod instr;
mod kernel;
pub mod limits;
mod module;
mod pools;
mod retained;
mod surface;
mod trace;
mod validate;
mod value;
mod vm;

pub use container::{Malformed, WriteOptions, read, write};
pub use fault::Fault;
pub use instr::{Blend, Instr};
pub use module::{
    Asset, Emission, Export, Function, Input, Instance, Location, Module, Output, OutputKind, Part, Resource, Span,
    Uniform,
};
pub use pools::{PoolBuilder, Pools};
pub use surface::Transform;
pub use trace::{Cancelled, Reach, Site, Trace, after_stroke, rolled_type, rolls, trace};
pub use validate::{Invalid, Program, validate};
pub use value::{
    Color, Description, Distribution, Element, Family, Float, List, Number, Point, Points, Scalar, Type, Value, Vec2,
};
pub use vm::{Image, Invocation, OutputValue, Rendering, RunError, Shape, Trap, fold, quantiles, run};
