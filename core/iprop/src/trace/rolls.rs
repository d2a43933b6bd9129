//! A run that tells what each random range gave.

use std::sync::atomic::AtomicBool;

use crate::vm::{Machine, Watcher, Word};
use crate::{Instr, Invocation, Location, Program, RunError, Scalar, Value};

/// Runs as [`crate::run`] does, and calls `rolled` with the value of each range that is drawn. A range of colours or
/// of points gives the mix, and not the position that was drawn for it. A trap ends the run and is no error here.
pub fn rolls(
    program: &Program,
    invocation: &Invocation,
    cancel: &AtomicBool,
    rolled: impl FnMut(Location, Value),
) -> Result<(), RunError> {
    match Machine::new(program, invocation, cancel)?.run(&mut Listener { program, rolled }) {
        Ok(()) | Err(RunError::Trap(_)) => Ok(()),
        Err(error) => Err(error),
    }
}

/// The type of the range whose value is made by `code[at]`, if there is one.
pub fn rolled_type(code: &[Instr], at: usize) -> Option<Scalar> {
    let mixed = |at: usize| match code.get(at)? {
        Instr::ColorMixRgba => Some(Scalar::Color),
        Instr::Vec2Mix => Some(Scalar::Vec2),
        _ => None,
    };
    let is_float = |at: usize| matches!(code[at], Instr::RngFloat | Instr::RngFloatWith);
    match code.get(at)? {
        Instr::RngInt | Instr::RngIntWith => Some(Scalar::I32),
        _ if is_float(at) => mixed(at + 1).is_none().then_some(Scalar::F32),
        _ => mixed(at).filter(|_| at > 0 && is_float(at - 1)),
    }
}

struct Listener<'a, F> {
    program: &'a Program,
    rolled: F,
}

impl<F: FnMut(Location, Value)> Watcher for Listener<'_, F> {
    fn gave(&mut self, function: usize, op: usize, result: impl FnOnce() -> Word) {
        let instruction = self.program.routines[function].origins[op] as usize;
        if let Some(scalar) = rolled_type(&self.program.module().functions[function].code, instruction) {
            (self.rolled)(Location { function, instruction }, result().value(scalar));
        }
    }
}
