//! The salsa database. It does no I/O: it notes which paths queries asked for, and its host
//! supplies them.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use dashmap::DashMap;
use salsa::{Durability, Setter};

use crate::input::Settings;
use crate::{Blob, Entry, File, Folder, Locale, Media, MediaDepth, MediaFacts, ReadError, Source, paths};

/// What a query may ask of the world.
#[salsa::db]
pub trait Db: salsa::Database {
    /// The input for a path, which exists whether the file does or not.
    fn file(&self, path: &Path) -> File;

    /// The same, for a file that is not text.
    fn blob(&self, path: &Path) -> Blob;

    /// The input for a path, which exists whether the folder does or not.
    fn folder(&self, path: &Path) -> Folder;

    /// The input for a photograph, a clip or a sound, which exists whether the file does or not.
    fn media(&self, path: &Path, depth: MediaDepth) -> Media;

    fn locale(&self) -> Locale;

    /// Called by the query that works through an item, so that the host can tell how much salsa may be keeping.
    fn weigh(&self, item: &str);
}

/// A clone is a snapshot: any change to the original cancels it and waits until it is dropped.
#[salsa::db]
#[derive(Clone)]
pub struct Database {
    storage: salsa::Storage<Self>,
    inputs: Arc<Inputs>,
}

#[derive(Default)]
struct Inputs {
    files: DashMap<PathBuf, File>,
    blobs: DashMap<PathBuf, Blob>,
    folders: DashMap<PathBuf, Folder>,
    media: DashMap<(PathBuf, MediaDepth), Media>,
    wanted: Mutex<Vec<Wanted>>,
    settings: OnceLock<Settings>,
    weight: AtomicUsize,
}

/// An input that still holds [`ReadError::Pending`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    File(File),
    Blob(Blob),
    Folder(Folder),
    Media(Media),
}

impl Default for Database {
    fn default() -> Self {
        Self::with_storage(salsa::Storage::default())
    }
}

impl Database {
    pub(crate) fn with_storage(storage: salsa::Storage<Self>) -> Self {
        let db = Self { storage, inputs: Arc::default() };
        db.settings();
        db
    }

    /// The bytes of all the items that it has worked through, those of older texts too.
    pub fn weight(&self) -> usize {
        self.inputs.weight.load(Ordering::Relaxed)
    }

    /// One with the same inputs, less those still pending, and with nothing that queries have made of them.
    pub fn renewed(&self) -> Self {
        fn is_read<T>(contents: &Result<T, ReadError>) -> bool {
            !matches!(contents, Err(ReadError::Pending))
        }
        let mut db = Self::default();
        db.set_locale(self.locale());
        for file in self.files().into_iter().filter(|file| is_read(file.source(self))) {
            db.set_source(db.file(file.path(self)), file.source(self).clone());
        }
        for blob in self.blobs().into_iter().filter(|blob| is_read(blob.contents(self))) {
            db.set_contents(db.blob(blob.path(self)), blob.contents(self).clone());
        }
        for folder in self.folders().into_iter().filter(|folder| is_read(folder.entries(self))) {
            db.set_entries(db.folder(folder.path(self)), folder.entries(self).clone());
        }
        for media in self.all_media().into_iter().filter(|media| is_read(media.facts(self))) {
            db.set_facts(db.media(media.path(self), media.depth(self)), media.facts(self).clone());
        }
        db.take_wanted();
        db
    }

    /// The inputs created since the last call. Some may have been given contents meanwhile.
    pub fn take_wanted(&self) -> Vec<Wanted> {
        std::mem::take(&mut self.wanted())
    }

    pub fn has_wanted(&self) -> bool {
        !self.wanted().is_empty()
    }

    /// The input for a path, if it was ever asked for.
    pub fn known_file(&self, path: &Path) -> Option<File> {
        self.inputs.files.get(&paths::normalize(path)).map(|entry| *entry.value())
    }

