//! Reads the renamed text again, and holds each line to what it meant before.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use retablo_base::{Access, Source, TextEdit, apply_edits};
use rustc_hash::FxHashMap;

use crate::grammar::Role;
use crate::program::Kind;
use crate::reader::Reader;
use crate::survey::{Entity, Survey};

/// `name` is the new one, for the reason.
pub fn same_meaning(old: &Survey<'_>, edits: &[TextEdit], name: &str) -> Result<(), String> {
    let source = Source::new(&apply_edits(old.text, edits)).map_err(|_| "the file would be too large")?;
    let reader = Reader::of(&Arc::new(source));
    let new = reader.survey();
    let Some((row, (was, is))) = meanings(old).zip(meanings(&new)).enumerate().find(|(_, (was, is))| was != is) else {
        return Ok(());
    };
    let line = old.line_number(row);
    Err(match () {
        () if was.kinds != is.kinds && was.error == is.error => format!(
            "line {line} would change a parameter's kind: with no default, only one that is named `side` takes a side"
        ),
        () if was.opposites != is.opposites && is.error.is_none() => {
            format!("`other` on line {line} would be the opposite of another variable")
        }
        () if was.error.is_none() && is.error.is_some() => format!("with `{name}`, line {line} would have an error"),
        () => format!("with `{name}`, line {line} would be read differently"),
    })
}

/// What a line means, with nothing in it that renaming is meant to change.
#[derive(PartialEq)]
struct Meaning<'a> {
    block_end: usize,
    error: Option<&'static str>,
    /// A name of several words has one.
    roles: Vec<Discriminant<Role>>,
    names: Vec<(Identity<'a>, Access)>,
    opposites: Vec<Identity<'a>>,
    kinds: Vec<Kind>,
    /// The parameter that each value of a call goes to.
    slots: Vec<usize>,
}

#[derive(PartialEq)]
enum Identity<'a> {
    Library(Entity<'a>),
    /// By its kind, and how many others are said before it first is.
    Own(Discriminant<Entity<'a>>, usize),
}

fn meanings<'a>(survey: &'a Survey<'a>) -> impl Iterator<Item = Meaning<'a>> {
    let mut seen = FxHashMap::default();
    survey.rows.iter().map(move |row| {
        let (mut names, mut opposites) = (Vec::new(), Vec::new());
        let mut roles: Vec<_> = (0..row.line.tokens.len()).map(|token| row.role(token).map(discriminant)).collect();
        for one in survey.uses_in(row) {
            let count = seen.len();
            let identity = match one.entity {
                Entity::Library { .. } => Identity::Library(one.entity),
                own => Identity::Own(discriminant(&own), *seen.entry(own).or_insert(count)),
            };
            roles[one.tokens.start + 1..one.tokens.end].fill(None);
            if one.is_implied { opposites.push(identity) } else { names.push((identity, one.access)) }
        }
        let reading = row.reading.iter();
        Meaning {
            block_end: row.block_end,
            error: row.reading.and_then(|reading| Some(reading.result.as_ref().err()?.code())),
            roles: roles.into_iter().flatten().collect(),
            names,
            opposites,
            kinds: reading.clone().flat_map(|reading| &reading.declared).map(|declared| declared.kind).collect(),
            slots: reading.flat_map(|reading| &reading.arguments).map(|argument| argument.slot).collect(),
        }
    })
}
