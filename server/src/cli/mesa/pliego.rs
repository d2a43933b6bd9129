//! The pliego that a command was given.

use std::path::Path;
use std::sync::Arc;

use retablo_analysis::{Document, LanguageId, Workspace};
use retablo_base::{Db, Diagnostic, File, Source};

use super::Stop;
use super::wording::{self, say};
use crate::cli::targets::{self, Target};
use crate::cli::{Failure, terminal};
use crate::disk;

pub struct Pliego<'a> {
    pub workspace: &'a Workspace,
    pub target: Target,
    pub source: Arc<Source>,
}

/// Refuses what is not a `.mesa` file that can be opened.
pub fn target(path: &Path) -> Result<Target, Failure> {
    let name = path.display().to_string();
    disk::open_plain_file(path).map_err(|error| wording::cannot_read(&name, &error))?;
    match Document::from_path(&targets::absolute(path)?) {
        Some(document) if document.is_streamed() => Err(Failure(say!(
            "{name} no es un pliego; `retablo mesa comprueba` dice qué lleva, y `retablo preview` lo muestra",
            "{name} is not a pliego; `retablo mesa comprueba` says what it holds, and `retablo preview` shows it",
        ))),
        Some(document) if document.language() == LanguageId::Mesa => Ok(Target { document, name }),
        _ => Err(Failure(say!(
            "{name} no es un pliego: su nombre no acaba en .mesa",
            "{name} is not a pliego: its name does not end in .mesa",
        ))),
    }
}

impl<'a> Pliego<'a> {
    pub fn open(workspace: &'a Workspace, path: &Path) -> Result<Self, Failure> {
        let target = target(path)?;
        let source = workspace.ask(|analysis| analysis.source(&target.document));
        let source = source.map_err(|unreadable| target.cannot_read(&unreadable))?;
        Ok(Self { workspace, target, source })
    }

    /// Tells its errors, if it has any.
    pub fn valid(self) -> Result<Self, Stop> {
        let checked = self.workspace.ask(|analysis| analysis.check(&self.target.document));
        let checked = checked.map_err(|unreadable| self.target.cannot_read(&unreadable))?;
        let errors: Vec<Diagnostic> = checked.diagnostics.iter().filter(|one| one.is_error()).cloned().collect();
        if errors.is_empty() {
            return Ok(self);
        }
        self.report(&errors);
        let (name, errors) = (&self.target.name, wording::errors(errors.len()));
        super::note(say!(
            "{name} tiene {errors}, y esta orden necesita un pliego válido.",
            "{name} has {errors}, and this command needs a valid pliego.",
        ));
        Err(Stop::Invalid)
    }

    pub fn report(&self, diagnostics: &[Diagnostic]) {
        terminal::Report::new(self.workspace, &self.target, &self.source).to_stderr(diagnostics);
    }

    pub fn ask<T>(&self, tool: impl Fn(&dyn Db, File) -> T) -> T {
        let answer = self.workspace.ask(|analysis| analysis.with_pliego(&self.target.document, &tool));
        answer.expect("the pliego has been read, and nothing reads it again")
    }

    /// Another file's path, as the user would write it.
    pub fn name_of(&self, path: &Path) -> String {
        let inside = self.target.document.path().parent().and_then(|folder| path.strip_prefix(folder).ok());
        let beside = inside.map(|inside| Path::new(&self.target.name).with_file_name(inside));
        beside.as_deref().unwrap_or(path).display().to_string()
    }

    /// A new text of it, with the line ending and the byte order mark that it had.
    pub fn with_habits(&self, text: &str) -> String {
        let mark = if self.source.had_mark() { "\u{feff}" } else { "" };
        mark.to_owned() + &self.source.with_line_ending(text)
    }
}
