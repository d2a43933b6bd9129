//! `retablo ipval`.

use std::path::PathBuf;

use retablo_analysis::Workspace;

use super::Compiled;
use crate::cli::{Exit, Failure, show};

#[derive(clap::Args)]
pub struct Validate {
    /// A .iprop file
    file: PathBuf,
}

/// Nothing is run, so a file that always traps is still valid.
pub fn validate(workspace: &Workspace, options: &Validate) -> Result<Exit, Failure> {
    let compiled = Compiled::open(workspace, &options.file)?;
    if compiled.work.is_none() {
        return Ok(compiled.refuse());
    }
    show(format_args!("{}: valid", compiled.target.name))?;
    Ok(Exit::Fine)
}
