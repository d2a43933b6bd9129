//! Texts that are gone before they can be read.

use retablo_mesa::ir::PieceId;
use retablo_mesa::timeline::{Timeline, reading_seconds};

use super::{Fault, Sighting, pace};
use crate::play::way::FRAME;

pub fn sightings(timeline: &Timeline, beat: usize) -> impl Iterator<Item = Sighting> {
    timeline.beats[beat].pieces.iter().filter_map(move |presence| {
        let (span, range) = pace::entrance(timeline, beat, presence)?;
        let text = presence.piece.kind.text().filter(|text| !text.trim().is_empty())?;
        let needed = reading_seconds(&text);
        let shown = on_screen(timeline, beat, presence.piece.id, span.start + needed) - span.start;
        let (fault, piece) = (Fault::Unread { shown, needed }, Some(presence.piece.id));
        (shown < needed - FRAME).then_some(Sighting { fault, beat, range, at: span.start, piece })
    })
}

/// Until when a piece is there, in seconds from the start of `beat`. It looks no further than `enough`.
fn on_screen(timeline: &Timeline, beat: usize, piece: PieceId, enough: f64) -> f64 {
    let mut until = 0.0;
    for played in &timeline.beats[beat..] {
        let Some(presence) = played.presence(piece).filter(|_| until < enough) else { break };
        if let Some(leaves) = presence.leaves {
            return until + leaves.end.min(played.span.length());
        }
        until += played.span.length();
    }
    until
}
