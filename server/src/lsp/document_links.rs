//! `textDocument/documentLink`.

use tower_lsp_server::ls_types::{DocumentLink, Uri};

use super::backend::Context;

pub fn links(context: &Context<'_>) -> Option<Vec<DocumentLink>> {
    let links = context.analysis.links(context.document).into_iter().filter_map(|link| {
        let target = Some(Uri::from_file_path(&link.target)?);
        Some(DocumentLink { range: context.mapper.range(link.range), target, tooltip: None, data: None })
    });
    Some(links.collect())
}
