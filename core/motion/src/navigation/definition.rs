//! From a name to where it gets its meaning, in the file or in its body's library, and back to its mentions.

use std::path::Path;

use retablo_base::{Db, Definition, File, Home, Mention, TextRange, TextSize};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::library;
use crate::survey::{Entity, Survey, Use};

pub fn definition(survey: &Survey<'_>, path: &Path, cursor: TextSize) -> Option<Definition> {
    let Use { entity, range: origin, .. } = *survey.use_at(cursor)?;
    if let Entity::Library { body, function, parameter } = entity {
        let (name, whole) = in_library(body, function, parameter)?;
        let home = Home::Library { name: library::file_name(body), text: library::source(body) };
        return Some(Definition { origin, home, name, whole });
    }
    let found = survey.declaration(entity)?;
    let is_function = matches!(entity, Entity::Function { .. });
    let whole = if is_function { survey.extent(found.row) } else { survey.rows[found.row].code() };
    Some(Definition { origin, home: Home::File(path.to_owned()), name: found.range, whole })
}

pub fn mentions(db: &dyn Db, file: File, definition: &Definition) -> Vec<Mention> {
    let mention = |one: &Use<'_>| Mention { range: one.range, access: one.access };
    match definition.home {
        Home::File(ref home) if home != file.path(db) => Vec::new(),
        Home::File(_) => {
            let survey = Survey::of(db, file);
            let defined = survey.use_at(definition.name.start());
            defined.into_iter().flat_map(|defined| survey.uses_of(defined.entity)).map(mention).collect()
        }
        Home::Library { name: home, .. } => {
            let (survey, mut names) = (Survey::of(db, file), FxHashMap::default());
            let is_it = |one: &&Use<'_>| match one.entity {
                Entity::Library { body, function, parameter } if library::file_name(body) == home => {
                    let key = (function.to_owned(), parameter.map(str::to_owned));
                    let found = names.entry(key).or_insert_with(|| in_library(body, function, parameter));
                    found.is_some_and(|(name, _)| name == definition.name)
                }
                _ => false,
            };
            survey.uses.iter().filter(is_it).map(mention).collect()
        }
    }
}

/// The name, and the whole function.
fn in_library(body: Body, function: &str, parameter: Option<&str>) -> Option<(TextRange, TextRange)> {
    let (item, header) = library::header(body, function)?;
    let tokens = &item.lines[header].tokens;
    let name = match parameter {
        Some(parameter) => {
            &tokens[2..].windows(2).find(|pair| &*pair[0].text == parameter && &*pair[1].text == "=")?[0]
        }
        None => &tokens[1],
    };
    Some((name.range, item.extent(header)))
}
