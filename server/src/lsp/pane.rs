//! The preview, as an editor reaches it: inside the connection, or by an address for a browser.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use retablo_analysis::Document;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::OnceCell;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::Uri;
use tower_lsp_server::ls_types::notification::Notification;

use super::backend::{Backend, internal_error, refusal};
use super::companion::Companion;
use super::uris;
use crate::preview::{ASSETS, Question, Site};

pub const PREVIEW_COMMAND: &str = "retablo.preview";
pub const SHOW_SEED_COMMAND: &str = "retablo.showSeed";

#[derive(Default)]
pub struct Panes {
    /// Started by the first command that needs an address.
    site: OnceCell<Arc<Site>>,
    /// Set once a pane has asked something over this connection.
    connected: AtomicBool,
    pub companion: Companion,
}

#[derive(Deserialize)]
pub struct AskParams {
    uri: Uri,
    question: Question,
}

/// Tells a pane to ask again.
enum Changed {}

impl Notification for Changed {
    type Params = BTreeMap<String, Value>;
    const METHOD: &'static str = "retablo/changed";
}

impl Backend {
    /// `retablo/ask`.
    pub async fn ask(&self, AskParams { uri, question }: AskParams) -> Result<Value> {
        let document = self.previewed(&uri)?;
        if !self.panes.connected.swap(true, Ordering::Relaxed) {
            let (client, mut changes) = (self.client.clone(), self.studio.changes());
            tokio::spawn(async move {
                while changes.changed().await.is_ok() {
                    client.send_notification::<Changed>(BTreeMap::new()).await;
                }
            });
        }
        question.answer(self.studio.clone(), document).await.map_err(refusal)
    }

    /// `retablo/paneFiles`. The pane comes from the server, so the two always agree.
    pub async fn pane_files(&self) -> Result<BTreeMap<&'static str, &'static str>> {
        Ok(ASSETS.iter().copied().collect())
    }

    /// The `retablo.preview` command.
    pub async fn preview(&self, arguments: &[Value]) -> Result<Value> {
        let document = self.meant(arguments)?;
        Ok(json!({ "url": self.site().await?.address_of(&document) }))
    }

    /// The `retablo.showSeed` command, for browser panes. VS Code's extension answers it itself.
    pub async fn show_seed(&self, arguments: &[Value]) -> Result<Value> {
        let usage = || Error::invalid_params("the arguments must be a document's URI and a seed");
        let [uri, seed] = arguments else { return Err(usage()) };
        let (document, seed) = (self.named(uri)?, u32::deserialize(seed).map_err(|_| usage())?);
        let site = self.site().await?;
        let url = format!("{}?seed={seed}", site.address_of(&document));
        if !site.tell(&document, json!({ "type": "seed", "seed": seed })) {
            self.open_address(&url, format!("Seed {seed}"));
        }
        Ok(json!({ "url": url }))
    }

    pub async fn site(&self) -> Result<&Arc<Site>> {
        let open = || Site::for_editor(self.studio.clone(), self.panes.companion.carets());
        let site = self.panes.site.get_or_try_init(open).await;
        site.map_err(|error| internal_error(format!("cannot start the preview: {error}")))
    }

    /// The document that a command names, or else the one edited last.
    pub fn meant(&self, arguments: &[Value]) -> Result<Document> {
        if let Some(argument) = arguments.first() {
            return self.named(argument);
        }
        let newest = self.documents.all().into_iter().next();
        Ok(newest.ok_or_else(|| Error::invalid_params("no document is open"))?.document)
    }

    fn named(&self, argument: &Value) -> Result<Document> {
        let uri = argument.as_str().and_then(uris::parse);
        self.previewed(&uri.ok_or_else(|| Error::invalid_params("the argument must be a document's URI"))?)
    }

    /// A document that is not open is read from the disk.
    fn previewed(&self, uri: &Uri) -> Result<Document> {
        let open = self.documents.get(uri).map(|open| open.document);
        let path = uris::path_of(uri);
        open.or_else(|| Document::from_path(&path).or_else(|| Document::materia(&path))).ok_or_else(|| {
            Error::invalid_params(
                "only a .ips, .iprop, .motion, .mesa, .mesapack, .lamina or .take document has a preview",
            )
        })
    }
}
