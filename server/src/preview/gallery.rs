//! What the front page lists.

use std::collections::HashSet;
use std::path::Path;

use retablo_analysis::{Document, FormatId};
use serde::Serialize;

use super::Site;
use crate::disk;
use crate::live::folders_to_watch;

#[derive(Serialize)]
pub struct Gallery {
    title: String,
    works: Vec<Work>,
}

#[derive(Serialize)]
struct Work {
    number: usize,
    name: String,
    /// Within the gallery's own folder.
    folder: String,
    language: &'static str,
}

pub fn list(site: &Site) -> Gallery {
    let (title, mut documents) = match &site.gallery {
        Some(folder) => (name_of(folder), without_builds(follow(site, folder))),
        None => ("retablo".to_owned(), site.documents()),
    };
    documents.sort_by_key(|document| (document.language(), own_shelf(document), document.path().components().count()));
    let works = documents.iter().map(|document| {
        let inside = site.gallery.as_ref().and_then(|folder| document.path().parent()?.strip_prefix(folder).ok());
        Work {
            number: site.number_of(document),
            name: name_of(document.path()),
            folder: inside.map(|inside| inside.display().to_string()).unwrap_or_default(),
            language: own_shelf(document).map_or(document.language().name(), FormatId::extension),
        }
    });
    Gallery { title, works: works.collect() }
}

/// The format of a document that is built from no source.
fn own_shelf(document: &Document) -> Option<FormatId> {
    document.format().filter(|format| matches!(format, FormatId::Lamina | FormatId::Take))
}

/// The documents under `folder`. It searches until every folder worth a watch was already being
/// followed, so that no file can appear unseen between the search and the watch.
fn follow(site: &Site, folder: &Path) -> Vec<Document> {
    let mut followed = HashSet::new();
    loop {
        let contents = disk::search(folder);
        let wanted = folders_to_watch(&contents.folders, &contents.documents);
        if wanted == followed {
            return contents.documents;
        }
        followed = wanted;
        site.studio.workspace.ask(|analysis| followed.iter().for_each(|folder| analysis.follow_folder(folder)));
    }
}

/// Leaves out each compiled file that lies beside a source of its name, which shows the same work.
fn without_builds(mut documents: Vec<Document>) -> Vec<Document> {
    let work = |document: &Document| (document.language(), document.path().with_extension(""));
    let sources: HashSet<_> = documents.iter().filter(|document| !document.is_binary()).map(work).collect();
    let is_compiled = |document: &Document| document.is_binary() && !document.is_streamed();
    documents.retain(|document| !(is_compiled(document) && sources.contains(&work(document))));
    documents
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
