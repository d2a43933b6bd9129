//! Questions about names, and about the files that hold them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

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

    /// What keeps `project` whole once `moves` are made, and the sections that are left as they are
    /// because their importers would need different edits.
    pub fn follow_moves(&self, project: &BTreeSet<Document>, moves: &[Move]) -> (Change, BTreeSet<PathBuf>) {
        let mut edits: BTreeMap<PathBuf, Vec<TextEdit>> = BTreeMap::new();
        let (mut followers, mut disputed) = (Vec::new(), BTreeSet::new());
        for source in project {
            let along = self.with(source, |language, db, file| language.bring_along(db, file, moves));
            followers.extend(along.moves);
            for (path, wanted) in along.edits {
                if *edits.entry(path.clone()).or_insert_with(|| wanted.clone()) != wanted {
                    disputed.insert(path);
                }
            }
        }
        // A section may have a source's extension, but its paths start from its importer.
        for source in project {
            let own = || self.with(source, |language, db, file| language.follow_moves(db, file, moves));
            edits.entry(source.path().to_owned()).or_insert_with(own);
        }
        edits.retain(|path, edits| !edits.is_empty() && !disputed.contains(path));
        (Change { edits: edits.into_iter().collect(), moves: followers }, disputed)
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
        files.filter_map(|entry| Document::source(&folder.join(&entry.name))).collect()
    }

    /// Adds `documents` to `project`, with the sources that they name, and those that these name in turn.
    pub fn gather(&self, project: &mut BTreeSet<Document>, mut documents: Vec<Document>) {
        let mut seen = BTreeSet::new();
        while let Some(document) = documents.pop() {
            if seen.insert(document.clone()) {
                documents.extend(self.links(&document).iter().filter_map(|link| Document::source(&link.target)));
            }
        }
        project.append(&mut seen);
    }
}
