//! Everything that a reader must know before it writes (§14.2, §20).

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use retablo_base::{Cancel, Diagnostic, Halt, Locale, Section, Severity, limits, say};
use retablo_mesa::text::nfc;

use super::digest::{Fingerprint, Measuring};
use super::manifest::{self, MANIFEST, Manifest};
use super::{sections, sidecar};
use crate::archive::{Archive, Flaw, MOST_ENTRIES, Member};
use crate::findings::TOO_LARGE;
use crate::names;
use crate::wording::{fault, quoted, size};

/// retablo's own warning, since the standard allows such a name.
const NOT_FOR_WINDOWS: &str = "PACK-001";

pub struct Examined {
    pub diagnostics: Vec<Diagnostic>,
    /// What its manifest says, true or not.
    pub sections: Vec<Section>,
    /// `None` if it has any error.
    pub verified: Option<Verified>,
}

/// A package that had no error, and what it held then.
pub struct Verified {
    pub(super) path: PathBuf,
    pub(super) pliego: String,
    /// By their paths, the manifest included.
    pub(super) files: HashMap<String, Fingerprint>,
    pub(super) folders: Vec<String>,
    /// The versions that it was made with, if they are not this program's.
    pub other_maker: Option<String>,
}

struct Examiner<'a> {
    archive: Archive<BufReader<File>>,
    /// The files whose paths are safe, by those paths in NFC.
    files: HashMap<String, &'a Member>,
    /// The names of the others, of which nothing more is said.
    refused: HashSet<&'a str>,
    /// The keys of the files that the manifest declares, whether they are there or not.
    declared: HashSet<String>,
    sound: HashMap<String, Fingerprint>,
    diagnostics: Vec<Diagnostic>,
    locale: Locale,
    cancel: &'a Cancel,
}

pub fn examine(path: &Path, locale: Locale, cancel: &Cancel) -> Result<Examined, Halt> {
    let failed = |diagnostics| Examined { diagnostics, sections: Vec::new(), verified: None };
    let (members, archive) = match Archive::open(path).and_then(|archive| Ok((archive.members()?, archive))) {
        Ok(opened) => opened,
        Err(flaw) => {
            let reason = reason(flaw, locale)?;
            let message =
                say!(locale, "no se puede abrir como ZIP: {reason}", "it cannot be opened as a ZIP: {reason}");
            return Ok(failed(vec![fault("P001", locale, message)]));
        }
    };
    let mut examiner = Examiner::new(archive, &members, locale, cancel);
    let Some(manifest) = examiner.manifest()? else { return Ok(failed(examiner.diagnostics)) };
    examiner.names(&members);
    examiner.diagnostics.extend(manifest.gaps(locale));
    examiner.contents(&manifest, &members)?;
    let pliego = manifest.pliego().and_then(|pliego| examiner.pliego(pliego));
    examiner.recordings(manifest.pliego())?;
    let Examiner { diagnostics, sound, .. } = examiner;
    let verified = pliego.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)).map(|pliego| Verified {
        path: path.to_owned(),
        pliego,
        files: sound,
        folders: members.iter().filter(|member| member.is_folder).flat_map(|member| member.path.clone()).collect(),
        other_maker: manifest.other_maker(),
    });
    Ok(Examined { diagnostics, sections: sections::of(&manifest, locale), verified })
}

impl<'a> Examiner<'a> {
    fn new(archive: Archive<BufReader<File>>, members: &'a [Member], locale: Locale, cancel: &'a Cancel) -> Self {
        let (mut files, mut refused, mut messages) = (HashMap::new(), HashSet::new(), Vec::new());
        for member in members {
            match &member.path {
                Ok(_) if member.is_folder => {}
                Ok(path) => _ = files.insert(nfc(path), member),
                Err(danger) => {
                    refused.insert(member.written.as_str());
                    messages.push(format!("{} {}", quoted(&member.written), danger.describe(locale)));
                }
            }
        }
        if archive.has_twins() {
            messages.push(say!(
                locale,
                "dos entradas del ZIP tienen el mismo nombre",
                "two entries of the ZIP have the same name"
            ));
        }
        let diagnostics = messages.into_iter().map(|message| fault("P004", locale, message)).collect();
        Self { archive, files, refused, declared: HashSet::new(), sound: HashMap::new(), diagnostics, locale, cancel }
    }

    fn report(&mut self, code: &'static str, message: String) {
        self.diagnostics.push(fault(code, self.locale, message));
    }

