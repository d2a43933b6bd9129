//! What can be folded: divisions, blocks, and runs of comments, imports or cast lines.

use retablo_base::{Db, File, Fold, FoldKind};

use crate::divisions::{blocks, divisions};
use crate::syntax::{ItemKind, Kind, Line, outline, parse};

pub(super) fn folds(db: &dyn Db, file: File) -> Vec<Fold> {
    let divisions = divisions(db, file).into_iter().filter(|division| division.placed.kind != ItemKind::Unit);
    let mut folds: Vec<Fold> =
        divisions.map(|division| Fold { range: division.range, kind: FoldKind::Block }).collect();
    for placed in &outline(db, file).items {
        let lines = &parse(db, placed.item).lines;
        folds.extend(blocks(lines).map(|(_, range)| Fold { range: range + placed.start, kind: FoldKind::Block }));
        for run in lines.chunk_by(|above, below| run_of(above) == run_of(below) && below.row <= above.row + 1) {
            let range = run[0].range.cover(run[run.len() - 1].range) + placed.start;
            folds.extend(run_of(&run[0]).map(|kind| Fold { range, kind }));
        }
    }
    folds.retain(|fold| file.text(db)[fold.range].contains('\n'));
    // A line can open only one fold.
    folds.sort_by_key(|fold| (fold.range.start(), std::cmp::Reverse(fold.range.end())));
    folds.dedup_by_key(|fold| fold.range.start());
    folds
}

fn run_of(line: &Line) -> Option<FoldKind> {
    match line.kind() {
        kind if kind.is_comment() => Some(FoldKind::Comment),
        Kind::Import | Kind::Bestiary | Kind::Band | Kind::Effects | Kind::Font => Some(FoldKind::Imports),
        Kind::Cast | Kind::Character | Kind::Puppet => Some(FoldKind::Block),
        _ => None,
    }
}
