//! The preview for an editor that has no web views: code actions, and the cursor that a browser's pane follows.

use serde_json::Value;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{CodeAction, CodeActionContext, Position, Uri};

use super::backend::{Backend, Context};

pub const COMMANDS: [&str; 0] = [];

pub fn actions(_context: &Context<'_>, _wanted: &CodeActionContext) -> Vec<CodeAction> {
    Vec::new()
}

impl Backend {
    /// Called on the thread that reads messages, so it must be quick.
    pub fn note_cursor(&self, _uri: &Uri, _position: Position) {}

    /// `None` if the command is not one of [`COMMANDS`].
    pub async fn companion_command(&self, _command: &str, _arguments: &[Value]) -> Option<Result<Value>> {
        None
    }
}
