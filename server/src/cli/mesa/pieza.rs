//! `mesa pieza`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_analysis::mesa::tools::vetting::{self, Format, Piece, Unchecked, Verdict};
use retablo_analysis::{Document, LanguageId, Workspace};
use retablo_base::{Cancel, Diagnostic, FrameRequest, RunError, RunOptions, Severity, Size, Source, Work, suggest};
use serde_json::json;

use super::check::verdict;
use super::wording::{self, locale, say, words};
use super::{show, usage};
use crate::cli::json::Finding;
use crate::cli::targets::{self, Target};
use crate::cli::{Exit, Failure, print, print_json, terminal};
use crate::disk;

/// A pliego seeds each `.ips` piece in its own way, so one seed says little.
const SEEDS: u32 = 4;
/// Past this, a check that was left out is said of so many pieces, without their names.
const MOST_NAMED: usize = 8;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(about = words("Comprueba las fichas sin ejecutar Python, y dice qué queda sin comprobar", "Check the cards without running Python, and say what is left unchecked"))]
    #[command(after_help = usage::example("pieza comprueba piezas.py"))]
    Comprueba(Options),
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

#[derive(clap::Args)]
pub struct Options {
    #[arg(required = true, value_name = words("PIEZAS", "PIECES"), help = words("Archivos .py, .toml, .json o .ips, carpetas de ellos, o un pliego", ".py, .toml, .json or .ips files, folders of them, or a pliego"))]
    paths: Vec<PathBuf>,
    #[arg(long, help = words("Da en JSON los diagnósticos, las piezas y lo que queda sin comprobar", "Print the diagnostics, the pieces and what is left unchecked as JSON"))]
    json: bool,
}

/// A file that has been checked.
struct Checked {
    target: Target,
    source: Arc<Source>,
    verdict: Verdict,
}

#[derive(Default)]
struct Survey {
    files: Vec<Checked>,
    /// The files whose bytes are not text.
    unreadable: Vec<Finding>,
    seen: HashSet<PathBuf>,
}

pub fn run(workspace: &Workspace, command: &Command) -> Result<Exit, Failure> {
    let options = match command {
        Command::Comprueba(options) => options,
        Command::Other(line) => return Err(no_such_verb(&line[0].to_string_lossy())),
    };
    let (mut survey, mut exit) = (Survey::default(), Exit::Fine);
    for path in &options.paths {
        exit = exit.max(survey.add(workspace, path).unwrap_or_else(Failure::report));
    }
    for file in &mut survey.files {
        file.verdict.diagnostics.sort_by_key(|one| (one.range.start(), one.severity));
    }
    if options.json {
        print_json(survey.json())?;
    } else if !survey.files.is_empty() || !survey.unreadable.is_empty() {
        survey.show(workspace)?;
    }
    Ok(if survey.count(Severity::Error) > 0 { exit.max(Exit::SourceErrors) } else { exit })
}

fn no_such_verb(verb: &str) -> Failure {
    Failure(if !suggest::nearest(verb, ["comprueba"], 3).is_empty() || Path::new(verb).exists() {
        say!(
            "«{verb}» no es una orden de `mesa pieza`; ¿quisiste decir `mesa pieza comprueba`?",
            "`{verb}` is no command of `mesa pieza`; did you mean `mesa pieza comprueba`?",
        )
    } else {
        say!(
            "retablo no ofrece `mesa pieza {verb}`: nunca ejecuta Python, así que no dibuja sus piezas. `mesa pieza comprueba` revisa las fichas, y `mesa bestiario` las lista.",
            "`mesa pieza {verb}` is not offered by retablo: it never runs Python, so it draws no such piece. `mesa pieza comprueba` checks the cards, and `mesa bestiario` lists them.",
        )
    })
}

