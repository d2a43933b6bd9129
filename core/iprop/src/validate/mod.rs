//! The checks that a module passes before it may run (§14). The machine relies on every one.

mod operands;
mod ownership;
mod stack;
mod tables;

pub(crate) use stack::{Effect, Typing};

use crate::vm::Routine;
use crate::{Location, Module, Output, Span};

/// A valid module, ready to run.
pub struct Program {
    module: Module,
    /// One for each function.
    pub(crate) routines: Vec<Routine>,
}

impl Program {
    pub fn module(&self) -> &Module {
        &self.module
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Program) -> bool {
        self.module == other.module
    }
}

impl Eq for Program {}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.module.fmt(f)
    }
}

/// Why a module may not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Invalid {
    pub message: String,
    /// The instruction at fault, if one is.
    pub location: Option<Location>,
    /// That instruction's source, if the debug data says.
    pub span: Option<Span>,
    /// The module is too large: it passes one of [`crate::limits`].
    pub exceeds_limit: bool,
}

impl Invalid {
    fn new(message: impl Into<String>) -> Invalid {
        Invalid { message: message.into(), location: None, span: None, exceeds_limit: false }
    }

    fn at(self, function: usize, instruction: usize) -> Invalid {
        Invalid { location: Some(Location { function, instruction }), ..self }
    }
}

fn require(holds: bool, message: impl Into<String>) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(Invalid::new(message)) }
}

fn at_most(count: usize, limit: usize, what: &str) -> Result<(), Invalid> {
    if count <= limit {
        return Ok(());
    }
    Err(Invalid { exceeds_limit: true, ..Invalid::new(format!("too many {what}: the limit is {limit}")) })
}

/// A module with its output slots laid out.
struct Context<'a> {
    module: &'a Module,
    slots: Vec<(Option<u16>, &'a Output)>,
}

pub fn validate(module: Module) -> Result<Program, Invalid> {
    match prepare(&module) {
        Ok(routines) => Ok(Program { module, routines }),
        Err(invalid) => Err(Invalid { span: invalid.location.and_then(|location| module.span(location)), ..invalid }),
    }
}

fn prepare(module: &Module) -> Result<Vec<Routine>, Invalid> {
    tables::check(module)?;
    let context = Context { module, slots: module.output_slots().collect() };
    let mut heights = 0;
    let routine = |(index, function)| {
        operands::check(&context, index)?;
        Ok(Routine::new(function, &stack::check(module, index, &mut heights)?))
    };
    let routines = module.functions.iter().enumerate().map(routine).collect::<Result<_, Invalid>>()?;
    ownership::check(&context)?;
    Ok(routines)
}
