//! Free text as whole normalized words, which is how anchors and names find it.

use std::ops::Range;

use retablo_base::suggest::{distance, fold};

use super::aloud::aloud;
use crate::text::is_letter;

/// The words of a text, in lower case and without accents or punctuation. In a script that is
/// written without spaces, each character is a word.
pub fn words(text: &str) -> Vec<String> {
    written_words(text).map(fold).collect()
}

/// The same words, as they are written.
pub fn written_words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c| !is_letter(c)).filter(|run| !run.is_empty());
    runs.flat_map(|run| run.split_inclusive(is_ideograph))
}

pub fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// Where `phrase` first occurs in `text` as consecutive words.
pub fn find<T: PartialEq>(text: &[T], phrase: &[T]) -> Option<usize> {
    if phrase.is_empty() { None } else { text.windows(phrase.len()).position(|window| window == phrase) }
}

/// A sequence of spoken or written words, each of which may hold several normalized ones.
pub struct Utterance {
    words: Vec<String>,
    /// For each normalized word, the index of the word that it came from.
    origins: Vec<usize>,
    heard: bool,
}

impl Utterance {
    pub fn written<'a>(spoken: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(spoken, false)
    }

    /// A transcription, which may spell out a figure or slip by a letter in a long word (§5.10).
    pub fn heard<'a>(spoken: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(spoken, true)
    }

    fn new<'a>(spoken: impl IntoIterator<Item = &'a str>, heard: bool) -> Self {
        let split = |text| if heard { aloud(text) } else { words(text) };
        let pairs =
            spoken.into_iter().enumerate().flat_map(|(at, text)| split(text).into_iter().map(move |word| (word, at)));
        let (words, origins) = pairs.unzip();
        Self { words, origins, heard }
    }

    /// The words that say `phrase`: the first time from the word `from` on, else the first of all.
    pub fn find(&self, phrase: &str, from: usize) -> Option<Range<usize>> {
        let phrase = if self.heard { aloud(phrase) } else { words(phrase) };
        let skipped = self.origins.partition_point(|&origin| origin < from);
        let exact =
            || find(&self.words[skipped..], &phrase).map(|at| skipped + at).or_else(|| find(&self.words, &phrase));
        let alike = |(heard, asked): (&String, &String)| {
            heard == asked || (asked.chars().count() >= 5 && distance(heard, asked) <= 1)
        };
        let near = || self.words.windows(phrase.len()).position(|window| window.iter().zip(&phrase).all(alike));
        let at = exact().or_else(|| (self.heard && !phrase.is_empty()).then(near)?)?;
        Some(self.origins[at]..self.origins[at + phrase.len() - 1] + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_transcription_is_matched_loosely_and_a_text_exactly() {
        let spoken = ["En", "mil", "doce", "zarpó", "el", "galeom."];
        assert_eq!(Utterance::heard(spoken).find("1012", 0), Some(1..3));
        assert_eq!(Utterance::heard(spoken).find("el galeón", 0), Some(4..6));
        assert_eq!(Utterance::heard(spoken).find("doze", 0), None);
        assert_eq!(Utterance::written(spoken).find("galeón", 0), None);
        assert_eq!(Utterance::written(["¡Ya!", "no", "ya"]).find("YA", 1), Some(2..3));
    }
}
