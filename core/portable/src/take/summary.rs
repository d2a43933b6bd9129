//! What a take holds, for a person to read.

use std::collections::BTreeMap;

use retablo_base::{Locale, Section, Size, say};

use super::sound::{Sound, Wave};
use crate::findings::decimal;
use crate::wording::{quoted, size};

/// Of each list. The rest are only counted.
const MOST_ROWS: usize = 50;
/// In characters, and more than is quoted.
const GLIMPSE: usize = 200;

pub struct Summary {
    pub version: u32,
    pub size: Size,
    pub rate: f64,
    pub frames: u64,
    /// How many of each, by name.
    pub messages: BTreeMap<&'static str, u64>,
    pub post: Option<String>,
    /// Each with the frames before it.
    pub notes: Listed<(u64, String)>,
    /// Each with its id and its length.
    pub materials: Listed<(u32, u64, String)>,
    pub sounds: Listed<Sound>,
    /// What its arrays expand to.
    pub array_bytes: u64,
    /// `None` until END.
    pub failed: Option<bool>,
}

pub struct Listed<T> {
    first: Vec<T>,
    pub count: u64,
}

impl<T> Listed<T> {
    fn new() -> Self {
        Self { first: Vec::new(), count: 0 }
    }

    pub fn add(&mut self, item: T) {
        self.count += 1;
        if self.first.len() < MOST_ROWS {
            self.first.push(item);
        }
    }

    fn table<const N: usize>(&self, title: &str, columns: [&str; N], row: impl Fn(&T) -> [String; N]) -> Section {
        let (shown, count) = (self.first.len() as u64, self.count);
        let title = if shown < count { format!("{title} ({shown}/{count})") } else { title.to_owned() };
        Section::table(&title, columns, self.first.iter().map(row))
    }
}

/// The start of a text, on one line.
pub fn glimpse(text: &str) -> String {
    let spaced = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars()));
    quoted(&spaced.skip(1).take(GLIMPSE).collect::<String>())
}

impl Summary {
    pub fn new(version: u32, size: Size, rate: f64) -> Self {
        let (notes, materials, sounds) = (Listed::new(), Listed::new(), Listed::new());
        let messages = BTreeMap::from([("START", 1)]);
        Self {
            version,
            size,
            rate,
            frames: 0,
            messages,
            post: None,
            notes,
            materials,
            sounds,
            array_bytes: 0,
            failed: None,
        }
    }

    pub fn sections(&self, locale: Locale) -> Vec<Section> {
        let pick = |spanish, english| locale.pick(spanish, english);
        let time = |frames: u64| {
            let seconds = Some(frames as f64 / self.rate).filter(|seconds| seconds.is_finite() && self.rate > 0.0);
            seconds.map_or_else(|| "?".to_owned(), |seconds| format!("{} s", decimal(seconds, locale)))
        };
        let end = match self.failed {
            Some(false) => pick("completa", "complete"),
            Some(true) => pick("el motor falló", "the engine failed"),
            None => pick("incompleta", "incomplete"),
        };
        let counts: Vec<String> = self.messages.iter().map(|(name, count)| format!("{count} {name}")).collect();
        let sound = if self.sounds.count > 0 { pick("sí", "yes") } else { "no" };
        let facts = [
            (pick("versión", "version"), format!("{:#010x}", self.version)),
            (pick("tamaño", "size"), format!("{} × {}", self.size.width, self.size.height)),
            (pick("cadencia", "rate"), format!("{} fps", decimal(self.rate, locale))),
            (pick("fotogramas", "frames"), self.frames.to_string()),
            (pick("duración", "length"), time(self.frames)),
            (pick("notas", "notes"), self.notes.count.to_string()),
            (pick("materiales", "materials"), self.materials.count.to_string()),
            (pick("sonido", "sound"), sound.to_owned()),
            (pick("posproceso", "post chain"), self.post.clone().unwrap_or_else(|| "no".to_owned())),
            ("arrays", size(self.array_bytes, locale)),
            (pick("mensajes", "messages"), counts.join(", ")),
            (pick("estado", "state"), end.to_owned()),
        ];
        let (weight, start) = (pick("tamaño", "size"), pick("comienzo", "start"));
        let sections = [
            Section::facts(pick("Toma", "Take"), facts),
            self.notes.table(pick("Notas", "Notes"), [pick("momento", "moment"), start], |(frames, text)| {
                [time(*frames), text.clone()]
            }),
            self.materials.table(pick("Materiales", "Materials"), ["id", weight, start], |(id, bytes, text)| {
                [id.to_string(), size(*bytes, locale), text.clone()]
            }),
            self.sounds.table(pick("Sonido", "Sound"), [pick("formato", "format"), weight, "audio"], |sound| {
                let format = sound.format.unwrap_or(pick("desconocido", "unknown"));
                let audio = sound.wave.as_ref().map(|wave| describe(wave, locale));
                [format.to_owned(), size(sound.bytes, locale), audio.unwrap_or_default()]
            }),
        ];
        sections.into_iter().filter(|section| !section.rows.is_empty()).collect()
    }
}

fn describe(&Wave { channels, rate, seconds }: &Wave, locale: Locale) -> String {
    let channels = match channels {
        1 => "mono".to_owned(),
        2 => say!(locale, "estéreo", "stereo"),
        _ => say!(locale, "{channels} canales", "{channels} channels"),
    };
    format!("{} s, {rate} Hz, {channels}", decimal(seconds, locale))
}
