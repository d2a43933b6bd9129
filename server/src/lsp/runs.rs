//! Runs each open document after every change, for the second tier of diagnostics.
//!
//! A document has one run at a time, since not all of a run can be stopped. However many changes
//! come meanwhile, one more follows it.

use std::collections::HashSet;
use std::pin::pin;
use std::sync::Arc;

use tokio::sync::{mpsc, watch};
use tower_lsp_server::ls_types::Uri;

use super::documents::{Documents, Open};
use crate::live::{Crew, Findings, Player, Studio, guarded};

/// However many documents are open. It is more than the cores need, so that a few slow ones hold up no other.
const WORKERS: usize = 8;

pub struct Runs {
    runner: Runner,
    /// The openings that have a runner.
    followed: HashSet<u64>,
    rounds: watch::Sender<()>,
    found: mpsc::UnboundedReceiver<(Uri, Findings)>,
}

#[derive(Clone)]
struct Runner {
    studio: Arc<Studio>,
    documents: Arc<Documents>,
    running: Crew,
    /// Apart, since its work is what frees the other crew.
    stopping: Crew,
    found: mpsc::UnboundedSender<(Uri, Findings)>,
}

impl Runs {
    pub fn new(studio: Arc<Studio>, documents: Arc<Documents>) -> Self {
        let (sender, found) = mpsc::unbounded_channel();
        let runner =
            Runner { studio, documents, running: Crew::of(WORKERS), stopping: Crew::of(WORKERS), found: sender };
        Self { runner, followed: HashSet::new(), rounds: watch::Sender::default(), found }
    }

    /// What earlier rounds have found and not yet told is dropped.
    pub fn start_round(&mut self, open: Vec<Open>) {
        while self.found.try_recv().is_ok() {}
        self.rounds.send_replace(());
        let followed = std::mem::replace(&mut self.followed, open.iter().map(|open| open.opening).collect());
        for open in open.into_iter().filter(|open| !followed.contains(&open.opening)) {
            tokio::spawn(self.runner.clone().follow(open.uri, open.opening, self.rounds.subscribe()));
        }
    }

    pub async fn next(&mut self) -> Option<(Uri, Findings)> {
        self.found.recv().await
    }
}

impl Runner {
    /// Until the document is closed.
    async fn follow(self, uri: Uri, opening: u64, mut rounds: watch::Receiver<()>) {
        while let Some(open) = self.documents.get(&uri).filter(|open| open.opening == opening) {
            rounds.mark_unchanged();
            let found = self.run(open, rounds.clone()).await;
            if let (Some(found), Ok(false)) = (found, rounds.has_changed()) {
                let _ = self.found.send((uri.clone(), found));
            }
            if rounds.changed().await.is_err() {
                return;
            }
        }
    }

    /// A round that brings a newer text stops it, as far as it can be stopped.
    async fn run(&self, open: Open, mut rounds: watch::Receiver<()>) -> Option<Findings> {
        let player = self.studio.player(&open.document);
        let (studio, documents, played) = (self.studio.clone(), self.documents.clone(), player.clone());
        // It may be closed while it waits for a worker.
        let play = move || documents.get(&open.uri).and_then(|_| findings(&studio, &played, open));
        let mut running = pin!(self.running.clone().run(play));
        loop {
            tokio::select! {
                biased;
                found = &mut running => return found.flatten(),
                Ok(()) = rounds.changed() => {
                    let (studio, player) = (self.studio.clone(), player.clone());
                    self.stopping.clone().run(move || player.catch_up(&studio.workspace)).await;
                }
            }
        }
    }
}

/// `None` if a newer text has stopped it.
fn findings(studio: &Studio, player: &Player, open: Open) -> Option<Findings> {
    let play = || {
        let outcome = player.play(&studio.workspace, &player.on_show()).ok()?;
        outcome.superseded().check().ok()?;
        Some(Findings { on_show: outcome.run_diagnostics(), ..Findings::none(outcome.checked.ok()?.source) })
    };
    // The pane tells of a panic. Here it only must not leave old findings standing.
    guarded(play).unwrap_or_else(|| open.source.map(Findings::none))
}