impl Survey {
    /// One argument: a file, or the files that are loaded together from a folder or by a pliego.
    fn add(&mut self, workspace: &Workspace, path: &Path) -> Result<Exit, Failure> {
        let (absolute, first) = (targets::absolute(path)?, self.files.len());
        let (written, root, members) = if path.is_dir() {
            std::fs::read_dir(path).map_err(|error| wording::cannot_read(path, &error))?;
            let members =
                workspace.ask(|analysis| analysis.with_path(&absolute, |db, _| vetting::files_in(db, &absolute)));
            if members.is_empty() {
                let name = path.display();
                return Err(Failure(say!("en {name} no hay ninguna pieza", "{name} holds no piece")));
            }
            (path, absolute.as_path(), members)
        } else {
            self.check(workspace, path, &absolute, true)?;
            let members = match Format::of(path) {
                Some(Format::Pliego) => workspace.ask(|analysis| analysis.with_path(&absolute, vetting::files_of)),
                _ => Vec::new(),
            };
            (path.parent().unwrap_or(path), absolute.parent().unwrap_or(&absolute), members)
        };
        let mut exit = Exit::Fine;
        for member in &members {
            let shown = member.strip_prefix(root).map_or_else(|_| member.clone(), |inside| written.join(inside));
            if let Err(failure) = self.check(workspace, &shown, member, false) {
                exit = failure.report();
            }
        }
        let together = self.files[first..].iter_mut().map(|file| (file.target.document.path(), &mut file.verdict));
        vetting::find_namesakes(together, locale());
        Ok(exit)
    }

    /// A file that `is_named` must hold a piece. One of a folder may be there for others to import.
    fn check(&mut self, workspace: &Workspace, shown: &Path, path: &Path, is_named: bool) -> Result<(), Failure> {
        let name = shown.display().to_string();
        disk::open_plain_file(path).map_err(|error| wording::cannot_read(&name, &error))?;
        let format = Format::of(path).ok_or_else(|| {
            Failure(say!(
                "{name} no es un archivo de piezas: su nombre no acaba en .py, .toml, .json, .ips ni .mesa",
                "{name} is no file of pieces: its name does not end in .py, .toml, .json, .ips or .mesa",
            ))
        })?;
        if !self.seen.insert(path.to_owned()) {
            return Ok(());
        }
        // As a part of a film, so that it is reported in the film's language.
        let target = Target { document: Document::new(path, LanguageId::Mesa), name };
        let source = match workspace.ask(|analysis| analysis.source(&target.document)) {
            Ok(source) => source,
            Err(unreadable) => {
                let finding = Finding::unreadable(&target.name, &unreadable);
                self.unreadable.push(finding.ok_or_else(|| target.cannot_read(&unreadable))?);
                return Ok(());
            }
        };
        let mut verdict =
            workspace.ask(|analysis| analysis.with_path(path, |db, file| vetting::check(db, file, format)));
        if format == Format::Prop {
            draw(workspace, path, &mut verdict);
        }
        if is_named && format != Format::Pliego && verdict.pieces.is_empty() && verdict.diagnostics.is_empty() {
            verdict.diagnostics.push(vetting::no_piece(locale()));
        }
        self.files.push(Checked { target, source, verdict });
        Ok(())
    }

    fn count(&self, severity: Severity) -> usize {
        let diagnostics = self.files.iter().flat_map(|file| &file.verdict.diagnostics);
        let unreadable = if severity == Severity::Error { self.unreadable.len() } else { 0 };
        unreadable + diagnostics.filter(|one| one.severity == severity).count()
    }

    fn pieces(&self) -> impl Iterator<Item = (&Checked, &Piece)> {
        self.files.iter().flat_map(|file| file.verdict.pieces.iter().map(move |piece| (file, piece)))
    }

    fn json(&self) -> serde_json::Value {
        let found = self.files.iter().flat_map(|file| {
            file.verdict.diagnostics.iter().map(|one| json!(Finding::new(&file.target.name, &file.source, one)))
        });
        let pieces = self.pieces().map(|(file, piece)| {
            let line = file.source.line_and_column(piece.range.start()).0;
            json!({ "file": file.target.name, "line": line, "name": piece.name, "level": piece.level })
        });
        let unchecked = self.pieces().flat_map(|(file, piece)| {
            piece.unchecked.iter().map(|one| {
                let (file, message) = (&file.target.name, one.describe(locale()));
                json!({ "file": file, "piece": piece.name, "check": one.check, "keys": one.keys, "message": message })
            })
        });
        json!({
            "diagnostics": self.unreadable.iter().map(|one| json!(one)).chain(found).collect::<Vec<_>>(),
            "pieces": pieces.collect::<Vec<_>>(),
            "unchecked": unchecked.collect::<Vec<_>>(),
        })
    }

