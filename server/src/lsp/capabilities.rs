//! What the server offers: at the start, and by registration where the client takes that.

use retablo_analysis::LanguageId;
use serde_json::{Value, json};
use tower_lsp_server::ls_types::*;

use super::backend::Backend;
use super::client_profile::ClientProfile;
use super::{audition, code_action, companion, pane, semantic_tokens, settings, will_rename_files};

pub fn offered(profile: ClientProfile) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..TextDocumentSyncOptions::default()
    };
    let actions = CodeActionOptions {
        code_action_kinds: Some(code_action::kinds()),
        resolve_provider: profile.resolves_edits.then_some(true),
        ..CodeActionOptions::default()
    };
    let takes_action_options = profile.action_literals || profile.resolves_edits;
    let commands =
        [pane::PREVIEW_COMMAND, pane::SHOW_SEED_COMMAND, audition::COMMAND].into_iter().chain(companion::COMMANDS);
    let prepared = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let links = DocumentLinkOptions { resolve_provider: None, work_done_progress_options: Default::default() };
    ServerCapabilities {
        position_encoding: Some(profile.encoding_name()),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(triggers(LanguageId::completion_triggers)),
            ..CompletionOptions::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: Some(triggers(LanguageId::signature_triggers)),
            ..SignatureHelpOptions::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(if profile.prepares_renames { OneOf::Right(prepared) } else { OneOf::Left(true) }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        document_link_provider: Some(links),
        folding_range_provider: Some(true.into()),
        selection_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(semantic_tokens::options().into()),
        color_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(if takes_action_options { actions.into() } else { true.into() }),
        document_formatting_provider: Some(OneOf::Left(true)),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands.map(str::to_owned).collect(),
            ..ExecuteCommandOptions::default()
        }),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: Some(WorkspaceFileOperationsServerCapabilities {
                will_rename: Some(will_rename_files::options()),
                ..WorkspaceFileOperationsServerCapabilities::default()
            }),
        }),
        ..ServerCapabilities::default()
    }
}

fn triggers(of: fn(LanguageId) -> &'static [char]) -> Vec<String> {
    let mut triggers: Vec<String> = LanguageId::ALL.into_iter().flat_map(of).map(char::to_string).collect();
    triggers.sort();
    triggers.dedup();
    triggers
}

impl Backend {
    pub async fn register(&self) {
        let profile = self.profile();
        let watching = async {
            // A source may read a file of any kind, and a folder that goes is reported under its own name alone.
            let everything = json!({ "watchers": [{ "globPattern": "**/*" }] });
            if profile.watches_files && !self.register_for("workspace/didChangeWatchedFiles", everything).await {
                self.index.set_client_watches(false);
            }
        };
        let configuring = async {
            if profile.registers_configuration {
                self.register_for("workspace/didChangeConfiguration", json!({ "section": settings::SECTION })).await;
            }
        };
        tokio::join!(watching, configuring);
    }

    async fn register_for(&self, method: &str, options: Value) -> bool {
        let registration = Registration { id: method.into(), method: method.into(), register_options: Some(options) };
        self.client.register_capability(vec![registration]).await.is_ok()
    }
}
