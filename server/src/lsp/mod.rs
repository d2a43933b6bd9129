//! The language server. URIs, UTF-16 and the client's capabilities stop here.
//!
//! Handlers interleave at every `.await`, so each applies its edit, or notes which text it is
//! about, before its first one. The computing happens on workers.

mod backend;
mod carry;
mod client_profile;
mod code_action;
mod completion;
mod convert;
mod documents;
mod formatting;
mod hover;
mod pane;
mod publisher;
mod settings;
mod uris;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use retablo_base::Locale;
use tower_lsp_server::{LspService, Server};

use self::backend::Backend;
use crate::live;

/// How many requests may be under way. The library's 4 would let slow frames hold up an edit.
const CONCURRENT_REQUESTS: usize = 64;

/// Serves until `exit` or the end of the input. Says whether `shutdown` came first.
pub fn serve(locale: Option<Locale>) -> io::Result<bool> {
    let runtime = live::runtime()?;
    let shut_down = Arc::new(AtomicBool::new(false));
    runtime.block_on(async {
        let (service, socket) = LspService::build(|client| Backend::new(client, locale, shut_down.clone()))
            .custom_method("retablo/view", Backend::view)
            .custom_method("retablo/paneFiles", Backend::pane_files)
            .finish();
        let server = Server::new(tokio::io::stdin(), tokio::io::stdout(), socket);
        server.concurrency_level(CONCURRENT_REQUESTS).serve(uris::Escaping(service)).await;
    });
    // Waiting would hang on the thread that still reads standard input.
    runtime.shutdown_background();
    Ok(shut_down.load(Ordering::Relaxed))
}
