//! The built program, used as its users use it.

mod command_line;
mod compiled;
mod compiling;
mod editing;
mod fixtures;
mod lifecycle;
mod previewing;
mod seeds;
mod support;
mod workbench;
