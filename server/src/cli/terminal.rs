//! Diagnostics drawn for a terminal, each under the line that it is about.

mod colour;
mod quotes;
mod tables;

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;
use std::path::Path;

use ariadne::{Color, Config, IndexType, Label, ReportKind};
use retablo_analysis::{Document, LanguageId, Workspace};
use retablo_base::{Diagnostic, Locale, Severity, Source};

pub use self::colour::{explanation, heading, help_colour, print_source, source};
use self::quotes::Quotable;
pub use self::tables::tables;
use super::counted;
use super::json::Finding;
use super::targets::Target;

/// More than a person reads. `--json` has them all.
const MOST_PER_FILE: usize = 100;
const MOST_FIXES: usize = 3;
/// In bytes. A longer line would bury its message.
const LONGEST_QUOTE: usize = 2000;

pub struct Report<'a> {
    workspace: &'a Workspace,
    target: &'a Target,
    source: &'a Source,
    /// The language of the report's own few words, which is that of its messages.
    locale: Locale,
}

impl<'a> Report<'a> {
    pub fn new(workspace: &'a Workspace, target: &'a Target, source: &'a Source) -> Self {
        let locale =
            if target.document.language() == LanguageId::Mesa { super::mesa::locale() } else { Locale::English };
        Self { workspace, target, source, locale }
    }

    pub fn for_stdout(&self, diagnostics: &[Diagnostic]) -> String {
        self.draw(diagnostics, colour::is_wanted(&io::stdout()))
    }

    pub fn to_stderr(&self, diagnostics: &[Diagnostic]) {
        if !diagnostics.is_empty() {
            super::output::note_in_colour(self.draw(diagnostics, colour::is_wanted(&io::stderr())).trim_end());
        }
    }

    fn draw(&self, diagnostics: &[Diagnostic], coloured: bool) -> String {
        if diagnostics.is_empty() {
            return String::new();
        }
        let shown = &diagnostics[..diagnostics.len().min(MOST_PER_FILE)];
        let others = shown.iter().flat_map(|one| &one.related).filter_map(|related| related.path.as_deref());
        let others = BTreeSet::from_iter(others).into_iter().map(|path| {
            let source = self.workspace.ask(|analysis| analysis.source_at(path));
            let language = Document::from_path(path).map(|document| document.language());
            (name_of(path), source.map(|source| printable(source.text())).unwrap_or_default(), language)
        });
        let own = (printable(&self.target.name), printable(self.source.text()), Some(self.target.document.language()));
        let files: Vec<_> = others.chain([own]).collect();
        let mut texts = ariadne::sources(files.iter().map(|(name, text, _)| (name.clone(), text.as_str())));
        let quotable: Vec<_> = files.iter().rev().map(|(_, text, language)| Quotable::new(text, *language)).collect();
        let mut drawn = Vec::new();
        for diagnostic in shown {
            if self.target.document.is_binary() {
                drawn.extend(printable(&self.unplaced(diagnostic)).bytes());
            } else if self.is_quotable(diagnostic) {
                let mut one = Vec::new();
                self.report(diagnostic, coloured).write(&mut texts, &mut one).expect("writing to memory cannot fail");
                let one = self.relabelled(&String::from_utf8_lossy(&one), diagnostic);
                drawn.extend(if coloured { quotes::recoloured(&one, &quotable) } else { one }.bytes());
            } else {
                drawn.extend(printable(&Finding::new(&self.target.name, self.source, diagnostic).to_string()).bytes());
            }
            drawn.push(b'\n');
        }
        let mut drawn = String::from_utf8_lossy(&drawn).into_owned();
        if diagnostics.len() > shown.len() {
            let (name, more) = (printable(&self.target.name), diagnostics.len() - shown.len());
            drawn += &match self.locale {
                Locale::Spanish => format!("{name} tiene {} más.\n", counted(more, "diagnóstico")),
                Locale::English => format!("{name} has {}.\n", counted(more, "more diagnostic")),
            };
        }
        drawn
    }

