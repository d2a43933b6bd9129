//! The preview over HTTP, on a loopback port and under a random token.
//!
//! Documents are reached by the number that the site gave them, never by a path.

use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use indexmap::IndexSet;
use parking_lot::Mutex;
use retablo_analysis::Document;
use retablo_base::RunOptions;
use serde::Deserialize;
use tokio::net::TcpListener;

use super::framing::{parse_seconds, parse_size};
use super::{assets, guard, socket, view};
use crate::live::{INTERNAL_ERROR, Studio, on_worker};

pub struct Site {
    pub(super) studio: Arc<Studio>,
    /// The folder that the front page shows. Without one, it shows what an editor has shared.
    pub(super) gallery: Option<PathBuf>,
    address: String,
    documents: Mutex<IndexSet<Document>>,
}

type Refusal = (StatusCode, String);

impl Site {
    /// Serves until the runtime ends. Port 0 is any free one.
    pub async fn open(studio: Arc<Studio>, gallery: Option<PathBuf>, port: u16) -> io::Result<Arc<Self>> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let random = || getrandom::u64().map_err(|error| io::Error::other(error.to_string()));
        let root = format!("/{:016x}{:016x}/", random()?, random()?);
        let address = format!("http://{}{root}", listener.local_addr()?);
        let site = Arc::new(Self { studio, gallery, address, documents: Mutex::default() });
        let router = Router::new()
            .route(&root, get(|| async { page("") }))
            .route(&format!("{root}socket"), get(socket::upgrade))
            .route(&format!("{root}pane/{{name}}"), get(asset))
            .route(&format!("{root}{{work}}/"), get(work_page))
            .route(&format!("{root}{{work}}/frame.png"), get(frame))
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

async fn work_page(State(site): State<Arc<Site>>, Path(work): Path<usize>) -> Result<Response, StatusCode> {
    site.document(work).map(|_| page("../")).ok_or(StatusCode::NOT_FOUND)
}

async fn asset(Path(name): Path<String>) -> Result<Response, StatusCode> {
    let (media_type, text) = assets::find(&name).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, media_type)], text).into_response())
}

#[derive(Deserialize)]
struct FrameQuery {
    seed: Option<u32>,
    at: Option<String>,
    size: Option<String>,
}

/// A broken text gives its last good frame, marked by a header, as the pane shows it.
async fn frame(
    State(site): State<Arc<Site>>,
    Path(work): Path<usize>,
    Query(query): Query<FrameQuery>,
) -> Result<Response, Refusal> {
    let document = site.document(work).ok_or((StatusCode::NOT_FOUND, String::new()))?;
    let bad_request = |reason| (StatusCode::BAD_REQUEST, reason);
    let at = query.at.as_deref().map(parse_seconds).transpose().map_err(bad_request)?;
    let size = query.size.as_deref().map(parse_size).transpose().map_err(bad_request)?;
    let drawn = on_worker(move || {
        let player = site.studio.player(&document);
        let outcome =
            player.play_through(&site.studio.workspace, &RunOptions { seed: query.seed, ..RunOptions::default() });
        let fresh = outcome.run.clone().and_then(Result::ok);
        let stale = if fresh.is_some() { "false" } else { "true" };
        let take = fresh.or_else(|| player.last_good());
        let take = take.ok_or_else(|| (StatusCode::UNPROCESSABLE_ENTITY, view::obstacle(&outcome)))?;
        let png = retablo_canvas::encode_png(&view::draw(&take, at, size).1);
        Ok(([("content-type", "image/png"), ("retablo-stale", stale)], png).into_response())
    });
    drawn.await.unwrap_or_else(|| Err((StatusCode::INTERNAL_SERVER_ERROR, INTERNAL_ERROR.to_owned())))
}
