//! Hover and `explain`: what a word means where it stands, and what its line was read as.

use retablo_base::{Db, Explanation, File, Hover, TextRange, TextSize};

use super::{Site, describe, glossary};
use crate::body::{Bodies, Body, Species};
use crate::grammar::{self, Parsed, Reading, Role};
use crate::library;
use crate::program::Kind;
use crate::report::{self, quoted};
use crate::scope::{Context, Level, Names, Scope};
use crate::signatures::Signature;
use crate::spec::{self, Class, Form, SPEC};
use crate::syntax::{Item, Token, TokenKind};

pub fn hover(db: &dyn Db, file: File, cursor: TextSize) -> Option<Hover> {
    let site = Site::at(db, file, cursor)?;
    let index = site.token_at(cursor)?;
    let (reading, token) = (grammar::read(&site.tokens, &site.scope), &site.tokens[index]);
    let mut explanations = match reading.roles.get(index) {
        Some(role) => site.meanings(&token.text, role, &reading),
        None => glossary::meanings(&token.text, Bodies::only(reading.body)),
    };
    explanations.extend(describe::line(site.text, &site.tokens, &reading));
    (!explanations.is_empty()).then_some(Hover { range: token.range, explanations })
}

pub fn explain_line(db: &dyn Db, file: File, line: TextRange) -> Vec<Explanation> {
    let site = Site::at(db, file, line.start()).filter(|site| !site.tokens.is_empty());
    site.and_then(|site| line_or_error(&Item::parse(&site.text[site.line]), &site.scope)).into_iter().collect()
}

pub fn explain(subject: &str) -> Vec<Explanation> {
    if let Some(code) = SPEC.codes.iter().find(|code| code.code.eq_ignore_ascii_case(subject.trim())) {
        return vec![glossary::code(code)];
    }
    let item = Item::parse(subject.trim());
    let [line] = item.lines.as_slice() else { return Vec::new() };
    if let [word] = line.tokens.as_slice() {
        return glossary::entry(&word.text);
    }
    let spaced = line.tokens.iter().map(|token| &*token.text).collect::<Vec<_>>().join("_");
    if Body::ALL.iter().any(|&body| library::header(body, &spaced).is_some()) {
        return glossary::entry(&spaced);
    }
    // Of the places where the line could stand, the first in which most of it makes sense.
    let scopes = any_scope(&line.tokens);
    let reach = |scope: &Scope| {
        grammar::read(&line.tokens, scope).result.err().map_or(usize::MAX, |failure| failure.tokens.start)
    };
    let best = scopes.iter().rev().max_by_key(|scope| reach(scope)).filter(|scope| reach(scope) > 0);
    best.and_then(|scope| line_or_error(&item, scope)).into_iter().collect()
}

/// Each body alone, then a scene whose cast is whatever names the line uses.
fn any_scope(tokens: &[Token]) -> Vec<Scope> {
    let solo = |&body: &Body| Scope::new(Context { opens: true, ..Context::solo(Species::typical_of(body)) });
    let names = tokens.iter().filter(|token| token.kind == TokenKind::Word && spec::bodies_with(&token.text).is_none());
    let actors = names
        .map(|token| token.text.clone())
        .chain([Default::default()])
        .map(|name| (name, Names::new(Species::Person)));
    let scene = Scope::new(Context { is_scene: true, opens: true, actors: actors.collect(), is_flooded: false });
    let is_scene_line = |scope: &Scope| grammar::read(tokens, scope).result.is_ok();
    let in_scene =
        [Level::Actor(Default::default()), Level::Scene, Level::Cast].map(|level| Scope { level, ..scene.clone() });
    let scopes = Body::ALL.iter().map(solo).chain(in_scene.into_iter().filter(is_scene_line));
    scopes.map(|scope| Scope { in_loop: true, after_if: true, ..scope }).collect()
}

/// `item` is the line alone.
fn line_or_error(item: &Item, scope: &Scope) -> Option<Explanation> {
    let line = item.lines.first()?;
    let reading = grammar::read(&line.tokens, scope);
    let Err(failure) = &reading.result else { return describe::line(&item.text, &line.tokens, &reading) };
    let error = report::failure(item, line, scope, &reading, failure);
    let explanation =
        Explanation::new(&item.text[line.code()]).prose("This line plays nothing.").fact(error.code, error.message);
    Some(explanation.fact("help", error.help.unwrap_or_default()))
}

