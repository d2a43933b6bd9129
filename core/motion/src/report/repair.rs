//! Fixes that rewrite a clause, a condition or a beat: one word moved, dropped or added.

use std::ops::Range;

use retablo_base::Fix;

use super::fixes::Offer;
use super::variants::{is_side, moves, other_verbs, rewordings, sounds_right, tail_moves, with, without};
use super::{Faulty, distinct, quoted};
use crate::body::Part;
use crate::grammar::{self, Limb, Problem, Role};
use crate::probe::Prefix;
use crate::program::Kind;
use crate::spec;
use crate::syntax::{Token, TokenKind};

/// Every word is tried in every place, so a longer phrase is left alone.
const LONGEST_PHRASE: usize = 20;

/// Where more words than this would do, adding one is a guess.
const MOST_ADDITIONS: usize = 4;

impl Faulty<'_> {
    pub(super) fn repairs(&self) -> Vec<Offer> {
        let particular = [
            Self::with_colon,
            Self::with_time_last,
            Self::as_speech,
            Self::with_block_below,
            Self::respaced,
            Self::as_plain_assignment,
        ];
        if let Some(offer) = particular.iter().find_map(|repair| repair(self)) {
            return vec![offer];
        }
        let span = self.phrase();
        let Some(phrase) = self.tokens.get(span.clone()).filter(|phrase| phrase.len() <= LONGEST_PHRASE) else {
            return Vec::new();
        };
        let at = self.failure.tokens.start.clamp(span.start, span.end) - span.start;
        let reading = |attempts: Vec<Vec<Token>>| {
            let mends = |new: &Vec<Token>| self.mends_phrase(span.clone(), new);
            distinct(attempts.into_iter().filter(mends).map(|new| self.written(&new)))
        };
        let added =
            || Some(reading(self.additions(span.start, phrase, at))).filter(|found| found.len() <= MOST_ADDITIONS);
        let (texts, certain) = match &self.failure.problem {
            Problem::Unexpected | Problem::SideAfterPart | Problem::SidelessTest => {
                let other_verb = reading(other_verbs(phrase));
                let reading = |mut attempts: Vec<Vec<Token>>| {
                    attempts.retain(|new| self.keeps_sense(span.start, phrase, new));
                    reading(attempts)
                };
                let moved = reading(moves(phrase, at));
                let certain = moved.len() == 1 && self.failure.problem == Problem::SideAfterPart;
                // An added word is offered before one that says something is dropped.
                let (filler, meaningful) = self.drops(phrase, at);
                let rest = || {
                    let tail = reading(tail_moves(phrase, at));
                    [reading(filler), added().unwrap_or_default(), tail, reading(meaningful)].concat()
                };
                let rest = if moved.is_empty() { rest() } else { moved };
                let reworded = reading(rewordings(phrase, at));
                let is_word = self.word().starts_with(char::is_alphabetic);
                let [first, second] = if is_word { [rest, reworded] } else { [reworded, rest] };
                ([first, second, other_verb].concat(), certain)
            }
            Problem::Limb(_, Limb::NeedsEnd) => {
                ([reading(moves(phrase, at)), added().unwrap_or_default()].concat(), false)
            }
            Problem::Limb(..) | Problem::Foreign(..) | Problem::NoSuchWay(_) => (reading(moves(phrase, at)), false),
            Problem::WrongKind { found: Kind::Length, .. } if at > 0 => (
                reading(vec![
                    without(phrase, at - 1),
                    without(phrase, (at + self.failure.tokens.len()).min(phrase.len()) - 1),
                ]),
                false,
            ),
            Problem::NoSuchAction(..) => (reading(rewordings(phrase, at)), false),
            Problem::Unknown => (reading(self.around_unknown(phrase, at)), false),
            _ => (Vec::new(), false),
        };
        let offer = |text: String| {
            let fix = Fix::replace(format!("Write {}", quoted(&text)), self.range(span.clone()), &text);
            (fix.certain_if(certain), Some(text))
        };
        distinct(texts).into_iter().filter(|_| !span.is_empty()).map(offer).collect()
    }

    /// Whether a phrase is still about the same thing. Much else reads too: `put both feet down` does without `put`.
    fn keeps_sense(&self, start: usize, old: &[Token], new: &[Token]) -> bool {
        let is_assignment = |tokens: &[Token]| tokens.get(1).is_some_and(|second| &*second.text == "=");
        let has_verb = !self.failure.in_condition
            && matches!(self.reading.roles.get(start), Some(Role::Keyword(_) | Role::Function(_)));
        let sided_parts = |tokens: &[Token]| {
            tokens.windows(2).filter(|pair| is_side(&pair[0].text) && Part::named(&pair[1].text).is_some()).count()
        };
        let is_cut_short = self.failure.tokens.start == self.tokens.len();
        (!has_verb || (new.first() == old.first() && !is_assignment(new)))
            && (!is_cut_short || sided_parts(new) >= sided_parts(old))
    }

    /// The phrase without one token, nearest the error first: those that say little, then the others.
    fn drops(&self, phrase: &[Token], at: usize) -> (Vec<Vec<Token>>, Vec<Vec<Token>>) {
        let is_filler = |&place: &usize| {
            let Token { kind, text, .. } = &phrase[place];
            let is_keyword =
                spec::SPEC.words.iter().any(|entry| entry.class == spec::Class::Keyword && entry.word == **text);
            *kind == TokenKind::Symbol || is_keyword || phrase.get(place + 1).is_some_and(|next| next.text == *text)
        };
        let mut places: Vec<usize> = (0..phrase.len()).collect();
        places.sort_by_key(|place| place.abs_diff(at));
        let (filler, meaningful): (Vec<usize>, Vec<usize>) = places.into_iter().partition(is_filler);
        let is_cut_short = self.failure.tokens.start == self.tokens.len();
        let dropped = |places: Vec<usize>| places.into_iter().map(|place| without(phrase, place)).collect();
        (dropped(filler), if is_cut_short { Vec::new() } else { dropped(meaningful) })
    }

    /// The tokens of the clause, condition or beat that failed.
    fn phrase(&self) -> Range<usize> {
        let (at, count) = (self.failure.tokens.start.min(self.tokens.len()), self.tokens.len());
        let start = if self.failure.form == "line" { 0 } else { self.failure.phrase };
        let is_header = self.word_at(count - 1) == ":";
        if (self.failure.in_condition || self.failure.form == "for") && is_header {
            return start..count - 1;
        }
        let has_time = self.word_at(count - 1) == "s" && self.failure.form != "line";
        let time = self.tokens.iter().rposition(|token| &*token.text == "over").filter(|&over| has_time && over >= at);
        let next_clause = (at.max(start + 1)..count).find(|&index| self.word_at(index) == "and" && index + 1 < count);
        start..next_clause.or(time).unwrap_or(count).max(start)
    }

    /// Whether the line reads to the end of the new phrase, and any error after that is another phrase's.
    fn mends_phrase(&self, old: Range<usize>, new: &[Token]) -> bool {
        let tokens = [&self.tokens[..old.start], new, &self.tokens[old.end..]].concat();
        let result = grammar::read(&tokens, self.scope).result;
        !new.is_empty()
            && result
                .err()
                .is_none_or(|failure| failure.phrase >= old.start + new.len() && failure.tokens.start > failure.phrase)
    }

    /// A word of the language put in at the error, or one token before it.
    fn additions(&self, start: usize, phrase: &[Token], at: usize) -> Vec<Vec<Token>> {
        let mut attempts = Vec::new();
        for place in (at.saturating_sub(1)..=at).rev() {
            let mut prefix = Prefix::new(&self.tokens[..start + place], self.scope);
            let closed =
                spec::VOCABULARY.iter().map(|&(word, _)| word).filter(|word| sounds_right(word, phrase, place));
            for word in closed.chain([",", ")"]).chain(matches!(self.failure.form, "member" | "define").then_some("="))
            {
                let Some(fit) = prefix.fit(word) else { continue };
                if !fit.last.is_open() && !matches!(fit.last, Role::Constant | Role::Function(_) | Role::Variable(_)) {
                    attempts.push(with(phrase, place, word));
                }
            }
        }
        attempts
    }

    /// A new name given its `,` or `=`, or the phrase without a possessive, a word after a value or an article.
    fn around_unknown(&self, phrase: &[Token], at: usize) -> Vec<Vec<Token>> {
        let before = self.failure.tokens.start.checked_sub(1).map(|before| &self.tokens[before]);
        let is_possessive = spec::SPEC.possessives.iter().any(|word| word == self.word());
        let articles = if self.failure.form == "call" { &["a", "an", "the"][..] } else { &["a"] };
        let is_article = |token: &Token| articles.contains(&&*token.text);
        match before {
            Some(_) if self.failure.form == "define" => vec![with(phrase, at, ",")],
            Some(_) if self.failure.form == "member" && at == 1 => vec![with(phrase, at, "=")],
            Some(before) if (before.kind == TokenKind::Number || is_possessive) && at < phrase.len() => {
                vec![without(phrase, at)]
            }
            Some(before) if is_article(before) && at > 0 => vec![without(phrase, at - 1)],
            _ => Vec::new(),
        }
    }

    /// Tokens as text, with the author's own spelling, and their spacing where they are still neighbours.
    pub(super) fn written(&self, tokens: &[Token]) -> String {
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            let hugs = |before: &Token| {
                let touched = !before.range.is_empty() && before.range.end() == token.range.start();
                touched
                    || before.kind == TokenKind::Sign
                    || &*before.text == "("
                    || matches!(&*token.text, ":" | "," | ")")
            };
            if index > 0 && !hugs(&tokens[index - 1]) {
                text.push(' ');
            }
            text += if token.range.is_empty() { &token.text } else { &self.text[token.range] };
        }
        text
    }
}
