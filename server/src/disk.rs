//! The real file system: reading documents, finding them, and replacing files safely.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use retablo_analysis::{Disk, Document};
use retablo_base::{Entry, EntryKind, ReadError, Source, limits};
use tempfile::NamedTempFile;
use walkdir::{DirEntry, WalkDir};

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
}

pub fn read_source(reader: impl Read) -> Result<Source, ReadError> {
    Source::decode(&read_at_most(reader, limits::SOURCE_BYTES)?.ok_or(ReadError::TooLarge)?)
}

/// `None` if it has more than `limit` bytes.
fn read_plain_file(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, ReadError> {
    let metadata = fs::metadata(path).map_err(read_error)?;
    // Opening a pipe or a device could block for ever.
    if !metadata.is_file() {
        return Err(ReadError::Other("it is not a file".to_owned()));
    }
    if metadata.len() > limit as u64 {
        return Ok(None);
    }
    read_at_most(fs::File::open(path).map_err(read_error)?, limit)
}

/// `None` if there are more than `limit` bytes. It reads no further than it takes to know.
fn read_at_most(reader: impl Read, limit: usize) -> Result<Option<Vec<u8>>, ReadError> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(read_error)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() <= limit))
}

fn read_error(error: io::Error) -> ReadError {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => ReadError::Missing,
        _ => ReadError::Other(error.to_string()),
    }
}

/// What a folder holds at any depth, in name order.
#[derive(Default)]
pub struct Contents {
    pub documents: Vec<Document>,
    /// The folder itself, and those under it that were searched.
    pub folders: Vec<PathBuf>,
    pub failures: Vec<walkdir::Error>,
}

/// Hidden entries, `node_modules` and links to folders are passed over.
pub fn search(folder: &Path) -> Contents {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    };
    let mut contents = Contents::default();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_searched) {
        match entry {
            Ok(entry) if entry.depth() == 0 || entry.file_type().is_dir() => contents.folders.push(entry.into_path()),
            Ok(entry) => contents.documents.extend(Document::from_path(entry.path())),
            Err(failure) => contents.failures.push(failure),
        }
    }
    contents
}

/// Writes under a temporary name and renames, so that no reader sees half a file.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Draft::holding(path, bytes)?.publish()
}

/// How the name of anything unfinished starts.
pub const DRAFT_PREFIX: &str = ".retablo-";

/// A file in the making, beside the one that it will become. Dropped, it leaves nothing.
pub struct Draft {
    temporary: NamedTempFile,
    destination: PathBuf,
    permissions: Option<fs::Permissions>,
}

impl Draft {
    /// A link is followed, and an existing file keeps its permissions.
    pub fn of(path: &Path) -> io::Result<Self> {
        let destination = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&destination).ok();
        let folder = destination.parent().unwrap_or(&destination);
        let refusal = match &existing {
            Some(existing) if !existing.is_file() => Some("it is not a file"),
            Some(existing) if existing.permissions().readonly() => Some("it is read-only"),
            None if !folder.is_dir() => Some("its folder does not exist"),
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(io::Error::other(refusal));
        }
        // Created as any new file is; the library's own default would be private to this user.
        let temporary = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |at| fs::File::create_new(at))?;
        Ok(Self { temporary, destination, permissions: existing.map(|existing| existing.permissions()) })
    }

    pub fn holding(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut draft = Self::of(path)?;
        draft.file().write_all(bytes)?;
        Ok(draft)
    }

    pub fn file(&mut self) -> &mut fs::File {
        self.temporary.as_file_mut()
    }

    /// Absolute, for another program to write to.
    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    pub fn publish(self) -> io::Result<()> {
        if let Some(permissions) = self.permissions {
            self.temporary.as_file().set_permissions(permissions)?;
        }
        self.temporary.persist(self.destination).map(drop).map_err(|failure| failure.error)
    }
}
