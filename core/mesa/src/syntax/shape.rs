//! How far each thing that an author writes freely reaches.

use serde::Deserialize;

use super::Role;
use super::grammar::Literal;
use super::names::Names;
use super::pattern::literals;
use super::stand_in::{is_separator, opens_field};
use super::token::{Class, Tokens};
use crate::text::is_abbreviation;

/// The most words in a name.
const NAME_WORDS: usize = 12;

/// The most words in the name of a speaker.
pub(crate) const SPEAKER_WORDS: usize = 5;

/// The fields that an author may run on to a name by leaving out the mark before them.
const FIELDS: [&str; 7] = ["AFECTO", "MANERA", "TRAYECTO", "GRANULADO", "REGISTRO_MOV", "RASTRO", "DISPOSICION"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    /// To the end of the line.
    Rest,
    /// To the next `·`.
    Field,
    /// A field among others that are as free, so that whatever stands for a `·` ends it.
    Listed,
    /// As little of a field as will do.
    Lazy,
    /// Up to a space.
    Chunk,
    Identifier,
    /// A few words.
    Words,
    /// A new name: one word, or a few if a mark ends them.
    Declared,
    /// A few words, or a quote.
    Name,
    /// A name that the pliego has declared or placed.
    Known,
    Speaker,
    /// A quote of any kind; one that is not `«…»` is then reported.
    Quote,
    Latin,
    Number,
    Time,
    Epoch,
    Letter,
    /// An identifier with a digit or an `_`.
    Beat,
    /// A field that is not quoted.
    Plain,
    /// The name of a sound where a `PISTA` could go, unless it reads as a slip for one.
    Track,
    /// A path with an extension.
    File,
    /// A path, up to its range or its first modifier.
    Media,
    /// The free words after an event.
    Argument,
    /// The free words, or the quote, between a broken rule and its `porque`.
    Breach,
    /// The key of a section's field.
    Key,
    Title,
    Chapter,
    Scene,
}

impl Shape {
    pub fn of(role: Role) -> Self {
        match role {
            Role::Subject | Role::Object => Self::Name,
            Role::Speaker => Self::Speaker,
            Role::Alias => Self::Words,
            Role::Name | Role::Id | Role::Parameter => Self::Identifier,
            Role::Quote | Role::Anchor | Role::Until | Role::Scene => Self::Quote,
            Role::Title => Self::Title,
            Role::Verb | Role::Value | Role::Path => Self::Field,
            Role::Cue => Self::Plain,
            Role::Sound => Self::Lazy,
            Role::Number => Self::Number,
            Role::Time => Self::Time,
            Role::Epoch => Self::Epoch,
            Role::Letter => Self::Letter,
            Role::Argument => Self::Argument,
            Role::Text | Role::Keyword | Role::Word(_) | Role::Mark | Role::Article | Role::Error => Self::Rest,
        }
    }

    /// The tokens before which it may end when it starts at `at`, in the order to try them.
    pub fn ends(self, tokens: &Tokens<'_>, at: usize, names: &Names<'_>) -> Vec<usize> {
        let mut ends = match self {
            _ if at >= tokens.len() || (tokens.key(at) == ":" && self != Self::Rest) => Vec::new(),
            Self::Name if tokens.is_quote(at) => vec![at + 1],
            Self::Name => name_ends(tokens, at, names),
            Self::Words => word_ends(tokens, at),
            Self::Declared => {
                let is_whole =
                    |&(index, end): &(usize, usize)| index == 0 || matches!(tokens.key(end), ":" | "—" | "/");
                let ends = speaker_ends(tokens, at).into_iter().take(SPEAKER_WORDS);
                ends.enumerate().filter(is_whole).map(|(_, end)| end).collect()
            }
            Self::Known => names.known_end(tokens, at, &word_ends(tokens, at)).into_iter().collect(),
            Self::Speaker => speaker_ends(tokens, at)
                .into_iter()
                .take(SPEAKER_WORDS)
                .filter(|&end| names.speaks(tokens.source(at, end)))
                .collect(),
            Self::Lazy if tokens.is_quote(at) => Vec::new(),
            Self::Lazy => {
                let end = field_end(tokens, at);
                (at + 1..end).filter(|&next| !tokens.touches(next)).take(NAME_WORDS).chain([end]).collect()
            }
            _ => self.end(tokens, at).into_iter().collect(),
        };
        ends.retain(|&end| end > at);
        ends
    }

