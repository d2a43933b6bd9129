//! The diagnostics of the workspace's closed files. They are found one file at a time, once the
//! typing has paused, and any change starts the round again.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
use retablo_analysis::{Buffers, Document};
use retablo_base::{Cancel, Diagnostic, RunError, RunOptions, Work};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::client_profile::ClientProfile;
use super::convert;
use super::documents::Documents;
use crate::live::{Crew, INTERNAL_ERROR, Index, Listing, broken_sounds, guarded, score};

/// What each file's last run found. It holds for as long as the work is the same.
type Runs = Mutex<HashMap<Document, (Arc<dyn Work>, Vec<Diagnostic>)>>;

pub struct ClosedFiles {
    client: Client,
    index: Arc<Index>,
    documents: Arc<Documents>,
    profile: ClientProfile,
    /// Only the lists that are not empty.
    shown: HashMap<Document, (Uri, Vec<lsp::Diagnostic>)>,
    runs: Arc<Runs>,
    round: Option<Round>,
    /// Of one, since not all that a round was doing can be stopped when the next starts.
    crew: Crew,
}

struct Round {
    starts: Instant,
    listing: Arc<Listing>,
    /// `None` until the round starts, so that a keystroke costs it nothing.
    waiting: Option<VecDeque<Turn>>,
    checking: JoinSet<Option<Option<Checked>>>,
    cancel: Cancel,
}

/// Every file's errors are told before any is run, except that a list on show is replaced only by a whole one.
struct Turn {
    document: Document,
    may_run: bool,
}

pub struct Checked {
    document: Document,
    diagnostics: Vec<lsp::Diagnostic>,
    needs_run: bool,
}

impl ClosedFiles {
    pub fn new(client: Client, index: Arc<Index>, documents: Arc<Documents>, profile: ClientProfile) -> Self {
        let (shown, crew) = (HashMap::new(), Crew::of(1));
        Self { client, index, documents, profile, shown, runs: Arc::default(), round: None, crew }
    }

