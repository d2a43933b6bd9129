//! The real file system: reading documents, finding them, and replacing files safely.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use retablo_analysis::{Disk, Document};
use retablo_base::{Entry, EntryKind, MediaDepth, MediaFacts, ReadError, Source, limits};
use retablo_media::Version;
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

/// What a folder holds at any depth, in name order.
#[derive(Default)]
pub struct Contents {
    pub documents: Vec<Document>,
    /// The folder itself, and those under it that were searched.
    pub folders: Vec<PathBuf>,
    pub failures: Vec<walkdir::Error>,
}

/// Only its text tells a materia from another program's shader.
fn materia(path: &Path) -> Option<Document> {
    let is_one = || SystemDisk.read_file(path).is_ok_and(|source| retablo_analysis::materia::is_materia(source.text()));
    Document::materia(path).filter(|_| is_one())
}

/// Hidden entries, `node_modules` and links to folders are passed over.
pub fn search(folder: &Path) -> Contents {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_in_document = entry.path().parent().is_some_and(Document::names_a_folder);
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules" || is_in_document)
    };
    let mut contents = Contents::default();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_searched) {
        match entry {
            Ok(entry)
                if (entry.depth() == 0 || entry.file_type().is_dir()) && !Document::names_a_folder(entry.path()) =>
            {
                contents.folders.push(entry.into_path());
            }
            Ok(entry) => contents.documents.extend(Document::from_path(entry.path()).or_else(|| materia(entry.path()))),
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
        match &existing {
            Some(existing) if !existing.is_file() => return Err(not_a_file()),
            Some(existing) if existing.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            None if !folder.is_dir() => return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist")),
            None if was_meant_for_a_folder(&destination) => {
                return Err(io::Error::new(ErrorKind::InvalidFilename, "its name has a backslash"));
            }
            _ => {}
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

/// `out\a.png`, on a system where that is one name, beside a folder called `out`.
fn was_meant_for_a_folder(path: &Path) -> bool {
    let start = path.file_name().and_then(|name| name.to_str()?.split_once('\\'));
    start.is_some_and(|(folder, _)| path.with_file_name(folder).is_dir())
}

/// New files, with the folders that they need. Dropped before [`Self::keep`], it takes them all away.
#[derive(Default)]
pub struct Additions {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Additions {
    /// Fails if anything has that name, even a link to nowhere.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if path.symlink_metadata().is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        path.parent().map_or(Ok(()), |folder| self.add_folder(folder))?;
        let Draft { temporary, destination, .. } = Draft::holding(path, bytes)?;
        temporary.persist_noclobber(&destination).map_err(|failure| failure.error)?;
        self.files.push(destination);
        Ok(())
    }

    /// One that exists will do.
    pub fn add_folder(&mut self, path: &Path) -> io::Result<()> {
        let path = std::path::absolute(Path::new(".").join(path))?;
        let missing: Vec<_> = path.ancestors().take_while(|folder| !folder.is_dir()).collect();
        for folder in missing.into_iter().rev() {
            if folder.symlink_metadata().is_ok() {
                return Err(ErrorKind::NotADirectory.into());
            }
            fs::create_dir(folder)?;
            self.folders.push(folder.to_owned());
        }
        Ok(())
    }

    pub fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for Additions {
    fn drop(&mut self) {
        // Another failure is already on its way to the user.
        self.files.iter().for_each(|file| drop(fs::remove_file(file)));
        self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
