//! Where the author is in the text, as far as an editor's requests give it away.

use retablo_analysis::Document;
use retablo_base::{Source, TextSize};
use serde_json::{Value, json};

use super::questions::Position;

#[derive(Clone)]
pub struct Caret {
    pub document: Document,
    version: i32,
    pub(super) position: Position,
    /// The author went to another line, rather than typed.
    is_visit: bool,
}

impl Caret {
    /// `None` if it is still where `last` is. Editors ask several things after each move.
    pub fn after(last: Option<&Self>, document: &Document, version: i32, text: &Source, at: TextSize) -> Option<Self> {
        let position = Position::of(text, at);
        let in_same_text = last.filter(|last| last.document == *document && last.version == version);
        if in_same_text.is_some_and(|last| last.position == position) {
            return None;
        }
        let is_visit = in_same_text.is_some_and(|last| last.position.line != position.line);
        Some(Self { document: document.clone(), version, position, is_visit })
    }

    /// The message for a pane of `shown`. One that has only just opened has seen no visit.
    pub(super) fn news(&self, shown: &Document, is_first: bool) -> Value {
        let mut cursor = json!(self.position);
        cursor["path"] = json!((self.document != *shown).then(|| self.document.path().display().to_string()));
        json!({ "type": "cursor", "cursor": cursor, "isVisit": self.is_visit && !is_first })
    }
}
