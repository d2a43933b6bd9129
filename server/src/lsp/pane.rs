//! The preview, as an editor reaches it: inside the connection, or by an address for a browser.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use retablo_analysis::Document;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::Uri;
use tower_lsp_server::ls_types::notification::Notification;

use super::backend::{Backend, internal_error};
use super::uris;
use crate::live::{INTERNAL_ERROR, on_worker};
use crate::preview::{self, ASSETS, Site, View, ViewRequest};

pub const PREVIEW_COMMAND: &str = "retablo.preview";

#[derive(Deserialize)]
pub struct ViewParams {
    uri: Uri,
    request: ViewRequest,
}

/// Tells a pane to ask again.
enum Changed {}

impl Notification for Changed {
    type Params = BTreeMap<String, Value>;
    const METHOD: &'static str = "retablo/changed";
}

impl Backend {
    /// `retablo/view`.
    pub async fn view(&self, params: ViewParams) -> Result<View> {
        let (studio, document) = (self.studio.clone(), self.previewed(&params.uri)?);
        if !self.pane_connected.swap(true, Ordering::Relaxed) {
            let (client, mut changes) = (self.client.clone(), studio.changes());
            tokio::spawn(async move {
                while changes.changed().await.is_ok() {
                    client.send_notification::<Changed>(BTreeMap::new()).await;
                }
            });
        }
        let view = on_worker(move || preview::view(&studio, &document, &params.request));
        view.await.ok_or_else(|| internal_error(INTERNAL_ERROR))
    }

    /// `retablo/paneFiles`. The pane comes from the server, so the two always agree.
    pub async fn pane_files(&self) -> Result<BTreeMap<&'static str, &'static str>> {
        Ok(ASSETS.iter().copied().collect())
    }

    /// The `retablo.preview` command. With no argument, it means the document edited last.
    pub async fn preview(&self, arguments: &[Value]) -> Result<Value> {
        let document = match arguments.first() {
            Some(argument) => {
                let uri = argument.as_str().and_then(|uri| uris::escape(uri).parse().ok());
                self.previewed(&uri.ok_or_else(|| Error::invalid_params("the argument must be a document's URI"))?)?
            }
            None => {
                let newest = self.documents.all().into_iter().next();
                newest.ok_or_else(|| Error::invalid_params("no document is open"))?.document
            }
        };
        let site = self.site.get_or_try_init(|| Site::open(self.studio.clone(), None, 0)).await;
        let site = site.map_err(|error| internal_error(format!("cannot start the preview: {error}")))?;
        Ok(json!({ "url": site.address_of(&document) }))
    }

    /// A document that is not open is read from the disk.
    fn previewed(&self, uri: &Uri) -> Result<Document> {
        let open = self.documents.get(uri).map(|open| open.document);
        open.or_else(|| Document::from_path(&uris::path_of(uri)))
            .ok_or_else(|| Error::invalid_params("only a .ips, .motion or .mesa document has a preview"))
    }
}
