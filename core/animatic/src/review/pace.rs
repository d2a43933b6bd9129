//! Movements that are too brief, too many at once, or too late to leave a pause.

use retablo_base::TextRange;
use retablo_mesa::ir::{PieceId, PieceKind, Verb};
use retablo_mesa::timeline::{CRAFT, Presence, Span, Timeline, shortest_movement};

use super::{Fault, Sighting};
use crate::play::way::FRAME;

/// A movement or an entrance that a line asks for.
struct Stir {
    piece: PieceId,
    span: Span,
    range: TextRange,
    /// Its piece is still there when it is over.
    stays: bool,
}

/// The line of this beat by which the author brings a piece in, and its window.
pub fn entrance(timeline: &Timeline, beat: usize, presence: &Presence) -> Option<(Span, TextRange)> {
    let (span, id) = (presence.enters.filter(|_| !presence.piece.by_house)?, presence.piece.id);
    let mut lines = timeline.direction(beat).actions.iter().filter(|action| !action.by_machine);
    let line = lines.find(|action| matches!(action.verb, Verb::Place { piece, .. } if piece == id))?;
    Some((span, line.range))
}

fn stirs(timeline: &Timeline, beat: usize) -> Vec<Stir> {
    let (mut stirs, clip) = (Vec::new(), timeline.direction(beat).range);
    for presence in &timeline.beats[beat].pieces {
        let piece = presence.piece.id;
        // One that `> continúa` plays again is written in another clip.
        for cue in presence.cues.iter().filter(|cue| clip.contains_range(cue.range)) {
            if let Verb::Move(movement) = &cue.verb {
                stirs.push(Stir { piece, span: cue.span, range: cue.range, stays: !movement.exits() });
            }
        }
        let walks_in = |span: Span| presence.cues.iter().any(|cue| cue.span == span);
        let is_a_cut = matches!(&presence.piece.kind, PieceKind::Video(video) if video.background);
        let entrance = entrance(timeline, beat, presence).filter(|(span, _)| !walks_in(*span) && !is_a_cut);
        stirs.extend(entrance.map(|(span, range)| Stir { piece, span, range, stays: true }));
    }
    stirs.sort_by(|one, other| {
        one.span.start.total_cmp(&other.span.start).then(one.range.start().cmp(&other.range.start()))
    });
    stirs
}

pub fn sightings(timeline: &Timeline, beat: usize) -> Vec<Sighting> {
    let stirs = stirs(timeline, beat);
    let sighting = |stir: &Stir, fault, at| Sighting { fault, beat, range: stir.range, at, piece: Some(stir.piece) };
    let mut sightings = Vec::new();
    for stir in stirs.iter().filter(|stir| stir.span.length() < shortest_movement() - FRAME / 2.0) {
        let frames = (stir.span.length() / FRAME).round() as u32;
        sightings.push(sighting(stir, Fault::Brief { frames }, stir.span.start));
    }

    // The worst moment of a beat stands for the others.
    let (mut moving, mut worst): (Vec<&Stir>, Option<(usize, &Stir)>) = (Vec::new(), None);
    for stir in stirs.iter().filter(|stir| stir.stays) {
        moving.retain(|other| other.span.end > stir.span.start + FRAME && other.piece != stir.piece);
        moving.push(stir);
        if moving.len() > worst.map_or(CRAFT.simultaneos_maximos, |(count, _)| count) {
            worst = Some((moving.len(), stir));
        }
    }
    sightings.extend(worst.map(|(pieces, stir)| sighting(stir, Fault::Crowded { pieces }, stir.span.start)));

    let next = timeline.script.beats.get(beat + 1);
    let runs_on = next.is_some_and(|next| next.has_event("continua") || next.has_event("corta en la accion"));
    let last =
        stirs.iter().filter(|stir| stir.stays && !runs_on).max_by(|one, other| one.span.end.total_cmp(&other.span.end));
    if let Some(last) = last {
        let seconds = timeline.beats[beat].span.length() - last.span.end;
        if seconds < CRAFT.pausa_fin_beat - FRAME {
            sightings.push(sighting(last, Fault::NoPause { seconds }, last.span.end));
        }
    }
    sightings
}
