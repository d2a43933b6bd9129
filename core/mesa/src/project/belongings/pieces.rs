//! What the bestiary's own files read.

use std::path::Path;

use retablo_base::{EntryKind, File};

use super::python::{self, Need};
use super::{Both, FOLDER_DEPTH, Finder};
use crate::both;
use crate::project::cards::bestiary_files;
use crate::project::files::{locate, locate_file};
use crate::project::vetting::Format;

impl Finder<'_> {
    pub(super) fn bestiary(&mut self, path: &Path, is_folder: bool, why: &Both) {
        let files = if is_folder { bestiary_files(self.db, path) } else { vec![self.db.file(path)] };
        for file in files {
            self.carry_piece(file.path(self.db), why.clone());
        }
    }

    pub(super) fn piece(&mut self, file: File) {
        match Format::of(file.path(self.db)) {
            Some(Format::Prop) => self.prop(file),
            Some(Format::Toml) => self.card(file),
            _ => self.module(file),
        }
    }

    fn carry_piece(&mut self, path: &Path, why: Both) {
        self.carry(path, why);
        if self.read.insert(path.to_owned()) {
            self.unread.push(self.db.file(path));
        }
    }

    fn prop(&mut self, file: File) {
        for link in self.props.links(self.db, file) {
            let place = self.place(file, link.range.start());
            if let Some((path, _)) = self.reach(file, &file.text(self.db)[link.range], &place) {
                self.carry_piece(&path, imported_by(&place));
            }
        }
    }

    /// The words of a card are its provider's (§15.7), so any that names a file is taken for one.
    fn card(&mut self, file: File) {
        let (name, card) = (self.name(file), toml::from_str::<toml::Table>(file.text(self.db)).unwrap_or_default());
        let mut pending: Vec<(&str, &toml::Value)> = card.iter().map(|(key, value)| (key.as_str(), value)).collect();
        while let Some((key, value)) = pending.pop() {
            match value {
                toml::Value::Table(table) => pending.extend(table.iter().map(|(key, value)| (key.as_str(), value))),
                toml::Value::Array(items) => pending.extend(items.iter().map(|item| (key, item))),
                toml::Value::String(written) if key == "foto" && written.contains('.') => {
                    self.read_by(file, written, &name)
                }
                toml::Value::String(written) if locate_file(self.db, file, written).is_some() => {
                    self.read_by(file, written, &name)
                }
                _ => {}
            }
        }
    }

    fn module(&mut self, file: File) {
        for (at, need) in python::needs(file.text(self.db)) {
            let place = self.place(file, at);
            match need {
                Need::Module { dotted, members } => self.import(file, &dotted, &members, &place),
                Need::Path { written, may_be_folder } => {
                    // Code may start from its own folder, or from the one in which the film is made.
                    let counts = |(path, kind): (std::path::PathBuf, _)| {
                        kind == EntryKind::File
                            || (may_be_folder && path.starts_with(&self.found.root) && path != self.found.root)
                    };
                    match [file, self.pliego]
                        .into_iter()
                        .find(|&from| locate(self.db, from, &written).is_some_and(counts))
                    {
                        Some(from) => self.read_by(from, &written, &place),
                        None if python::is_of_one_machine(&written) => {
                            let remedy = both!(
                                "es de otra máquina: copia el archivo al proyecto y escribe su ruta relativa",
                                "it is another machine's: copy the file into the project, and write its relative path",
                            );
                            self.stray(&place, &written, remedy);
                        }
                        None => {}
                    }
                }
            }
        }
    }

    fn read_by(&mut self, from: File, written: &str, place: &str) {
        let why = both!("lo lee el bestiario ({place})", "read by the bestiary ({place})");
        match self.reach(from, written, place) {
            Some((path, EntryKind::File)) => self.carry(&path, why),
            Some((path, EntryKind::Folder)) => self.carry_all(&path, FOLDER_DEPTH, &why, |_| true),
            None => {}
        }
    }

    /// `import a.b` runs `a/__init__.py` and then `a/b.py`, and `from a import b` may do the same.
    fn import(&mut self, file: File, dotted: &str, members: &[String], place: &str) {
        let name = dotted.trim_start_matches('.');
        let dots = dotted.len() - name.len();
        let (mut folder, mut candidates) = ("../".repeat(dots.saturating_sub(1)), Vec::new());
        for step in name.split('.').filter(|step| !step.is_empty()) {
            candidates.extend(modules_named(&folder, step));
            folder += &format!("{step}/");
        }
        candidates.extend((name.is_empty()).then(|| format!("{folder}__init__.py")));
        candidates.extend(members.iter().flat_map(|member| modules_named(&folder, member)));
        let starts = if dots == 0 { &[file, self.pliego][..] } else { &[file] };
        let is_there = |from: File, written: &str| locate_file(self.db, from, written).is_some();
        let Some(&from) = starts.iter().find(|&&from| candidates.iter().any(|written| is_there(from, written))) else {
            let package = name.split('.').next().unwrap_or(name);
            if dots == 0 {
                self.require(package, both!("módulo de Python", "Python module"), place);
            } else {
                self.stray(
                    place,
                    dotted,
                    both!("ese módulo no está en el proyecto", "that module is not in the project"),
                );
            }
            return;
        };
        candidates.retain(|written| is_there(from, written));
        for written in candidates {
            if let Some((path, _)) = self.reach(from, &written, place) {
                self.carry_piece(&path, imported_by(place));
            }
        }
    }
}

fn modules_named(folder: &str, name: &str) -> [String; 2] {
    [format!("{folder}{name}/__init__.py"), format!("{folder}{name}.py")]
}

fn imported_by(place: &str) -> Both {
    both!("lo importa el bestiario ({place})", "imported by the bestiary ({place})")
}
