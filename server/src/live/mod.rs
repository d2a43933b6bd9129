//! A workspace that is kept live: it follows the disk, remembers runs and announces changes.
//! The language server and the preview share one.

mod findings;
mod index;
mod listing;
mod player;
mod scratch;
mod sounds;
mod streamed;
mod survey;
mod thumbnail;
mod watcher;

use std::collections::HashMap;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};

use parking_lot::Mutex;
use retablo_analysis::{Document, Workspace};
use retablo_base::limits;
use tokio::runtime::Runtime;
use tokio::sync::watch;

pub use self::findings::Findings;
pub use self::index::Index;
pub use self::listing::{Listing, MOST_ENTRIES, MOST_SOURCES};
pub use self::player::{Outcome, Player, Take};
pub use self::scratch::Scratch;
pub use self::sounds::{broken_sounds, score};
pub use self::streamed::{Opened, open};
pub use self::survey::{Cell, SURVEY_SEEDS};
pub use self::thumbnail::{Thumbnail, shrunk};
use self::watcher::{Links, WatchedDisk};
use crate::sheet::GATE;

pub struct Studio {
    pub workspace: Workspace,
    players: Mutex<HashMap<Document, Arc<Player>>>,
    glanced: Mutex<Option<(Document, Arc<Player>)>>,
    findings: Mutex<HashMap<Document, Findings>>,
    idle_seeds: AtomicU32,
    changes: watch::Sender<()>,
    seed_changes: watch::Sender<()>,
}

impl Studio {
    pub fn new() -> Arc<Self> {
        let (events, received) = mpsc::channel();
        let links = Arc::<Links>::default();
        let studio = Arc::new(Self {
            workspace: Workspace::new(WatchedDisk::new(events, links.clone())),
            players: Mutex::default(),
            glanced: Mutex::default(),
            findings: Mutex::default(),
            idle_seeds: AtomicU32::new(SURVEY_SEEDS),
            changes: watch::Sender::new(()),
            seed_changes: watch::Sender::new(()),
        });
        watcher::follow(received, links, Arc::downgrade(&studio));
        studio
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

/// A runtime whose blocking threads have the stack that queries need.
pub fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(limits::STACK_BYTES).build()
}

/// What is shown when retablo itself fails on a text. The panic's own words go to stderr.
pub const INTERNAL_ERROR: &str = "retablo failed on this text, which is a bug in retablo; the file is unharmed";

/// `eprintln!` would panic once the editor has closed that pipe.
fn log(line: &str) {
    let _ = writeln!(io::stderr(), "retablo: {line}");
}

/// `None` if `work` panicked.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Runs `work` off the thread that reads messages. `None` if it panicked.
pub async fn on_worker<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    tokio::task::spawn_blocking(work).await.ok()
}
