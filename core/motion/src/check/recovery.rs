//! What a faulty line most likely meant to declare, so that its error is the only one.

use retablo_base::suggest;

use crate::body::Species;
use crate::grammar::{Member, Who};
use crate::program::Name;
use crate::spec;
use crate::syntax::{Head, Line, TokenKind};

/// The line's first word, or the header word that it is a slip for if it has a block.
pub fn keyword(line: &Line, has_block: bool) -> &str {
    let first = line.word(0);
    if line.is_assignment() {
        return "";
    }
    if !has_block || spec::bodies_with(first).is_some() {
        return first;
    }
    let near = || suggest::nearest(first, Head::HEADERS, 2).first().map(|near| near.word);
    spec::instead_of(first).next().or_else(near).unwrap_or(first)
}

pub fn name_at(line: &Line, index: usize) -> Option<Name> {
    let token = line.tokens.get(index)?;
    (token.kind == TokenKind::Word && !spec::is_reserved(&token.text)).then(|| token.text.clone())
}

/// The variable of an assignment or a loop.
pub fn variable(line: &Line, keyword: &str) -> Option<Name> {
    match keyword {
        "" => name_at(line, 0),
        "for" => name_at(line, 1),
        "repeat" => name_at(line, line.tokens.iter().position(|token| &*token.text == "as")? + 1),
        _ => None,
    }
}

/// Every name of a `define` that is not its own, or a default.
pub fn parameters(line: &Line) -> impl Iterator<Item = &Name> {
    let pairs = line.tokens.get(1..).unwrap_or_default().windows(2);
    pairs.filter(|pair| pair[1].kind == TokenKind::Word && &*pair[0].text != "=").map(|pair| &pair[1].text)
}

pub fn body(line: &Line) -> Option<Who> {
    animal(line, 1).filter(|_| line.word(0) == "on")
}

pub fn member(line: &Line) -> Option<Member> {
    Some(Member::new(name_at(line, 0)?, animal(line, 1).unwrap_or(Who::of(Species::Person))))
}

/// The animal that is named from the token `start` on, or misspelt after an article.
fn animal(line: &Line, start: usize) -> Option<Who> {
    let mut words = (start..line.tokens.len()).map(|index| line.word(index));
    let misspelt = || {
        let word = words.clone().skip_while(|word| !matches!(*word, "a" | "an")).nth(1)?;
        let near = suggest::nearest(word, Species::ALL.iter().map(|species| species.word()), 2);
        Species::from_word(near.first()?.word)
    };
    let misspelt = misspelt();
    words.find_map(Species::from_word).or(misspelt).map(Who::of)
}
