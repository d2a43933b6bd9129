//! `spec/mesa/drawn/`: what becomes of each word and line of the language.

use std::sync::LazyLock;

use retablo_base::{Locale, TextRange};
use retablo_mesa::spec::vocabulary;
use retablo_mesa::syntax::{Kind, Part, Phrase, Role};
use serde::Deserialize;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../../spec/mesa/drawn/", $name, ".toml")))),*]
    };
}

pub const FILES: &[(&str, &str)] = &files![
    "camera",
    "cast",
    "charts",
    "lettering",
    "material",
    "media",
    "montage",
    "movement",
    "oido",
    "passes",
    "posters",
    "scenery",
    "script",
    "sound"
];

/// Vocabularies that are parts of `EVENTO`, under whose name the parser gives their words.
const OF_EVENTS: [&str; 7] =
    ["ENCUADRE_INCOMODO", "EVENTO_A_CAMPO", "EVENTO_CAMARA", "EVENTO_CARTEL", "EVENTO_OYE", "ROTURA", "TRANSICION"];

pub static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        entry: Vec<Entry>,
    }
    let read = |(name, text): &(&str, &str)| {
        toml::from_str::<File>(text).unwrap_or_else(|error| panic!("drawn/{name}.toml: {error}")).entry
    };
    FILES.iter().flat_map(read).collect()
});

/// One capability, and every way to ask for it. All its words are normalized.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub vocabulary: Option<String>,
    /// Of that vocabulary. None stands for all.
    pub words: Vec<String>,
    pub event: Vec<String>,
    /// The first fixed words of a unit line, or of a directive.
    pub line: Vec<String>,
    /// The first fixed words of any other line.
    pub phrase: Vec<String>,
    /// Fixed words anywhere in a line.
    pub modifier: Vec<String>,
    /// Kinds of line whose first words are another's too.
    pub kind: Vec<Kind>,
    pub state: State,
    /// Skipped with no notice, because no picture would show it.
    pub quiet: bool,
    en: String,
    es: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Drawn,
    Approximated,
    #[default]
    Skipped,
}

impl Entry {
    /// What the author gets instead.
    pub fn instead(&self, locale: Locale) -> &str {
        locale.pick(&self.es, &self.en)
    }

    pub fn is_told(&self) -> bool {
        self.state == State::Skipped && !self.quiet
    }

    pub fn has_word(&self, list: &str, key: &str) -> bool {
        let is_listed = |own: &str| {
            let is_of_the_list = own == list || list == "EVENTO" && OF_EVENTS.contains(&own) && lists(own, key);
            is_of_the_list && (self.words.is_empty() || among(&self.words, key))
        };
        self.vocabulary.as_deref().is_some_and(is_listed)
            || (list == "EVENTO" || OF_EVENTS.contains(&list)) && among(&self.event, key)
    }

    pub fn opens_with(&self, key: &str) -> bool {
        among(&self.line, key) || among(&self.phrase, key)
    }

    /// The words of a phrase that ask for it.
    pub fn asked_in(&self, phrase: &Phrase) -> Option<TextRange> {
        let asks = |part: &&Part| match part.role {
            Role::Keyword => among(&self.modifier, &part.value),
            Role::Word(list) => self.has_word(list, &part.value),
            _ => false,
        };
        let opening = head(phrase).filter(|part| part.role == Role::Keyword && self.opens_with(&part.value));
        let part = opening.or_else(|| phrase.parts.iter().find(asks));
        part.map(|part| part.range).or(self.kind.contains(&phrase.kind).then_some(phrase.range))
    }
}

/// The fixed words that a phrase goes by.
pub fn head(phrase: &Phrase) -> Option<&Part> {
    phrase.parts.iter().find(|part| {
        matches!(part.role, Role::Keyword | Role::Word(_)) && !matches!(part.value.as_str(), "el" | "la" | "de")
    })
}

fn among(keys: &[String], key: &str) -> bool {
    keys.iter().any(|own| own == key)
}

fn lists(list: &str, key: &str) -> bool {
    vocabulary(list).words.iter().any(|word| word.key == key)
}
