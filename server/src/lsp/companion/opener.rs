//! Puts an address or a picture before the user, by whatever means the editor leaves.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use tower_lsp_server::Client;
use tower_lsp_server::ls_types::{InitializeParams, MessageType, ShowDocumentParams, Uri};

use crate::live::on_worker;

/// Zed's command line, as its packagers name it. No setting adds to these, since a project can hold settings.
const ZED_COMMANDS: [&str; 3] = ["zeditor", "zedit", "zed"];

#[derive(Clone, Copy, Default)]
pub struct Opener {
    shows_documents: bool,
    is_zed: bool,
}

impl Opener {
    pub fn new(params: &InitializeParams) -> Self {
        let shows = params.capabilities.window.as_ref().and_then(|window| window.show_document.as_ref());
        let name = params.client_info.as_ref().and_then(|client| client.name.split(' ').next());
        Self { shows_documents: shows.is_some_and(|shows| shows.support), is_zed: name == Some("Zed") }
    }

    /// `subject` starts the sentence that tells the address.
    pub async fn open_address(self, client: Client, url: String, subject: String) {
        if self.ask(&client, url.parse().ok(), true).await {
            return;
        }
        // Nothing says whether a browser really came up, so the address is told all the same.
        client.show_message(MessageType::INFO, format!("{subject} is at {url}")).await;
        if self.is_zed {
            on_worker(move || open::that_detached(url)).await;
        }
    }

    /// Zed draws a picture in a tab. Any other editor is asked to hand it to a viewer.
    pub async fn open_picture(self, client: Client, path: PathBuf) {
        let told = format!("The preview is kept up to date in {}", path.display());
        let uri = Uri::from_file_path(&path);
        let is_in_zed = self.is_zed && on_worker(move || open_in_zed(path)).await == Some(true);
        if !is_in_zed && !self.ask(&client, uri, !self.is_zed).await {
            client.show_message(MessageType::INFO, told).await;
        }
    }

    async fn ask(self, client: &Client, uri: Option<Uri>, external: bool) -> bool {
        let Some(uri) = uri.filter(|_| self.shows_documents) else { return false };
        let request = ShowDocumentParams { uri, external: Some(external), take_focus: None, selection: None };
        client.show_document(request).await == Ok(true)
    }
}

fn open_in_zed(path: PathBuf) -> bool {
    ZED_COMMANDS.into_iter().any(|program| {
        let mut command = Command::new(program);
        command.arg(&path).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command.status().is_ok_and(|status| status.success())
    })
}
