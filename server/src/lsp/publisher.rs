//! Pushes diagnostics, in two tiers. What queries find goes out at once; what a run finds is
//! merged in when the run ends. Once the typing pauses, a prop's other seeds are tried too, a
//! film's sounds are read, and the closed files are checked.
//!
//! One task publishes everything, so no list can overtake a newer one.

use std::collections::HashMap;
use std::sync::Arc;

use retablo_analysis::Document;
use retablo_base::{Cancel, Diagnostic};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::{self as lsp, MessageType, Uri};

use super::backend::Backend;
use super::carry::carried;
use super::client_profile::ClientProfile;
use super::closed_files::ClosedFiles;
use super::documents::{Documents, Open};
use super::runs::Runs;
use super::settings::Settings;
use super::{TYPING_PAUSE, convert, uris};
use crate::live::{
    Findings, INTERNAL_ERROR, Listing, MOST_ENTRIES, MOST_SOURCES, Player, Studio, broken_sounds, guarded, on_worker,
    score,
};

struct Publisher {
    client: Client,
    studio: Arc<Studio>,
    documents: Arc<Documents>,
    profile: ClientProfile,
    shown: HashMap<Uri, Shown>,
    runs: Runs,
    idle: IdleCheck,
    closed: ClosedFiles,
    listing: Arc<Listing>,
    settings: watch::Receiver<Settings>,
}

/// Goes through the open documents one at a time, since each takes every core.
struct IdleCheck {
    starts: Instant,
    /// The one edited last comes last.
    waiting: Vec<Open>,
    running: JoinSet<Option<(Uri, Findings)>>,
    cancel: Cancel,
}

struct Shown {
    document: Document,
    opening: u64,
    version: Option<i32>,
    diagnostics: Vec<lsp::Diagnostic>,
}

pub fn start(backend: &Backend) {
    let (client, studio, documents) = (backend.client.clone(), backend.studio.clone(), backend.documents.clone());
    let (profile, settings) = (backend.profile(), backend.settings.subscribe());
    let (mut changes, mut seeds, mut disk) = (studio.changes(), studio.seed_changes(), backend.index.changes());
    let mut companions = documents.unread_changes();
    let (shown, runs, idle) =
        (HashMap::new(), Runs::new(studio.clone(), documents.clone()), IdleCheck::new(Vec::new()));
    let closed = ClosedFiles::new(client.clone(), backend.index.clone(), documents.clone(), profile);
    let listing = Arc::default();
    let mut publisher = Publisher { client, studio, documents, profile, shown, runs, idle, closed, listing, settings };
    tokio::spawn(async move {
        loop {
            let has_idle_work = publisher.idle.running.is_empty() && !publisher.idle.waiting.is_empty();
            tokio::select! {
                biased;
                _ = changes.changed() => publisher.publish_all().await,
                _ = seeds.changed() => publisher.publish_all().await,
                Some((uri, found)) = publisher.runs.next() => {
                    publisher.merge(&uri, found, |old, new| Findings { on_show: new.on_show, ..old }).await;
                }
                Some(ended) = publisher.idle.running.join_next() => {
                    if let Ok(Some((uri, found))) = ended {
                        publisher.merge(&uri, found, |old, new| Findings { on_show: old.on_show, ..new }).await;
                    }
                }
                Ok(()) = disk.changed() => {
                    let listing = disk.borrow().clone();
                    publisher.take_up(listing).await;
                }
                Ok(()) = companions.changed() => {
                    publisher.closed.start_over(publisher.closed_files(), Instant::now() + TYPING_PAUSE).await;
                }
                () = sleep_until(publisher.idle.starts), if has_idle_work => publisher.check_next(),
                checked = publisher.closed.next() => publisher.closed.publish(checked).await,
            }
        }
    });
}

impl IdleCheck {
    fn new(waiting: Vec<Open>) -> Self {
        Self { starts: Instant::now() + TYPING_PAUSE, waiting, running: JoinSet::new(), cancel: Cancel::default() }
    }
}

impl Publisher {
    /// Any document may import the one that changed. Those that do not are answered from memory.
    async fn publish_all(&mut self) {
        let open = self.documents.all();
        self.idle.cancel.cancel();
        self.closed.interrupt();
        self.idle = IdleCheck::new(open.iter().rev().cloned().collect());
        let is_open = |shown: &Shown| open.iter().any(|open| open.opening == shown.opening);
        let closed: Vec<_> = self.shown.extract_if(|_, shown| !is_open(shown)).collect();
        let listing = self.closed_files();
        for (uri, shown) in closed {
            self.closed.adopt(shown.document, uri, shown.diagnostics, &listing).await;
        }
        for open in &open {
            self.closed.release(&open.document, &open.uri).await;
            self.publish(open).await;
        }
        // The lists go out before a run takes the other core.
        tokio::task::yield_now().await;
        self.closed.start_over(listing, self.idle.starts).await;
        self.runs.start_round(open);
    }

