//! `escribe`, `parte` and `funde`, as an editor offers them.

use retablo_base::{Db, File, Prospect, Rewrite, TextRange};

use crate::syntax::{Kind, outline, parse};
use crate::tools::reveal::reveal;
use crate::tools::sections::{Rearrangement, merge, split};

/// Those that would change something, and can.
pub(crate) fn all(db: &dyn Db, file: File) -> Vec<Rewrite> {
    [revealed(db, file), parted(db, file), merged(db, file)].into_iter().flatten().collect()
}

pub(crate) fn prospects(db: &dyn Db, file: File) -> Vec<Prospect> {
    let lines = outline(db, file).items.iter().flat_map(|placed| &parse(db, placed.item).lines);
    let has = |kind| lines.clone().any(|line| line.kind() == kind);
    let all = [(Kind::Title, revealing(db)), (Kind::SectionHead, parting(db)), (Kind::Import, merging(db))];
    all.into_iter().filter_map(|(kind, prospect)| has(kind).then_some(prospect)).collect()
}

/// Each takes the whole file, so nothing is worked out unless `row` is a line that calls for it.
pub(crate) fn at(db: &dyn Db, file: File, row: TextRange) -> Vec<Rewrite> {
    let outline = outline(db, file);
    let placed = &outline.items[outline.index_at(row.start())];
    let lines = parse(db, placed.item).lines.iter().filter(|line| row.contains_range(line.range + placed.start));
    let has = |kind| lines.clone().any(|line| line.kind() == kind);
    let rewrites = [
        has(Kind::Title).then(|| revealed(db, file)),
        has(Kind::SectionHead).then(|| parted(db, file)),
        has(Kind::Import).then(|| merged(db, file)),
    ];
    rewrites.into_iter().flatten().flatten().collect()
}

fn revealed(db: &dyn Db, file: File) -> Option<Rewrite> {
    offer(db, file, revealing(db), Rearrangement { text: reveal(db, file).ok()?, ..Rearrangement::default() })
}

fn parted(db: &dyn Db, file: File) -> Option<Rewrite> {
    offer(db, file, parting(db), split(db, file).ok()?)
}

fn merged(db: &dyn Db, file: File) -> Option<Rewrite> {
    offer(db, file, merging(db), merge(db, file).ok()?)
}

fn revealing(db: &dyn Db) -> Prospect {
    let title = db.locale().pick("Escribir las decisiones del motor", "Write the engine's decisions in");
    Prospect { id: "escribe", title, creates_files: false }
}

fn parting(db: &dyn Db) -> Prospect {
    let title = db.locale().pick("Llevar cada sección a su propio archivo", "Move each section to a file of its own");
    Prospect { id: "parte", title, creates_files: true }
}

fn merging(db: &dyn Db) -> Prospect {
    let title =
        db.locale().pick("Traer al pliego las secciones importadas", "Bring the imported sections into the pliego");
    Prospect { id: "funde", title, creates_files: false }
}

fn offer(db: &dyn Db, file: File, prospect: Prospect, change: Rearrangement) -> Option<Rewrite> {
    let Rearrangement { text, created, .. } = change;
    (text != file.text(db)).then(|| prospect.into_rewrite(text, created))
}
