//! The sidecar as it is being rewritten, and the files of its takes.
//!
//! A take's file is named after its words and contents, never its clip's id, and is never written over.
//! So clips can move, and a run that fails leaves the old sidecar true.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use retablo_analysis::mesa::tools::voice::{Clip, Found, LOOSE, Session, is_loose, nfc, text_hash};
use retablo_base::paths;
use retablo_sound::voice::Delivery;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::super::pliego::Pliego;
use super::super::wording::{self, say};
use super::listed;
use crate::cli::Failure;
use crate::disk::{self, Additions, Draft};

/// Seconds after a take, until its author sets others.
const PAUSE: f64 = 0.4;

pub struct Ledger<'a> {
    pub session: &'a Session,
    name: String,
    /// Where new takes go, from the sidecar's folder.
    folder: String,
    original: Value,
    beats: Map<String, Value>,
    wavs: Map<String, Value>,
    /// The member `retablo`.
    pub settings: Map<String, Value>,
    /// A new delivery and its file, by the index of the clip.
    fresh: BTreeMap<usize, (Value, Value)>,
    additions: Additions,
}

/// What has become of a registered take's file.
#[derive(PartialEq)]
pub enum Condition {
    Intact,
    Missing,
    /// Its author wrote over it, or named another: this one, if it is one file.
    Replaced(Option<PathBuf>),
}

pub struct Take {
    /// As the sidecar writes it.
    pub file: Value,
    pub digest: String,
    pub delivery: Delivery,
    /// The language and voices, if it is synthesized.
    pub voice: Option<String>,
}

