//! What a package of a project would hold, under which names, and what cannot travel.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use retablo_base::{Db, File, Language, Locale, Section};
use retablo_mesa::both;
use retablo_mesa::ir::Side;
use retablo_mesa::text::{file_name, nfc};
use retablo_mesa::tools::belongings::{Belongings, Both, Stray, belongings, is_sound, locate_file};
use serde_json::{Value, json};

use super::digest::Fingerprint;
use super::manifest::{FORMAT, MAKER, MANIFEST, Manifest};
use super::{sections, sidecar};
use crate::names::{self, Danger, Taken};

/// Where the recordings from outside the project go.
const VOICES: &str = "_voz";

/// All that reading the project's sources tells.
pub struct Survey {
    pliego: PathBuf,
    found: Belongings,
    sidecar: Value,
    /// The file behind each path of the sidecar, if there is one.
    recordings: HashMap<String, PathBuf>,
}

pub struct Plan {
    pub(super) items: BTreeMap<String, Item>,
    /// Those that no file would bring about.
    pub(super) folders: Vec<String>,
    pliego: String,
    found: Belongings,
    /// How many takes were timed by each method.
    methods: BTreeMap<String, usize>,
    taken: Taken,
}

pub(super) struct Item {
    pub path: PathBuf,
    /// What travels in the file's place, if it had to be mended.
    pub mended: Option<Vec<u8>>,
    pub bytes: u64,
    why: Both,
}

impl Survey {
    /// `props` is the language of the `.ips` pieces.
    pub fn of(db: &dyn Db, pliego: File, props: &dyn Language) -> Self {
        let mut found = belongings(db, pliego, props);
        let text = found.sidecar.as_ref().map_or("", |path| db.file(path).text(db));
        let read = serde_json::from_str(text);
        if let Some(name) = found.sidecar.as_ref().filter(|_| read.is_err()).and_then(|path| inside(&found.root, path))
        {
            let remedy = both!(
                "no se puede leer, así que sus grabaciones no viajan: `mesa lee` dice por qué",
                "it cannot be read, so its recordings do not travel: `mesa lee` says why",
            );
            found.strays.push(Stray { place: name.clone(), written: name, remedy });
        }
        let (mut sidecar, mut recordings) = (read.unwrap_or_default(), HashMap::new());
        sidecar::retain_recordings(&mut sidecar, |_, written| {
            // A project that was moved has its recordings at the end of their old paths (§14.3).
            let tails = written.match_indices(['/', '\\']).map(|(slash, _)| &written[slash + 1..]);
            let mut tried = [written.as_str()].into_iter().chain(tails.filter(|_| sidecar::is_absolute(written)));
            recordings.extend(tried.find_map(|path| locate_file(db, pliego, path)).map(|path| (written.clone(), path)));
            true
        });
        Self { pliego: pliego.path(db).to_owned(), found, sidecar, recordings }
    }
}

