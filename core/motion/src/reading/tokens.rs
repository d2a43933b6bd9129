//! The class of each token: by its role, or past a line's error by its word alone.

use retablo_base::{Access, TextRange, Token, TokenClass};

use crate::body::Part;
use crate::grammar::Role;
use crate::spec::{self, Class, SPEC};
use crate::survey::{Entity, Row, Survey, Use};
use crate::syntax::{self, TokenKind};

pub fn tokens(survey: &Survey<'_>) -> Vec<Token> {
    let comment =
        |range: TextRange| Token { range, class: TokenClass::Comment, is_declaration: false, is_builtin: false };
    let mut tokens: Vec<Token> = syntax::comments(survey.text).map(comment).collect();
    for row in &survey.rows {
        let mut uses = survey.uses_in(row).iter().filter(|one| !one.is_implied).peekable();
        for index in 0..row.line.tokens.len() {
            while uses.next_if(|one| one.tokens.end <= index).is_some() {}
            let named = uses.peek().filter(|one| one.tokens.contains(&index));
            let class = named.map(|one| of_name(survey, row, one)).or_else(|| of_other(row, index));
            tokens.extend(class.map(|(class, is_builtin)| Token {
                range: row.range(index..index + 1),
                class,
                is_declaration: named.is_some_and(|one| one.access == Access::Declaration),
                is_builtin,
            }));
        }
    }
    tokens.sort_unstable_by_key(|token| token.range.start());
    tokens
}

/// A class, and whether the token is built in.
type Classed = (TokenClass, bool);

fn of_name(survey: &Survey<'_>, row: &Row<'_>, one: &Use<'_>) -> Classed {
    let is_label = matches!(row.role(one.tokens.start), Some(Role::Label(_)));
    match one.entity {
        Entity::Character(_) => (TokenClass::Name, false),
        Entity::Function { .. } => (TokenClass::Function, false),
        Entity::Library { parameter: None, .. } => (TokenClass::Function, true),
        Entity::Library { .. } => (TokenClass::Member, true),
        Entity::Local { .. } if is_label => (TokenClass::Member, false),
        Entity::Local { .. } if survey.is_parameter(one.entity) => (TokenClass::Parameter, false),
        Entity::Local { .. } | Entity::Variable { .. } => (TokenClass::Variable, false),
        Entity::Person(_) | Entity::Word(_) => (TokenClass::Word, false),
    }
}

fn of_other(row: &Row<'_>, index: usize) -> Option<Classed> {
    let word = row.line.word(index);
    let class = match (row.line.tokens[index].kind, row.role(index)) {
        (TokenKind::Number, _) | (_, Some(Role::Unit)) => return Some((TokenClass::Number, false)),
        (TokenKind::Text | TokenKind::BadText, _) => return Some((TokenClass::String, false)),
        (TokenKind::Sign | TokenKind::Symbol, _) => {
            return matches!(word, "+" | "-" | "*" | "/" | "=").then_some((TokenClass::Operator, false));
        }
        (_, Some(Role::HalfName)) => return Some((TokenClass::Function, false)),
        (_, Some(Role::Keyword(form))) if *form == word && is_verb(word) => TokenClass::Function,
        (_, Some(Role::Keyword(_))) => TokenClass::Keyword,
        (_, Some(Role::Action)) => TokenClass::Function,
        (_, Some(Role::Part(_))) => TokenClass::Member,
        (_, Some(Role::Constant)) if matches!(word, "forever" | "natural") => TokenClass::Constant,
        (_, Some(_)) => TokenClass::Word,
        (_, None) => of_word(word)?,
    };
    Some((class, !matches!(class, TokenClass::Keyword | TokenClass::Number)))
}

/// Of a word that begins a form: whether that is something a body does.
fn is_verb(word: &str) -> bool {
    !spec::is_reserved(word) && !matches!(word, "cast" | "camera" | "in")
}

fn of_word(word: &str) -> Option<TokenClass> {
    spec::bodies_with(word)?;
    Some(match SPEC.words.iter().find(|entry| entry.word == word).map(|entry| entry.class) {
        _ if Part::named(word).is_some() => TokenClass::Member,
        Some(Class::Action) => TokenClass::Function,
        Some(Class::Unit) => TokenClass::Number,
        Some(Class::Value) => TokenClass::Constant,
        None if is_verb(word) => TokenClass::Function,
        Some(Class::Keyword) | None => TokenClass::Keyword,
        Some(_) => TokenClass::Word,
    })
}