    /// Ariadne's own words are fixed, but for a custom kind, whose colour cannot be turned off.
    fn relabelled(&self, drawn: &str, diagnostic: &Diagnostic) -> String {
        let mut drawn = drawn.to_owned();
        if self.locale == Locale::English {
            return drawn;
        }
        let help = diagnostic.help.as_deref().and_then(|help| help.lines().next()).map(printable);
        if let Some(at) = help.and_then(|help| drawn[..drawn.rfind(&format!(": {help}"))?].rfind("Help")) {
            // As long, so that the lines under it stay aligned.
            drawn.replace_range(at..at + "Help".len(), "Nota");
        }
        match diagnostic.severity {
            Severity::Error => drawn,
            Severity::Warning => drawn.replacen("Warning", "Aviso", 1),
            Severity::Hint => drawn.replacen("Advice", "Consejo", 1),
        }
    }

    /// For a document with no text, whose messages name their own places.
    fn unplaced(&self, diagnostic: &Diagnostic) -> String {
        let Diagnostic { code, severity, message, help, related, .. } = diagnostic;
        let notes = related.iter().map(|related| format!("\n  {}", related.message));
        let details: String =
            notes.chain(help.iter().map(|help| format!("\n  {}: {help}", self.locale.pick("nota", "help")))).collect();
        format!("{}: {}[{code}]: {message}{details}", self.target.name, severity.name())
    }

    fn is_quotable(&self, diagnostic: &Diagnostic) -> bool {
        let (line, _) = self.source.position(diagnostic.range.start(), None);
        self.source.line_range(line).is_some_and(|line| usize::from(line.len()) <= LONGEST_QUOTE)
    }

    fn report(&self, diagnostic: &Diagnostic, coloured: bool) -> ariadne::Report<'static, (String, Range<usize>)> {
        let (kind, colour) = match diagnostic.severity {
            Severity::Error => (ReportKind::Error, Color::Red),
            Severity::Warning => (ReportKind::Warning, Color::Yellow),
            Severity::Hint => (ReportKind::Advice, Color::Blue),
        };
        let place = (printable(&self.target.name), Range::from(diagnostic.range));
        let fixes: Vec<&str> = diagnostic.fixes.iter().take(MOST_FIXES).map(|fix| fix.title.as_str()).collect();
        // Ariadne underlines only a label that has something to say.
        let label = if fixes.is_empty() { diagnostic.message.clone() } else { fixes.join("; ") };
        let related = diagnostic.related.iter().map(|related| {
            let name = related.path.as_deref().map_or_else(|| place.0.clone(), name_of);
            Label::new((name, Range::from(related.range)))
                .with_color(Color::Cyan)
                .with_message(printable(&related.message))
        });
        let mut report = ariadne::Report::build(kind, place.clone())
            .with_config(Config::new().with_color(coloured).with_index_type(IndexType::Byte))
            .with_code(diagnostic.code)
            .with_message(printable(&diagnostic.message))
            .with_label(Label::new(place.clone()).with_color(colour).with_message(printable(&label)))
            .with_labels(related);
        report.with_helps(diagnostic.help.as_deref().map(printable));
        report.finish()
    }
}

fn name_of(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    printable(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
}

/// Swaps out what would steer the terminal, and what ariadne counts as a line break though
/// editors do not. Each stand-in has as many bytes as the original, so ranges hold.
pub fn printable(text: &str) -> String {
    let stand_in = |c: char| match c {
        '\n' | '\t' => c,
        '\u{2028}' | '\u{2029}' => '␤',
        _ if c.is_ascii_control() => '?',
        _ if c.is_control() => '¤',
        _ => c,
    };
    text.chars().map(stand_in).collect()
}

/// The same JSON, with escapes for the controls that a string may hold bare.
pub fn printable_json(json: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut escaped = String::new();
    for c in json.chars() {
        if steers(c) { escaped += &format!("\\u{:04x}", u32::from(c)) } else { escaped.push(c) }
    }
    escaped
}
