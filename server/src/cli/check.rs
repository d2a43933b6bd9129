//! `retablo check`.

use std::path::PathBuf;
use std::sync::Arc;

use retablo_analysis::{Checked, Unreadable, Workspace};
use retablo_base::{Diagnostic, RunOptions, Severity, Source, TextEdit, apply_edits};

use super::targets::{self, Target};
use super::{Exit, Failure, counted, json, note, print, terminal};
use crate::live::Player;

/// One fix can uncover the next fault of its line. This many rounds settle any real file.
const FIX_ROUNDS: usize = 16;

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
}

#[derive(Default)]
struct Tally {
    files: usize,
    errors: usize,
    warnings: usize,
    fixed: usize,
    fixable: usize,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Exit, Failure> {
    let mut tally = Tally::default();
    let mut found = Vec::new();
    let exit = targets::for_each(&options.paths, |target| {
        if options.fix {
            tally.fixed += fix(workspace, target)?;
        }
        let errors_before = tally.errors;
        match diagnose(workspace, target) {
            Ok((source, diagnostics)) => {
                tally.count(&diagnostics);
                if options.json {
                    found.extend(diagnostics.iter().map(|one| json::Finding::new(&target.name, &source, one)));
                } else {
                    print(terminal::Report::new(workspace, target, &source).for_stdout(&diagnostics))?;
                }
            }
            Err(unreadable) => {
                let finding = json::Finding::unreadable(&target.name, &unreadable);
                let finding = finding.ok_or_else(|| target.cannot_read(&unreadable))?;
                tally.errors += 1;
                if options.json { found.push(finding) } else { print(format_args!("{finding}\n"))? }
            }
        }
        tally.files += 1;
        Ok(if tally.errors > errors_before { Exit::SourceErrors } else { Exit::Fine })
    });
    if options.json {
        print(format_args!("{}\n", serde_json::json!({ "diagnostics": found })))?;
    } else if tally.files > 0 {
        note(tally.summary());
    }
    Ok(exit)
}

/// Both tiers, in the order of the text.
fn diagnose(workspace: &Workspace, target: &Target) -> Result<(Arc<Source>, Vec<Diagnostic>), Unreadable> {
    let outcome = Player::new(target.document.clone()).play_through(workspace, &RunOptions::default());
    let from_running = outcome.run_diagnostics();
    let checked = outcome.checked?;
    let mut diagnostics = [&checked.diagnostics[..], &from_running].concat();
    diagnostics.sort_by_key(|diagnostic| diagnostic.range.start());
    Ok((checked.source, diagnostics))
}

/// Returns how many fixes it applied. The file is written once, with the habits that it had.
fn fix(workspace: &Workspace, target: &Target) -> Result<usize, Failure> {
    let (mut applied, mut mended) = (0, None);
    for _ in 0..FIX_ROUNDS {
        // Nothing that a run finds has a certain fix, so the rounds do not wait for one.
        let checked = workspace.ask(|analysis| analysis.check(&target.document));
        let Ok(Checked { source, diagnostics }) = checked else { break };
        let fixes = independent_fixes(&diagnostics);
        if fixes.is_empty() {
            break;
        }
        applied += fixes.len();
        let mark = if source.had_mark() { "\u{feff}" } else { "" };
        let text = mark.to_owned() + &source.with_line_ending(&apply_edits(source.text(), &fixes.concat()));
        workspace.set_buffer(target.document.path(), Source::new(&text).map(Arc::new));
        mended = Some(text);
    }
    mended.map_or(Ok(()), |text| target.write(&text))?;
    Ok(applied)
}

fn certain_fix(diagnostic: &Diagnostic) -> Option<&[TextEdit]> {
    diagnostic.fixes.first().filter(|fix| fix.certain).map(|fix| fix.edits.as_slice())
}

/// The certain fixes, less each that touches one before it: that waits for the next round.
fn independent_fixes(diagnostics: &[Diagnostic]) -> Vec<&[TextEdit]> {
    let mut taken_until = None;
    let mut chosen = Vec::new();
    for edits in diagnostics.iter().filter_map(certain_fix) {
        let Some(reach) = edits.iter().map(|edit| edit.range).reduce(|a, b| a.cover(b)) else { continue };
        if taken_until.is_none_or(|end| reach.start() > end) {
            taken_until = Some(reach.end());
            chosen.push(edits);
        }
    }
    chosen
}

impl Tally {
    fn count(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            self.errors += usize::from(diagnostic.severity == Severity::Error);
            self.warnings += usize::from(diagnostic.severity == Severity::Warning);
            self.fixable += usize::from(certain_fix(diagnostic).is_some());
        }
    }

    fn summary(&self) -> String {
        let problems = match (self.errors, self.warnings) {
            (0, 0) => "no problems".to_owned(),
            (errors, warnings) => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
        };
        let mut summary = format!("Checked {}: {problems}.", counted(self.files, "file"));
        if self.fixed > 0 {
            summary += &format!(" Fixed {}.", self.fixed);
        }
        if self.fixable > 0 {
            summary += &format!(" `--fix` mends {}.", self.fixable);
        }
        summary
    }
}
