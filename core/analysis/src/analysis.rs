//! The questions that can be asked of one state of the workspace.

use std::path::Path;
use std::sync::Arc;

use retablo_base::{
    Blob, Completion, Database, Db, Diagnostic, Explanation, File, Hover, Language, Listing, Prospect, ReadError,
    Rewrite, Source, TextSize, Work,
};

use crate::{Document, Explained, FormatId, LanguageId, Unreadable, binary, explain};

/// A snapshot. The next change to the workspace unwinds whatever is reading it.
pub struct Analysis {
    pub(crate) db: Database,
}

/// A text and what its queries found, in the order of the text.
#[derive(Clone, Debug)]
pub struct Checked {
    pub source: Arc<Source>,
    pub diagnostics: Arc<[Diagnostic]>,
}

impl Checked {
    pub fn without_text(diagnostics: &[Diagnostic]) -> Self {
        Self { source: Arc::new(Source::new("").expect("no limit is that low")), diagnostics: diagnostics.into() }
    }
}

impl Analysis {
    /// That of a binary document is empty.
    pub fn source(&self, document: &Document) -> Result<Arc<Source>, Unreadable> {
        let (db, path) = (&self.db, document.path());
        let source = if document.is_streamed() {
            Source::new("").map(Arc::new)
        } else if document.is_binary() {
            db.blob(path).contents(db).clone().and_then(|_| Source::new("")).map(Arc::new)
        } else {
            db.file(path).source(db).clone()
        };
        source.map_err(|error| {
            let is_undecodable = matches!(error, ReadError::Undecodable { .. });
            let holds = |format: &FormatId| {
                is_undecodable && format.held().is_some_and(|held| held.recognises(db.blob(path).bytes(db)))
            };
            let misnamed = FormatId::ALL.into_iter().find(holds).map(Unreadable::misnamed);
            misnamed.unwrap_or_else(|| Unreadable::new(&error, document.language(), db.locale()))
        })
    }

    /// The text of any file, such as one that a diagnostic points into.
    pub fn source_at(&self, path: &Path) -> Option<Arc<Source>> {
        self.db.file(path).source(&self.db).clone().ok()
    }

    /// Makes the workspace follow a folder's entries, as if a query had read them.
    pub fn follow_folder(&self, path: &Path) {
        self.db.folder(path);
    }

    /// The first tier of diagnostics. The second comes from running [`Self::work`]. A streamed
    /// document has neither here: see [`Self::stamped`].
    pub fn check(&self, document: &Document) -> Result<Checked, Unreadable> {
        let source = self.source(document)?;
        let diagnostics = match self.opened(document) {
            Some(opened) => opened.err().into_iter().map(|error| *error).collect(),
            None if document.is_streamed() => Arc::default(),
            None => diagnostics(&self.db, self.db.file(document.path()), document.language()),
        };
        Ok(Checked { source, diagnostics })
    }

    /// The same `Arc` for as long as nothing that it was made from changes, but for one change of any file in hundreds.
    pub fn work(&self, document: &Document) -> Option<Arc<dyn Work>> {
        match self.opened(document) {
            Some(opened) => opened.ok(),
            None => work(&self.db, self.readable(document)?, document.language()),
        }
    }

    /// A binary document's contents for a person to read. `None` if they cannot be decoded.
    pub fn listing(&self, document: &Document, with_source: bool) -> Option<Listing> {
        let (format, blob) = self.readable_binary(document)?;
        format.held()?.listing(&self.db, blob, with_source)
    }

    pub fn completions(&self, document: &Document, cursor: TextSize) -> Vec<Completion> {
        let language = document.language().language();
        self.readable(document).map(|file| language.completions(&self.db, file, cursor)).unwrap_or_default()
    }

    pub fn hover(&self, document: &Document, cursor: TextSize) -> Option<Hover> {
        document.language().language().hover(&self.db, self.readable(document)?, cursor)
    }

    /// Whether [`retablo_base::Run::account`] has anything to add to a hover.
    pub fn has_accounts(&self, document: &Document) -> bool {
        document.language().language().has_accounts()
    }

    /// The canonical text, with `\n` line breaks.
    pub fn format(&self, document: &Document) -> Option<String> {
        Some(document.language().language().format(&self.db, self.readable(document)?))
    }

    pub fn rewrites(&self, document: &Document) -> Vec<Rewrite> {
        let language = document.language().language();
        self.readable(document).map(|file| language.rewrites(&self.db, file)).unwrap_or_default()
    }

    pub fn prospects(&self, document: &Document) -> Vec<Prospect> {
        self.with(document, |language, db, file| language.prospects(db, file))
    }

    /// `line` counts from 0.
    pub fn rewrites_at(&self, document: &Document, line: u32) -> Option<Vec<Rewrite>> {
        let line = self.source(document).ok()?.line_range(line)?;
        Some(document.language().language().rewrites_at(&self.db, self.readable(document)?, line))
    }

    /// Explains a word, a code or a line, in each of `languages` that knows it.
    pub fn explain(&self, subject: &str, languages: &[LanguageId]) -> Explained {
        explain::explain(&self.db, subject, languages)
    }

    /// `line` counts from 1. `None` if the document has no such line.
    pub fn explain_line(&self, document: &Document, line: u32) -> Option<Vec<Explanation>> {
        let line = self.source(document).ok()?.line_range(line.checked_sub(1)?)?;
        Some(document.language().language().explain_line(&self.db, self.readable(document)?, line))
    }

    /// Asks a document's language. One that has no text has the empty answer.
    pub(crate) fn with<T: Default>(
        &self,
        document: &Document,
        ask: impl FnOnce(&dyn Language, &dyn Db, File) -> T,
    ) -> T {
        self.readable(document).map(|file| ask(document.language().language(), &self.db, file)).unwrap_or_default()
    }

    /// `None` for a binary document too.
    pub(crate) fn readable(&self, document: &Document) -> Option<File> {
        (!document.is_binary()).then(|| self.db.file(document.path())).filter(|file| file.source(&self.db).is_ok())
    }

    fn readable_binary(&self, document: &Document) -> Option<(FormatId, Blob)> {
        let format = document.format().filter(|format| format.held().is_some())?;
        Some((format, self.db.blob(document.path()))).filter(|(_, blob)| blob.contents(&self.db).is_ok())
    }

    fn opened(&self, document: &Document) -> Option<Result<Arc<dyn Work>, Box<Diagnostic>>> {
        self.readable_binary(document).map(|(format, blob)| binary::open(&self.db, blob, format))
    }
}

#[salsa::tracked(returns(clone))]
fn diagnostics(db: &dyn Db, file: File, language: LanguageId) -> Arc<[Diagnostic]> {
    let mut diagnostics = language.language().diagnostics(db, file);
    diagnostics.sort_by_key(|diagnostic| diagnostic.range.start());
    diagnostics.into()
}

#[salsa::tracked(returns(clone), no_eq)]
fn work(db: &dyn Db, file: File, language: LanguageId) -> Option<Arc<dyn Work>> {
    language.previewer().work(db, file)
}
