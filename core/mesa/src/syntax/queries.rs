//! The salsa queries that parse items.
//!
//! An item depends on the cast, and on whether each name that it had to ask about exists. So it is
//! first skimmed as if none did; the skims give the names, and only an item that asked is read again.

use std::cell::Cell;
use std::sync::Arc;

use retablo_base::{Db, File, Locale};
use rustc_hash::FxHashMap;

use super::classify::Classifier;
use super::item::{parse_item, parse_section};
use super::names::{Known, Names, Speakers, introduced, keys_of};
use super::rows::{Row, block};
use super::{Item, ItemKind, Kind, Parsed, Passage, Role, items_of, outline};
use crate::text::normalize;

/// The lines of an item and their diagnostics, with ranges relative to it.
pub fn parse<'db>(db: &'db dyn Db, item: Item<'db>) -> &'db Parsed {
    let skim = skim(db, item);
    if skim.asked { reread(db, item) } else { &skim.parsed }
}

#[salsa::tracked]
fn reread<'db>(db: &'db dyn Db, item: Item<'db>) -> Parsed {
    let file = item.file(db);
    read(db, item, &|name| known(db, file, name))
}

/// The few items whose lines matter at every edit, by their index. One visit to each item finds both kinds.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Notable {
    pub faulty: Vec<usize>,
    pub declaring: Vec<usize>,
}

#[salsa::tracked]
pub(crate) fn notable(db: &dyn Db, file: File) -> Notable {
    let (mut notable, mut first) = (Notable::default(), 0);
    for &passage in &outline(db, file).passages {
        let Notable { faulty, declaring } = notable_in(db, passage);
        notable.faulty.extend(faulty.iter().map(|index| first + index));
        notable.declaring.extend(declaring.iter().map(|index| first + index));
        first += items_of(db, passage).len();
    }
    notable
}

#[salsa::tracked]
fn notable_in<'db>(db: &'db dyn Db, passage: Passage<'db>) -> Notable {
    let mut notable = Notable::default();
    for (index, placed) in items_of(db, passage).iter().enumerate() {
        let parsed = parse(db, placed.item);
        notable.faulty.extend((!parsed.diagnostics.is_empty()).then_some(index));
        notable.declaring.extend(parsed.declares.then_some(index));
    }
    notable
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Skim {
    pub parsed: Parsed,
    asked: bool,
}

#[salsa::tracked]
pub(super) fn skim<'db>(db: &'db dyn Db, item: Item<'db>) -> Skim {
    db.weigh(item.text(db));
    let asked = Cell::new(false);
    let parsed = read(db, item, &|_| {
        asked.set(true);
        None
    });
    Skim { parsed, asked: asked.get() }
}

fn read(db: &dyn Db, item: Item<'_>, placed: &dyn Fn(&str) -> Option<Known>) -> Parsed {
    let (kind, names) = (item.kind(db), Names { speakers: item.idiom(db).speakers(db), placed });
    let (locale, servilleta, in_preamble) = (item.locale(db), item.servilleta(db), kind == ItemKind::Preamble);
    parse_item(item.text(db), kind, Classifier { names: &names, locale, servilleta, in_preamble, on_trial: false })
}

/// What a [`super::names::name_key`] is, anywhere in the pliego.
pub(crate) fn known(db: &dyn Db, file: File, key: &str) -> Option<Known> {
    look_up(db, Name::new(db, file, key))
}

#[salsa::interned]
struct Name<'db> {
    #[returns(copy)]
    file: File,
    #[returns(deref)]
    key: String,
}

#[salsa::tracked(returns(copy))]
fn look_up<'db>(db: &'db dyn Db, name: Name<'db>) -> Option<Known> {
    all_names(db, name.file(db)).get(name.key(db)).copied()
}

#[salsa::tracked]
fn all_names(db: &dyn Db, file: File) -> FxHashMap<Arc<str>, Known> {
    let mut all = FxHashMap::default();
    for (key, known) in outline(db, file).items.iter().flat_map(|placed| item_names(db, placed.item)) {
        let entry = all.entry(key.clone()).or_insert(*known);
        *entry = (*entry).max(*known);
    }
    all
}

