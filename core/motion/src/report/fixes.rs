//! Fixes that change one word or one value. Each is tried on the grammar before it is offered.

use std::ops::Range;

use retablo_base::{Fix, TextEdit, suggest};

use super::{Faulty, quoted};
use crate::grammar::{self, Limb, Misplaced, Problem, Role};
use crate::probe::Prefix;
use crate::program::Kind;
use crate::spec;
use crate::syntax::{Token, TokenKind};

const MOST_FIXES: usize = 4;

/// A fix, and the text that help may offer as "did you mean".
pub type Offer = (Fix, Option<String>);

/// How a line reads after a change. Better is less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mended {
    Wholly,
    /// It has another error, further on.
    SoFar,
}

impl Faulty<'_> {
    pub(super) fn fixes(&self) -> Vec<Offer> {
        let mut offers = match &self.failure.problem {
            Problem::Unknown if self.is_lab_command() => return Vec::new(),
            Problem::Unknown if self.word() == "ms" => return self.in_seconds().into_iter().collect(),
            Problem::Unknown | Problem::NotInCast => self.respellings(),
            Problem::NoUnit
            | Problem::BadSum(Kind::Length, ..)
            | Problem::NoFreeParameter(_, Kind::Number)
            | Problem::KindChanged { was: Kind::Length, now: Kind::Number, .. }
            | Problem::WrongKind { found: Kind::Number, wanted: Kind::Length } => {
                self.with_unit("cm").into_iter().collect()
            }
            Problem::Foreign(..) | Problem::KindChanged { .. } => self.respellings(),
            Problem::NoSeconds => self.with_unit("s").into_iter().collect(),
            Problem::Limb(part, Limb::NeedsPlural) => self.rewritten(part.plural().unwrap_or_default(), true),
            Problem::Limb(part, Limb::NeedsSingular) => self.rewritten(part.word(), false),
            Problem::Misplaced(Misplaced::SceneWord) => self.respellings(),
            Problem::Misplaced(Misplaced::MoveInScene) => self.given_to_a_character(),
            _ => Vec::new(),
        };
        if offers.is_empty() {
            offers = self.repairs();
        }
        if offers.is_empty() && self.failure.problem == Problem::Unexpected {
            offers = self.respellings();
        }
        offers.truncate(MOST_FIXES);
        offers
    }

    /// How the line reads with `new` in the place of some tokens, if the error is then gone.
    pub(super) fn mended(&self, old: Range<usize>, new: &[Token]) -> Option<Mended> {
        let tokens = [&self.tokens[..old.start], new, &self.tokens[old.end..]].concat();
        match grammar::read(&tokens, self.scope).result {
            _ if tokens.is_empty() => None,
            Ok(_) => Some(Mended::Wholly),
            Err(failure) => (failure.tokens.start >= old.start + new.len()).then_some(Mended::SoFar),
        }
    }

    fn mended_by(&self, words: &str) -> Option<Mended> {
        self.mended(self.failure.tokens.clone(), &words.split(' ').map(Token::probe).collect::<Vec<_>>())
    }

    fn offer(&self, text: &str, certain: bool) -> Offer {
        let fix = Fix::replace(format!("Write {}", quoted(text)), self.range(self.failure.tokens.clone()), text);
        (fix.certain_if(certain), Some(text.to_owned()))
    }

    fn rewritten(&self, word: &str, certain: bool) -> Vec<Offer> {
        vec![self.offer(word, certain && self.mended_by(word).is_some())]
    }

    /// The nearest words that fit. Those with which the whole line reads leave out the rest, and only
    /// they can stand for a word that is known.
    fn respellings(&self) -> Vec<Offer> {
        let Some([Token { kind: TokenKind::Word, text: word, .. }]) = self.tokens.get(self.failure.tokens.clone())
        else {
            return Vec::new();
        };

        let is_unknown = matches!(self.failure.problem, Problem::Unknown | Problem::NotInCast);
        let mut prefix = Prefix::new(&self.tokens[..self.failure.tokens.start], self.scope);
        let slips = suggest::nearest(word, prefix.known_words(), if is_unknown { 2 } else { 1 });
        let meant = spec::instead_of(word).map(|word| suggest::Near { word, distance: 2 });
        // Any name fits as a person, which does not make a near word the one that was meant.
        let slips = slips.into_iter().filter(|near| prefix.fit(near.word).is_none_or(|fit| fit.last != Role::Person));
        let mut near: Vec<_> = meant.chain(slips).filter_map(|near| Some((self.mended_by(near.word)?, near))).collect();
        near.sort_by_key(|(mended, near)| (*mended, near.distance));
        // A word before a colon is a header or nothing, so a word that only fails at the colon is no help.
        let may_mend_partly = is_unknown && self.word_at(self.failure.tokens.end) != ":";
        let best = near.first().map(|(mended, _)| *mended).filter(|&best| may_mend_partly || best == Mended::Wholly);
        let near = near.into_iter().filter(|(mended, _)| Some(*mended) == best).map(|(_, near)| near);
        let near = super::distinct(near);
        let certain = is_unknown && best == Some(Mended::Wholly) && suggest::is_certain(&near);
        near.iter().enumerate().map(|(index, near)| self.offer(near.word, certain && index == 0)).collect()
    }

    /// A unit binds to a product, so a sum gets brackets first.
    fn with_unit(&self, unit: &str) -> Option<Offer> {
        let value = &self.tokens[self.failure.tokens.clone()];
        let is_sum = unit != "s" && value.iter().skip(1).any(|token| matches!(&*token.text, "+" | "-"));
        let (open, close) = if is_sum { ("(", ")") } else { ("", "") };
        let probes = |text: &str| (!text.is_empty()).then(|| Token::probe(text));
        let new: Vec<Token> =
            probes(open).into_iter().chain(value.to_vec()).chain(probes(close)).chain(probes(unit)).collect();
        let mended = self.mended(self.failure.tokens.clone(), &new)?;
        let is_last = self.failure.tokens.end == self.tokens.len();
        Some(self.offer(
            &format!("{open}{}{close} {unit}", self.blamed()),
            unit == "s" && is_last && mended == Mended::Wholly,
        ))
    }

    /// Milliseconds are one slip from `s`, but that fix would make them a thousand times as long.
    fn in_seconds(&self) -> Option<Offer> {
        let old = self.failure.tokens.start.checked_sub(1)?..self.failure.tokens.end;
        let seconds = (self.word_at(old.start).parse::<f64>().ok()? / 1000.0).to_string();
        self.mended(old.clone(), &[Token::probe(&seconds), Token::probe("s")])?;
        let text = seconds + " s";
        Some((Fix::replace(format!("Write {}", quoted(&text)), self.range(old), &text), Some(text)))
    }

    fn given_to_a_character(&self) -> Vec<Offer> {
        let reads = |name: &&crate::program::Name| {
            let tokens = [&[Token::probe(name), Token::probe(":")], self.tokens].concat();
            grammar::read(&tokens, self.scope).result.is_ok()
        };
        let give = |name: &crate::program::Name| {
            let edit = TextEdit::insert(self.tokens[0].range.start(), format!("{name}: "));
            (Fix::new(format!("Give it to `{name}`"), vec![edit]), None)
        };
        self.scope.context.cast().take(MOST_FIXES * 2).filter(reads).map(give).collect()
    }
}
