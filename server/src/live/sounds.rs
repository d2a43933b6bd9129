//! A pliego's sound, for the diagnostics and the pane.

use std::sync::Arc;

use retablo_analysis::{Analysis, Document, LanguageId};
use retablo_base::{Cancel, Cancelled, Diagnostic};
use retablo_sound::{Error, Score};

/// `None` unless it is a pliego that can be read.
pub fn score(analysis: &Analysis, document: &Document) -> Option<Arc<Score>> {
    (document.language() == LanguageId::Mesa).then(|| analysis.with_pliego(document, retablo_sound::score_of))?
}

/// Blocks while it reads the files that it has not seen yet.
pub fn broken_sounds(score: Option<&Score>, cancel: &Cancel) -> Result<Vec<Diagnostic>, Cancelled> {
    match score.map(|score| retablo_sound::examine(score, cancel)) {
        Some(Ok(found)) => Ok(found),
        Some(Err(Error::Cancelled)) => Err(Cancelled),
        // A pipe from ffmpeg broke, which says nothing of the file.
        Some(Err(Error::Io(_))) | None => Ok(Vec::new()),
    }
}
