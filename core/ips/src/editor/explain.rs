//! `retablo explain`, on a word, a code or a line.

use retablo_base::{Db, Explanation, File, TextRange};

use super::hover::hover_token;
use crate::items::{items, parse};
use crate::spec::{self, Builtin, Code, Word};
use crate::syntax::{Kind, lex};

pub fn subjects() -> Vec<String> {
    let words = spec::words().map(|word| &word.word);
    words
        .chain(spec::builtins().map(|builtin| &builtin.name))
        .chain(spec::codes().map(|code| &code.code))
        .cloned()
        .collect()
}

pub fn explain(subject: &str) -> Vec<Explanation> {
    let subject = subject.trim();
    let code = spec::codes().find(|code| code.code.eq_ignore_ascii_case(subject)).map(Code::explanation);
    let builtin = spec::builtin(subject).map(Builtin::explanation);
    let words = spec::words().filter(|word| word.word == subject || word.name() == subject).map(Word::explanation);
    let whole: Vec<Explanation> = code.into_iter().chain(builtin).chain(words).collect();
    if !whole.is_empty() {
        return whole;
    }
    // Without one of these signs, a line may as well be in another language.
    if ["(", " = ", "..", "{"].iter().any(|sign| subject.contains(sign)) {
        return loose_line(subject);
    }
    let is_short_for = |name: &str| name.rsplit_once('.').is_some_and(|(_, last)| last == subject);
    let modes = spec::MODES.into_iter().filter(|mode| is_short_for(mode)).filter_map(spec::word).map(Word::explanation);
    spec::builtins().filter(|builtin| is_short_for(&builtin.name)).map(Builtin::explanation).chain(modes).collect()
}

/// The builtins and reserved words of a line that belongs to no file.
fn loose_line(line: &str) -> Vec<Explanation> {
    let tokens = lex(line);
    let mut explanations = Vec::new();
    for run in tokens.chunk_by(|a, b| a.kind == Kind::Dot || a.kind.is_word() && b.kind == Kind::Dot) {
        let range = run[0].range.cover(run[run.len() - 1].range);
        let is_called = line[range.end().into()..].starts_with('(');
        let keyword = spec::word(&line[range]).filter(|_| run[0].kind == Kind::Reserved).map(Word::explanation);
        explanations.extend(keyword.or(spec::builtin(&line[range]).filter(|_| is_called).map(Builtin::explanation)));
    }
    distinct(explanations)
}

/// Each word of the line, once.
pub fn explain_line(db: &dyn Db, file: File, line: TextRange) -> Vec<Explanation> {
    let mut explanations = Vec::new();
    for &placed in items(db, file).placed.iter().filter(|placed| placed.range.intersect(line).is_some()) {
        let words = parse(db, placed.item)
            .tokens
            .iter()
            .filter(|(token, _)| token.kind.is_word() && line.contains_range(token.range + placed.range.start()));
        explanations.extend(
            words
                .filter_map(|&(token, role)| hover_token(db, file, placed, token, role))
                .flat_map(|hover| hover.explanations),
        );
    }
    distinct(explanations)
}

fn distinct(mut explanations: Vec<Explanation>) -> Vec<Explanation> {
    let mut seen = rustc_hash::FxHashSet::default();
    explanations.retain(|explanation| seen.insert(explanation.clone()));
    explanations
}
