//! The language as data: the forms, words and diagnostic codes of `spec/motion`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::body::{Action, Bodies, Body, Part};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub name: String,
    pub word: Option<String>,
    #[serde(default)]
    pub on: Bodies,
    pub within: Option<Within>,
    pub pattern: String,
    pub snippet: Option<String>,
    pub about: String,
    pub example: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Word {
    pub word: String,
    pub class: Class,
    /// The body of the example.
    #[serde(default)]
    pub on: Bodies,
    pub within: Option<Within>,
    pub about: String,
    pub example: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Action,
    Way,
    Side,
    End,
    Unit,
    Value,
    Feeling,
    Floor,
    Species,
    Keyword,
}

/// The part of a scene in which an example stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Within {
    Cast,
    Beats,
    Character,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Code {
    pub code: String,
    pub title: String,
    pub about: String,
    pub wrong: String,
    pub right: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    pub things: Vec<String>,
    pub seats: Vec<String>,
    pub people: Vec<String>,
    pub reserved: Vec<String>,
    pub possessives: Vec<String>,
    pub lab_commands: Vec<String>,
    pub instead: BTreeMap<String, Vec<String>>,
    pub slots: BTreeMap<String, String>,
    #[serde(rename = "word")]
    pub words: Vec<Word>,
    #[serde(rename = "form")]
    pub forms: Vec<Form>,
    #[serde(rename = "code")]
    pub codes: Vec<Code>,
}

pub static SPEC: LazyLock<Spec> = LazyLock::new(|| {
    let text = concat!(
        include_str!("../../../spec/motion/words.toml"),
        include_str!("../../../spec/motion/forms.toml"),
        include_str!("../../../spec/motion/diagnostics.toml"),
    );
    toml::from_str(text).expect("spec/motion is valid")
});

/// Every closed word once, in the order in which they are offered, with the bodies that have it.
pub static VOCABULARY: LazyLock<Vec<(&'static str, Bodies)>> = LazyLock::new(|| {
    let of_class = |word: &'static Word| {
        let bodies = match (word.class, Action::from_word(&word.word)) {
            (Class::Action, Some(action)) => Bodies::those(|body| body.has_action(action)),
            (Class::End, _) => word.on,
            _ => Bodies::default(),
        };
        (word.word.as_str(), bodies)
    };
    let parts =
        Part::ALL.iter().flat_map(|&part| part.words().map(move |word| (word, Bodies::those(|body| body.has(part)))));
    let heads = SPEC.forms.iter().filter_map(|form| Some((form.word.as_deref()?, form.on)));
    let mut merged: Vec<(&str, Bodies)> = Vec::new();
    for (word, bodies) in SPEC.words.iter().map(of_class).chain(parts).chain(heads) {
        match merged.iter_mut().find(|(known, _)| *known == word) {
            Some((_, known)) => *known = Bodies::those(|body| known.contains(body) || bodies.contains(body)),
            None => merged.push((word, bodies)),
        }
    }
    merged
});

/// The bodies that have a closed word.
pub fn bodies_with(word: &str) -> Option<Bodies> {
    static INDEX: LazyLock<FxHashMap<&str, Bodies>> = LazyLock::new(|| VOCABULARY.iter().copied().collect());
    INDEX.get(word).copied()
}

pub fn is_reserved(word: &str) -> bool {
    SPEC.reserved.iter().any(|reserved| reserved == word)
}

pub fn form(name: &str, body: Body) -> Option<&'static Form> {
    SPEC.forms.iter().find(|form| form.name == name && form.on.contains(body))
}

/// What a word that people write may stand for.
pub fn instead_of(word: &str) -> impl Iterator<Item = &'static str> + use<> {
    SPEC.instead.get(word).into_iter().flatten().map(String::as_str)
}

impl Form {
    /// The line of the example that shows this form.
    pub fn sample(&self) -> &str {
        let mut lines = self.example.lines().map(str::trim_start);
        let shows_it = |line: &&str| self.word.as_ref().is_none_or(|word| line.starts_with(word));
        lines.find(shows_it).unwrap_or(&self.example)
    }
}
