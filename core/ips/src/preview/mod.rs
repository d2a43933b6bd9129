//! A prop that is ready to run, whether it was compiled from a source or read from an `.iprop`.

mod compile;
mod inputs;
mod listing;
mod load;
mod rolls;
mod run;

use std::sync::Arc;

use retablo_base::{BinaryFormat, RunError};
use retablo_iprop::{self as iprop, Program};

pub use self::compile::{compile, work};
use crate::trap::SourceMap;
use crate::types::InputType;

/// A validated program, with what the format does not keep about its source.
pub struct Prop {
    pub program: Program,
    /// The type of each of the root's inputs.
    input_types: Vec<InputType>,
    /// Empty if there is no source.
    pub(crate) map: SourceMap,
    /// The file that it was read from, if there is no source.
    file: Option<Arc<[u8]>>,
}

impl Prop {
    /// `.iprop` files as documents.
    pub const FORMAT: &'static dyn BinaryFormat = &load::Iprop;
}

/// Why the machine did not start or did not finish, other than by a trap.
pub fn refusal(error: iprop::RunError) -> RunError {
    if error == iprop::RunError::Cancelled { RunError::Cancelled } else { RunError::Usage(error.to_string()) }
}
