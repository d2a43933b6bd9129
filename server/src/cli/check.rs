//! `retablo check`.

use std::collections::HashSet;
use std::path::PathBuf;

use retablo_analysis::{Checked, Workspace, certain_fix};
use retablo_base::{Cancel, Controls, Diagnostic, RunError, RunOptions, Severity, Size};

use super::render::{first_given, parse_fuel, parse_input};
use super::targets::{self, Target};
use super::{Exit, Failure, counted, json, note, print, print_json, show, streamed, terminal};
use crate::live::{Findings, Outcome, Player, broken_sounds, score};
use crate::preview::parse_size;
use crate::sheet::{self, SeedTrap, Traps};

const MOST_SEEDS: u32 = 1_000_000;

#[derive(clap::Args)]
pub struct Options {
    /// Files, or folders to search
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the diagnostics as one JSON object
    #[arg(long)]
    json: bool,
    /// Apply the fixes that are certain, then report what is left
    #[arg(long)]
    fix: bool,
    /// Run each prop with seeds 0 to N-1, and exit with 3 if any traps
    #[arg(long, value_name = "N", value_parser = parse_seed_count, allow_negative_numbers = true)]
    seeds: Option<u32>,
    /// A value for each prop that has this input; repeat it for more
    #[arg(long = "input", value_name = "NAME=VALUE", value_parser = parse_input)]
    inputs: Vec<(String, String)>,
    /// The size that props are asked to draw themselves at [default: their own]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// The fuel that a game gives a prop [default: the prop's own]
    #[arg(long, value_name = "N", value_parser = parse_fuel, allow_negative_numbers = true)]
    fuel: Option<u64>,
}

#[derive(Default)]
struct Tally {
    files: usize,
    errors: usize,
    warnings: usize,
    fixed: usize,
    fixable: usize,
    props: usize,
    /// The names of all the props' inputs.
    inputs: HashSet<String>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Exit, Failure> {
    let mut tally = Tally::default();
    let mut found = Vec::new();
    let exit = targets::for_each(&options.paths, |target| {
        if target.document.is_streamed() {
            let inventory = streamed::inventory(workspace, target)?;
            tally.files += 1;
            tally.count(&inventory.diagnostics);
            if options.json {
                found.extend(streamed::findings(target, &inventory));
            } else {
                let is_alone = matches!(&options.paths[..], [path] if path.as_os_str() == &*target.name);
                streamed::show(workspace, target, &inventory, is_alone)?;
            }
            return Ok(if inventory.has_errors() { Exit::SourceErrors } else { Exit::Fine });
        }
        if options.fix {
            tally.fixed += fix(workspace, target)?;
        }
        let errors_before = tally.errors;
        let mut exit = Exit::Fine;
        let controls = workspace.ask(|analysis| analysis.work(&target.document)).and_then(|work| work.controls());
        let run_options = controls.as_ref().map(|controls| options.for_prop(controls)).unwrap_or_default();
        let outcome = Player::new(target.document.clone()).play_through(workspace, &run_options);
        match &outcome.checked {
            Ok(Checked { source, diagnostics }) => {
                let traps = match controls {
                    Some(controls) => {
                        tally.props += 1;
                        tally.inputs.extend(controls.inputs.into_iter().map(|input| input.name));
                        let traps = traps(&outcome, &run_options, options.seeds);
                        traps.map_err(|reason| Failure(format!("{}: {reason}", target.name)))?
                    }
                    None => Vec::new(),
                };
                if options.seeds.is_some() && traps.iter().any(|group| !group.trap.is_error()) {
                    exit = Exit::Trapped;
                }
                let score = workspace.ask(|analysis| score(analysis, &target.document));
                let sounds = broken_sounds(score.as_deref(), &Cancel::default()).expect("nothing holds the flag");
                let on_show = outcome.run_diagnostics();
                let findings = Findings { source: source.clone(), on_show, seeds: traps, sounds };
                let (diagnostics, seeds) = in_order(diagnostics, &findings);
                tally.count(&diagnostics);
                if options.json {
                    let finding = |(one, seeds)| json::Finding::new(&target.name, source, one).with_seeds(seeds);
                    found.extend(diagnostics.iter().zip(seeds).map(finding));
                } else {
                    print(terminal::Report::new(workspace, target, source).for_stdout(&diagnostics))?;
                }
            }
            Err(unreadable) => {
                let finding = json::Finding::unreadable(&target.name, unreadable);
                let finding = finding.ok_or_else(|| target.cannot_read(unreadable))?;
                tally.errors += 1;
                if options.json { found.push(finding) } else { show(finding)? }
            }
        }
        tally.files += 1;
        Ok(exit.max(if tally.errors > errors_before { Exit::SourceErrors } else { Exit::Fine }))
    });
    if options.json {
        print_json(serde_json::json!({ "diagnostics": found }))?;
    } else if tally.files > 0 {
        note(tally.summary(options.seeds));
    }
    // A file with errors does not say whether it is a prop, or what its inputs are.
    match options.idle_flag(&tally) {
        Some(reason) if tally.errors == 0 && exit != Exit::UsageOrIo => Ok(exit.max(Failure(reason).report())),
        _ => Ok(exit),
    }
}

impl Options {
    /// A file that is named alone gets every input, so that it can say which it has.
    fn for_prop(&self, controls: &Controls) -> RunOptions {
        let is_alone = matches!(&self.paths[..], [path] if !path.is_dir());
        let mut inputs = self.inputs.clone();
        inputs.retain(|(name, _)| is_alone || controls.inputs.iter().any(|input| input.name == *name));
        RunOptions { inputs, size: self.size, fuel: self.fuel, ..RunOptions::default() }
    }

