//! The language server. URIs, UTF-16 and the client's capabilities stop here.
//!
//! Handlers interleave at every `.await`, so each applies its edit, or notes which text it is
//! about, before its first one. The computing happens on workers.

mod audition;
mod backend;
mod capabilities;
mod carry;
mod client_profile;
mod closed_files;
mod code_action;
mod colors;
mod companion;
mod completion;
mod convert;
mod deferred;
mod definition;
mod document_highlight;
mod document_links;
mod document_symbols;
mod documents;
mod envelope;
mod fix_all;
mod folding_ranges;
mod formatting;
mod hover;
mod illustration;
mod inlay_hints;
mod intake;
mod lenience;
mod lifetime;
mod outlet;
mod pane;
mod project;
mod publisher;
mod reception;
mod references;
mod rename;
mod runs;
mod selection_ranges;
mod semantic_tokens;
mod settings;
mod signature_help;
mod spellings;
mod uris;
mod will_rename_files;
mod workspace_symbols;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use retablo_base::Locale;
use tower_lsp_server::{LspService, Server};

use self::backend::Backend;
use self::lifetime::Lifetime;
use self::reception::Reception;
use self::spellings::Spellings;
use crate::live;

/// How many requests may be under way. The library's 4 would let slow frames hold up an edit.
const CONCURRENT_REQUESTS: usize = 64;
const INTAKE_BYTES: usize = 64 * 1024;
/// How much may wait for an editor that is not reading. One that writes a long batch first would otherwise wait
/// for the server while the server waits for it.
const UNREAD_BYTES: usize = 64 * 1024 * 1024;
/// Longer than the gap between two keystrokes.
const TYPING_PAUSE: Duration = Duration::from_millis(300);
/// How long the last answers may take once the editor has gone.
const FAREWELL: Duration = Duration::from_secs(1);
/// How long an export that was cut short has to stop ffmpeg and clear away its files.
const TIDYING: Duration = Duration::from_millis(400);

/// Serves until `exit`, the end of the input or that of the editor. Says whether `shutdown` came first.
pub fn serve(locale: Option<Locale>) -> io::Result<bool> {
    let runtime = live::runtime()?;
    let lifetime = Arc::<Lifetime>::default();
    runtime.block_on(async {
        let (service, socket) = LspService::build(|client| Backend::new(client, locale, lifetime.clone()))
            .custom_method("retablo/ask", Backend::ask)
            .custom_method("retablo/paneFiles", Backend::pane_files)
            .finish();
        let (mended, input) = tokio::io::duplex(INTAKE_BYTES);
        let (output, written) = tokio::io::duplex(UNREAD_BYTES);
        let server = Server::new(input, output, socket).concurrency_level(CONCURRENT_REQUESTS);
        let spellings = Arc::<Spellings>::default();
        let reception = Reception::new(service, spellings.clone());
        let served = async { tokio::join!(biased; server.serve(reception), outlet::relay(written, &spellings)) };
        let editor_has_gone = async {
            let _ = intake::relay(tokio::io::stdin(), mended).await;
            tokio::time::sleep(FAREWELL).await;
        };
        tokio::select! {
            _ = served => {}
            () = editor_has_gone => {}
            () = lifetime.orphaned() => {}
        }
    });
    // Waiting for good would hang on a thread that still reads standard input.
    runtime.shutdown_timeout(TIDYING);
    Ok(lifetime.was_shut_down())
}
