//! Writes a new name in each place as the old one was written there: whole or in part, in its case
//! and after its article.

use retablo_base::{Access, TextEdit, TextRange, TextSize, offset};

use super::index::{Occurrence, Sort};
use crate::meaning::words::{find, words, written_words};
use crate::syntax::is_article;
use crate::text::{capitalized, is_letter, is_space, nfc, normalize};

/// A longer name is quoted, or its line would read as prose.
const MOST_UNQUOTED: usize = 4;

pub(super) struct Respelling {
    old: String,
    pub new: String,
    /// In lower case, the article that the author gave the new name.
    article: Option<String>,
}

impl Respelling {
    pub fn new(old: &str, new: &str) -> Self {
        let article = article_of(new).filter(|new| Some(new) != article_of(old).as_ref());
        Self { old: old.to_owned(), new: new.to_owned(), article }
    }

    /// What comes of typing `typed` over `origin`, which may be only some words of `old`. `text` is its file's.
    pub fn typed_over(text: &str, origin: &Occurrence, old: &str, typed: &str) -> Self {
        let written = nfc(&text[origin.range]);
        if origin.thing.sort == Sort::Sound || origin.access != Access::Read && written == old {
            return Self::new(old, typed);
        }
        let (spans, phrase) = (word_spans(old), words(&written));
        let whole = TextRange::up_to(TextSize::of(old));
        let some = find(&words(old), &phrase).filter(|_| normalize(&written) != normalize(old));
        let mut replaced = some.map_or(whole, |first| spans[first].cover(spans[first + phrase.len() - 1]));
        let cased = |typed| recased(typed, &old[replaced], &written);
        let follows_article = some == Some(1) && article_of(old).is_some();
        let article = article_of(typed);
        let new = match &article {
            // Before a mention, an article is the line's and no part of the name.
            Some(_) if !follows_article && article_before(text, origin).is_some() => cased(bare(typed)),
            _ => cased(typed),
        };
        if article.is_some() && follows_article {
            replaced = replaced.cover(spans[0]);
        }
        let new = format!("{}{new}{}", &old[..replaced.start().into()], &old[replaced.end().into()..]);
        let plain = Self::new(old, &new);
        Self { article: article.or(plain.article), ..plain }
    }

    /// `None` if the words that it uses are still in the name. `text` is its file's.
    pub fn edit(&self, text: &str, occurrence: &Occurrence) -> Option<TextEdit> {
        let (written, sort) = (nfc(&text[occurrence.range]), occurrence.thing.sort);
        let (was, mut name) = if sort == Sort::Sound { (&*self.old, &*self.new) } else { self.share(&written)? };
        let is_free = occurrence.access == Access::Read && !occurrence.quoted && sort != Sort::Sound;
        let article = article_before(text, occurrence).filter(|_| is_free);
        if article.is_some() {
            name = bare(name);
        }
        let is_plain = name.chars().all(|c| is_letter(c) || c == ' ' || c == '_') && words(name).len() <= MOST_UNQUOTED;
        let name = match sort {
            Sort::Text | Sort::Media | Sort::Motif | Sort::Scene | Sort::Chapter if is_free && !is_plain => {
                format!("«{name}»")
            }
            _ => recased(name, &written, was),
        };
        let edit = match article.zip(self.article.as_ref().filter(|_| self.leads(&name))) {
            Some((at, new)) => {
                TextEdit::replace(at.cover(occurrence.range), format!("{} {name}", articled(&text[at], new)))
            }
            None => TextEdit::replace(occurrence.range, name),
        };
        Some(edit).filter(|edit| edit.text != text[edit.range])
    }

    /// Whether some words of the new name are its first, which are those that its article agrees with.
    fn leads(&self, share: &str) -> bool {
        words(share).first() == words(bare(&self.new)).first()
    }

