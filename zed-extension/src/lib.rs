//! Starts `retablo lsp` for Zed, and hands it the user's settings.

use zed_extension_api::serde_json::{Value, json};
use zed_extension_api::settings::LspSettings;
use zed_extension_api::{self as zed, Command, LanguageServerId, Result, Worktree};

const PROGRAM: &str = "retablo";

const HOW_TO_INSTALL: &str = r#"retablo is not on your PATH.

To install it, run this in a checkout of retablo, and then `editor: restart language server` in Zed:

    cargo install --locked --path server

If it is installed somewhere else, say where in Zed's settings:

    "lsp": { "retablo": { "binary": { "path": "/path/to/retablo", "arguments": ["lsp"] } } }
"#;

struct Retablo;

impl zed::Extension for Retablo {
    fn new() -> Self {
        Self
    }

    /// Zed asks this only if `lsp.retablo.binary.path` is not set. That setting it obeys by itself,
    /// once the user has trusted the project.
    fn language_server_command(&mut self, _: &LanguageServerId, worktree: &Worktree) -> Result<Command> {
        let command = worktree.which(PROGRAM).ok_or(HOW_TO_INSTALL)?;
        Ok(Command { command, args: vec!["lsp".to_owned()], env: worktree.shell_env() })
    }

    /// The settings go here too, so that even the first diagnostics obey them.
    fn language_server_initialization_options(
        &mut self,
        server: &LanguageServerId,
        worktree: &Worktree,
    ) -> Result<Option<Value>> {
        Ok(Some(settings(server, worktree)))
    }

    fn language_server_workspace_configuration(
        &mut self,
        server: &LanguageServerId,
        worktree: &Worktree,
    ) -> Result<Option<Value>> {
        Ok(Some(json!({ "retablo": settings(server, worktree) })))
    }
}

/// `lsp.retablo.settings`, or else its `initialization_options`. Never null, since removing the last setting must reach the server too.
fn settings(server: &LanguageServerId, worktree: &Worktree) -> Value {
    let lsp = LspSettings::for_worktree(server.as_ref(), worktree).ok();
    lsp.and_then(|lsp| lsp.settings.or(lsp.initialization_options)).unwrap_or_else(|| json!({}))
}

zed::register_extension!(Retablo);
