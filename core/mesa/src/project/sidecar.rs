//! The voice sidecar (§14.3): how long each beat's recording lasts and when it says each word.

use std::path::Path;

use retablo_base::{Db, File, ReadError};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::Fault;
use super::files::text_file;
use super::matching::Wording;
use crate::meaning::aloud;
use crate::text::nfc;

/// How the key of a take starts when it is kept under no clip's id.
pub const LOOSE: &str = "suelta-";
/// The share of its letters that a transcriber may get wrong.
const MISHEARD: f64 = 0.15;
/// Comparing takes the square of the length, so of a longer text only this many letters are compared.
const MOST_COMPARED: usize = 2000;

#[derive(Debug, Default, PartialEq)]
pub struct Sidecar {
    takes: FxHashMap<String, Take>,
    /// In the file's order, which was the film's.
    pub registered: Vec<Registered>,
    /// The other keys of `beats` and `wavs`.
    foreign: FxHashSet<String>,
    /// The keys of `wavs`.
    recorded: FxHashSet<String>,
    /// Why it has no takes, if the file is there but is no sidecar.
    pub fault: Option<Fault>,
}

/// A take that `mesa graba` wrote down with its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Registered {
    pub key: String,
    pub wording: Wording,
    /// It was synthesized.
    pub is_scratch: bool,
}

/// One beat's delivery, in seconds from the start of the beat.
#[derive(Debug, PartialEq, Deserialize)]
pub struct Take {
    #[serde(rename = "dur")]
    pub duration: f64,
    #[serde(default, deserialize_with = "or_default")]
    pub pause: f64,
    #[serde(default, rename = "palabras", deserialize_with = "or_default")]
    pub words: Vec<TakeWord>,
    #[serde(default, rename = "metodo")]
    method: Value,
    #[serde(default)]
    retablo: Value,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct TakeWord {
    #[serde(rename = "w")]
    pub text: String,
    #[serde(rename = "t", deserialize_with = "or_default")]
    pub start: f64,
    #[serde(default, rename = "d", deserialize_with = "or_default")]
    pub duration: f64,
}

/// Transcribers write `null` for what they could not time.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

impl Sidecar {
    pub fn take(&self, beat: &str) -> Option<&Take> {
        self.takes.get(beat)
    }

    /// The take under `key`, unless it is a recording of other words than `text`'s, which is not played (§14.3).
    pub fn valid_take(&self, key: &str, text: impl FnOnce() -> String) -> Option<&Take> {
        self.take(key)
            .filter(|take| take.length() > 0.0 && !(self.recorded.contains(key) && take.says_otherwise(&text())))
    }

    pub fn is_foreign(&self, key: &str) -> bool {
        self.foreign.contains(key)
    }

    pub fn seconds(&self) -> f64 {
        self.takes.values().map(Take::length).sum()
    }
}

impl Take {
    pub fn length(&self) -> f64 {
        self.duration + self.pause
    }

    /// The seconds of its clip's written pauses that are in the recording.
    pub fn rests(&self) -> f64 {
        self.retablo["silencios"].as_array().into_iter().flatten().filter_map(Value::as_f64).sum::<f64>().max(0.0)
    }

    pub fn says_otherwise(&self, text: &str) -> bool {
        says_otherwise(self.words.iter().map(|word| word.text.as_str()), &self.method, text.split_whitespace())
    }

    /// Puts every time in order and inside the take, whatever tool wrote them.
    fn sound(mut self) -> Self {
        self.duration = self.duration.max(0.0);
        self.pause = self.pause.max(0.0);
        let mut earliest = 0.0;
        for word in &mut self.words {
            word.start = word.start.clamp(earliest, self.duration);
            word.duration = word.duration.clamp(0.0, self.duration - word.start);
            earliest = word.start;
        }
        self
    }
}

impl Registered {
    /// A tool that redoes a take changes its `hash`, and so makes it its own.
    fn read(key: &str, take: &Value) -> Option<Self> {
        let ours = &take["retablo"];
        let text = ours["texto"].as_str().filter(|text| take["hash"] == text_hash(text))?;
        let wording = Wording::new(text.to_owned(), ours["quien"].as_str().unwrap_or_default().to_owned());
        Some(Self { key: nfc(key), wording, is_scratch: ours["voz"].is_string() })
    }
}

/// The `hash` of a registered take.
pub fn text_hash(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))[..12].to_owned()
}

