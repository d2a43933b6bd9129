//! `retablo render`.

use std::path::PathBuf;

use retablo_analysis::Workspace;
use retablo_base::{Cancel, Diagnostic, FrameRequest, RunError, RunOptions, Severity, Size, Summary};

use super::targets::{self, Target};
use super::{Exit, Failure, json, note, print, terminal};
use crate::preview::{moment, parse_seconds, parse_size};

#[derive(clap::Args)]
pub struct Options {
    /// A .ips, .motion or .mesa file
    file: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A prop's seed, or a film's take
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u32>,
    /// A value for one of a prop's inputs; repeat it for more
    #[arg(long = "input", value_name = "NAME=VALUE", value_parser = parse_input)]
    inputs: Vec<(String, String)>,
    /// The size in pixels [default: the work's own]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// The moment to draw [default: one that stands for the whole]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    at: Option<f64>,
    /// Print a prop's outputs and fuel, or when each line or beat plays
    #[arg(long)]
    json: bool,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Exit, Failure> {
    let output = options.output.display().to_string();
    if !options.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(Failure(format!("cannot write {output}: the output must be a .png")));
    }
    let target = Target::named(&options.file)?;
    let document = &target.document;
    let (checked, work) = workspace.ask(|analysis| (analysis.check(document), analysis.work(document)));
    let checked = checked.map_err(|unreadable| target.cannot_read(&unreadable))?;
    let report = terminal::Report::new(workspace, &target, &checked.source);
    let has_errors = |diagnostics: &[Diagnostic]| {
        report.to_stderr(diagnostics);
        diagnostics.iter().any(Diagnostic::is_error)
    };
    let (false, Some(work)) = (has_errors(&checked.diagnostics), work) else { return Ok(Exit::SourceErrors) };

    let never = Cancel::default();
    let run_options = RunOptions { seed: options.seed, inputs: options.inputs.clone(), size: options.size, fuel: None };
    let run = match work.run(&run_options, &never) {
        Ok(run) => run,
        Err(RunError::Usage(reason)) => return Err(Failure(reason)),
        Err(RunError::Trap(trap)) => {
            let exit = if trap.is_error() { Exit::SourceErrors } else { Exit::Trapped };
            report.to_stderr(&[Diagnostic { severity: Severity::Error, ..*trap }]);
            return Ok(exit);
        }
        Err(RunError::Cancelled) => unreachable!("nothing holds the flag"),
    };
    if has_errors(&run.diagnostics()) {
        return Ok(Exit::SourceErrors);
    }

    let picture = run.frame(frame_request(&run.summary(), options), &never).expect("nothing holds the flag");
    targets::write(&options.output, &output, &retablo_canvas::encode_png(&picture))?;
    if options.json {
        print(format_args!("{}\n", json::summary(&checked.source, &*run)))?;
    }
    Ok(Exit::Fine)
}

fn frame_request(summary: &Summary, options: &Options) -> FrameRequest {
    let timing = match summary {
        Summary::Still(still) => return FrameRequest { at: 0.0, size: still.size },
        Summary::Timed(timing) => timing,
    };
    let at = moment(timing, options.at);
    if options.at.is_some_and(|asked| asked > timing.length + 0.001) {
        note(format_args!("note: it plays for {:.2} s, so this is the frame at {at:.2} s", timing.length));
    }
    FrameRequest { at, size: options.size.unwrap_or(timing.size) }
}

fn parse_seed(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u32::MAX))
}

fn parse_input(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as height=12")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
