//! The mutable side of the database: unsaved buffers, and the disk behind them.

use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use retablo_base::{Database, Db, Entry, Locale, ReadError, Source, Wanted};

use crate::Analysis;

/// Where files come from when no buffer stands in for them.
pub trait Disk: Send {
    fn read_file(&mut self, path: &Path) -> Result<Source, ReadError>;

    /// A binary document, within [`retablo_base::limits::BINARY_BYTES`].
    fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, ReadError>;

    /// In any order.
    fn read_folder(&mut self, path: &Path) -> Result<Vec<Entry>, ReadError>;

    /// A buffer now stands in for this file, so it will not be read.
    fn note_buffer(&mut self, _path: &Path) {}

    /// Nothing that was read matters any more.
    fn forget(&mut self) {}
}

/// Shared between threads. A change waits for running queries to unwind, so it must never be
/// made from inside [`Workspace::ask`].
pub struct Workspace {
    state: Mutex<State>,
}

struct State {
    db: Database,
    disk: Box<dyn Disk>,
    buffers: HashSet<PathBuf>,
    /// Counts the times that pending inputs were filled, which outdates any answer under way.
    loads: u64,
}

impl Workspace {
    pub fn new(disk: impl Disk + 'static) -> Self {
        let state = State { db: Database::default(), disk: Box::new(disk), buffers: HashSet::new(), loads: 0 };
        Self { state: Mutex::new(state) }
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
        if state.buffers.insert(file.path(&state.db).to_owned()) {
            state.disk.note_buffer(path);
            state.loads += 1;
        }
        state.db.set_source(file, source);
    }

    /// Goes back to the disk's text. With the last buffer, all that was learnt is let go.
    pub fn close_buffer(&self, path: &Path) {
        let state = &mut *self.state.lock();
        let file = state.db.file(path);
        state.buffers.remove(file.path(&state.db));
        if state.buffers.is_empty() {
            let locale = state.db.locale();
            state.db = Database::default();
            state.db.set_locale(locale);
            state.disk.forget();
            state.loads += 1;
        } else {
            state.load(Wanted::File(file));
        }
    }

    /// Reads again whatever lies at, under or directly over `paths`. Says whether it differs.
    pub fn refresh(&self, paths: &[PathBuf]) -> bool {
        let state = &mut *self.state.lock();
        state.load_wanted();
        let is_under = |known: &Path| paths.iter().any(|path| known.starts_with(path));
        let is_over = |known: &Path| paths.iter().any(|path| path.parent() == Some(known));
        let db = &state.db;
        let files = db.files().into_iter().filter(|file| is_under(file.path(db))).map(Wanted::File);
        let blobs = db.blobs().into_iter().filter(|blob| is_under(blob.path(db))).map(Wanted::Blob);
        let folders = db.folders().into_iter().filter(|folder| is_under(folder.path(db)) || is_over(folder.path(db)));
        let touched: Vec<Wanted> = files.chain(blobs).chain(folders.map(Wanted::Folder)).collect();
        touched.into_iter().fold(false, |changed, input| state.load(input) | changed)
    }

    pub fn set_locale(&self, locale: Locale) {
        self.state.lock().db.set_locale(locale);
    }
}

impl State {
    fn load_wanted(&mut self) {
        for input in self.db.take_wanted() {
            self.loads += u64::from(self.load(input));
        }
    }

    fn load(&mut self, input: Wanted) -> bool {
        match input {
            Wanted::File(file) if self.buffers.contains(file.path(&self.db)) => false,
            Wanted::File(file) => {
                let source = self.disk.read_file(file.path(&self.db)).map(Arc::new);
                self.db.set_source(file, source)
            }
            Wanted::Blob(blob) => {
                let contents = self.disk.read_bytes(blob.path(&self.db)).map(Arc::from);
                self.db.set_contents(blob, contents)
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
