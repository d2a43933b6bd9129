//! Hearing a sound from the line that names it.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{CodeAction, CodeActionKind, CodeActionOrCommand, Command};

use super::backend::{Backend, Context};
use crate::live::score;

pub const COMMAND: &str = "retablo.audition";

/// One for each sound that a line names. `line` counts from 0.
pub fn actions(context: &Context<'_>, line: u32, kind: &CodeActionKind) -> Vec<CodeActionOrCommand> {
    let (Some(score), Some(range)) =
        (score(context.analysis, context.document), context.mapper.source.line_range(line))
    else {
        return Vec::new();
    };
    let mut names = indexmap::IndexSet::new();
    names.extend(score.mentions().filter(|(at, _)| range.contains(at.start())).map(|(_, name)| name));
    let action = |name: &str| {
        let title = score.locale().pick(format!("Escuchar «{name}»"), format!("Listen to «{name}»"));
        let arguments = vec![json!(context.uri), json!(line + 1), json!(name)];
        let command = Command::new(title.clone(), COMMAND.to_owned(), Some(arguments));
        CodeAction { title, kind: Some(kind.clone()), command: Some(command), ..CodeAction::default() }.into()
    };
    names.into_iter().map(action).collect()
}

impl Backend {
    /// For browser panes. VS Code's extension answers the command itself.
    pub async fn audition(&self, arguments: &[Value]) -> Result<Value> {
        let usage = || Error::invalid_params("the arguments must be a document's URI, a line and a sound's name");
        let [_, line, Value::String(name)] = arguments else { return Err(usage()) };
        let (document, line) = (self.meant(arguments)?, u32::deserialize(line).map_err(|_| usage())?);
        let site = self.site().await?;
        let (address, sound) = (site.address_of(&document), utf8_percent_encode(name, NON_ALPHANUMERIC));
        let url = format!("{address}?audition={sound}&line={line}");
        if !site.tell(&document, json!({ "type": "audition", "line": line, "name": name })) {
            self.open_address(&url, format!("«{name}»"));
        }
        Ok(json!({ "url": url }))
    }
}
