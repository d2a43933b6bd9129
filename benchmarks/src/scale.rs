//! `check` on ten times the lines, and on ten times the files.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::Result;
use crate::editor::sources::{Language, OURS};
use crate::measure::{Comparison, Target, compare};
use crate::process::{elapsed, peak_memory, retablo};

const TARGET: Target = Target::AtMost(12.0);

pub fn run() -> Result<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    for language in OURS {
        for (what, sizes) in [("lines", [(1, 5000), (1, 500)]), ("files", [(100, 100), (10, 100)])] {
            let name = format!("{} {what}", language.name);
            let [large, small] = sizes.map(|(files, lines)| folder_of(language, files, lines));
            let (large, small) = (large?, small?);
            comparisons.push(compare(&name, TARGET, 5, || time(&large), || time(&small))?);
            let peaks = [peak_memory(&mut check(&large)?)?, peak_memory(&mut check(&small)?)?];
            comparisons.push(Comparison::of_bytes(name, TARGET, peaks));
        }
    }
    Ok(comparisons)
}

/// Each file numbers its items from another start, so that none is the same as another's.
fn folder_of(language: Language, files: usize, lines: usize) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for file in 0..files {
        let path = folder.path().join(file.to_string()).with_extension(language.extension);
        fs::write(path, language.text_from(1 + file * lines, lines))?;
    }
    Ok(folder)
}

fn check(folder: &TempDir) -> Result<Command> {
    let mut command = Command::new(retablo()?);
    command.arg("check").arg(folder.path()).stdout(Stdio::null());
    Ok(command)
}

fn time(folder: &TempDir) -> Result<Duration> {
    elapsed(&mut check(folder)?, "build it")
}
