//! The mutable side of the database: unsaved buffers, and the disk behind them.

use std::collections::{HashMap, HashSet};
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use retablo_base::{Database, Db, Entry, Locale, MediaDepth, MediaFacts, ReadError, Source, Wanted, paths};

use crate::Analysis;

/// The [weight](Database::weight) at which a database is renewed is this many times the texts that it holds now,
const MOST_GROWTH: usize = 8;
/// and no less than this. What queries make of an item takes some tens of times its size.
const LEAST_RENEWED: usize = 256 * 1024;
/// Counted for each change, for the little that it leaves behind outside any item.
const CHANGE_WEIGHT: usize = 512;

/// Where files come from when no buffer stands in for them.
pub trait Disk: Send {
    fn read_file(&mut self, path: &Path) -> Result<Source, ReadError>;

    /// A binary document, within [`retablo_base::limits::BINARY_BYTES`].
    fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, ReadError>;

    /// In any order.
    fn read_folder(&mut self, path: &Path) -> Result<Vec<Entry>, ReadError>;

    /// What queries may know of a photograph, a clip or a sound.
    fn read_media(&mut self, path: &Path, depth: MediaDepth) -> Result<MediaFacts, ReadError>;

    /// A buffer now stands in for this file, so it will not be read.
    fn note_buffer(&mut self, _path: &Path) {}

    /// Nothing that was read matters any more.
    fn forget(&mut self) {}
}

/// Unsaved texts, by their normal paths.
pub type Buffers = HashMap<PathBuf, Result<Arc<Source>, ReadError>>;

/// Shared between threads. A change waits for running queries to unwind, so it must never be
/// made from inside [`Workspace::ask`].
pub struct Workspace {
    state: Mutex<State>,
}

struct State {
    db: Database,
    disk: Box<dyn Disk>,
    buffers: Buffers,
    /// Counts the times that pending inputs were filled, which outdates any answer under way.
    loads: u64,
    /// Counts those that `db` has been through.
    changes: usize,
}

impl Workspace {
    pub fn new(disk: impl Disk + 'static) -> Self {
        let (db, disk) = (Database::default(), Box::new(disk));
        Self { state: Mutex::new(State { db, disk, buffers: Buffers::new(), loads: 0, changes: 0 }) }
    }

    /// Answers from the newest state. The question is put again whenever it lacked a file, or a
    /// change came in while it ran.
    pub fn ask<T>(&self, question: impl Fn(&Analysis) -> T) -> T {
        loop {
            let (analysis, loads) = {
                let state = self.state.lock();
                (Analysis { db: state.db.clone() }, state.loads)
            };
            let answer = salsa::Cancelled::catch(AssertUnwindSafe(|| question(&analysis)));
            drop(analysis);
            let mut state = self.state.lock();
            state.load_wanted();
            if let (Ok(answer), true) = (answer, state.loads == loads) {
                return answer;
            }
        }
    }

    /// Lets an unsaved text win over the disk, for the files that import it too.
    pub fn set_buffer(&self, path: &Path, source: Result<Arc<Source>, ReadError>) {
        let state = &mut *self.state.lock();
        let file = state.db.file(path);
        if state.buffers.insert(file.path(&state.db).to_owned(), source.clone()).is_none() {
            state.disk.note_buffer(path);
            state.loads += 1;
        }
        let has_changed = state.db.set_source(file, source);
        state.age(has_changed);
    }

    /// The same for a file that matters only if a query reads it. Says whether one has.
    pub fn offer_buffer(&self, path: &Path, source: Result<Arc<Source>, ReadError>) -> bool {
        let state = &mut *self.state.lock();
        state.buffers.insert(paths::normalize(path), source);
        let has_changed = state.reload(path);
        state.age(has_changed)
    }

    /// Makes `buffers` the only ones.
    pub fn set_buffers(&self, buffers: &Buffers) {
        let state = &mut *self.state.lock();
        let old = std::mem::replace(&mut state.buffers, buffers.clone());
        let paths = buffers.keys().chain(old.keys().filter(|path| !buffers.contains_key(*path)));
        let has_changed = paths.fold(false, |changed, path| state.reload(path) | changed);
        state.age(has_changed);
    }

    /// Goes back to the disk's text. With the last buffer, all that was learnt is let go.
    pub fn close_buffer(&self, path: &Path) {
        let state = &mut *self.state.lock();
        state.buffers.remove(&paths::normalize(path));
        if state.buffers.is_empty() {
            let locale = state.db.locale();
            state.start_afresh(Database::default());
            state.db.set_locale(locale);
            state.disk.forget();
        } else {
            state.reload(path);
        }
    }

