//! `textDocument/selectionRange`.

use retablo_base::TextRange;
use tower_lsp_server::ls_types::{Position, SelectionRange};

use super::backend::Context;

pub fn ranges(context: &Context<'_>, positions: &[Position]) -> Option<Vec<SelectionRange>> {
    let Context { analysis, document, mapper, .. } = *context;
    let around = |position: &Position| {
        let cursor = mapper.offset(*position);
        let mut ranges = analysis.enclosing(document, cursor);
        ranges.dedup();
        let within = |parent: Option<SelectionRange>, range| SelectionRange {
            range: mapper.range(range),
            parent: parent.map(Box::new),
        };
        let narrowest = ranges.into_iter().rev().fold(None, |parent, range| Some(within(parent, range)));
        // Each position must have its answer.
        narrowest.unwrap_or_else(|| within(None, TextRange::empty(cursor)))
    };
    Some(positions.iter().map(around).collect())
}
