//! `textDocument/foldingRange`. Every fold is of whole lines, which suits any client.

use std::cmp::Reverse;

use retablo_base::FoldKind;
use tower_lsp_server::ls_types::{FoldingRange, FoldingRangeKind};

use super::backend::Context;

pub fn folds(context: &Context<'_>) -> Option<Vec<FoldingRange>> {
    let folds = context.analysis.folds(context.document).into_iter().map(|fold| {
        let range = context.mapper.range(fold.range);
        let kind = match fold.kind {
            FoldKind::Block => None,
            FoldKind::Comment => Some(FoldingRangeKind::Comment),
            FoldKind::Imports => Some(FoldingRangeKind::Imports),
        };
        FoldingRange { start_line: range.start.line, end_line: range.end.line, kind, ..FoldingRange::default() }
    });
    let mut folds: Vec<_> = folds.filter(|fold| fold.start_line < fold.end_line).collect();
    folds.sort_by_key(|fold| (fold.start_line, Reverse(fold.end_line)));
    folds.dedup_by_key(|fold| fold.start_line);
    Some(outermost(folds, context.profile.most_folds))
}

/// Past the client's limit, the deepest go, so that the end of a file folds as well as its start.
fn outermost(folds: Vec<FoldingRange>, most: usize) -> Vec<FoldingRange> {
    let mut open_until = Vec::new();
    let with_depth = |fold: FoldingRange| {
        open_until.retain(|&end| end > fold.start_line);
        open_until.push(fold.end_line);
        (open_until.len(), fold)
    };
    let mut folds: Vec<_> = folds.into_iter().map(with_depth).collect();
    folds.sort_by_key(|(depth, _)| *depth);
    folds.truncate(most);
    folds.sort_by_key(|(_, fold)| fold.start_line);
    folds.into_iter().map(|(_, fold)| fold).collect()
}
