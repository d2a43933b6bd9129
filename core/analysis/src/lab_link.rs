//! From a move to a link to Jabbertoon's lab, and back.

pub use retablo_motion::lab_link::from_link;

use crate::{Analysis, Document};

impl Analysis {
    /// `None` if the document is not a readable `.motion` file.
    pub fn lab_link(&self, document: &Document) -> Option<String> {
        let file = self.readable(document).filter(|_| has_a_lab(document))?;
        Some(retablo_motion::lab_link::to_link(&self.db, file))
    }
}

/// Whether it is of the language that the lab plays.
pub fn has_a_lab(document: &Document) -> bool {
    document.language() == crate::LanguageId::Motion
}