    /// Every file that was ever asked for.
    pub fn files(&self) -> Vec<File> {
        self.inputs.files.iter().map(|entry| *entry.value()).collect()
    }

    /// Every blob that was ever asked for.
    pub fn blobs(&self) -> Vec<Blob> {
        self.inputs.blobs.iter().map(|entry| *entry.value()).collect()
    }

    /// Every folder that was ever asked for.
    pub fn folders(&self) -> Vec<Folder> {
        self.inputs.folders.iter().map(|entry| *entry.value()).collect()
    }

    /// Says whether that changed anything. If not, no snapshot is cancelled.
    pub fn set_source(&mut self, file: File, source: Result<Arc<Source>, ReadError>) -> bool {
        let changed = *file.source(self) != source;
        if changed {
            let _previous = file.set_source(self).to(source);
        }
        changed
    }

    /// Says whether that changed anything. If not, no snapshot is cancelled.
    pub fn set_contents(&mut self, blob: Blob, contents: Result<Arc<[u8]>, ReadError>) -> bool {
        let changed = *blob.contents(self) != contents;
        if changed {
            let _previous = blob.set_contents(self).to(contents);
        }
        changed
    }

    /// Says whether that changed anything. If not, no snapshot is cancelled.
    pub fn set_entries(&mut self, folder: Folder, entries: Result<Vec<Entry>, ReadError>) -> bool {
        let changed = *folder.entries(self) != entries;
        if changed {
            let _previous = folder.set_entries(self).to(entries);
        }
        changed
    }

    /// Every media file that was ever asked for.
    pub fn all_media(&self) -> Vec<Media> {
        self.inputs.media.iter().map(|entry| *entry.value()).collect()
    }

    /// Says whether that changed anything. If not, no snapshot is cancelled.
    pub fn set_facts(&mut self, media: Media, facts: Result<MediaFacts, ReadError>) -> bool {
        let changed = *media.facts(self) != facts;
        if changed {
            let _previous = media.set_facts(self).to(facts);
        }
        changed
    }

    pub fn set_locale(&mut self, locale: Locale) {
        if self.locale() != locale {
            self.settings().set_locale(self).to(locale);
        }
    }

    fn settings(&self) -> Settings {
        // Of low durability like the files, or salsa would never reclaim what queries intern.
        *self.inputs.settings.get_or_init(|| Settings::builder(Locale::default()).durability(Durability::LOW).new(self))
    }

    fn wanted(&self) -> std::sync::MutexGuard<'_, Vec<Wanted>> {
        self.inputs.wanted.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn file(&self, path: &Path) -> File {
        let path = paths::normalize(path);
        *self.inputs.files.entry(path.clone()).or_insert_with(|| {
            let file = File::new(self, path, Err(ReadError::Pending));
            self.wanted().push(Wanted::File(file));
            file
        })
    }

    fn blob(&self, path: &Path) -> Blob {
        let path = paths::normalize(path);
        *self.inputs.blobs.entry(path.clone()).or_insert_with(|| {
            let blob = Blob::new(self, path, Err(ReadError::Pending));
            self.wanted().push(Wanted::Blob(blob));
            blob
        })
    }

    fn folder(&self, path: &Path) -> Folder {
        let path = paths::normalize(path);
        *self.inputs.folders.entry(path.clone()).or_insert_with(|| {
            let folder = Folder::new(self, path, Err(ReadError::Pending));
            self.wanted().push(Wanted::Folder(folder));
            folder
        })
    }

    fn media(&self, path: &Path, depth: MediaDepth) -> Media {
        let path = paths::normalize(path);
        *self.inputs.media.entry((path.clone(), depth)).or_insert_with(|| {
            let media = Media::new(self, path, depth, Err(ReadError::Pending));
            self.wanted().push(Wanted::Media(media));
            media
        })
    }

    fn locale(&self) -> Locale {
        self.settings().locale(self)
    }

    fn weigh(&self, item: &str) {
        self.inputs.weight.fetch_add(item.len(), Ordering::Relaxed);
    }
}
