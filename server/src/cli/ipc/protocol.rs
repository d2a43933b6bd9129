//! Schema 1 of the original compiler's diagnostics. Every key is always present.

use std::fmt;
use std::io;
use std::path::Path;

use retablo_analysis::ipc::{Finding, LANGUAGE_VERSION, Stage};
use retablo_base::{Diagnostic, Severity};
use serde::Serialize;
use serde_json::{Value, json};

use super::Compiler;
use crate::cli::{Exit, Failure, print_json};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Ok,
    InvalidSource,
    CliError,
    InternalError,
}

impl Status {
    /// From 0 to 3. Nothing runs here, so 3 is never a trap.
    pub fn exit(self) -> Exit {
        match self {
            Self::Ok => Exit::Fine,
            Self::InvalidSource => Exit::SourceErrors,
            Self::CliError => Exit::UsageOrIo,
            Self::InternalError => Exit::Trapped,
        }
    }
}

/// An error that has no place in a source.
pub struct Fault {
    pub status: Status,
    code: &'static str,
    message: String,
    file: Option<String>,
    suggestions: Vec<String>,
}

impl Fault {
    fn new(status: Status, code: &'static str, file: Option<&Path>, message: String) -> Self {
        Self { status, code, message, file: file.map(|path| path.display().to_string()), suggestions: Vec::new() }
    }

    pub fn usage(message: String) -> Self {
        Self::new(Status::CliError, "IPS-CLI-001", None, message)
    }

    /// Clap's first paragraph is its message, and its tips follow.
    pub fn unparsed(error: &clap::Error) -> Self {
        let text = error.render().to_string();
        let headline = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect::<Vec<_>>().join(" ");
        let tips = text.lines().filter_map(|line| line.trim_start().strip_prefix("tip: "));
        Self {
            suggestions: tips.map(str::to_owned).collect(),
            ..Self::usage(headline.trim_start_matches("error: ").to_owned())
        }
    }

    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::new(Status::InvalidSource, "IPS-IO-001", Some(path), format!("cannot write the file: {error}"))
    }

    pub fn limit(path: &Path, message: String) -> Self {
        Self::new(Status::InvalidSource, "IPS-LIMIT-001", Some(path), message)
    }

    pub fn internal(message: &str) -> Self {
        Self::new(Status::InternalError, "IPS-INTERNAL-001", None, message.to_owned())
    }

    pub fn json(&self) -> Value {
        unplaced(self.code, "error", &self.message, self.file.as_deref(), &self.suggestions)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{file}: "))?;
        write!(f, "error[{}]: {}", self.code, self.message)
    }
}

pub fn publish(status: Status, diagnostics: Vec<Value>) -> Result<Exit, Failure> {
    let report = json!({
        "schema_version": 1,
        "product_version": env!("CARGO_PKG_VERSION"),
        "language_version": { "major": LANGUAGE_VERSION.0, "minor": LANGUAGE_VERSION.1 },
        "status": status,
        "diagnostics": diagnostics,
    });
    print_json(report).map(|()| status.exit())
}

fn unplaced(code: &str, severity: &str, message: &str, file: Option<&str>, suggestions: &[String]) -> Value {
    json!({
        "code": code,
        "stage": Stage::of(code).name(),
        "severity": severity,
        "message": message,
        "file": file,
        "location": null,
        "range": null,
        "source_id": null,
        "expected_type": null,
        "actual_type": null,
        "suggestions": suggestions,
        "related_locations": [],
        "fix_its": [],
    })
}

pub fn diagnostic(compiler: &Compiler, finding: &Finding) -> Value {
    let Finding { path, diagnostic, expected_type, actual_type } = finding;
    let severity = if diagnostic.severity == Severity::Hint { "note" } else { diagnostic.severity.name() };
    let file = compiler.name(path);
    let mut told = unplaced(diagnostic.code, severity, &diagnostic.message, Some(&file), &suggestions(diagnostic));
    let Some(snapshot) = compiler.snapshot(path) else { return told };
    let span = snapshot.span(diagnostic.range);
    told["location"] = json!({ "line": span.start.line, "column": span.start.column });
    told["range"] = json!(span);
    told["source_id"] = json!(snapshot.id());
    told["expected_type"] = json!(expected_type);
    told["actual_type"] = json!(actual_type);
    let related = diagnostic.related.iter().filter_map(|related| {
        let path = related.path.as_ref().unwrap_or(path);
        let range = compiler.snapshot(path)?.span(related.range);
        Some(json!({ "file": compiler.name(path), "message": related.message, "range": range }))
    });
    told["related_locations"] = related.collect();
    // A client applies them all at once, so they are the edits of the best fix alone.
    let edits = diagnostic.fixes.iter().take(1).flat_map(|fix| &fix.edits).filter_map(|edit| {
        let replacement = snapshot.source()?.with_line_ending(&edit.text);
        Some(json!({ "range": snapshot.span(edit.range), "replacement": replacement, "source_id": snapshot.id() }))
    });
    told["fix_its"] = edits.collect();
    told
}

/// Each text that could stand where the underlined one does, and then the advice.
fn suggestions(diagnostic: &Diagnostic) -> Vec<String> {
    let replacements = diagnostic.fixes.iter().filter_map(|fix| match &fix.edits[..] {
        [edit] if edit.range == diagnostic.range && !edit.text.trim().is_empty() => Some(edit.text.trim().to_owned()),
        _ => None,
    });
    replacements.chain(diagnostic.help.clone()).collect()
}
