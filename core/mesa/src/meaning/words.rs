//! Free text as whole normalized words, which is how anchors and names find it.

use std::ops::Range;

use retablo_base::suggest::{distance, fold};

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

/// The words of a text as they sound: figures are spelt out, and `un` and `una` are `uno`.
pub fn aloud(text: &str) -> Vec<String> {
    let mut spoken = Vec::new();
    for word in words(&without_thousands_points(text)) {
        match word.parse::<u32>() {
            Ok(0) => spoken.push("cero".to_owned()),
            Ok(number) => spell(number, &mut spoken),
            Err(_) if matches!(word.as_str(), "un" | "una") => spoken.push("uno".to_owned()),
            Err(_) => spoken.push(word),
        }
    }
    spoken
}

/// `1.154` is one number, though `1.5` is two words.
fn without_thousands_points(text: &str) -> String {
    let bytes = text.as_bytes();
    let digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let separates = |at: usize| at > 0 && digit(at - 1) && (1..=3).all(|next| digit(at + next)) && !digit(at + 4);
    text.char_indices().filter(|&(at, c)| c != '.' || !separates(at)).map(|(_, c)| c).collect()
}

fn spell(number: u32, spoken: &mut Vec<String>) {
    const UNITS: &str = "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis \
        diecisiete dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro veinticinco veintiseis \
        veintisiete veintiocho veintinueve";
    const TENS: &str = "treinta cuarenta cincuenta sesenta setenta ochenta noventa";
    const HUNDREDS: &str =
        "ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos";
    let nth = |list: &'static str, index: u32| list.split(' ').nth(index as usize).unwrap_or_default();
    let (times, word, rest) = match number {
        0 => return,
        1..30 => (0, nth(UNITS, number - 1), 0),
        30..100 => (0, nth(TENS, number / 10 - 3), number % 10),
        100 => (0, "cien", 0),
        101..1000 => (0, nth(HUNDREDS, number / 100 - 1), number % 100),
        1000..2000 => (0, "mil", number % 1000),
        2000..1_000_000 => (number / 1000, "mil", number % 1000),
        1_000_000..2_000_000 => (1, "millon", number % 1_000_000),
        _ => (number / 1_000_000, "millones", number % 1_000_000),
    };
    spell(times, spoken);
    spoken.push(word.to_owned());
    if number < 100 && rest > 0 {
        spoken.push("y".to_owned());
    }
    spell(rest, spoken);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_read_aloud() {
        let read = ["1154", "2.031", "100", "1000000", "0,5"].map(|figure| aloud(figure).join(" "));
        assert_eq!(
            read,
            ["mil ciento cincuenta y cuatro", "dos mil treinta y uno", "cien", "uno millon", "cero cinco"]
        );
    }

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
