//! Completion items as data.

use crate::{Explanation, TextRange};

/// One thing that can be typed at the cursor. A list of them is ordered best first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// The text to replace. It lies on one line and contains the cursor, as editors demand.
    pub range: TextRange,
    pub text: String,
    /// What replaces `text` in editors that know snippets, in LSP's snippet syntax.
    pub snippet: Option<String>,
    /// What the editor matches the typed text against, when that is not the label.
    pub filter: Option<String>,
    /// A few words shown beside the label.
    pub detail: Option<String>,
    pub explanation: Option<Explanation>,
    /// The inserted text stops where another choice is due, so the list should open again.
    pub continues: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CompletionKind {
    Keyword,
    /// A word of a closed vocabulary.
    Word,
    Function,
    Parameter,
    Variable,
    Constant,
    Type,
    /// A part of a body, or a field of a value.
    Member,
    /// A character, a piece or an imported part.
    Name,
    Unit,
    File,
    Folder,
}

impl Completion {
    pub fn new(label: impl Into<String>, kind: CompletionKind, range: TextRange) -> Self {
        let label = label.into();
        Self {
            text: label.clone(),
            label,
            kind,
            range,
            snippet: None,
            filter: None,
            detail: None,
            explanation: None,
            continues: false,
        }
    }

    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    pub fn with_snippet(self, snippet: impl Into<String>) -> Self {
        Self { snippet: Some(snippet.into()), ..self }
    }

    pub fn with_filter(self, filter: impl Into<String>) -> Self {
        Self { filter: Some(filter.into()), ..self }
    }

    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    pub fn with_explanation(self, explanation: Explanation) -> Self {
        Self { explanation: Some(explanation), ..self }
    }

    pub fn continuing(self) -> Self {
        Self { continues: true, ..self }
    }
}