    fn end(self, tokens: &Tokens<'_>, at: usize) -> Option<usize> {
        let identifier = || tokens.identifier_end(at);
        match self {
            Self::Field => Some(field_end(tokens, at)),
            Self::Track => Some(field_end(tokens, at)).filter(|&end| {
                let lacks_its_article = |track: &Literal| track.key.split(' ').next_back() == Some(tokens.key(at));
                let is_slip =
                    is_article(tokens.key(at)) || end == at + 1 && literals("PISTA").iter().any(lacks_its_article);
                !is_slip && !tokens.is_quote(at)
            }),
            Self::Listed => Some(listed_end(tokens, at)),
            Self::Plain => (!tokens.is_quote(at)).then(|| field_end(tokens, at)),
            Self::Chunk => {
                let stops =
                    |next| matches!(tokens.key(next), "·" | "(" | ")" | "=" | "==") || opens_field(tokens, next);
                let end = tokens.find(at, |next| stops(next) || (next > at && !tokens.touches(next)));
                (!is_tail(tokens, at)).then_some(end)
            }
            Self::Identifier => identifier().filter(|_| !is_tail(tokens, at)),
            Self::Quote => tokens.is_quote(at).then_some(at + 1),
            Self::Latin => (tokens.class(at) == Some(Class::Quote)).then_some(at + 1),
            Self::Number => number_end(tokens, at),
            Self::Time => time_end(tokens, at),
            Self::Epoch => epoch_end(tokens, at),
            Self::Letter => (tokens.is_word(at) && tokens.key(at).chars().count() == 1).then_some(at + 1),
            Self::Beat => identifier().filter(|&end| {
                let is_shot = literals("FRENTE").iter().any(|word| word.fits(tokens, at) == Some(end));
                !is_shot && tokens.source(at, end).contains(|c: char| c == '_' || c.is_ascii_digit())
            }),
            Self::File => Some(field_end(tokens, at)).filter(|&end| ends_extension(tokens, end)),
            Self::Media => (!tokens.is_quote(at)).then(|| media_end(tokens, at)),
            Self::Argument => Some(argument_end(tokens, at)),
            Self::Breach if tokens.class(at) == Some(Class::Quote) => Some(at + 1),
            // Words right before a quote are a misspelt `porque`.
            Self::Breach => Some(argument_end(tokens, at).min(tokens.find(at, |next| tokens.key(next) == "porque")))
                .filter(|&end| tokens.is_word(at) && !tokens.is_quote(end)),
            Self::Key => {
                let end = listed_end(tokens, at);
                Some(tokens.find(at, |next| next == end || tokens.key(next) == ":"))
                    .filter(|&colon| colon < end)
                    .or_else(|| Some(tokens.find(at + 1, |next| !tokens.touches(next)).min(end)))
            }
            Self::Title => (epoch_end(tokens, at) != Some(tokens.len())).then(|| tokens.len()),
            Self::Chapter => Some(chapter_title_end(tokens, at)),
            Self::Scene => Some(scene_title_end(tokens, at)),
            _ => Some(tokens.len()),
        }
    }
}

pub(crate) fn is_article(key: &str) -> bool {
    matches!(key, "el" | "la" | "los" | "las")
}

/// Whether `hasta decir` or a final `(máquina)` starts here.
pub(super) fn is_tail(tokens: &Tokens<'_>, at: usize) -> bool {
    match tokens.key(at) {
        "hasta" => tokens.key(at + 1) == "decir",
        "(" => tokens.key(at + 1) == "maquina" && at + 3 == tokens.len(),
        _ => false,
    }
}

fn field_end(tokens: &Tokens<'_>, at: usize) -> usize {
    tokens.find(at, |next| tokens.key(next) == "·" || is_tail(tokens, next) || opens_field(tokens, next))
}

