//! The real file system: reading documents, finding them, and replacing files safely.

mod search;
mod writing;

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use retablo_analysis::Disk;
use retablo_base::{Entry, EntryKind, MediaDepth, MediaFacts, ReadError, Source, limits};
use retablo_media::Version;

pub use self::search::search;
pub use self::writing::{Additions, DRAFT_PREFIX, Draft, check_new_folders, create_folder, write_atomically};

pub struct SystemDisk;

impl Disk for SystemDisk {
    fn read_file(&mut self, path: &Path) -> Result<Source, ReadError> {
        Source::decode(&read_plain_file(path, limits::SOURCE_BYTES)?.ok_or(ReadError::TooLarge)?)
    }

    fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, ReadError> {
        read_plain_file(path, limits::BINARY_BYTES)?.ok_or(ReadError::TooManyBytes)
    }

    fn read_folder(&mut self, path: &Path) -> Result<Vec<Entry>, ReadError> {
        let entries = fs::read_dir(path).map_err(read_error)?.flatten().map(|entry| Entry {
            name: entry.file_name().to_string_lossy().into_owned(),
            kind: if entry.path().is_dir() { EntryKind::Folder } else { EntryKind::File },
        });
        Ok(entries.collect())
    }

    fn read_media(&mut self, path: &Path, depth: MediaDepth) -> Result<MediaFacts, ReadError> {
        let metadata = fs::metadata(path).map_err(read_error)?;
        if !metadata.is_file() {
            return Err(read_error(not_a_file()));
        }
        let file = Version { path: path.to_owned(), stamp: (&metadata).into() };
        let duration = if depth == MediaDepth::Duration { retablo_media::duration(&file) } else { None };
        Ok(MediaFacts { stamp: file.stamp, duration })
    }
}

/// The disk as an editor opens it: with no byte order mark, which would count as a column.
pub struct EditorDisk;

impl Disk for EditorDisk {
    fn read_file(&mut self, path: &Path) -> Result<Source, ReadError> {
        SystemDisk.read_file(path).map(Source::without_mark)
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

pub fn read_source(reader: impl Read) -> Result<Source, ReadError> {
    Source::decode(&read_at_most(reader, limits::SOURCE_BYTES)?.ok_or(ReadError::TooLarge)?)
}

/// `None` if it has more than `limit` bytes.
fn read_plain_file(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, ReadError> {
    let file = open_plain_file(path).map_err(read_error)?;
    if file.metadata().map_err(read_error)?.len() > limit as u64 {
        return Ok(None);
    }
    read_at_most(file, limit)
}

/// Refuses anything else, since opening a pipe or a device could block for ever.
pub fn open_plain_file(path: &Path) -> io::Result<fs::File> {
    if fs::metadata(path)?.is_file() { fs::File::open(path) } else { Err(not_a_file()) }
}

fn not_a_file() -> io::Error {
    io::Error::new(ErrorKind::IsADirectory, "it is not a file")
}

/// `None` if there are more than `limit` bytes. It reads no further than it takes to know.
fn read_at_most(reader: impl Read, limit: usize) -> Result<Option<Vec<u8>>, ReadError> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(read_error)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() <= limit))
}

fn read_error(error: io::Error) -> ReadError {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => ReadError::Missing,
        _ => ReadError::Other(error.to_string()),
    }
}

/// retablo's own, within the user's.
pub fn cache_folder() -> io::Result<PathBuf> {
    Ok(etcetera::choose_base_strategy().map_err(io::Error::other)?.cache_dir().join("retablo"))
}
