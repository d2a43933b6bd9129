//! Reading a streamed document, once for each stamp, and making ready what it plays.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use retablo_analysis::{Checked, Disk, Document, Stamped, Unreadable, Workspace};
use retablo_base::{
    Cancel, Cancelled, Entry, Halt, Inventory, Locale, MediaDepth, MediaFacts, Packed, ReadError, Showing, Source, Work,
};

use super::next_edition;
use super::scratch::Scratch;
use crate::disk::SystemDisk;

/// One version of a streamed document, as a player takes it up.
pub struct Opened {
    pub edition: u64,
    /// Its text is that of the source that it holds, or else empty.
    pub checked: Checked,
    pub inventory: Inventory,
    pub work: Option<Arc<dyn Work>>,
    pub project: Option<Project>,
}

/// The sources that a document holds, unpacked for as long as this lasts. They see no other file.
pub struct Project {
    pub workspace: Workspace,
    pub document: Document,
    _folder: Scratch,
}

/// Keeps the newest version of one document. A newer stamp cancels the reading of an older one.
#[derive(Default)]
pub struct Opener(Mutex<Option<Arc<Reading>>>);

struct Reading {
    stamped: Stamped,
    cancel: Cancel,
    result: OnceLock<Result<Result<Arc<Opened>, Unreadable>, Cancelled>>,
}

impl Opener {
    /// Blocks while the document is read. `None` unless it is streamed.
    pub fn open(&self, workspace: &Workspace, document: &Document) -> Option<Result<Arc<Opened>, Unreadable>> {
        while document.is_streamed() {
            let reading = self.newest(workspace, document)?;
            if let Ok(opened) = reading.result.get_or_init(|| open(&reading.stamped, &reading.cancel)) {
                return Some(opened.clone());
            }
        }
        None
    }

    fn newest(&self, workspace: &Workspace, document: &Document) -> Option<Arc<Reading>> {
        let mut newest = self.0.lock();
        let stamped = workspace.ask(|analysis| analysis.stamped(document))?;
        if let Some(older) = newest.take_if(|reading| reading.stamped != stamped) {
            older.cancel.cancel();
        }
        let start = || Arc::new(Reading { stamped, cancel: Cancel::default(), result: OnceLock::new() });
        Some(newest.get_or_insert_with(start).clone())
    }
}

pub fn open(stamped: &Stamped, cancel: &Cancel) -> Result<Result<Arc<Opened>, Unreadable>, Cancelled> {
    match stamped.read(cancel)? {
        Ok(inventory) => stamped.settle(Opened::new(inventory, stamped.locale(), cancel).map(Arc::new)),
        Err(unreadable) => Ok(Err(unreadable)),
    }
}

impl Opened {
    fn new(inventory: Inventory, locale: Locale, cancel: &Cancel) -> Result<Self, Halt> {
        let (mut checked, mut work, mut project) = (Checked::without_text(&inventory.diagnostics), None, None);
        match &inventory.showing {
            Some(Showing::Work(own)) => work = Some(own.clone()),
            Some(Showing::Project(packed)) => {
                let Project { workspace, document, .. } = &*project.insert(Project::unpack(&**packed, locale, cancel)?);
                let (inner, played) = workspace.ask(|analysis| (analysis.check(document), analysis.work(document)));
                let name = document.path().file_name().unwrap_or_default().display();
                let inner = inner.map_err(|unreadable| io::Error::other(format!("{name}: {}", unreadable.reason)))?;
                let diagnostics = inventory.diagnostics.iter().chain(&*inner.diagnostics).cloned().collect();
                (checked, work) = (Checked { source: inner.source, diagnostics }, played);
            }
            None => {}
        }
        Ok(Self { edition: next_edition(), checked, inventory, work, project })
    }
}

impl Project {
    fn unpack(packed: &dyn Packed, locale: Locale, cancel: &Cancel) -> Result<Self, Halt> {
        let folder = Scratch::new()?;
        let source = packed.unpack(&folder.path(), cancel)?;
        let document = Document::from_path(&source).ok_or_else(|| io::Error::other("it holds no source"))?;
        let workspace = Workspace::new(Confined(folder.path()));
        workspace.set_locale(locale);
        Ok(Self { workspace, document, _folder: folder })
    }
}

/// A disk with nothing on it but one folder, so that a stranger's source cannot show the user's files.
struct Confined(PathBuf);

impl Confined {
    /// `path` is normal, as all of the database's are.
    fn disk(&self, path: &Path) -> Result<SystemDisk, ReadError> {
        if path.starts_with(&self.0) { Ok(SystemDisk) } else { Err(ReadError::Missing) }
    }
}

impl Disk for Confined {
    fn read_file(&mut self, path: &Path) -> Result<Source, ReadError> {
        self.disk(path)?.read_file(path)
    }

    fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, ReadError> {
        self.disk(path)?.read_bytes(path)
    }

    fn read_folder(&mut self, path: &Path) -> Result<Vec<Entry>, ReadError> {
        self.disk(path)?.read_folder(path)
    }

    fn read_media(&mut self, path: &Path, depth: MediaDepth) -> Result<MediaFacts, ReadError> {
        self.disk(path)?.read_media(path, depth)
    }
}
