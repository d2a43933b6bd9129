//! Materias (Part 6): WGSL compute passes over a finished frame.
//!
//! A [`Materia`] is text, and is read and checked with no GPU. A [`Chain`] gives some of them
//! their values. Only [`host()`] starts wgpu, which then applies chains to pictures.

mod canon;
mod chain;
mod check;
mod expand;
mod header;
mod host;
mod language;
mod library;
mod materia;
mod preview;
mod syntax;
mod test_frame;

pub use chain::{Chain, ChainError, Link};
pub use check::is_materia;
pub use header::{Parameter, ParameterKind};
pub use host::{Adapter, Failure, Host, Moment, host};
pub use language::{Wgsl, materia_in};
pub use library::{builtin, builtins};
pub use materia::Materia;
pub use test_frame::test_frame;
