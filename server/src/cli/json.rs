//! The JSON that commands print. Other programs read it, so keys are only ever added.

use std::fmt;

use retablo_analysis::Unreadable;
use retablo_base::{Cue, CueKind, Diagnostic, Run, Severity, Source, Summary, TextEdit, TextSize};
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
pub struct Finding {
    file: String,
    code: &'static str,
    severity: &'static str,
    message: String,
    start: Position,
    end: Position,
    help: Option<String>,
    fixes: Vec<Fix>,
    /// Of a prop's trap: the first seed that has it, and all that do.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    seeds: Vec<u32>,
}

#[derive(Serialize)]
struct Fix {
    title: String,
    edits: Vec<Edit>,
}

#[derive(Serialize)]
struct Edit {
    start: Position,
    end: Position,
    text: String,
}

#[derive(Clone, Copy, Serialize)]
struct Position {
    line: u32,
    column: u32,
}

impl Position {
    fn new(source: &Source, at: TextSize) -> Self {
        let (line, column) = source.line_and_column(at);
        Self { line, column }
    }
}

impl Finding {
    pub fn new(file: &str, source: &Source, diagnostic: &Diagnostic) -> Self {
        let edit = |edit: &TextEdit| Edit {
            start: Position::new(source, edit.range.start()),
            end: Position::new(source, edit.range.end()),
            text: source.with_line_ending(&edit.text),
        };
        let fixes = diagnostic.fixes.iter();
        Self {
            file: file.to_owned(),
            code: diagnostic.code,
            severity: diagnostic.severity.name(),
            message: diagnostic.message.clone(),
            start: Position::new(source, diagnostic.range.start()),
            end: Position::new(source, diagnostic.range.end()),
            help: diagnostic.help.clone(),
            fixes: fixes
                .map(|fix| Fix { title: fix.title.clone(), edits: fix.edits.iter().map(edit).collect() })
                .collect(),
            seed: None,
            seeds: Vec::new(),
        }
    }

    pub fn with_seeds(self, seeds: Vec<u32>) -> Self {
        Self { seed: seeds.first().copied(), seeds, ..self }
    }

    /// `None` if the fault is not in the file's contents.
    pub fn unreadable(file: &str, unreadable: &Unreadable) -> Option<Self> {
        let (line, column) = unreadable.position;
        Some(Self {
            file: file.to_owned(),
            code: unreadable.code?,
            severity: Severity::Error.name(),
            message: unreadable.reason.clone(),
            start: Position { line, column },
            end: Position { line, column: column + 1 },
            help: None,
            fixes: Vec::new(),
            seed: None,
            seeds: Vec::new(),
        })
    }
}

/// One line, for when there is no text to quote.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, code, severity, message, start, .. } = self;
        write!(f, "{file}:{}:{}: {severity}[{code}]: {message}", start.line, start.column)
    }
}

/// What `render --json` prints.
pub fn summary(source: &Source, run: &dyn Run) -> String {
    let timing = match run.summary() {
        Summary::Still(still) => return format!(r#"{{"outputs":{},"fuel":{}}}"#, run.outputs_json(), still.fuel),
        Summary::Timed(timing) => timing,
    };
    let cue = |cue: &Cue| {
        let (line, start, end) = (source.line_and_column(cue.range.start()).0, seconds(cue.start), seconds(cue.end));
        match timing.cue_kind {
            CueKind::Line | CueKind::Pass => {
                json!({ "line": line, "character": cue.group, "start": start, "end": end })
            }
            CueKind::Beat => json!({ "id": cue.id, "line": line, "start": start, "end": end }),
        }
    };
    let key = match timing.cue_kind {
        CueKind::Line | CueKind::Pass => "lines",
        CueKind::Beat => "beats",
    };
    json!({ "duration": timing.duration.map(seconds), key: timing.cues.iter().map(cue).collect::<Vec<_>>() })
        .to_string()
}

/// To the microsecond, so that sums of tenths print as they were written.
fn seconds(exact: f64) -> f64 {
    (exact * 1e6).round() / 1e6
}
