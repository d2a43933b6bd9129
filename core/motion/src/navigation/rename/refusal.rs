//! The reasons against a rename that can be told without trying it.

use crate::body::{Body, Species};
use crate::grammar::{Parsed, Role};
use crate::program::Kind;
use crate::survey::{Entity, Row, Survey, Use};
use crate::{library, spec};

/// Why it can have no other name at all.
pub fn of_target(survey: &Survey<'_>, entity: Entity<'_>) -> Option<String> {
    let name = entity.name();
    match entity {
        _ if Body::ALL.iter().any(|&body| library::source(body) == survey.text) => {
            Some("this file is the library, which cannot be changed".to_owned())
        }
        Entity::Library { function, .. } => {
            Some(format!("`{name}` belongs to the library; to have your own, copy `define {function}` into this file"))
        }
        Entity::Person(_) => Some(format!("`{name}` says who plays, so another name would be another person")),
        Entity::Word(_) if may_be_seen(survey, name) => {
            Some(format!("`{name}` chooses a thing, a seat or a way, so another word would change the picture"))
        }
        _ => {
            let is_it = |row: &Row<'_>| (0..row.line.tokens.len()).any(|token| is_unread(survey, row, token, name));
            let row = survey.rows.iter().position(is_it)?;
            Some(format!("line {} has an error, so what `{name}` means there is not known", survey.line_number(row)))
        }
    }
}

fn is_unread(survey: &Survey<'_>, row: &Row<'_>, token: usize, name: &str) -> bool {
    let first = row.line.word(token);
    let is_said = name.strip_prefix(first).is_some_and(|rest| {
        rest.is_empty()
            || rest.strip_prefix('_').and_then(|rest| rest.split('_').next()) == Some(row.line.word(token + 1))
    });
    let uses = survey.uses_in(row);
    let named =
        || uses.get(uses.partition_point(|one| one.tokens.end <= token)).filter(|one| one.tokens.start <= token);
    is_said && row.role(token).is_none() && named().is_none()
}

/// Whether a move takes the word, or takes a variable that could hold it.
fn may_be_seen(survey: &Survey<'_>, word: &str) -> bool {
    survey.uses.iter().any(|one| {
        let row = &survey.rows[one.row];
        let could_be_it =
            one.entity == Entity::Word(word) || row.role(one.tokens.start) == Some(&Role::Variable(Some(Kind::Word)));
        let moves = matches!(row.parsed(), None | Some(Parsed::Line(_) | Parsed::Character(..)));
        could_be_it && moves && !is_passed_to_own_function(row, one)
    })
}

fn is_passed_to_own_function(row: &Row<'_>, one: &Use<'_>) -> bool {
    let mut arguments = row.reading.iter().flat_map(|reading| &reading.arguments);
    let argument = arguments.find(|argument| argument.tokens.contains(&one.tokens.start));
    matches!(argument.and_then(|argument| row.role(argument.call)), Some(Role::Function(called)) if !called.in_library)
}

/// Why it cannot have this name, which is in lower case and not its own.
pub fn of_name(survey: &Survey<'_>, entity: Entity<'_>, new: &str) -> Option<String> {
    if spec::is_reserved(new) || (spec::bodies_with(new).is_some() && !is_customary(entity, new)) {
        return Some(format!("`{new}` is a word of the language"));
    }
    if let Entity::Function { actor, .. } = entity
        && library::signatures(survey.analysis.context.actors.get(actor)?.species.body()).contains_key(new)
    {
        return Some(format!("`{new}` is a function of the library, which this one would replace"));
    }
    let taken = survey.uses.iter().find(|one| one.entity.name() == new && collide(survey, entity, one.entity))?;
    let what = match taken.entity {
        Entity::Character(_) => "a character",
        Entity::Function { .. } => "a function",
        Entity::Word(_) => "a word",
        local if survey.is_parameter(local) => "a parameter",
        _ => "a variable",
    };
    Some(format!("`{new}` is already {what}, on line {}", survey.line_number(survey.declaration(taken.entity)?.row)))
}

/// The library has variables such as `high` and `lift`, and a dog may be called `dog`.
fn is_customary(entity: Entity<'_>, word: &str) -> bool {
    match entity {
        Entity::Character(_) => Species::from_word(word).is_some(),
        Entity::Variable { .. } | Entity::Local { .. } => {
            let mut functions = Body::ALL.iter().flat_map(|&body| library::signatures(body).values());
            functions.any(|function| function.slot(word).is_some())
        }
        _ => false,
    }
}

/// Whether some line could mean either, if they had one name.
fn collide(survey: &Survey<'_>, one: Entity<'_>, other: Entity<'_>) -> bool {
    use Entity::{Character, Function, Local, Variable, Word};
    match (one, other) {
        (Character(_), Character(_)) | (Word(_), Word(_)) => true,
        (Function { actor, .. }, Function { actor: other, .. })
        | (Variable { actor, .. }, Variable { actor: other, .. }) => actor == other,
        (Local { function, .. }, Local { function: other, .. }) => function == other,
        (Variable { actor, .. }, Local { function, .. }) | (Local { function, .. }, Variable { actor, .. }) => {
            survey.rows[function].actor == Some(actor)
        }
        _ => false,
    }
}
