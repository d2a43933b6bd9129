//! `textDocument/inlayHint`. What the text tells is answered at once. What a run tells moves with
//! the edits until a newer run has ended, so that no hint blinks.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use retablo_analysis::{Analysis, Document};
use retablo_base::{Inlay, InlayKind, Source, TextRange, TextSize};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{InlayHint, InlayHintKind, InlayHintLabel, InlayHintTooltip, Range, Uri};

use super::backend::{Backend, Context};
use super::carry::carried_inlays;
use super::convert::Mapper;
use super::documents::{Documents, Open};
use super::settings::Settings;
use crate::live::{Studio, on_worker};

/// How long a request waits for the run, if the client can be told to ask again, and if it cannot.
const PATIENCE: Duration = Duration::from_millis(100);
const PATIENCE_WITHOUT_REFRESH: Duration = Duration::from_secs(1);
/// Lets a keystroke's diagnostics go first.
const PAUSE: Duration = Duration::from_millis(150);

/// What is known of each open document that the client has asked about.
#[derive(Default)]
pub struct Hints {
    known: Mutex<HashMap<Document, Known>>,
    asked: Notify,
}

struct Known {
    source: Arc<Source>,
    from_running: Vec<Inlay>,
    /// Kept only to notice when another file changes them.
    from_text: Option<Vec<Inlay>>,
}

impl Hints {
    pub fn forget(&self, document: &Document) {
        self.known.lock().remove(document);
    }

    /// Moves what is known to `source`, and then hands it to `then`.
    fn at<T>(&self, document: &Document, source: &Arc<Source>, then: impl FnOnce(&mut Known) -> T) -> Option<T> {
        let mut all = self.known.lock();
        let known = all.get_mut(document)?;
        if known.source != *source {
            let from_running = carried_inlays(&known.from_running, known.source.text(), source.text());
            *known = Known { source: source.clone(), from_running, from_text: None };
        }
        Some(then(known))
    }
}

impl Backend {
    pub async fn hints_in(&self, uri: &Uri, range: Range) -> Result<Option<Vec<InlayHint>>> {
        let Some(Open { document, source: Some(source), .. }) = self.documents.get(uri) else { return Ok(None) };
        let (profile, settings) = (self.profile(), *self.settings.borrow());
        let mapper = Mapper { source: &source, encoding: profile.encoding };
        let range = mapper.span(range);
        let blank = Known { source: source.clone(), from_running: Vec::new(), from_text: None };
        self.hints.known.lock().entry(document.clone()).or_insert(blank);
        let read = move |context: &Context<'_>| Some(context.analysis.inlays(context.document, range));
        let mut inlays = self.answer(uri, read).await?.unwrap_or_default();

        let patience = if profile.refreshes_hints { PATIENCE } else { PATIENCE_WITHOUT_REFRESH };
        let fresh = timeout(patience, run(&self.studio, &self.documents, uri, &source, settings)).await.ok().flatten();
        let (hints, text) = (self.hints.clone(), source.clone());
        let remember = move |known: &mut Known| {
            known.from_running = fresh.unwrap_or_else(|| std::mem::take(&mut known.from_running));
            known.from_running.clone()
        };
        inlays.extend(on_worker(move || hints.at(&document, &text, remember)).await.flatten().unwrap_or_default());
        self.hints.asked.notify_one();
        inlays.retain(|inlay| settings.shows(inlay.kind) && range.contains_inclusive(inlay.at));
        inlays.sort_by_key(|inlay| inlay.at);
        Ok(Some(inlays.into_iter().map(|inlay| hint(mapper, inlay)).collect()))
    }

