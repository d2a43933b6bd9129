//! Questions about names, and about the files that hold them.

use std::collections::BTreeSet;
use std::path::Path;

use retablo_base::{Change, Db, Definition, EntryKind, Link, Mention, Move, Symbol, TextEdit, TextRange, TextSize};

use crate::{Analysis, Document};

impl Analysis {
    pub fn definition(&self, document: &Document, cursor: TextSize) -> Option<Definition> {
        self.with(document, |language, db, file| language.definition(db, file, cursor))
    }

    pub fn mentions(&self, document: &Document, definition: &Definition) -> Vec<Mention> {
        self.with(document, |language, db, file| language.mentions(db, file, definition))
    }

    /// The text that a rename would replace, or why there can be none. `None` off any name.
    pub fn renamable(&self, document: &Document, cursor: TextSize) -> Option<Result<TextRange, String>> {
        self.with(document, |language, db, file| language.renamable(db, file, cursor))
    }

    /// `project` may hold documents of any language, readable or not.
    pub fn rename(
        &self,
        document: &Document,
        cursor: TextSize,
        name: &str,
        project: &BTreeSet<Document>,
    ) -> Result<Change, String> {
        let nothing = || "there is no name here to rename".to_owned();
        self.renamable(document, cursor).ok_or_else(nothing)??;
        let file = self.readable(document).ok_or_else(nothing)?;
        let others = project.iter().filter(|other| other.language() == document.language() && *other != document);
        let files: Vec<_> = others.filter_map(|other| self.readable(other)).chain([file]).collect();
        document.language().language().rename(&self.db, file, cursor, name, &files)
    }

    pub fn follow_moves(&self, document: &Document, moves: &[Move]) -> Vec<TextEdit> {
        self.with(document, |language, db, file| language.follow_moves(db, file, moves))
    }

    pub fn links(&self, document: &Document) -> Vec<Link> {
        self.with(document, |language, db, file| language.links(db, file))
    }

    pub fn symbols(&self, document: &Document) -> Vec<Symbol> {
        self.with(document, |language, db, file| language.symbols(db, file))
    }

    /// The sources directly in a folder, less the hidden ones.
    pub fn sources_in(&self, folder: &Path) -> Vec<Document> {
        let entries = self.db.folder(folder).entries(&self.db).iter().flatten();
        let files = entries.filter(|entry| entry.kind == EntryKind::File && !entry.name.starts_with('.'));
        files.filter_map(|entry| source(&folder.join(&entry.name))).collect()
    }

    /// Adds `documents` to `project`, with the sources that they name, and those that these name in turn.
    pub fn gather(&self, project: &mut BTreeSet<Document>, mut documents: Vec<Document>) {
        let mut seen = BTreeSet::new();
        while let Some(document) = documents.pop() {
            if seen.insert(document.clone()) {
                documents.extend(self.links(&document).iter().filter_map(|link| source(&link.target)));
            }
        }
        project.append(&mut seen);
    }
}

fn source(path: &Path) -> Option<Document> {
    Document::from_path(path).filter(|document| !document.is_binary())
}
