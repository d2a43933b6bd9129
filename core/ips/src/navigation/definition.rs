//! From a word to what it names, and back.

use retablo_base::{Access, Db, Definition, File, Home, Mention, TextRange, TextSize};

use crate::items::{Declares, Placed, parse, summary};
use crate::names::{Named, Names};
use crate::scope;
use crate::syntax::ast::{Declaration, ExprKind};
use crate::syntax::{Kind, parse_integer};

/// Something that an author has written, and can refer to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declared {
    pub file: File,
    pub name: TextRange,
    pub whole: TextRange,
    pub kind: DeclaredKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeclaredKind {
    /// With the word for it, such as "helper".
    Name(&'static str),
    Draw,
    /// One element of a palette.
    Entry,
    File,
}

pub fn definition(db: &dyn Db, file: File, cursor: TextSize) -> Option<Definition> {
    let (names, at) = Names::at(db, file, cursor)?;
    let Declared { file: home, name, whole, .. } = resolve(&names, at)?;
    Some(Definition { origin: names.range(at), home: Home::File(home.path(db).to_owned()), name, whole })
}

pub fn mentions(db: &dyn Db, file: File, definition: &Definition) -> Vec<Mention> {
    let Home::File(path) = &definition.home else { return Vec::new() };
    mentions_of(db, file, db.file(path), definition.name)
}

/// Of what is declared at `name` in `home`.
pub fn mentions_of(db: &dyn Db, file: File, home: File, name: TextRange) -> Vec<Mention> {
    let Some(word) = home.text(db).get(std::ops::Range::<usize>::from(name)) else { return Vec::new() };
    if file != home && !crate::imports::imports(db, file).any(|import| import.file == home) {
        return Vec::new();
    }
    let mut mentions = Vec::new();
    for names in Names::of_file(db, file) {
        let tokens = names.tokens;
        let may_name = |&at: &usize| match tokens.kind(at) {
            Kind::String => true,
            Kind::Integer if tokens.before(at, 1) == "[" => true,
            _ => tokens.word(at) == word || file == home && name.contains_range(names.range(at)),
        };
        for at in (0..tokens.len()).filter(may_name) {
            if resolve(&names, at).is_none_or(|declared| (declared.file, declared.name) != (home, name)) {
                continue;
            }
            mentions.push(if file == home && name.contains_range(names.range(at)) {
                Mention { range: name, access: Access::Declaration }
            } else {
                let access = names.get(at).map(|it| it.access).filter(|&access| access != Access::Declaration);
                Mention { range: names.range(at), access: access.unwrap_or(Access::Read) }
            });
        }
    }
    mentions.dedup();
    mentions
}

pub fn resolve(names: &Names<'_>, at: usize) -> Option<Declared> {
    let Names { db, file, placed, tokens, .. } = *names;
    let word = tokens.word(at);
    let Some(occurrence) = names.get(at) else { return imported_file(names, at).or_else(|| entry(names, at)) };
    let find = |owner, is_wanted: fn(&Declares) -> bool| {
        // The second of two that collide is still itself, so that it can be renamed.
        let is_own = occurrence.access == Access::Declaration;
        Some(item(db, owner, if is_own { placed } else { scope::declaration(db, owner, word, is_wanted)? }))
    };
    match occurrence.named {
        Named::Asset => {
            Some(Declared { whole: crate::reading::asset(db, file)?.cover(placed.whole(db)), ..item(db, file, placed) })
        }
        Named::Draw(owner) => find(owner, |declares| *declares == Declares::Draw),
        Named::Helper => find(file, |declares| matches!(declares, Declares::Helper(_))),
        Named::Part => find(file, |declares| matches!(declares, Declares::Part { .. })),
        Named::Global(owner) if tokens.is_label(at) => find(owner, |declares| matches!(declares, Declares::Input(_))),
        Named::Global(owner) if tokens.before(at, 1) == "." => find(owner, |it| matches!(it, Declares::Output(_))),
        Named::Global(owner) => find(owner, Declares::is_value),
        Named::Local(slot) => Some(local(names, slot)),
        Named::Label(helper) => {
            let is_helper = |declares: &Declares| matches!(declares, Declares::Helper(_));
            let helper = Names::new(db, file, scope::declaration(db, file, &tokens.text[helper], is_helper)?);
            let mut locals = helper.checked().locals.iter();
            Some(local(&helper, locals.position(|it| it.is_parameter && &helper.tokens.text[it.name] == word)?))
        }
        Named::Builtin | Named::BuiltinLabel | Named::Word(_) => None,
    }
}

fn item(db: &dyn Db, file: File, placed: Placed<'_>) -> Declared {
    let kind = match summary(db, placed.item).declares {
        Declares::Draw => DeclaredKind::Draw,
        Declares::Part { .. } => DeclaredKind::Name("part"),
        Declares::Input(_) => DeclaredKind::Name("input"),
        Declares::Output(_) => DeclaredKind::Name("output"),
        Declares::Palette { .. } => DeclaredKind::Name("palette"),
        Declares::Constant { .. } => DeclaredKind::Name("constant"),
        Declares::Helper(_) => DeclaredKind::Name("helper"),
        _ => DeclaredKind::Name("asset"),
    };
    Declared { file, name: placed.name_range(db), whole: placed.whole(db), kind }
}

fn local(names: &Names<'_>, slot: usize) -> Declared {
    let (local, start) = (&names.checked().locals[slot], names.placed.range.start());
    let statement = parse(names.db, names.placed.item).statements.iter().find(|it| it.contains_range(local.name));
    let kind = DeclaredKind::Name(if local.is_parameter { "parameter" } else { "local" });
    Declared { file: names.file, name: local.name + start, whole: *statement.unwrap_or(&local.name) + start, kind }
}

fn imported_file(names: &Names<'_>, at: usize) -> Option<Declared> {
    let Declaration::Import { path: Some((path, range)), .. } = names.declaration() else { return None };
    let file = scope::imported(names.db, names.file, path);
    let (name, whole) = Default::default();
    (*range == names.tokens.range(at) && file.source(names.db).is_ok()).then_some(Declared {
        file,
        name,
        whole,
        kind: DeclaredKind::File,
    })
}

/// The `1` of `clays[1]`, or an element where its palette is declared.
fn entry(names: &Names<'_>, at: usize) -> Option<Declared> {
    let Names { db, file, tokens, .. } = *names;
    let is_index = tokens.kind(at) == Kind::Integer
        && (tokens.before(at, 1), tokens.word(at + 1)) == ("[", "]")
        && at.checked_sub(2).and_then(|base| names.named(base)) == Some(Named::Global(file));
    let placed =
        if is_index { scope::declaration(db, file, tokens.before(at, 2), Declares::is_value)? } else { names.placed };
    let Declaration::Palette { list, .. } = &parse(db, placed.item).declaration else { return None };
    let ExprKind::List(elements) = &list.kind else { return None };
    let element = if is_index {
        // Past the end, a palette gives its last.
        elements.get(parse_integer(tokens.word(at))? as u32 as usize).or(elements.last())?
    } else {
        elements.iter().find(|element| element.range.contains_range(tokens.range(at)))?
    };
    let name = element.range + placed.range.start();
    (!name.is_empty()).then_some(Declared { file, name, whole: name, kind: DeclaredKind::Entry })
}
