//! `textDocument/codeAction`.

use std::path::PathBuf;

use retablo_base::{Diagnostic, Rewrite, TextEdit, TextRange, minimal_edits};
use serde_json::json;
use tower_lsp_server::ls_types::{
    self, CodeAction, CodeActionContext, CodeActionKind, CodeActionResponse, Command, CreateFile, CreateFileOptions,
    DocumentChangeOperation, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, Range, ResourceOp,
    TextDocumentEdit, Uri, WorkspaceEdit,
};

use super::backend::Context;
use super::carry::carried;
use super::deferred::{deferred, defers};
use super::pane::SHOW_SEED_COMMAND;
use super::{convert, fix_all};

/// Each rewrite's kind is this, a dot and its id.
const REWRITES: &str = "source.retablo";
/// The same, where a line calls for it. Editors keep source actions out of the light bulb.
const REWRITES_AT_A_LINE: &str = "refactor.rewrite.retablo";

pub fn kinds() -> Vec<CodeActionKind> {
    vec![
        CodeActionKind::QUICKFIX,
        CodeActionKind::SOURCE,
        CodeActionKind::SOURCE_FIX_ALL,
        CodeActionKind::new(fix_all::KIND),
        CodeActionKind::new(REWRITES),
        CodeActionKind::REFACTOR_REWRITE,
    ]
}

pub fn actions(context: &Context<'_>, range: Range, wanted: &CodeActionContext) -> Option<CodeActionResponse> {
    let only: Vec<&str> = wanted.only.iter().flatten().map(CodeActionKind::as_str).collect();
    let mut actions = Vec::new();
    if wanted.only.is_none() || only.iter().any(|kind| kind.is_empty() || *kind == CodeActionKind::QUICKFIX.as_str()) {
        actions.extend(quick_fixes(context, range)?);
    }
    // An editor asks for everything at each move of the cursor, and a rewrite takes the whole file.
    let Context { analysis, document, .. } = *context;
    let asks_for = |only: &[&str], family| only.iter().any(|kind| is_within(family, kind) || is_within(kind, family));
    let at_a_line = if wanted.only.is_none() || only.contains(&"") { &[REWRITES_AT_A_LINE][..] } else { &only };
    let mut called_for = Vec::new();
    if asks_for(at_a_line, REWRITES_AT_A_LINE) {
        called_for = analysis.rewrites_at(document, range.start.line).unwrap_or_default();
    }
    if asks_for(&only, REWRITES) {
        actions.extend(match defers(context.profile, wanted) {
            true => prospects(context, &called_for, &only),
            false => rewriting(context, REWRITES, analysis.rewrites(document), &only),
        });
    }
    actions.extend(rewriting(context, REWRITES_AT_A_LINE, called_for, at_a_line));
    Some(actions.into_iter().map(Into::into).collect())
}

/// Kinds are a hierarchy, written with dots.
pub fn is_within(kind: &str, family: &str) -> bool {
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
    let mut actions = touching(mapper.span(range));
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

fn rewriting(context: &Context<'_>, family: &str, rewrites: Vec<Rewrite>, only: &[&str]) -> Vec<CodeAction> {
    let actions = rewrites.into_iter().filter_map(|rewrite| {
        let kind = format!("{family}.{}", rewrite.id);
        only.iter().find(|wanted| is_within(&kind, wanted))?;
        let edit = rewrite_edit(context, &rewrite)?;
        Some(CodeAction { title: rewrite.title, kind: Some(kind.into()), edit: Some(edit), ..CodeAction::default() })
    });
    actions.collect()
}

/// The rewrites without their edits, less those that the line has put in the same menu.
fn prospects(context: &Context<'_>, called_for: &[Rewrite], only: &[&str]) -> Vec<CodeAction> {
    let actions = context.analysis.prospects(context.document).into_iter().filter_map(|prospect| {
        let kind = format!("{REWRITES}.{}", prospect.id);
        let is_wanted = only.iter().any(|wanted| is_within(&kind, wanted));
        let is_listed = called_for.iter().any(|rewrite| rewrite.id == prospect.id);
        let action = CodeAction { title: prospect.title.to_owned(), kind: Some(kind.into()), ..CodeAction::default() };
        (is_wanted && !is_listed && (!prospect.creates_files || can_create_files(context)))
            .then(|| deferred(action, context.uri, Some(prospect.id)))
    });
    actions.collect()
}

/// `None` if it changes nothing, or needs files that cannot be created.
pub fn rewrite_edit(context: &Context<'_>, rewrite: &Rewrite) -> Option<WorkspaceEdit> {
    let edits = minimal_edits(context.mapper.source.text(), &rewrite.text);
    match &rewrite.created[..] {
        _ if edits.is_empty() => None,
        [] => Some(workspace_edit(context, &edits)),
        created => creating_edit(context, created, &edits),
    }
}

/// A document that was never saved has no folder to put them in.
fn can_create_files(context: &Context<'_>) -> bool {
    context.profile.creates_files && context.uri.scheme().as_str() == "file"
}

pub fn workspace_edit(context: &Context<'_>, edits: &[TextEdit]) -> WorkspaceEdit {
    if !context.profile.versioned_edits {
        let edits = edits.iter().map(|edit| context.mapper.edit(edit));
        return WorkspaceEdit::new([(context.uri.clone(), edits.collect())].into());
    }
    let changes = DocumentChanges::Edits(vec![document_edit(context, edits)]);
    WorkspaceEdit { document_changes: Some(changes), ..WorkspaceEdit::default() }
}

/// The files come first: if one has appeared meanwhile, the editor stops before the document has lost a line.
fn creating_edit(context: &Context<'_>, created: &[(PathBuf, String)], edits: &[TextEdit]) -> Option<WorkspaceEdit> {
    if !can_create_files(context) {
        return None;
    }
    let mut operations = Vec::new();
    for (path, text) in created {
        let uri = Uri::from_file_path(path)?;
        let options = CreateFileOptions { overwrite: Some(false), ignore_if_exists: Some(false) };
        let create = CreateFile { uri: uri.clone(), options: Some(options), annotation_id: None };
        let contents = ls_types::TextEdit::new(Range::default(), context.mapper.source.with_line_ending(text));
        let text_document = OptionalVersionedTextDocumentIdentifier { uri, version: None };
        operations.push(DocumentChangeOperation::Op(ResourceOp::Create(create)));
        operations.push(DocumentChangeOperation::Edit(TextDocumentEdit {
            text_document,
            edits: vec![OneOf::Left(contents)],
        }));
    }
    operations.push(DocumentChangeOperation::Edit(document_edit(context, edits)));
    Some(WorkspaceEdit { document_changes: Some(DocumentChanges::Operations(operations)), ..WorkspaceEdit::default() })
}

fn document_edit(context: &Context<'_>, edits: &[TextEdit]) -> TextDocumentEdit {
    TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier::new(context.uri.clone(), context.version),
        edits: edits.iter().map(|edit| OneOf::Left(context.mapper.edit(edit))).collect(),
    }
}