    /// Reads again whatever lies at, under or over `paths`, since an editor may tell of a new file and
    /// not of its new folders. Says whether it differs. The empty path stands for all.
    pub fn refresh(&self, paths: &[PathBuf]) -> bool {
        let changed: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let over: HashSet<&Path> = paths.iter().flat_map(|path| path.ancestors()).collect();
        let is_under = |known: &Path| known.ancestors().chain([Path::new("")]).any(|path| changed.contains(path));
        self.refresh_where(is_under, |folder| is_under(folder) || over.contains(folder))
    }

    /// Reads again the files and the folders that are picked. Says whether any differs.
    pub fn refresh_where(&self, picks_file: impl Fn(&Path) -> bool, picks_folder: impl Fn(&Path) -> bool) -> bool {
        let state = &mut *self.state.lock();
        state.load_wanted();
        let db = &state.db;
        let files = db.files().into_iter().filter(|file| picks_file(file.path(db))).map(Wanted::File);
        let blobs = db.blobs().into_iter().filter(|blob| picks_file(blob.path(db))).map(Wanted::Blob);
        let folders = db.folders().into_iter().filter(|folder| picks_folder(folder.path(db))).map(Wanted::Folder);
        let media = db.all_media().into_iter().filter(|media| picks_file(media.path(db))).map(Wanted::Media);
        let touched: Vec<Wanted> = files.chain(blobs).chain(folders).chain(media).collect();
        let has_changed = touched.into_iter().fold(false, |changed, input| state.load(input) | changed);
        state.age(has_changed)
    }

    /// The folders that were listed, and those of the files that were asked for.
    pub fn folders_read(&self) -> HashSet<PathBuf> {
        let db = &self.state.lock().db;
        let (files, media) = (db.files().into_iter(), db.all_media().into_iter());
        let files = files.map(|file| file.path(db)).chain(media.map(|media| media.path(db)));
        let folders = db.folders().into_iter().map(|folder| folder.path(db).to_owned());
        files.filter_map(|path| path.parent()).map(Path::to_owned).chain(folders).collect()
    }

    pub fn set_locale(&self, locale: Locale) {
        self.state.lock().db.set_locale(locale);
    }

    pub fn locale(&self) -> Locale {
        self.state.lock().db.locale()
    }
}

impl State {
    /// Renews a database that has grown heavy, and passes on `has_changed`. Only a change may do that, since
    /// every [`Analysis::work`] is another afterwards.
    ///
    /// Salsa cannot be left to reclaim the items of older texts. It reuses only the last slot of its list, and
    /// a value that is still valid but is never interned again, such as an item of any other file, stays there.
    fn age(&mut self, has_changed: bool) -> bool {
        self.changes += usize::from(has_changed);
        let weight = self.db.weight() + self.changes * CHANGE_WEIGHT;
        let texts = || self.db.files().into_iter().map(|file| file.text(&self.db).len()).sum::<usize>();
        if has_changed && weight > LEAST_RENEWED && weight > MOST_GROWTH * texts() {
            self.start_afresh(self.db.renewed());
        }
        has_changed
    }

    fn start_afresh(&mut self, db: Database) {
        (self.db, self.changes) = (db, 0);
        self.loads += 1;
    }

    fn load_wanted(&mut self) {
        for input in self.db.take_wanted() {
            self.loads += u64::from(self.load(input));
        }
    }

    /// Says whether that changed a file that was asked for.
    fn reload(&mut self, path: &Path) -> bool {
        let has_changed = self.db.known_file(path).is_some_and(|file| self.load(Wanted::File(file)));
        self.loads += u64::from(has_changed);
        has_changed
    }

    fn load(&mut self, input: Wanted) -> bool {
        match input {
            Wanted::File(file) => {
                let path = file.path(&self.db);
                let source = self.buffers.get(path).cloned().unwrap_or_else(|| self.disk.read_file(path).map(Arc::new));
                self.db.set_source(file, source)
            }
            Wanted::Blob(blob) => {
                let contents = self.disk.read_bytes(blob.path(&self.db)).map(Arc::from);
                self.db.set_contents(blob, contents)
            }
            Wanted::Media(media) => {
                let facts = self.disk.read_media(media.path(&self.db), media.depth(&self.db));
                self.db.set_facts(media, facts)
            }
            Wanted::Folder(folder) => {
                let mut entries = self.disk.read_folder(folder.path(&self.db));
                if let Ok(entries) = &mut entries {
                    entries.sort();
                }
                self.db.set_entries(folder, entries)
            }
        }
    }
}
