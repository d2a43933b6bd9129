//! Renaming. No name feeds a random stream or an order of evaluation, so a prop draws the same
//! as long as every word still means what it did, which [`super::proof`] sees to.

use retablo_base::{Change, Db, File, TextEdit, TextRange, TextSize};

use super::definition::{Declared, DeclaredKind, mentions_of, resolve};
use super::proof::{Edited, prove};
use crate::names::Names;
use crate::spec::{self, WordKind};

pub fn renamable(db: &dyn Db, file: File, cursor: TextSize) -> Option<Result<TextRange, String>> {
    Some(subject(db, file, cursor)?.map(|(range, _)| range))
}

pub fn rename(db: &dyn Db, file: File, cursor: TextSize, name: &str, project: &[File]) -> Result<Change, String> {
    let (_, declared) = subject(db, file, cursor).ok_or("there is no name here to rename")??;
    let (old, new) = (&declared.file.text(db)[declared.name], name.trim());
    if old == new {
        return Ok(Change::default());
    }
    check_spelling(new, declared.kind)?;
    let mut files: Vec<File> = project.iter().copied().chain([file, declared.file]).collect();
    files.sort_by_key(|&other| (other != declared.file, other.path(db)));
    files.dedup();
    let edited = files.into_iter().map(|file| {
        let mentions = mentions_of(db, file, declared.file, declared.name);
        Edited { file, edits: mentions.into_iter().map(|mention| TextEdit::replace(mention.range, new)).collect() }
    });
    let edited: Vec<Edited> = edited.filter(|edited| !edited.edits.is_empty()).collect();
    prove(db, &edited, old, new)?;
    let edits = edited.into_iter().map(|Edited { file, edits }| (file.path(db).to_owned(), edits));
    Ok(Change { edits: edits.collect(), moves: Vec::new() })
}

fn subject(db: &dyn Db, file: File, cursor: TextSize) -> Option<Result<(TextRange, Declared), String>> {
    let (names, at) = Names::at(db, file, cursor)?;
    let (word, kind) = (names.tokens.word(at), names.tokens.kind(at));
    let is_given = names.get(at).is_some_and(|it| it.named.is_given()) || spec::word(word).is_some();
    Some(match resolve(&names, at) {
        Some(declared @ Declared { kind: DeclaredKind::Name(_), .. }) => Ok((names.range(at), declared)),
        Some(Declared { kind: DeclaredKind::File, .. }) => {
            Err("rename or move the file itself, and its imports will follow".to_owned())
        }
        _ if !kind.is_word() => return None,
        _ if is_given => Err(format!("`{word}` is part of the language, so it cannot be renamed")),
        _ => Err(format!("`{word}` is not declared, so there is nothing to rename")),
    })
}

fn check_spelling(name: &str, kind: DeclaredKind) -> Result<(), String> {
    let is_word = name.starts_with(|c: char| !c.is_ascii_digit())
        && matches!(crate::syntax::lex(name)[..], [only] if only.kind.is_word() && only.range.len() == TextSize::of(name));
    if !is_word || !name.is_ascii() {
        return Err(format!("`{name}` is not a name: use A-Z, a-z, 0-9 and `_`, and do not start with a digit"));
    }
    if spec::is_reserved(name) {
        return Err(format!("`{name}` is a reserved word"));
    }
    match kind {
        DeclaredKind::Name("helper") if spec::outranks_helper(name) => {
            Err(format!("`{name}` is a builtin, which would be called in place of this helper"))
        }
        DeclaredKind::Name("helper") if spec::word(name).is_some_and(|word| word.kind == WordKind::Declaration) => {
            Err(format!("`{name}` starts a declaration, so it cannot name a helper"))
        }
        _ if name == "seed" => Err("`seed` is reserved: it always reads the random stream".to_owned()),
        _ => Ok(()),
    }
}
