//! What `explain` and the messages know of each kind of line and each diagnostic code, and the
//! synonyms behind "did you mean".

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Bilingual;
use crate::syntax::Kind;
use crate::text::normalize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LineEntry {
    pub title: Bilingual,
    pub about: Bilingual,
    /// Lines that are valid together. The first is the one that messages show.
    pub example: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KeywordEntry {
    pub about: Bilingual,
    pub example: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CodeEntry {
    pub about: Bilingual,
    /// The rule in one sentence, for the messages that have no better reason to give.
    pub rule: Option<Bilingual>,
    /// Lines that raise it, and the same lines mended.
    pub wrong: Option<String>,
    pub right: Option<String>,
}

static LINES: LazyLock<BTreeMap<Kind, LineEntry>> =
    LazyLock::new(|| read(include_str!("../../../../spec/mesa/lines.toml")));

static CODES: LazyLock<BTreeMap<String, CodeEntry>> =
    LazyLock::new(|| read(include_str!("../../../../spec/mesa/codes.toml")));

static KEYWORDS: LazyLock<BTreeMap<String, KeywordEntry>> =
    LazyLock::new(|| read(include_str!("../../../../spec/mesa/keywords.toml")));

static ENDINGS: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| read(include_str!("../../../../spec/mesa/endings.toml")));

static SYNONYMS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let table: toml::Table = read(include_str!("../../../../spec/mesa/synonyms.toml"));
    let pairs = |(word, others): (String, toml::Value)| {
        let others: Vec<String> = others.try_into().expect("a list of synonyms");
        others.into_iter().map(move |other| (normalize(&other), word.clone()))
    };
    table.into_iter().flat_map(pairs).collect()
});

pub(super) fn read<T: DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).expect("the files of spec/mesa are well formed")
}

pub(crate) fn lines() -> &'static BTreeMap<Kind, LineEntry> {
    &LINES
}

pub(crate) fn line_example(kind: Kind) -> Option<&'static str> {
    lines().get(&kind)?.example.lines().next()
}

pub(crate) fn keywords() -> &'static BTreeMap<String, KeywordEntry> {
    &KEYWORDS
}

/// An example with what its last word needs after it.
pub(super) fn finished(example: String) -> String {
    ENDINGS.get(&example).map(|ending| format!("{example} {ending}")).unwrap_or(example)
}

pub(crate) fn codes() -> &'static BTreeMap<String, CodeEntry> {
    &CODES
}

pub(crate) fn code(code: &str) -> Option<&'static CodeEntry> {
    codes().get(code)
}

/// The words of the language that an author may mean by one that it lacks, given normalized.
pub(crate) fn synonyms(key: &str) -> impl Iterator<Item = &'static str> {
    SYNONYMS.iter().filter(move |(other, _)| other == key).map(|(_, word)| word.as_str())
}
