//! The class of each token.

use retablo_base::{Access, Db, File, Token, TokenClass};

use crate::names::{Named, Names};
use crate::scope::{self, Global};
use crate::spec::{self, WordKind};
use crate::syntax::{Kind, Role, lex};

pub fn tokens(db: &dyn Db, file: File) -> Vec<Token> {
    let comments = lex(file.text(db)).into_iter().filter(|token| super::is_comment(token.kind));
    let comments = comments.map(|token| Token {
        range: token.range,
        class: TokenClass::Comment,
        is_declaration: false,
        is_builtin: false,
    });
    let code = Names::of_file(db, file).flat_map(|names| {
        (0..names.tokens.len()).filter_map(move |at| {
            let (class, is_builtin) = classify(&names, at)?;
            let is_declaration = class != TokenClass::Keyword
                && names.get(at).is_some_and(|occurrence| occurrence.access == Access::Declaration);
            Some(Token { range: names.range(at), class, is_declaration, is_builtin })
        })
    });
    let mut tokens: Vec<Token> = comments.chain(code).collect();
    tokens.sort_by_key(|token| token.range.start());
    tokens
}

/// The class, and whether the language gives the name.
fn classify(names: &Names<'_>, at: usize) -> Option<(TokenClass, bool)> {
    let class = match (names.tokens.kind(at), names.tokens.role(at)) {
        (_, Role::Angle) => return None,
        (Kind::Integer | Kind::Float | Kind::Color, _) | (_, Role::Height) => TokenClass::Number,
        (Kind::String, _) => TokenClass::String,
        (Kind::Operator | Kind::Equals | Kind::DotDot | Kind::Arrow, _) => TokenClass::Operator,
        (Kind::Name | Kind::Reserved, _) => {
            return Some(names.named(at).map_or_else(|| unnamed(names, at), |named| resolved(names, at, named)));
        }
        _ => return None,
    };
    Some((class, false))
}

fn resolved(names: &Names<'_>, at: usize, named: Named) -> (TokenClass, bool) {
    let tokens = names.tokens;
    let class = match named {
        Named::Draw(_) if tokens.before(at, 1) != "." => TokenClass::Keyword,
        Named::Builtin | Named::Draw(_) => return (TokenClass::Function, true),
        Named::BuiltinLabel => return (TokenClass::Member, true),
        Named::Word(_) if tokens.is_label(at) => return (TokenClass::Member, true),
        Named::Word(key) => {
            let class = match spec::word(key) {
                _ if spec::MODES.contains(&key) => TokenClass::Word,
                Some(word) if word.is_method() => TokenClass::Function,
                Some(word) if word.kind == WordKind::Member => TokenClass::Member,
                _ => TokenClass::Variable,
            };
            return (class, true);
        }
        Named::Asset | Named::Part => TokenClass::Name,
        Named::Helper => TokenClass::Function,
        Named::Label(_) => TokenClass::Member,
        Named::Local(slot) if names.checked().locals[slot].is_parameter => TokenClass::Parameter,
        Named::Local(_) => TokenClass::Variable,
        Named::Global(_) if tokens.is_label(at) || tokens.before(at, 1) == "." => TokenClass::Member,
        Named::Global(owner) => match scope::symbol(names.db, owner, tokens.word(at)).value {
            Some(Global::Input(_)) => TokenClass::Parameter,
            Some(Global::Constant(_) | Global::Palette) => TokenClass::Constant,
            Some(Global::Output(_)) | None => TokenClass::Variable,
        },
    };
    (class, false)
}

/// A keyword, a type, or a name that is known only by where it stands.
fn unnamed(names: &Names<'_>, at: usize) -> (TokenClass, bool) {
    let (tokens, word) = (names.tokens, names.tokens.word(at));
    let is_heading = || spec::word(word).is_some_and(|word| word.kind == WordKind::Declaration);
    let class = match tokens.kind(at) {
        _ if tokens.is_type(at) => return (TokenClass::Type, true),
        _ if matches!(word, "true" | "false") => return (TokenClass::Constant, true),
        Kind::Reserved => TokenClass::Keyword,
        _ if tokens.role(at) == Role::Item && is_heading() => TokenClass::Keyword,
        _ if tokens.kind(at + 1) == Kind::OpenParen => TokenClass::Function,
        _ if tokens.is_label(at) || tokens.before(at, 1) == "." => TokenClass::Member,
        _ => TokenClass::Variable,
    };
    (class, false)
}