impl Plan {
    /// Looks at each file on the disk, and opens none. The error names the one that failed.
    pub fn new(survey: Survey) -> Result<Self, (PathBuf, io::Error)> {
        let Survey { pliego, mut found, sidecar, recordings } = survey;
        let real_root = fs::canonicalize(&found.root).map_err(|error| (found.root.clone(), error))?;
        let (files, folders) = (std::mem::take(&mut found.files), std::mem::take(&mut found.folders));
        let mut methods = BTreeMap::new();
        for method in sidecar["beats"].as_object().into_iter().flatten().filter_map(|(_, take)| take["metodo"].as_str())
        {
            *methods.entry(method.to_owned()).or_default() += 1;
        }
        let (items, taken, name) =
            (BTreeMap::new(), Taken::default(), inside(&found.root, &pliego).unwrap_or_default());
        let mut plan = Self { items, folders: Vec::new(), pliego: name, found, methods, taken };
        plan.taken.claim(MANIFEST, false).expect("nothing is taken yet");
        // The pliego has the first claim on its name.
        for (path, why) in
            files.get_key_value(&pliego).into_iter().chain(files.iter().filter(|(path, _)| **path != pliego))
        {
            let name = inside(&plan.found.root, path).unwrap_or_default();
            let remedy = match fs::canonicalize(path) {
                Ok(real) if real.starts_with(&real_root) || *path == pliego => match plan.add(&name, path, why) {
                    // It travels all the same, since every other system can hold it.
                    Ok(()) => names::on_windows(&name).as_ref().map(renaming),
                    Err(remedy) => Some(remedy),
                },
                Ok(_) => Some(both!(
                    "es un enlace que sale de la carpeta del pliego: pon una copia en su lugar",
                    "it is a link that leaves the pliego's folder: put a copy in its place",
                )),
                Err(_) => Some(both!(
                    "es un enlace roto: pon el archivo en su lugar",
                    "it is a broken link: put the file in its place"
                )),
            };
            plan.found.strays.extend(remedy.map(|remedy| Stray { place: plan.pliego.clone(), written: name, remedy }));
        }
        plan.add_recordings(sidecar, &recordings, &real_root);
        for name in folders.iter().filter_map(|folder| names::safe(&inside(&plan.found.root, folder)?).ok()) {
            let is_implied = plan.items.keys().any(|file| file.starts_with(&format!("{name}/")));
            if !is_implied && plan.taken.claim(&name, true).is_ok() {
                plan.folders.push(name);
            }
        }
        Ok(plan)
    }

    /// Not if its own name could not be unpacked.
    pub fn has_its_pliego(&self) -> bool {
        self.items.contains_key(&self.pliego)
    }

    pub fn paths(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.items.values().map(|item| item.path.as_path())
    }

    pub fn bytes(&self) -> u64 {
        self.items.values().map(|item| item.bytes).sum()
    }

    pub fn stray_count(&self) -> usize {
        self.found.strays.len()
    }

    pub fn sections(&self, locale: Locale) -> Vec<Section> {
        sections::of(&Manifest { json: self.manifest(&HashMap::new(), locale) }, locale)
    }

    /// It has no date and nothing of the machine (§21), so one project always gives the same bytes.
    pub(super) fn manifest(&self, measured: &HashMap<&str, Fingerprint>, locale: Locale) -> Value {
        let Belongings { title, epoch, cast, fonts, external, strays, root, .. } = &self.found;
        let version = env!("CARGO_PKG_VERSION");
        let files = self.items.iter().map(|(name, Item { bytes, why, .. })| {
            let measured = measured.get(name.as_str());
            let (sha256, bytes) = (measured.map(|it| &it.sha256), measured.map_or(*bytes, |it| it.bytes));
            (name, json!({ "sha256": sha256, "bytes": bytes, "por": why.get(locale) }))
        });
        let cast = cast.iter().map(|member| {
            let side = member.side.map(|side| match side {
                Side::Left => "izquierda",
                Side::Right => "derecha",
                Side::Top | Side::Bottom | Side::Centre => "centro",
            });
            let voice = member.voice.map(|voice| voice.replace(' ', "_"));
            (&member.name, json!({ "voz": voice, "color": member.colour, "lado": side }))
        });
        let fonts = fonts.iter().map(|(name, path)| match path.as_ref().and_then(|path| inside(root, path)) {
            Some(path) => (name, json!({ "donde": "usuario", "ruta": path })),
            None => (name, json!({ "donde": "sistema" })),
        });
        let external =
            external.iter().map(|(name, (why, place))| json!({ "ruta": name, "por": why.get(locale), "donde": place }));
        let strays =
            strays.iter().map(|it| json!({ "donde": it.place, "ruta": it.written, "arreglo": it.remedy.get(locale) }));
        let mut manifest = json!({
            "formato": FORMAT,
            "pliego": self.pliego,
            "titulo": title,
            "por": format!("{MAKER} {version}"),
            "versiones": {
                "lengua": epoch,
                "motor": { "nombre": MAKER, "version": version, "commit": null, "rama": null },
                "torculo": null,
            },
            "voces": { "reparto": Value::from_iter(cast), "tomas": self.methods },
            "fuentes": Value::from_iter(fonts),
            "externos": Value::from_iter(external),
            "no_portable": Value::from_iter(strays),
            "archivos": Value::from_iter(files),
        });
        manifest.as_object_mut().expect("it is an object").retain(|_, member| !member.is_null());
        manifest
    }

