//! A prop, as the file that a game loads.

use super::{Job, first_given};
use crate::cli::{Exit, Failure};

pub fn write(job: &Job<'_>) -> Result<Exit, Failure> {
    let options = job.options;
    let for_pictures = [
        ("--seed", options.seed.is_some()),
        ("--seeds", options.seeds.is_some()),
        ("--input", !options.inputs.is_empty()),
        ("--size", options.size.is_some()),
        ("--fuel", options.fuel.is_some()),
        ("--at", options.at.is_some()),
        ("--json", options.json),
    ];
    if let Some(flag) = first_given(&for_pictures) {
        return Err(Failure(format!("{flag} is for pictures; a .iprop holds the whole program")));
    }
    job.target.source_only("compile")?;
    let Some(bytes) = job.work.compiled() else { return job.not_a_prop("a .iprop") };
    job.write(&bytes).map(|()| Exit::Fine)
}