    /// Takes over the list of a document that was just closed, which stands until the disk's text has been checked.
    pub async fn adopt(&mut self, document: Document, uri: Uri, diagnostics: Vec<lsp::Diagnostic>, listing: &Listing) {
        if listing.sources.contains(&document) && !diagnostics.is_empty() && self.documents.get(&uri).is_none() {
            self.shown.insert(document, (uri, diagnostics));
        } else {
            self.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
    }

    /// Gives up a document that is open now. Its next list replaces ours only if the URIs are spelt alike.
    pub async fn release(&mut self, document: &Document, opened_as: &Uri) {
        if let Some((uri, _)) = self.shown.remove(document).filter(|(uri, _)| uri != opened_as) {
            self.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
    }

    /// Frees the core that a run has taken. A new round must follow.
    pub fn interrupt(&self) {
        if let Some(round) = &self.round {
            round.cancel.cancel();
        }
    }

    /// Empties the lists of files that `listing` lacks, and plans a round over those that it has.
    pub async fn start_over(&mut self, listing: Arc<Listing>, starts: Instant) {
        if self.round.take().is_none_or(|old| !Arc::ptr_eq(&old.listing, &listing)) {
            self.runs.lock().retain(|document, _| listing.sources.contains(document));
            let gone: Vec<_> = self.shown.extract_if(|document, _| !listing.sources.contains(document)).collect();
            for (_, (uri, _)) in gone {
                self.client.publish_diagnostics(uri, Vec::new(), None).await;
            }
        }
        self.round =
            Some(Round { starts, listing, waiting: None, checking: JoinSet::new(), cancel: Cancel::default() });
    }

    /// The next file's findings. It never ends once the round has, and may be dropped at any point.
    pub async fn next(&mut self) -> Checked {
        while let Some(round) = self.round.as_mut().filter(|round| !round.listing.sources.is_empty()) {
            match round.checking.join_next().await {
                Some(Ok(Some(Some(checked)))) => return checked,
                Some(_) => continue,
                None if round.waiting.is_none() => sleep_until(round.starts).await,
                None => {}
            }
            let (index, runs, cancel) = (self.index.clone(), self.runs.clone(), round.cancel.clone());
            let Some(waiting) = &mut round.waiting else {
                let open: HashSet<_> =
                    self.documents.all().into_iter().map(|open| open.document.path().to_owned()).collect();
                let closed = round.listing.sources.iter().filter(|source| !open.contains(source.path()));
                let turn =
                    |source: &Document| Turn { document: source.clone(), may_run: self.shown.contains_key(source) };
                round.waiting = Some(closed.map(turn).collect());
                let listing = round.listing.clone();
                round.checking.spawn(self.crew.clone().run(move || {
                    index.refresh_outside(&listing);
                    None
                }));
                continue;
            };
            let Some(turn) = waiting.pop_front() else { break };
            let (buffers, profile) = (self.documents.buffers(), self.profile);
            let finished = waiting.is_empty().then(|| round.listing.clone());
            round.checking.spawn(self.crew.clone().run(move || {
                let checked = guarded(|| check(&index, &buffers, &runs, &turn, profile, &cancel));
                if let Some(listing) = finished {
                    index.watch_outside(&listing);
                }
                checked.unwrap_or_else(|| {
                    let diagnostics = vec![convert::whole_file_error(INTERNAL_ERROR)];
                    Some(Checked { document: turn.document, diagnostics, needs_run: false })
                })
            }));
        }
        std::future::pending().await
    }

    pub async fn publish(&mut self, Checked { document, mut diagnostics, needs_run }: Checked) {
        self.documents.respell_related(&mut diagnostics);
        if needs_run && let Some(waiting) = self.round.as_mut().and_then(|round| round.waiting.as_mut()) {
            waiting.push_back(Turn { document: document.clone(), may_run: true });
        }
        let unseen = || Some((Uri::from_file_path(document.path())?, Vec::new()));
        let Some((uri, old)) = self.shown.remove(&document).or_else(unseen) else { return };
        if old != diagnostics {
            self.client.publish_diagnostics(uri.clone(), diagnostics.clone(), None).await;
        }
        if !diagnostics.is_empty() {
            self.shown.insert(document, (uri, diagnostics));
        }
    }
}

impl Drop for Round {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// `None` if the round is over.
fn check(
    index: &Index,
    buffers: &Buffers,
    runs: &Runs,
    Turn { document, may_run }: &Turn,
    profile: ClientProfile,
    cancel: &Cancel,
) -> Option<Checked> {
    let uri = Uri::from_file_path(document.path())?;
    let work = index.ask(buffers, |analysis| analysis.work(document));
    let known =
        runs.lock().get(document).filter(|(ran, _)| work.as_ref().is_some_and(|work| Arc::ptr_eq(ran, work))).cloned();
    let mut from_running = match (known, work) {
        (Some((_, found)), _) => Some(found),
        (None, None) => Some(Vec::new()),
        (None, Some(_)) if !may_run => None,
        (None, Some(work)) => {
            let found = match work.clone().run(&RunOptions::default(), cancel) {
                Ok(run) => run.diagnostics(),
                Err(RunError::Trap(trap)) => vec![*trap],
                Err(RunError::Usage(_)) => Vec::new(),
                Err(RunError::Cancelled) => return None,
            };
            runs.lock().insert(document.clone(), (work, found.clone()));
            Some(found)
        }
    };
    if let Some(found) = &mut from_running {
        let score = index.ask(buffers, |analysis| score(analysis, document));
        found.extend(broken_sounds(score.as_deref(), cancel).ok()?);
    }
    let diagnostics = index.ask(buffers, |analysis| match analysis.source(document) {
        // It has just been deleted, and the listing will say so.
        Err(_) if !document.path().exists() => Vec::new(),
        _ => convert::diagnostics(analysis, document, &uri, from_running.as_deref().unwrap_or_default(), profile),
    });
    Some(Checked { document: document.clone(), diagnostics, needs_run: from_running.is_none() })
}
