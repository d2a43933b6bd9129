//! What a streamed document holds, and all that is wrong with it.

use retablo_base::{Diagnostic, Section, Severity};
use serde::Serialize;

use super::Subject;
use crate::live::Opened;

/// More than a person scrolls through. The command line has them all.
const MOST_ROWS: usize = 1000;
const MOST_PROBLEMS: usize = 100;

#[derive(Serialize)]
pub struct Inventory {
    problems: Vec<Problem>,
    /// How many problems are left out.
    more: usize,
    sections: Vec<Table>,
}

#[derive(Serialize)]
struct Problem {
    severity: &'static str,
    code: &'static str,
    /// The line of the source that the document holds, if the fault is there.
    place: Option<String>,
    message: String,
    help: Option<String>,
}

#[derive(Serialize)]
struct Table {
    title: String,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
    more: usize,
}

/// `None` unless the document is streamed and can be read.
pub(super) fn answer(subject: &Subject<'_>) -> Option<Inventory> {
    let opened = subject.player.opened(&subject.studio.workspace)?;
    let own = opened.inventory.diagnostics.len();
    let all = opened.checked.diagnostics.iter().enumerate().filter(|(_, one)| one.severity != Severity::Hint);
    let problem = |(index, one): (usize, &Diagnostic)| Problem {
        severity: one.severity.name(),
        code: one.code,
        place: place(&opened, one).filter(|_| index >= own),
        message: one.message.clone(),
        help: one.help.clone(),
    };
    let table = |Section { title, columns, rows }: &Section| Table {
        title: title.clone(),
        columns: columns.clone(),
        rows: rows.iter().take(MOST_ROWS).cloned().collect(),
        more: rows.len().saturating_sub(MOST_ROWS),
    };
    Some(Inventory {
        more: all.clone().count().saturating_sub(MOST_PROBLEMS),
        problems: all.take(MOST_PROBLEMS).map(problem).collect(),
        sections: opened.inventory.sections.iter().map(table).collect(),
    })
}

fn place(opened: &Opened, diagnostic: &Diagnostic) -> Option<String> {
    let name = opened.project.as_ref()?.document.path().file_name()?.display();
    Some(format!("{name}:{}", opened.checked.source.line_and_column(diagnostic.range.start()).0))
}
