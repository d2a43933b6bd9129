//! The two envelopes (§17.1): a folder, or one file with an index. Neither yields a byte from outside itself.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::archive::open_plain_file;
use crate::findings::{Findings, TOO_LARGE, note};
use crate::json::without_mark;
use crate::names::{self, Taken};
use crate::wording::{quoted, size};

pub const MANIFEST: &str = "manifiesto.json";

const SIGNATURE: [u8; 8] = *b"LAMINA\0\x01";
/// The signature and the index's length.
const HEAD_BYTES: u64 = 12;
const INDEX_BYTES: u64 = 1 << 20;

pub enum Envelope {
    /// With its links resolved.
    Folder(PathBuf),
    Packed {
        path: PathBuf,
        files: HashMap<String, Extent>,
    },
}

#[derive(Clone, Copy)]
pub struct Extent {
    start: u64,
    bytes: u64,
}

#[derive(Deserialize)]
struct Index {
    archivos: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    ruta: String,
    inicio: u64,
    largo: u64,
}

impl Envelope {
    /// `None` if its files cannot be told apart.
    pub fn open(path: &Path, findings: &mut Findings) -> io::Result<Option<Self>> {
        if path.is_dir() {
            return Ok(Some(Self::Folder(fs::canonicalize(path)?)));
        }
        let mut file = open_plain_file(path)?;
        let Some(index) = read_index(&mut file, findings)? else { return Ok(None) };
        let files = locate(&index.archivos, file.stream_position()?, file.metadata()?.len(), findings);
        if findings.has_errors() {
            return Ok(None);
        }
        if index.archivos.iter().skip(1).any(|entry| entry.ruta == MANIFEST) {
            note!(
                findings.error("L002"),
                "`{MANIFEST}` no es el primero del índice",
                "`{MANIFEST}` is not first in the index"
            );
        }
        Ok(Some(Self::Packed { path: path.to_owned(), files }))
    }

    /// `inner` is [`names::safe`]. `None` if it is missing or has over `limit` bytes.
    pub fn read(&self, inner: &str, limit: u64, findings: &mut Findings) -> io::Result<Option<Vec<u8>>> {
        let name = quoted(inner);
        let found = match self {
            Self::Packed { path, files } => files.get(inner).map(|&extent| (path.clone(), extent)),
            Self::Folder(root) => match fs::canonicalize(root.join(inner)) {
                Ok(path) if !path.starts_with(root) => {
                    note!(
                        findings.error("L003"),
                        "{name} no está en la lámina: un enlace lleva fuera de ella",
                        "{name} is not in the lámina: a link leads outside it",
                    );
                    return Ok(None);
                }
                Ok(path) => {
                    let metadata = fs::metadata(&path)?;
                    metadata.is_file().then_some((path, Extent { start: 0, bytes: metadata.len() }))
                }
                Err(error) if error.kind() == ErrorKind::PermissionDenied => return Err(error),
                Err(_) => None,
            },
        };
        let Some((path, Extent { start, bytes })) = found else {
            match self.lookalike(inner).map(|other| quoted(&other)) {
                Some(other) => note!(
                    findings.error("L003"),
                    "falta el archivo {name}: está {other}, con otras mayúsculas o acentos",
                    "the file {name} is missing: there is {other}, in another letter case or form of accents",
                ),
                None => note!(findings.error("L003"), "falta el archivo {name}", "the file {name} is missing"),
            }
            return Ok(None);
        };
        if bytes > limit {
            let limit = size(limit, findings.locale);
            note!(
                findings.error(TOO_LARGE),
                "{name} supera el límite de {limit}",
                "{name} is over the limit of {limit}"
            );
            return Ok(None);
        }
        let mut file = open_plain_file(&path)?;
        file.seek(SeekFrom::Start(start))?;
        read_up_to(&mut file, bytes).map(Some)
    }

