//! `retablo fmt`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_analysis::Workspace;
use retablo_base::{Diagnostic, LineEnding, Source};

use super::targets::{self, Target};
use super::{Exit, Failure, counted, note, show, terminal};
use crate::disk;

#[derive(clap::Args)]
pub struct Options {
    /// Files, folders to search, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing: name the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,
    /// The file that standard input stands for, whose extension gives the language
    #[arg(long, value_name = "NAME")]
    stdin_name: Option<PathBuf>,
}

struct Formatted {
    /// With the file's own line ending.
    text: String,
    differs: bool,
    source: Arc<Source>,
    errors: Vec<Diagnostic>,
    exit: Exit,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Exit, Failure> {
    let reads_stdin = options.paths.iter().any(|path| path == Path::new("-"));
    match (&options.stdin_name, reads_stdin) {
        (None, false) => Ok(targets::for_each_source(&options.paths, "format", |target| {
            let formatted = format(workspace, target, options.check)?;
            if !formatted.errors.is_empty() {
                let (name, errors) = (&target.name, counted(formatted.errors.len(), "error"));
                note(format_args!(
                    "{name} has {errors}; what does not parse is left as it is. `retablo check` says more."
                ));
            }
            if formatted.differs && !options.check {
                target.write(&formatted.text)?;
            }
            Ok(formatted.exit)
        })),
        (Some(name), true) if options.paths.len() == 1 => format_stdin(workspace, name, options.check),
        _ => {
            Err(Failure("to format standard input, give `-` alone and its name: fmt - --stdin-name a.mesa".to_owned()))
        }
    }
}

fn format_stdin(workspace: &Workspace, name: &Path, check: bool) -> Result<Exit, Failure> {
    let target = Target::named(name)
        .map_err(|_| Failure(format!("--stdin-name {} must end in .ips, .motion or .mesa", name.display())))?;
    target.source_only("format")?;
    workspace.set_buffer(target.document.path(), disk::read_source(io::stdin().lock()).map(Arc::new));
    let formatted = format(workspace, &target, check)?;
    if !check {
        terminal::print_source(target.document.language(), &formatted.text)?;
    }
    // `check` cannot be asked about this text, so its errors are told in full.
    terminal::Report::new(workspace, &target, &formatted.source).to_stderr(&formatted.errors);
    Ok(formatted.exit)
}

fn format(workspace: &Workspace, target: &Target, check: bool) -> Result<Formatted, Failure> {
    let document = &target.document;
    let (checked, canonical) = workspace.ask(|analysis| (analysis.check(document), analysis.format(document)));
    let checked = checked.map_err(|unreadable| target.cannot_read(&unreadable))?;
    let (source, canonical) = (&checked.source, canonical.unwrap_or_default());
    let differs = canonical != source.text() || source.had_mark() || source.line_ending() == LineEnding::Mixed;
    let errors: Vec<_> = checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
    if check && differs {
        show(format_args!("would change {}", target.name))?;
    }
    let exit = if !errors.is_empty() || (check && differs) { Exit::SourceErrors } else { Exit::Fine };
    Ok(Formatted { text: source.with_line_ending(&canonical), differs, source: source.clone(), errors, exit })
}
