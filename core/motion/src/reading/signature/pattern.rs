//! A form's pattern as a row of pieces, and how far along it a phrase has come.
//!
//! This only points at a piece. Whether a line is right is for the grammar to say.

use retablo_base::{Explanation, Signature, TextRange, range};

use super::Phrase;
use crate::body::{Action, End, Part, Unit, Way};
use crate::grammar::Role;
use crate::program::Kind;
use crate::spec::{Form, SPEC};
use crate::syntax::{Token, TokenKind};

pub struct Pattern {
    text: &'static str,
    pieces: Vec<Piece>,
}

/// A word, a symbol, or a `<slot>`.
struct Piece {
    text: &'static str,
    range: TextRange,
    /// Where the `[` is that makes it optional.
    bracket: Option<usize>,
    /// It follows a `|`.
    begins_choice: bool,
}

pub struct Fit {
    /// How many of the phrase's tokens found a piece.
    pub tokens: usize,
    pub active: Option<usize>,
}

impl Pattern {
    /// One for each choice, if each is written out in full.
    pub fn all_of(form: &'static Form) -> Vec<Self> {
        let choices = form.pattern.split(" | ");
        let is_whole = |choice: &str| form.word.as_ref().is_some_and(|word| choice.starts_with(word));
        if choices.clone().all(is_whole) { choices.map(Self::new).collect() } else { vec![Self::new(&form.pattern)] }
    }

    fn new(text: &'static str) -> Self {
        let (mut pieces, mut at, mut bracket, mut begins_choice) = (Vec::new(), 0, None, false);
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let length = match first {
                '<' => rest.find('>').map_or(rest.len(), |end| end + 1),
                '"' => rest.len(),
                _ if first.is_alphabetic() => rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            match first {
                ' ' => {}
                '[' => bracket = Some(at),
                ']' => bracket = None,
                '|' => begins_choice = true,
                _ => pieces.push(Piece {
                    text: &rest[..length],
                    range: range(at, at + length),
                    bracket,
                    begins_choice: std::mem::take(&mut begins_choice),
                }),
            }
            at += length;
        }
        Self { text, pieces }
    }

    pub fn position(&self, text: &str) -> Option<usize> {
        self.pieces.iter().position(|piece| piece.text == text)
    }

    pub(super) fn fit(&self, phrase: &Phrase<'_>) -> Fit {
        let (tokens, mut at, mut count) = (phrase.tokens(), None::<usize>, 0);
        for (index, token) in tokens.iter().enumerate() {
            let role = phrase.reading.roles.get(phrase.start + index);
            let goes_on = |&at: &usize| self.pieces[at].goes_on(&tokens[index - 1], token, role);
            let next = || self.reachable(at).find(|&piece| self.pieces[piece].accepts(token, role));
            // Each parameter of a `define` begins the same pieces again.
            let again = || self.position("(").filter(|_| &*token.text == ",");
            let Some(piece) = at.filter(goes_on).or_else(again).or_else(next) else { break };
            (at, count) = (Some(piece), count + 1);
        }
        let lacks_unit = |at: usize| {
            self.pieces[at].text == "<length>" && tokens.last().is_some_and(|last| last.kind == TokenKind::Number)
        };
        let mid_value = tokens.last().is_some_and(|last| is_operator(last) || last.kind == TokenKind::BadText);
        let active = match at {
            Some(at) if count == tokens.len() && (phrase.is_touching || mid_value || lacks_unit(at)) => Some(at),
            _ if count + usize::from(phrase.is_touching) < tokens.len() => None,
            _ => self.after(at),
        };
        Fit { tokens: count, active }
    }

    /// The next piece, passing over the other choices.
    fn after(&self, at: Option<usize>) -> Option<usize> {
        let next = at.map_or(0, |at| at + 1);
        match self.pieces.get(next)? {
            Piece { begins_choice: true, bracket, .. } => {
                (next..self.pieces.len()).find(|&piece| bracket.is_some() && self.pieces[piece].bracket != *bracket)
            }
            _ => Some(next),
        }
    }

    /// The pieces that may come after this one.
    fn reachable(&self, at: Option<usize>) -> impl Iterator<Item = usize> {
        let (from, count) = (at.map_or(0, |at| at + 1), self.pieces.len());
        let due = (from..count).find(|&piece| !self.pieces[piece].may_be_left_out());
        let is_other_choice = |piece: &Piece| piece.begins_choice && piece.bracket.is_none();
        // Two choices may begin alike, as `in the` and `in both` do.
        let follows_same_word = move |piece: usize| {
            at.is_some_and(|at| {
                is_other_choice(&self.pieces[piece - 1]) && self.pieces[piece - 1].text == self.pieces[at].text
            })
        };
        (from..count).filter(move |&piece| {
            due.is_none_or(|due| piece <= due) || is_other_choice(&self.pieces[piece]) || follows_same_word(piece)
        })
    }