    fn warn(&mut self, code: &'static str, message: String) {
        self.diagnostics.push(Diagnostic { severity: Severity::Warning, ..fault(code, self.locale, message) });
    }

    fn names(&mut self, members: &[Member]) {
        for path in members.iter().flat_map(|member| &member.path) {
            if let Some(danger) = names::on_windows(path) {
                self.warn(NOT_FOR_WINDOWS, format!("{} {}", quoted(path), danger.describe(self.locale)));
            }
        }
    }

    fn manifest(&mut self) -> Result<Option<Manifest>, Halt> {
        let locale = self.locale;
        let read = self.files.get(MANIFEST).map(|member| self.archive.read(member, limits::SOURCE_BYTES, self.cancel));
        let message = match read {
            Some(Ok(bytes)) => {
                self.sound.insert(MANIFEST.to_owned(), Fingerprint::of(&bytes));
                return Ok(Manifest::read(&bytes, locale).map_err(|error| self.diagnostics.push(*error)).ok());
            }
            Some(Err(flaw)) => {
                let reason = reason(flaw, locale)?;
                say!(locale, "no se puede leer {MANIFEST}: {reason}", "cannot read {MANIFEST}: {reason}")
            }
            None => match self.files.keys().filter(|path| path.ends_with(MANIFEST)).min().map(|path| quoted(path)) {
                Some(path) => say!(
                    locale,
                    "el manifiesto no está en la raíz, sino en {path}",
                    "the manifest is not at the root, but at {path}"
                ),
                None => say!(locale, "falta {MANIFEST}", "{MANIFEST} is missing"),
            },
        };
        self.report("P002", message);
        Ok(None)
    }

    /// Holds the manifest's list against the archive's, and then each file against its fingerprint.
    fn contents(&mut self, manifest: &Manifest, members: &[Member]) -> Result<(), Halt> {
        let (locale, fits) = (self.locale, self.fits(members));
        let Some(files) = manifest.files() else { return Ok(()) };
        for file in files {
            let (name, key) = (quoted(file.path), names::safe(file.path).map(|path| nfc(&path)));
            self.declared.extend(key.clone());
            match key.map(|key| self.files.get(&key).copied()) {
                _ if self.refused.contains(file.path) => {}
                Err(danger) => self.report("P004", format!("{name} {}", danger.describe(locale))),
                Ok(None) => self.report(
                    "P005",
                    say!(locale, "falta {name}, que el manifiesto declara", "{name} is declared, but missing"),
                ),
                Ok(Some(member)) => file.fingerprint.map_or(Ok(()), |declared| self.compare(member, declared, fits))?,
            }
        }
        let is_undeclared = |key: &&String| *key != MANIFEST && !self.declared.contains(*key);
        let mut undeclared: Vec<String> = self.files.keys().filter(is_undeclared).map(|key| quoted(key)).collect();
        undeclared.sort();
        for name in undeclared {
            self.report(
                "P006",
                say!(locale, "el manifiesto no declara {name}", "the manifest does not declare {name}"),
            );
        }
        Ok(())
    }

    fn fits(&mut self, members: &[Member]) -> bool {
        let total = members.iter().map(|member| member.bytes).fold(0, u64::saturating_add);
        if total > limits::UNPACKED_BYTES {
            let (total, limit) = (size(total, self.locale), limits::UNPACKED_BYTES >> 30);
            let message = say!(
                self.locale,
                "dice ocupar {total} desempaquetado, y el límite es de {limit} GiB",
                "it claims to unpack to {total}, and the limit is {limit} GiB",
            );
            self.report(TOO_LARGE, message);
        }
        total <= limits::UNPACKED_BYTES
    }

    /// The entry is unpacked only if the whole package `fits`, and both lists agree on its size.
    fn compare(&mut self, member: &Member, declared: Fingerprint, fits: bool) -> Result<(), Halt> {
        let (locale, name, real, said) = (self.locale, quoted(&member.written), member.bytes, declared.bytes);
        if real != said {
            let message = say!(
                locale,
                "{name} tiene {real} bytes, y el manifiesto dice {said}",
                "{name} has {real} bytes, and the manifest says {said}",
            );
            self.report("P005", message);
        } else if fits {
            let mut measuring = Measuring::new(io::sink());
            match self.archive.copy(member, &mut measuring, self.cancel).map(|()| measuring.finish()) {
                Ok(found) if found == declared => self.sound.extend(member.path.clone().map(|path| (path, found))),
                Ok(_) => self.report(
                    "P005",
                    say!(
                        locale,
                        "el SHA-256 de {name} no es el del manifiesto",
                        "the SHA-256 of {name} is not the manifest's"
                    ),
                ),
                Err(flaw) => {
                    let reason = reason(flaw, locale)?;
                    self.report(
                        "P005",
                        say!(locale, "no se puede leer {name}: {reason}", "cannot read {name}: {reason}"),
                    );
                }
            }
        }
        Ok(())
    }

