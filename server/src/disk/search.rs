//! Finding the documents under a folder.

use std::path::{Path, PathBuf};

use retablo_analysis::{Disk, Document};
use walkdir::{DirEntry, WalkDir};

use super::SystemDisk;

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
