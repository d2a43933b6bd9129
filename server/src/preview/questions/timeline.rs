//! The cues of a move or a scene, laid out in lanes. A line is described once however often it plays.

use indexmap::IndexMap;
use retablo_base::{Cue, Diagnostic, Severity, Source, Timing};
use serde::Serialize;

use super::places::Position;

/// A cue may start this long before the last one ends, by rounding, and still follow it.
const SLACK: f64 = 1e-6;

#[derive(Serialize)]
pub struct Timeline {
    length: f64,
    endless: bool,
    lines: Vec<Line>,
    lanes: Vec<Lane>,
}

#[derive(Serialize)]
struct Line {
    label: String,
    start: Position,
    end: Position,
    /// The gravest thing that the run found on it.
    warning: Option<Warning>,
}

#[derive(Serialize)]
struct Warning {
    severity: &'static str,
    message: String,
}

#[derive(Serialize)]
struct Lane {
    character: Option<String>,
    track: Option<String>,
    /// In each the cues follow one another. What a call plays lies in a row below the call.
    rows: Vec<Vec<Playing>>,
}

/// A place in the lines, a start and an end.
type Playing = (usize, f64, f64);

impl Timeline {
    pub fn new(timing: &Timing, source: &Source, diagnostics: &[Diagnostic]) -> Self {
        let key = |cue: &Cue| (cue.range.start(), cue.range.end());
        let mut firsts: IndexMap<_, &Cue> = timing.cues.iter().map(|cue| (key(cue), cue)).collect();
        firsts.sort_unstable_keys();
        let line = |cue: &&Cue| Line {
            label: cue.label.clone(),
            start: Position::of(source, cue.range.start()),
            end: Position::of(source, cue.range.end()),
            warning: None,
        };
        let mut lines: Vec<Line> = firsts.values().map(line).collect();

        let mut found: Vec<_> = diagnostics.iter().filter(|one| one.severity != Severity::Hint).collect();
        found.sort_by_key(|one| one.severity);
        for Diagnostic { range, severity, message, .. } in found {
            let begun = firsts.partition_point(|&(start, _), _| start <= range.start());
            if let Some(index) = firsts[..begun].keys().rposition(|&(_, end)| range.start() < end) {
                lines[index].warning.get_or_insert(Warning { severity: severity.name(), message: message.clone() });
            }
        }

        let mut characters: IndexMap<_, IndexMap<_, Vec<Vec<Playing>>>> = IndexMap::new();
        for cue in &timing.cues {
            let rows = characters.entry(&cue.group).or_default().entry(&cue.track).or_default();
            let playing = (firsts.get_index_of(&key(cue)).unwrap_or_default(), cue.start, cue.end);
            match rows.iter_mut().find(|row| row.last().is_none_or(|&(.., end)| end <= cue.start + SLACK)) {
                Some(row) => row.push(playing),
                None => rows.push(vec![playing]),
            }
        }
        // The scene's own lane comes first, and each character's before those of its tracks.
        characters.sort_by_key(|character, _| character.is_some());
        let lanes = characters.into_iter().flat_map(|(character, mut tracks)| {
            tracks.sort_by_key(|track, _| track.is_some());
            tracks.into_iter().map(|(track, rows)| Lane { character: character.clone(), track: track.clone(), rows })
        });
        Self { length: timing.length, endless: timing.duration.is_none(), lines, lanes: lanes.collect() }
    }
}
