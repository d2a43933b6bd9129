//! Cues, effects and ambiences against the folders in force (§8.2).

use retablo_base::{Db, Diagnostic, File, Fix, Folder, Locale};

use super::report::{MOST_GUESSED, Name, Report, fault, guessing, listing};
use crate::project::files::locate_file;
use crate::project::{Sounds, sound_folder, sound_stem, sounds_in};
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
    /// What the picture listens to, where it is no `PISTA` (§8.4).
    Track,
}

/// Tells of the sounds that are not found. A folder that is lacking is one fault, told once a code.
#[derive(Default)]
pub struct Missing {
    told: usize,
    folderless: Vec<SoundKind>,
}

impl Missing {
    pub fn tell(&mut self, db: &dyn Db, pliego: File, folders: &Folders<'_>, sound: &SoundUse, report: &mut Report) {
        let folder = folders.own(sound);
        // The folder's own line says that it is not there, and only an error adds to that.
        if matches!((folder, sound.kind), (Some(None), SoundKind::CueOrSong | SoundKind::Track))
            && !sound.name.text.contains('.')
        {
            return;
        }
        if folder.flatten().is_none() && sound.kind != SoundKind::CueOrSong {
            if self.folderless.contains(&sound.kind) {
                return;
            }
            self.folderless.push(sound.kind);
        }
        self.told += 1;
        let Some(missing) = folders.missing(db, pliego, sound, self.told <= MOST_GUESSED) else { return };
        let declaration = folder.is_none().then(|| declaration(db, pliego, sound)).flatten();
        let fix = declaration.map(|line| report.declare(&line));
        report.diagnostics.push(missing.shifted(report.start).with_fixes(fix));
    }
}

/// The line that declares a folder of a usual name, if it holds the sound.
fn declaration(db: &dyn Db, pliego: File, sound: &SoundUse) -> Option<String> {
    let (keyword, name) = sound.folder_names();
    let holds = |path: &String| {
        sound_folder(db, pliego, path).is_some_and(|folder| sounds_in(db, folder).find(&sound.name.key).is_some())
    };
    let usual = [format!("sonido/{name}"), name.to_owned(), "sonido".to_owned()];
    usual.into_iter().find(holds).map(|path| format!("{keyword} {path}"))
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
            Kind::Listening | Kind::Spectrogram | Kind::Intensity => (Role::Sound, SoundKind::Track),
            _ => return Vec::new(),
        };
        line.body.all(role).map(|part| Self { name: part.into(), kind }).collect()
    }

    /// Its name, less any folder or extension that was written by mistake.
    fn stem(&self) -> &str {
        let name = file_name(&self.name.text);
        sound_stem(name).unwrap_or(name)
    }

    /// The keyword of the folder that it belongs in, and that folder's usual name.
    fn folder_names(&self) -> (&'static str, &'static str) {
        if self.is_music() { ("BANDA", "banda") } else { ("EFECTOS", "efectos") }
    }

    pub fn is_music(&self) -> bool {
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

    fn own(&self, sound: &SoundUse) -> Option<Option<(Folder, &'db Sounds)>> {
        if sound.is_music() { self.band } else { self.effects }
    }

    fn searched(&self, sound: &SoundUse) -> impl Iterator<Item = (Folder, &'db Sounds)> + use<'db> {
        [self.effects.filter(|_| !sound.is_music()), self.band].into_iter().flatten().flatten()
    }

    /// What to say of a sound that [`Self::find`] does not find. A song that exists is fine.
    fn missing(&self, db: &dyn Db, pliego: File, sound: &SoundUse, guess: bool) -> Option<Diagnostic> {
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
            SoundKind::Track => (
                "W199",
                say!(
                    locale,
                    "«{text}» no es una pista, como `la voz` o `la música`, ni un sonido del proyecto",
                    "«{text}» is neither a track, such as `la voz` or `la música`, nor a sound of the project"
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
        let bare = normalize(sound.stem());
        if let Some(file) = self.searched(sound).find_map(|(_, sounds)| sounds.find(&bare)) {
            return Some(diagnostic.with_fix(name.changed_to(locale, &file.stem).certain_if(true)));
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
        let ((keyword, example), folder, text) = (sound.folder_names(), self.own(sound), sound.stem());
        if self.effects.flatten().is_some_and(|(_, sounds)| sounds.find(&sound.name.key).is_some()) {
            return say!(
                locale,
                "Está en EFECTOS, y la música solo se busca en BANDA. Mueve el archivo allí, o úsalo como `AMBIENTE {text}`.",
                "It is in EFECTOS, and music is looked for only in BANDA. Move the file there, or use it as `AMBIENTE {text}`.",
            );
        }
        let line = if keyword == "BANDA" { "MÚSICA vals" } else { "sonido: timbre" };
        match folder.map(|folder| folder.map(|(_, sounds)| listing(sounds.stems()))) {
            None => say!(
                locale,
                "El pliego no declara esa carpeta. Añade al preámbulo `{keyword} sonido/{example}` y deja ahí `{text}.wav`. Hasta entonces no se señalan los demás sonidos como este.",
                "The pliego does not declare that folder. Add `{keyword} sonido/{example}` to the preamble and put `{text}.wav` there. Until then, other sounds like this one are not flagged.",
            ),
            Some(None) => say!(
                locale,
                "La carpeta de {keyword} no existe: corrige su ruta, como en `{keyword} sonido/{example}`, o créala y deja en ella `{text}.wav`. Hasta entonces no se señalan los demás sonidos como este.",
                "The folder of {keyword} does not exist: mend its path, as in `{keyword} sonido/{example}`, or create it and put `{text}.wav` in it. Until then, other sounds like this one are not flagged."
            ),
            Some(Some(stems)) if stems.is_empty() => say!(
                locale,
                "La carpeta de {keyword} no tiene sonidos. Deja ahí un WAV, FLAC, MP3, Ogg o M4A con ese nombre: `{text}.wav`.",
                "The folder of {keyword} has no sounds. Put a WAV, FLAC, MP3, Ogg or M4A of that name there: `{text}.wav`.",
            ),
            Some(Some(stems)) => say!(
                locale,
                "Un sonido se llama como su archivo, sin carpeta ni extensión: `{line}`. Añade `{text}.wav` a {keyword}, o usa uno de los que hay: {stems}.",
                "A sound is named as its file, without folder or extension: `{line}`. Add `{text}.wav` to {keyword}, or use one that it has: {stems}.",
            ),
        }
    }
}
