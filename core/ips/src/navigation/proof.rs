//! Makes a rename in a database of its own, and sees whether every word still means the same.

use std::sync::Arc;

use retablo_base::{Access, Database, Db, File, Source, TextEdit, TextSize, apply_edits, offset};

use super::definition::{Declared, DeclaredKind, resolve};
use crate::diagnostics;
use crate::imports::{imports, shown};
use crate::names::Names;

pub struct Edited {
    pub file: File,
    /// In the order of the text.
    pub edits: Vec<TextEdit>,
}

/// The first of `edited` holds the declaration.
pub fn prove(db: &dyn Db, edited: &[Edited], old: &str, new: &str) -> Result<(), String> {
    let mut copy = Database::default();
    for import in edited.iter().flat_map(|edited| imports(db, edited.file)) {
        let twin = copy.file(import.file.path(db));
        copy.set_source(twin, import.file.source(db).clone());
    }
    for Edited { file, edits } in edited {
        let twin = copy.file(file.path(db));
        let source = Source::new(&apply_edits(file.text(db), edits)).map_err(|error| error.to_string())?;
        copy.set_source(twin, Ok(Arc::new(source)));
    }
    let proof = Proof { db, copy: &copy, edited, old, new };
    edited.iter().try_for_each(|edited| {
        db.unwind_if_revision_cancelled();
        proof.same_meanings(edited.file)?;
        proof.no_new_error(edited.file)
    })
}

struct Proof<'a> {
    db: &'a dyn Db,
    copy: &'a dyn Db,
    edited: &'a [Edited],
    old: &'a str,
    new: &'a str,
}

impl Proof<'_> {
    fn twin(&self, file: File) -> File {
        self.copy.file(file.path(self.db))
    }

    /// Where an offset of `file` is after the rename.
    fn shifted(&self, file: File, at: TextSize) -> TextSize {
        let edits = self.edited.iter().find(|edited| edited.file == file).map_or(&[][..], |edited| &edited.edits);
        let passed = edits.partition_point(|edit| edit.range.end() <= at);
        offset(usize::from(at) + passed * self.new.len() - passed * self.old.len())
    }

    fn same_meanings(&self, file: File) -> Result<(), String> {
        let (twin, new) = (self.twin(file), self.new);
        for names in Names::of_file(self.db, file) {
            for at in (0..names.tokens.len()).filter(|&at| [self.old, new].contains(&names.tokens.word(at))) {
                let (meant, start) = (resolve(&names, at), self.shifted(file, names.range(at).start()));
                let Some((renamed, there)) = Names::at(self.copy, twin, start) else { continue };
                let means = resolve(&renamed, there);
                let expected = meant.map(|it| (self.twin(it.file), self.shifted(it.file, it.name.start())));
                let is_given = names.named(at).is_some_and(|named| named.is_given());
                // A word that meant nothing may come to mean something: that mends it.
                if expected == means.map(|it| (it.file, it.name.start())) || meant.is_none() && !is_given {
                    continue;
                }
                let (place, word) = (self.place(twin, start), renamed.tokens.word(there));
                let is_declaration = names.get(at).is_some_and(|it| it.access == Access::Declaration);
                let was = meant.map_or("the builtin".to_owned(), |it| format!("the {}", noun(it)));
                return Err(match means {
                    Some(other) if word == new && (is_declaration || meant.is_some_and(|it| are_peers(it, other))) => {
                        let taken = meant.filter(|_| names.tokens.word(at) == new);
                        let (noun, place) = match taken {
                            Some(it) => {
                                (noun(it), self.place(self.twin(it.file), self.shifted(it.file, it.name.start())))
                            }
                            None => (noun(other), self.declared_at(other)),
                        };
                        format!("`{new}` already names the {noun} on {place}")
                    }
                    Some(other) => {
                        let (noun, declared) = (noun(other), self.declared_at(other));
                        format!("on {place}, `{word}` would mean the {noun} of {declared} in place of {was}")
                    }
                    None => {
                        self.no_new_error(file)?;
                        format!("on {place}, `{word}` would no longer mean {was}")
                    }
                });
            }
        }
        Ok(())
    }

    fn no_new_error(&self, file: File) -> Result<(), String> {
        let twin = self.twin(file);
        let before = diagnostics::own(self.db, file).iter().filter(|found| found.is_error());
        let known: Vec<TextSize> = before.map(|found| self.shifted(file, found.range.start())).collect();
        let after: Vec<_> = diagnostics::own(self.copy, twin).iter().filter(|found| found.is_error()).collect();
        // An error may move, as when the first of two unknown names is mended.
        match after.iter().find(|found| !known.contains(&found.range.start())).filter(|_| after.len() > known.len()) {
            Some(error) => {
                Err(format!("that name makes an error on {}: {}", self.place(twin, error.range.start()), error.message))
            }
            None => Ok(()),
        }
    }

    fn declared_at(&self, declared: Declared) -> String {
        self.place(declared.file, declared.name.start())
    }

    /// Of the copy, whose lines are the same.
    fn place(&self, twin: File, at: TextSize) -> String {
        let line = twin.source(self.copy).as_ref().map_or(1, |source| source.line_and_column(at).0);
        match self.edited {
            [_] => format!("line {line}"),
            _ => format!("line {line} of {}", shown(twin.path(self.copy), self.edited[0].file.path(self.db))),
        }
    }
}

/// Whether both are members of an asset that share one set of names.
fn are_peers(a: Declared, b: Declared) -> bool {
    [a, b].into_iter().all(|it| matches!(noun(it), "input" | "output" | "palette" | "constant"))
}

fn noun(declared: Declared) -> &'static str {
    if let DeclaredKind::Name(noun) = declared.kind { noun } else { "entry" }
}
