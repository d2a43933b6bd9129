//! `codeAction/resolve`. Zed asks for every kind of action at each move of the cursor, so an edit of
//! the whole file is worked out only once its action is chosen, from the text as it is then.

use serde::{Deserialize, Serialize};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{CodeAction, CodeActionContext, CodeActionKind, Uri};

use super::backend::{Backend, Context, refusal};
use super::client_profile::ClientProfile;
use super::code_action::rewrite_edit;

/// An action's `data`.
#[derive(Serialize, Deserialize)]
struct Deferred {
    uri: Uri,
    /// `None` for fix-all.
    rewrite: Option<String>,
}

/// A request for a few kinds comes from saving or from a command, and its edits are wanted at once.
pub fn is_for_a_menu(wanted: &CodeActionContext) -> bool {
    wanted.only.as_ref().is_none_or(|only| only.contains(&CodeActionKind::QUICKFIX))
}

pub fn defers(profile: ClientProfile, wanted: &CodeActionContext) -> bool {
    profile.resolves_edits && is_for_a_menu(wanted)
}

pub fn deferred(action: CodeAction, uri: &Uri, rewrite: Option<&str>) -> CodeAction {
    let data = Deferred { uri: uri.clone(), rewrite: rewrite.map(str::to_owned) };
    CodeAction { data: serde_json::to_value(data).ok(), ..action }
}

impl Backend {
    pub async fn resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let data = action.data.clone().and_then(|data| serde_json::from_value(data).ok());
        let Some(Deferred { uri, rewrite }) = data else { return Ok(action) };
        let edit = match rewrite {
            None => self.mending_edit(&uri).await?.ok_or_else(|| refusal("no fix is certain any more"))?,
            Some(id) => {
                let rewritten = move |context: &Context<'_>| {
                    let rewrites = context.analysis.rewrites(context.document);
                    rewrite_edit(context, rewrites.iter().find(|rewrite| rewrite.id == id)?)
                };
                let reason = "this would change nothing, or the file has an error that must be mended first";
                self.answer(&uri, rewritten).await?.ok_or_else(|| refusal(reason))?
            }
        };
        Ok(CodeAction { edit: Some(edit), ..action })
    }
}
