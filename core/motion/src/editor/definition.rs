//! From a name to where it gets its meaning, in the file or in its body's library.

use retablo_base::{Db, Definition, File, Home, TextRange, TextSize};

use super::Site;
use crate::body::Body;
use crate::grammar::{self, Role};
use crate::library;
use crate::scope::Level;

pub fn definition(db: &dyn Db, file: File, cursor: TextSize) -> Option<Definition> {
    let site = Site::at(db, file, cursor)?;
    let (index, reading) = (site.token_at(cursor)?, grammar::read(&site.tokens, &site.scope));
    let (analysis, token, role) = (site.analysis, &site.tokens[index], reading.roles.get(index)?);
    let (word, mut origin) = (&*token.text, token.range);
    if matches!(role, Role::Function(_)) {
        let before = reading.roles[..index].iter().rev().take_while(|other| *other == role).count();
        let after = reading.roles[index + 1..].iter().take_while(|other| *other == role).count();
        origin = site.tokens[index - before].range.cover(site.tokens[index + after].range);
    }
    let found = match role {
        Role::Function(signature) if signature.in_library => {
            return in_library(origin, reading.body, &signature.name, None);
        }
        Role::Label(signature) if signature.in_library => {
            return in_library(origin, reading.body, &signature.name, Some(word));
        }
        Role::Function(signature) => analysis.function(site.actor(), &signature.name),
        Role::Label(signature) => {
            let function = analysis.function(site.actor(), &signature.name)?;
            function.placed.local(function.naming.line, word)
        }
        Role::Character => analysis.character(word),
        Role::NewName if site.scope.level == Level::Cast => analysis.character(word),
        Role::NewName if index == 1 && &*site.tokens[0].text == "define" => analysis.function(site.actor(), word),
        Role::NewName | Role::Variable(_) => site.variable_origin(word, origin.start()),
        _ => None,
    }?;
    Some(Definition { origin, home: Home::File(file.path(db).to_owned()), name: found.name(), whole: found.whole() })
}

fn in_library(origin: TextRange, body: Body, function: &str, parameter: Option<&str>) -> Option<Definition> {
    let (item, header) = library::header(body, function)?;
    let tokens = &item.lines[header].tokens;
    let name = match parameter {
        Some(parameter) => {
            &tokens[2..].windows(2).find(|pair| &*pair[0].text == parameter && &*pair[1].text == "=")?[0]
        }
        None => &tokens[1],
    };
    let home = Home::Library { name: library::file_name(body), text: library::source(body) };
    Some(Definition { origin, home, name: name.range, whole: item.extent(header) })
}
