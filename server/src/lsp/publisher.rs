//! Pushes diagnostics, in two tiers. What queries find goes out at once; what a run finds is
//! merged in when the run ends.
//!
//! One task publishes everything, so no list can overtake a newer one.

use std::collections::HashMap;
use std::sync::Arc;

use retablo_base::{Diagnostic, Source};
use tokio::task::JoinSet;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::carry::carry;
use super::client_profile::ClientProfile;
use super::convert::{self, Mapper};
use super::documents::{Documents, Open};
use crate::live::{INTERNAL_ERROR, Player, Studio, guarded, on_worker};

/// Editors stop drawing underlines long before this, and every keystroke sends them all.
const MOST_DIAGNOSTICS: usize = 1000;

struct Publisher {
    client: Client,
    studio: Arc<Studio>,
    documents: Arc<Documents>,
    profile: ClientProfile,
    shown: HashMap<Uri, Shown>,
    runs: JoinSet<Option<(Uri, RunFindings)>>,
}

#[derive(Default)]
struct Shown {
    opening: u64,
    version: Option<i32>,
    diagnostics: Vec<lsp::Diagnostic>,
    from_running: Option<RunFindings>,
}

#[derive(Clone)]
struct RunFindings {
    source: Arc<Source>,
    diagnostics: Vec<Diagnostic>,
}

pub fn start(client: Client, studio: Arc<Studio>, documents: Arc<Documents>, profile: ClientProfile) {
    let (mut changes, mut seeds) = (studio.changes(), studio.seed_changes());
    let mut publisher = Publisher { client, studio, documents, profile, shown: HashMap::new(), runs: JoinSet::new() };
    tokio::spawn(async move {
        loop {
            tokio::select! {
                biased;
                _ = changes.changed() => publisher.publish_all().await,
                _ = seeds.changed() => publisher.publish_all().await,
                Some(ended) = publisher.runs.join_next() => {
                    if let Ok(Some((uri, findings))) = ended {
                        publisher.merge(&uri, findings).await;
                    }
                }
            }
        }
    });
}

impl Publisher {
    /// Any document may import the one that changed. Those that do not are answered from memory.
    async fn publish_all(&mut self) {
        let open = self.documents.all();
        let is_open = |shown: &Shown| open.iter().any(|open| open.opening == shown.opening);
        let closed: Vec<_> = self.shown.extract_if(|_, shown| !is_open(shown)).collect();
        for (uri, _) in closed {
            self.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
        for open in &open {
            self.publish(open).await;
        }
        // Whatever is still running is outdated, or will be joined by its successor.
        self.runs.detach_all();
        for open in open {
            if self.documents.get(&open.uri).is_some() {
                let (studio, player) = (self.studio.clone(), self.studio.player(&open.document));
                self.runs.spawn_blocking(move || run(&studio, &player, open));
            }
        }
    }

    async fn merge(&mut self, uri: &Uri, findings: RunFindings) {
        let (Some(open), Some(shown)) = (self.documents.get(uri), self.shown.get_mut(uri)) else { return };
        let before = shown.from_running.as_ref().map(|before| &before.diagnostics);
        let is_news = before.map_or(!findings.diagnostics.is_empty(), |before| *before != findings.diagnostics);
        shown.from_running = Some(findings);
        if is_news {
            self.publish(&open).await;
        }
    }

    async fn publish(&mut self, open: &Open) {
        let shown = self.shown.entry(open.uri.clone()).or_insert(Shown { opening: open.opening, ..Shown::default() });
        if let (Some(findings), Some(source)) = (&mut shown.from_running, &open.source)
            && !Arc::ptr_eq(&findings.source, source)
        {
            carry(&mut findings.diagnostics, findings.source.text(), source.text());
            findings.source = source.clone();
        }
        let from_running = shown.from_running.clone().map(|findings| findings.diagnostics).unwrap_or_default();
        let (studio, asked, profile) = (self.studio.clone(), open.clone(), self.profile);
        let listed = on_worker(move || list(&studio, &asked, &from_running, profile)).await;
        let Some(diagnostics) = listed.unwrap_or_else(|| Some(vec![convert::whole_file_error(INTERNAL_ERROR)])) else {
            return;
        };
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
        if !open.is_current(analysis) {
            return None;
        }
        let checked = match analysis.check(&open.document) {
            Ok(checked) => checked,
            Err(unreadable) => return Some(vec![convert::unreadable(&unreadable)]),
        };
        let mapper = Mapper { source: &checked.source, encoding: profile.encoding };
        let mut all: Vec<&Diagnostic> = checked.diagnostics.iter().chain(from_running).collect();
        if all.len() > MOST_DIAGNOSTICS {
            all.sort_by_key(|diagnostic| diagnostic.severity);
            all.truncate(MOST_DIAGNOSTICS);
        }
        all.sort_by_key(|diagnostic| diagnostic.range.start());
        Some(all.into_iter().map(|one| convert::diagnostic(analysis, &open.uri, mapper, profile, one)).collect())
    })
}

fn run(studio: &Studio, player: &Player, open: Open) -> Option<(Uri, RunFindings)> {
    let findings = match guarded(|| player.play(&studio.workspace, &player.on_show())) {
        Some(played) => {
            let outcome = played.ok()?;
            RunFindings { diagnostics: outcome.run_diagnostics(), source: outcome.checked.ok()?.source }
        }
        // The pane tells of the failure. Here it only must not leave old findings standing.
        None => RunFindings { diagnostics: Vec::new(), source: open.source? },
    };
    Some((open.uri, findings))
}
