//! Lays a script out in seconds, beat after beat.

use std::sync::Arc;

use retablo_base::{Db, limits};
use rustc_hash::FxHashSet;

use super::durations::{reading_seconds, shortest_movement};
use super::schedule::schedule;
use super::table::Table;
use super::voice::Voice;
use super::{Beat, Cue, Presence, Span, Timeline};
use crate::ir::{Piece, PieceId, PieceKind, Script, Verb};
use crate::project::{Allotment, Sidecar};

pub fn build(db: &dyn Db, script: Arc<Script>, sidecar: Option<&Sidecar>, allotment: &Allotment) -> Timeline {
    let mut table = Table::new(&script);
    let mut beats: Vec<Beat> = Vec::with_capacity(script.beats.len());
    let mut clock = 0.0;
    for direction in &script.beats {
        db.unwind_if_revision_cancelled();
        let key = allotment.key(direction.range.start(), &direction.id);
        let take = sidecar.and_then(|sidecar| sidecar.valid_take(key?, || direction.said()));
        let voice = Voice::new(direction, take);
        let schedule = schedule(&script, direction, &voice, take);
        let span = Span { start: clock, end: clock + schedule.length };
        if span.end > limits::FILM_SECONDS {
            break;
        }
        let elapsed = beats.last().map_or(0.0, |previous| previous.span.length());
        let staying = table.open(direction, schedule.opens_with.is_some(), elapsed);
        if let Some(previous) = beats.last_mut().filter(|_| !direction.cut && schedule.opens_with.is_none()) {
            clear_away(previous, &staying);
        }
        let (pieces, cues) = table.play(direction, &schedule.windows);
        let last_clear_moment = schedule.closes_with.map_or(schedule.length, |closing| closing.span.start);
        beats.push(Beat {
            span,
            poster: poster(&pieces, &cues, last_clear_moment),
            recorded: take.is_some(),
            timing: schedule.timing,
            opens_with: schedule.opens_with,
            closes_with: schedule.closes_with,
            subtitles: voice.subtitles(schedule.length),
            pieces,
            cues,
        });
        clock = span.end;
    }
    let span_of = |indices: &std::ops::Range<usize>| {
        let start_of = |index: usize| beats.get(index).map_or(clock, |beat| beat.span.start);
        Span { start: start_of(indices.start), end: start_of(indices.end) }
    };
    let end = clock + ending_seconds(&script);
    let last_words = script.beats.last().map_or(script.final_silence.range, |beat| beat.range);
    let silence = Some(script.final_silence.range).filter(|range| !range.is_empty()).unwrap_or(last_words);
    Timeline {
        cut_short: script
            .beats
            .get(beats.len())
            .map(|beat| beat.range)
            .or((end > limits::FILM_SECONDS).then_some(silence)),
        chapters: script.units.iter().map(|unit| span_of(&unit.beats)).collect(),
        scenes: script.scenes.iter().map(|scene| span_of(&scene.beats)).collect(),
        ending: Span { start: clock, end: end.min(limits::FILM_SECONDS) },
        beats,
        script,
    }
}

fn ending_seconds(script: &Script) -> f64 {
    let colophon = if script.colophon.is_empty() { 0.0 } else { reading_seconds(&script.colophon.join(" ")) };
    colophon + script.final_silence.value
}

/// What the next beat does not keep leaves in this one's last moments.
fn clear_away(beat: &mut Beat, staying: &FxHashSet<PieceId>) {
    if beat.closes_with.is_some() {
        return;
    }
    let end = beat.span.length();
    // A video runs to its last frame.
    let goes = |piece: &Piece| !staying.contains(&piece.id) && !matches!(piece.kind, PieceKind::Video(_));
    for presence in beat.pieces.iter_mut().filter(|presence| goes(&presence.piece)) {
        let start = (end - shortest_movement()).max(presence.enters.map_or(0.0, |enters| enters.start));
        presence.leaves.get_or_insert(Span { start, end });
    }
}

/// Once all has arrived and acted, but before anything leaves of its own accord.
fn poster(pieces: &[Presence], cues: &[Cue], length: f64) -> f64 {
    let arrived = pieces.iter().filter_map(|presence| presence.enters).map(|enters| enters.end).fold(0.0, f64::max);
    let moves_pieces = |cue: &&Cue| match &cue.verb {
        Verb::Phrase(phrase) => matches!(phrase.name, "clava" | "hierve con" | "mapa"),
        verb => matches!(verb, Verb::Group { .. }),
    };
    let actions = pieces.iter().flat_map(|presence| &presence.cues).chain(cues.iter().filter(moves_pieces));
    let acted = actions.map(|cue| cue.span.end).fold(arrived, f64::max);
    let exits = pieces.iter().filter_map(|presence| presence.leaves).map(|leaves| leaves.start);
    let first_exit = exits.filter(|&start| start >= arrived).fold(f64::INFINITY, f64::min);
    acted.max(length * 0.6).min(first_exit).min(length - shortest_movement()).max(0.0)
}