impl<'a> Ledger<'a> {
    pub fn open(pliego: &Pliego, session: &'a Session) -> Result<Self, Failure> {
        let name = pliego.name_of(&session.sidecar);
        let parse = |text: &String| match serde_json::from_str::<Value>(text) {
            Ok(all) if all.is_object() && (all["wavs"].is_object() || all["wavs"].is_null()) => Ok(all),
            _ => Err(say!("no tiene la forma de un sidecar", "it does not have the form of a sidecar")),
        };
        let original = session.contents.clone().map(|text| text.and_then(|text| parse(&text))).transpose();
        let original = original.map_err(|reason| {
            Failure(say!(
                "no se puede leer {name}: {reason}. Arréglalo, o bórralo; no se ha tocado.",
                "cannot read {name}: {reason}. Mend it, or delete it; it was left as it is.",
            ))
        })?;
        // So that a folder that cannot be written to is told before any work.
        Draft::of(&session.sidecar).map_err(|error| wording::cannot_write(&name, &error))?;
        let original = original.unwrap_or_else(|| json!({ "beats": {}, "wavs": {} }));
        let member = |name: &str| -> Map<String, Value> {
            original[name].as_object().into_iter().flatten().map(|(key, value)| (nfc(key), value.clone())).collect()
        };
        let stem = pliego.target.document.path().file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            session,
            name,
            folder: format!("audio/voz/{}", nfc(&stem).replace(['\\', ':'], "-").trim_matches(['.', ' '])),
            beats: member("beats"),
            wavs: member("wavs"),
            settings: member("retablo"),
            original,
            fresh: BTreeMap::new(),
            additions: Additions::default(),
        })
    }

    pub fn delivery(&self, key: &str) -> &Value {
        self.beats.get(key).unwrap_or(&Value::Null)
    }

    pub fn file(&self, key: &str) -> &Value {
        self.wavs.get(key).unwrap_or(&Value::Null)
    }

    pub fn condition(&self, key: &str) -> Condition {
        let (ours, file) = (&self.delivery(key)["retablo"], self.file(key));
        let Some(path) = file.as_str().map(|written| self.locate(written)) else {
            return if file.is_null() { Condition::Missing } else { Condition::Replaced(None) };
        };
        match digest_of(&path) {
            Ok(digest) if ours["sha256"] == digest => Condition::Intact,
            Err(error) if error.kind() == ErrorKind::NotFound && ours["ruta"] == *file => Condition::Missing,
            _ => Condition::Replaced(Some(path)),
        }
    }

    /// Whether nothing of the author's would be lost with it.
    pub fn is_disposable(&self, key: &str) -> bool {
        self.delivery(key)["retablo"]["voz"].is_string() && !matches!(self.condition(key), Condition::Replaced(_))
    }

    /// Puts a new file in the folder of takes, and answers with how the sidecar names it and its digest.
    pub fn store(&mut self, clip: &Clip, bytes: &[u8], extension: &str) -> Result<(Value, String), Failure> {
        let digest = digest(bytes);
        let stem = format!("{}/{}-{}", self.folder.trim_end_matches('/'), clip.slug(), &digest[..8]);
        let mut written = format!("{stem}.{extension}");
        for attempt in 2.. {
            let path = self.locate(&written);
            match self.additions.add(&path, bytes) {
                Ok(()) => break,
                Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                    return Err(wording::cannot_write(&written, &error));
                }
                // A repeated line has a file of its own, which its author may write over.
                Err(_) if !self.is_named(&written) && digest_of(&path).is_ok_and(|other| other == digest) => break,
                Err(_) => written = format!("{stem}-{attempt}.{extension}"),
            }
        }
        Ok((written.into(), digest))
    }

    /// What the author added to the clip's earlier entry stays, and so does its `pause`.
    pub fn register(&mut self, index: usize, take: Take) {
        let clip = &self.session.clips[index];
        let mut entry = match &clip.found {
            Found::Registered(key) | Found::Reworded(key) => self.delivery(key).clone(),
            Found::Nothing | Found::ById => json!({}),
        };
        let round = |seconds: f64| (seconds * 1000.0).round() / 1000.0;
        let words = clip.words().into_iter().zip(&take.delivery.words);
        let words = words.map(|(word, span)| {
            json!({ "w": word.text, "t": round(span.start), "d": round(round(span.end) - round(span.start)) })
        });
        entry["dur"] = round(take.delivery.seconds).into();
        entry["pause"] = entry["pause"].as_f64().unwrap_or(PAUSE).into();
        entry["hash"] = text_hash(&clip.wording.text).into();
        entry["metodo"] = if take.voice.is_some() { "espeak-ng" } else { "silabas" }.into();
        entry["palabras"] = words.collect();
        entry["retablo"] = json!({
            "texto": clip.wording.text, "quien": clip.wording.speakers, "ruta": take.file, "sha256": take.digest,
        });
        if let Some(voice) = take.voice {
            entry["retablo"]["voz"] = voice.into();
            if let rests @ Value::Array(_) = rests(clip) {
                entry["retablo"]["silencios"] = rests;
            }
        }
        self.fresh.insert(index, (entry, take.file));
    }

    /// Writes the sidecar, with each take under today's id of its clip, and says what was done.
    pub fn publish(mut self) -> Result<Vec<String>, Failure> {
        let (Arrangement { beats, wavs, dropped, set_aside }, name) = (self.arrange(), self.name.clone());
        let mut contents = self.original.clone();
        (contents["beats"], contents["wavs"]) = (beats.into(), wavs.into());
        if !self.settings.is_empty() {
            contents["retablo"] = self.settings.clone().into();
        }
        if contents == self.original {
            return Ok(vec![say!("Nada que grabar: {name} no cambia.", "Nothing to record: {name} is unchanged.")]);
        }
        let text = format!("{contents:#}\n");
        disk::write_atomically(&self.session.sidecar, text.as_bytes())
            .map_err(|error| wording::cannot_write(&name, &error))?;
        std::mem::take(&mut self.additions).keep();
        let named: HashSet<&str> = strings(&contents["wavs"]).collect();
        for key in dropped {
            let is_ours = |file: &&str| Path::new(file).parent() == Some(Path::new(&self.folder));
            let file = self.file(&key).as_str().filter(is_ours).filter(|file| !named.contains(file));
            if let Some(file) = file.filter(|_| self.is_disposable(&key)) {
                // One that stays does no harm.
                let _ = fs::remove_file(self.locate(file));
            }
        }
        let (count, all) = (self.fresh.len(), self.session.clips.len());
        let ids = listed(self.fresh.keys().map(|&index| &self.session.clips[index].id));
        let mut lines = vec![match count {
            0 => say!("Escrito {name}, sin tomas nuevas.", "Wrote {name}, with no new take."),
            _ => say!(
                "Escrito {name}. Clips grabados: {count} de {all} ({ids}).",
                "Wrote {name}. Clips recorded: {count} of {all} ({ids}).",
            ),
        }];
        if !set_aside.is_empty() {
            let keys = listed(set_aside);
            lines.push(say!(
                "Tomas apartadas, que siguen en el sidecar: {keys}.",
                "Takes set aside, which are still in the sidecar: {keys}.",
            ));
        }
        Ok(lines)
    }

    fn arrange(&self) -> Arrangement {
        let (clips, mut new) = (&self.session.clips, Arrangement::default());
        let registered: HashSet<&str> = self.session.registered.iter().map(|take| take.key.as_str()).collect();
        let is_used = |key: &str| !self.delivery(key).is_null() || !self.file(key).is_null();
        let mut loose_keys = (1..).map(|number| format!("{LOOSE}{number}")).filter(|key| !is_used(key));
        let mut loose = |old: Option<&str>| match old.filter(|old| is_loose(old)) {
            Some(old) => old.to_owned(),
            None => loose_keys.next().expect("there is no end of numbers"),
        };
        let recorded = self.fresh.keys().map(|&index| &clips[index]);
        let displaced: HashSet<&str> =
            recorded.filter(|clip| clip.found == Found::ById).map(|clip| &*clip.id).collect();
        let mut placed: HashSet<&str> = HashSet::new();
        for (index, clip) in clips.iter().enumerate() {
            let old = match &clip.found {
                Found::Registered(key) | Found::Reworded(key) => Some(key.as_str()),
                Found::ById if !self.fresh.contains_key(&index) => Some(clip.id.as_str()),
                Found::ById | Found::Nothing => None,
            };
            let (delivery, file) = match (self.fresh.get(&index), old) {
                (Some((delivery, file)), _) => (delivery, file),
                (None, Some(old)) if !placed.contains(old) => (self.delivery(old), self.file(old)),
                (None, _) => continue,
            };
            // Another tool's take stays under its id, and ours is found by its text wherever it is.
            let id = clip.id.as_str();
            let is_foreign = is_used(id) && !registered.contains(id) && !displaced.contains(id) && old != Some(id);
            let key = if is_foreign || new.beats.contains_key(id) { loose(old) } else { id.to_owned() };
            new.put(&key, delivery, file);
            match (&clip.found, self.fresh.contains_key(&index)) {
                (Found::Registered(old), true) => new.dropped.push(old.clone()),
                (Found::Reworded(old), true) if self.file(old) != file => continue,
                _ => {}
            }
            placed.extend(old);
        }
        for key in self.beats.keys().chain(self.wavs.keys()).filter(|key| is_used(key) && placed.insert(key)) {
            let is_registered = registered.contains(key.as_str());
            if is_registered && self.is_disposable(key) {
                new.dropped.push(key.clone());
                continue;
            }
            let kept = if is_registered || displaced.contains(key.as_str()) { loose(Some(key)) } else { key.clone() };
            new.put(&kept, self.delivery(key), self.file(key));
            new.set_aside.extend((kept != *key).then(|| format!("{key} → {kept}")));
        }
        new
    }

    fn is_named(&self, written: &str) -> bool {
        let files = self.wavs.values().chain(self.fresh.values().map(|(_, file)| file));
        files.flat_map(strings).any(|named| named == written)
    }

    fn locate(&self, written: &str) -> PathBuf {
        paths::beside(&self.session.sidecar, written)
    }
}

