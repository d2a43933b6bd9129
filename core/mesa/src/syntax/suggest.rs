//! "Did you mean", among what is valid at one place: a synonym or the English name first, then the
//! nearest spellings.

use retablo_base::suggest::{is_certain, nearest};
use retablo_base::{Fix, Locale, TextRange};

use crate::spec::{from_english, synonyms};
use crate::text::{normalize, say};

const MOST: usize = 3;

#[derive(Default)]
pub(crate) struct Suggestions<'a> {
    pub words: Vec<&'a str>,
    /// The first is one slip away, and has no rival.
    pub certain: bool,
}

pub(crate) fn suggest<'a>(written: &str, valid: &[&'a str]) -> Suggestions<'a> {
    let key = normalize(written);
    let length = key.chars().count();
    if !(1..=80).contains(&length) {
        return Suggestions::default();
    }
    let mut words: Vec<&str> = Vec::new();
    for synonym in synonyms(&key) {
        words.extend(valid.iter().find(|word| normalize(word) == normalize(synonym)));
    }
    let near = nearest(&key, valid.iter().copied(), (length * 2 / 5).clamp(1, 4));
    // A slip of one letter is likelier than English.
    let translated =
        if near.first().is_some_and(|near| near.distance <= 1) { Vec::new() } else { from_english(written, valid) };
    words.extend(translated);
    let certain = words.is_empty() && is_certain(&near);
    let closest = near.first().map_or(0, |first| first.distance);
    let (close, far): (Vec<_>, Vec<_>) =
        near.iter().filter(|near| near.distance <= closest + 1).partition(|near| near.distance <= 2);
    words.extend(close.iter().map(|near: &&retablo_base::suggest::Near<'_>| near.word));
    // The start of a word, or some whole words of a longer one.
    let holds = |word: &&str| {
        let word = normalize(word);
        length >= 4 && (word.starts_with(&key) || format!(" {word} ").contains(&format!(" {key} ")))
    };
    words.extend(valid.iter().copied().filter(holds));
    words.extend(far.iter().map(|near| near.word));
    let mut distinct = Vec::new();
    for word in words {
        if distinct.len() < MOST && !distinct.contains(&word) {
            distinct.push(word);
        }
    }
    Suggestions { words: distinct, certain }
}

impl Suggestions<'_> {
    pub fn question(&self, locale: Locale) -> Option<String> {
        let words = listed(&self.words, locale.pick("o", "or"));
        (!self.words.is_empty()).then(|| say!(locale, "¿Quisiste decir {words}?", "Did you mean {words}?"))
    }

    pub fn fixes(&self, range: TextRange, locale: Locale) -> Vec<Fix> {
        let fix = |(index, word): (usize, &&str)| change(range, word, locale).certain_if(self.certain && index == 0);
        self.words.iter().enumerate().map(fix).collect()
    }
}

pub(crate) fn change(range: TextRange, text: &str, locale: Locale) -> Fix {
    let shown = shown(text);
    Fix::replace(say!(locale, "Cambiar por {shown}", "Change to {shown}"), range, text)
}

/// An author's text as a message quotes it.
pub(crate) fn shown(text: &str) -> String {
    let text = crate::text::nfc(text.trim()).replace('`', "'");
    format!("`{}`", retablo_base::wording::abridged(&text, 48))
}

/// "`a`, `b` or `c`"
pub(crate) fn listed(words: &[&str], conjunction: &str) -> String {
    joined(&words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>(), conjunction)
}

pub(crate) fn joined(phrases: &[String], conjunction: &str) -> String {
    match phrases {
        [before @ .., last] if !before.is_empty() => {
            format!("{} {} {last}", before.join(", "), conjunction_before(conjunction, last))
        }
        _ => phrases.concat(),
    }
}

/// Spanish writes `e` for `y` before the sound of an i.
pub(crate) fn conjunction_before<'a>(conjunction: &'a str, phrase: &str) -> &'a str {
    let key = normalize(phrase.trim_start_matches(['«', '`']));
    let sounds_like_i = key.starts_with('i') || (key.starts_with("hi") && !key.starts_with("hie"));
    if conjunction == "y" && sounds_like_i { "e" } else { conjunction }
}
