//! Says of an error that it is what a later version of the language writes.
//!
//! No fix for that is certain. The file may be meant for that version, whose operators group otherwise.

use std::sync::LazyLock;

use retablo_base::{Db, Diagnostic, File, Fix, Related, TextEdit, TextRange};

use super::words::Words;
use crate::imports::imports;
use crate::scope::{self, Symbol};
use crate::spec::{self, Later};
use crate::syntax::{Kind, lex};

/// Past this many errors, looking for their cause costs more than it helps.
const MOST_ERRORS: usize = 200;

/// The words of a run of tokens, where `_` is any word.
type Pattern = Vec<&'static str>;

struct Feature {
    later: &'static Later,
    written: Vec<Pattern>,
    also: Vec<Pattern>,
}

static FEATURES: LazyLock<Vec<Feature>> = LazyLock::new(|| {
    let patterns = |runs: &'static [String]| {
        runs.iter().map(|run| lex(run).into_iter().map(|token| &run[token.range]).collect()).collect()
    };
    let feature =
        |later: &'static Later| Feature { later, written: patterns(&later.written), also: patterns(&later.also) };
    spec::versions().later.iter().map(feature).collect()
});

pub(super) fn explain(db: &dyn Db, file: File, words: &Words<'_>, diagnostics: &mut Vec<Diagnostic>) {
    spare_materials(db, file, words, diagnostics);
    let search = Search { db, file, words };
    let mut explained = Vec::new();
    for feature in FEATURES.iter() {
        let mut errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).take(MOST_ERRORS);
        let found = errors.find_map(|error| Some((error.code, search.find(feature, &feature.written, error.range)?)));
        let Some((code, first)) = found else { continue };
        let mut matches = Vec::new();
        diagnostics.retain(|diagnostic| {
            let found =
                [&feature.written, &feature.also].map(|patterns| search.find(feature, patterns, diagnostic.range));
            matches.extend(found[0].or(found[1]));
            found == [None; 2]
        });
        matches.dedup();
        let fault = feature.fault(code, first, &matches, words.text);
        if feature.later.whole {
            return *diagnostics = vec![fault];
        }
        explained.push(fault);
    }
    diagnostics.extend(explained);
}

/// A file of materials is blamed on its import, and not at each use.
fn spare_materials(db: &dyn Db, file: File, words: &Words<'_>, diagnostics: &mut Vec<Diagnostic>) {
    let holds_materials = |file: File| {
        let words = Words::of(db, file);
        words.occurrences("material").any(|at| {
            words.starts_line(at, 0) && (words.kind(at, 1), words.kind(at, 2)) == (Kind::Name, Kind::OpenBrace)
        })
    };
    for import in imports(db, file).filter(|import| holds_materials(import.file)) {
        diagnostics.retain(|diagnostic| {
            let at = words.position(diagnostic.range.start());
            ![0, -2]
                .into_iter()
                .any(|step| words.word(at, step) == import.alias && words.kind(at, step + 1) == Kind::Dot)
        });
    }
}

struct Search<'a> {
    db: &'a dyn Db,
    file: File,
    words: &'a Words<'a>,
}

impl Search<'_> {
    /// The match around an error, without the punctuation at its ends.
    fn find(&self, feature: &Feature, patterns: &[Pattern], error: TextRange) -> Option<TextRange> {
        let (words, at) = (self.words, self.words.position(error.start()));
        let starts = patterns
            .iter()
            .flat_map(|pattern| (at.saturating_sub(pattern.len() - 1)..=at).map(move |start| (pattern, start)));
        starts.filter(|&(pattern, start)| self.is_match(feature, pattern, start)).find_map(|(pattern, start)| {
            let end = start + pattern.len() - 1;
            let mut named = (start..=end).filter(|&at| words.kind(at, 0).is_word());
            let first = named.next()?;
            words
                .range(start, end)
                .contains_range(error)
                .then(|| words.range(first, named.next_back().unwrap_or(first)))
        })
    }

    fn is_match(&self, feature: &Feature, pattern: &Pattern, start: usize) -> bool {
        let words = self.words;
        let fits = |(&word, step): (&&str, isize)| match word {
            "_" => words.kind(start, step).is_word(),
            _ => words.word(start, step) == word,
        };
        if !pattern.iter().zip(0..).all(fits) {
            return false;
        }
        if feature.later.calls.is_empty() {
            // The author's own helper or part of that name is at fault in some other way.
            let Symbol { helper, part, .. } = scope::symbol(self.db, self.file, pattern[0]);
            return helper.is_none() && part.is_none();
        }
        words.labelled_call(start).is_some_and(|call| feature.later.calls.contains(&call))
    }
}

impl Feature {
    fn fault(&self, code: &'static str, first: TextRange, matches: &[TextRange], text: &str) -> Diagnostic {
        let Later { version, what, calls, instead, help, .. } = self.later;
        let noun = if calls.is_empty() { "" } else { "the argument " };
        let what = what
            .clone()
            .unwrap_or_else(|| format!("{noun}'{}'", text[first].split_whitespace().collect::<Vec<_>>().join(" ")));
        let others = matches.iter().filter(|&&range| range != first);
        let fix = instead.as_ref().map(|instead| {
            let edits = matches.iter().map(|&range| TextEdit::replace(range, instead)).collect();
            Fix::new(format!("Write `{instead}`"), edits)
        });
        Diagnostic {
            help: help.clone().or_else(|| instead.as_ref().map(|instead| format!("in 0.7.1 it is `{instead}`"))),
            related: others.map(|&range| Related::here(range, "so is this")).collect(),
            ..Diagnostic::error(code, first, spec::too_new(&what, version)).with_fixes(fix)
        }
    }
}
