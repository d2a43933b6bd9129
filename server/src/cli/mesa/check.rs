//! `mesa lee`.

use std::path::{Path, PathBuf};

use retablo_analysis::{Checked, LanguageId, Workspace};
use retablo_base::{Diagnostic, RunOptions, Severity};

use super::wording::{self, say, words};
use super::{pliego, show};
use crate::cli::check::in_order;
use crate::cli::json::Finding;
use crate::cli::{Exit, Failure, print, print_json, terminal};
use crate::disk;
use crate::live::{Findings, Player};

#[derive(clap::Args)]
pub struct Options {
    #[arg(required = true, value_name = "PLIEGO", help = words("Archivos .mesa, o carpetas en las que buscarlos", ".mesa files, or folders to search"))]
    paths: Vec<PathBuf>,
    #[arg(long, help = words("Da los diagnósticos en JSON, como `retablo check`", "Print the diagnostics as JSON, as `retablo check` does"))]
    json: bool,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Exit, Failure> {
    let mut found = options.json.then(Vec::new);
    let mut exit = Exit::Fine;
    for path in options.paths.iter().flat_map(|path| pliegos(path)) {
        exit = exit.max(path.and_then(|path| read(workspace, &path, found.as_mut())).unwrap_or_else(Failure::report));
    }
    if let Some(found) = found {
        print_json(serde_json::json!({ "diagnostics": found }))?;
    }
    Ok(exit)
}

pub fn pliegos(path: &Path) -> Vec<Result<PathBuf, Failure>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let (contents, name) = (disk::search(path), path.display().to_string());
    let documents =
        contents.documents.iter().filter(|document| document.language() == LanguageId::Mesa && !document.is_binary());
    let mut all: Vec<_> = documents.map(|document| Ok(document.path().to_owned())).collect();
    all.extend(contents.failures.into_iter().map(|failure| {
        let name = failure.path().map_or(name.clone(), |path| path.display().to_string());
        Err(wording::cannot_read(&name, &failure.into()))
    }));
    if all.is_empty() {
        all.push(Err(Failure(say!("en {name} no hay ningún pliego", "{name} holds no pliego"))));
    }
    all
}

/// The diagnostics go to `found`, or else to the terminal.
fn read(workspace: &Workspace, path: &Path, found: Option<&mut Vec<Finding>>) -> Result<Exit, Failure> {
    let target = pliego::target(path)?;
    let outcome = Player::new(target.document.clone()).play_through(workspace, &RunOptions::default());
    let Checked { source, diagnostics } = match &outcome.checked {
        Ok(checked) => checked,
        Err(unreadable) => {
            let finding =
                Finding::unreadable(&target.name, unreadable).ok_or_else(|| target.cannot_read(unreadable))?;
            match found {
                Some(found) => found.push(finding),
                None => show(finding)?,
            }
            return Ok(Exit::SourceErrors);
        }
    };
    // The standard keeps the Lasseter review out of `lee`, and what the animatic skips is no matter of the pliego's.
    let is_of_the_pliego = |found: &Diagnostic| found.code != "W130" && found.severity != Severity::Hint;
    let on_show = outcome.run_diagnostics().into_iter().filter(is_of_the_pliego).collect();
    let from_the_run = Findings { on_show, ..Findings::none(source.clone()) };
    let (diagnostics, _) = in_order(diagnostics, &from_the_run);
    let count = |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
    let errors = count(Severity::Error);
    match found {
        Some(found) => found.extend(diagnostics.iter().map(|one| Finding::new(&target.name, source, one))),
        None => {
            print(terminal::Report::new(workspace, &target, source).for_stdout(&diagnostics))?;
            show(format!("{}: {}", target.name, verdict(errors, count(Severity::Warning))))?;
        }
    }
    Ok(if errors > 0 { Exit::SourceErrors } else { Exit::Fine })
}

pub fn verdict(errors: usize, warnings: usize) -> String {
    let plural = if warnings == 1 { "" } else { "s" };
    let (told, advice) = (wording::errors(errors), say!("{warnings} aviso{plural}", "{warnings} warning{plural}"));
    match (errors, warnings) {
        (0, 0) => words("LIMPIO", "LIMPIO (clean)").to_owned(),
        (0, _) => say!("válido, con {advice}", "valid, with {advice}"),
        (_, 0) => told,
        _ => say!("{told} y {advice}", "{told} and {advice}"),
    }
}
