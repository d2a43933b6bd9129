//! Every source of the workspace's folders, open or not.
//!
//! It has a database of its own, so that no keystroke ever waits for a query about a closed file.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;
use retablo_analysis::{Analysis, Buffers, Workspace};
use retablo_base::Locale;
use tokio::sync::watch;

use super::listing::{Listing, folders_to_watch};
use super::log;
use super::watcher::{SETTLE, watcher};
use crate::disk::EditorDisk;

/// Watches beyond those of the search, for what the sources read in folders that were not searched.
const MOST_OUTSIDE_WATCHES: usize = 32;

pub struct Index {
    /// Locked for a whole question, since each brings its own buffers.
    workspace: Mutex<Workspace>,
    roots: Mutex<Vec<PathBuf>>,
    locale: Mutex<Locale>,
    client_watches: AtomicBool,
    inbox: Inbox,
    /// Locked while changes are taken up.
    watches: Mutex<Watches>,
    outside_watches: Mutex<Watches>,
    listing: watch::Sender<Arc<Listing>>,
}

/// The paths that have changed since the index last looked. The empty path stands for all.
#[derive(Clone)]
struct Inbox {
    paths: Arc<Mutex<Vec<PathBuf>>>,
    bell: mpsc::SyncSender<()>,
}

#[derive(Default)]
struct Watches {
    watcher: Option<RecommendedWatcher>,
    folders: HashSet<PathBuf>,
}

impl Index {
    pub fn new() -> Arc<Self> {
        let (bell, rung) = mpsc::sync_channel(1);
        let index = Arc::new(Self {
            workspace: Mutex::new(Workspace::new(EditorDisk)),
            roots: Mutex::default(),
            locale: Mutex::default(),
            client_watches: AtomicBool::new(false),
            inbox: Inbox { paths: Arc::default(), bell },
            watches: Mutex::default(),
            outside_watches: Mutex::default(),
            listing: watch::Sender::default(),
        });
        let followed = Arc::downgrade(&index);
        thread::spawn(move || {
            for () in rung {
                thread::sleep(SETTLE);
                let Some(index) = followed.upgrade() else { return };
                index.catch_up();
            }
        });
        index
    }

    pub fn change_roots(&self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        let mut roots = self.roots.lock();
        roots.retain(|root| !removed.contains(root) && !added.contains(root));
        roots.extend(added);
        self.doubt_everything();
    }

    /// Whether someone else will call [`Self::note_changes`], so that the index needs no watches.
    pub fn set_client_watches(&self, watches: bool) {
        self.client_watches.store(watches, Ordering::Relaxed);
        self.doubt_everything();
    }

    pub fn set_locale(&self, locale: Locale) {
        *self.locale.lock() = locale;
    }

    pub fn note_changes(&self, paths: Vec<PathBuf>) {
        self.inbox.post(paths);
    }

    /// Has everything searched and read again.
    pub fn doubt_everything(&self) {
        self.inbox.post(vec![PathBuf::new()]);
    }

    /// Holds the newest listing, and wakes whenever the disk has changed an answer.
    pub fn changes(&self) -> watch::Receiver<Arc<Listing>> {
        self.listing.subscribe()
    }

    /// Blocks until every change that was noted has been taken up.
    pub fn catch_up(&self) -> Arc<Listing> {
        let mut watches = self.watches.lock();
        let paths = std::mem::take(&mut *self.inbox.paths.lock());
        let mut listing = self.listing.borrow().clone();
        if paths.is_empty() {
            return listing;
        }
        let mut is_news = self.workspace.lock().refresh(&paths);
        let roots = self.roots.lock().clone();
        let holds_a_root = |path: &Path| path.as_os_str().is_empty() || roots.iter().any(|root| root.starts_with(path));
        if paths.iter().any(|path| holds_a_root(path) || listing.is_outdated_by(path)) {
            let found = Listing::of(&roots);
            let unwatched = found.folders.iter().filter(|_| !self.client_watches.load(Ordering::Relaxed));
            watches.keep(folders_to_watch(unwatched, &found.sources), &paths, &self.inbox);
            is_news |= found != *listing;
            listing = Arc::new(found);
        }
        self.watch_outside(&listing);
        if is_news {
            self.listing.send_replace(listing.clone());
        }
        listing
    }

    /// Not every change outside the folders that were searched is told, so what lies there is read again.
    pub fn refresh_outside(&self, listing: &Listing) {
        let is_outside = |path: &Path| !path.ancestors().take(2).any(|folder| listing.folders.contains(folder));
        self.workspace.lock().refresh_where(is_outside, is_outside);
    }

    /// Watches what has been read there, and the place where a root that is missing would come back.
    pub fn watch_outside(&self, listing: &Listing) {
        let mut watches = self.outside_watches.lock();
        let mut folders = self.workspace.lock().folders_read();
        folders.extend(self.roots.lock().iter().cloned());
        let unsearched = |folder: &Path| !listing.folders.contains(folder);
        let nearest = folders
            .iter()
            .filter(|folder| unsearched(folder))
            .filter_map(|folder| folder.ancestors().find(|above| above.is_dir()));
        let nearest: BTreeSet<&Path> = nearest.filter(|folder| unsearched(folder)).collect();
        let wanted: Vec<PathBuf> = nearest.into_iter().take(MOST_OUTSIDE_WATCHES).map(Path::to_owned).collect();
        watches.keep(wanted.iter().cloned().collect(), &wanted, &self.inbox);
    }

    /// Answers as if `buffers` were all that the editor has open.
    pub fn ask<T>(&self, buffers: &Buffers, question: impl Fn(&Analysis) -> T) -> T {
        let (workspace, locale) = (self.workspace.lock(), *self.locale.lock());
        workspace.set_locale(locale);
        workspace.set_buffers(buffers);
        workspace.ask(question)
    }
}

impl Inbox {
    fn post(&self, paths: Vec<PathBuf>) {
        if !paths.is_empty() {
            self.paths.lock().extend(paths);
            // If it is full, it has been rung already.
            let _ = self.bell.try_send(());
        }
    }
}

impl Watches {
    /// A folder that is among `changed`, or under one, may be another of the same name, and is watched anew.
    fn keep(&mut self, wanted: HashSet<PathBuf>, changed: &[PathBuf], inbox: &Inbox) {
        if self.watcher.is_none() && !wanted.is_empty() {
            let inbox = inbox.clone();
            let started = watcher(move |paths| inbox.post(paths));
            self.watcher = started.inspect_err(|error| log(&format!("closed files are not followed: {error}"))).ok();
        }
        let Some(watcher) = &mut self.watcher else { return };
        let changed: HashSet<&Path> = changed.iter().map(PathBuf::as_path).collect();
        // It may have gone with its folder.
        self.folders.difference(&wanted).for_each(|folder| drop(watcher.unwatch(folder)));
        for folder in &wanted {
            let is_new = !self.folders.contains(folder);
            if is_new || folder.ancestors().any(|above| changed.contains(above)) {
                let is_watched = watcher.watch(folder, RecursiveMode::NonRecursive).is_ok();
                // Something may have arrived between the search and the watch.
                if is_watched && is_new {
                    inbox.post(vec![folder.clone()]);
                }
            }
        }
        self.folders = wanted;
    }
}
