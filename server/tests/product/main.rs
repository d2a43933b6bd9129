//! The built program, used as its users use it.

mod command_line;
mod editing;
mod fixtures;
mod lifecycle;
mod previewing;
mod support;