    /// Another path that Windows or macOS would take for `inner`.
    fn lookalike(&self, inner: &str) -> Option<String> {
        let found = match self {
            Self::Packed { files, .. } => {
                let wanted = names::folded(inner);
                files.keys().find(|path| names::folded(path) == wanted).cloned()
            }
            Self::Folder(root) => inner.split('/').try_fold(String::new(), |way, name| {
                let (entries, wanted) = (fs::read_dir(root.join(&way)).ok()?.flatten(), names::folded(name));
                let mut siblings = entries.filter_map(|entry| entry.file_name().into_string().ok());
                let alike = siblings.find(|sibling| names::folded(sibling) == wanted)?;
                Some(if way.is_empty() { alike } else { format!("{way}/{alike}") })
            }),
        };
        found.filter(|found| found != inner)
    }
}

fn read_up_to(file: &mut File, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_index(file: &mut File, findings: &mut Findings) -> io::Result<Option<Index>> {
    let head = read_up_to(file, HEAD_BYTES)?;
    let Some(rest) = head.strip_prefix(&SIGNATURE) else {
        match head.strip_prefix(&SIGNATURE[..7]) {
            Some([version, ..]) => note!(
                findings.error("L001"),
                "la firma es de la versión {version}, y solo se conoce la 1",
                "the signature is of version {version}, and only 1 is known",
            ),
            _ => note!(
                findings.error("L001"),
                "no empieza por la firma de una lámina",
                "it does not start with a lámina's signature"
            ),
        }
        return Ok(None);
    };
    let remaining = file.metadata()?.len().saturating_sub(HEAD_BYTES);
    match rest.try_into().map(|length| u64::from(u32::from_le_bytes(length))) {
        Err(_) => note!(findings.error("L002"), "se acaba antes del índice", "it ends before its index"),
        Ok(length) if length > remaining => note!(
            findings.error("L002"),
            "el índice dice medir {length} bytes, y solo quedan {remaining}",
            "the index claims {length} bytes, and only {remaining} remain",
        ),
        Ok(length) if length > INDEX_BYTES => {
            let limit = size(INDEX_BYTES, findings.locale);
            note!(
                findings.error(TOO_LARGE),
                "el índice supera el límite de {limit}",
                "the index is over the limit of {limit}"
            );
        }
        Ok(length) => match serde_json::from_slice(without_mark(&read_up_to(file, length)?)) {
            Ok(index) => return Ok(Some(index)),
            Err(error) => {
                let error = quoted(&error.to_string());
                note!(
                    findings.error("L002"),
                    "el índice no se puede leer: {error}",
                    "the index cannot be read: {error}"
                );
            }
        },
    }
    Ok(None)
}

/// The files lie from `first` to `length`.
fn locate(entries: &[Entry], first: u64, length: u64, findings: &mut Findings) -> HashMap<String, Extent> {
    let (mut files, mut taken, mut spans) = (HashMap::new(), Taken::default(), Vec::new());
    let room = length.saturating_sub(first);
    for Entry { ruta, inicio, largo } in entries {
        let name = quoted(ruta);
        match names::safe(ruta).and_then(|path| taken.claim(&path, false).map(|()| path)) {
            Err(danger) => {
                let danger = danger.describe(findings.locale);
                note!(findings.error("L002"), "en el índice, {name} {danger}", "in the index, {name} {danger}");
            }
            Ok(_) if inicio.saturating_add(*largo) > room => note!(
                findings.error("L002"),
                "{name} pasa del final: son {largo} bytes desde el {inicio}, y solo hay {room}",
                "{name} runs past the end: it is {largo} bytes from byte {inicio}, and there are only {room}",
            ),
            Ok(path) => {
                files.insert(path, Extent { start: first + inicio, bytes: *largo });
                spans.extend((*largo > 0).then_some((*inicio, inicio + largo, name)));
            }
        }
    }
    spans.sort();
    for ((_, end, one), (start, _, other)) in spans.iter().zip(spans.iter().skip(1)) {
        if start < end {
            note!(
                findings.error("L002"),
                "en el índice, {one} y {other} se solapan",
                "in the index, {one} and {other} overlap"
            );
        }
    }
    files
}
