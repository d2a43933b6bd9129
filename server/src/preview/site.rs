//! The preview over HTTP, on a loopback port and under a random token.
//!
//! Documents are reached by the number that the site gave them, never by a path.

use std::collections::HashMap;
use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use indexmap::IndexSet;
use parking_lot::Mutex;
use retablo_analysis::Document;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::watch;

use super::{Caret, assets, frame, guard, socket};
use crate::live::Studio;

pub struct Site {
    pub(super) studio: Arc<Studio>,
    /// The folder that the front page shows. Without one, it shows what an editor has shared.
    pub(super) gallery: Option<PathBuf>,
    address: String,
    documents: Mutex<IndexSet<Document>>,
    /// How the open panes of each document are told of a command.
    news: Mutex<HashMap<usize, watch::Sender<Value>>>,
    /// The editor's cursor. With no editor it is closed.
    pub(super) carets: watch::Receiver<Option<Caret>>,
}

impl Site {
    /// Serves until the runtime ends. Port 0 is any free one.
    pub async fn open(studio: Arc<Studio>, gallery: Option<PathBuf>, port: u16) -> io::Result<Arc<Self>> {
        Self::serve(studio, gallery, port, watch::channel(None).1).await
    }

    /// One whose panes follow an editor's cursor.
    pub async fn for_editor(studio: Arc<Studio>, carets: watch::Receiver<Option<Caret>>) -> io::Result<Arc<Self>> {
        Self::serve(studio, None, 0, carets).await
    }

    async fn serve(
        studio: Arc<Studio>,
        gallery: Option<PathBuf>,
        port: u16,
        carets: watch::Receiver<Option<Caret>>,
    ) -> io::Result<Arc<Self>> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let random = || getrandom::u64().map_err(|error| io::Error::other(error.to_string()));
        let root = format!("/{:016x}{:016x}/", random()?, random()?);
        let address = format!("http://{}{root}", listener.local_addr()?);
        let site =
            Arc::new(Self { studio, gallery, address, documents: Mutex::default(), news: Mutex::default(), carets });
        let router = Router::new()
            .route(&root, get(|| async { page("") }))
            .route(root.trim_end_matches('/'), get(with_slash))
            .route(&format!("{root}{{work}}"), get(with_slash))
            .route(&format!("{root}socket"), get(socket::upgrade))
            .route(&format!("{root}pane/{{*name}}"), get(asset))
            .route(&format!("{root}{{work}}/"), get(work_page))
            .route(&format!("{root}{{work}}/frame.png"), get(frame::frame))
            .layer(axum::middleware::from_fn(guard::guard))
            .with_state(site.clone());
        // Without this, each small message of the pane waits for the one before it to be acknowledged.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, router).into_future());
        Ok(site)
    }

    /// The front page.
    pub fn address(&self) -> String {
        self.address.clone()
    }

    /// A document's pane. Asking for it is what lets the site show that document.
    pub fn address_of(&self, document: &Document) -> String {
        format!("{}{}/", self.address, self.number_of(document))
    }

    /// Says whether any pane was open to be told.
    pub fn tell(&self, document: &Document, news: Value) -> bool {
        let work = self.number_of(document);
        self.news.lock().get(&work).is_some_and(|panes| panes.send(news).is_ok())
    }

    /// A pane counts as open for as long as it holds this. For any other page it is closed.
    pub(super) fn news_for(&self, work: Option<usize>) -> watch::Receiver<Value> {
        match work.filter(|&work| self.document(work).is_some()) {
            Some(work) => self.news.lock().entry(work).or_default().subscribe(),
            None => watch::channel(Value::Null).1,
        }
    }

    /// The document, if no pane of it is open.
    pub(super) fn deserted(&self, work: usize) -> Option<Document> {
        self.document(work).filter(|_| self.news.lock().get(&work).is_none_or(watch::Sender::is_closed))
    }

    pub(super) fn number_of(&self, document: &Document) -> usize {
        self.documents.lock().insert_full(document.clone()).0
    }

    pub(super) fn document(&self, number: usize) -> Option<Document> {
        self.documents.lock().get_index(number).cloned()
    }

    pub(super) fn documents(&self) -> Vec<Document> {
        self.documents.lock().iter().cloned().collect()
    }
}

/// `root` is the way from the page's address to the front page's.
fn page(root: &str) -> Response {
    let (media_type, html) = assets::find("page.html").expect("the page is among the assets");
    ([(header::CONTENT_TYPE, media_type)], html.replace("{root}", root)).into_response()
}

/// A terminal may leave the last `/` out of a link. The target is relative, since a proxy may add a prefix.
async fn with_slash(uri: Uri) -> Redirect {
    let name = uri.path().rsplit('/').next().unwrap_or_default();
    Redirect::temporary(&format!("./{name}/{}", uri.query().map(|query| format!("?{query}")).unwrap_or_default()))
}

async fn work_page(State(site): State<Arc<Site>>, Path(work): Path<usize>) -> Result<Response, StatusCode> {
    site.document(work).map(|_| page("../")).ok_or(StatusCode::NOT_FOUND)
}

async fn asset(Path(name): Path<String>) -> Result<Response, StatusCode> {
    let (media_type, text) = assets::find(&name).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, media_type)], text).into_response())
}
