//! The pane's one question and its answer. `pane/protocol.d.ts` declares the same shapes.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use retablo_analysis::Document;
use retablo_base::{
    Cancel, CueKind, Diagnostic, FrameRequest, Picture, RunError, RunOptions, Severity, Size, Source, Summary, TextSize,
};
use serde::{Deserialize, Serialize};

use super::framing::{fit, moment};
use crate::live::{Outcome, Studio, Take};

const JPEG_QUALITY: u8 = 88;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ViewRequest {
    seed: Option<u32>,
    /// `None` asks for the moment that stands for the whole.
    at: Option<f64>,
    width: u32,
    height: u32,
    /// The frame will be gone in an instant, so it may be lossy.
    #[serde(default)]
    playing: bool,
    /// The edition whose outline the pane has.
    known: Option<u64>,
    /// The pane has this very frame of that edition too.
    #[serde(default)]
    has_frame: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    name: String,
    /// `None` if no text of this document has had a picture yet.
    edition: Option<u64>,
    /// The picture is of an earlier text or another seed.
    stale: bool,
    /// This seed stopped the program, so the pane needs its seed control even with no picture.
    trapped: bool,
    /// What the author should know first.
    notice: Option<Notice>,
    /// Left out if the pane has it.
    outline: Option<Outline>,
    /// Left out if the pane has it.
    frame: Option<Frame>,
}

#[derive(Serialize)]
struct Notice {
    severity: &'static str,
    message: String,
    line: Option<u32>,
    /// How many other errors and warnings there are.
    more: usize,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Outline {
    Still { width: u32, height: u32 },
    Timed { length: f64, endless: bool, beats: bool, cues: Vec<Cue> },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Cue {
    label: String,
    group: Option<String>,
    line: u32,
    last_line: u32,
    start: f64,
    end: f64,
    poster: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    at: f64,
    media_type: &'static str,
    base64: String,
}

/// Blocks while the newest text runs and is drawn.
pub fn view(studio: &Studio, document: &Document, request: &ViewRequest) -> View {
    let player = studio.player(document);
    let options = RunOptions { seed: request.seed, ..RunOptions::default() };
    if player.show(&options) {
        studio.announce_seed();
    }
    let outcome = player.play_through(&studio.workspace, &options);
    let fresh = outcome.run.clone().and_then(Result::ok);
    let take: Option<Arc<Take>> = fresh.clone().or_else(|| player.last_good());
    let is_known = |take: &&Take| request.known == Some(take.edition);
    View {
        name: document.path().file_name().unwrap_or_default().display().to_string(),
        edition: take.as_ref().map(|take| take.edition),
        stale: take.is_some() && fresh.is_none(),
        trapped: outcome.trapped(),
        notice: notice(&outcome),
        outline: take.as_deref().filter(|take| !is_known(take)).map(outline),
        frame: take.as_deref().filter(|take| !(is_known(take) && request.has_frame)).map(|take| frame(take, request)),
    }
}

/// The frame at a moment, at `size` or else the work's own.
pub fn draw(take: &Take, at: Option<f64>, size: Option<Size>) -> (f64, Picture) {
    let request = match &take.summary {
        Summary::Still(still) => FrameRequest { at: 0.0, size: still.size },
        Summary::Timed(timing) => FrameRequest { at: moment(timing, at), size: size.unwrap_or(timing.size) },
    };
    (request.at, take.run.frame(request, &Cancel::default()).expect("nothing holds the flag"))
}

/// Why a text has no picture, in one line.
pub fn obstacle(outcome: &Outcome) -> String {
    match notice(outcome) {
        Some(Notice { line: Some(line), message, .. }) => format!("line {line}: {message}"),
        Some(Notice { message, .. }) => message,
        None => "there is nothing to draw".to_owned(),
    }
}

fn notice(outcome: &Outcome) -> Option<Notice> {
    let error =
        |message: &str| Notice { severity: Severity::Error.name(), message: message.to_owned(), line: None, more: 0 };
    let checked = match (&outcome.checked, &outcome.run) {
        (Err(unreadable), _) => return Some(error(&unreadable.sentence(None))),
        (_, Some(Err(RunError::Usage(reason)))) => return Some(error(reason)),
        (Ok(checked), _) => checked,
    };
    let from_running = outcome.run_diagnostics();
    let all = || from_running.iter().chain(checked.diagnostics.iter());
    let first: &Diagnostic = all().min_by_key(|diagnostic| diagnostic.severity)?;
    Some(Notice {
        severity: if outcome.trapped() { Severity::Error } else { first.severity }.name(),
        message: first.message.clone(),
        line: Some(line(&checked.source, first.range.start())),
        more: all().filter(|diagnostic| diagnostic.severity != Severity::Hint).count().saturating_sub(1),
    })
}

fn outline(take: &Take) -> Outline {
    let timing = match &take.summary {
        Summary::Still(still) => return Outline::Still { width: still.size.width, height: still.size.height },
        Summary::Timed(timing) => timing,
    };
    let cues = timing.cues.iter().map(|cue| Cue {
        label: cue.label.clone(),
        group: cue.group.clone(),
        line: line(&take.source, cue.range.start()),
        last_line: line(&take.source, cue.range.end().checked_sub(1.into()).unwrap_or_default().max(cue.range.start())),
        start: cue.start,
        end: cue.end,
        poster: cue.poster,
    });
    Outline::Timed {
        length: timing.length,
        endless: timing.duration.is_none(),
        beats: timing.cue_kind == CueKind::Beat,
        cues: cues.collect(),
    }
}

fn frame(take: &Take, request: &ViewRequest) -> Frame {
    let size = match &take.summary {
        Summary::Timed(timing) => Some(fit(timing, Size { width: request.width, height: request.height })),
        Summary::Still(_) => None,
    };
    let (at, picture) = draw(take, request.at, size);
    let (media_type, bytes) = match size {
        Some(_) if request.playing => ("image/jpeg", encode_jpeg(&picture)),
        _ => ("image/png", retablo_canvas::encode_png_fast(&picture)),
    };
    Frame { at, media_type, base64: STANDARD.encode(bytes) }
}

fn encode_jpeg(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let Size { width, height } = picture.size;
    jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY)
        .encode(&picture.rgba, width as u16, height as u16, jpeg_encoder::ColorType::Rgba)
        .expect("a fitted frame is within JPEG's limits");
    bytes
}

fn line(source: &Source, at: TextSize) -> u32 {
    source.line_and_column(at).0
}
