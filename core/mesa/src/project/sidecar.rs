//! The voice sidecar (§14.3): how long each beat's recording lasts and when it says each word.

use std::path::Path;

use retablo_base::{Db, File, ReadError};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer};

use super::Fault;
use super::files::text_file;
use crate::text::nfc;

#[derive(Debug, Default, PartialEq)]
pub struct Sidecar {
    takes: FxHashMap<String, Take>,
    /// Why it has no takes, if the file is there but is no sidecar.
    pub fault: Option<Fault>,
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

    pub fn seconds(&self) -> f64 {
        self.takes.values().map(Take::length).sum()
    }
}

impl Take {
    pub fn length(&self) -> f64 {
        self.duration + self.pause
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

/// The sidecar beside a pliego, if there is such a file.
pub fn sidecar(db: &dyn Db, pliego: File) -> Option<&Sidecar> {
    read_sidecar(db, sidecar_file(db, pliego)).as_ref()
}

#[salsa::tracked(returns(copy))]
fn sidecar_file(db: &dyn Db, pliego: File) -> File {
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
            Sidecar { takes, fault: None }
        }
        Err(error) => {
            let at =
                source.offset(error.line().saturating_sub(1) as u32, error.column().saturating_sub(1) as u32, None);
            faulty(Fault::malformed(db, file, at, "JSON", Some(error.to_string())))
        }
    })
}
