//! The .motion language: syntax, meaning, simulation and editor queries.
pub mod sim;

pub mod body;
pub mod program;

mod check;
mod drawn_as;
mod editor;
pub mod excerpt;
mod file;
mod format;
mod grammar;
pub mod lab_link;
pub mod library;
mod link;
mod names;
mod navigation;
mod probe;
mod reader;
mod reading;
#[cfg(test)]
mod reference;
mod report;
mod scope;
mod signatures;
mod spec;
mod survey;
mod syntax;

use retablo_base::{Completion, Db, Diagnostic, Explanation, File, Hover, Language, TextRange, TextSize};

pub use self::link::program;

pub struct Motion;

impl Language for Motion {
    fn id(&self) -> &'static str {
        "motion"
    }

    fn diagnostics(&self, db: &dyn Db, file: File) -> Vec<Diagnostic> {
        file::diagnostics(db, file)
    }

    fn completions(&self, db: &dyn Db, file: File, cursor: TextSize) -> Vec<Completion> {
        editor::completions(db, file, cursor)
    }

    fn completion_triggers(&self) -> &'static [char] {
        &[' ']
    }

    fn hover(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Hover> {
        editor::hover(db, file, cursor)
    }

    fn has_accounts(&self) -> bool {
        true
    }

    fn explain(&self, _: &dyn Db, subject: &str) -> Vec<Explanation> {
        editor::explain(subject)
    }

    fn explain_line(&self, db: &dyn Db, file: File, line: TextRange) -> Vec<Explanation> {
        editor::explain_line(db, file, line)
    }

    fn subjects(&self) -> Vec<String> {
        editor::glossary::subjects()
    }

    fn format(&self, db: &dyn Db, file: File) -> String {
        format::format(file::analyse(db, file), file.text(db))
    }
}
