//! "Did you mean": the valid words that are nearest to a wrong one.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A candidate, and how many edits away it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Near<'a> {
    pub word: &'a str,
    pub distance: usize,
}

/// `text` in lower case and without accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

/// Insertions, deletions, substitutions and swaps of neighbours, ignoring case and accents.
pub fn distance(a: &str, b: &str) -> usize {
    strsim::osa_distance(&fold(a), &fold(b))
}

/// The candidates within `most_edits` of `word`, nearest first; ties keep their order.
///
/// One that keeps nothing of the word is left out: `b` is one edit from `x`, but no guess at it.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>, most_edits: usize) -> Vec<Near<'a>> {
    let word = fold(word);
    let length = word.chars().count();
    let mut found: Vec<Near<'a>> = Vec::new();
    for candidate in candidates {
        let folded = fold(candidate);
        let other_length = folded.chars().count();
        if length.abs_diff(other_length) > most_edits || found.iter().any(|near| near.word == candidate) {
            continue;
        }
        let distance = strsim::osa_distance(&word, &folded);
        if distance <= most_edits && distance < length.max(other_length) {
            found.push(Near { word: candidate, distance });
        }
    }
    found.sort_by_key(|near| near.distance);
    found
}

/// Whether the first of [`nearest`] is safe to apply unasked: one slip in a word long enough to
/// be recognised, with no rival as near.
pub fn is_certain(found: &[Near<'_>]) -> bool {
    let Some(best) = found.first() else { return false };
    let recognisable = best.distance == 0 || (best.distance == 1 && best.word.chars().count() >= 4);
    recognisable && found.get(1).is_none_or(|rival| rival.distance > best.distance)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words<'a>(found: &[Near<'a>]) -> Vec<&'a str> {
        found.iter().map(|near| near.word).collect()
    }

    #[test]
    fn a_swap_is_one_edit_and_accents_are_none() {
        assert_eq!(distance("haed", "head"), 1);
        assert_eq!(distance("SEN\u{303}ALA", "senala"), 0);
    }

    #[test]
    fn the_nearest_comes_first() {
        let found = nearest("elbw", ["below", "knee", "elbow", "elbows"], 2);
        assert_eq!(words(&found), ["elbow", "below", "elbows"]);
        assert!(is_certain(&found));
    }

    #[test]
    fn a_tie_or_a_short_word_is_not_certain() {
        assert!(!is_certain(&nearest("lefr", ["left", "leer"], 2)));
        assert!(!is_certain(&nearest("uo", ["up"], 2)));
        assert_eq!(nearest("x", ["b"], 2), []);
    }
}
