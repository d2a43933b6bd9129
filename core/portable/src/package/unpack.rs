//! Writing a verified package into a folder: all of it, or nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use retablo_base::{Cancel, Halt};
use tempfile::TempPath;

use super::digest::Measuring;
use super::verify::Verified;
use crate::archive::{Archive, Flaw};

const DRAFT_PREFIX: &str = ".retablo-";

#[derive(Debug)]
pub enum Refusal {
    /// By their paths in the folder.
    InTheWay(BTreeMap<String, Obstacle>),
    /// The package is no longer the one that was verified.
    Changed,
    Unreadable(io::Error),
    Unwritable(PathBuf, io::Error),
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Exists,
    /// Where a folder is needed. It could lead anywhere.
    Link,
}

/// What has been made so far. Dropped, it takes it all away.
#[derive(Default)]
struct Made {
    drafts: Vec<(TempPath, PathBuf)>,
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Verified {
    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// Gives the path of the pliego. The folder need not exist, and may hold other files.
    pub fn unpack_into(&self, folder: &Path, cancel: &Cancel) -> Result<PathBuf, Refusal> {
        let folders = self.all_folders();
        self.require_room(folder, &folders)?;
        let mut made = Made::default();
        let root = std::path::absolute(folder).map_err(unwritable(folder))?;
        let missing: Vec<&Path> = root.ancestors().take_while(|above| !above.is_dir()).collect();
        let inner = folders.iter().map(|inner| folder.join(inner));
        for path in missing.into_iter().rev().map(Path::to_owned).chain(inner) {
            made.folder(&path).map_err(unwritable(&path))?;
        }
        self.draft(folder, &mut made, cancel)?;
        for (draft, path) in std::mem::take(&mut made.drafts) {
            draft.persist_noclobber(&path).map_err(|failure| unwritable(&path)(failure.error))?;
            made.files.push(path);
        }
        made.files.clear();
        made.folders.clear();
        Ok(folder.join(&self.pliego))
    }

    /// Each comes before those that it holds.
    fn all_folders(&self) -> BTreeSet<&str> {
        let paths = self.files.keys().chain(&self.folders);
        let above = paths.flat_map(|path| path.match_indices('/').map(|(slash, _)| &path[..slash]));
        above.chain(self.folders.iter().map(String::as_str)).collect()
    }

    fn require_room(&self, folder: &Path, folders: &BTreeSet<&str>) -> Result<(), Refusal> {
        let found = |path: &str| folder.join(path).symlink_metadata().ok();
        let of_folders = folders.iter().filter_map(|&path| match found(path)? {
            found if found.is_symlink() => Some((path.to_owned(), Obstacle::Link)),
            found => (!found.is_dir()).then(|| (path.to_owned(), Obstacle::Exists)),
        });
        let of_files =
            self.files.keys().filter(|path| found(path).is_some()).map(|path| (path.clone(), Obstacle::Exists));
        let obstacles: BTreeMap<_, _> = of_folders.chain(of_files).collect();
        if obstacles.is_empty() { Ok(()) } else { Err(Refusal::InTheWay(obstacles)) }
    }

    /// Writes each file under a temporary name, and measures it again on its way there.
    fn draft(&self, folder: &Path, made: &mut Made, cancel: &Cancel) -> Result<(), Refusal> {
        let mut archive = Archive::open(&self.path).map_err(|flaw| refusal(flaw, Refusal::Unreadable))?;
        let members = archive.members().map_err(|flaw| refusal(flaw, Refusal::Unreadable))?;
        for member in members.iter().filter(|member| !member.is_folder) {
            let known = member.path.as_ref().ok().and_then(|path| self.files.get_key_value(path));
            let (inside, expected) =
                known.filter(|(_, expected)| expected.bytes == member.bytes).ok_or(Refusal::Changed)?;
            let path = folder.join(inside);
            // Created as any new file is; the library's own default would be private to this user.
            let draft = tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .make_in(path.parent().unwrap_or(folder), |at| File::create_new(at));
            let mut draft = draft.map_err(unwritable(&path))?;
            let mut measuring = Measuring::new(draft.as_file_mut());
            archive.copy(member, &mut measuring, cancel).map_err(|flaw| refusal(flaw, unwritable(&path)))?;
            if measuring.finish() != *expected {
                return Err(Refusal::Changed);
            }
            made.drafts.push((draft.into_temp_path(), path));
        }
        if made.drafts.len() == self.files.len() { Ok(()) } else { Err(Refusal::Changed) }
    }
}

impl Made {
    /// One that is there will do, unless it is a link.
    fn folder(&mut self, path: &Path) -> io::Result<()> {
        match fs::create_dir(path) {
            Ok(()) => self.folders.push(path.to_owned()),
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            Err(_) if path.symlink_metadata()?.is_dir() => {}
            Err(_) => return Err(ErrorKind::NotADirectory.into()),
        }
        Ok(())
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        self.drafts.clear();
        // Another failure is already on its way to the user.
        self.files.iter().for_each(|file| drop(fs::remove_file(file)));
        self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Refusal {
    move |error| Refusal::Unwritable(path.to_owned(), error)
}

fn refusal(flaw: Flaw, of_the_system: impl FnOnce(io::Error) -> Refusal) -> Refusal {
    match flaw {
        Flaw::Halt(Halt::Cancelled) => Refusal::Cancelled,
        Flaw::Halt(Halt::Io(error)) => of_the_system(error),
        _ => Refusal::Changed,
    }
}
