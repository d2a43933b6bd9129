//! "Did you mean": the valid words that are nearest to a wrong one.

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// Measuring takes the square of the length, and nobody mistypes a longer word.
const LONGEST_WORD: usize = 256;

/// A candidate, and how many edits away it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Near<'a> {
    pub word: &'a str,
    pub distance: usize,
}

/// `text` in lower case and without accents.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    push_folded(&mut folded, text);
    folded
}

/// Appends the [`fold`] of `text`.
pub fn push_folded(folded: &mut String, text: &str) {
    for c in text.chars() {
        if c.is_ascii() {
            folded.push(c.to_ascii_lowercase());
        } else {
            decompose_canonical(c, |part| folded.extend(part.to_lowercase().filter(|_| !is_combining_mark(part))));
        }
    }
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
    let letters = Letters::of(&word);
    if letters.count > LONGEST_WORD {
        return Vec::new();
    }
    let (mut found, mut folded) = (Vec::<Near<'a>>::new(), String::new());
    for candidate in candidates {
        // Folding leaves the length of such a word as it is, and most candidates end here.
        if candidate.len().abs_diff(letters.count) > most_edits && candidate.is_ascii() {
            continue;
        }
        folded.clear();
        push_folded(&mut folded, candidate);
        let others = Letters::of(&folded);
        if letters.least_edits(&others) > most_edits || found.iter().any(|near| near.word == candidate) {
            continue;
        }
        let distance = strsim::osa_distance(&word, &folded);
        if distance <= most_edits && distance < letters.count.max(others.count) {
            found.push(Near { word: candidate, distance });
        }
    }
    found.sort_by_key(|near| near.distance);
    found
}

/// Enough of a word to rule out most others without measuring their distance.
struct Letters {
    count: usize,
    /// A bit for each letter that it has. Letters that share one only rule out less.
    kinds: u128,
}

impl Letters {
    fn of(word: &str) -> Self {
        let add = |Self { count, kinds }, c: char| Self { count: count + 1, kinds: kinds | 1 << (u32::from(c) % 128) };
        word.chars().fold(Self { count: 0, kinds: 0 }, add)
    }

    /// An edit takes away one letter at most, and brings one at most.
    fn least_edits(&self, other: &Self) -> usize {
        let (gone, new) = (self.kinds & !other.kinds, other.kinds & !self.kinds);
        self.count.abs_diff(other.count).max(gone.count_ones().max(new.count_ones()) as usize)
    }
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
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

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

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_near_word_is_ruled_out(word in "[abCñ\u{301}и]{3,6}", other in "[abCñ\u{301}и]{3,6}", most in 0..4usize) {
            let edits = distance(&word, &other);
            let longest = fold(&word).chars().count().max(fold(&other).chars().count());
            prop_assert_eq!(nearest(&word, [&*other], most).len(), usize::from(edits <= most && edits < longest));
        }
    }
}
