//! `mesa chuleta`.

use retablo_analysis::LanguageId;
use retablo_analysis::mesa::tools::cheat_sheet::{self, SKELETON};

use super::locale;
use crate::cli::{Failure, print, terminal};

pub fn run(in_full: bool) -> Result<(), Failure> {
    let sheet = if in_full { cheat_sheet::in_full(locale()) } else { cheat_sheet::page(locale()) };
    let around: Vec<String> = sheet.trim_end().split(SKELETON).map(coloured).collect();
    print(format_args!("{}\n", around.join(&source(SKELETON))))
}

fn source(text: &str) -> String {
    terminal::source(LanguageId::Mesa, text)
}

/// Prose never has two spaces in a row. A table has them before its example, and a list after the
/// line that takes its words.
fn coloured(text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    // An example goes on in the rows that have no name.
    let entries = lines.chunk_by(|_, next| next.starts_with("     ") || next.starts_with('─'));
    let entry = |rows: &[&str]| match rows {
        [title, rule] if rule.starts_with('─') => format!("{}\n{rule}", terminal::heading(title)),
        [row]
            if row.contains("___")
                && let Some((template, words)) = row.split_once("  (") =>
        {
            format!("{}  ({words}", terminal::heading(template))
        }
        [row, ..] if !row.starts_with(' ') && row.contains("  ") => table_entry(rows),
        _ => rows.join("\n"),
    };
    entries.map(entry).collect::<Vec<_>>().join("\n")
}

fn table_entry(rows: &[&str]) -> String {
    let example_at = |row: &str| row.len() - row[row.find("  ").unwrap_or(0)..].trim_start().len();
    let (names, example): (Vec<&str>, Vec<&str>) = rows.iter().map(|row| row.split_at(example_at(row))).unzip();
    let example = source(&example.join("\n"));
    names.iter().zip(example.split('\n')).map(|(name, line)| format!("{name}{line}")).collect::<Vec<_>>().join("\n")
}
