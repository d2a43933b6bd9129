//! One case, and what it expects.

use std::collections::BTreeMap;

use retablo_base::testing::{Project, split_cursor};
use retablo_base::{Diagnostic, Explanation, Language, Locale, Previewer, Summary, TextEdit, TextSize, apply_edits};
use serde::Deserialize;

use crate::subject::Subject;
use crate::{Verdict, laws, require, require_equal};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub name: String,
    source: String,
    files: BTreeMap<String, String>,
    english: bool,
    diagnostics: Option<Vec<String>>,
    hints: Option<Vec<String>>,
    says: Vec<String>,
    fixed: Option<String>,
    offers: Option<Vec<String>>,
    includes: Vec<String>,
    excludes: Vec<String>,
    accept: Option<String>,
    accepted: String,
    hover: Vec<String>,
    formatted: Option<String>,
    duration: Option<f64>,
}

impl Case {
    pub fn judge(&self, language: &dyn Language, previewer: Option<&dyn Previewer>) -> Verdict {
        let mut project = Project::default();
        project.set_locale(if self.english { Locale::English } else { Locale::Spanish });
        for (name, text) in &self.files {
            project.write(name, text);
        }
        let (text, cursor) = split_cursor(&self.source);
        let mut subject = Subject::new(project, language, previewer);
        subject.write(&text);
        if cursor.is_none() || self.diagnostics.is_some() || self.hints.is_some() {
            self.judge_diagnostics(&mut subject, &text)?;
        }
        match cursor {
            Some(cursor) => self.judge_cursor(&mut subject, &text, cursor)?,
            None => require(!self.needs_cursor(), || "the source has no `$0`".to_owned())?,
        }
        if let Some(formatted) = &self.formatted {
            require_equal("formatted", &subject.format(), formatted)?;
        }
        if let Some(expected) = self.duration {
            let found = match subject.run().and_then(Result::ok).map(|run| run.summary()) {
                Some(Summary::Timed(timing)) => timing.duration,
                _ => None,
            };
            let close = found.is_some_and(|found| (found - expected).abs() < 0.001);
            require(close, || format!("lasts {found:?}, not {expected}"))?;
        }
        laws::check(&mut subject, &text)
    }

    fn needs_cursor(&self) -> bool {
        let lists = [&self.includes, &self.excludes, &self.hover];
        self.offers.is_some() || self.accept.is_some() || lists.iter().any(|list| !list.is_empty())
    }

    fn judge_diagnostics(&self, subject: &mut Subject<'_>, text: &str) -> Verdict {
        let (hints, mut diagnostics): (Vec<_>, Vec<_>) =
            subject.diagnostics().into_iter().partition(|diagnostic| diagnostic.code.contains("-HINT-"));
        require_listed("diagnostics", &diagnostics, text, self.diagnostics.as_deref().unwrap_or_default())?;
        if let Some(expected) = &self.hints {
            require_listed("hints", &hints, text, expected)?;
            diagnostics.splice(..0, hints);
        }
        let said = said(&diagnostics);
        require_phrases("diagnostics", &said.join("\n"), &self.says)?;
        let Some(expected) = &self.fixed else { return Ok(()) };
        let fix = diagnostics.first().and_then(|diagnostic| diagnostic.fixes.first()).ok_or("there is no fix")?;
        require_equal("fixed", &apply_edits(text, &fix.edits), expected)
    }

    fn judge_cursor(&self, subject: &mut Subject<'_>, text: &str, cursor: TextSize) -> Verdict {
        let completions = subject.completions(cursor);
        let mut labels: Vec<String> = completions.iter().map(|completion| completion.label.clone()).collect();
        labels.sort();
        if let Some(mut offers) = self.offers.clone() {
            offers.sort();
            require_equal("offers", &labels, &offers)?;
        }
        for label in &self.includes {
            require(labels.contains(label), || format!("{label:?} is not among {labels:?}"))?;
        }
        for label in &self.excludes {
            require(!labels.contains(label), || format!("{label:?} is offered"))?;
        }
        if let Some(label) = &self.accept {
            let chosen = completions.iter().find(|completion| completion.label == *label);
            let chosen = chosen.ok_or_else(|| format!("{label:?} is not among {labels:?}"))?;
            let accepted = apply_edits(text, &[TextEdit::replace(chosen.range, &chosen.text)]);
            require_equal("accepted", &accepted, &self.accepted)?;
        }
        let explanations = subject.hover(cursor).map(|hover| hover.explanations).unwrap_or_default();
        let shown: Vec<String> = explanations.iter().map(Explanation::to_plain).collect();
        require_phrases("hover", &shown.join("\n\n"), &self.hover)
    }
}

fn require_listed(what: &str, diagnostics: &[Diagnostic], text: &str, expected: &[String]) -> Verdict {
    let found: Vec<String> =
        diagnostics.iter().map(|d| format!("{} {}", d.code, &text[d.range]).trim_end().to_owned()).collect();
    require_equal(what, found.as_slice(), expected)
        .map_err(|reason| format!("{reason}\n      saying   {:?}", said(diagnostics)))
}

fn said(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(|d| format!("{} {}", d.message, d.help.as_deref().unwrap_or(""))).collect()
}

fn require_phrases(what: &str, text: &str, phrases: &[String]) -> Verdict {
    phrases
        .iter()
        .try_for_each(|phrase| require(text.contains(phrase), || format!("{what}: no {phrase:?} in {text:?}")))
}