    /// The error is what to do about a file that cannot travel under that name.
    fn add(&mut self, name: &str, path: &Path, why: &Both) -> Result<(), Both> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file);
        let metadata = metadata.ok_or_else(|| both!("no es un archivo corriente", "it is not a plain file"))?;
        names::safe(name).and_then(|name| self.taken.claim(&name, false)).map_err(|danger| renaming(&danger))?;
        let item = Item { path: path.to_owned(), mended: None, bytes: metadata.len(), why: why.clone() };
        self.items.insert(name.to_owned(), item);
        Ok(())
    }

    /// In a package every recording is there, under a relative path (§14.3). The sidecar that travels is mended to say so.
    fn add_recordings(&mut self, original: Value, recordings: &HashMap<String, PathBuf>, real_root: &Path) {
        let name = self.found.sidecar.as_ref().and_then(|path| inside(&self.found.root, path));
        let Some(name) = name.filter(|name| self.items.contains_key(name)) else { return };
        let mut mended = original.clone();
        let mut names: HashMap<PathBuf, String> =
            self.items.iter().map(|(name, item)| (item.path.clone(), name.clone())).collect();
        sidecar::retain_recordings(&mut mended, |beat, written| {
            let carried = recordings.get(written.as_str()).and_then(|path| {
                let name = names.get(path).cloned().or_else(|| self.add_recording(beat, path, real_root))?;
                names.insert(path.clone(), name.clone());
                Some(name)
            });
            let Some(carried) = carried else {
                // The folders of an absolute path would name its author (§21).
                let shown = if sidecar::is_absolute(written) { file_name(written) } else { written.as_str() };
                let remedy = both!(
                    "falta la grabación de {beat}, que irá sin voz: ponla en el proyecto, o repite `mesa graba`",
                    "the recording of {beat} is missing, so it has no voice: put it in the project, or run `mesa graba` again",
                );
                self.found.strays.push(Stray { place: name.clone(), written: shown.to_owned(), remedy });
                return false;
            };
            *written = carried;
            true
        });
        if let Some(item) = self.items.get_mut(&name).filter(|_| mended != original) {
            let text = format!("{mended:#}\n");
            (item.bytes, item.mended) = (text.len() as u64, Some(text.into_bytes()));
        }
    }

    /// From outside the project only a sound is taken, so that a stranger's sidecar cannot send a private file on.
    fn add_recording(&mut self, beat: &str, path: &Path, real_root: &Path) -> Option<String> {
        let real = fs::canonicalize(path).ok().filter(|real| real.starts_with(real_root) || is_sound(real))?;
        let own = inside(&self.found.root, path).filter(|own| names::on_windows(own).is_none());
        if own.as_ref().is_some_and(|own| self.add(own, path, &both!("voz de {beat}", "voice of {beat}")).is_ok()) {
            return own;
        }
        let why = both!("voz de {beat}, copiada de otra ruta", "voice of {beat}, copied from another path");
        let extension = real.extension().unwrap_or_default().display();
        let first = self.items.keys().filter(|name| name.starts_with(VOICES)).count() + 1;
        let mut names = (first..=first + self.items.len()).map(|number| format!("{VOICES}/{number:03}.{extension}"));
        names.find(|name| self.add(name, path, &why).is_ok())
    }
}

fn renaming(danger: &Danger) -> Both {
    let (spanish, english) = (danger.describe(Locale::Spanish), danger.describe(Locale::English));
    both!("{spanish}: cámbiale el nombre", "it {english}: rename it")
}

/// A path from the root, as a package spells it.
fn inside(root: &Path, path: &Path) -> Option<String> {
    let names: Vec<_> = path.strip_prefix(root).ok()?.iter().map(|name| nfc(&name.to_string_lossy())).collect();
    Some(names.join("/"))
}