    fn show(&self, workspace: &Workspace) -> Result<(), Failure> {
        for finding in &self.unreadable {
            show(finding)?;
        }
        for Checked { target, source, verdict } in &self.files {
            print(terminal::Report::new(workspace, target, source).for_stdout(&verdict.diagnostics))?;
        }
        let mut lines = Vec::new();
        for (file, Piece { name, level, .. }) in self.pieces() {
            let level = level.map(|level| format!(" ({level})")).unwrap_or_default();
            lines.push(format!("{}: {name}{level}", file.target.name));
        }
        let count = lines.len();
        if count > 0 {
            lines.push(format!("\n{}", words("No se ha podido comprobar:", "Could not be checked:")));
            lines.extend(self.unchecked(count));
            lines.push(String::new());
        }
        let plural = if count == 1 { "" } else { "s" };
        let outcome = verdict(self.count(Severity::Error), self.count(Severity::Warning));
        lines.push(say!("{count} pieza{plural}: {outcome}", "{count} piece{plural}: {outcome}"));
        show(lines.join("\n"))
    }

    /// A line for each check, with the pieces that it was left out for.
    fn unchecked(&self, pieces: usize) -> Vec<String> {
        let mut groups: Vec<(&Unchecked, Vec<String>)> = Vec::new();
        for (_, piece) in self.pieces() {
            for one in &piece.unchecked {
                let keys = if one.keys.is_empty() { String::new() } else { format!(": {}", one.keys.join(", ")) };
                let who = format!("{}{keys}", piece.name);
                match groups.iter_mut().find(|(first, _)| first.check == one.check) {
                    Some((_, all)) => all.push(who),
                    None => groups.push((one, vec![who])),
                }
            }
        }
        let line = |(first, all): (&Unchecked, Vec<String>)| {
            let who = match all.len() {
                _ if !first.keys.is_empty() => all.join("; "),
                count if count == pieces && count > 1 => words("todas", "all").to_owned(),
                count if count > MOST_NAMED => say!("{count} piezas", "{count} pieces"),
                _ => all.join(", "),
            };
            format!("  - {} ({who})", first.describe(locale()))
        };
        groups.into_iter().map(line).collect()
    }
}

/// A `.ips` piece runs in retablo's own machine, so whether it draws can be seen.
fn draw(workspace: &Workspace, path: &Path, verdict: &mut Verdict) {
    let document = Document::new(path, LanguageId::Ips);
    let (checked, work) = workspace.ask(|analysis| (analysis.check(&document), analysis.work(&document)));
    let compiled = checked.map(|checked| checked.diagnostics.to_vec()).unwrap_or_default();
    if let (Some(work), [piece]) = (work, &verdict.pieces[..]) {
        verdict.diagnostics.extend((0..SEEDS).find_map(|seed| failure(&work, seed, piece)));
    }
    verdict.diagnostics.extend(compiled.into_iter().filter(Diagnostic::is_error));
}

fn failure(work: &Arc<dyn Work>, seed: u32, piece: &Piece) -> Option<Diagnostic> {
    let cancel = Cancel::default();
    match work.clone().run(&RunOptions { seed: Some(seed), ..RunOptions::default() }, &cancel) {
        Ok(run) => {
            let picture = run.frame(FrameRequest { at: 0.0, size: Size { width: 1, height: 1 } }, &cancel).ok()?;
            let is_blank = picture.rgba.iter().skip(3).step_by(4).all(|&alpha| alpha == 0);
            is_blank.then(|| vetting::blank(piece, seed, locale()))
        }
        Err(RunError::Trap(trap)) => {
            let with_seed = say!("con la semilla {seed}", "with seed {seed}");
            let message = format!("{} ({with_seed})", trap.message);
            Some(Diagnostic { severity: Severity::Error, message, ..*trap })
        }
        Err(RunError::Usage(reason)) => Some(vetting::blank(piece, seed, locale()).with_help(reason)),
        Err(RunError::Cancelled) => None,
    }
}
