//! Blocks, and runs of comment lines.

use retablo_base::{Fold, FoldKind, TextRange};

use crate::survey::Survey;
use crate::syntax;

pub fn folds(survey: &Survey<'_>) -> Vec<Fold> {
    let headers = (0..survey.rows.len()).filter(|&row| survey.rows[row].block_end > row + 1);
    let block = |row: usize| TextRange::new(survey.rows[row].code().end(), survey.extent(row).end());
    let mut folds: Vec<Fold> = headers.map(|row| Fold { range: block(row), kind: FoldKind::Block }).collect();
    let comments = syntax::lines(survey.text).filter(|(_, line)| line.trim_start().starts_with('#'));
    let comments: Vec<TextRange> = comments.map(|(whole, _)| whole).collect();
    for run in comments.chunk_by(|above, below| u32::from(below.start() - above.end()) == 1) {
        if let [first, .., last] = run {
            folds.push(Fold { range: TextRange::new(first.end(), last.end()), kind: FoldKind::Comment });
        }
    }
    folds.sort_by_key(|fold| fold.range.start());
    folds
}
