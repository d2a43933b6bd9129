//! A film's outline, and what tells a pane that it has a picture already.

use std::hash::Hash;
use std::ops::Range;

use retablo_base::{FrameRequest, Part, Size, TextSize, Timing};
use retablo_canvas::digest;
use serde::Serialize;

use crate::live::Take;

#[derive(Serialize)]
pub struct Film {
    length: f64,
    size: [u32; 2],
    materias: bool,
    cues: Vec<Cue>,
    chapters: Vec<Stretch>,
    scenes: Vec<Stretch>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Cue {
    id: Option<String>,
    label: String,
    /// Stands for its text, by which a pane knows it again when beats before it come and go.
    signature: u32,
    line: u32,
    last_line: u32,
    start: f64,
    end: f64,
    poster: f64,
}

#[derive(Serialize)]
struct Stretch {
    title: Option<String>,
    first: usize,
    last: usize,
}

impl Film {
    pub fn new(take: &Take, timing: &Timing) -> Self {
        let line = |at: TextSize| take.source.line_and_column(at).0;
        let cues = timing.cues.iter().map(|cue| Cue {
            id: cue.id.clone(),
            label: cue.label.clone(),
            signature: short_digest(take.source.text().get(Range::<usize>::from(cue.range)).map(str::trim)) as u32,
            line: line(cue.range.start()),
            last_line: line(cue.range.end().checked_sub(1.into()).unwrap_or_default().max(cue.range.start())),
            start: cue.start,
            end: cue.end,
            poster: cue.poster,
        });
        let stretches = |parts: Vec<Part>| {
            parts
                .into_iter()
                .map(|Part { title, cues }| Stretch { title, first: cues.start, last: cues.end - 1 })
                .collect()
        };
        let (screenplay, Size { width, height }) = (take.run.screenplay(), timing.size);
        let (chapters, scenes) = (stretches(screenplay.chapters), stretches(screenplay.scenes));
        let materias = take.run.materias().is_some();
        Self { length: timing.length, size: [width, height], materias, cues: cues.collect(), chapters, scenes }
    }
}

/// Two frames with one key are the same picture, whichever texts they are of. `None` if the run cannot tell.
pub fn frame_key(take: &Take, timing: &Timing, FrameRequest { at, size }: FrameRequest) -> Option<String> {
    let cue = timing.cues.partition_point(|cue| cue.start <= at).checked_sub(1)?;
    let microseconds = ((at - timing.cues[cue].start) * 1e6).round() as u64;
    Some(format!("{:x}", short_digest((take.run.fingerprint(cue)?, microseconds, size))))
}

fn short_digest(value: impl Hash) -> u64 {
    digest(value) as u64
}
