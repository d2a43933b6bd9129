//! The narrator's words, from `spec/mesa/telling.toml`, and the little grammar that joins them.

use std::sync::LazyLock;

use retablo_base::Locale;
use rustc_hash::FxHashMap;

use super::Teller;
use crate::ir::{Side, Word};
use crate::spec::{keyword_names, keywords, vocabulary};
use crate::syntax::suggest::joined;
use crate::text::{capitalized, normalize, say};

type Phrasebook = FxHashMap<String, FxHashMap<String, Vec<String>>>;

static PHRASEBOOK: LazyLock<Phrasebook> = LazyLock::new(|| {
    let tables: Phrasebook =
        toml::from_str(include_str!("../../../../../spec/mesa/telling.toml")).expect("telling.toml is a phrasebook");
    let rekeyed =
        |table: FxHashMap<String, _>| table.into_iter().map(|(key, entry)| (normalize(&key), entry)).collect();
    tables.into_iter().map(|(name, table)| (name, rekeyed(table))).collect()
});

pub struct Entry {
    pub pattern: &'static str,
    /// The names of the vocabularies of its words.
    pub lists: &'static str,
}

/// What a pattern's slots stand for.
#[derive(Default)]
pub struct Fillings<'a> {
    pub things: Vec<String>,
    pub words: &'a [Word],
    pub texts: &'a [String],
    pub numbers: &'a [f64],
    /// The word that the line goes by.
    pub name: Word,
}

impl Teller<'_> {
    pub(super) fn entry(&self, table: &str, key: &str) -> Option<Entry> {
        let entry = PHRASEBOOK.get(table)?.get(&normalize(key))?;
        Some(Entry { pattern: &entry[self.locale.pick(0, 1)], lists: entry.get(2).map_or("", String::as_str) })
    }

    /// A closed word of one of `lists`, or a keyword.
    pub(super) fn word(&self, lists: &str, key: &str) -> String {
        let in_list = |name: &str| {
            let (list, own) = (vocabulary(name), self.entry(name, key));
            let word = list.find(key)?;
            let english = || list.gloss(word)?.english.first().map(String::as_str);
            let plain = || if self.locale == Locale::English { english() } else { None };
            Some(own.map(|own| own.pattern).or_else(plain).unwrap_or(&word.spelling).to_owned())
        };
        lists.split_whitespace().find_map(in_list).unwrap_or_else(|| {
            let spelling = keywords().keys().find(|spelling| normalize(spelling) == key).map_or(key, String::as_str);
            let english = keyword_names(spelling).first().map_or(spelling, String::as_str);
            self.locale.pick(spelling, english).to_lowercase()
        })
    }

    pub(super) fn fill(&self, entry: &Entry, fillings: &Fillings<'_>) -> String {
        let mut told = String::new();
        for (index, part) in entry.pattern.split(['[', ']']).enumerate() {
            let (mut filled, mut is_whole) = (told.clone(), true);
            for (index, piece) in part.split(['{', '}']).enumerate() {
                if index % 2 == 0 {
                    filled += piece;
                } else {
                    let value = self.slot(piece, entry.lists, fillings);
                    is_whole &= !value.is_empty();
                    filled = self.contracted(filled, &value);
                }
            }
            if is_whole || index % 2 == 0 {
                told = filled;
            }
        }
        told
    }

    fn slot(&self, slot: &str, lists: &str, fillings: &Fillings<'_>) -> String {
        let words = || fillings.words.iter().map(|key| self.word(lists, key));
        match slot {
            "0" => fillings.things.first().cloned().unwrap_or_default(),
            "1" => fillings.things.get(1).cloned().unwrap_or_default(),
            "all" => self.and(fillings.things.iter().cloned()),
            "name" => self.word("RELACION", fillings.name),
            "w" => self.and(words()),
            "w0" => words().take(1).collect(),
            "w+" => self.and(words().skip(1)),
            "pairs" => self.and(words().collect::<Vec<_>>().chunks(2).map(|pair| pair.join(" "))),
            "t" => self.and(fillings.texts.iter().map(|text| quoted(text))),
            "bare" => fillings.texts.join(" "),
            "n" => self.and(fillings.numbers.iter().map(|&number| self.number(number))),
            "seconds" => self.seconds(fillings.numbers.first().copied().unwrap_or_default()),
            _ => panic!("telling.toml has no slot {slot}"),
        }
    }

    /// A word and what it governs: `a` and `el sello` are `al sello`.
    pub(super) fn after(&self, word: &str, phrase: &str) -> String {
        self.contracted(format!("{word} "), phrase)
    }

    fn contracted(&self, text: String, phrase: &str) -> String {
        let last = text.strip_suffix(' ').and_then(|text| text.rsplit(' ').next());
        match (self.locale, last, phrase.strip_prefix("el ")) {
            (Locale::Spanish, Some("a" | "de"), Some(noun)) => format!("{}l {noun}", text.trim_end()),
            _ => text + phrase,
        }
    }

    pub(super) fn and(&self, phrases: impl Iterator<Item = String>) -> String {
        joined(&phrases.collect::<Vec<_>>(), self.locale.pick("y", "and"))
    }

    pub(super) fn number(&self, number: f64) -> String {
        ((number * 100.0).round() / 100.0).to_string().replace('.', self.locale.pick(",", "."))
    }

    pub(super) fn seconds(&self, seconds: f64) -> String {
        match self.number(seconds).as_str() {
            "1" => say!(self.locale, "un segundo", "one second"),
            number => say!(self.locale, "{number} segundos", "{number} seconds"),
        }
    }

    /// After a preposition.
    pub(super) fn side(&self, side: Side) -> &'static str {
        match side {
            Side::Left => self.locale.pick("la izquierda", "the left"),
            Side::Right => self.locale.pick("la derecha", "the right"),
            Side::Top => self.locale.pick("arriba", "the top"),
            Side::Bottom => self.locale.pick("abajo", "the bottom"),
            Side::Centre => self.locale.pick("el centro", "the centre"),
        }
    }

    pub(super) fn at_side(&self, side: Side) -> &'static str {
        match side {
            Side::Left => self.locale.pick("a la izquierda", "on the left"),
            Side::Right => self.locale.pick("a la derecha", "on the right"),
            Side::Top => self.locale.pick("arriba", "at the top"),
            Side::Bottom => self.locale.pick("abajo", "at the bottom"),
            Side::Centre => self.locale.pick("en el centro", "in the centre"),
        }
    }
}

pub fn quoted(text: &str) -> String {
    format!("«{}»", text.replace('«', "“").replace('»', "”"))
}

/// Spanish puts the full stop after the closing quote.
pub fn sentence(clause: &str) -> String {
    let clause = capitalized(clause.trim_end());
    match clause.strip_suffix(".»").filter(|rest| !rest.ends_with('.')) {
        Some(rest) => format!("{rest}»."),
        None if clause.ends_with(['.', '!', '?', '…']) => clause,
        None => clause + ".",
    }
}
