//! Following the disk. Only the folders that queries have read from are watched, each alone.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;
use retablo_analysis::Disk;
use retablo_base::{Entry, MediaDepth, MediaFacts, ReadError, Source, paths};

use super::{Studio, log};
use crate::disk::EditorDisk;

/// Many programs empty a file and then fill it. This wait keeps the empty state from showing.
pub const SETTLE: Duration = Duration::from_millis(40);

/// Links may form a loop.
const LONGEST_CHAIN: usize = 8;

/// Each path that was read through a link, with a name under which a change to it may be reported.
pub type Links = Mutex<HashSet<(PathBuf, PathBuf)>>;

pub struct WatchedDisk {
    changes: Sender<Vec<PathBuf>>,
    watcher: Option<RecommendedWatcher>,
    links: Arc<Links>,
    /// What the user opened. If a folder above one of these moves, so does all that it reads.
    opened: HashSet<PathBuf>,
    warned: bool,
}

impl WatchedDisk {
    pub fn new(changes: Sender<Vec<PathBuf>>, links: Arc<Links>) -> Self {
        Self { changes, watcher: None, links, opened: HashSet::new(), warned: false }
    }

    /// Watches before reading, so that no change falls between the two. For a folder that does
    /// not exist yet, it watches the one in which it would appear. A folder is not told when one
    /// above it moves, so those on the way from what was opened are watched too.
    fn watch(&mut self, folder: &Path) {
        let mut folders = folder.ancestors().skip_while(|folder| !folder.is_dir());
        let Some(nearest) = folders.next() else { return };
        // Without an editor, what was opened is what is read first.
        if self.opened.is_empty() {
            self.opened.insert(folder.to_owned());
        }
        let on_the_way = folders.take_while(|above| !self.leads_to_opened(above));
        for folder in on_the_way.chain([nearest]).collect::<Vec<_>>() {
            if let Err(error) = self.try_watch(folder)
                && !std::mem::replace(&mut self.warned, true)
            {
                log(&format!("changes in {} will not be noticed: {error}", folder.display()));
            }
        }
    }

    fn watch_file(&mut self, path: &Path) {
        self.watch(path.parent().unwrap_or(path));
        self.watch_links(path);
    }

    /// Watches each link on the way to `path`, which may be pointed elsewhere, and the place that it
    /// leads to, which need not exist.
    fn watch_links(&mut self, path: &Path) {
        let mut name = path.to_owned();
        for _ in 0..LONGEST_CHAIN {
            let Some((folder, other_name)) = self.through_first_link(&name) else { return };
            self.watch(&folder);
            self.watch(other_name.parent().unwrap_or(&other_name));
            self.links.lock().insert((path.to_owned(), other_name.clone()));
            name = other_name;
        }
    }

    /// The link's folder, and the name that `path` has beyond it. One above what was opened does not count.
    fn through_first_link(&self, path: &Path) -> Option<(PathBuf, PathBuf)> {
        let on_the_way = path.ancestors().take_while(|&above| above == path || !self.leads_to_opened(above));
        let link = on_the_way.filter(|above| above.is_symlink()).last()?;
        let (folder, rest) = (link.parent()?, path.strip_prefix(link).ok()?);
        let target = dunce::canonicalize(folder).ok()?.join(link.read_link().ok()?);
        Some((folder.to_owned(), paths::normalize(&target.join(rest))))
    }

    fn leads_to_opened(&self, folder: &Path) -> bool {
        self.opened.iter().any(|opened| opened.starts_with(folder))
    }

    fn try_watch(&mut self, folder: &Path) -> notify::Result<()> {
        let watcher = match &mut self.watcher {
            Some(watcher) => watcher,
            None => {
                let changes = self.changes.clone();
                self.watcher.insert(watcher(move |paths| drop(changes.send(paths)))?)
            }
        };
        watcher.watch(folder, RecursiveMode::NonRecursive)
    }
}

impl Disk for WatchedDisk {
    fn read_file(&mut self, path: &Path) -> Result<Source, ReadError> {
        self.watch_file(path);
        EditorDisk.read_file(path)
    }

    fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, ReadError> {
        self.watch_file(path);
        EditorDisk.read_bytes(path)
    }

    fn read_folder(&mut self, path: &Path) -> Result<Vec<Entry>, ReadError> {
        self.watch(path);
        self.watch_links(path);
        EditorDisk.read_folder(path)
    }

    fn read_media(&mut self, path: &Path, depth: MediaDepth) -> Result<MediaFacts, ReadError> {
        self.watch_file(path);
        EditorDisk.read_media(path, depth)
    }

    fn note_buffer(&mut self, path: &Path) {
        self.opened.insert(path.to_owned());
    }

    fn forget(&mut self) {
        self.watcher = None;
        self.links.lock().clear();
        self.opened.clear();
    }
}

/// Refreshes the studio on each change, for as long as it lives.
pub fn follow(changes: Receiver<Vec<PathBuf>>, links: Arc<Links>, studio: Weak<Studio>) {
    thread::spawn(move || {
        while let Ok(mut paths) = changes.recv() {
            thread::sleep(SETTLE);
            paths.extend(changes.try_iter().flatten());
            paths.sort();
            paths.dedup();
            let is_changed = |target: &PathBuf| paths.iter().any(|path| target.starts_with(path));
            let linked: Vec<_> =
                links.lock().iter().filter(|(_, to)| is_changed(to)).map(|(at, _)| at.clone()).collect();
            paths.extend(linked);
            let Some(studio) = studio.upgrade() else { return };
            if studio.workspace.refresh(&paths) {
                studio.announce();
            }
        }
    });
}

/// One that tells of the paths that change. The empty path stands for all.
pub fn watcher(tell: impl Fn(Vec<PathBuf>) + Send + 'static) -> notify::Result<RecommendedWatcher> {
    notify::recommended_watcher(move |event: notify::Result<Event>| match event {
        // Events were lost.
        Ok(event) if event.need_rescan() => tell(vec![PathBuf::new()]),
        // Reading is an event too, and answering it would never end.
        Ok(event) if !event.kind.is_access() => tell(event.paths),
        _ => {}
    })
}
