//! What a language answers about its text.

use std::path::PathBuf;

use crate::{
    Completion, Db, Diagnostic, Explanation, File, Hover, Illustration, Navigator, Reader, TextRange, TextSize,
};

/// The editor queries of one language. Every answer is a pure function of the database.
///
/// Each `file` is readable, and each offset is a character boundary within it.
pub trait Language: Navigator + Reader {
    /// The language id, which is also the file extension.
    fn id(&self) -> &'static str;

    /// All that can be told without running anything. Every range is in `file`: a fault in a file
    /// that it imports is reported on the import, with the fault's own place as related.
    fn diagnostics(&self, db: &dyn Db, file: File) -> Vec<Diagnostic>;

    /// What is valid at the cursor, best first.
    fn completions(&self, db: &dyn Db, file: File, cursor: TextSize) -> Vec<Completion>;

    /// The characters, besides letters, that should open the completion list.
    fn completion_triggers(&self) -> &'static [char];

    fn hover(&self, db: &dyn Db, file: File, cursor: TextSize) -> Option<Hover>;

    /// Whether a run has an [`crate::Account`] of each line, so that a hover has reason to wait for one.
    fn has_accounts(&self) -> bool {
        false
    }

    /// What to picture in the hover at the cursor, beside [`crate::Account::pose`].
    fn illustration(&self, _db: &dyn Db, _file: File, _cursor: TextSize) -> Option<Illustration> {
        None
    }

    /// Explains a word, a diagnostic code or a whole line, outside any file. A word with several
    /// meanings has several explanations, and what the language does not know has none.
    fn explain(&self, db: &dyn Db, subject: &str) -> Vec<Explanation>;

    /// Explains one line of a file, given without its break.
    fn explain_line(&self, db: &dyn Db, file: File, line: TextRange) -> Vec<Explanation>;

    /// Every word and code that [`Self::explain`] knows, for "did you mean".
    fn subjects(&self) -> Vec<String>;

    /// The whole text in canonical layout. Whatever has a syntax error stays as it is.
    fn format(&self, db: &dyn Db, file: File) -> String;

    /// Other forms of the whole file that mean the same, which an author may ask for.
    fn rewrites(&self, _db: &dyn Db, _file: File) -> Vec<Rewrite> {
        Vec::new()
    }

    /// The rewrites that may apply, told without working any out.
    fn prospects(&self, _db: &dyn Db, _file: File) -> Vec<Prospect> {
        Vec::new()
    }

    /// Those that one line calls for, given without its break. It is asked at each move of the cursor.
    fn rewrites_at(&self, _db: &dyn Db, _file: File, _line: TextRange) -> Vec<Rewrite> {
        Vec::new()
    }
}

/// A [`Rewrite`] as a menu lists it. It may turn out to change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub id: &'static str,
    pub title: &'static str,
    pub creates_files: bool,
}

impl Prospect {
    pub fn into_rewrite(self, text: String, created: Vec<(PathBuf, String)>) -> Rewrite {
        Rewrite { id: self.id, title: self.title.to_owned(), text, created }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rewrite {
    /// One word, by which an editor can bind it to a key or to saving.
    pub id: &'static str,
    pub title: String,
    pub text: String,
    /// New files that `text` needs, with their texts. None exists yet.
    pub created: Vec<(PathBuf, String)>,
}
