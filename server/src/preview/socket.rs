//! The pane's messages over a WebSocket: requests in, answers and news of changes out.

use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Site, ViewRequest, gallery, view};
use crate::live::{INTERNAL_ERROR, on_worker};

const LARGEST_REQUEST: usize = 64 * 1024;

#[derive(Deserialize)]
struct Envelope {
    id: u64,
    #[serde(flatten)]
    request: Request,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Request {
    View { work: usize, request: ViewRequest },
    Gallery,
}

pub async fn upgrade(State(site): State<Arc<Site>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(LARGEST_REQUEST).on_upgrade(|socket| converse(site, socket))
}

/// Answers one request at a time, so a viewer that stalls holds one frame and no more.
async fn converse(site: Arc<Site>, mut socket: WebSocket) {
    let mut changes = site.studio.changes();
    loop {
        let reply = tokio::select! {
            Ok(()) = changes.changed() => json!({ "type": "changed" }),
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => match serde_json::from_str(&text) {
                    Ok(envelope) => answer(site.clone(), envelope).await,
                    Err(_) => return,
                },
                Some(Ok(_)) => continue,
                _ => return,
            },
        };
        if socket.send(Message::text(reply.to_string())).await.is_err() {
            return;
        }
    }
}

async fn answer(site: Arc<Site>, Envelope { id, request }: Envelope) -> Value {
    let result = on_worker(move || match request {
        Request::View { work, request } => {
            let document = site.document(work).ok_or("the preview has no such file")?;
            Ok(json!(view(&site.studio, &document, &request)))
        }
        Request::Gallery => Ok(json!(gallery::list(&site))),
    });
    match result.await.unwrap_or(Err(INTERNAL_ERROR)) {
        Ok(result) => json!({ "type": "answer", "id": id, "result": result }),
        Err(error) => json!({ "type": "answer", "id": id, "error": error }),
    }
}
