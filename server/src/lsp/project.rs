//! What a request about many files is answered from.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use retablo_analysis::{Analysis, Document};
use retablo_base::{TextEdit, TextRange};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{
    DocumentChangeOperation, DocumentChanges, Location, OneOf, OptionalVersionedTextDocumentIdentifier, ResourceOp,
    TextDocumentEdit, Uri, WorkspaceEdit,
};

use super::backend::{Backend, internal_error};
use super::client_profile::ClientProfile;
use super::convert::Mapper;
use super::documents::Open;
use crate::live::{INTERNAL_ERROR, Listing, on_worker};

pub struct Project<'a> {
    pub analysis: &'a Analysis,
    /// The sources of the workspace's folders, the open documents and what they read. An open
    /// document that is not among the first brings those beside it and in the folder above.
    pub sources: BTreeSet<Document>,
    pub profile: ClientProfile,
    listing: &'a Listing,
    open: &'a [Open],
    versions: &'a HashMap<PathBuf, i32>,
}

impl Backend {
    /// Answers from the texts that the open documents have now, whatever edits follow.
    pub async fn answer_in_project<T: Send + 'static>(
        &self,
        handler: impl Fn(Project<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (open, buffers, versions) = (self.documents.all(), self.documents.buffers(), self.documents.versions());
        let (index, profile) = (self.index.clone(), self.profile());
        let answer = on_worker(move || {
            let listing = index.catch_up();
            index.refresh_outside(&listing);
            index.ask(&buffers, |analysis| {
                let mut project = Project {
                    analysis,
                    sources: listing.sources.clone(),
                    profile,
                    listing: &listing,
                    open: &open,
                    versions: &versions,
                };
                // Any other scheme is a view of a file, such as an old revision in a diff.
                let own = open.iter().filter(|open| matches!(open.uri.scheme().as_str(), "file" | "untitled"));
                project.include(own.map(|open| open.document.path()));
                handler(project)
            })
        });
        answer.await.unwrap_or_else(|| Err(internal_error(INTERNAL_ERROR)))
    }
}

impl Project<'_> {
    /// Adds the sources at `paths` and what they read, and the neighbours of each path that the project lacked.
    pub fn include<'p>(&mut self, paths: impl IntoIterator<Item = &'p Path>) {
        let mut added = Vec::new();
        for path in paths {
            let document = self.opened(path).map(|open| open.document.clone()).or_else(|| Document::from_path(path));
            if document.as_ref().is_none_or(|document| !self.sources.contains(document)) {
                // A part's importers tend to be in the folder above.
                let near = path.ancestors().skip(1).take(if self.is_searched(path) { 1 } else { 2 });
                added.extend(near.flat_map(|folder| self.analysis.sources_in(folder)));
                self.adopt_spelling(path);
            }
            added.extend(document);
        }
        self.analysis.gather(&mut self.sources, added);
    }

    fn is_searched(&self, path: &Path) -> bool {
        path.parent().is_some_and(|folder| self.listing.folders.contains(folder))
    }

    /// Imports are followed as they are spelt, so a folder that a link gives two names goes by the editor's.
    fn adopt_spelling(&mut self, path: &Path) {
        let goes_by_both = self.open.iter().any(|open| self.is_searched(open.document.path()));
        for (listed, respelt) in self.listing.sources_as_named_by(path) {
            if !goes_by_both {
                self.sources.remove(&listed);
            }
            self.sources.insert(respelt);
        }
    }

    /// As the client spelt it, if it has the file open.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.opened(path).map(|open| open.uri.clone()).or_else(|| Uri::from_file_path(path))
    }

    pub fn location(&self, path: &Path, range: TextRange) -> Option<Location> {
        // What is a whole file, such as a sound, is not to be read as text.
        if range == TextRange::default() {
            return Some(Location::new(self.uri(path)?, Default::default()));
        }
        let source = self.analysis.source_at(path)?;
        Some(Location::new(self.uri(path)?, Mapper { source: &source, encoding: self.profile.encoding }.range(range)))
    }

    /// The texts are edited first, by the names that they have now. `None` if one cannot be read.
    pub fn edit(&self, edits: &[(PathBuf, Vec<TextEdit>)], operations: Vec<ResourceOp>) -> Option<WorkspaceEdit> {
        let mut changes = Vec::new();
        for (path, edits) in edits.iter().filter(|(_, edits)| !edits.is_empty()) {
            let source = self.analysis.source_at(path)?;
            let mapper = Mapper { source: &source, encoding: self.profile.encoding };
            let mut edits: Vec<_> = edits.iter().map(|edit| mapper.edit(edit)).collect();
            edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
            changes.push((self.uri(path)?, self.versions.get(path).copied(), edits));
        }
        if !self.profile.versioned_edits {
            return Some(WorkspaceEdit::new(changes.into_iter().map(|(uri, _, edits)| (uri, edits)).collect()));
        }
        let edits = changes.into_iter().map(|(uri, version, edits)| TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
            edits: edits.into_iter().map(OneOf::Left).collect(),
        });
        let all =
            edits.map(DocumentChangeOperation::Edit).chain(operations.into_iter().map(DocumentChangeOperation::Op));
        let document_changes = Some(DocumentChanges::Operations(all.collect()));
        Some(WorkspaceEdit { document_changes, ..WorkspaceEdit::default() })
    }

    fn opened(&self, path: &Path) -> Option<&Open> {
        self.open.iter().find(|open| open.document.path() == path)
    }
}
