//! The recordings that the sidecar gives each beat (§14.3), and whether they still say its text.

use std::path::PathBuf;

use retablo_base::{Db, File, paths};
use serde::Deserialize;
use serde_json::Value;

use super::Timeline;
use crate::meaning::words::aloud;
use crate::project::files::{locate_file, text_file};
use crate::text::nfc;

/// The share of its letters that a transcriber may get wrong.
const MISHEARD: f64 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub enum Takes {
    None,
    /// Its `palabras` are no longer the beat's text.
    Stale,
    /// Its entry in `wavs` has none of the three forms.
    Malformed,
    Files(Vec<TakeFile>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TakeFile {
    /// It may be missing.
    pub path: PathBuf,
    /// In seconds from the start of the beat. `None` follows the file before it.
    pub from: Option<f64>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Path(String),
    Placed { ruta: String, desde: Option<f64> },
}

/// One for each beat of the timeline.
pub fn takes(db: &dyn Db, pliego: File, timeline: &Timeline) -> Vec<Takes> {
    let stem = pliego.path(db).file_stem().unwrap_or_default().to_string_lossy();
    let sidecar = text_file(db, pliego, &format!("{stem}.tiempos.json"));
    let contents: Value = serde_json::from_str(sidecar.text(db)).unwrap_or_default();
    let by_id = |key: &str| -> rustc_hash::FxHashMap<String, &Value> {
        contents[key].as_object().into_iter().flatten().map(|(id, value)| (nfc(id), value)).collect()
    };
    let (deliveries, wavs) = (by_id("beats"), by_id("wavs"));
    let file = |entry: &Value| {
        let (written, from) = match Entry::deserialize(entry).ok()? {
            Entry::Path(path) => (path, None),
            Entry::Placed { ruta, desde } => (ruta, Some(desde.unwrap_or(0.0).max(0.0))),
        };
        let path = locate_file(db, pliego, &written).unwrap_or_else(|| paths::beside(pliego.path(db), &written));
        Some(TakeFile { path, from })
    };
    let of_beat = |(beat, direction): (&super::Beat, &crate::ir::Beat)| {
        let entries = match wavs.get(&direction.id) {
            None | Some(Value::Null) => return Takes::None,
            Some(Value::Array(entries)) => entries.as_slice(),
            Some(entry) => std::slice::from_ref(*entry),
        };
        let written: Vec<&str> = beat.words().map(|word| &*word.text).collect();
        match entries.iter().map(file).collect::<Option<Vec<_>>>() {
            None => Takes::Malformed,
            Some(files) if files.is_empty() => Takes::None,
            Some(_) if deliveries.get(&direction.id).is_some_and(|take| says_otherwise(take, &written)) => Takes::Stale,
            Some(files) => Takes::Files(files),
        }
    };
    timeline.beats.iter().zip(&timeline.script.beats).map(of_beat).collect()
}

/// The standard does not say how `hash` is made, so the words are compared instead.
fn says_otherwise(take: &Value, written: &[&str]) -> bool {
    let heard: Vec<&str> =
        take["palabras"].as_array().into_iter().flatten().filter_map(|word| word["w"].as_str()).collect();
    let letters = |words: &[&str]| words.iter().flat_map(|word| aloud(word)).collect::<String>();
    let (said, text) = (letters(&heard), letters(written));
    if said.is_empty() || said == text {
        return false;
    }
    // These methods time the very text that they were given.
    let is_verbatim = matches!(take["metodo"].as_str(), Some("silabas" | "elevenlabs"));
    is_verbatim || strsim::normalized_levenshtein(&said, &text) < 1.0 - MISHEARD
}
