//! Explaining a subject whose language may not be known.

use std::collections::HashSet;

use retablo_base::{Db, Explanation, suggest};

use crate::{LanguageId, unreadable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explained {
    /// Each with its language, which retablo's own codes do not have.
    Known(Vec<(Option<LanguageId>, Explanation)>),
    /// The subjects that are spelt most like it.
    Unknown { nearest: Vec<String> },
}

const MOST_EDITS: usize = 2;
const MOST_GUESSES: usize = 3;

pub(crate) fn explain(db: &dyn Db, subject: &str, languages: &[LanguageId]) -> Explained {
    if let Some(explanation) = unreadable::explain(subject).or_else(|| retablo_portable::explain(subject, db.locale()))
    {
        return Explained::Known(vec![(None, explanation)]);
    }
    if let Some(explanation) = retablo_mesa::tools::vetting::explain(subject, db.locale()) {
        return Explained::Known(vec![(None, explanation)]);
    }
    let subjects: Vec<(LanguageId, Vec<String>)> = languages.iter().map(|&id| (id, id.language().subjects())).collect();
    let scores: Vec<_> = subjects.iter().map(|(id, known)| (*id, familiarity(subject, known))).collect();
    let best = scores.iter().map(|&(_, score)| score).max();
    let known: Vec<_> = scores
        .iter()
        .filter(|&&(_, score)| Some(score) == best)
        .flat_map(|&(id, _)| id.language().explain(db, subject).into_iter().map(move |found| (Some(id), found)))
        .collect();
    if !known.is_empty() {
        return Explained::Known(known);
    }
    let candidates = subjects.iter().flat_map(|(_, words)| words).map(String::as_str);
    let nearest = suggest::nearest(subject, candidates, MOST_EDITS);
    Explained::Unknown { nearest: nearest.iter().take(MOST_GUESSES).map(|near| near.word.to_owned()).collect() }
}

/// Whether a language knows the whole subject, then how many of its words. Any line at all is
/// prose to a pliego, so having an answer is no sign of being the right language.
fn familiarity(subject: &str, known: &[String]) -> (bool, usize) {
    let known: HashSet<String> = known.iter().map(|word| suggest::fold(word)).collect();
    let subject = suggest::fold(subject);
    if known.contains(&subject) {
        return (true, 0);
    }
    (false, subject.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| known.contains(*word)).count())
}
