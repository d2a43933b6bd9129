//! A source exactly as it was read. The protocol counts in a file's real bytes, and the compiler
//! in a text with no byte order mark and no CR.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use retablo_analysis::Disk;
use retablo_base::{Entry, MediaDepth, MediaFacts, ReadError, Source, TextRange, TextSize};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::disk::{self, SystemDisk};

/// Keeps what it reads, so that a file that changes meanwhile cannot mislead a report.
#[derive(Clone, Default)]
pub struct RecordingDisk(Arc<Mutex<HashMap<PathBuf, Arc<Snapshot>>>>);

impl RecordingDisk {
    pub fn snapshot(&self, path: &Path) -> Option<Arc<Snapshot>> {
        self.0.lock().get(path).cloned()
    }
}

impl Disk for RecordingDisk {
    fn read_file(&mut self, path: &Path) -> Result<Source, ReadError> {
        let bytes = SystemDisk.read_bytes(path).map_err(|error| match error {
            ReadError::TooManyBytes => ReadError::TooLarge,
            other => other,
        })?;
        let source = disk::read_source(&bytes[..]);
        if source != Err(ReadError::TooLarge) {
            self.0.lock().insert(path.to_owned(), Arc::new(Snapshot::new(bytes)));
        }
        source
    }

    fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, ReadError> {
        SystemDisk.read_bytes(path)
    }

    fn read_folder(&mut self, path: &Path) -> Result<Vec<Entry>, ReadError> {
        SystemDisk.read_folder(path)
    }

    fn read_media(&mut self, path: &Path, depth: MediaDepth) -> Result<MediaFacts, ReadError> {
        SystemDisk.read_media(path, depth)
    }
}

pub struct Snapshot {
    bytes: Vec<u8>,
    source: Option<Source>,
    id: OnceLock<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Position {
    pub byte_offset: usize,
    pub line: u32,
    pub column: u32,
}

#[derive(Debug, Serialize)]
pub struct Span {
    pub start: Position,
    pub end: Position,
}

impl Snapshot {
    fn new(bytes: Vec<u8>) -> Self {
        Self { source: Source::decode(&bytes).ok(), bytes, id: OnceLock::new() }
    }

    /// `None` if its bytes are not text.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    pub fn id(&self) -> &str {
        self.id.get_or_init(|| format!("sha256:{:x}", Sha256::digest(&self.bytes)))
    }

    /// In a file that is not text, any range stands for the first byte that is not.
    pub fn span(&self, range: TextRange) -> Span {
        let Some(source) = &self.source else {
            let start = self.first_bad_byte();
            return Span {
                start,
                end: Position { byte_offset: start.byte_offset + 1, column: start.column + 1, ..start },
            };
        };
        Span { start: self.position(source, range.start()), end: self.position(source, range.end()) }
    }

    fn position(&self, source: &Source, at: TextSize) -> Position {
        let (mark, crlf): (usize, &[u8]) = match self.bytes[..] {
            [0xff, 0xfe, ..] => (2, b"\r\0\n\0"),
            [0xfe, 0xff, ..] => (2, b"\0\r\0\n"),
            _ => (if source.had_mark() { 3 } else { 0 }, b"\r\n"),
        };
        let unit = crlf.len() / 2;
        let width = |text: &str| if unit == 2 { text.encode_utf16().count() * 2 } else { text.len() };
        let mut lines = source.text()[..at.into()].split('\n');
        let first = mark + lines.next().map_or(0, width);
        let byte_offset = lines.fold(first, |end, line| {
            end + if self.bytes[end..].starts_with(crlf) { crlf.len() } else { unit } + width(line)
        });
        let (line, column) = source.line_and_column(at);
        Position { byte_offset, line, column }
    }

    fn first_bad_byte(&self) -> Position {
        let valid = self.bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let valid = valid.split('\0').next().unwrap_or(valid);
        let (line, column) = Source::new(valid).map_or((1, 1), |text| text.line_and_column(TextSize::of(text.text())));
        Position { byte_offset: valid.len(), line, column }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_count_the_bytes_of_the_file_however_it_was_saved() {
        let text = "\u{feff}añ\r\n\r\r\n\n😀x";
        let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for (bytes, width) in [(text.into(), 1), (utf16(u16::to_le_bytes), 2), (utf16(u16::to_be_bytes), 2)] {
            let snapshot = Snapshot::new(bytes);
            let end = TextSize::of(snapshot.source().unwrap().text());
            let span = snapshot.span(TextRange::new(end - TextSize::new(1), end));
            assert_eq!(span.start, Position { byte_offset: snapshot.bytes.len() - width, line: 5, column: 2 });
            assert_eq!(span.end, Position { byte_offset: snapshot.bytes.len(), line: 5, column: 3 });
        }
    }
}
