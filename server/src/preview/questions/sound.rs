//! A film's sound: its lanes, and any stretch of it.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use retablo_base::{Cancel, Source};
use retablo_sound::{Error, Mix, Plan, RATE, Score};
use serde::{Deserialize, Serialize};

use super::{Answer, Refusal, Subject};
use crate::live::score;

const MOST_FRAMES: u32 = 10 * RATE;
/// How far ahead of the playhead files are decoded.
const REHEARSED_SECONDS: f64 = 20.0;

#[derive(Deserialize)]
pub struct LanesRequest {
    /// Waits until every file has been read.
    settled: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Lanes {
    sounds: Vec<Sound>,
    is_settled: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Sound {
    bus: usize,
    name: String,
    /// The one that starts it is first.
    lines: Vec<u32>,
    start: f64,
    end: f64,
    is_broken: bool,
}

#[derive(Deserialize)]
pub struct SamplesRequest {
    /// Both in frames.
    from: u32,
    length: u32,
    /// The name of the one sound that is wanted.
    alone: Option<String>,
}

#[derive(Deserialize)]
pub struct RehearsalRequest {
    at: f64,
}

pub fn lanes(subject: &Subject<'_>, request: &LanesRequest, cancel: &Cancel) -> Answer<Lanes> {
    let (score, source) = newest(subject)?;
    let (mut plan, mut sounds) = (Plan::of(&score), Vec::new());
    if request.settled {
        plan.settle(cancel)?;
    }
    for spot in &plan.spots {
        let lines: Vec<u32> = spot.ranges().iter().map(|range| source.line_and_column(range.start()).0).collect();
        sounds.extend(plan.stretches(spot).into_iter().map(|span| Sound {
            bus: spot.bus() as usize,
            name: spot.name.to_owned(),
            lines: lines.clone(),
            start: span.start,
            end: span.end,
            is_broken: spot.is_broken,
        }));
    }
    sounds.sort_by(|a, b| a.start.total_cmp(&b.start));
    Ok(Lanes { sounds, is_settled: plan.is_settled() })
}

/// Base64 of 16-bit stereo, least byte first.
pub fn samples(subject: &Subject<'_>, request: &SamplesRequest, cancel: &Cancel) -> Answer<String> {
    let (score, length) = (newest(subject)?.0, request.length.min(MOST_FRAMES) as usize);
    let frames = retablo_sound::monitor(&score, request.alone.as_deref(), request.from.into(), length, cancel)?;
    let integer = |sample: &f32| ((sample * 32_767.0).round() as i16).to_le_bytes();
    Ok(STANDARD.encode(frames.as_flattened().iter().map(integer).collect::<Vec<_>>().as_flattened()))
}

/// Decodes what is about to sound, so that its samples will not be late.
pub fn rehearse(subject: &Subject<'_>, &RehearsalRequest { at }: &RehearsalRequest, cancel: &Cancel) -> Answer<()> {
    Mix::around(&newest(subject)?.0, at, at + REHEARSED_SECONDS, cancel)?;
    Ok(())
}

/// A film's master, unless it has no sound.
pub fn master(subject: &Subject<'_>, of: &Source, cancel: &Cancel) -> Answer<Option<tempfile::TempPath>> {
    let found = subject.ask(score);
    if found.is_none_or(|score| score.files().next().is_none()) {
        return Ok(None);
    }
    let (score, source) = newest(subject)?;
    if source.text() != of.text() {
        return Err(Refusal::Superseded);
    }
    let mix = Mix::load(score, cancel)?;
    if let Some(error) = mix.diagnostics().iter().find(|one| one.is_error()) {
        let line = source.line_and_column(error.range.start()).0;
        return Err(Refusal::Because(format!("It cannot be exported: line {line}: {}.", error.message)));
    }
    let mut draft = tempfile::NamedTempFile::new().map_err(Error::Io)?;
    retablo_sound::master(&mix, &mut draft, cancel)?;
    Ok(Some(draft.into_temp_path()))
}

fn newest(subject: &Subject<'_>) -> Answer<(Arc<Score>, Arc<Source>)> {
    let found = subject.ask(|analysis, document| score(analysis, document).zip(analysis.source(document).ok()));
    Ok(found.ok_or("Only a pliego that can be read has sound.")?)
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Cancelled => Self::Superseded,
            Error::Io(error) => Self::Because(format!("The sound cannot be mixed: {error}.")),
        }
    }
}
