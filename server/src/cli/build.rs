//! `retablo build`.

use retablo_analysis::Workspace;

use super::{Exit, Failure};

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: &Workspace, _: &Options) -> Result<Exit, Failure> {
    Err(Failure("this command is not offered".to_owned()))
}
