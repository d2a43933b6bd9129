//! What a pliego means, and the checks that cross its lines.
//!
//! Each item has a [`summary`]: its own faults, and the little that other items need to know of it,
//! with every name normalized and hashed. One [`pass`] over those resolves names and sounds and
//! follows continuity. The IR is lowered from what that pass found, so the two cannot disagree.

mod aloud;
mod anchors;
mod cast;
pub(crate) mod census;
mod clip;
mod continuity;
mod deeds;
mod drawings;
mod health;
pub(crate) mod lists;
mod names;
mod pass;
mod references;
pub(crate) mod report;
pub(crate) mod scope;
mod sound;
mod steps;
pub(crate) mod summary;
mod unresolved;
pub(crate) mod words;

use retablo_base::{Db, Diagnostic, File};

pub(crate) use aloud::aloud;
pub(crate) use cast::Cast;
pub(crate) use deeds::{cast_line, is_keyword};
pub(crate) use names::{Label, Mention, Need, Rank, Referent};
pub(crate) use pass::{findings, ordinal_id};
pub(crate) use references::without_article;
pub(crate) use steps::{Deed, event_argument, event_object, is_voice, movement_verb, places_something, prose};

/// Every diagnostic of meaning. None is on a line that has a syntax error.
pub fn diagnostics(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let findings = findings(db, file);
    let mut diagnostics = findings.diagnostics.clone();
    diagnostics.extend(health::too_long(db, file, findings.rough_seconds));
    diagnostics
}