    /// Tells the client to ask again whenever a run, a seed or another file has changed a hint.
    pub fn follow_hints(&self) {
        let (client, studio, documents) = (self.client.clone(), self.studio.clone(), self.documents.clone());
        let (hints, settings) = (self.hints.clone(), self.settings.subscribe());
        let (mut changes, mut seeds) = (studio.changes(), studio.seed_changes());
        tokio::spawn(async move {
            let mut is_due = false;
            loop {
                let now = *settings.borrow();
                let look = async {
                    sleep(PAUSE).await;
                    for open in documents.all() {
                        look_again(&client, &studio, &documents, &hints, open, now).await;
                    }
                };
                is_due = tokio::select! {
                    _ = changes.changed() => true,
                    _ = seeds.changed() => true,
                    () = hints.asked.notified() => true,
                    () = look, if is_due => false,
                };
            }
        });
    }
}

/// It waits for no answer, which some clients give only once their own requests are answered.
pub fn refresh(client: &Client, runtime: &tokio::runtime::Handle) {
    let client = client.clone();
    runtime.spawn(async move { client.inlay_hint_refresh().await });
}

async fn look_again(
    client: &Client,
    studio: &Arc<Studio>,
    documents: &Documents,
    hints: &Arc<Hints>,
    open: Open,
    settings: Settings,
) {
    let is_asked_about = hints.known.lock().contains_key(&open.document);
    let Some(source) = open.source.clone().filter(|_| is_asked_about) else { return };
    let fresh = run(studio, documents, &open.uri, &source, settings).await;
    let (client, studio, hints) = (client.clone(), studio.clone(), hints.clone());
    let runtime = tokio::runtime::Handle::current();
    // The worker itself tells the client, since this wait may be given up and the news would be lost.
    on_worker(move || {
        let whole = TextRange::up_to(TextSize::of(source.text()));
        let read = |analysis: &Analysis| open.is_current(analysis).then(|| analysis.inlays(&open.document, whole));
        let Some(from_text) = studio.workspace.ask(read) else { return };
        let is_news = hints.at(&open.document, &source, |known| {
            let has_new_text = known.from_text.replace(from_text.clone()).is_some_and(|old| old != from_text);
            let has_new_run = fresh.is_some_and(|new| std::mem::replace(&mut known.from_running, new.clone()) != new);
            has_new_text || has_new_run
        });
        if is_news == Some(true) {
            refresh(&client, &runtime);
        }
    })
    .await;
}

/// For the seed and the inputs on show. `None` if `source` does not play, or is no longer the document's text.
async fn run(
    studio: &Arc<Studio>,
    documents: &Documents,
    uri: &Uri,
    source: &Arc<Source>,
    settings: Settings,
) -> Option<Vec<Inlay>> {
    if ![InlayKind::Roll, InlayKind::LineEnd, InlayKind::BeatTime].into_iter().any(|kind| settings.shows(kind)) {
        return Some(Vec::new());
    }
    let (player, studio, source) = (studio.player(&documents.get(uri)?.document), studio.clone(), source.clone());
    let played = player.crew.clone().run(move || {
        let outcome = player.play(&studio.workspace, &player.on_show()).ok()?;
        (outcome.checked.as_ref().ok()?.source == source).then(|| outcome.inlays())?
    });
    played.await?
}

fn hint(mapper: Mapper<'_>, inlay: Inlay) -> InlayHint {
    let (kind, padding_left, padding_right) = match inlay.kind {
        InlayKind::ParameterName => (Some(InlayHintKind::PARAMETER), false, true),
        // A type stands either after its name, as `: f32`, or before it.
        InlayKind::Type => (Some(InlayHintKind::TYPE), false, !inlay.label.starts_with(':')),
        InlayKind::Roll | InlayKind::LineEnd | InlayKind::BeatTime => (None, true, false),
    };
    InlayHint {
        position: mapper.range(TextRange::empty(inlay.at)).start,
        label: InlayHintLabel::String(inlay.label),
        kind,
        text_edits: None,
        tooltip: inlay.tooltip.map(InlayHintTooltip::String),
        padding_left: Some(padding_left),
        padding_right: Some(padding_right),
        data: None,
    }
}
