//! What a workspace keeps levels off, however long its author types.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use retablo_base::{Entry, MediaDepth, MediaFacts, ReadError, Source};

use super::{Disk, Document, Workspace};

thread_local! {
    /// The bytes that this thread has allocated and not freed.
    static KEPT: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: the system's allocator does all the work, and the count needs no allocation.
#[expect(unsafe_code, reason = "nothing else sees all that salsa keeps")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        KEPT.set(KEPT.get() + layout.size().cast_signed());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        KEPT.set(KEPT.get() - layout.size().cast_signed());
        unsafe { System.dealloc(pointer, layout) }
    }
}

struct EmptyDisk;

impl Disk for EmptyDisk {
    fn read_file(&mut self, _: &Path) -> Result<Source, ReadError> {
        Err(ReadError::Missing)
    }

    fn read_bytes(&mut self, _: &Path) -> Result<Vec<u8>, ReadError> {
        Err(ReadError::Missing)
    }

    fn read_folder(&mut self, _: &Path) -> Result<Vec<Entry>, ReadError> {
        Err(ReadError::Missing)
    }

    fn read_media(&mut self, _: &Path, _: MediaDepth) -> Result<MediaFacts, ReadError> {
        Err(ReadError::Missing)
    }
}

/// One document is edited while another, of many items, stays open. `text` makes a file of some items, and `item` one of a word.
fn levels_off(extension: &str, text: fn(&str) -> String, item: fn(&str) -> String) {
    const EDITS: usize = 240;
    let workspace = Workspace::new(EmptyDisk);
    let documents = ["still", "edited"]
        .map(|name| Document::from_path(&Path::new("/").join(name).with_extension(extension)).unwrap());
    let write = |document: &Document, items: &str| {
        workspace.set_buffer(document.path(), Source::new(&text(items)).map(Arc::new));
    };
    write(&documents[0], &(0..40).map(|number| item(&format!("n{number}"))).collect::<String>());
    let edit = |number: usize| {
        write(&documents[1], &item(&format!("n{number}{}", "o".repeat(4000))));
        for document in &documents {
            workspace.ask(|analysis| (analysis.check(document).unwrap(), analysis.tokens(document)));
        }
        KEPT.get()
    };
    let kept: Vec<isize> = (0..EDITS).map(edit).collect();
    let [early, late] = [&kept[..EDITS / 2], &kept[EDITS / 2..]].map(|half| half.iter().max().unwrap() - kept[0]);
    assert!(late < early + early / 4, "{early} bytes more than at first, and then {late}");
}

#[test]
fn the_items_of_a_props_older_texts_are_let_go() {
    let prop = |items: &str| format!("asset A {{\n  size 1x1\n{items}  draw {{}}\n}}\n");
    levels_off("ips", prop, |word| format!("  const i32 {word} = 1\n\n"));
}

#[test]
fn the_items_of_a_moves_older_texts_are_let_go() {
    levels_off("motion", str::to_owned, |word| format!("define {word}:\n  nod\n"));
}

#[test]
fn the_items_of_a_films_older_texts_are_let_go() {
    levels_off("mesa", str::to_owned, |word| format!("*\ndi: {word}.\n\n"));
}
