//! Splits a pliego into items before anything is parsed, so that an edit reaches only its own.

use std::ops::Range;

use retablo_base::{Db, File, Locale, TextRange, TextSize, offset};

use super::names::Speakers;
use super::passages::{self, Passage};
use super::queries::{declared_speakers, skim};
use super::rows::{Row, block, rows, sentences};
use super::{Kind, Place};
use crate::text::closes_sentence;

/// Of a passage little more than its text is kept, which is about this many times less than of its items.
const LIGHTER_THAN_ITEMS: usize = 32;

/// A run of lines that is parsed as one. Equal texts are one item, wherever they are.
#[salsa::interned(debug)]
pub struct Item<'db> {
    #[returns(copy)]
    pub file: File,
    #[returns(copy)]
    pub kind: ItemKind,
    #[returns(copy)]
    pub servilleta: bool,
    #[returns(copy)]
    pub(super) idiom: Idiom<'db>,
    #[returns(deref)]
    pub text: String,
}

/// What else a skim needs. With that in the item it reads no input, so salsa confirms it at a glance.
#[salsa::interned(debug)]
pub struct Idiom<'db> {
    pub speakers: Speakers,
    #[returns(copy)]
    pub locale: Locale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    /// Always the first item, even if it is empty.
    Preamble,
    /// A head, with the unit lines and sections right under it.
    Chapter,
    /// A head, with the unit lines and sections right under it.
    Scene,
    /// A later paragraph of unit lines, sections or comments, which holds to the end of its unit.
    Unit,
    /// One beat. Without a head it is as if it had a bare `*`.
    Clip,
    /// One beat of a servilleta: a sentence, on one line or several, and the clip lines after it.
    Sentence,
    /// `== FIN` and all that follows.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, salsa::SalsaValue)]
pub struct Placed<'db> {
    pub item: Item<'db>,
    pub kind: ItemKind,
    pub start: TextSize,
    /// The line of its start, from 0.
    pub line: u32,
}

/// The items in the order of the text. Only white space lies between them.
#[derive(Clone, Debug, PartialEq, Eq, salsa::SalsaValue)]
pub struct Outline<'db> {
    /// It has no head of any kind (§5.12).
    pub servilleta: bool,
    pub items: Vec<Placed<'db>>,
    pub(crate) passages: Vec<Passage<'db>>,
}

impl<'db> Outline<'db> {
    /// The index of the last item that starts at or before an offset.
    pub fn index_at(&self, at: TextSize) -> usize {
        self.items.partition_point(|placed| placed.start <= at).saturating_sub(1)
    }
}

impl Item<'_> {
    /// The database's, without depending on it.
    pub(crate) fn locale(self, db: &dyn Db) -> Locale {
        self.idiom(db).locale(db)
    }
}

impl Placed<'_> {
    pub fn range(&self, db: &dyn Db) -> TextRange {
        TextRange::at(self.start, TextSize::of(self.item.text(db)))
    }
}

#[salsa::tracked]
pub fn outline<'db>(db: &'db dyn Db, file: File) -> Outline<'db> {
    let text = file.text(db);
    let rows = rows(text);
    let heads = passages::heads(&rows);
    let idiom = Idiom::new(db, declared_speakers(db, file, &rows), db.locale());
    let mut outline =
        Outline { servilleta: heads.is_empty(), items: Vec::with_capacity(heads.len() + 1), passages: Vec::new() };
    for (bytes, line) in passages::bounds(text, &rows, &heads) {
        let (start, line) = (offset(bytes.start), line as u32);
        let passage = Passage::new(db, file, outline.passages.is_empty(), outline.servilleta, idiom, &text[bytes]);
        let in_file =
            |placed: &Placed<'db>| Placed { start: placed.start + start, line: placed.line + line, ..*placed };
        outline.items.extend(items_of(db, passage).iter().map(in_file));
        outline.passages.push(passage);
    }
    outline
}

/// Placed from the start of the passage.
#[salsa::tracked(returns(deref))]
pub(crate) fn items_of<'db>(db: &'db dyn Db, passage: Passage<'db>) -> Vec<Placed<'db>> {
    let (file, text, servilleta, idiom) =
        (passage.file(db), passage.text(db), passage.servilleta(db), passage.idiom(db));
    db.weigh(&text[..text.floor_char_boundary(text.len() / LIGHTER_THAN_ITEMS)]);
    let (rows, cuts) = (rows(text), vec![(ItemKind::Preamble, 0..0, 0)]);
    let mut cutter = Cutter { db, file, text, servilleta, idiom, cuts, is_open: true };
    let mut index = 0;
    while let Some(row) = rows.get(index) {
        let length = if row.opens_block() && cutter.kind() != ItemKind::End { block(&rows[index..]).0 } else { 1 };
        match row.head() {
            _ if row.text.is_empty() => cutter.is_open = matches!(cutter.kind(), ItemKind::Preamble | ItemKind::End),
            _ if cutter.kind() == ItemKind::End => {}
            Some(kind) => cutter.open(kind, row.start, index),
            None if row.opens_block() && cutter.in_clip() => cutter.open(ItemKind::Unit, row.start, index),
            None if servilleta && !row.opens_block() => {
                cutter.servilleta_row(row, index, &rows[index.saturating_sub(1)])
            }
            None if !cutter.is_open => cutter.open(ItemKind::Unit, row.start, index),
            None => {}
        }
        index += length;
        if !row.text.is_empty() {
            cutter.extend(rows[index - 1].range().end);
        }
    }
    if !passage.is_first(db) {
        cutter.cuts.remove(0);
    }
    cutter.items()
}

