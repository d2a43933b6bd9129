//! Which entity each name stands for. Past a line's error, that is told from the names in scope.

use retablo_base::Access;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entity, Row, Use};
use crate::grammar::Role;
use crate::scope::Context;
use crate::signatures::Signature;
use crate::syntax::TokenKind;
use crate::{library, spec};

/// Also tells each row which are its own.
pub fn uses<'a>(context: &'a Context, rows: &mut [Row<'a>]) -> Vec<Use<'a>> {
    let headers = rows.iter().enumerate().filter(|(index, row)| row.function == Some(*index));
    let headers = headers.filter_map(|(index, row)| Some(((row.actor?, row.line.word(1)), index))).collect();
    let mut resolver = Resolver { context, headers, declared: FxHashSet::default(), uses: Vec::new() };
    for (index, row) in rows.iter_mut().enumerate() {
        let first = resolver.uses.len();
        resolver.resolve(index, row);
        row.uses = first..resolver.uses.len();
    }
    resolver.uses
}

struct Resolver<'a> {
    context: &'a Context,
    /// The row of the last `define` of each actor and name.
    headers: FxHashMap<(&'a str, &'a str), usize>,
    declared: FxHashSet<Entity<'a>>,
    uses: Vec<Use<'a>>,
}

enum Sense<'a> {
    Reads(Entity<'a>),
    Names(Entity<'a>),
    /// With the number of its words.
    Calls(&'a Signature, usize),
}

impl<'a> Resolver<'a> {
    fn resolve(&mut self, index: usize, row: &Row<'a>) {
        let mut opposites = row.reading.iter().flat_map(|reading| &reading.opposites).peekable();
        // A name is not known to its own value, so it is declared only when the next one begins.
        let (mut named, mut called, mut token) = (None, None, 0);
        while token < row.line.tokens.len() {
            called = called.filter(|_| row.line.word(token) != "and");
            let opposite = opposites.next_if(|(other, _)| *other <= token);
            let sense = match (opposite, row.role(token)) {
                (Some((_, side)), _) => self.variable(row, side).map(Sense::Reads),
                (None, Some(role)) => self.read(index, row, token, role),
                (None, None) => self.guess(index, row, token, called),
            };
            let mut words = 1;
            let found = sense.and_then(|sense| match sense {
                Sense::Reads(entity) => Some((entity, Access::Read)),
                Sense::Names(entity) => {
                    self.declared.extend(named.replace(entity));
                    let is_variable = matches!(entity, Entity::Variable { .. } | Entity::Local { .. });
                    let is_again = is_variable && self.declared.contains(&entity);
                    Some((entity, if is_again { Access::Write } else { Access::Declaration }))
                }
                Sense::Calls(signature, count) => {
                    (called, words) = (Some(signature), count);
                    Some((function(row, signature)?, Access::Read))
                }
            });
            if let Some((entity, access)) = found {
                let (tokens, is_implied) = (token..token + words, opposite.is_some());
                self.uses.push(Use {
                    entity,
                    access,
                    row: index,
                    range: row.range(tokens.clone()),
                    tokens,
                    is_implied,
                });
            }
            token += words;
        }
        self.declared.extend(named);
    }

    fn read(&self, index: usize, row: &Row<'a>, token: usize, role: &'a Role) -> Option<Sense<'a>> {
        let word = row.line.word(token);
        let entity = match role {
            Role::Function(signature) => {
                let words = (token..).take_while(|&next| row.role(next) == Some(role)).count();
                return Some(Sense::Calls(signature, words));
            }
            Role::NewName => return new_name(index, row, token).map(Sense::Names),
            Role::Label(signature) => self.parameter(row, signature, word)?,
            Role::Variable(_) => self.variable(row, word)?,
            Role::Character => Entity::Character(word),
            Role::Person => Entity::Person(word),
            Role::Thing | Role::Seat | Role::Word => Entity::Word(word),
            _ => return None,
        };
        Some(Sense::Reads(entity))
    }

    /// `None` if the word could be either of two things.
    fn guess(&self, index: usize, row: &Row<'a>, token: usize, called: Option<&'a Signature>) -> Option<Sense<'a>> {
        let (line, word) = (row.line, row.line.word(token));
        if line.tokens[token].kind != TokenKind::Word || spec::is_reserved(word) {
            return None;
        }
        let before = token.checked_sub(1).map_or("", |before| line.word(before));
        let is_header = row.function == Some(index);
        if (is_header && (token == 1 || matches!(before, "(" | ","))) || (before == "as" && line.word(0) == "repeat") {
            return new_name(index, row, token).map(Sense::Names);
        }
        let is_closed = spec::bodies_with(word).is_some();
        if matches!(before, "" | "and" | ":")
            && let Some((signature, words)) = self.spelt(row, token).filter(|&(_, words)| words > 1 || !is_closed)
        {
            return Some(Sense::Calls(signature, words));
        }
        let label = called.filter(|called| called.slot(word).is_some());
        let label = label.and_then(|called| self.parameter(row, called, word));
        let is_known = |entity: &Entity<'_>| match entity {
            Entity::Variable { actor, name } => self.context.actors[*actor].variables.by_name.contains_key(*name),
            _ => true,
        };
        let variable = self.variable(row, word).filter(is_known);
        let character = self.context.actors.contains_key(word).then_some(Entity::Character(word));
        let mut senses = [label, variable, character].into_iter().flatten();
        senses.next().filter(|_| senses.next().is_none() && (!is_closed || called.is_some())).map(Sense::Reads)
    }

    /// The function with the longest name that the words from `token` on spell, and how many they are.
    fn spelt(&self, row: &Row<'a>, token: usize) -> Option<(&'a Signature, usize)> {
        let tables = [library::signatures(row.body()), &*self.context.actors.get(row.actor?)?.functions];
        let words = |signature: &Signature| {
            let mut rest = &*signature.name;
            for (count, next) in row.line.tokens[token..].iter().enumerate() {
                match rest.strip_prefix(&*next.text)? {
                    "" => return Some(count + 1),
                    more => rest = more.strip_prefix('_')?,
                }
            }
            None
        };
        let begun = tables.into_iter().flat_map(|table| table.begun_by(row.line.word(token)));
        begun.filter_map(|signature| Some((&**signature, words(signature)?))).max_by_key(|&(_, words)| words)
    }

    fn variable(&self, row: &Row<'a>, name: &'a str) -> Option<Entity<'a>> {
        let local = row.function.map(|function| Entity::Local { function, name });
        let top_level = Entity::Variable { actor: row.actor?, name };
        Some(local.filter(|local| self.declared.contains(local)).unwrap_or(top_level))
    }

    fn parameter(&self, row: &Row<'a>, called: &'a Signature, name: &'a str) -> Option<Entity<'a>> {
        if called.in_library {
            return Some(Entity::Library { body: row.body(), function: &called.name, parameter: Some(name) });
        }
        Some(Entity::Local { function: *self.headers.get(&(row.actor?, &*called.name))?, name })
    }
}

fn function<'a>(row: &Row<'a>, signature: &'a Signature) -> Option<Entity<'a>> {
    Some(match signature.in_library {
        true => Entity::Library { body: row.body(), function: &signature.name, parameter: None },
        false => Entity::Function { actor: row.actor?, name: &signature.name },
    })
}

fn new_name<'a>(index: usize, row: &Row<'a>, token: usize) -> Option<Entity<'a>> {
    let name = row.line.word(token);
    Some(match row.function {
        _ if row.in_cast => Entity::Character(name),
        Some(header) if header == index && token == 1 => Entity::Function { actor: row.actor?, name },
        Some(function) => Entity::Local { function, name },
        None => Entity::Variable { actor: row.actor?, name },
    })
}
