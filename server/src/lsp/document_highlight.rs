//! `textDocument/documentHighlight`.

use retablo_base::Access;
use tower_lsp_server::ls_types::{DocumentHighlight, DocumentHighlightKind, Position};

use super::backend::Context;

pub fn highlights(context: &Context<'_>, position: Position) -> Option<Vec<DocumentHighlight>> {
    let Context { analysis, document, mapper, .. } = *context;
    let definition = analysis.definition(document, mapper.offset(position))?;
    let highlights = analysis.mentions(document, &definition).into_iter().map(|mention| DocumentHighlight {
        range: mapper.range(mention.range),
        kind: Some(match mention.access {
            Access::Declaration | Access::Write => DocumentHighlightKind::WRITE,
            Access::Read => DocumentHighlightKind::READ,
        }),
    });
    Some(highlights.collect())
}
