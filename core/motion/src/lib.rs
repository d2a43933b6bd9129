//! The .motion language: syntax, meaning, simulation and editor queries.
pub mod sim;

pub mod body;
pub mod program;
