//! The class of each part of a line, as the parser read it.

use retablo_base::{Db, File, Token, TokenClass};

use crate::spec::vocabulary;
use crate::syntax::{Kind, Line, Part, Role, outline, parse};

pub(super) fn tokens(db: &dyn Db, file: File) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for placed in &outline(db, file).items {
        for token in parse(db, placed.item).lines.iter().flat_map(of_line) {
            let range = token.range + placed.start;
            if !range.is_empty() && tokens.last().is_none_or(|last| last.range.end() <= range.start()) {
                tokens.push(Token { range, ..token });
            }
        }
    }
    tokens
}

fn of_line(line: &Line) -> Vec<Token> {
    if line.kind().is_comment() {
        return vec![Token { range: line.range, class: TokenClass::Comment, is_declaration: false, is_builtin: false }];
    }
    line.phrases().flat_map(|phrase| phrase.parts.iter().filter_map(|part| of_part(part, phrase.kind))).collect()
}

fn of_part(part: &Part, kind: Kind) -> Option<Token> {
    let is_listed = |list| !part.quoted && vocabulary(list).contains(&part.value);
    let is_set = matches!(kind, Kind::Backdrop | Kind::Foreground | Kind::Parade);
    let (class, is_builtin) = match part.role {
        Role::Article | Role::Error => return None,
        Role::Mark if matches!(part.value.as_str(), "→" | "=" | "≈") => (TokenClass::Operator, false),
        Role::Mark => return None,
        Role::Keyword | Role::Word("PREPOSICION" | "RELACION" | "NOMBRE_SECCION") => (TokenClass::Keyword, false),
        Role::Word(list) if is_verbal(list) => (TokenClass::Function, true),
        Role::Word(_) => (TokenClass::Word, true),
        Role::Verb => (TokenClass::Function, false),
        Role::Title if kind != Kind::Title => (TokenClass::Heading, false),
        _ if part.quoted => (TokenClass::String, false),
        Role::Object if kind == Kind::Movement && is_listed("LUGAR") => (TokenClass::Word, true),
        Role::Name if is_set => (TokenClass::Name, is_listed("DECORADO")),
        Role::Subject | Role::Object | Role::Speaker | Role::Alias | Role::Name => (TokenClass::Name, false),
        Role::Number | Role::Time | Role::Epoch => (TokenClass::Number, false),
        Role::Argument | Role::Value if is_number(&part.value) => (TokenClass::Number, false),
        Role::Id | Role::Argument | Role::Value => (TokenClass::Constant, false),
        Role::Parameter => (TokenClass::Member, false),
        Role::Title | Role::Quote | Role::Anchor | Role::Until | Role::Scene | Role::Text | Role::Letter => {
            (TokenClass::String, false)
        }
        Role::Path | Role::Sound | Role::Cue => (TokenClass::String, false),
    };
    let is_declaration = matches!(
        (kind, part.role),
        (Kind::Cast | Kind::Character, Role::Speaker | Role::Alias)
            | (Kind::Puppet, Role::Name)
            | (Kind::ChapterHead | Kind::SceneHead, Role::Title)
            | (Kind::Piece | Kind::Sign | Kind::Weave | Kind::Motif, Role::Quote)
            | (_, Role::Id)
    );
    Some(Token { range: part.range, class, is_declaration, is_builtin })
}

fn is_verbal(list: &str) -> bool {
    list.starts_with("VERBO_") || matches!(list, "ACCION_FICHA" | "EVENTO" | "GESTO_MARCA" | "ORDEN_TRUCA")
}

fn is_number(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok()
}
