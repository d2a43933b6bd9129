//! The code action `source.fixAll.retablo`, which does what `check --fix` does.

use retablo_analysis::{Workspace, certain_fix};
use retablo_base::{Source, minimal_edits};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{CodeAction, CodeActionContext, CodeActionKind, Uri};

use super::backend::{Backend, Context};
use super::code_action::{is_within, workspace_edit};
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
        // Zed asks for every kind, quick fixes among them, at each move of the cursor.
        let is_asked = wanted.only.as_ref().is_some_and(|only| !only.contains(&CodeActionKind::QUICKFIX));
        let (buffers, locale) = (self.documents.buffers(), self.locale());
        let is_offered = move |context: &Context<'_>| {
            let checked = context.analysis.check(context.document).ok()?;
            let certain: Vec<_> = checked.diagnostics.iter().filter(|one| certain_fix(one).is_some()).collect();
            let is_here = certain.iter().any(|one| context.mapper.range(one.range).start.line == line);
            let is_offered = if is_asked { !certain.is_empty() } else { is_here && certain.len() > 1 };
            is_offered.then(|| (context.document.clone(), context.version))
        };
        let Some((document, version)) = self.answer(uri, is_offered).await? else { return Ok(None) };
        // Each round's text must be checked, and no other request may see it.
        let mend = move || {
            let draft = Workspace::new(EditorDisk);
            draft.set_locale(locale);
            draft.set_buffers(&buffers);
            Source::new(&draft.mend(&document)?.text).ok()
        };
        let Some(mended) = on_worker(mend).await.flatten() else { return Ok(None) };
        self.answer(uri, move |context| {
            (context.version == version).then(|| CodeAction {
                title: "Apply every fix that is certain".to_owned(),
                kind: Some(CodeActionKind::new(KIND)),
                edit: Some(workspace_edit(context, &minimal_edits(context.mapper.source.text(), mended.text()))),
                ..CodeAction::default()
            })
        })
        .await
    }
}
