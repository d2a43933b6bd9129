//! `textDocument/codeAction`.

use retablo_base::{Fix, TextRange};
use tower_lsp_server::ls_types::{
    CodeAction, CodeActionContext, CodeActionKind, CodeActionResponse, DocumentChanges, OneOf,
    OptionalVersionedTextDocumentIdentifier, Range, TextDocumentEdit, WorkspaceEdit,
};

use super::backend::Context;
use super::convert;

pub fn kinds() -> Vec<CodeActionKind> {
    vec![CodeActionKind::QUICKFIX]
}

/// The fixes of the diagnostics that touch `range` or, failing those, that share its line: the
/// cursor has usually moved past a mistake by the time that its author sees it.
pub fn actions(context: &Context<'_>, range: Range, wanted: &CodeActionContext) -> Option<CodeActionResponse> {
    let is_quick_fix = |kind: &CodeActionKind| *kind == CodeActionKind::QUICKFIX || *kind == CodeActionKind::EMPTY;
    if wanted.only.as_ref().is_some_and(|kinds| !kinds.iter().any(is_quick_fix)) {
        return None;
    }
    let Context { analysis, uri, mapper, profile, .. } = *context;
    let checked = analysis.check(context.document).ok()?;
    let touching = |range: TextRange| -> Vec<_> {
        checked.diagnostics.iter().filter(|one| !one.fixes.is_empty() && one.range.intersect(range).is_some()).collect()
    };
    let mut diagnostics = touching(TextRange::empty(mapper.offset(range.start)).cover_offset(mapper.offset(range.end)));
    if diagnostics.is_empty() {
        diagnostics = mapper.source.line_range(range.start.line).map(touching).unwrap_or_default();
    }
    let actions = diagnostics.into_iter().flat_map(|diagnostic| {
        let mended = convert::diagnostic(analysis, uri, mapper, profile, diagnostic);
        diagnostic.fixes.iter().enumerate().map(move |(rank, fix)| CodeAction {
            title: fix.title.clone(),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![mended.clone()]),
            edit: Some(workspace_edit(context, fix)),
            is_preferred: Some(rank == 0),
            ..CodeAction::default()
        })
    });
    Some(actions.map(Into::into).collect())
}

fn workspace_edit(context: &Context<'_>, fix: &Fix) -> WorkspaceEdit {
    let edits = fix.edits.iter().map(|edit| context.mapper.edit(edit));
    if !context.profile.versioned_edits {
        return WorkspaceEdit::new([(context.uri.clone(), edits.collect())].into());
    }
    let edit = TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier::new(context.uri.clone(), context.version),
        edits: edits.map(OneOf::Left).collect(),
    };
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![edit])), ..WorkspaceEdit::default() }
}