    /// Its words and slots are the parameters. `active` is a piece.
    pub fn signature(&self, active: Option<usize>, explanation: Explanation) -> Signature {
        let is_shown = |piece: &&Piece| piece.text.contains(char::is_alphabetic) || piece.text == "…";
        let about = |piece: &Piece| SPEC.slots.get(piece.text.trim_matches('"')).cloned().unwrap_or_default();
        let parameters: Vec<_> = self.pieces.iter().filter(is_shown).map(|piece| (piece.range, about(piece))).collect();
        let active = active.map(|active| self.pieces[..active].iter().filter(is_shown).count());
        let active = active.filter(|&active| active < parameters.len());
        Signature { label: self.text.to_owned(), parameters, active, explanation: Some(explanation) }
    }
}

fn is_operator(token: &Token) -> bool {
    matches!(&*token.text, "+" | "-" | "*" | "/")
}

impl Piece {
    fn slot(&self) -> Option<&'static str> {
        self.text.strip_prefix('<')?.strip_suffix('>')
    }

    /// `nod` needs no part, and `lift feet` no side.
    fn may_be_left_out(&self) -> bool {
        self.bracket.is_some() || matches!(self.slot(), Some("part" | "side" | "end"))
    }

    fn accepts(&self, token: &Token, role: Option<&Role>) -> bool {
        let word = &*token.text;
        let holds = |kind: Kind| role == Some(&Role::Variable(Some(kind)));
        let is_variable = matches!(role, Some(Role::Variable(_)));
        let is_side = matches!(word, "left" | "right" | "other") || holds(Kind::Side);
        let is_value =
            is_variable || token.kind == TokenKind::Number || matches!(word, "(" | "-" | "forever" | "natural" | "by");
        let Some(slot) = self.slot() else {
            let is_same_part =
                Part::named(word).zip(Part::named(self.text)).is_some_and(|(one, other)| one.0 == other.0);
            return match self.text {
                "…" => word != ":",
                speech if speech.starts_with('"') => matches!(token.kind, TokenKind::Text | TokenKind::BadText),
                text => {
                    !is_variable
                        && (text == word || is_same_part || matches!((text, word), ("a", "an") | ("is", "are")))
                }
            };
        };
        match slot {
            "action" => !is_variable && Action::from_word(word).is_some(),
            "end" => (End::from_word(word).is_some() || word == "all") && role != Some(&Role::Way),
            "side" => (is_side || matches!(word, "both" | "a")) && !matches!(role, Some(Role::Way | Role::Constant)),
            "part" => !is_variable && Part::named(word).is_some(),
            "way" => is_side || holds(Kind::Word) || (!is_variable && Way::from_word(word).is_some()),
            "value" | "default" => is_value || is_side || role == Some(&Role::Word),
            "degrees or name" => is_value || token.kind == TokenKind::Word,
            "degrees" | "length" | "seconds" | "number" | "across" | "forward" | "degrees or length" => is_value,
            "person's name" => role == Some(&Role::Person),
            _ if slot.contains('|') => self.choices().any(|choice| choice == word || (choice == "left" && is_side)),
            _ => token.kind == TokenKind::Word,
        }
    }

    fn choices(&self) -> impl Iterator<Item = &'static str> {
        self.slot().into_iter().flat_map(|slot| slot.split(['|', ' ']))
    }

    /// Whether a token still belongs to the piece that the one before it did.
    fn goes_on(&self, before: &Token, token: &Token, role: Option<&Role>) -> bool {
        let word = &*token.text;
        match self.slot() {
            None | Some("name" | "parameter") => false,
            Some("who") => role == Some(&Role::Species) || matches!(word, "on" | "two" | "legs"),
            Some("side" | "end") => role == Some(&Role::End),
            Some(slot) if slot.contains('|') => &*before.text == "at",
            Some("condition") => word != ":",
            Some(_) => {
                let is_unit = role.map_or(Unit::from_word(word).is_some(), |role| *role == Role::Unit);
                let is_sum = is_operator(token) && token.kind != TokenKind::Sign;
                is_unit
                    || is_sum
                    || is_operator(before)
                    || matches!(&*before.text, "(" | "by")
                    || matches!(word, ")" | "more" | "less")
            }
        }
    }
}