    /// Why a flag did nothing, if one did.
    fn idle_flag(&self, tally: &Tally) -> Option<String> {
        if tally.props > 0 {
            let (name, _) = self.inputs.iter().find(|(name, _)| !tally.inputs.contains(name))?;
            return Some(format!("none of these props has an input `{name}`"));
        }
        let flag = first_given(&[
            ("--seeds", self.seeds.is_some()),
            ("--input", !self.inputs.is_empty()),
            ("--size", self.size.is_some()),
            ("--fuel", self.fuel.is_some()),
        ])?;
        Some(format!("{flag} is for props, and there is none here"))
    }
}

/// Those of a prop's first `count` seeds, or else of the one that has been run. The error says why
/// the options do not fit it.
fn traps(outcome: &Outcome, options: &RunOptions, count: Option<u32>) -> Result<Vec<SeedTrap>, String> {
    let mut traps = Traps::default();
    match (&outcome.run, outcome.work().zip(count)) {
        (Some(Err(RunError::Usage(reason))), _) => return Err(reason.clone()),
        (_, Some((work, count))) => traps = sheet::try_seeds(work, options, count),
        (Some(Err(RunError::Trap(trap))), None) => traps.note(0, Some(trap)),
        _ => {}
    }
    Ok(traps.into_groups())
}

/// Both tiers in the order of the text, and the seeds that show each.
pub fn in_order(from_queries: &[Diagnostic], findings: &Findings) -> (Vec<Diagnostic>, Vec<Vec<u32>>) {
    let mut all: Vec<_> = from_queries.iter().map(|one| (one.clone(), Vec::new())).chain(findings.merged()).collect();
    all.sort_by_key(|(diagnostic, _)| diagnostic.range.start());
    all.into_iter().unzip()
}

fn parse_seed_count(text: &str) -> Result<u32, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MOST_SEEDS).contains(count));
    count.ok_or_else(|| format!("write how many seeds to try, from 1 to {MOST_SEEDS}; 64 tries seeds 0 to 63"))
}

/// Returns how many fixes it applied. The file is written once, with its own line ending and byte order mark.
fn fix(workspace: &Workspace, target: &Target) -> Result<usize, Failure> {
    let Some(mended) = workspace.mend(&target.document) else { return Ok(0) };
    target.write(&mended.text)?;
    Ok(mended.fixes)
}

impl Tally {
    fn count(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            self.errors += usize::from(diagnostic.severity == Severity::Error);
            self.warnings += usize::from(diagnostic.severity == Severity::Warning);
            self.fixable += usize::from(certain_fix(diagnostic).is_some());
        }
    }

    fn summary(&self, seeds: Option<u32>) -> String {
        let problems = match (self.errors, self.warnings) {
            (0, 0) => "no problems".to_owned(),
            (errors, warnings) => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
        };
        let tried = match seeds.filter(|_| self.props > 0) {
            Some(count) => format!(", with seeds 0 to {} of {}", count - 1, counted(self.props, "prop")),
            None => String::new(),
        };
        let mut summary = format!("Checked {}{tried}: {problems}.", counted(self.files, "file"));
        if self.fixed > 0 {
            summary += &format!(" Fixed {}.", self.fixed);
        }
        if self.fixable > 0 {
            summary += &format!(" `--fix` mends {}.", self.fixable);
        }
        summary
    }
}
