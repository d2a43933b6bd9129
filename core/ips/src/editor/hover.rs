//! Hover on any word, operator or literal.

use retablo_base::{Block, Db, Explanation, File, Hover, TextRange, TextSize};

use super::describe;
use crate::check::{Checked, Reference, Target, check};
use crate::illustration;
use crate::items::{Placed, items, parse};
use crate::names::{Named, Names};
use crate::spec::{self, Word};
use crate::syntax::{self, ItemKind, Kind, Role, Token};

pub fn hover(db: &dyn Db, file: File, cursor: TextSize) -> Option<Hover> {
    let hover = touched(db, file, cursor).or_else(|| in_broken_statement(db, file, cursor));
    let Some((range, sight)) = illustration::sight(db, file, cursor) else { return hover };
    let Some(mut hover) = hover.filter(|hover| hover.range.contains_range(range)) else {
        let explanation = Explanation::new(&file.text(db)[range]).prose(sight.in_words()?);
        return Some(Hover { range, explanations: vec![explanation] });
    };
    let explanation = &mut hover.explanations[0];
    // A colour that the hover spells already is not told again.
    let is_spelled = |color: String| explanation.subject.contains('#') || explanation.to_plain().contains(&color);
    if !sight.color().is_some_and(is_spelled) {
        explanation.blocks.splice(..0, sight.in_words().map(Block::Prose));
    }
    Some(hover)
}

fn touched(db: &dyn Db, file: File, cursor: TextSize) -> Option<Hover> {
    let placed = items(db, file).at(cursor)?;
    let offset = cursor - placed.range.start();
    let touched = parse(db, placed.item).tokens.iter().filter(|(token, _)| token.range.contains_inclusive(offset));
    // Between two tokens, a word is the likelier subject, and then the one on the right.
    let hovers =
        touched.filter_map(|&(token, role)| Some((token.kind.is_word(), hover_token(db, file, placed, token, role)?)));
    hovers.max_by_key(|(is_word, _)| *is_word).map(|(_, hover)| hover)
}

/// A name that the checker never reached.
fn in_broken_statement(db: &dyn Db, file: File, cursor: TextSize) -> Option<Hover> {
    let (names, at) = Names::at(db, file, cursor)?;
    let word = names.tokens.word(at);
    let explanation = match names.named(at) {
        Some(Named::Local(slot)) => Some(describe::local(names.tokens.text, &names.checked().locals[slot])),
        Some(Named::Global(owner)) => describe::global(db, owner, word),
        Some(Named::Helper) => describe::helper(db, file, word),
        Some(Named::Part) => describe::part(db, file, word),
        Some(Named::Draw(_)) => spec::word(".draw").map(Word::explanation),
        _ => None,
    };
    Some(Hover { range: names.range(at), explanations: vec![explanation?] })
}

pub fn hover_token(db: &dyn Db, file: File, placed: Placed<'_>, token: Token, role: Role) -> Option<Hover> {
    let (text, checked) = (placed.item.text(db), check(db, file, placed.item));
    let reference = checked.references.iter().find(|reference| reference.range.contains_range(token.range));
    let explanation = match reference {
        Some(reference) => referenced(db, file, text, checked, reference),
        None if parse(db, placed.item).declaration.name() == Some(token.range) && &text[token.range] != "draw" => {
            describe::declaration(db, file, placed)
        }
        None if token.kind == Kind::String && placed.item.kind(db) == ItemKind::Import => {
            describe::declaration(db, file, placed)
        }
        None => unresolved(&text[token.range], token.kind, role),
    };
    let range: TextRange = reference.map_or(token.range, |reference| reference.range);
    Some(Hover { range: range + placed.range.start(), explanations: vec![explanation?] })
}

fn referenced(db: &dyn Db, file: File, text: &str, checked: &Checked, reference: &Reference) -> Option<Explanation> {
    let name = &text[reference.range];
    match reference.target {
        Target::Local(slot) => Some(describe::local(text, &checked.locals[slot])),
        Target::Global(owner) => describe::global(db, owner, name),
        Target::Helper => describe::helper(db, file, name),
        Target::Part => describe::part(db, file, name),
        Target::Builtin(builtin) => Some(builtin.explanation()),
        Target::Word(key) => spec::word(key).map(Word::explanation),
        Target::Parameter(callee) => {
            let heading = if reference.ty.is_known() { format!("{name}: {}", reference.ty) } else { name.to_owned() };
            let called = checked.references.iter().find(|other| other.range == callee);
            let called = called.and_then(|called| referenced(db, file, text, checked, called));
            let explanation = Explanation::new(heading).prose(format!("A parameter of `{}`.", &text[callee]));
            Some(Explanation {
                blocks: explanation
                    .blocks
                    .into_iter()
                    .chain(called.into_iter().flat_map(|called| called.blocks))
                    .collect(),
                ..explanation
            })
        }
    }
}

/// A keyword, an operator or a literal.
fn unresolved(word: &str, kind: Kind, role: Role) -> Option<Explanation> {
    match (kind, role) {
        (Kind::Color, _) => {
            let [r, g, b, a] = syntax::parse_color(word)?;
            Some(
                Explanation::new(format!("{word}: color"))
                    .prose(format!("Red {r}, green {g}, blue {b} and alpha {a}, each of 255.")),
            )
        }
        (Kind::Integer, Role::Operand) => {
            let value = (syntax::parse_integer(word)? as i32).to_string();
            (value != word).then(|| Explanation::new(format!("{word}: i32")).prose(format!("Its value is {value}.")))
        }
        (_, Role::Angle) => None,
        (Kind::Name, Role::Item | Role::Type(_))
        | (Kind::Reserved | Kind::Operator | Kind::Equals | Kind::DotDot | Kind::Arrow, _) => {
            spec::word(word).map(Word::explanation)
        }
        (Kind::Name, Role::Statement | Role::Operand) => spec::builtin(word)
            .map(spec::Builtin::explanation)
            .or_else(|| spec::word(word).filter(|_| spec::is_namespace(word)).map(Word::explanation)),
        _ => None,
    }
}
