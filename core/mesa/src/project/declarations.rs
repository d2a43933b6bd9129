//! What a pliego declares for the whole film: its cast and its bestiary, wherever they are written.

use std::collections::BTreeMap;
use std::sync::Arc;

use retablo_base::{Db, Diagnostic, EntryKind, File, TextRange, TextSize};

use super::cards::{BestiaryPiece, bestiary_files, read_bestiary};
use super::files::{locate, locate_file, siblings, text_file};
use super::props;
use super::python::Stranger;
use super::sections::{check_import, imported_lines};
use super::vetting::Format;
use crate::ir::{CastMember, Side};
use crate::meaning::lists::word_of;
use crate::meaning::report::{Name, fault, guessing};
use crate::syntax::{Item, Kind, Line, Part, Role, is_directive, notable, outline, parse};
use crate::text::{normalize, say};

/// What one item declares. What it imports has the range of the import's path.
#[derive(Debug, Default, PartialEq)]
pub struct Declared {
    pub cast: Vec<CastEntry>,
    pub puppets: Vec<Name>,
    pub diagnostics: Vec<Diagnostic>,
    pieces: Vec<Arc<BestiaryPiece>>,
    files: Vec<File>,
    strangers: Vec<(String, Stranger)>,
    has_bestiary: bool,
    has_gap: bool,
}

#[derive(Debug, PartialEq)]
pub struct CastEntry {
    pub name: Name,
    pub aliases: Vec<Name>,
    pub member: CastMember,
    /// From `PERSONAJE`, which may describe someone who is in `REPARTO` too.
    pub is_description: bool,
    /// Its lines would be read as a directive.
    pub is_directive: bool,
    /// Its line has an error, so nothing more is said of it.
    pub faulty: bool,
    /// Its line is in another file, where no fix can reach.
    pub imported: bool,
}

/// Every piece that `python:` can name.
#[derive(Debug, Default, PartialEq)]
pub struct Bestiary {
    by_key: BTreeMap<String, Arc<BestiaryPiece>>,
    strangers: BTreeMap<String, Stranger>,
    /// Where its pieces were read from, in order.
    pub files: Vec<File>,
    /// The pliego has a `PYTHON` or `PIEZAS` line.
    pub is_declared: bool,
    /// Some of it could not be read, so a name that is not here may still be right.
    pub has_gap: bool,
}

impl Bestiary {
    /// `key` is normalized.
    pub fn find(&self, key: &str) -> Option<&Arc<BestiaryPiece>> {
        self.by_key.get(key)
    }

    /// What a normalized name is in the bestiary's code, where it is no piece.
    pub fn stranger(&self, key: &str) -> Option<&Stranger> {
        self.strangers.get(key)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_key.values().map(|piece| piece.drawing.name.as_str())
    }
}

#[salsa::tracked]
pub fn bestiary(db: &dyn Db, file: File) -> Bestiary {
    let mut bestiary = Bestiary::default();
    for declared in declaring_items(db, file).iter().map(|&item| declared(db, item)) {
        bestiary.by_key.extend(declared.pieces.iter().map(|piece| (normalize(&piece.drawing.name), piece.clone())));
        bestiary.strangers.extend(declared.strangers.iter().map(|(name, what)| (normalize(name), what.clone())));
        bestiary.files.extend(&declared.files);
        bestiary.is_declared |= declared.has_bestiary;
        bestiary.has_gap |= declared.has_gap;
    }
    bestiary
}

/// Each item that declares something, even out of its place, and where it starts.
pub fn declarations(db: &dyn Db, file: File) -> impl Iterator<Item = (TextSize, &Declared)> {
    let items = &outline(db, file).items;
    notable(db, file).declaring.iter().map(move |&index| (items[index].start, declared(db, items[index].item)))
}

/// Without their offsets, so that an edit elsewhere leaves the bestiary as it was.
#[salsa::tracked]
fn declaring_items<'db>(db: &'db dyn Db, file: File) -> Vec<Item<'db>> {
    let items = &outline(db, file).items;
    notable(db, file).declaring.iter().map(|&index| items[index].item).collect()
}

#[salsa::tracked]
fn declared<'db>(db: &'db dyn Db, item: Item<'db>) -> Declared {
    let mut reader = Reader { db, pliego: item.file(db), declared: Declared::default() };
    for line in &parse(db, item).lines {
        if line.kind() == Kind::Import {
            reader.import(line);
        } else {
            reader.line(line, None);
        }
    }
    reader.declared
}

struct Reader<'db> {
    db: &'db dyn Db,
    pliego: File,
    declared: Declared,
}

