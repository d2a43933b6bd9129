//! `textDocument/hover`.

use tower_lsp_server::ls_types::{Hover, HoverContents, Position};

use super::backend::Context;
use super::convert;

pub fn hover(context: &Context<'_>, position: Position) -> Option<Hover> {
    let hover = context.analysis.hover(context.document, context.mapper.offset(position))?;
    let markup = convert::markup(&hover.explanations, context.document.language(), context.profile.markdown_in_hovers);
    Some(Hover { contents: HoverContents::Markup(markup), range: Some(context.mapper.range(hover.range)) })
}
