//! `textDocument/codeAction`.

use retablo_base::{Diagnostic, TextEdit, TextRange, minimal_edits};
use serde_json::json;
use tower_lsp_server::ls_types::{
    CodeAction, CodeActionContext, CodeActionKind, CodeActionResponse, Command, DocumentChanges, OneOf,
    OptionalVersionedTextDocumentIdentifier, Range, TextDocumentEdit, WorkspaceEdit,
};

use super::backend::Context;
use super::carry::carried;
use super::convert;
use super::pane::SHOW_SEED_COMMAND;

/// Each rewrite's kind is this, a dot and its id.
const REWRITES: &str = "source.retablo";

pub fn kinds() -> Vec<CodeActionKind> {
    vec![CodeActionKind::QUICKFIX, CodeActionKind::SOURCE, CodeActionKind::new(REWRITES)]
}

pub fn actions(context: &Context<'_>, range: Range, wanted: &CodeActionContext) -> Option<CodeActionResponse> {
    let only: Vec<&str> = wanted.only.iter().flatten().map(CodeActionKind::as_str).collect();
    let mut actions = Vec::new();
    if wanted.only.is_none() || only.iter().any(|kind| kind.is_empty() || *kind == CodeActionKind::QUICKFIX.as_str()) {
        actions.extend(quick_fixes(context, range)?);
    }
    // An editor asks for everything at each move of the cursor, and a rewrite takes the whole file.
    if only.iter().any(|kind| is_within(REWRITES, kind) || is_within(kind, REWRITES)) {
        actions.extend(rewrites(context, &only));
    }
    Some(actions.into_iter().map(Into::into).collect())
}

/// Kinds are a hierarchy, written with dots.
fn is_within(kind: &str, family: &str) -> bool {
    kind.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Those of the diagnostics that touch `range` or, failing those, that share its line: the cursor
/// has usually moved past a mistake by the time that its author sees it.
fn quick_fixes(context: &Context<'_>, range: Range) -> Option<Vec<CodeAction>> {
    let mapper = context.mapper;
    let checked = context.analysis.check(context.document).ok()?;
    let findings = context.studio.findings(context.document);
    let from_running = findings.map(|findings| carried(findings, &checked.source).merged()).unwrap_or_default();
    let touching = |range: TextRange| -> Vec<CodeAction> {
        let from_running = from_running.iter().map(|(diagnostic, seeds)| (diagnostic, seeds.first().copied()));
        let all = checked.diagnostics.iter().map(|diagnostic| (diagnostic, None)).chain(from_running);
        all.filter(|(one, seed)| (seed.is_some() || !one.fixes.is_empty()) && one.range.intersect(range).is_some())
            .flat_map(|(diagnostic, seed)| remedies(context, diagnostic, seed))
            .collect()
    };
    let mut actions = touching(TextRange::empty(mapper.offset(range.start)).cover_offset(mapper.offset(range.end)));
    if actions.is_empty() {
        actions = mapper.source.line_range(range.start.line).map(touching).unwrap_or_default();
    }
    Some(actions)
}

fn remedies(context: &Context<'_>, diagnostic: &Diagnostic, seed: Option<u32>) -> Vec<CodeAction> {
    let Context { analysis, uri, mapper, profile, .. } = *context;
    let remedy = CodeAction {
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![convert::diagnostic(analysis, uri, mapper, profile, diagnostic)]),
        ..CodeAction::default()
    };
    let fixes = diagnostic.fixes.iter().enumerate().map(|(rank, fix)| CodeAction {
        title: fix.title.clone(),
        edit: Some(workspace_edit(context, &fix.edits)),
        is_preferred: Some(rank == 0),
        ..remedy.clone()
    });
    let show = seed.map(|seed| {
        let title = format!("Show seed {seed} in the preview");
        let command = Command::new(title.clone(), SHOW_SEED_COMMAND.to_owned(), Some(vec![json!(uri), json!(seed)]));
        CodeAction { title, command: Some(command), ..remedy.clone() }
    });
    fixes.chain(show).collect()
}

fn rewrites(context: &Context<'_>, only: &[&str]) -> Vec<CodeAction> {
    let actions = context.analysis.rewrites(context.document).into_iter().filter_map(|rewrite| {
        let kind = format!("{REWRITES}.{}", rewrite.id);
        only.iter().find(|family| is_within(&kind, family))?;
        let edits = minimal_edits(context.mapper.source.text(), &rewrite.text);
        (!edits.is_empty()).then(|| CodeAction {
            title: rewrite.title,
            kind: Some(kind.into()),
            edit: Some(workspace_edit(context, &edits)),
            ..CodeAction::default()
        })
    });
    actions.collect()
}

fn workspace_edit(context: &Context<'_>, edits: &[TextEdit]) -> WorkspaceEdit {
    let edits = edits.iter().map(|edit| context.mapper.edit(edit));
    if !context.profile.versioned_edits {
        return WorkspaceEdit::new([(context.uri.clone(), edits.collect())].into());
    }
    let edit = TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier::new(context.uri.clone(), context.version),
        edits: edits.map(OneOf::Left).collect(),
    };
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![edit])), ..WorkspaceEdit::default() }
}