impl Reader<'_> {
    fn import(&mut self, line: &Line) {
        let Some(path) = line.body.part(Role::Path).filter(|_| !line.faulty) else { return };
        let is_bestiary = line.body.has("bestiario");
        if is_bestiary && names_drawings(self.db, self.pliego, &path.value) {
            return self.bestiary(path.into(), true);
        }
        let fault = check_import(self.db, self.pliego, &line.body);
        self.declared.has_gap |= is_bestiary && fault.is_some();
        self.declared.diagnostics.extend(fault);
        for imported in imported_lines(self.db, self.pliego, &line.body) {
            self.line(imported, Some(path.range));
        }
    }

    fn line(&mut self, line: &Line, import: Option<TextRange>) {
        let body = &line.body;
        let name = |part: &Part| Name { range: import.unwrap_or(part.range), ..part.into() };
        match line.kind() {
            Kind::Cast | Kind::Character => {
                let Some(speaker) = body.part(Role::Speaker).map(name) else { return };
                let member = CastMember {
                    name: speaker.text.clone(),
                    colour: word_of(body, "TAMBOR").or(word_of(body, "COLOR_CARTEL")).unwrap_or("tinta"),
                    voice: word_of(body, "VOZ"),
                    radio: body.has("con radio"),
                    side: word_of(body, "LADO_SONIDO").and_then(Side::named),
                    range: import.unwrap_or(line.range),
                };
                self.declared.cast.push(CastEntry {
                    is_directive: is_directive(&speaker.text),
                    name: speaker,
                    aliases: body.all(Role::Alias).map(name).collect(),
                    member,
                    is_description: line.kind() == Kind::Character,
                    faulty: line.faulty,
                    imported: import.is_some(),
                });
            }
            Kind::Puppet => {
                let Some(puppet) = body.part(Role::Name) else { return };
                let photo = body.part(Role::Path).and_then(|path| locate_file(self.db, self.pliego, &path.value));
                let faces = Side::faced_in(body);
                let edge = word_of(body, "CANTO");
                self.declared.pieces.push(Arc::new(BestiaryPiece::photo_puppet(&puppet.value, photo, faces, edge)));
                self.declared.puppets.push(name(puppet));
            }
            Kind::Bestiary => match body.part(Role::Path).filter(|_| !line.faulty) {
                Some(path) => self.bestiary(name(path), import.is_none()),
                None => self.declared.has_gap = true,
            },
            _ => {}
        }
    }

    fn bestiary(&mut self, name: Name, can_fix: bool) {
        let db = self.db;
        self.declared.has_bestiary = true;
        let files = match locate(db, self.pliego, &name.text) {
            Some((path, EntryKind::Folder)) => bestiary_files(db, &path),
            Some((path, EntryKind::File)) => vec![db.file(&path)],
            // A buffer that has never been saved is in no folder.
            None if let buffer = text_file(db, self.pliego, &name.text)
                && buffer.source(db).is_ok() =>
            {
                vec![buffer]
            }
            None => {
                self.declared.has_gap = true;
                let missing = self.missing_bestiary(&name, can_fix);
                return self.declared.diagnostics.push(missing);
            }
        };
        self.declared.files.extend(&files);
        self.declared.diagnostics.extend(props::hint(db, &files, name.range));
        for file in files {
            let read = read_bestiary(db, file);
            self.declared.pieces.extend(read.pieces.iter().cloned());
            self.declared.strangers.extend(read.strangers.iter().cloned());
            let Some(fault) = &read.fault else { continue };
            let help = say!(
                db.locale(),
                "El bestiario se lee sin ejecutarlo. Corrige ese archivo: hasta que se pueda leer entero, no se comprueban los nombres que falten en él.",
                "The bestiary is read, never run. Mend that file: until all of it can be read, names that it lacks go unchecked.",
            );
            self.declared.has_gap = true;
            self.declared.diagnostics.push(fault.diagnostic(db, "W199", name.range, help));
        }
    }

    fn missing_bestiary(&self, name: &Name, can_fix: bool) -> Diagnostic {
        let (locale, path) = (self.db.locale(), &name.text);
        let missing = fault(
            "E053",
            name.range,
            say!(locale, "el bestiario «{path}» no existe", "the bestiary «{path}» does not exist"),
            say!(
                locale,
                "La ruta parte de la carpeta del pliego y nombra un `.py`, un `.toml`, un `.ips` o una carpeta de ellos: `PIEZAS piezas/`.",
                "The path starts from the pliego's folder and names a `.py`, a `.toml`, an `.ips` or a folder of them: `PIEZAS piezas/`.",
            ),
        );
        if !can_fix {
            return missing;
        }
        let mut others = siblings(self.db, self.pliego, path, EntryKind::File);
        others.retain(|other| is_bestiary_file(other));
        others.extend(siblings(self.db, self.pliego, path, EntryKind::Folder));
        guessing(missing, locale, name, others.iter().map(String::as_str))
    }
}

/// Whether the path of a `BESTIARIO` line names the drawings themselves, and not a file that lists them.
pub fn names_drawings(db: &dyn Db, pliego: File, path: &str) -> bool {
    is_bestiary_file(path) || matches!(locate(db, pliego, path), Some((_, EntryKind::Folder)))
}

pub fn is_bestiary_file(path: &str) -> bool {
    matches!(Format::of(path.as_ref()), Some(Format::Python | Format::Toml | Format::Prop))
}
