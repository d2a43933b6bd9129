//! Lets completion find a Spanish word from the start of one of its English names.

use crate::text::normalize;

/// How well a word answers to what was typed, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Spanish,
    EnglishName,
    EnglishStart,
    /// From a later word of the name: `chart` for `bar chart`.
    EnglishInside,
    /// Left for the editor's own fuzzy matching to keep or drop.
    Loose,
}

impl Fit {
    pub fn is_english(self) -> bool {
        !matches!(self, Self::Spanish | Self::Loose)
    }
}

/// Whether `typed`, given normalized, starts the Spanish word or one of its parts.
pub(super) fn starts_spanish(typed: &str, word: &str) -> bool {
    typed.is_empty() || tails(&normalize(word.trim_matches(['«', '»']))).any(|tail| tail.starts_with(typed))
}

/// The name that `typed`, given normalized, starts best, and its text from where `typed` starts.
pub(super) fn best_name<'a>(typed: &str, names: &[&'a str]) -> Option<(Fit, &'a str, String)> {
    let fit = |name: &&'a str| {
        let key = normalize(name);
        let tail = tails(&key).find(|tail| tail.starts_with(typed))?;
        let fit = match tail.len() == key.len() {
            true if key == typed => Fit::EnglishName,
            true => Fit::EnglishStart,
            false => Fit::EnglishInside,
        };
        Some((fit, *name, tail.to_owned()))
    };
    names.iter().filter_map(fit).min_by_key(|(fit, ..)| *fit)
}

/// A text from each of its words on.
fn tails(text: &str) -> impl Iterator<Item = &str> {
    std::iter::once(text).chain(text.match_indices([' ', '-']).map(|(at, _)| &text[at + 1..]))
}
