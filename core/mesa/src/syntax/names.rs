//! The little that the parser needs from the rest of the pliego: who speaks, and which names exist.

use std::collections::BTreeMap;

use super::shape::is_article;
use super::token::Tokens;
use super::{Kind, Line, Role};
use crate::spec::is_reserved;
use crate::text::{file_stem, is_letter, is_sentence, normalize};

/// Those who may speak: each name and alias as written, by its normalized form.
pub(crate) type Speakers = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Known {
    /// Words of a text on the table.
    Text,
    /// A cast name, an alias, a puppet or a drawing, which may have actions of its own.
    Actor,
}

pub(crate) struct Names<'a> {
    pub speakers: &'a Speakers,
    /// Takes a [`name_key`]. Asked as seldom as can be, since each answer is a dependency.
    pub placed: &'a dyn Fn(&str) -> Option<Known>,
}

impl Names<'_> {
    pub fn speaks(&self, name: &str) -> bool {
        self.speakers.contains_key(&normalize(name))
    }

    pub fn known(&self, name: &str) -> Option<Known> {
        let key = name_key(name);
        if self.speakers.contains_key(&key) || self.speaks(name) { Some(Known::Actor) } else { (self.placed)(&key) }
    }

    /// The end, among `ends`, of the longest known name at `at`. A speaker needs no asking.
    pub fn known_end(&self, tokens: &Tokens<'_>, at: usize, ends: &[usize]) -> Option<usize> {
        let longest = |test: &dyn Fn(&str) -> bool| ends.iter().copied().rfind(|&end| test(tokens.source(at, end)));
        longest(&|name| self.speaks(name)).or_else(|| longest(&|name| self.known(name).is_some()))
    }

    /// A name that nothing declares is taken for a subject only if it is short and reads as one.
    pub fn could_be_subject(&self, tokens: &Tokens<'_>, from: usize, to: usize) -> bool {
        let first = from + usize::from(to > from + 1 && is_article(tokens.key(from)));
        let words = (first..to).filter(|&at| at == first || !tokens.touches(at)).count();
        if words == 1 {
            return !is_article(tokens.key(first)) || self.known(tokens.source(from, to)).is_some();
        }
        let swallows_a_verb = (first + 1..to).any(|at| matches!(tokens.key(at), "se" | "no" | "esta"))
            || is_reserved(tokens.source(to - 1, to))
            || self.speaks(tokens.source(first, first + 1));
        (words <= 3 && !swallows_a_verb) || self.known(tokens.source(from, to)).is_some()
    }
}

/// A name's words, normalized and without the article.
pub(crate) fn name_key(name: &str) -> String {
    let key = normalize(&name.replace(|c| !is_letter(c), " "));
    match key.split_once(' ') {
        Some((article, rest)) if is_article(article) => rest.to_owned(),
        _ => key,
    }
}

/// The name, as written, that a line declares or puts on the table.
pub(crate) fn introduced(line: &Line) -> impl Iterator<Item = (&str, Known)> {
    line.body.parts.iter().filter_map(|part| {
        let known = match (line.kind(), part.role) {
            (Kind::Puppet | Kind::Drawing | Kind::Backdrop | Kind::Foreground, Role::Name) => Known::Actor,
            (Kind::Piece, Role::Id)
            | (Kind::Piece | Kind::Sign | Kind::Shout | Kind::Weave | Kind::Phrases | Kind::Map, Role::Quote)
            | (Kind::Placard | Kind::Terminal | Kind::Caption | Kind::Content, Role::Text) => Known::Text,
            (Kind::Photo | Kind::Video, Role::Path) => return Some((file_stem(&part.value), Known::Text)),
            // Other prose might itself be an instruction about a name that it would then vouch for.
            (Kind::Prose, Role::Text) if is_sentence(&part.value) => Known::Text,
            _ => return None,
        };
        Some((part.value.as_str(), known))
    })
}

/// The keys that answer to a name: all of it and, of a text, each word that can be a name.
pub(crate) fn keys_of(name: &str, known: Known) -> Vec<String> {
    let whole = name_key(name);
    let words = whole.split(' ').filter(|word| known == Known::Text && *word != whole && !is_reserved(word));
    words.map(str::to_owned).chain([whole.clone()]).collect()
}
