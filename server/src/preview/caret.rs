//! Where the author is in the text, as far as an editor's requests give it away.

use std::sync::{Arc, Weak};

use retablo_analysis::Document;
use retablo_base::{Source, TextSize};
use serde_json::{Value, json};

use super::questions::Position;

#[derive(Clone)]
pub struct Caret {
    pub document: Document,
    /// Only to tell one version from another.
    text: Weak<Source>,
    pub(super) position: Position,
    /// The author went to another line, rather than typed.
    is_visit: bool,
}

impl Caret {
    /// `last` is the one before it in the same document. `None` if nothing has changed since.
    pub fn after(last: Option<&Self>, document: &Document, text: &Arc<Source>, at: TextSize) -> Option<Self> {
        let position = Position::of(text, at);
        let in_same_text = last.filter(|last| last.text.ptr_eq(&Arc::downgrade(text)));
        if in_same_text.is_some_and(|last| last.position == position) {
            return None;
        }
        let is_visit = in_same_text.is_some_and(|last| last.position.line != position.line);
        Some(Self { document: document.clone(), text: Arc::downgrade(text), position, is_visit })
    }

    /// The message for a pane of `shown`. One that has only just opened has seen no visit.
    pub(super) fn news(&self, shown: &Document, is_first: bool) -> Value {
        let mut cursor = json!(self.position);
        cursor["path"] = json!((self.document != *shown).then(|| self.document.path().display().to_string()));
        json!({ "type": "cursor", "cursor": cursor, "isVisit": self.is_visit && !is_first })
    }
}