struct Cutter<'db> {
    db: &'db dyn Db,
    file: File,
    text: &'db str,
    servilleta: bool,
    idiom: Idiom<'db>,
    /// The kind, the bytes and the first line of each item.
    cuts: Vec<(ItemKind, Range<usize>, usize)>,
    /// No blank line has ended the last item.
    is_open: bool,
}

impl<'db> Cutter<'db> {
    fn kind(&self) -> ItemKind {
        self.cuts[self.cuts.len() - 1].0
    }

    fn in_clip(&self) -> bool {
        matches!(self.kind(), ItemKind::Clip | ItemKind::Sentence)
    }

    fn open(&mut self, kind: ItemKind, start: usize, line: usize) {
        self.cuts.push((kind, start..start, line));
        self.is_open = true;
    }

    fn extend(&mut self, end: usize) {
        let last = self.cuts.len() - 1;
        self.cuts[last].1.end = end;
    }

    fn item(&self, kind: ItemKind, bytes: Range<usize>) -> Item<'db> {
        Item::new(self.db, self.file, kind, self.servilleta, self.idiom, &self.text[bytes])
    }

    /// Each sentence or speech opens a clip, which the clip lines after it join.
    fn servilleta_row(&mut self, row: &Row<'_>, index: usize, above: &Row<'_>) {
        let alone = &skim(self.db, self.item(ItemKind::Unit, row.range())).parsed;
        let Some(line) = alone.lines.first() else { return };
        let in_preamble = self.kind() == ItemKind::Preamble;
        match line.kind() {
            Kind::Prose => {
                let is_wrapped = self.is_open
                    && self.kind() == ItemKind::Sentence
                    && !closes_sentence(above.text)
                    && row.text.starts_with(char::is_lowercase)
                    && self.is_prose(above);
                for (number, sentence) in sentences(row.text).into_iter().enumerate() {
                    let start = row.range().start;
                    if number > 0 || !is_wrapped {
                        self.open(ItemKind::Sentence, start + sentence.start, index);
                    }
                    self.extend(start + sentence.end);
                }
            }
            Kind::Narration | Kind::Dialogue => self.open(ItemKind::Clip, row.start, index),
            Kind::Shout if !self.in_clip() || !self.is_open => self.open(ItemKind::Clip, row.start, index),
            _ if in_preamble => {}
            _ if line.place == Place::Clip && self.in_clip() => self.is_open = true,
            _ if line.place == Place::Clip => self.open(ItemKind::Clip, row.start, index),
            _ if !self.is_open => self.open(ItemKind::Unit, row.start, index),
            _ => {}
        }
    }

    fn is_prose(&self, row: &Row<'_>) -> bool {
        let alone = &skim(self.db, self.item(ItemKind::Unit, row.range())).parsed;
        alone.lines.first().is_some_and(|line| line.kind() == Kind::Prose)
    }

    /// A clip line outside a clip opens one, and a block ends it, so what is not a clip is cut at both.
    fn items(&self) -> Vec<Placed<'db>> {
        let mut items = Vec::with_capacity(self.cuts.len());
        let place = |kind, bytes: Range<usize>, line: usize| Placed {
            item: self.item(kind, bytes.clone()),
            kind,
            start: offset(bytes.start),
            line: line as u32,
        };
        for (kind, bytes, line) in self.cuts.iter().cloned() {
            let whole = place(kind, bytes.clone(), line);
            let may_hold_a_clip = matches!(kind, ItemKind::Chapter | ItemKind::Scene | ItemKind::Unit);
            let lines = if may_hold_a_clip { &skim(self.db, whole.item).parsed.lines[..] } else { &[] };
            let (mut open, mut start, mut row) = (kind, bytes.start, 0);
            for next in lines {
                let opened = match open {
                    ItemKind::Clip if next.kind() == Kind::SectionHead => ItemKind::Unit,
                    _ if next.place == Place::Clip && open != ItemKind::Clip => ItemKind::Clip,
                    _ => continue,
                };
                if let Some(length) = self.text[start..bytes.start + usize::from(next.range.start())].rfind('\n') {
                    items.push(place(open, start..start + length, line + row));
                    (start, row) = (start + length + 1, next.row as usize);
                }
                open = opened;
            }
            items.push(if (open, start) == (kind, bytes.start) {
                whole
            } else {
                place(open, start..bytes.end, line + row)
            });
        }
        items
    }
}