/// A mark before a figure is left alone, as in the range `0.2 - 0.5`.
fn listed_end(tokens: &Tokens<'_>, at: usize) -> usize {
    let parts = |next| is_separator(tokens, next) && !is_digits(tokens, next + 1);
    field_end(tokens, at).min(tokens.find(at, parts))
}

/// Whether the token at `at` is the point of a title or an initial, as in `Dr. Ruiz`.
pub(super) fn abbreviates(tokens: &Tokens<'_>, at: usize) -> bool {
    tokens.key(at) == "." && tokens.touches(at) && is_abbreviation(tokens.source(at - 1, at))
}

/// A word of a name may hold a hyphen, an apostrophe, a point or, as an `id` does, a `/`.
pub(super) fn word_ends(tokens: &Tokens<'_>, at: usize) -> Vec<usize> {
    joined_word_ends(tokens, at, &["-", "'", "’", ".", "/"])
}

/// Between speakers, a `/` splits the sentence.
fn speaker_ends(tokens: &Tokens<'_>, at: usize) -> Vec<usize> {
    joined_word_ends(tokens, at, &["-", "'", "’", "."])
}

fn joined_word_ends(tokens: &Tokens<'_>, mut at: usize, joiners: &[&str]) -> Vec<usize> {
    let mut ends = Vec::new();
    while let Some(mut end) = tokens.identifier_end(at).filter(|_| ends.len() < NAME_WORDS && !is_tail(tokens, at)) {
        let joins = |mark| joiners.contains(&tokens.key(mark)) && tokens.touches(mark) && tokens.touches(mark + 1);
        let goes_on = |point| abbreviates(tokens, point) && !is_lower_case(tokens, point + 1);
        while joins(end) || goes_on(end) {
            let Some(further) = tokens.identifier_end(end + 1) else { break };
            end = further;
        }
        ends.push(end);
        at = end;
    }
    ends
}

fn name_ends(tokens: &Tokens<'_>, at: usize, names: &Names<'_>) -> Vec<usize> {
    if at > 0 && is_tail(tokens, at - 1) {
        return Vec::new();
    }
    if is_article(tokens.key(at)) && tokens.is_quote(at + 1) {
        return vec![at + 2];
    }
    let mut ends = word_ends(tokens, at);
    // The subject of a line is followed by its verb, so only a later name can run into a field.
    let opens_the_line = at == 0 || tokens.key(at - 1) == ":" && tokens.key(0) != "juntos";
    let Some(&last) = ends.last().filter(|_| !opens_the_line) else { return ends };
    let is_field =
        |&start: &usize| FIELDS.into_iter().flat_map(literals).any(|word| word.fits(tokens, start) == Some(last));
    if let Some(index) = ends.iter().position(is_field)
        && names.known(tokens.source(at, last)).is_none()
    {
        ends.truncate(index + 1);
    }
    ends
}

