//! Which sources the workspace's folders hold.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use retablo_analysis::Document;

pub const MOST_SOURCES: usize = 5_000;
/// Someone will open their home folder.
pub const MOST_ENTRIES: usize = 200_000;

#[derive(Default, PartialEq, Eq)]
pub struct Listing {
    pub sources: BTreeSet<Document>,
    /// Every folder that was searched.
    pub folders: HashSet<PathBuf>,
    /// The search stopped at a limit.
    pub is_cut: bool,
}

impl Listing {
    /// Links are passed over, so no loop is entered and no file is listed under two names.
    pub fn of(roots: &[PathBuf]) -> Self {
        let mut listing = Self::default();
        for (count, entry) in roots.iter().flat_map(|root| walk(root)).flatten().enumerate() {
            let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
            let source = Document::source(entry.path()).filter(|_| is_file);
            if count == MOST_ENTRIES || (source.is_some() && listing.sources.len() == MOST_SOURCES) {
                listing.is_cut = true;
                break;
            }
            listing.sources.extend(source);
            if entry.depth() == 0 || entry.file_type().is_some_and(|kind| kind.is_dir()) {
                listing.folders.insert(entry.into_path());
            }
        }
        listing
    }

    /// Whether a change at `path` calls for a new search.
    pub fn is_outdated_by(&self, path: &Path) -> bool {
        let Some(searched) = path.ancestors().find(|folder| self.folders.contains(*folder)) else { return false };
        let Some(name) = path.strip_prefix(searched).ok().and_then(|below| below.iter().next()) else { return true };
        if is_skipped(name) {
            return name == ".gitignore" || name == ".ignore";
        }
        match Document::source(path) {
            Some(source) => self.sources.contains(&source) != path.is_file() || path.is_dir(),
            None => path.parent() == Some(searched) && path.is_dir(),
        }
    }

    /// Those on the way to a source come first, and then the shallowest.
    pub fn folders_to_watch(&self, most: usize) -> HashSet<PathBuf> {
        let on_the_way: HashSet<&Path> = self.sources.iter().flat_map(|source| source.path().ancestors()).collect();
        let mut folders: Vec<&PathBuf> = self.folders.iter().collect();
        folders.sort_by_cached_key(|&folder| (!on_the_way.contains(&**folder), folder.iter().count(), folder));
        folders.into_iter().take(most).cloned().collect()
    }
}

fn is_skipped(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules" || name == "target"
}

/// Outside a repository, a `.gitignore` counts only from the root down.
fn walk(root: &Path) -> ignore::Walk {
    let is_in_repository = root.ancestors().any(|folder| folder.join(".git").exists());
    WalkBuilder::new(root)
        .require_git(is_in_repository)
        .parents(is_in_repository)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry.file_name()))
        .build()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_way_to_a_source_is_watched_before_any_other_folder() {
        let owner = tempfile::tempdir().unwrap();
        let root = owner.path().to_owned();
        for folder in ["a", "b", "c", "z/deep"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        fs::write(root.join("z/deep/pea.ips"), "").unwrap();
        let watched = Listing::of(std::slice::from_ref(&root)).folders_to_watch(4);
        assert_eq!(watched, ["", "z", "z/deep", "a"].map(|folder| root.join(folder)).into());
    }

    #[test]
    fn the_search_stops_at_its_limit_and_says_so() {
        let root = tempfile::tempdir().unwrap();
        (0..=MOST_SOURCES).for_each(|number| fs::write(root.path().join(format!("{number}.ips")), "").unwrap());
        let listing = Listing::of(&[root.path().to_owned()]);
        assert!(listing.is_cut && listing.sources.len() == MOST_SOURCES);
    }
}
