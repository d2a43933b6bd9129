//! Where an output may go, as the file system sees it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use retablo_analysis::Document;
use retablo_base::paths;

use crate::disk;

/// The absolute path with its folder's links resolved, so that `..` from there means what it says.
pub fn physical(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut folders = absolute.ancestors().skip(1);
    let resolved =
        folders.find_map(|folder| Some(dunce::canonicalize(folder).ok()?.join(absolute.strip_prefix(folder).ok()?)));
    paths::normalize(&resolved.unwrap_or(absolute))
}

/// Whether two paths name one file, through links of either kind. Neither need exist.
pub fn is_same(a: &Path, b: &Path) -> bool {
    // Comparing opens both, which could block on a pipe.
    physical(a) == physical(b) || a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Why a compiled prop must not be written to `path`.
pub fn binary_refusal(path: &Path, sources: &[PathBuf]) -> Option<&'static str> {
    let is_source = |path: &Path| Document::from_path(path).is_some_and(|document| !document.is_binary());
    if sources.iter().any(|source| is_same(path, source)) {
        Some("it is being read as a source of this prop; compile a .ips to a .iprop")
    } else if is_source(path) || dunce::canonicalize(path).is_ok_and(|linked| is_source(&linked)) {
        Some("that is the name of a source; name a .iprop file")
    } else {
        None
    }
}

/// Writes atomically. A link at `path` is replaced, and the file that it led to is left alone.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.is_symlink() {
        return disk::write_atomically(path, bytes);
    }
    let path = physical(path);
    let folder = tempfile::Builder::new().prefix(".retablo-").tempdir_in(path.parent().unwrap_or(&path))?;
    let temporary = folder.path().join("new");
    fs::write(&temporary, bytes)?;
    fs::rename(temporary, path)
}
