//! The language as data, read once from `spec/ips`.

mod builtin;
#[cfg(test)]
mod examples;
#[cfg(test)]
mod generated;
mod versions;

use std::sync::LazyLock;

use retablo_base::Explanation;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

pub use self::builtin::{
    Builtin, Lowering, Overload, builtin, builtins, is_namespace, outranks_helper, starts_builtin,
};
pub use self::versions::{Later, too_new, versions};
use crate::types::Type;

/// The blend modes, in the order of their values.
pub const MODES: [&str; 2] = ["surface.legacy", "surface.source_over"];

/// A keyword, a type, an operator or a member.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Word {
    /// A member's starts with its dot.
    pub word: String,
    pub kind: WordKind,
    #[serde(default)]
    reserved: bool,
    #[serde(default)]
    soft: bool,
    #[serde(default)]
    on: Vec<String>,
    pub usage: String,
    pub snippet: Option<String>,
    pub says: String,
    #[serde(default)]
    pub place: Place,
    pub example: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WordKind {
    Declaration,
    Statement,
    Random,
    Type,
    Value,
    Argument,
    Namespace,
    Member,
    Operator,
}

/// Where an example goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    #[default]
    Draw,
    Asset,
    File,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Code {
    pub code: String,
    pub title: String,
    pub says: String,
    #[serde(default)]
    pub place: Place,
    pub wrong: Option<String>,
    pub right: Option<String>,
}

#[derive(Deserialize)]
struct Words {
    synonyms: FxHashMap<String, Vec<String>>,
    lacking: FxHashMap<String, String>,
    word: Vec<Word>,
}

#[derive(Deserialize)]
struct Codes {
    diagnostic: Vec<Code>,
}

static WORDS: LazyLock<Words> =
    LazyLock::new(|| toml::from_str(include_str!("../../../../spec/ips/words.toml")).expect("words.toml is valid"));
static CODES: LazyLock<Codes> = LazyLock::new(|| {
    let tables =
        concat!(include_str!("../../../../spec/ips/diagnostics.toml"), include_str!("../../../../spec/ips/hints.toml"));
    toml::from_str(tables).expect("diagnostics.toml and hints.toml are valid")
});
static RESERVED: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| words().filter(|word| word.reserved).map(|word| word.word.as_str()).collect());

pub fn words() -> impl Iterator<Item = &'static Word> {
    WORDS.word.iter()
}

pub fn word(text: &str) -> Option<&'static Word> {
    words().find(|word| word.word == text)
}

pub fn is_reserved(text: &str) -> bool {
    RESERVED.contains(text)
}

pub fn is_soft_keyword(text: &str) -> bool {
    word(text).is_some_and(|word| word.soft)
}

/// The words that an author who knows another language may mean by this one.
pub fn synonyms(text: &str) -> impl Iterator<Item = &'static str> {
    WORDS.synonyms.get(text).into_iter().flatten().map(String::as_str)
}

/// The way to do without a word that other languages have.
pub fn way_without(text: &str) -> Option<&'static str> {
    WORDS.lacking.get(&text.to_ascii_lowercase()).map(String::as_str)
}

/// What can follow a dot on a value of this type.
pub fn members(ty: Type) -> impl Iterator<Item = &'static Word> {
    let name = ty.to_string();
    words().filter(move |word| word.on.iter().any(|on| *on == name || name.split('<').next() == Some(on)))
}

pub fn codes() -> impl Iterator<Item = &'static Code> {
    CODES.diagnostic.iter()
}

impl Place {
    fn lead_in(self) -> &'static str {
        match self {
            Self::Draw => "Inside `draw` or a helper:",
            Self::Asset => "Inside the asset:",
            Self::File => "As a whole file:",
        }
    }
}

impl Word {
    /// As it is typed after a dot, if it is a member.
    pub fn name(&self) -> &str {
        if self.kind == WordKind::Member { &self.word[1..] } else { &self.word }
    }

    pub fn is_method(&self) -> bool {
        self.kind == WordKind::Member && self.usage.ends_with(')')
    }

    pub fn explanation(&self) -> Explanation {
        Explanation::new(&self.usage).prose(&self.says).prose(self.place.lead_in()).example(&self.example)
    }
}

impl Code {
    pub fn explanation(&self) -> Explanation {
        let explanation = Explanation::new(&self.code).prose(format!("{}. {}", self.title, self.says));
        match self.wrong.as_ref().zip(self.right.as_ref()) {
            Some((wrong, right)) => {
                explanation.prose(self.place.lead_in()).example(wrong).prose("Mended:").example(right)
            }
            None => explanation,
        }
    }
}
