//! Cues, effects and ambiences against the folders in force (§8.2).

use retablo_base::{Db, Diagnostic, File, Fix, Folder, Locale};

use super::report::{Name, fault, guessing, listing};
use crate::project::files::locate_file;
use crate::project::{Sounds, sound_stem, sounds_in};
use crate::syntax::{ItemKind, Kind, Line, Role};
use crate::text::{file_name, normalize, say};

#[derive(Debug, PartialEq)]
pub struct SoundUse {
    pub name: Name,
    kind: SoundKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SoundKind {
    Cue,
    /// The preamble's `MÚSICA`, which is a song's path if it is no cue (§5.2).
    CueOrSong,
    Effect,
    Ambience,
}

/// `None` where no line declares the folder, and `Some(None)` where it is not there.
#[derive(Clone, Copy, Default)]
pub struct Folders<'db> {
    band: Option<Option<(Folder, &'db Sounds)>>,
    effects: Option<Option<(Folder, &'db Sounds)>>,
}

impl SoundUse {
    pub fn all(line: &Line, item: ItemKind) -> Vec<Self> {
        let (role, kind) = match line.kind() {
            _ if line.faulty => return Vec::new(),
            Kind::Music if item == ItemKind::Preamble => (Role::Cue, SoundKind::CueOrSong),
            Kind::Music | Kind::Event => (Role::Cue, SoundKind::Cue),
            Kind::Sound | Kind::Jingle => (Role::Sound, SoundKind::Effect),
            Kind::Ambience | Kind::Bed => (Role::Sound, SoundKind::Ambience),
            _ => return Vec::new(),
        };
        line.body.all(role).map(|part| Self { name: part.into(), kind }).collect()
    }

    fn is_music(&self) -> bool {
        matches!(self.kind, SoundKind::Cue | SoundKind::CueOrSong)
    }
}

impl<'db> Folders<'db> {
    pub fn set_band(&mut self, db: &'db dyn Db, folder: Option<Folder>) {
        self.band = Some(folder.map(|folder| (folder, sounds_in(db, folder))));
    }

    pub fn set_effects(&mut self, db: &'db dyn Db, folder: Option<Folder>) {
        self.effects = Some(folder.map(|folder| (folder, sounds_in(db, folder))));
    }

    /// The folder that holds a sound.
    pub fn find(&self, sound: &SoundUse) -> Option<Folder> {
        self.searched(sound).find(|(_, sounds)| sounds.find(&sound.name.key).is_some()).map(|(folder, _)| folder)
    }

    fn searched(&self, sound: &SoundUse) -> impl Iterator<Item = (Folder, &'db Sounds)> + use<'db> {
        [self.effects.filter(|_| !sound.is_music()), self.band].into_iter().flatten().flatten()
    }

    /// What to say of a sound that [`Self::find`] does not find. A song that exists is fine.
    pub fn missing(&self, db: &dyn Db, pliego: File, sound: &SoundUse, guess: bool) -> Option<Diagnostic> {
        let (locale, name, text) = (db.locale(), &sound.name, &sound.name.text);
        let (code, message) = match sound.kind {
            SoundKind::CueOrSong if locate_file(db, pliego, text).is_some() => return None,
            SoundKind::CueOrSong => (
                "W199",
                say!(
                    locale,
                    "«{text}» no es un cue de BANDA ni el archivo de una canción",
                    "«{text}» is neither a cue of BANDA nor a song's file"
                ),
            ),
            SoundKind::Cue => {
                ("E040", say!(locale, "el cue «{text}» no está en BANDA", "the cue «{text}» is not in BANDA"))
            }
            SoundKind::Effect => (
                "E041",
                say!(
                    locale,
                    "el sonido «{text}» no está en EFECTOS ni en BANDA",
                    "the sound «{text}» is in neither EFECTOS nor BANDA"
                ),
            ),
            SoundKind::Ambience => (
                "E042",
                say!(
                    locale,
                    "el ambiente «{text}» no está en EFECTOS ni en BANDA",
                    "the ambience «{text}» is in neither EFECTOS nor BANDA"
                ),
            ),
        };
        let diagnostic = fault(code, name.range, message, self.help(locale, sound));
        let bare = normalize(sound_stem(file_name(text)).unwrap_or(file_name(text)));
        if let Some(file) = self.searched(sound).find_map(|(_, sounds)| sounds.find(&bare)) {
            let stem = &file.stem;
            let written = if name.quoted { format!("«{stem}»") } else { stem.clone() };
            let title = say!(locale, "Cambiar por «{stem}»", "Change to «{stem}»");
            return Some(diagnostic.with_fix(Fix::replace(title, name.range, written).certain_if(true)));
        }
        let is_found = |layer: &str| self.searched(sound).any(|(_, sounds)| sounds.find(&normalize(layer)).is_some());
        if sound.kind == SoundKind::Ambience && text.split(',').all(is_found) {
            let layers: Vec<&str> = text.split(',').map(str::trim).collect();
            let title = say!(locale, "Separar las capas con `·`", "Part the layers with `·`");
            return Some(diagnostic.with_fix(Fix::replace(title, name.range, layers.join(" · "))));
        }
        let mut diagnostic = guessing(
            diagnostic,
            locale,
            name,
            self.searched(sound).filter(|_| guess).flat_map(|(_, sounds)| sounds.stems()),
        );
        // Cues are numbered, so a near one is more likely another cue than the one that was meant.
        if text.contains(|c: char| c.is_ascii_digit()) {
            diagnostic.fixes.iter_mut().for_each(|fix| fix.certain = false);
        }
        Some(diagnostic)
    }

    fn help(&self, locale: Locale, sound: &SoundUse) -> String {
        let (keyword, example, folder) =
            if sound.is_music() { ("BANDA", "banda", self.band) } else { ("EFECTOS", "efectos", self.effects) };
        match folder.map(|folder| folder.map(|(_, sounds)| listing(sounds.stems()))) {
            None => say!(
                locale,
                "El pliego no declara esa carpeta. Añade al preámbulo `{keyword} sonido/{example}` y deja ahí el archivo.",
                "The pliego does not declare that folder. Add `{keyword} sonido/{example}` to the preamble and put the file there.",
            ),
            Some(None) => say!(
                locale,
                "La carpeta de {keyword} no existe: créala o corrige su ruta.",
                "The folder of {keyword} does not exist: create it or mend its path."
            ),
            Some(Some(stems)) if stems.is_empty() => say!(
                locale,
                "La carpeta de {keyword} no tiene sonidos. Deja ahí un WAV, FLAC, MP3, Ogg o M4A con ese nombre.",
                "The folder of {keyword} has no sounds. Put a WAV, FLAC, MP3, Ogg or M4A of that name there.",
            ),
            Some(Some(stems)) => say!(
                locale,
                "Un sonido se llama como su archivo, sin carpeta ni extensión. En {keyword} hay: {stems}.",
                "A sound is named as its file, without folder or extension. {keyword} has: {stems}.",
            ),
        }
    }
}