#[derive(Default)]
struct Arrangement {
    beats: Map<String, Value>,
    wavs: Map<String, Value>,
    /// The old keys of the takes that are no more.
    dropped: Vec<String>,
    set_aside: Vec<String>,
}

impl Arrangement {
    fn put(&mut self, key: &str, delivery: &Value, file: &Value) {
        for (map, value) in [(&mut self.beats, delivery), (&mut self.wavs, file)] {
            if !value.is_null() {
                map.insert(key.to_owned(), value.clone());
            }
        }
    }
}

/// The written pause before each turn of a scratch take, or null if it has none.
pub fn rests(clip: &Clip) -> Value {
    let rests = clip.turns.iter().map(|turn| turn.rest);
    if rests.clone().any(|rest| rest > 0.0) { rests.collect() } else { Value::Null }
}

pub fn digest(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

pub fn digest_of(path: &Path) -> io::Result<String> {
    let mut digest = Sha256::new();
    io::copy(&mut disk::open_plain_file(path)?, &mut digest)?;
    Ok(format!("{:x}", digest.finalize()))
}

/// Every path in any form of `wavs`.
fn strings(value: &Value) -> Box<dyn Iterator<Item = &str> + '_> {
    match value {
        Value::Array(all) => Box::new(all.iter().flat_map(strings)),
        Value::Object(all) => Box::new(all.values().flat_map(strings)),
        other => Box::new(other.as_str().into_iter()),
    }
}
