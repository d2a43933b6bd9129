//! `retablo render`. The name of the output picks a [`Format`], and each format has a module.

mod compiled;
mod flags;
mod frame;
mod sprites;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_analysis::Workspace;
use retablo_base::{Cancel, Diagnostic, RunError, RunOptions, Severity, Size, Source, Work};

use self::flags::parse_seeds;
pub(super) use self::flags::{first_given, parse_fuel, parse_input, parse_seed};
use super::targets::{self, Target};
use super::{Exit, Failure, terminal};
use crate::preview::{parse_seconds, parse_size};

#[derive(clap::Args)]
pub struct Options {
    /// A .ips, .iprop, .motion or .mesa file
    file: PathBuf,
    /// The .png to write, or a prop's .iprop
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A prop's seed, or a film's take
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u32>,
    /// Write a sprite sheet of a prop, and its atlas beside it as .json. B is left out, as in a
    /// `for`: 0..64 is seeds 0 to 63, and so is 0..=63
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u32>>,
    /// Sprites in each row of the sheet [default: as many as it has rows]
    #[arg(long, value_name = "N", requires = "seeds", conflicts_with = "seed", value_parser = clap::value_parser!(u32).range(1..))]
    columns: Option<u32>,
    /// Transparent pixels between the sprites and around them [default: 2]
    #[arg(long, value_name = "PIXELS", requires = "seeds", conflicts_with = "seed")]
    padding: Option<u32>,
    /// A value for one of a prop's inputs; repeat it for more
    #[arg(long = "input", value_name = "NAME=VALUE", value_parser = parse_input)]
    inputs: Vec<(String, String)>,
    /// The size in pixels, of each sprite in a sheet [default: the work's own]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// The fuel that a game gives a prop [default: the prop's own]
    #[arg(long, value_name = "N", value_parser = parse_fuel, allow_negative_numbers = true)]
    fuel: Option<u64>,
    /// The moment to draw [default: one that stands for the whole]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    at: Option<f64>,
    /// Print a prop's outputs and fuel, a sheet's atlas, or when each line or beat plays
    #[arg(long)]
    json: bool,
}

/// Writes one kind of output.
type Format = fn(&Job<'_>) -> Result<Exit, Failure>;

/// By the extension of the output.
const FORMATS: [(&str, Format); 2] = [("png", png), ("iprop", compiled::write)];

/// A work with no errors, and what is wanted of it.
struct Job<'a> {
    options: &'a Options,
    target: &'a Target,
    source: &'a Source,
    work: Arc<dyn Work>,
    report: terminal::Report<'a>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Exit, Failure> {
    let format = format_of(&options.output)?;
    let target = Target::named(&options.file)?;
    let document = &target.document;
    let (checked, work) = workspace.ask(|analysis| (analysis.check(document), analysis.work(document)));
    let checked = checked.map_err(|unreadable| target.cannot_read(&unreadable))?;
    let report = terminal::Report::new(workspace, &target, &checked.source);
    report.to_stderr(&without_hints(&checked.diagnostics));
    let Some(work) = work.filter(|_| !checked.diagnostics.iter().any(Diagnostic::is_error)) else {
        return Ok(Exit::SourceErrors);
    };
    let job = Job { options, target: &target, source: &checked.source, work, report };
    let for_props = [("--seeds", options.seeds.is_some()), ("--fuel", options.fuel.is_some())];
    match first_given(&for_props) {
        Some(flag) if job.work.controls().is_none() => job.not_a_prop(flag),
        _ => format(&job),
    }
}

/// Advice is for `check`. Here it would bury a trap, and fill a build's log at every run.
fn without_hints(diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
    diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Hint).cloned().collect()
}

fn format_of(output: &Path) -> Result<Format, Failure> {
    let extension = output.extension().unwrap_or_default();
    let format = FORMATS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
    format.map(|&(_, format)| format).ok_or_else(|| {
        let known = FORMATS.map(|(name, _)| format!("a .{name}")).join(" or ");
        Failure(format!("cannot write {}: the output must be {known}", output.display()))
    })
}

fn png(job: &Job<'_>) -> Result<Exit, Failure> {
    match &job.options.seeds {
        Some(seeds) => sprites::write(job, seeds.clone()),
        None => frame::write(job),
    }
}

impl Job<'_> {
    fn run_options(&self) -> RunOptions {
        let Options { seed, size, fuel, .. } = *self.options;
        RunOptions { seed, inputs: self.options.inputs.clone(), size, fuel, ..RunOptions::default() }
    }

    fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        targets::write(&self.options.output, &self.options.output.display().to_string(), bytes)
    }

    fn stopped(&self, error: RunError) -> Result<Exit, Failure> {
        match error {
            RunError::Usage(reason) => Err(Failure(reason)),
            RunError::Trap(trap) => {
                let exit = if trap.is_error() { Exit::SourceErrors } else { Exit::Trapped };
                self.report.to_stderr(&[Diagnostic { severity: Severity::Error, ..*trap }]);
                Ok(exit)
            }
            RunError::Cancelled => unreachable!("nothing holds the flag"),
        }
    }

    /// A prop that passes a limit of its bytecode looks like any other work until it is run.
    fn not_a_prop(&self, asked: &str) -> Result<Exit, Failure> {
        match self.work.clone().run(&RunOptions::default(), &Cancel::default()) {
            Err(error @ RunError::Trap(_)) => self.stopped(error),
            _ => Err(Failure(format!("{asked} is for props, and {} is not one", self.target.name))),
        }
    }
}
