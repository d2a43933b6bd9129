//! The closed vocabularies of `spec/mesa/vocabularies.toml`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Bilingual;
use crate::text::{nfc, normalize};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    /// As Appendix A names it: `AFECTO`, `VERBO_MOV`.
    #[serde(skip)]
    pub name: String,
    pub profile: String,
    /// False for a list that the standard gives outside Appendix A.
    #[serde(default = "yes")]
    pub appendix: bool,
    /// The order of the words is a scale (§6.2).
    #[serde(default)]
    pub ordered: bool,
    /// What one of its words is called: "afecto".
    pub title: Bilingual,
    pub about: Bilingual,
    /// Lines in which `{}` stands for any of its words. None if a pliego never writes them.
    pub example: Option<String>,
    pub words: Vec<Word>,
}

#[derive(Debug, Deserialize)]
#[serde(from = "Entry")]
pub struct Word {
    /// With its accents, as the formatter writes it.
    pub spelling: String,
    /// Normalized, as [`crate::syntax::Part::value`] gives it.
    pub key: String,
    pub state: State,
    /// What a mapping gives for this word.
    pub to: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    #[default]
    Alive,
    /// Accepted, and does nothing yet (§6.3).
    Reserved,
    /// Of a profile in development (Appendix F).
    Draft,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Entry {
    Plain(String),
    Full {
        word: String,
        #[serde(default)]
        state: State,
        to: Option<String>,
    },
}

impl From<Entry> for Word {
    fn from(entry: Entry) -> Self {
        let (spelling, state, to) = match entry {
            Entry::Plain(word) => (word, State::Alive, None),
            Entry::Full { word, state, to } => (word, state, to),
        };
        Self { key: normalize(&spelling), spelling, state, to }
    }
}

fn yes() -> bool {
    true
}

static VOCABULARIES: LazyLock<Vec<Vocabulary>> = LazyLock::new(|| {
    let table: toml::Table =
        toml::from_str(include_str!("../../../../spec/mesa/vocabularies.toml")).expect("vocabularies.toml is TOML");
    let read = |(name, value): (String, toml::Value)| Vocabulary { name, ..value.try_into().expect("a vocabulary") };
    table.into_iter().map(read).collect()
});

static BY_NAME: LazyLock<FxHashMap<&str, &Vocabulary>> =
    LazyLock::new(|| vocabularies().iter().map(|vocabulary| (vocabulary.name.as_str(), vocabulary)).collect());

pub fn vocabularies() -> &'static [Vocabulary] {
    &VOCABULARIES
}

/// Panics if there is none of that name, which is always a literal.
pub fn vocabulary(name: &str) -> &'static Vocabulary {
    BY_NAME.get(name).unwrap_or_else(|| panic!("there is no vocabulary {name}"))
}

/// Whether a name, as it is written, is one of the words that cannot be declared (§6.4).
pub fn is_reserved(name: &str) -> bool {
    let name = nfc(name);
    vocabulary("PALABRA_RESERVADA").spellings().any(|word| word == name)
}

impl Vocabulary {
    /// Finds a word however it is written.
    pub fn find(&self, written: &str) -> Option<&Word> {
        self.position(written).map(|index| &self.words[index])
    }

    /// A word's step in an ordered vocabulary.
    pub fn position(&self, written: &str) -> Option<usize> {
        let key = normalize(written);
        self.words.iter().position(|word| word.key == key)
    }

    pub fn contains(&self, written: &str) -> bool {
        self.position(written).is_some()
    }

    pub fn example_of(&self, word: &Word) -> Option<String> {
        self.example.as_ref().map(|example| super::catalogue::finished(example.replace("{}", &word.spelling)))
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> + Clone {
        self.words.iter().map(|word| word.spelling.as_str())
    }
}
