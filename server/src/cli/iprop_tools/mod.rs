//! `retablo ipgen`, `ipval` and `ipdis`.

use retablo_analysis::Workspace;

use super::{Exit, Failure};

#[derive(clap::Args)]
pub struct Generate {}

pub fn generate(_: &Workspace, _: &Generate) -> Result<Exit, Failure> {
    Err(Failure("this command is not offered".to_owned()))
}

#[derive(clap::Args)]
pub struct Validate {}

pub fn validate(_: &Workspace, _: &Validate) -> Result<Exit, Failure> {
    Err(Failure("this command is not offered".to_owned()))
}

#[derive(clap::Args)]
pub struct Disassemble {}

pub fn disassemble(_: &Workspace, _: &Disassemble) -> Result<Exit, Failure> {
    Err(Failure("this command is not offered".to_owned()))
}
