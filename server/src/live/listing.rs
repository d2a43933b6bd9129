//! Which sources the workspace's folders hold.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use retablo_analysis::Document;

pub const MOST_SOURCES: usize = 5_000;
/// Someone will open their home folder.
pub const MOST_ENTRIES: usize = 200_000;
/// Watches come from an allowance that all of the user's programs share.
const MOST_WATCHES: usize = 128;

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

    /// Each source, and the same as `path` would spell it, where a link gives one of the searched folders two names.
    pub fn sources_as_named_by(&self, path: &Path) -> Vec<(Document, Document)> {
        let is_root = |folder: &&PathBuf| folder.parent().is_none_or(|above| !self.folders.contains(above));
        let respelt = |root: &PathBuf| {
            let is_other_name =
                |folder: &&Path| folder != root && same_file::is_same_file(folder, root).unwrap_or(false);
            let name = path.ancestors().skip(1).find(is_other_name)?;
            let respell = |source: &Document| Document::source(&name.join(source.path().strip_prefix(root).ok()?));
            Some(self.sources.iter().filter_map(|source| Some((source.clone(), respell(source)?))).collect())
        };
        self.folders.iter().filter(is_root).filter(|root| !path.starts_with(root)).find_map(respelt).unwrap_or_default()
    }
}

/// Those on the way to a document come first, and then the shallowest.
pub fn folders_to_watch<'a>(
    folders: impl IntoIterator<Item = &'a PathBuf>,
    documents: impl IntoIterator<Item = &'a Document>,
) -> HashSet<PathBuf> {
    let on_the_way: HashSet<&Path> = documents.into_iter().flat_map(|document| document.path().ancestors()).collect();
    let mut folders = Vec::from_iter(folders);
    folders.sort_by_cached_key(|&folder| (!on_the_way.contains(&**folder), folder.iter().count(), folder));
    folders.into_iter().take(MOST_WATCHES).cloned().collect()
}

fn is_skipped(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules" || name == "target"
}

/// A repository that ignores a folder, as one of a home folder's settings may, does not hold it.
fn is_in_repository(root: &Path) -> bool {
    let is_listed_by = |above: &Path| {
        WalkBuilder::new(above).hidden(false).max_depth(Some(1)).build().flatten().any(|entry| entry.path() == root)
    };
    let top = root.ancestors().find(|folder| folder.join(".git").exists());
    top.is_some_and(|top| top == root || root.parent().is_some_and(is_listed_by))
}

/// Outside a repository, a `.gitignore` counts only from the root down.
fn walk(root: &Path) -> ignore::Walk {
    let is_in_repository = is_in_repository(root);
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
        for folder in (0..200).map(|number| format!("{number:03}")).chain(["z/deep".to_owned()]) {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        fs::write(root.join("z/deep/pea.ips"), "").unwrap();
        let listing = Listing::of(std::slice::from_ref(&root));
        let watched = folders_to_watch(&listing.folders, &listing.sources);
        let is_watched = ["", "z", "z/deep", "124", "125"].map(|folder| watched.contains(&root.join(folder)));
        assert_eq!(is_watched, [true, true, true, true, false]);
    }

    #[test]
    fn a_repository_that_ignores_the_root_hides_nothing_in_it() {
        let home = tempfile::tempdir().unwrap();
        let root = home.path().join("art");
        [".git", "art"].into_iter().for_each(|folder| fs::create_dir(home.path().join(folder)).unwrap());
        ["a.ips", "draft.ips"].into_iter().for_each(|name| fs::write(root.join(name), "").unwrap());
        for (ignored, count) in [("*", 2), ("draft.*", 1)] {
            fs::write(home.path().join(".gitignore"), ignored).unwrap();
            assert_eq!(Listing::of(std::slice::from_ref(&root)).sources.len(), count, "{ignored}");
        }
    }

    #[test]
    fn the_search_stops_at_its_limit_and_says_so() {
        let root = tempfile::tempdir().unwrap();
        (0..=MOST_SOURCES).for_each(|number| fs::write(root.path().join(format!("{number}.ips")), "").unwrap());
        let listing = Listing::of(&[root.path().to_owned()]);
        assert!(listing.is_cut && listing.sources.len() == MOST_SOURCES);
    }
}
