//! The Lasseter review (§12), measured on the movement that really plays.
//!
//! It finds fault only with what an author wrote and can mend. What the engine adds by itself, such
//! as the house layer or the way it clears the page, is never counted.

mod curves;
mod pace;
mod reading;
mod twins;
mod wording;

use std::sync::Arc;

use retablo_base::{Db, Diagnostic, File, Severity, TextRange};
use retablo_mesa::ir::{self, Verb, Word};
use retablo_mesa::spec::vocabulary;
use retablo_mesa::timeline::timeline;

use crate::film::Film;
use crate::media::Library;

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// In order of time.
    pub findings: Vec<Finding>,
    pub permissions: Vec<Permission>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    pub gravity: Gravity,
    /// The beat's id.
    pub beat: String,
    pub range: TextRange,
    /// In seconds of the film.
    pub at: f64,
    pub message: String,
    pub suggestion: String,
}

/// A rule that is broken knowingly (§8.5).
#[derive(Clone, Debug)]
pub struct Permission {
    pub beat: String,
    pub range: TextRange,
    pub at: f64,
    /// As the standard spells it.
    pub rule: String,
    pub reason: Option<String>,
    /// What would have been found without it.
    pub excuses: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Brief { frames: u32 },
    Crowded { pieces: usize },
    NoPause { seconds: f64 },
    Unread { shown: f64, needed: f64 },
    Twin,
    Linear,
    Unannounced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gravity {
    /// A matter of taste.
    Slight,
    Moderate,
    /// The audience misses something.
    Grave,
}

/// A fault as it is measured, before it is worded.
struct Sighting {
    fault: Fault,
    beat: usize,
    range: TextRange,
    /// In seconds from the beat's start.
    at: f64,
    piece: Option<ir::PieceId>,
}

impl Fault {
    fn gravity(self) -> Gravity {
        match self {
            Self::Brief { frames: ..4 } => Gravity::Grave,
            Self::Unread { shown, needed } if shown < needed * 0.6 => Gravity::Grave,
            Self::Brief { .. } | Self::Unread { .. } | Self::Crowded { .. } | Self::NoPause { .. } => Gravity::Moderate,
            Self::Twin | Self::Linear | Self::Unannounced => Gravity::Slight,
        }
    }

    /// The `ROTURA` that allows it.
    fn rule(self) -> Option<Word> {
        match self {
            Self::Brief { .. } | Self::Unannounced => Some("demasiado rapido"),
            Self::Crowded { .. } => Some("todo a la vez"),
            Self::NoPause { .. } => Some("sin respiro"),
            Self::Unread { .. } => Some("sin leer"),
            Self::Twin | Self::Linear => None,
        }
    }
}

impl Review {
    pub(crate) fn of(film: &Film) -> Arc<Self> {
        film.index(|| {
            let mut review = Self::default();
            (0..film.timeline.beats.len()).for_each(|beat| review.watch(film, beat));
            review.findings.sort_by(|one, other| one.at.total_cmp(&other.at));
            review
        })
    }

    fn watch(&mut self, film: &Film, beat: usize) {
        let (timeline, direction) = (&*film.timeline, film.timeline.direction(beat));
        // Its lines are reviewed where they are written.
        if direction.is_repeat {
            return;
        }
        let mut sightings = pace::sightings(timeline, beat);
        sightings.extend(reading::sightings(timeline, beat));
        sightings.extend(twins::sighting(timeline, beat));
        sightings.extend(curves::sightings(film, beat));
        let mut permissions = permissions(film, beat);
        for sighting in sightings {
            let allows = |grant: &&mut (Word, Option<ir::PieceId>, Permission)| {
                Some(grant.0) == sighting.fault.rule() && grant.1.is_none_or(|piece| Some(piece) == sighting.piece)
            };
            let findings = permissions.iter_mut().find(allows).map_or(&mut self.findings, |grant| &mut grant.2.excuses);
            findings.push(wording::finding(film, &sighting));
        }
        self.permissions.extend(permissions.into_iter().map(|(_, _, permission)| permission));
    }
}

/// Each with its normalized rule, and the piece that it is for if it is not for the whole beat.
fn permissions(film: &Film, beat: usize) -> Vec<(Word, Option<ir::PieceId>, Permission)> {
    let (played, direction) = (&film.timeline.beats[beat], film.timeline.direction(beat));
    let grant = |action: &ir::Action| {
        let (rule, piece, reason) = match &action.verb {
            Verb::Event(event) => (event.name, None, event.argument.clone()),
            Verb::Place { piece, placement } if placement.unread => ("sin leer", Some(*piece), None),
            _ => return None,
        };
        let spelling = |name| vocabulary(name).find(rule);
        let reason = reason.filter(|_| spelling("ROTURA").is_some());
        let spelled = spelling("ROTURA").or_else(|| spelling("ENCUADRE_INCOMODO"))?;
        let (beat, at) = (direction.id.clone(), played.span.start);
        let permission = Permission {
            beat,
            range: action.range,
            at,
            rule: spelled.spelling.to_string(),
            reason,
            excuses: Vec::new(),
        };
        Some((rule, piece, permission))
    };
    direction.actions.iter().filter_map(grant).collect()
}

/// The review of one take of a pliego.
pub fn review(db: &dyn Db, file: File, take: u32) -> Arc<Review> {
    let timeline = timeline(db, file);
    let media = Arc::new(Library::gather(db, &timeline));
    Review::of(&Film::new(timeline, take, db.locale()).with_media(media))
}

pub fn warnings(film: &Film) -> Vec<Diagnostic> {
    let diagnostic = |finding: &Finding| {
        let severity = if finding.gravity == Gravity::Slight { Severity::Hint } else { Severity::Warning };
        let message = format!("{} ({}, {})", finding.message, finding.beat, finding.instant(film.locale));
        Diagnostic::new(severity, "W130", finding.range, message).with_help(&finding.suggestion)
    };
    Review::of(film).findings.iter().map(diagnostic).collect()
}
