//! From retablo's plain data to the protocol's.

use retablo_analysis::{Analysis, Document, LanguageId, Unreadable};
use retablo_base::{Diagnostic, Explanation, Related, Severity, Source, TextEdit, TextRange, TextSize, WideEncoding};
use tower_lsp_server::ls_types as lsp;

use super::client_profile::ClientProfile;

const PRODUCER: &str = "retablo";
/// Editors stop drawing underlines long before this, and every keystroke sends them all.
const MOST_DIAGNOSTICS: usize = 1000;

/// Converts between the offsets of one text and the client's positions.
#[derive(Clone, Copy)]
pub struct Mapper<'a> {
    pub source: &'a Source,
    pub encoding: Option<WideEncoding>,
}

impl Mapper<'_> {
    pub fn offset(self, position: lsp::Position) -> TextSize {
        let column = position.character.saturating_sub(self.mark_width(position.line));
        self.source.offset(position.line, column, self.encoding)
    }

    /// Its ends may come in either order.
    pub fn span(self, range: lsp::Range) -> TextRange {
        TextRange::empty(self.offset(range.start)).cover_offset(self.offset(range.end))
    }

    pub fn range(self, range: TextRange) -> lsp::Range {
        let [start, end] = [range.start(), range.end()].map(|at| {
            let (line, column) = self.source.position(at, self.encoding);
            lsp::Position::new(line, column + self.mark_width(line))
        });
        lsp::Range::new(start, end)
    }

    pub fn edit(self, edit: &TextEdit) -> lsp::TextEdit {
        lsp::TextEdit::new(self.range(edit.range), self.source.with_line_ending(&edit.text))
    }

    /// Most editors hide a byte order mark. One that sends it counts it in the first line.
    fn mark_width(self, line: u32) -> u32 {
        match self.encoding {
            _ if line > 0 || !self.source.had_mark() => 0,
            Some(_) => 1,
            None => 3,
        }
    }
}

/// Both tiers of a document, in the order of the text.
pub fn diagnostics(
    analysis: &Analysis,
    document: &Document,
    uri: &lsp::Uri,
    from_running: &[Diagnostic],
    profile: ClientProfile,
) -> Vec<lsp::Diagnostic> {
    let checked = match analysis.check(document) {
        Ok(checked) => checked,
        Err(reason) => return vec![unreadable(&reason)],
    };
    let mapper = Mapper { source: &checked.source, encoding: profile.encoding };
    let mut all: Vec<&Diagnostic> = checked.diagnostics.iter().chain(from_running).collect();
    if all.len() > MOST_DIAGNOSTICS {
        all.sort_by_key(|diagnostic| diagnostic.severity);
        all.truncate(MOST_DIAGNOSTICS);
    }
    all.sort_by_key(|diagnostic| diagnostic.range.start());
    all.into_iter().map(|one| diagnostic(analysis, uri, mapper, profile, one)).collect()
}

pub fn diagnostic(
    analysis: &Analysis,
    uri: &lsp::Uri,
    mapper: Mapper<'_>,
    profile: ClientProfile,
    diagnostic: &Diagnostic,
) -> lsp::Diagnostic {
    let related = |related: &Related| {
        let location = match &related.path {
            None => lsp::Location::new(uri.clone(), mapper.range(related.range)),
            Some(path) => {
                let source = analysis.source_at(path)?;
                lsp::Location::new(
                    lsp::Uri::from_file_path(path)?,
                    Mapper { source: &source, ..mapper }.range(related.range),
                )
            }
        };
        Some(lsp::DiagnosticRelatedInformation { location, message: related.message.clone() })
    };
    let has_related = profile.related_information && !diagnostic.related.is_empty();
    lsp::Diagnostic {
        range: mapper.range(diagnostic.range),
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Hint => lsp::DiagnosticSeverity::HINT,
        }),
        code: Some(lsp::NumberOrString::String(diagnostic.code.to_owned())),
        source: Some(PRODUCER.to_owned()),
        message: match &diagnostic.help {
            Some(help) => format!("{}\n{help}", diagnostic.message),
            None => diagnostic.message.clone(),
        },
        related_information: has_related.then(|| diagnostic.related.iter().filter_map(related).collect()),
        tags: (profile.unnecessary_tag && diagnostic.unneeded).then(|| vec![lsp::DiagnosticTag::UNNECESSARY]),
        ..lsp::Diagnostic::default()
    }
}

fn unreadable(unreadable: &Unreadable) -> lsp::Diagnostic {
    lsp::Diagnostic {
        code: unreadable.code.map(|code| lsp::NumberOrString::String(code.to_owned())),
        ..whole_file_error(&unreadable.reason)
    }
}

pub fn whole_file_error(message: &str) -> lsp::Diagnostic {
    lsp::Diagnostic {
        severity: Some(lsp::DiagnosticSeverity::ERROR),
        source: Some(PRODUCER.to_owned()),
        message: message.to_owned(),
        ..lsp::Diagnostic::default()
    }
}

pub fn markup(explanations: &[Explanation], language: LanguageId, markdown: bool) -> lsp::MarkupContent {
    let (kind, parts, separator): (_, Vec<String>, _) = if markdown {
        (
            lsp::MarkupKind::Markdown,
            explanations.iter().map(|one| one.to_markdown(language.name())).collect(),
            "\n\n---\n\n",
        )
    } else {
        (lsp::MarkupKind::PlainText, explanations.iter().map(Explanation::to_plain).collect(), "\n\n")
    };
    lsp::MarkupContent { kind, value: parts.join(separator) }
}
