//! The syntax tree: an item is a list of lines, and a line is a few phrases made of parts.
//!
//! Every range is relative to the start of its item and counts the author's own bytes. Only white
//! space lies between parts.

use retablo_base::{Diagnostic, TextRange};
use serde::Deserialize;

use super::{Kind, Place};
use crate::spec::vocabulary;
use crate::text::normalize;

/// As `vocabularies.toml` gives it: `AFECTO`.
type VocabularyName = &'static str;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parsed {
    /// In the order of the text, without blank lines. A row of several unit lines gives several.
    pub lines: Vec<Line>,
    pub diagnostics: Vec<Diagnostic>,
    /// A line names someone of the cast, a bestiary, or a file that may hold either.
    pub declares: bool,
}

/// One instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Without the white space around it.
    pub range: TextRange,
    /// How many line breaks of the item come before it.
    pub row: u32,
    /// How many `dentro:` own it.
    pub depth: u32,
    pub place: Place,
    /// `al decir «…»:`, `mientras:` and placements, in the order written.
    pub prefixes: Vec<Phrase>,
    pub body: Phrase,
    /// It has an error, already reported. It keeps the parts that could be read, so that it still
    /// declares or places its name, but any part may be missing and nothing more should be said of it.
    pub faulty: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub kind: Kind,
    pub range: TextRange,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub role: Role,
    /// With its `«»`, if it has them.
    pub range: TextRange,
    /// A keyword or a closed word, normalized (`ilustracion`, `de la foto`), and a mark in its
    /// canonical form. Anything else as written, in NFC and without its `«»`.
    pub value: String,
    /// The canonical spelling of a keyword, a closed word or a mark.
    pub spelling: Option<&'static str>,
    pub quoted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// A fixed word or phrase of the grammar.
    Keyword,
    /// A word of the vocabulary of that name.
    #[serde(skip)]
    Word(VocabularyName),
    /// `·`, `:`, `—` and the like.
    Mark,
    /// The article before a subject or an object, which is no part of its name.
    Article,
    /// The name, quoted or not, of who acts or of whom a shot is.
    Subject,
    /// The name, quoted or not, of what a line refers to.
    Object,
    /// A verb that is in no vocabulary.
    Verb,
    /// Declared by `REPARTO` or `PERSONAJE`, or speaking.
    Speaker,
    Alias,
    /// A piece of the bestiary, a set, a puppet, a key of the archive, a clock or a section.
    Name,
    /// A beat's id, or a piece's.
    Id,
    /// A text that goes on screen, or the reason for breaking a rule.
    Quote,
    /// The quote of `al decir`.
    Anchor,
    /// The quote of `hasta decir`, in the body of a line.
    Until,
    /// The quoted title of a scene.
    Scene,
    Title,
    /// Free text.
    Text,
    Path,
    /// A file of `EFECTOS` or `BANDA`.
    Sound,
    /// A file of `BANDA`, or a song's path.
    Cue,
    Number,
    /// `0:03.5`
    Time,
    /// `v2`
    Epoch,
    /// One letter of a sign.
    Letter,
    /// A positional argument of a drawing or a set, or the free words after an event.
    Argument,
    /// The name of a named argument, or the key of a section's field. Its value comes next.
    Parameter,
    Value,
    /// What could not be read.
    Error,
}

impl Line {
    pub fn kind(&self) -> Kind {
        self.body.kind
    }

    pub fn prefix(&self, kind: Kind) -> Option<&Phrase> {
        self.prefixes.iter().find(|prefix| prefix.kind == kind)
    }

    /// The prefixes, then the body.
    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.prefixes.iter().chain([&self.body])
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.phrases().flat_map(|phrase| &phrase.parts)
    }

    /// Whether it carries the mark `(máquina)` (§4.7).
    pub fn by_machine(&self) -> bool {
        let parts = &self.body.parts;
        parts.windows(2).any(|pair| pair[0].value == "(" && pair[1].role == Role::Keyword && pair[1].value == "maquina")
    }
}

impl Phrase {
    pub fn part(&self, role: Role) -> Option<&Part> {
        self.all(role).next()
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.role == role)
    }

    /// The first word of a vocabulary: `word("AFECTO")`.
    pub fn word(&self, name: &'static str) -> Option<&Part> {
        self.words(name).next()
    }

    pub fn words(&self, name: &'static str) -> impl Iterator<Item = &Part> {
        debug_assert_eq!(vocabulary(name).name, name);
        self.all(Role::Word(name))
    }

    /// Whether it has that keyword or closed word, given normalized: `has("sin fondo")`.
    pub fn has(&self, key: &str) -> bool {
        self.parts.iter().any(|part| part.is(key))
    }

    /// What follows a keyword given normalized, marks aside: `after("silencio")` is its number.
    pub fn after(&self, key: &str) -> Option<&Part> {
        self.parts.iter().skip_while(|part| !part.is(key)).skip(1).find(|part| part.role != Role::Mark)
    }

    /// Each event of an event line: its word of `EVENTO`, and the parts up to the next one.
    pub fn events(&self) -> impl Iterator<Item = (&Part, &[Part])> {
        self.parts.split(|part| part.role == Role::Mark && part.value == ">").filter_map(|parts| {
            let (event, rest) = parts.split_first().filter(|(event, _)| event.role == Role::Word("EVENTO"))?;
            let end = rest.iter().position(|part| part.is("hasta decir") || part.spelling == Some("("));
            let rest = &rest[..end.unwrap_or(rest.len())];
            let kept = rest.iter().rposition(|part| part.role != Role::Mark).map_or(0, |last| last + 1);
            Some((event, &rest[..kept]))
        })
    }
}

impl Part {
    /// Whether it is that keyword or closed word, given normalized.
    pub fn is(&self, key: &str) -> bool {
        matches!(self.role, Role::Keyword | Role::Word(_)) && self.value == key
    }

    /// Its value as names are compared.
    pub fn key(&self) -> String {
        normalize(&self.value)
    }

    /// What a number, an epoch or a time amounts to; a time, in seconds.
    pub fn number(&self) -> Option<f64> {
        let digits = match self.role {
            Role::Epoch => self.value.trim_start_matches(|c: char| !c.is_ascii_digit()),
            Role::Number | Role::Time => &self.value,
            _ => return None,
        };
        digits.split(':').try_fold(0.0, |total, piece| Some(total * 60.0 + piece.parse::<f64>().ok()?))
    }
}
