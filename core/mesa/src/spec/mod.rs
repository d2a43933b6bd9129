//! The language as data: what `spec/mesa/` holds, read once.

mod catalogue;
mod gloss;
mod vocabulary;

use retablo_base::Locale;
use serde::Deserialize;

pub(crate) use catalogue::{code, codes, keywords, line_example, lines, synonyms};
pub use gloss::{Gloss, from_english, keyword_names};
pub(crate) use gloss::{Meaning, meanings};
pub use vocabulary::{State, Vocabulary, Word, is_reserved, vocabularies, vocabulary};

/// A text in both of the languages that messages come in.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bilingual {
    es: String,
    en: String,
}

impl Bilingual {
    pub fn get(&self, locale: Locale) -> &str {
        locale.pick(&self.es, &self.en)
    }
}