    /// The part of the old name that a mention uses, and the part of the new one that takes its place.
    fn share<'a>(&'a self, written: &str) -> Option<(&'a str, &'a str)> {
        let (old, new, phrase) = (words(&self.old), words(&self.new), words(written));
        let (old_spans, new_spans) = (word_spans(&self.old), word_spans(&self.new));
        if normalize(written) == normalize(&self.old) || phrase.is_empty() || new.is_empty() {
            return Some((&self.old, &self.new));
        }
        let (old_bare, new_bare) = (bare(trimmed(&self.old)), bare(trimmed(&self.new)));
        if words(bare(written)) == words(old_bare) {
            let has_article = article_of(written).is_some();
            return Some(if has_article { (trimmed(&self.old), trimmed(&self.new)) } else { (old_bare, new_bare) });
        }
        let first = find(&old, &phrase).filter(|_| find(&new, &phrase).is_none())?;
        let (end, pairs) = (first + phrase.len(), old.len().min(new.len()));
        let same_start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let same_end =
            old.iter().rev().zip(new.iter().rev()).take(pairs - same_start).take_while(|(a, b)| a == b).count();
        // With as many words as before, each takes the place of one.
        let (from, to) = match old.len() == new.len() {
            true => (first, end),
            false => (first.min(same_start), new.len() - same_end.min(old.len() - end)),
        };
        let was = &self.old[old_spans[first].cover(old_spans[end - 1])];
        Some((was, if from < to { bare(&self.new[new_spans[from].cover(new_spans[to - 1])]) } else { new_bare }))
    }
}

/// Where each of [`written_words`] is.
pub(super) fn word_spans(text: &str) -> Vec<TextRange> {
    let span = |word: &str| TextRange::at(offset(word.as_ptr().addr() - text.as_ptr().addr()), TextSize::of(word));
    written_words(text).map(span).collect()
}

/// Without the punctuation around it.
fn trimmed(name: &str) -> &str {
    name.trim_matches(|c| !is_letter(c))
}

fn article_of(name: &str) -> Option<String> {
    name.split_once(' ').map(|(first, _)| normalize(first)).filter(|first| is_article(first))
}

fn bare(name: &str) -> &str {
    name.split_once(' ').filter(|_| article_of(name).is_some()).map_or(name, |(_, rest)| rest.trim_start())
}

/// The article before a mention, with the `a` or the `de` that it may contract with.
fn article_before(text: &str, occurrence: &Occurrence) -> Option<TextRange> {
    let word_before = |at: TextSize| {
        let before = text[..at.into()].trim_end_matches(|c| c != '\n' && is_space(c));
        let word = TextRange::new(TextSize::of(before.trim_end_matches(is_letter)), TextSize::of(before));
        (word, normalize(&text[word]))
    };
    let (article, key) = word_before(occurrence.range.start());
    let (preposition, preposition_key) = word_before(article.start());
    match key.as_str() {
        "al" | "del" => Some(article),
        _ if !is_article(&key) => None,
        _ if matches!(preposition_key.as_str(), "a" | "de") => Some(preposition.cover(article)),
        _ => Some(article),
    }
}

/// What [`article_before`] found, with another article.
fn articled(written: &str, article: &str) -> String {
    let new = match (normalize(written).split(' ').next(), article) {
        (Some("a" | "al"), "el") => "al".to_owned(),
        (Some("de" | "del"), "el") => "del".to_owned(),
        (Some("a" | "al"), _) => format!("a {article}"),
        (Some("de" | "del"), _) => format!("de {article}"),
        _ => article.to_owned(),
    };
    recased(&new, written, "")
}

/// `new` in the manner in which `written` spells `model`. If it spells it just so, `new` stays as it is.
fn recased(new: &str, written: &str, model: &str) -> String {
    if written == model {
        return new.to_owned();
    }
    let new = if written.contains('_') && !model.contains('_') { new.replace(' ', "_") } else { new.to_owned() };
    let (has_upper, has_lower) = (written.chars().any(char::is_uppercase), written.chars().any(char::is_lowercase));
    match (has_upper, has_lower) {
        (true, false) => new.to_uppercase(),
        (false, true) => new.to_lowercase(),
        (true, true) if written.starts_with(char::is_uppercase) => {
            capitalized(&if new.chars().any(char::is_lowercase) { new } else { new.to_lowercase() })
        }
        _ => new,
    }
}
