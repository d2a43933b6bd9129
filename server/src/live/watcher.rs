//! Following the disk. Only the folders that queries have read from are watched, each alone.

use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use retablo_analysis::Disk;
use retablo_base::{Entry, ReadError, Source};

use super::Studio;
use crate::disk::SystemDisk;

/// Many programs empty a file and then fill it. This wait keeps the empty state from showing.
const SETTLE: Duration = Duration::from_millis(40);

pub struct WatchedDisk {
    events: Sender<notify::Result<Event>>,
    watcher: Option<RecommendedWatcher>,
    warned: bool,
}

impl WatchedDisk {
    pub fn new(events: Sender<notify::Result<Event>>) -> Self {
        Self { events, watcher: None, warned: false }
    }

    /// Watches before reading, so that no change falls between the two. For a folder that does
    /// not exist yet, it watches the one in which it would appear.
    fn watch(&mut self, folder: &Path) {
        let Some(folder) = folder.ancestors().find(|folder| folder.is_dir()) else { return };
        if let Err(error) = self.try_watch(folder)
            && !std::mem::replace(&mut self.warned, true)
        {
            eprintln!("retablo: changes in {} will not be noticed: {error}", folder.display());
        }
    }

    fn try_watch(&mut self, folder: &Path) -> notify::Result<()> {
        let watcher = match &mut self.watcher {
            Some(watcher) => watcher,
            None => self.watcher.insert(notify::recommended_watcher(self.events.clone())?),
        };
        watcher.watch(folder, RecursiveMode::NonRecursive)
    }
}

impl Disk for WatchedDisk {
    fn read_file(&mut self, path: &Path) -> Result<Source, ReadError> {
        self.watch(path.parent().unwrap_or(path));
        SystemDisk.read_file(path)
    }

    fn read_folder(&mut self, path: &Path) -> Result<Vec<Entry>, ReadError> {
        self.watch(path);
        SystemDisk.read_folder(path)
    }

    fn forget(&mut self) {
        self.watcher = None;
    }
}

/// Refreshes the studio on each event, for as long as it lives.
pub fn follow(events: Receiver<notify::Result<Event>>, studio: Weak<Studio>) {
    thread::spawn(move || {
        while let Ok(first) = events.recv() {
            let mut paths = changed_paths(first);
            if paths.is_empty() {
                continue;
            }
            thread::sleep(SETTLE);
            paths.extend(events.try_iter().flat_map(changed_paths));
            paths.sort();
            paths.dedup();
            let Some(studio) = studio.upgrade() else { return };
            if studio.workspace.refresh(&paths) {
                studio.announce();
            }
        }
    });
}

fn changed_paths(event: notify::Result<Event>) -> Vec<PathBuf> {
    match event {
        // Events were lost. The empty path is a prefix of every other.
        Ok(event) if event.need_rescan() => vec![PathBuf::new()],
        // Reading is an event too, and answering it would never end.
        Ok(event) if !event.kind.is_access() => event.paths,
        _ => Vec::new(),
    }
}
