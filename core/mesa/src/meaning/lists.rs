//! The word lists of `spec/mesa/direction.toml`, and closed words as the IR holds them.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::ir::Word;
use crate::spec::vocabulary;
use crate::syntax::{Part, Phrase};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Direction {
    puppet_actions: Vec<String>,
    pub common_arguments: Vec<String>,
    pub heavy_types: Vec<String>,
    /// By function.
    pub openings: BTreeMap<String, Vec<String>>,
}

pub static DIRECTION: LazyLock<Direction> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../spec/mesa/direction.toml")).expect("direction.toml is checked by a test")
});

pub fn puppet_actions() -> impl Iterator<Item = &'static str> + Clone {
    DIRECTION.puppet_actions.iter().map(String::as_str)
}

pub fn character_actions() -> impl Iterator<Item = &'static str> + Clone {
    vocabulary("ACCION_FICHA").spellings()
}

/// The entry of a vocabulary for a word that is already normalized.
pub fn entry(name: &str, key: &str) -> Option<&'static crate::spec::Word> {
    vocabulary(name).words.iter().find(|word| word.key == key)
}

pub fn is_transition(event: &str) -> bool {
    entry("TRANSICION", event).is_some()
}

/// A keyword or a closed word. They are finitely many, so each is kept for good when first met.
pub fn word(part: &Part) -> Option<Word> {
    static MET: LazyLock<Mutex<FxHashSet<Word>>> = LazyLock::new(Mutex::default);
    let spelling = part.spelling?;
    if spelling == part.value {
        return Some(spelling);
    }
    let mut met = MET.lock().unwrap_or_else(PoisonError::into_inner);
    let word = met.get(part.value.as_str()).copied().unwrap_or_else(|| part.value.clone().leak());
    met.insert(word);
    Some(word)
}

/// A phrase's first word of a vocabulary.
pub fn word_of(phrase: &Phrase, vocabulary: &'static str) -> Option<Word> {
    phrase.word(vocabulary).and_then(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_use_words_of_the_language() {
        assert!(DIRECTION.openings.keys().all(|function| entry("FUNCION", function).is_some()));
        assert!(DIRECTION.heavy_types.iter().all(|kind| entry("TIPO_PIEZA", kind).is_some()));
    }
}
