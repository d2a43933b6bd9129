//! Temporary folders that outlive no process for long, however it ends.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use tempfile::TempDir;

const PREFIX: &str = "retablo-unpacked-";
const LOCK: &str = "lock";
const CONTENTS: &str = "project";

static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Private to this user, held by a lock, and removed when it is dropped.
pub struct Scratch {
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// Also clears away those of processes that were killed.
    pub fn new() -> io::Result<Self> {
        let root = dunce::canonicalize(std::env::temp_dir())?;
        sweep(&root);
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir_in(root)?;
        let lock = File::create_new(folder.path().join(LOCK))?;
        lock.lock()?;
        fs::create_dir(folder.path().join(CONTENTS))?;
        IN_USE.lock().push(folder.path().to_owned());
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join(CONTENTS)
    }

    /// For a process that is about to end, and will drop nothing that its other threads hold.
    pub fn remove_all() {
        IN_USE.lock().drain(..).for_each(|folder| drop(fs::remove_dir_all(folder)));
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        IN_USE.lock().retain(|folder| folder != self.folder.path());
    }
}

fn sweep(root: &Path) {
    let is_scratch = |entry: &fs::DirEntry| {
        entry.file_name().to_string_lossy().starts_with(PREFIX) && entry.file_type().is_ok_and(|kind| kind.is_dir())
    };
    for folder in fs::read_dir(root).into_iter().flatten().flatten().filter(is_scratch).map(|entry| entry.path()) {
        // One with no contents yet may be about to take its lock.
        let is_free = || crate::disk::open_plain_file(&folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if folder.join(CONTENTS).is_dir() && is_free() {
            let _ = fs::remove_dir_all(&folder);
        }
    }
}
