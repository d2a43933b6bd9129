//! The pane's messages over a WebSocket: requests in, answers and news out.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{Question, Site, gallery};
use crate::live::{INTERNAL_ERROR, on_worker};

const LARGEST_REQUEST: usize = 1024 * 1024;
/// One for each of a pane's tools. A viewer that stalls holds this many answers and no more.
const CONCURRENT_REQUESTS: usize = 8;

#[derive(Deserialize)]
pub struct Page {
    /// `None` for the gallery.
    work: Option<usize>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Request {
    Ask { work: usize, question: Box<Question> },
    Gallery,
}

pub async fn upgrade(State(site): State<Arc<Site>>, Query(page): Query<Page>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(LARGEST_REQUEST).on_upgrade(async move |socket| {
        converse(&site, socket, page.work).await;
        if let Some(document) = page.work.and_then(|work| site.deserted(work)) {
            let _ = Question::leave().answer(site.studio.clone(), document).await;
        }
    })
}

async fn converse(site: &Arc<Site>, mut socket: WebSocket, work: Option<usize>) {
    let (mut changes, mut news) = (site.studio.changes(), site.news_for(work));
    let (shown, mut carets) = (work.and_then(|work| site.document(work)), site.carets.clone());
    let mut is_first_caret = true;
    carets.mark_changed();
    let mut answers = JoinSet::new();
    loop {
        let reply = tokio::select! {
            Ok(()) = changes.changed() => json!({ "type": "changed" }),
            Ok(()) = news.changed() => news.borrow().clone(),
            Ok(()) = carets.changed(), if shown.is_some() => {
                let is_first = std::mem::take(&mut is_first_caret);
                let (Some(caret), Some(shown)) = (&*carets.borrow_and_update(), &shown) else { continue };
                caret.news(shown, is_first)
            }
            Some(Ok(reply)) = answers.join_next() => reply,
            message = socket.recv(), if answers.len() < CONCURRENT_REQUESTS => match message {
                Some(Ok(Message::Text(text))) => {
                    let Ok(message) = serde_json::from_str(&text) else { return };
                    answers.spawn(reply(site.clone(), message));
                    continue;
                }
                Some(Ok(_)) => continue,
                _ => return,
            },
        };
        if socket.send(Message::text(reply.to_string())).await.is_err() {
            return;
        }
    }
}

async fn reply(site: Arc<Site>, message: Value) -> Value {
    match answer(site, &message).await {
        Ok(result) => json!({ "type": "answer", "id": message["id"], "result": result }),
        Err(error) => json!({ "type": "answer", "id": message["id"], "error": error }),
    }
}

async fn answer(site: Arc<Site>, message: &Value) -> Result<Value, String> {
    match Request::deserialize(message).map_err(|error| error.to_string())? {
        Request::Ask { work, question } => {
            let document = site.document(work).ok_or("the preview has no such file")?;
            question.answer(site.studio.clone(), document).await
        }
        Request::Gallery => Ok(on_worker(move || json!(gallery::list(&site))).await.ok_or(INTERNAL_ERROR)?),
    }
}
