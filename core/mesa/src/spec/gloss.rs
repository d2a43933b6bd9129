//! What each word does and what it is called in English: `spec/mesa/glosses/` and
//! `keyword-names.toml`. They are read when first asked for, which a clean pliego's check never does.

use std::sync::LazyLock;

use retablo_base::Locale;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::catalogue::read;
use super::{Vocabulary, Word, vocabularies};
use crate::text::normalize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gloss {
    es: String,
    en: String,
    /// The word's English names, the most literal first. Other words may share them.
    pub english: Vec<String>,
}

const FILES: [&str; 9] = [
    include_str!("../../../../spec/mesa/glosses/camera.toml"),
    include_str!("../../../../spec/mesa/glosses/charts.toml"),
    include_str!("../../../../spec/mesa/glosses/core.toml"),
    include_str!("../../../../spec/mesa/glosses/craft.toml"),
    include_str!("../../../../spec/mesa/glosses/events.toml"),
    include_str!("../../../../spec/mesa/glosses/poster.toml"),
    include_str!("../../../../spec/mesa/glosses/reserved.toml"),
    include_str!("../../../../spec/mesa/glosses/sound.toml"),
    include_str!("../../../../spec/mesa/glosses/unlisted.toml"),
];

/// By the vocabulary's name, then by the word's spelling.
type Glosses = FxHashMap<String, FxHashMap<String, Gloss>>;

static GLOSSES: LazyLock<Glosses> = LazyLock::new(|| FILES.into_iter().flat_map(read::<Glosses>).collect());

static KEYWORD_NAMES: LazyLock<FxHashMap<String, Vec<String>>> =
    LazyLock::new(|| read(include_str!("../../../../spec/mesa/keyword-names.toml")));

/// The words and keywords that each English name stands for, the likeliest first.
static MEANINGS: LazyLock<FxHashMap<String, Vec<Meaning>>> = LazyLock::new(|| {
    let words = vocabularies().iter().flat_map(|list| {
        list.words.iter().filter_map(move |word| Some((Meaning::Word(list, word), &list.gloss(word)?.english)))
    });
    let mut keywords: Vec<_> = KEYWORD_NAMES.iter().collect();
    keywords.sort();
    let all = words.chain(keywords.into_iter().map(|(spelling, names)| (Meaning::Keyword(spelling), names)));
    let mut named: Vec<_> =
        all.flat_map(|(meaning, names)| names.iter().enumerate().map(move |name| (name, meaning))).collect();
    named.sort_by_key(|((rank, _), _)| *rank);
    let mut meanings: FxHashMap<String, Vec<Meaning>> = FxHashMap::default();
    for ((_, name), meaning) in named {
        meanings.entry(stem(name)).or_default().push(meaning);
    }
    meanings
});

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Word(&'static Vocabulary, &'static Word),
    Keyword(&'static str),
}

impl Meaning {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Word(_, word) => &word.spelling,
            Self::Keyword(spelling) => spelling,
        }
    }
}

impl Gloss {
    pub fn get(&self, locale: Locale) -> &str {
        locale.pick(&self.es, &self.en)
    }
}

impl Vocabulary {
    /// What one of its words does. A test holds every word to having one.
    pub fn gloss(&self, word: &Word) -> Option<&'static Gloss> {
        GLOSSES.get(&self.name)?.get(&word.spelling)
    }
}

/// The English names of a keyword, given as the grammar spells it.
pub fn keyword_names(spelling: &str) -> &'static [String] {
    KEYWORD_NAMES.get(spelling).map_or(&[], Vec::as_slice)
}

/// What an English name stands for anywhere in the language.
pub(crate) fn meanings(english: &str) -> &'static [Meaning] {
    MEANINGS.get(&stem(english)).map_or(&[], Vec::as_slice)
}

/// Those of `valid` that are called `written` in English, the likeliest first.
pub fn from_english<'a>(written: &str, valid: &[&'a str]) -> Vec<&'a str> {
    let mut found = Vec::new();
    for meaning in meanings(written) {
        if let Some(word) = valid.iter().find(|word| **word == meaning.spelling() && !found.contains(*word)) {
            found.push(*word);
        }
    }
    found
}

/// An English name without articles, hyphens and the commonest endings, so that `fall` is `falls`.
fn stem(name: &str) -> String {
    let key = normalize(&name.replace('-', " "));
    let bare = |word| -> &str {
        let is_long = |stem: &&str| stem.len() >= 3;
        ["ly", "s"].into_iter().find_map(|ending| str::strip_suffix(word, ending).filter(is_long)).unwrap_or(word)
    };
    let words: Vec<&str> = key.split(' ').filter(|word| !matches!(*word, "the" | "a" | "an")).map(bare).collect();
    if words.is_empty() { key.clone() } else { words.join(" ") }
}
