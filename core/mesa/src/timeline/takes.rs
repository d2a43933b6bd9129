//! The recordings that the sidecar gives each beat (§14.3), and whether they still say its text.

use std::path::PathBuf;

use retablo_base::{Db, File, paths};
use serde::Deserialize;
use serde_json::Value;

use super::Timeline;
use crate::project::files::locate_file;
use crate::project::{allotment, says_otherwise, sidecar_file};
use crate::text::nfc;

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
    let contents: Value = serde_json::from_str(sidecar_file(db, pliego).text(db)).unwrap_or_default();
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
        let Some(key) = allotment(db, pliego).key(direction.range.start(), &direction.id) else { return Takes::None };
        let entries = match wavs.get(key) {
            None | Some(Value::Null) => return Takes::None,
            Some(Value::Array(entries)) => entries.as_slice(),
            Some(entry) => std::slice::from_ref(*entry),
        };
        match entries.iter().map(file).collect::<Option<Vec<_>>>() {
            None => Takes::Malformed,
            Some(files) if files.is_empty() => Takes::None,
            Some(_) if deliveries.get(key).is_some_and(|take| is_stale(take, beat)) => Takes::Stale,
            Some(files) => Takes::Files(files),
        }
    };
    timeline.beats.iter().zip(&timeline.script.beats).map(of_beat).collect()
}

fn is_stale(take: &Value, beat: &super::Beat) -> bool {
    let heard = take["palabras"].as_array().into_iter().flatten().filter_map(|word| word["w"].as_str());
    says_otherwise(heard, &take["metodo"], beat.words().map(|word| &*word.text))
}
