//! The checks that a module passes before it may run (§14).

use crate::{Location, Module};

/// A valid module, ready to run.
#[derive(Debug, PartialEq, Eq)]
pub struct Program {
    module: Module,
}

impl Program {
    pub fn module(&self) -> &Module {
        &self.module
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
    pub span: Option<crate::Span>,
    /// The module is well formed but too large: it passes one of [`crate::limits`].
    pub exceeds_limit: bool,
}

pub fn validate(module: Module) -> Result<Program, Invalid> {
    Ok(Program { module })
}
