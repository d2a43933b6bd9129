//! The virtual machine (§8).

mod api;

use std::sync::atomic::AtomicBool;

pub use api::{Image, Invocation, OutputValue, Rendering, RunError, Shape, Trap};

use crate::{Fault, Instr, Program, Value};

/// Draws the program. Setting `cancel` stops it soon after.
pub fn run(_program: &Program, _invocation: &Invocation, _cancel: &AtomicBool) -> Result<Rendering, RunError> {
    Err(RunError::Invocation("the machine runs no instruction yet".into()))
}

/// What a pure instruction makes of these operands, deepest first, exactly as in a run.
///
/// Pure are the instructions on integers, floats, vectors, colours, distances and noise; `Gaussian`,
/// `Triangular` and `Beta`; the `Value`, `Range` and `With` captures of samplers and steppers; and
/// `ListGet`, `ListLen`, `ListDistinct` and `ListSort`. Any other, or operands that do not fit, gives `None`.
pub fn fold(_instr: Instr, _operands: &[Value]) -> Option<Result<Value, Fault>> {
    None
}
