//! Every file that a pliego reads, and why (§14.1). They are found by reading, and nothing is run.

mod pieces;
mod python;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use retablo_base::{Db, EntryKind, File, Language, Locale, TextSize};

pub use super::files::locate_file;
use super::files::{entries, locate, text_file, way};
use super::{imported_lines, is_bestiary_file, sidecar_name, sound_stem};
use crate::ir::{CastMember, script};
use crate::syntax::{Kind, Line, Role, outline, parse};
use crate::text::nfc;

/// The epoch of a pliego that declares none, which is the newest.
pub const EPOCH: u32 = 2;
/// How far down a whole folder is carried. A link can make a folder hold itself.
const FOLDER_DEPTH: usize = 6;

/// A phrase in Spanish and in English. A manifest keeps the first, whichever the packer reads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Both(pub String, pub String);

/// `both!("falta {x}", "{x} is missing")`.
#[macro_export]
macro_rules! both {
    ($spanish:literal, $english:literal $(,)?) => {
        $crate::tools::belongings::Both(format!($spanish), format!($english))
    };
}

#[derive(Debug, Default)]
pub struct Belongings {
    /// The pliego's folder.
    pub root: PathBuf,
    pub title: Option<String>,
    pub epoch: u32,
    pub cast: Vec<CastMember>,
    /// Those inside the root, each with the first reason that was found for it.
    pub files: BTreeMap<PathBuf, Both>,
    /// Those that a line names, and that must exist though they be empty.
    pub folders: BTreeSet<PathBuf>,
    pub sidecar: Option<PathBuf>,
    /// What `LETRA` names, with its path if it is in the project.
    pub fonts: BTreeMap<String, Option<PathBuf>>,
    /// What the installation must have, by name, with why and where it is first asked for.
    pub external: BTreeMap<String, (Both, String)>,
    pub strays: Vec<Stray>,
}

/// A path that would lead nowhere on another machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stray {
    /// A file of the project, and its line if that is known.
    pub place: String,
    pub written: String,
    pub remedy: Both,
}

/// `props` is the language of the `.ips` pieces, which alone knows what they import.
pub fn belongings(db: &dyn Db, pliego: File, props: &dyn Language) -> Belongings {
    let (path, script) = (pliego.path(db), script(db, pliego));
    let (root, title, cast) = (path.parent().unwrap_or(path).to_owned(), script.title.clone(), script.cast.clone());
    let found = Belongings { root, title, cast, epoch: EPOCH, ..Belongings::default() };
    let mut finder = Finder { db, pliego, props, found, unread: Vec::new(), read: BTreeSet::new() };
    finder.carry(path, both!("el pliego", "the pliego"));
    for placed in &outline(db, pliego).items {
        for line in &parse(db, placed.item).lines {
            finder.line(line, &finder.place(pliego, placed.start + line.range.start()));
        }
    }
    finder.companions();
    while let Some(piece) = finder.unread.pop() {
        finder.piece(piece);
    }
    finder.found
}

pub fn is_sound(path: &Path) -> bool {
    path.file_name().is_some_and(|name| sound_stem(&name.to_string_lossy()).is_some())
}

struct Finder<'a> {
    db: &'a dyn Db,
    pliego: File,
    props: &'a dyn Language,
    found: Belongings,
    /// The bestiary's files that have yet to be searched, and all that ever had to be.
    unread: Vec<File>,
    read: BTreeSet<PathBuf>,
}

