//! The `.ips` language of Infinite Props 0.7.1: its syntax, types, lowering and editor queries.
//!
//! A file is cut into items before it is parsed, and each item is parsed and checked by itself
//! (`items`, `check`). What crosses items goes through `scope`, one name at a time. `lower` links
//! the checked files into bytecode for `retablo-iprop`. A `§` cites the `.iprop` specification.

mod canonical;
mod check;
mod code;
mod diagnostics;
mod editor;
mod format;
mod graph;
mod hints;
mod hir;
mod illustration;
mod imports;
mod inspection;
pub mod ipc;
mod items;
mod lower;
mod names;
mod navigation;
mod nearest;
mod paragraphs;
mod preview;
mod reading;
mod scope;
mod spec;
mod syntax;
mod trap;
mod types;
mod walk;

use std::sync::Arc;

use retablo_base::{
    Completion, Db, Diagnostic, Explanation, File, Hover, Illustration, Language, Previewer, Prospect, Rewrite,
    TextRange, TextSize, Work,
};

pub use self::lower::Optimization;
pub use self::preview::{Prop, compile};

pub struct Ips;

impl Language for Ips {
    fn id(&self) -> &'static str {
        "ips"
    }

    fn diagnostics(&self, db: &dyn Db, file: File) -> Vec<Diagnostic> {
        let mut found = diagnostics::all(db, file);
        found.extend(hints::all(db, file));
        found
    }

    fn completions(&self, db: &dyn Db, file: File, cursor: TextSize) -> Vec<Completion> {
        editor::completions(db, file, cursor)
    }

    fn completion_triggers(&self) -> &'static [char] {
        &['.', '(', '"', '/']
    }

    fn hover(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Hover> {
        editor::hover(db, file, cursor)
    }

    fn illustration(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Illustration> {
        illustration::illustration(db, file, cursor)
    }

    fn explain(&self, _: &dyn Db, subject: &str) -> Vec<Explanation> {
        editor::explain(subject)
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
        let text = canonical::canonical(db, file).filter(|text| text != file.text(db));
        Vec::from_iter(text.map(|text| canonical::PROSPECT.into_rewrite(text, Vec::new())))
    }

    fn prospects(&self, db: &dyn Db, file: File) -> Vec<Prospect> {
        Vec::from_iter(canonical::is_sound(db, file).then_some(canonical::PROSPECT))
    }
}

impl Previewer for Ips {
    fn work(&self, db: &dyn Db, file: File) -> Option<Arc<dyn Work>> {
        preview::work(db, file)
    }
}
