//! The protocol library holds only escaped URIs. An editor that opened a document under a bare one, and compares
//! URIs as text, must get its own spelling back.

use std::collections::HashMap;

use parking_lot::Mutex;
use serde_json::Value;
use tower_lsp_server::jsonrpc::Request;

use super::uris;

/// A spelling outlives its document, whose problems are cleared after it has closed.
#[derive(Default)]
pub struct Spellings {
    by_escaped: Mutex<HashMap<String, String>>,
}

impl Spellings {
    pub fn learn_from(&self, request: &Request) {
        let opening = request.params().filter(|_| request.method() == "textDocument/didOpen");
        let Some(written) = opening.and_then(|params| params["textDocument"]["uri"].as_str()) else { return };
        match uris::escape(written) {
            escaped if escaped == written => self.by_escaped.lock().remove(&escaped),
            escaped => self.by_escaped.lock().insert(escaped, written.to_owned()),
        };
    }

    /// The body of a message to the editor, with its URIs as the editor writes them.
    pub fn restored(&self, body: Vec<u8>) -> Vec<u8> {
        let by_escaped = self.by_escaped.lock();
        if by_escaped.is_empty() {
            return body;
        }
        let Ok(mut message) = serde_json::from_slice(&body) else { return body };
        restore(&mut message, &by_escaped);
        message.to_string().into_bytes()
    }
}

fn restore(value: &mut Value, by_escaped: &HashMap<String, String>) {
    let respelt = |uri: String| by_escaped.get(&uri).cloned().unwrap_or(uri);
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| restore(item, by_escaped)),
        Value::Object(fields) => {
            for (key, field) in fields {
                match (key.as_str(), field) {
                    ("uri" | "targetUri" | "target", Value::String(uri)) => *uri = respelt(std::mem::take(uri)),
                    ("changes", Value::Object(edits)) => {
                        *edits = std::mem::take(edits).into_iter().map(|(uri, edits)| (respelt(uri), edits)).collect();
                    }
                    (_, field) => restore(field, by_escaped),
                }
            }
        }
        _ => {}
    }
}
