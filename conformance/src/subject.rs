//! One source file under test, inside its project.

use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_base::{
    Cancel, Completion, Db, Diagnostic, File, Hover, Language, Previewer, Run, RunError, RunOptions, TextSize,
};

pub struct Subject<'a> {
    project: Project,
    language: &'a dyn Language,
    previewer: Option<&'a dyn Previewer>,
    file: File,
}

impl<'a> Subject<'a> {
    pub fn new(mut project: Project, language: &'a dyn Language, previewer: Option<&'a dyn Previewer>) -> Self {
        let file = project.write(&format!("main.{}", language.id()), "");
        Self { project, language, previewer, file }
    }

    pub fn write(&mut self, text: &str) {
        self.project.write(&format!("main.{}", self.language.id()), text);
    }

    pub fn run(&mut self) -> Option<Result<Arc<dyn Run>, RunError>> {
        let previewer = self.previewer?;
        let work = self.project.ask(|db| previewer.work(db, self.file))?;
        Some(work.run(&RunOptions::default(), &Cancel::default()))
    }

    /// Both tiers, in the order of the text.
    pub fn diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut diagnostics = self.project.ask(|db| self.language.diagnostics(db, self.file));
        match self.run() {
            Some(Ok(run)) => diagnostics.extend(run.diagnostics()),
            Some(Err(RunError::Trap(trap))) => diagnostics.push(*trap),
            _ => {}
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.range.start());
        diagnostics
    }

    pub fn completions(&mut self, cursor: TextSize) -> Vec<Completion> {
        self.project.ask(|db| self.language.completions(db, self.file, cursor))
    }

    pub fn hover(&mut self, cursor: TextSize) -> Option<Hover> {
        self.project.ask(|db| self.language.hover(db, self.file, cursor))
    }

    pub fn ask<T>(&mut self, question: impl Fn(&dyn Language, &dyn Db, File) -> T) -> T {
        self.project.ask(|db| question(self.language, db, self.file))
    }

    pub fn format(&mut self) -> String {
        self.project.ask(|db| self.language.format(db, self.file))
    }
}