impl Site<'_> {
    /// What a word means in a role.
    pub(super) fn meanings(&self, word: &str, role: &Role, reading: &Reading) -> Vec<Explanation> {
        let body = reading.body;
        let of_class = |class| glossary::word_of_class(word, class, body);
        let found = match role {
            Role::Part(part) => glossary::part(*part, body),
            Role::Action => of_class(Class::Action),
            Role::End => of_class(Class::End),
            Role::Side => of_class(Class::Side),
            Role::Way => of_class(Class::Way).or_else(|| of_class(Class::Side)),
            Role::Unit => of_class(Class::Unit),
            Role::Feeling => of_class(Class::Feeling),
            Role::Floor => of_class(Class::Floor),
            Role::Species => of_class(Class::Species),
            Role::Function(signature) => self.function(signature, body),
            Role::Label(signature) => {
                self.function(signature, body).zip(signature.slot(word)).map(|(function, slot)| {
                    function.fact(
                        quoted(word),
                        format!("the parameter that takes the {} after it", signature.parameters[slot].kind),
                    )
                })
            }
            Role::Variable(kind) => Some(self.variable(word, *kind)),
            Role::Character => self.character(word),
            Role::NewName => self.new_name(word, reading),
            Role::Person => Some(Explanation::new(word).prose("A person. Any name that is not an animal's is one.")),
            Role::Thing | Role::Seat | Role::Word => {
                Some(Explanation::new(word).prose("A word that stands for itself."))
            }
            Role::Keyword(form) => return keyword(word, form, body),
            Role::Constant => return keyword(word, "", body),
            Role::Number | Role::Text | Role::Sign | Role::Symbol | Role::HalfName => None,
        };
        found.into_iter().collect()
    }

    pub fn function(&self, signature: &Signature, body: Body) -> Option<Explanation> {
        if signature.in_library {
            return glossary::library_function(&signature.name, body);
        }
        Some(glossary::function_at(self.text, self.analysis.function(self.actor(), &signature.name)?.code()))
    }

    fn variable(&self, name: &str, kind: Option<Kind>) -> Explanation {
        let holds = kind.map_or("A variable whose first value has an error.".to_owned(), |kind| {
            format!("A variable that holds a {kind}.")
        });
        let explanation = Explanation::new(name).prose(holds);
        let said = self.tokens.iter().rfind(|token| &*token.text == name);
        match self.variable_origin(name, said.map_or(self.line.start(), |token| token.range.start())) {
            Some(origin) => explanation.fact("from", quoted(&self.text[origin.code()])),
            None => explanation,
        }
    }

    fn character(&self, name: &str) -> Option<Explanation> {
        let (member, _) = self.analysis.members.iter().find(|(member, _)| &*member.name == name)?;
        Some(describe::member(Explanation::new(name).prose("A character of this scene."), member))
    }

    fn new_name(&self, name: &str, reading: &Reading) -> Option<Explanation> {
        let declared = reading.declared.iter().find(|declared| &*declared.name == name);
        let kind = match reading.result.as_ref().ok()? {
            Parsed::Assign(_, _, kind) => *kind,
            _ => declared?.kind,
        };
        Some(Explanation::new(name).prose(format!("A variable that holds a {kind}.")))
    }
}

/// The keyword's own sense, else the form that it stands in, else whatever forms it begins.
fn keyword(word: &str, form: &str, body: Body) -> Vec<Explanation> {
    let classes = [Class::Keyword, Class::Value, Class::Side];
    let own = classes.into_iter().find_map(|class| glossary::word_of_class(word, class, body));
    let has_word = |entry: &&Form| entry.pattern.split(|c: char| !c.is_alphanumeric()).any(|piece| piece == word);
    match own.or_else(|| spec::form(form, body).filter(has_word).map(glossary::form)) {
        Some(found) => vec![found],
        None => glossary::meanings(word, Bodies::only(body)),
    }
}