pub fn is_loose(key: &str) -> bool {
    key.starts_with(LOOSE)
}

/// The standard does not say how `hash` is made, so the words of another tool's take are compared instead.
pub fn says_otherwise<'a>(
    heard: impl Iterator<Item = &'a str>,
    method: &Value,
    written: impl Iterator<Item = &'a str>,
) -> bool {
    let (said, text): (String, String) = (heard.flat_map(aloud).collect(), written.flat_map(aloud).collect());
    if said.is_empty() || said == text {
        return false;
    }
    // These methods time the very text that they were given.
    let is_verbatim = matches!(method.as_str(), Some("silabas" | "elevenlabs" | "espeak-ng"));
    is_verbatim || misheard_share(&said, &text) > MISHEARD
}

fn misheard_share(said: &str, text: &str) -> f64 {
    let [said, text] = [said, text].map(|letters| letters.chars().collect::<Vec<_>>());
    let longest = said.len().max(text.len());
    let shortfall = said.len().abs_diff(text.len()) as f64 / longest as f64;
    let [said, text] = [said, text].map(|letters| letters.into_iter().take(MOST_COMPARED).collect::<Vec<_>>());
    shortfall.max(strsim::generic_levenshtein(&said, &text) as f64 / longest.min(MOST_COMPARED) as f64)
}

/// The sidecar beside a pliego, if there is such a file.
pub fn sidecar(db: &dyn Db, pliego: File) -> Option<&Sidecar> {
    read_sidecar(db, sidecar_file(db, pliego)).as_ref()
}

#[salsa::tracked(returns(copy))]
pub fn sidecar_file(db: &dyn Db, pliego: File) -> File {
    text_file(db, pliego, &sidecar_name(pliego.path(db)))
}

pub fn sidecar_name(pliego: &Path) -> String {
    format!("{}.tiempos.json", pliego.file_stem().unwrap_or_default().display())
}

#[salsa::tracked]
fn read_sidecar(db: &dyn Db, file: File) -> Option<Sidecar> {
    #[derive(Deserialize)]
    struct Contents {
        #[serde(default)]
        beats: FxHashMap<String, Take>,
    }

    let faulty = |fault| Sidecar { fault: Some(fault), ..Sidecar::default() };
    let source = match file.source(db) {
        Ok(source) => source,
        Err(ReadError::Missing | ReadError::Pending) => return None,
        Err(error) => return Some(faulty(Fault::unreadable(db, file, error))),
    };
    Some(match serde_json::from_str::<Contents>(source.text()) {
        Ok(contents) => {
            let takes = contents.beats.into_iter().map(|(id, take)| (nfc(&id), take.sound())).collect();
            let whole: Value = serde_json::from_str(source.text()).unwrap_or_default();
            let entries = |member: &str| whole[member].as_object().into_iter().flatten();
            let registered: Vec<_> = entries("beats").filter_map(|(key, take)| Registered::read(key, take)).collect();
            let keys = |member| entries(member).filter(|(_, entry)| !entry.is_null()).map(|(key, _)| nfc(key));
            let mut foreign: FxHashSet<String> = keys("beats").chain(keys("wavs")).collect();
            for take in &registered {
                foreign.remove(&take.key);
            }
            Sidecar { takes, registered, foreign, recorded: keys("wavs").collect(), fault: None }
        }
        Err(error) => {
            let at =
                source.offset(error.line().saturating_sub(1) as u32, error.column().saturating_sub(1) as u32, None);
            faulty(Fault::malformed(db, file, at, "JSON", Some(error.to_string())))
        }
    })
}
