//! Fixes that rewrite a clause, a condition or a beat: one word moved, dropped or added.

use std::ops::Range;

use retablo_base::Fix;

use super::fixes::Offer;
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
        let particular =
            [Self::with_colon, Self::with_time_last, Self::as_speech, Self::with_block_below, Self::respaced];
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
                let moved = reading(moves(phrase, at));
                let certain = moved.len() == 1 && self.failure.problem == Problem::SideAfterPart;
                // An added word is offered before one that says something is dropped.
                let (filler, meaningful) = self.drops(phrase, at);
                let rest = || [reading(filler), added().unwrap_or_default(), reading(meaningful)].concat();
                let rest = if moved.is_empty() { rest() } else { moved };
                let (reworded, other_verb) = (reading(rewordings(phrase, at)), reading(other_verbs(phrase)));
                (
                    if self.word().starts_with(char::is_alphabetic) {
                        [rest, reworded, other_verb]
                    } else {
                        [reworded, rest, other_verb]
                    }
                    .concat(),
                    certain,
                )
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
            Problem::Unknown => (reading(self.around_unknown(phrase, at)), false),
            _ => (Vec::new(), false),
        };
        let offer = |text: String| {
            let fix = Fix::replace(format!("Write {}", quoted(&text)), self.range(span.clone()), &text);
            (fix.certain_if(certain), Some(text))
        };
        distinct(texts).into_iter().filter(|_| !span.is_empty()).map(offer).collect()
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
        if self.failure.in_condition && is_header {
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
                    attempts.push([&phrase[..place], &[Token::probe(word)], &phrase[place..]].concat());
                }
            }
        }
        attempts
    }

    /// A new parameter given its comma, or the phrase without a word that trails a value or an article before a name.
    fn around_unknown(&self, phrase: &[Token], at: usize) -> Vec<Vec<Token>> {
        let before = self.failure.tokens.start.checked_sub(1).map(|before| &self.tokens[before]);
        match before {
            Some(_) if self.failure.form == "define" => {
                vec![[&phrase[..at], &[Token::probe(",")], &phrase[at..]].concat()]
            }
            Some(before) if before.kind == TokenKind::Number && at < phrase.len() => vec![without(phrase, at)],
            Some(before) if &*before.text == "a" && at > 0 => vec![without(phrase, at - 1)],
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

/// The token at the error said as the language says it, and a call without the punctuation of other languages.
fn rewordings(phrase: &[Token], at: usize) -> Vec<Vec<Token>> {
    let Some(token) = phrase.get(at) else { return Vec::new() };
    let reworded = spec::instead_of(&token.text).map(|words| {
        let words: Vec<Token> = words.split(' ').map(Token::probe).collect();
        [&phrase[..at], &words, &phrase[at + 1..]].concat()
    });
    let bare = phrase.iter().filter(|token| !matches!(&*token.text, "(" | ")" | "," | "=")).cloned().collect();
    reworded.chain(phrase.get(1).is_some_and(|second| &*second.text == "(").then_some(bare)).collect()
}

/// The shortest moves first, and among those the ones nearest the error.
fn moves(phrase: &[Token], at: usize) -> Vec<Vec<Token>> {
    let is_word = |&from: &usize| phrase[from].kind == TokenKind::Word || phrase[from].kind == TokenKind::Number;
    let froms = (0..phrase.len()).filter(is_word);
    let mut pairs: Vec<(usize, usize)> = froms.flat_map(|from| (0..phrase.len()).map(move |to| (from, to))).collect();
    pairs.retain(|(from, to)| from != to);
    pairs.sort_by_key(|&(from, to)| (from.abs_diff(to), from.abs_diff(at)));
    let moved = |(from, to): (usize, usize)| {
        let mut tokens = without(phrase, from);
        tokens.insert(to, phrase[from].clone());
        tokens
    };
    pairs.into_iter().map(moved).collect()
}

/// The phrase begun with a word that is often taken for its first: `spin` for `turn`, `walks` for `walk`.
fn other_verbs(phrase: &[Token]) -> Vec<Vec<Token>> {
    let Some((first, rest)) = phrase.split_first().filter(|(first, _)| first.kind == TokenKind::Word) else {
        return Vec::new();
    };
    let verbs = spec::instead_of(&first.text).map(Token::probe).chain([Token::probe(&format!("{}s", first.text))]);
    verbs.map(|verb| [&[verb], rest].concat()).collect()
}

/// Whether a word that the grammar may accept at `place` is also one that an author could have meant there.
fn sounds_right(word: &str, phrase: &[Token], place: usize) -> bool {
    let text = |index: Option<usize>| index.and_then(|index| phrase.get(index)).map_or("", |token| &token.text);
    let (before, after) = (text(place.checked_sub(1)), text(Some(place)));
    let is_plural = Part::named(before).is_some_and(|(_, plural)| plural);
    match word {
        "is" | "touches" => !is_plural,
        "are" | "touch" => is_plural,
        "a" | "an" => (word == "an") == after.starts_with(['a', 'e', 'i', 'o', 'u']),
        "and" => Part::named(after).is_none(),
        _ => ![before, after, "other"].contains(&word),
    }
}

fn without(phrase: &[Token], index: usize) -> Vec<Token> {
    [&phrase[..index], &phrase[index + 1..]].concat()
}