#[salsa::tracked]
fn item_names<'db>(db: &'db dyn Db, item: Item<'db>) -> Vec<(Arc<str>, Known)> {
    let names = skim(db, item).parsed.lines.iter().flat_map(introduced);
    names.flat_map(|(name, known)| keys_of(name, known).into_iter().map(move |key| (key.into(), known))).collect()
}

/// Everyone whom a line, a block or an import declares, even a faulty or misplaced one.
pub(crate) fn speakers(db: &dyn Db, file: File) -> &Speakers {
    outline(db, file).passages[0].idiom(db).speakers(db)
}

/// The same, before there is an outline.
pub(super) fn declared_speakers<'db>(db: &'db dyn Db, file: File, rows: &[Row<'_>]) -> &'db Speakers {
    speakers_in(db, Declarations::new(db, file, declarations(rows)))
}

#[salsa::interned]
struct Declarations<'db> {
    #[returns(copy)]
    file: File,
    #[returns(deref)]
    text: String,
}

#[salsa::tracked]
fn speakers_in<'db>(db: &'db dyn Db, declarations: Declarations<'db>) -> Speakers {
    let (file, declarations) = (declarations.file(db), declarations.text(db));
    let names = Names { speakers: &Speakers::new(), placed: &|_| None };
    let classifier =
        Classifier { names: &names, locale: Locale::English, servilleta: true, in_preamble: true, on_trial: false };
    let mut lines = parse_item(declarations, ItemKind::Preamble, classifier).lines;
    let imports = lines.iter().filter(|line| line.kind() == Kind::Import && line.body.has("reparto"));
    let imports: Vec<_> = imports
        .filter_map(|line| line.body.part(Role::Path))
        .map(|path| crate::project::files::text_file(db, file, &path.value))
        .collect();
    lines.extend(imports.iter().flat_map(|file| parse_section("reparto", file.text(db), Locale::English).lines));
    let mut speakers = Speakers::new();
    let casts = lines.iter().filter(|line| matches!(line.kind(), Kind::Cast | Kind::Character));
    for name in casts.flat_map(|line| &line.body.parts).filter(|part| matches!(part.role, Role::Speaker | Role::Alias))
    {
        speakers.entry(normalize(&name.value)).or_insert_with(|| name.value.clone());
    }
    speakers
}

/// Whether a speaker of this name would lose its lines to a directive or a prefix.
pub(crate) fn is_directive(name: &str) -> bool {
    let names = Names { speakers: &Speakers::from([(normalize(name), name.to_owned())]), placed: &|_| None };
    let classifier =
        Classifier { names: &names, locale: Locale::English, servilleta: false, in_preamble: false, on_trial: true };
    let speech = parse_item(&format!("{name}: —Sí."), ItemKind::Clip, classifier);
    speech.lines.first().is_some_and(|line| line.kind() != Kind::Dialogue || !line.prefixes.is_empty())
}

/// The few lines that might declare someone. Most edits leave them as they were.
fn declarations(rows: &[Row<'_>]) -> String {
    let preamble = rows.iter().position(|row| row.head().is_some()).unwrap_or(rows.len());
    let opens = |row: &Row<'_>, keyword: &str| {
        row.text.get(..keyword.len()).is_some_and(|first| first.eq_ignore_ascii_case(keyword))
    };
    let (mut kept, mut index) = (String::new(), 0);
    while let Some(row) = rows.get(index).filter(|row| row.head() != Some(ItemKind::End)) {
        let length = if row.opens_block() { block(&rows[index..]).0 } else { 1 };
        // In the preamble the keyword may be misspelt, or come later in a row.
        let in_capitals = || row.text.bytes().take(3).all(|byte| !byte.is_ascii_lowercase());
        let declares = opens(row, "reparto") || opens(row, "personaje") || row.opens_block();
        if !row.text.is_empty() && (declares || index < preamble && in_capitals()) {
            kept.extend(rows[index..index + length].iter().flat_map(|row| [row.text, "\n"]));
            kept.push('\n');
        }
        index += length;
    }
    kept
}
