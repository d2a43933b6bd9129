//! A plan made into a ZIP.

use std::collections::HashMap;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use retablo_base::{Cancel, Locale};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::digest::Measuring;
use super::manifest::MANIFEST;
use super::plan::Plan;
use crate::archive::open_plain_file;

/// Audio, video and images are stored as they are (§14.2), and so is whatever else is not known to be text.
const TEXT: [&str; 12] =
    ["mesa", "json", "py", "toml", "ips", "txt", "md", "reparto", "taller", "mano", "bestiario", "wgsl"];
/// Short of 4 GiB by as much as deflating can add.
const NEEDS_ZIP64: u64 = 0xf000_0000;
const CHUNK_BYTES: usize = 256 << 10;

#[derive(Debug)]
pub enum Unwritten {
    Unreadable(PathBuf, io::Error),
    Unwritable(io::Error),
    Cancelled,
}

impl Plan {
    /// Each file is read once, so the manifest, which comes last, is true of what was written.
    pub fn write(&self, sink: impl Write + Seek, cancel: &Cancel) -> Result<(), Unwritten> {
        let (mut zip, mut measured, mut chunk) = (ZipWriter::new(sink), HashMap::new(), vec![0; CHUNK_BYTES]);
        for folder in &self.folders {
            zip.add_directory(folder.as_str(), options(folder, 0).unix_permissions(0o755))?;
        }
        for (name, item) in &self.items {
            let unreadable = |error| Unwritten::Unreadable(item.path.clone(), error);
            let mut source: Box<dyn Read> = match &item.mended {
                Some(bytes) => Box::new(bytes.as_slice()),
                None => Box::new(open_plain_file(&item.path).map_err(unreadable)?),
            };
            zip.start_file(name, options(name, item.bytes))?;
            let mut measuring = Measuring::new(&mut zip);
            while let length @ 1.. = source.read(&mut chunk).map_err(unreadable)? {
                cancel.check().map_err(|_| Unwritten::Cancelled)?;
                measuring.write_all(&chunk[..length]).map_err(Unwritten::Unwritable)?;
            }
            measured.insert(name.as_str(), measuring.finish());
        }
        zip.start_file(MANIFEST, options(MANIFEST, 0))?;
        let manifest = format!("{:#}\n", self.manifest(&measured, Locale::Spanish));
        zip.write_all(manifest.as_bytes()).map_err(Unwritten::Unwritable)?;
        zip.finish()?.flush().map_err(Unwritten::Unwritable)
    }
}

/// The same on every machine and on every day.
fn options(name: &str, bytes: u64) -> SimpleFileOptions {
    let is_text = Path::new(name).extension().is_some_and(|own| TEXT.iter().any(|text| own.eq_ignore_ascii_case(text)));
    SimpleFileOptions::default()
        .compression_method(if is_text { CompressionMethod::Deflated } else { CompressionMethod::Stored })
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644)
        .large_file(bytes >= NEEDS_ZIP64)
}

impl From<zip::result::ZipError> for Unwritten {
    fn from(error: zip::result::ZipError) -> Self {
        Self::Unwritable(error.into())
    }
}