impl Finder<'_> {
    fn line(&mut self, line: &Line, place: &str) {
        let (db, kind) = (self.db, line.kind());
        if let Some(epoch) = line.body.part(Role::Epoch).and_then(|epoch| epoch.number()) {
            self.found.epoch = epoch as u32;
        }
        for part in line.parts() {
            let written = part.value.as_str();
            let is_there = || locate_file(db, self.pliego, written).is_some();
            let is_song = part.role == Role::Cue && (sound_stem(written).is_some() || is_there());
            let is_bare = !written.contains(['/', '\\', '.']);
            match kind {
                _ if part.role != Role::Path && !is_song => {}
                Kind::Font if is_bare && locate(db, self.pliego, written).is_none() => {
                    self.found.fonts.insert(written.to_owned(), None);
                }
                Kind::Photo | Kind::Video | Kind::Puppet if is_bare && !is_there() => {
                    self.require(written, both!("clave del archivo de imágenes", "key of the picture archive"), place);
                }
                _ => self.named(line, written, place),
            }
        }
    }

    fn named(&mut self, line: &Line, written: &str, place: &str) {
        let (db, kind) = (self.db, line.kind());
        let Some((path, entry)) = self.reach(self.pliego, written, place) else { return };
        let (why, is_folder) = (reason(kind, place), entry == EntryKind::Folder);
        let is_bestiary = kind == Kind::Bestiary
            || (kind == Kind::Import && line.body.has("bestiario") && (is_folder || is_bestiary_file(written)));
        self.found.folders.extend(is_folder.then(|| path.clone()));
        match kind {
            _ if is_bestiary => self.bestiary(&path, is_folder, &reason(Kind::Bestiary, place)),
            // All of them, since the foley and the transitions take sounds that no line names.
            Kind::Band | Kind::Effects if is_folder => {
                self.carry_all(&path, 1, &why, |name| sound_stem(name).is_some())
            }
            Kind::Font | Kind::Score if is_folder => self.carry_all(&path, FOLDER_DEPTH, &why, |_| true),
            _ if is_folder => {}
            _ => self.carry(&path, why),
        }
        if kind == Kind::Font {
            self.found.fonts.insert(written.to_owned(), Some(path));
        } else if kind == Kind::Import && !is_bestiary {
            let section = text_file(db, self.pliego, written);
            for imported in imported_lines(db, self.pliego, &line.body).iter().filter(|it| it.kind() != Kind::Import) {
                self.line(imported, &self.place(section, imported.range.start()));
            }
        }
    }

    /// What goes with a pliego by its name alone.
    fn companions(&mut self) {
        let path = self.pliego.path(self.db);
        self.found.sidecar = locate_file(self.db, self.pliego, &sidecar_name(path));
        if let Some(sidecar) = self.found.sidecar.clone() {
            self.carry(&sidecar, both!("los tiempos de la voz", "the voice's timings"));
        }
        // The standard does not name the lock of the chosen láminas, so it is known by its ending.
        let stem = format!("{}.", nfc(&path.file_stem().unwrap_or_default().to_string_lossy()));
        let is_lock = |name: &str| {
            let rest = nfc(name).strip_prefix(&stem).map(str::to_owned);
            rest.is_some_and(|rest| rest.split('.').any(|word| matches!(word, "lock" | "cerrojo")))
        };
        self.carry_all(&self.found.root.clone(), 1, &both!("el cerrojo de las láminas", "the láminas' lock"), is_lock);
    }

    /// Where a path written in `from` leads, if that is inside the project. Whatever is amiss with it is noted.
    fn reach(&mut self, from: File, written: &str, place: &str) -> Option<(PathBuf, EntryKind)> {
        let Some((path, kind)) = locate(self.db, from, written) else {
            self.stray(
                place,
                written,
                both!("no existe: ponlo ahí, o corrige la ruta", "it does not exist: put it there, or mend the path"),
            );
            return None;
        };
        if !path.starts_with(&self.found.root) {
            let remedy = both!(
                "está fuera de la carpeta del pliego: cópialo dentro y escribe su ruta relativa",
                "it is outside the pliego's folder: copy it in, and write its relative path",
            );
            self.stray(place, written, remedy);
            return None;
        }
        let folder = from.path(self.db).parent()?;
        if leaves(written, folder.strip_prefix(&self.found.root).map_or(0, |inside| inside.iter().count())) {
            let way = nfc(&way(folder, &path));
            self.stray(
                place,
                written,
                both!(
                    "la ruta solo vale en esta máquina: escribe `{way}`",
                    "the path holds only on this machine: write `{way}`"
                ),
            );
        }
        Some((path, kind))
    }

    fn carry(&mut self, path: &Path, why: Both) {
        self.found.files.entry(path.to_owned()).or_insert(why);
    }

    /// The files that `is_wanted` names, to a depth.
    fn carry_all(&mut self, folder: &Path, depth: usize, why: &Both, is_wanted: impl Fn(&str) -> bool) {
        let mut pending = vec![(folder.to_owned(), 1)];
        while let Some((folder, level)) = pending.pop() {
            for entry in entries(self.db, &folder).iter().filter(|entry| !is_private(&entry.name)) {
                match entry.kind {
                    EntryKind::File if is_wanted(&entry.name) => self.carry(&folder.join(&entry.name), why.clone()),
                    EntryKind::Folder if level < depth => pending.push((folder.join(&entry.name), level + 1)),
                    _ => {}
                }
            }
        }
    }

    fn require(&mut self, name: &str, why: Both, place: &str) {
        self.found.external.entry(name.to_owned()).or_insert((why, place.to_owned()));
    }

    fn stray(&mut self, place: &str, written: &str, remedy: Both) {
        self.found.strays.push(Stray { place: place.to_owned(), written: written.to_owned(), remedy });
    }

    fn name(&self, file: File) -> String {
        nfc(&way(&self.found.root, file.path(self.db)))
    }

    fn place(&self, file: File, at: TextSize) -> String {
        format!("{}:{}", self.name(file), file.line_number(self.db, at))
    }
}

impl Both {
    pub fn get(&self, locale: Locale) -> &str {
        locale.pick(&self.0, &self.1)
    }
}

/// What never travels: hidden files, other packages, and what a system or Python leaves in a folder.
fn is_private(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let litter = ["__pycache__", "__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini"];
    name.starts_with('.') || name.ends_with(".mesapack") || litter.contains(&name.as_str())
}

/// Whether a path written so many folders below the root is absolute, or passes above the root on its way.
fn leaves(written: &str, depth: usize) -> bool {
    let step = |depth: usize, name| match name {
        ".." => depth.checked_sub(1),
        "" | "." => Some(depth),
        _ => Some(depth + 1),
    };
    Path::new(written).has_root() || written.split(['/', '\\']).try_fold(depth, step).is_none()
}

fn reason(kind: Kind, place: &str) -> Both {
    let (spanish, english) = match kind {
        Kind::Import => ("sección importada", "imported section"),
        Kind::Bestiary => ("bestiario", "bestiary"),
        Kind::Band => ("música de BANDA", "music of BANDA"),
        Kind::Effects => ("sonido de EFECTOS", "sound of EFECTOS"),
        Kind::Photo => ("fotografía", "photograph"),
        Kind::Puppet => ("foto de una marioneta", "a puppet's photograph"),
        Kind::Video => ("clip de vídeo", "video clip"),
        Kind::Font => ("tipografía", "typeface"),
        Kind::Score => ("partitura", "score"),
        _ => ("canción", "song"),
    };
    both!("{spanish} ({place})", "{english} ({place})")
}