fn is_digits(tokens: &Tokens<'_>, at: usize) -> bool {
    tokens.is_word(at) && tokens.key(at).bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a mark at `at` stands between digits, as in `0.5` or `16:9`.
pub(super) fn joins_digits(tokens: &Tokens<'_>, at: usize) -> bool {
    tokens.touches(at) && tokens.touches(at + 1) && is_digits(tokens, at - 1) && is_digits(tokens, at + 1)
}

fn past_digits(tokens: &Tokens<'_>, at: usize, mark: &str) -> usize {
    if tokens.key(at) == mark && joins_digits(tokens, at) { at + 2 } else { at }
}

/// A figure that runs on, as `2,5` or `1950.mp4` do, is none.
fn figure_end(tokens: &Tokens<'_>, end: usize) -> Option<usize> {
    let runs_on = matches!(tokens.key(end), "." | ",") && tokens.touches(end) && tokens.touches(end + 1);
    (!runs_on && !tokens.is_tied(end)).then_some(end)
}

fn number_end(tokens: &Tokens<'_>, at: usize) -> Option<usize> {
    let digits = at + usize::from(matches!(tokens.key(at), "-" | "+") && tokens.touches(at + 1));
    is_digits(tokens, digits).then(|| figure_end(tokens, past_digits(tokens, digits + 1, ".")))?
}

fn time_end(tokens: &Tokens<'_>, at: usize) -> Option<usize> {
    is_digits(tokens, at).then(|| figure_end(tokens, past_digits(tokens, past_digits(tokens, at + 1, ":"), ".")))?
}

fn epoch_end(tokens: &Tokens<'_>, at: usize) -> Option<usize> {
    let digits = tokens.key(at).strip_prefix('v')?;
    if digits.is_empty() {
        return number_end(tokens, at + 1);
    }
    let has_decimals = tokens.key(at + 1) == "." && tokens.touches(at + 2) && is_digits(tokens, at + 2);
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(at + if has_decimals { 3 } else { 1 })
}

pub(super) fn ends_extension(tokens: &Tokens<'_>, end: usize) -> bool {
    let is_extension = |at| tokens.is_word(at) && tokens.touches(at) && !is_digits(tokens, at);
    end >= 2 && tokens.key(end - 2) == "." && is_extension(end - 1)
}

fn media_end(tokens: &Tokens<'_>, at: usize) -> usize {
    let end = field_end(tokens, at);
    let opens_range = |next| {
        let closes = |after| after == end || tokens.key(after) == "a";
        next > at && tokens.key(next) == "de" && time_end(tokens, next + 1).is_some_and(closes)
    };
    let extension = (at + 2..=end).rev().find(|&next| ends_extension(tokens, next));
    let extension = extension.filter(|&next| !matches!(tokens.key(next), "/" | "\\") && !tokens.is_tied(next));
    extension.unwrap_or_else(|| tokens.find(at, |next| next == end || opens_range(next)))
}

/// A `·` is part of the argument unless another event follows it.
fn argument_end(tokens: &Tokens<'_>, at: usize) -> usize {
    let opens_event = |next: usize| {
        let named = || literals("EVENTO").iter().any(|event| event.fits(tokens, next).is_some());
        next >= tokens.len() || tokens.key(next) == ">" || is_tail(tokens, next) || named()
    };
    tokens.find(at, |next| match tokens.key(next) {
        ">" => true,
        "·" => opens_event(next + 1),
        "-" | "--" | "–" | "—" | "•" | "|" | "," | "." => tokens.key(next + 1) == ">",
        _ => tokens.is_quote(next) || is_tail(tokens, next),
    })
}

fn is_lower_case(tokens: &Tokens<'_>, at: usize) -> bool {
    tokens.is_word(at) && tokens.source(at, at + 1).starts_with(char::is_lowercase)
}

/// A field is title unless it starts with an attribute's keyword in lower case.
fn chapter_title_end(tokens: &Tokens<'_>, at: usize) -> usize {
    let opens_attribute = |next| {
        let keyword = match tokens.key(next) {
            "tension" | "tambor" | "nº" | "gigante" | "tramo" | "nocturno" | "diurno" => true,
            key => key == "plano" && tokens.key(next + 1) == "fijo",
        };
        keyword && is_lower_case(tokens, next)
    };
    tokens.find(at, |next| match tokens.key(next) {
        "==" => true,
        "=" => next + 1 == tokens.len(),
        "·" => opens_attribute(next + 1) || tokens.key(next + 1) == "==" || next + 1 == tokens.len(),
        _ if is_separator(tokens, next) => opens_attribute(next + 1),
        _ => is_tail(tokens, next) && tokens.key(next) == "(",
    })
}

/// The last field is the hour if it is one, or if it is in lower case.
fn scene_title_end(tokens: &Tokens<'_>, at: usize) -> usize {
    let mut end = tokens.find(at, |next| tokens.key(next) == "(" && is_tail(tokens, next));
    while end > at && matches!(tokens.key(end - 1), "--" | "-") {
        end -= 1;
    }
    let is_hour = |next| literals("HORA").iter().any(|hour| hour.fits(tokens, next) == Some(end));
    let opens_hour = |&next: &usize| match tokens.key(next) {
        "·" => true,
        _ => is_separator(tokens, next) && is_hour(next + 1) && is_lower_case(tokens, next + 1),
    };
    let last = (at..end).rev().find(opens_hour);
    last.filter(|&dot| dot + 1 == end || is_hour(dot + 1) || is_lower_case(tokens, dot + 1)).unwrap_or(end)
}
