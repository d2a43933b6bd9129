//! Phrases that are one change away from a faulty one. Whether they read is for the caller to find out.

use crate::body::Part;
use crate::spec;
use crate::syntax::{Token, TokenKind};

/// The token at the error said as the language says it, and a call without the punctuation of other languages.
pub fn rewordings(phrase: &[Token], at: usize) -> Vec<Vec<Token>> {
    let Some(token) = phrase.get(at) else { return Vec::new() };
    let pair = phrase.get(at + 1).map(|next| format!("{} {}", token.text, next.text)).unwrap_or_default();
    let meant =
        spec::instead_of(&pair).map(|words| (words, 2)).chain(spec::instead_of(&token.text).map(|words| (words, 1)));
    let reworded = meant.filter(|(words, _)| !matches!(*words, "a" | "an") || sounds_right(words, phrase, at + 1)).map(
        |(words, replaced)| {
            let words: Vec<Token> = words.split(' ').map(Token::probe).collect();
            [&phrase[..at], &words, &phrase[at + replaced..]].concat()
        },
    );
    let bare = phrase.iter().filter(|token| !matches!(&*token.text, "(" | ")" | "," | "=")).cloned().collect();
    reworded.chain(phrase.get(1).is_some_and(|second| &*second.text == "(").then_some(bare)).collect()
}

/// The shortest moves first, and among those the ones nearest the error.
pub fn moves(phrase: &[Token], at: usize) -> Vec<Vec<Token>> {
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

/// All from the error on, such as `at 1 2` after `facing 90`, moved earlier.
pub fn tail_moves(phrase: &[Token], at: usize) -> Vec<Vec<Token>> {
    let end = phrase.len() - usize::from(phrase.last().is_some_and(|last| &*last.text == ":"));
    let moved = |to: usize| [&phrase[..to], &phrase[at..end], &phrase[to..at], &phrase[end..]].concat();
    (1..at).rev().filter(|_| at + 1 < end).map(moved).collect()
}

/// The phrase begun with a word that is often taken for its first: `spin` for `turn`, `walks` for `walk`.
pub fn other_verbs(phrase: &[Token]) -> Vec<Vec<Token>> {
    let Some((first, rest)) = phrase.split_first().filter(|(first, _)| first.kind == TokenKind::Word) else {
        return Vec::new();
    };
    let verbs = spec::instead_of(&first.text).map(Token::probe).chain([Token::probe(&format!("{}s", first.text))]);
    verbs.map(|verb| [&[verb], rest].concat()).collect()
}

/// Whether a word that the grammar may accept at `place` is also one that an author could have meant there.
pub fn sounds_right(word: &str, phrase: &[Token], place: usize) -> bool {
    let text = |index: Option<usize>| index.and_then(|index| phrase.get(index)).map_or("", |token| &token.text);
    let (before, after) = (text(place.checked_sub(1)), text(Some(place)));
    let is_plural = Part::named(before).is_some_and(|(_, plural)| plural);
    match word {
        "is" | "touches" => !is_plural,
        "are" | "touch" => is_plural,
        "a" | "an" => (word == "an") == after.starts_with(['a', 'e', 'i', 'o', 'u']),
        // A part that is only named is a clause, but not one that anybody writes.
        "and" => Part::named(after).is_none() && !(is_side(after) && place + 2 >= phrase.len()),
        _ if Part::named(word).is_some_and(|(part, _)| part.is_paired()) && place == 1 && !is_side(before) => false,
        _ => ![before, after, "other"].contains(&word),
    }
}

pub fn is_side(word: &str) -> bool {
    matches!(word, "left" | "right" | "both")
}

pub fn with(phrase: &[Token], index: usize, word: &str) -> Vec<Token> {
    [&phrase[..index], &[Token::probe(word)], &phrase[index..]].concat()
}

pub fn without(phrase: &[Token], index: usize) -> Vec<Token> {
    [&phrase[..index], &phrase[index + 1..]].concat()
}
