//! The .mesa language: syntax, meaning, IR, timeline and editor queries.

mod diagnostics;
mod divisions;
mod editor;
mod format;
#[cfg(test)]
mod generated;
pub mod ir;
mod labels;
mod meaning;
mod navigation;
mod project;
mod reading;
mod rehearsal;
mod rewrites;
pub mod spec;
pub mod syntax;
pub mod text;
pub mod timeline;
pub mod tools;

use retablo_base::{
    Completion, Db, Diagnostic, Explanation, File, Hover, Illustration, Language, Prospect, Rewrite, TextRange,
    TextSize,
};

pub use crate::project::files::text_file;

/// The language of Tórculo, in which films are written as pliegos.
pub struct Mesa;

impl Language for Mesa {
    fn id(&self) -> &'static str {
        "mesa"
    }

    fn diagnostics(&self, db: &dyn Db, file: File) -> Vec<Diagnostic> {
        diagnostics::diagnostics(db, file)
    }

    fn completions(&self, db: &dyn Db, file: File, cursor: TextSize) -> Vec<Completion> {
        editor::completions(db, file, cursor)
    }

    fn completion_triggers(&self) -> &'static [char] {
        &[' ', '·', '«', '(', '#', '/']
    }

    fn hover(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Hover> {
        editor::hover(db, file, cursor)
    }

    fn illustration(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Illustration> {
        editor::illustration(db, file, cursor)
    }

    fn explain(&self, db: &dyn Db, subject: &str) -> Vec<Explanation> {
        editor::explain(subject, db.locale())
    }

    fn explain_line(&self, db: &dyn Db, file: File, line: TextRange) -> Vec<Explanation> {
        editor::explain_line(db, file, line)
    }

    fn subjects(&self) -> Vec<String> {
        editor::subjects()
    }

    fn format(&self, db: &dyn Db, file: File) -> String {
        format::format(db, file)
    }

    fn rewrites(&self, db: &dyn Db, file: File) -> Vec<Rewrite> {
        rewrites::all(db, file)
    }

    fn prospects(&self, db: &dyn Db, file: File) -> Vec<Prospect> {
        rewrites::prospects(db, file)
    }

    fn rewrites_at(&self, db: &dyn Db, file: File, line: TextRange) -> Vec<Rewrite> {
        rewrites::at(db, file, line)
    }
}
