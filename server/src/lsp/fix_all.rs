//! The code action `source.fixAll.retablo`, which does what `check --fix` does.

use retablo_analysis::{Workspace, certain_fix};
use retablo_base::{Source, minimal_edits};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{CodeAction, CodeActionContext, CodeActionKind, Uri, WorkspaceEdit};

use super::backend::{Backend, Context};
use super::code_action::{is_within, workspace_edit};
use super::deferred::{deferred, defers, is_for_a_menu};
use crate::disk::EditorDisk;
use crate::live::on_worker;

pub const KIND: &str = "source.fixAll.retablo";

impl Backend {
    /// Some editors cannot ask for a kind, so it is also offered on a line with one of several certain fixes.
    pub async fn fix_all(&self, uri: &Uri, line: u32, wanted: &CodeActionContext) -> Result<Option<CodeAction>> {
        let covers = |kind: &CodeActionKind| is_within(KIND, kind.as_str());
        if wanted.only.as_ref().is_some_and(|only| !only.iter().any(covers)) {
            return Ok(None);
        }
        let is_asked = !is_for_a_menu(wanted);
        let is_offered = move |context: &Context<'_>| {
            let checked = context.analysis.check(context.document).ok()?;
            let certain: Vec<_> = checked.diagnostics.iter().filter(|one| certain_fix(one).is_some()).collect();
            let is_here = certain.iter().any(|one| context.mapper.range(one.range).start.line == line);
            Some(if is_asked { !certain.is_empty() } else { is_here && certain.len() > 1 })
        };
        if self.answer(uri, is_offered).await? != Some(true) {
            return Ok(None);
        }
        let action = CodeAction {
            title: "Apply every fix that is certain".to_owned(),
            kind: Some(CodeActionKind::new(KIND)),
            ..CodeAction::default()
        };
        if defers(self.profile(), wanted) {
            return Ok(Some(deferred(action, uri, None)));
        }
        Ok(self.mending_edit(uri).await?.map(|edit| CodeAction { edit: Some(edit), ..action }))
    }

    /// `None` if no fix is certain, or if an edit has overtaken it.
    pub async fn mending_edit(&self, uri: &Uri) -> Result<Option<WorkspaceEdit>> {
        let Some(open) = self.documents.get(uri) else { return Ok(None) };
        let (buffers, locale, version) = (self.documents.buffers(), self.locale(), open.version);
        // Each round's text must be checked, and no other request may see it.
        let mend = move || {
            let draft = Workspace::new(EditorDisk);
            draft.set_locale(locale);
            draft.set_buffers(&buffers);
            Source::new(&draft.mend(&open.document)?.text).ok()
        };
        let Some(mended) = on_worker(mend).await.flatten() else { return Ok(None) };
        self.answer(uri, move |context| {
            (context.version == version)
                .then(|| workspace_edit(context, &minimal_edits(context.mapper.source.text(), mended.text())))
        })
        .await
    }
}
