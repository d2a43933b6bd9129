//! `retablo ipdis`.

use std::path::PathBuf;

use retablo_analysis::Workspace;

use super::Compiled;
use crate::cli::{Exit, Failure, note, print};

#[derive(clap::Args)]
pub struct Disassemble {
    /// A .iprop file
    file: PathBuf,
    /// Show the source line of each instruction, if the file was compiled with --debug
    #[arg(long)]
    source: bool,
}

/// A program that the validator refuses is listed too, since that is how its fault is found.
pub fn disassemble(workspace: &Workspace, options: &Disassemble) -> Result<Exit, Failure> {
    let compiled = Compiled::open(workspace, &options.file)?;
    if let Some(listing) = workspace.ask(|analysis| analysis.listing(&compiled.target.document, options.source)) {
        print(&listing.text)?;
        listing.notes.iter().for_each(|text| note(format_args!("note: {}: {text}", compiled.target.name)));
    }
    Ok(if compiled.work.is_some() { Exit::Fine } else { compiled.refuse() })
}
