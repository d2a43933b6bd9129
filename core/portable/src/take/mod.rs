//! The `.take` (§19.2): an engine's run as a stream of messages, read once from start to end.

mod array;
mod fields;
mod message;
mod reader;
mod sound;
mod summary;

use std::io::BufReader;
use std::path::Path;

use retablo_base::{Cancel, Halt, Inventory, Locale, StreamedFormat};

use crate::archive::open_plain_file;
use crate::findings::Findings;

pub struct Take;

impl StreamedFormat for Take {
    fn extension(&self) -> &'static str {
        "take"
    }

    fn read(&self, path: &Path, locale: Locale, cancel: &Cancel) -> Result<Inventory, Halt> {
        let (file, mut findings) = (open_plain_file(path)?, Findings::new(locale));
        let bytes = file.metadata()?.len();
        let summary = reader::read(&mut BufReader::new(file), bytes, &mut findings, cancel)?;
        let sections = summary.map(|summary| summary.sections(locale)).unwrap_or_default();
        Ok(Inventory { diagnostics: findings.into_diagnostics(), sections, showing: None })
    }
}