    fn member(&self, written: &str) -> Option<&'a Member> {
        self.files.get(&nfc(&names::safe(written).ok()?)).copied()
    }

    /// Its path in the archive.
    fn pliego(&mut self, written: &str) -> Option<String> {
        let (locale, name) = (self.locale, quoted(written));
        let message = match self.member(written) {
            _ if !written.to_ascii_lowercase().ends_with(".mesa") => {
                say!(locale, "el pliego {name} no acaba en .mesa", "the pliego {name} does not end in .mesa")
            }
            Some(member) => return member.path.clone().ok(),
            None => say!(locale, "el pliego {name} no está en el paquete", "the pliego {name} is not in the package"),
        };
        self.report("P008", message);
        None
    }

    /// A pliego finds its sidecar and its recordings in any letter case, so they are sought that way here.
    fn recordings(&mut self, pliego: Option<&str>) -> Result<(), Halt> {
        let Some(sidecar) = pliego.and_then(|pliego| names::safe(&sidecar::name_for(pliego)).ok()) else {
            return Ok(());
        };
        let folded = names::folded(&sidecar);
        let Some((_, &member)) = self.files.iter().find(|(key, _)| names::folded(key) == folded) else { return Ok(()) };
        let json = match self.archive.read(member, limits::SOURCE_BYTES, self.cancel) {
            Ok(bytes) => manifest::parse(&bytes).ok(),
            Err(Flaw::Halt(halt)) => return Err(halt),
            Err(_) => None,
        };
        let Some(mut json) = json else {
            // One that is not what the manifest declares has been told already.
            if member.path.as_ref().is_ok_and(|path| self.sound.contains_key(path)) {
                let name = quoted(&sidecar);
                let message = say!(
                    self.locale,
                    "{name} no se puede leer como JSON, y sus grabaciones quedan sin comprobar",
                    "{name} cannot be read as JSON, so its recordings are not checked",
                );
                self.warn("P007", message);
            }
            return Ok(());
        };
        let known: HashSet<String> = self.files.keys().chain(&self.declared).map(|key| names::folded(key)).collect();
        sidecar::retain_recordings(&mut json, |beat, written| {
            if !sidecar::resolve(&sidecar, written).is_some_and(|path| known.contains(&names::folded(&path))) {
                let (locale, beat, name) = (self.locale, quoted(beat), quoted(written));
                let message = if sidecar::is_absolute(written) {
                    say!(
                        locale,
                        "la grabación de {beat} tiene una ruta absoluta: {name}",
                        "the recording of {beat} has an absolute path: {name}"
                    )
                } else {
                    say!(
                        locale,
                        "la grabación de {beat} no está en el paquete: {name}",
                        "the recording of {beat} is not in the package: {name}"
                    )
                };
                self.report("P007", message);
            }
            true
        });
        Ok(())
    }
}

fn reason(flaw: Flaw, locale: Locale) -> Result<String, Halt> {
    Ok(match flaw {
        Flaw::Damaged => {
            say!(locale, "está cortado o dañado, o es otra cosa", "it is cut short or damaged, or is something else")
        }
        Flaw::Overlapping => say!(locale, "sus entradas se solapan", "its entries overlap"),
        Flaw::Encrypted => say!(locale, "está cifrado con contraseña", "it is encrypted with a password"),
        Flaw::UnknownMethod => {
            say!(locale, "su compresión no es deflate, bzip2 ni LZMA", "its compression is not deflate, bzip2 or LZMA")
        }
        Flaw::TooMany => say!(locale, "tiene más de {MOST_ENTRIES} entradas", "it has over {MOST_ENTRIES} entries"),
        Flaw::TooLarge(limit) => {
            let limit = size(limit, locale);
            say!(locale, "pide más de {limit} de memoria", "it asks for over {limit} of memory")
        }
        Flaw::WrongSize => {
            say!(locale, "no tiene el tamaño que el ZIP dice", "it has not the size that the ZIP states")
        }
        Flaw::Halt(halt) => return Err(halt),
    })
}
