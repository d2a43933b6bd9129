//! A project held in memory, for tests. It records which queries run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use salsa::{Database as _, EventKind, IngredientIndex};

use crate::{
    Database, Db, Entry, EntryKind, File, Locale, MediaDepth, MediaFacts, ReadError, Source, Stamp, TextSize, Wanted,
    offset,
};

pub struct Project {
    db: Database,
    texts: BTreeMap<PathBuf, String>,
    media: BTreeMap<PathBuf, MediaFacts>,
    executed: Arc<Mutex<Vec<IngredientIndex>>>,
}

impl Default for Project {
    fn default() -> Self {
        let executed: Arc<Mutex<Vec<IngredientIndex>>> = Arc::default();
        let log = executed.clone();
        let storage = salsa::Storage::new(Some(Box::new(move |event| {
            if let EventKind::WillExecute { database_key } = event.kind {
                log.lock().unwrap().push(database_key.ingredient_index());
            }
        })));
        Self { db: Database::with_storage(storage), texts: BTreeMap::new(), media: BTreeMap::new(), executed }
    }
}

impl Project {
    /// Creates or replaces the file `name`, which may have folders in it.
    pub fn write(&mut self, name: &str, text: &str) -> File {
        self.texts.insert(Self::path(name), text.to_owned());
        self.refresh(name)
    }

    /// Creates or replaces a media file. An absolute `name` may stand for a real file.
    pub fn write_media(&mut self, name: &str, stamp: Stamp, duration: Option<Duration>) {
        self.media.insert(Self::path(name), MediaFacts { stamp, duration });
        self.write(name, "");
    }

    pub fn remove(&mut self, name: &str) {
        self.media.remove(&Self::path(name));
        self.texts.remove(&Self::path(name));
        self.refresh(name);
    }

    pub fn set_locale(&mut self, locale: Locale) {
        self.db.set_locale(locale);
    }

    /// Asks as a host does: again and again, until the query has every file that it wants.
    pub fn ask<T>(&mut self, query: impl Fn(&dyn Db) -> T) -> T {
        loop {
            let answer = query(&self.db);
            let wanted = self.db.take_wanted();
            if !wanted.into_iter().fold(false, |changed, input| self.supply(input) | changed) {
                return answer;
            }
        }
    }

    /// How many times each query ran since the last call, by the name of its function.
    pub fn take_executions(&mut self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for ingredient in self.executed.lock().unwrap().drain(..) {
            *counts.entry(self.db.ingredient_debug_name(ingredient).into_owned()).or_default() += 1;
        }
        counts
    }

    fn path(name: &str) -> PathBuf {
        Path::new("/project").join(name)
    }

    fn refresh(&mut self, name: &str) -> File {
        let file = self.db.file(&Self::path(name));
        self.supply(Wanted::File(file));
        for folder in self.db.folders() {
            self.supply(Wanted::Folder(folder));
        }
        for media in self.db.all_media() {
            self.supply(Wanted::Media(media));
        }
        file
    }

    fn supply(&mut self, input: Wanted) -> bool {
        match input {
            Wanted::File(file) => {
                let text = self.texts.get(file.path(&self.db)).ok_or(ReadError::Missing);
                let source = text.and_then(|text| Source::new(text)).map(Arc::new);
                self.db.set_source(file, source)
            }
            Wanted::Blob(blob) => {
                let text = self.texts.get(blob.path(&self.db)).ok_or(ReadError::Missing);
                self.db.set_contents(blob, text.map(|text| text.as_bytes().into()))
            }
            Wanted::Folder(folder) => {
                let entries = self.entries(folder.path(&self.db));
                self.db.set_entries(folder, entries)
            }
            Wanted::Media(media) => {
                let (path, is_measured) = (media.path(&self.db), media.depth(&self.db) == MediaDepth::Duration);
                let of_text = |text: &String| MediaFacts {
                    stamp: Stamp { bytes: text.len() as u64, modified: None },
                    duration: None,
                };
                let facts = self.media.get(path).copied().or(self.texts.get(path).map(of_text));
                let facts = facts.map(|facts| MediaFacts { duration: facts.duration.filter(|_| is_measured), ..facts });
                self.db.set_facts(media, facts.ok_or(ReadError::Missing))
            }
        }
    }

    fn entries(&self, folder: &Path) -> Result<Vec<Entry>, ReadError> {
        let entry = |path: &PathBuf| {
            let mut below = path.strip_prefix(folder).ok()?.iter();
            let name = below.next()?.to_string_lossy().into_owned();
            Some(Entry { name, kind: if below.next().is_some() { EntryKind::Folder } else { EntryKind::File } })
        };
        let mut entries: Vec<Entry> = self.texts.keys().filter_map(entry).collect();
        entries.sort();
        entries.dedup();
        if entries.is_empty() { Err(ReadError::Missing) } else { Ok(entries) }
    }
}

/// Takes the cursor mark `$0` out of a text.
pub fn split_cursor(text: &str) -> (String, Option<TextSize>) {
    (text.replacen("$0", "", 1), text.find("$0").map(offset))
}
