//! Applying every fix that is certain.

use std::sync::Arc;

use retablo_base::{Diagnostic, Source, TextEdit, apply_edits};

use crate::{Checked, Document, Workspace};

/// One fix can uncover the next fault of its line. This many rounds settle any real file.
const FIX_ROUNDS: usize = 16;

pub struct Mended {
    /// With the line ending and the byte order mark that the document had.
    pub text: String,
    pub fixes: usize,
}

impl Workspace {
    /// Leaves the mended text as the document's buffer. `None` if no fix is certain.
    pub fn mend(&self, document: &Document) -> Option<Mended> {
        let (mut applied, mut mended) = (0, None);
        for _ in 0..FIX_ROUNDS {
            // Nothing that a run finds has a certain fix, so the rounds do not wait for one.
            let Ok(Checked { source, diagnostics }) = self.ask(|analysis| analysis.check(document)) else { break };
            let fixes = independent_fixes(&diagnostics);
            if fixes.is_empty() {
                break;
            }
            applied += fixes.len();
            let mark = if source.had_mark() { "\u{feff}" } else { "" };
            let text = mark.to_owned() + &source.with_line_ending(&apply_edits(source.text(), &fixes.concat()));
            self.set_buffer(document.path(), Source::new(&text).map(Arc::new));
            mended = Some(text);
        }
        mended.map(|text| Mended { text, fixes: applied })
    }
}

pub fn certain_fix(diagnostic: &Diagnostic) -> Option<&[TextEdit]> {
    diagnostic.fixes.first().filter(|fix| fix.certain).map(|fix| fix.edits.as_slice())
}

/// The certain fixes, less each that touches one before it: that waits for the next round.
fn independent_fixes(diagnostics: &[Diagnostic]) -> Vec<&[TextEdit]> {
    let mut taken_until = None;
    let mut chosen = Vec::new();
    for edits in diagnostics.iter().filter_map(certain_fix) {
        let Some(reach) = edits.iter().map(|edit| edit.range).reduce(|a, b| a.cover(b)) else { continue };
        if taken_until.is_none_or(|end| reach.start() > end) {
            taken_until = Some(reach.end());
            chosen.push(edits);
        }
    }
    chosen
}
