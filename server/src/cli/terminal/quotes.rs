//! Colours the lines that ariadne quotes. It has no hook for that, but draws each character that no
//! label covers alone, in one grey, so those can be told apart and drawn again.

use std::cell::OnceCell;
use std::ops::Range;

use retablo_analysis::LanguageId;
use retablo_base::TokenClass;
use retablo_highlight::{Span, ansi};

use super::colour::grammar;

const GREY: &str = "\x1b[38;5;249m";
const RESET: &str = "\x1b[0m";

/// A file that a report may quote. It is parsed only if one does.
pub struct Quotable<'a> {
    text: &'a str,
    language: Option<LanguageId>,
    parsed: OnceCell<Parsed>,
}

struct Parsed {
    lines: Vec<Range<usize>>,
    spans: Vec<Span>,
}

/// Some of a drawn row, and the escape sequence before it, if any.
struct Cell<'a> {
    style: &'a str,
    text: &'a str,
}

impl<'a> Quotable<'a> {
    pub fn new(text: &'a str, language: Option<LanguageId>) -> Self {
        Self { text, language, parsed: OnceCell::new() }
    }

    fn parse(&self) -> Parsed {
        let mut start = 0;
        let line = |line: &str| {
            let range = start..start + line.len();
            start = range.end + 1;
            range
        };
        let spans = self.language.and_then(grammar).map(|grammar| grammar.spans(self.text)).unwrap_or_default();
        Parsed { lines: self.text.split('\n').map(line).collect(), spans }
    }

    /// The class of each cell, if the row ends with this file's line of that number. Ariadne turns
    /// tabs into spaces, so white space is left out of the comparison.
    fn classes(&self, number: usize, cells: &[Cell<'_>]) -> Option<Vec<Option<TokenClass>>> {
        let Parsed { lines, spans } = self.parsed.get_or_init(|| self.parse());
        let line = lines.get(number.checked_sub(1)?)?;
        let mut drawn = cells.iter().enumerate().rev().filter(|(_, cell)| !cell.text.trim().is_empty());
        let mut classes = vec![None; cells.len()];
        for (at, c) in self.text[line.clone()].char_indices().rev().filter(|(_, c)| !c.is_whitespace()) {
            let (index, _) = drawn.next().filter(|(_, cell)| cell.text.chars().eq([c]))?;
            let at = line.start + at;
            let span = spans.get(spans.partition_point(|span| span.range.end <= at));
            classes[index] = span.filter(|span| span.range.contains(&at)).map(|span| span.class);
        }
        drawn.all(|(_, cell)| cell.style != GREY).then_some(classes)
    }
}

pub fn recoloured(report: &str, files: &[Quotable<'_>]) -> String {
    report.split('\n').map(|row| quote(row, files).unwrap_or_else(|| row.to_owned())).collect::<Vec<_>>().join("\n")
}

fn quote(row: &str, files: &[Quotable<'_>]) -> Option<String> {
    let cells = cells(row);
    let margin = cells.iter().find(|cell| !cell.text.trim().is_empty())?;
    let number = margin.text.trim().strip_suffix('│')?.trim_end().parse().ok()?;
    let classes = files.iter().find_map(|file| file.classes(number, &cells))?;
    let cells: Vec<_> = cells.iter().zip(classes).collect();
    // One sequence for each run, so that a decomposed accent stays on its letter.
    let runs =
        cells.chunk_by(|(a, a_class), (b, b_class)| a.style == b.style && (a.style != GREY || a_class == b_class));
    let run = |run: &[(&Cell<'_>, Option<TokenClass>)]| {
        let text: String = run.iter().map(|(cell, _)| cell.text).collect();
        match run[0] {
            (Cell { style: GREY | "", .. }, class) => ansi::painted(&text, class),
            (Cell { style, .. }, _) => format!("{style}{text}{RESET}"),
        }
    };
    Some(runs.map(run).collect())
}

fn cells(row: &str) -> Vec<Cell<'_>> {
    let mut cells = Vec::new();
    for piece in row.split(RESET) {
        let (bare, styled) = piece.split_at(piece.find('\x1b').unwrap_or(piece.len()));
        let (style, text) = styled.split_at(styled.find('m').map_or(0, |last| last + 1));
        cells.extend([Cell { style: "", text: bare }, Cell { style, text }]);
    }
    cells.retain(|cell| !cell.text.is_empty());
    cells
}