    /// Those whose diagnostics are wanted.
    fn closed_files(&self) -> Arc<Listing> {
        if self.settings.borrow().closed_files { self.listing.clone() } else { Arc::default() }
    }

    async fn take_up(&mut self, listing: Arc<Listing>) {
        if listing.is_cut && !self.listing.is_cut {
            let message = format!(
                "retablo looks at no more than {MOST_SOURCES} sources among {MOST_ENTRIES} files, and this workspace \
                 has more. A rename may miss the rest; open a smaller folder, or list the others in .gitignore."
            );
            self.client.show_message(MessageType::WARNING, message).await;
        }
        self.listing = listing;
        self.closed.start_over(self.closed_files(), self.idle.starts).await;
    }

    fn check_next(&mut self) {
        if let Some(open) = self.idle.waiting.pop().filter(|open| self.documents.get(&open.uri).is_some()) {
            let (studio, player) = (self.studio.clone(), self.studio.player(&open.document));
            let cancel = self.idle.cancel.clone();
            self.idle.running.spawn_blocking(move || {
                read_sounds(&studio, &open, &cancel).unwrap_or_else(|| try_seeds(&studio, &player, open, &cancel))
            });
        }
    }

    /// `combine` takes the old findings and the new, both moved to the text that is open now.
    async fn merge(&mut self, uri: &Uri, found: Findings, combine: fn(Findings, Findings) -> Findings) {
        let Some(open) = self.documents.get(uri) else { return };
        let Some(source) = &open.source else { return };
        let old = self.findings(&open).unwrap_or_else(|| Findings::none(source.clone()));
        let before = old.merged();
        let findings = combine(old, carried(found, source));
        let is_news = findings.merged() != before;
        self.studio.set_findings(&open.document, findings);
        if is_news {
            self.publish(&open).await;
        }
    }

    /// They are stored again at each version, so that two edits far apart never count as one.
    fn findings(&self, open: &Open) -> Option<Findings> {
        let findings = carried(self.studio.findings(&open.document)?, open.source.as_ref()?);
        self.studio.set_findings(&open.document, findings.clone());
        Some(findings)
    }

    async fn publish(&mut self, open: &Open) {
        let from_running = self.findings(open).map(|findings| findings.merged()).unwrap_or_default();
        let from_running: Vec<Diagnostic> = from_running.into_iter().map(|(diagnostic, _)| diagnostic).collect();
        let blank =
            Shown { document: open.document.clone(), opening: open.opening, version: None, diagnostics: Vec::new() };
        let shown = self.shown.entry(open.uri.clone()).or_insert(blank);
        let (studio, asked, profile) = (self.studio.clone(), open.clone(), self.profile);
        let listed = on_worker(move || list(&studio, &asked, &from_running, profile)).await;
        let listed = listed.unwrap_or_else(|| Some(vec![convert::whole_file_error(INTERNAL_ERROR)]));
        let Some(mut diagnostics) = listed else { return };
        self.documents.respell_related(&mut diagnostics);
        if shown.version != Some(open.version) || shown.diagnostics != diagnostics {
            (shown.version, shown.diagnostics) = (Some(open.version), diagnostics.clone());
            self.client.publish_diagnostics(open.uri.clone(), diagnostics, shown.version).await;
        }
    }
}

/// `None` if the document has changed again, which brings another round.
fn list(
    studio: &Studio,
    open: &Open,
    from_running: &[Diagnostic],
    profile: ClientProfile,
) -> Option<Vec<lsp::Diagnostic>> {
    studio.workspace.ask(|analysis| {
        open.is_current(analysis).then(|| {
            if analysis.is_foreign(&open.document) || uris::is_revision(&open.uri) {
                return Vec::new();
            }
            convert::diagnostics(analysis, &open.document, &open.uri, from_running, profile)
        })
    })
}

/// `None` if it is no film, and `Some(None)` if an edit has stopped it.
fn read_sounds(studio: &Studio, open: &Open, cancel: &Cancel) -> Option<Option<(Uri, Findings)>> {
    let document = &open.document;
    let (score, source) =
        studio.workspace.ask(|analysis| score(analysis, document).zip(analysis.source(document).ok()))?;
    let sounds = broken_sounds(Some(&score), cancel).ok();
    Some(sounds.map(|sounds| (open.uri.clone(), Findings { sounds, ..Findings::none(source) })))
}

fn try_seeds(studio: &Studio, player: &Player, open: Open, cancel: &Cancel) -> Option<(Uri, Findings)> {
    let tried = guarded(|| player.try_seeds(&studio.workspace, &player.on_show(), studio.idle_seeds(), cancel));
    let findings = match tried.unwrap_or(Ok(None)).ok()? {
        Some(findings) => findings,
        None => Findings::none(open.source?),
    };
    Some((open.uri, findings))
}
