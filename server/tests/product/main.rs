//! The built program, used as its users use it.

mod closed_files;
mod command_line;
mod compiled;
mod compiling;
mod editing;
mod filming;
mod fixtures;
mod following;
mod highlighting;
mod lab;
mod lifecycle;
mod media;
mod mesa_actions;
mod mesa_english;
mod mesa_project;
mod mesa_tools;
mod navigating;
mod pieces;
mod previewing;
mod reading;
mod renaming;
mod screening;
mod seeds;
mod soundtrack;
mod support;
mod workbench;
