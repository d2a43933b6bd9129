//! `textDocument/formatting`. Layout is canonical, so the editor's tab settings play no part.

use retablo_base::minimal_edits;
use tower_lsp_server::ls_types::TextEdit;

use super::backend::Context;

pub fn format(context: &Context<'_>) -> Option<Vec<TextEdit>> {
    let canonical = context.analysis.format(context.document)?;
    let edits = minimal_edits(context.mapper.source.text(), &canonical);
    Some(edits.iter().map(|edit| context.mapper.edit(edit)).collect())
}
