//! A workspace that is kept live: it follows the disk, remembers runs and announces changes.
//! The language server and the preview share one.

mod findings;
mod index;
mod listing;
mod player;
mod scaling;
mod scratch;
mod sounds;
mod streamed;
mod survey;
mod thumbnail;
mod watcher;
mod workers;

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, mpsc};

use parking_lot::Mutex;
use retablo_analysis::{Document, Workspace};
use tokio::sync::watch;

pub use self::findings::Findings;
pub use self::index::Index;
pub use self::listing::{Listing, MOST_ENTRIES, MOST_SOURCES, folders_to_watch};
pub use self::player::{Outcome, Player, Take};
pub use self::scaling::{enlarged, shrunk};
pub use self::scratch::Scratch;
pub use self::sounds::{broken_sounds, score};
pub use self::streamed::{Opened, open};
pub use self::survey::{Cell, SURVEY_SEEDS};
pub use self::thumbnail::Thumbnail;
use self::watcher::{Links, WatchedDisk};
pub use self::workers::{Crew, INTERNAL_ERROR, guarded, on_worker, runtime};
use crate::sheet::GATE;

pub struct Studio {
    pub workspace: Workspace,
    players: Mutex<HashMap<Document, Arc<Player>>>,
    glanced: Mutex<Option<(Document, Arc<Player>)>>,
    findings: Mutex<HashMap<Document, Findings>>,
    idle_seeds: AtomicU32,
    changed_on_disk: mpsc::Sender<Vec<PathBuf>>,
    changes: watch::Sender<()>,
    seed_changes: watch::Sender<()>,
}

impl Studio {
    pub fn new() -> Arc<Self> {
        let (changed_on_disk, received) = mpsc::channel();
        let links = Arc::<Links>::default();
        let studio = Arc::new(Self {
            workspace: Workspace::new(WatchedDisk::new(changed_on_disk.clone(), links.clone())),
            players: Mutex::default(),
            glanced: Mutex::default(),
            findings: Mutex::default(),
            idle_seeds: AtomicU32::new(SURVEY_SEEDS),
            changed_on_disk,
            changes: watch::Sender::new(()),
            seed_changes: watch::Sender::new(()),
        });
        watcher::follow(received, links, Arc::downgrade(&studio));
        studio
    }

    /// What the editor has seen change. On a shared or mounted folder, it may be the only one that is told.
    pub fn note_changes(&self, paths: Vec<PathBuf>) {
        let _ = self.changed_on_disk.send(paths);
    }

    /// Wakes after each [`Self::announce`]. A slow listener sees several as one.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    /// Says that some answer may have changed.
    pub fn announce(&self) {
        GATE.hush();
        self.changes.send_replace(());
    }

    /// Wakes when a pane turns to another seed. Panes must not listen: two with different seeds
    /// would wake each other for ever.
    pub fn seed_changes(&self) -> watch::Receiver<()> {
        self.seed_changes.subscribe()
    }

    pub fn announce_seed(&self) {
        self.seed_changes.send_replace(());
    }

    pub fn player(&self, document: &Document) -> Arc<Player> {
        self.players.lock().entry(document.clone()).or_insert_with(|| Arc::new(Player::new(document.clone()))).clone()
    }

    /// A player for a passing look. If the document has none of its own, only the last such is kept.
    pub fn glance(&self, document: &Document) -> Arc<Player> {
        if let Some(player) = self.players.lock().get(document) {
            return player.clone();
        }
        let mut glanced = self.glanced.lock();
        if let Some((_, player)) = glanced.take_if(|(last, _)| last != document) {
            player.stop();
        }
        glanced.get_or_insert_with(|| (document.clone(), Arc::new(Player::new(document.clone())))).1.clone()
    }

    /// How many seeds of a prop to try while the editor is idle.
    pub fn idle_seeds(&self) -> u32 {
        self.idle_seeds.load(Ordering::Relaxed)
    }

    pub fn set_idle_seeds(&self, count: u32) {
        self.idle_seeds.store(count, Ordering::Relaxed);
    }

    /// What the editor was last told of a document's runs.
    pub fn findings(&self, document: &Document) -> Option<Findings> {
        self.findings.lock().get(document).cloned()
    }

    pub fn set_findings(&self, document: &Document, findings: Findings) {
        self.findings.lock().insert(document.clone(), findings);
    }

    /// Stops and drops a document's runs.
    pub fn release(&self, document: &Document) {
        self.findings.lock().remove(document);
        if let Some(player) = self.players.lock().remove(document) {
            player.stop();
        }
    }
}

/// A number that nothing else has had, by which a pane tells whether it has seen a thing before.
fn next_edition() -> u64 {
    static EDITIONS: AtomicU64 = AtomicU64::new(1);
    EDITIONS.fetch_add(1, Ordering::Relaxed)
}

/// `eprintln!` would panic once the editor has closed that pipe.
fn log(line: &str) {
    let _ = writeln!(io::stderr(), "retablo: {line}");
}
