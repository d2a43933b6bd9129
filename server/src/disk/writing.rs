//! Writing files so that a failure leaves nothing half done.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::not_a_file;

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
            None => refuse_backslash(&destination)?,
            Some(_) => {}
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
        self.temporary.persist(self.destination).map(drop).map_err(|failure| match failure.error.raw_os_error() {
            // Windows' own words for these are "access is denied" and "sharing violation".
            Some(5 | 32) if cfg!(windows) => io::Error::new(ErrorKind::ResourceBusy, "another program has it open"),
            _ => failure.error,
        })
    }
}

/// `out\a.png`, on a system where that is one name, was meant for a folder.
fn refuse_backslash(new: &Path) -> io::Result<()> {
    match new.file_name().is_some_and(|name| name.as_encoded_bytes().contains(&b'\\')) {
        true => Err(io::Error::new(ErrorKind::InvalidFilename, "its name has a backslash")),
        false => Ok(()),
    }
}

/// The same, for each folder of a path that is yet to be made.
pub fn check_new_folders(path: &Path) -> io::Result<()> {
    path.ancestors().take_while(|folder| !folder.exists()).try_for_each(refuse_backslash)
}

/// With the folders above it. One that exists will do.
pub fn create_folder(path: &Path) -> io::Result<()> {
    check_new_folders(path)?;
    fs::create_dir_all(path)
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
            create_folder(folder)?;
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
