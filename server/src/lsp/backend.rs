//! The server's state, and which handler takes which message.

mod definition;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use retablo_analysis::{Analysis, Document, LanguageId};
use retablo_base::Locale;
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::client_profile::ClientProfile;
use super::convert::Mapper;
use super::documents::Documents;
use super::{code_action, companion, completion, formatting, pane, publisher, settings};
use crate::live::{INTERNAL_ERROR, Studio};

/// How long the messages behind a completion may be kept waiting for it.
const COMPLETION_PRIORITY: Duration = Duration::from_secs(3);

pub struct Backend {
    pub client: Client,
    pub studio: Arc<Studio>,
    pub documents: Arc<Documents>,
    pub panes: pane::Panes,
    profile: OnceLock<ClientProfile>,
    /// From `--lang`, which outranks the editor's language but not a setting.
    locale: Option<Locale>,
    shut_down: Arc<AtomicBool>,
}

/// What a request about one document is answered from.
pub struct Context<'a> {
    pub studio: &'a Studio,
    pub analysis: &'a Analysis,
    pub document: &'a Document,
    pub uri: &'a Uri,
    pub version: i32,
    pub mapper: Mapper<'a>,
    pub profile: ClientProfile,
}

impl Backend {
    pub fn new(client: Client, locale: Option<Locale>, shut_down: Arc<AtomicBool>) -> Self {
        let studio = Studio::new();
        Self {
            client,
            documents: Arc::new(Documents::new(studio.clone())),
            studio,
            panes: pane::Panes::default(),
            profile: OnceLock::new(),
            locale,
            shut_down,
        }
    }

    pub fn profile(&self) -> ClientProfile {
        self.profile.get().copied().unwrap_or_default()
    }

    fn configure(&self, settings: &Value) {
        let locale = settings::locale(settings).or(self.locale).or(self.profile().locale);
        self.studio.workspace.set_locale(locale.unwrap_or_default());
        self.studio.set_idle_seeds(settings::idle_seeds(settings));
        self.studio.announce();
    }

    /// Answers from the text that the document has now, or says that it has changed since.
    pub async fn answer<T: Send + 'static>(
        &self,
        uri: &Uri,
        handler: impl Fn(&Context<'_>) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.answer_ahead(uri, Duration::ZERO, handler).await
    }

    /// Takes up no other message, and so no edit, until it has the answer or `priority` is over.
    async fn answer_ahead<T: Send + 'static>(
        &self,
        uri: &Uri,
        priority: Duration,
        handler: impl Fn(&Context<'_>) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(open) = self.documents.get(uri) else { return Ok(None) };
        let Some(source) = open.source.clone() else { return Ok(None) };
        let (studio, profile) = (self.studio.clone(), self.profile());
        let (working, ended) = mpsc::channel::<()>();
        let answer = tokio::task::spawn_blocking(move || {
            let _working = working;
            studio.workspace.ask(|analysis| {
                if !open.is_current(analysis) {
                    return Err(Error::content_modified());
                }
                let mapper = Mapper { source: &source, encoding: profile.encoding };
                let (document, uri, version) = (&open.document, &open.uri, open.version);
                Ok(handler(&Context { studio: &studio, analysis, document, uri, version, mapper, profile }))
            })
        });
        let _ = ended.recv_timeout(priority);
        answer.await.unwrap_or_else(|_| Err(internal_error(INTERNAL_ERROR)))
    }
}

pub fn internal_error(message: impl Into<String>) -> Error {
    Error { message: message.into().into(), ..Error::internal_error() }
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let profile = *self.profile.get_or_init(|| ClientProfile::new(&params));
        self.panes.meet(&params.capabilities);
        self.configure(&params.initialization_options.unwrap_or_default());
        publisher::start(self.client.clone(), self.studio.clone(), self.documents.clone(), profile);
        Ok(InitializeResult {
            capabilities: capabilities(profile),
            server_info: Some(ServerInfo { name: "retablo".into(), version: Some(env!("CARGO_PKG_VERSION").into()) }),
            ..InitializeResult::default()
        })
    }

    async fn shutdown(&self) -> Result<()> {
        self.shut_down.store(true, Ordering::Relaxed);
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.documents.open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let uri = params.text_document.uri.clone();
        if let Some(cursor) = self.documents.change(params, self.profile().encoding) {
            self.note_cursor(&uri, cursor);
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.documents.close(&params.text_document.uri);
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        if let Some(settings) = settings::in_notification(&params.settings) {
            self.configure(settings);
        }
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        let trigger = params.context.and_then(|context| context.trigger_character);
        let complete = move |context: &Context<'_>| completion::complete(context, position, trigger.as_deref());
        // An editor filters the list by what was typed meanwhile, but closes it on "content modified".
        self.answer_ahead(&text_document.uri, COMPLETION_PRIORITY, complete).await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.hover_at(&text_document.uri, position).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.definition_at(&text_document.uri, position).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let CodeActionParams { text_document, range, context: wanted, .. } = params;
        self.note_cursor(&text_document.uri, range.start);
        self.answer(&text_document.uri, move |context| code_action::actions(context, range, &wanted)).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.answer(&params.text_document.uri, formatting::format).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        match params.command.as_str() {
            pane::PREVIEW_COMMAND => self.preview(&params.arguments).await.map(Some),
            pane::SHOW_SEED_COMMAND => self.show_seed(&params.arguments).await.map(Some),
            other => match self.companion_command(other, &params.arguments).await {
                Some(answer) => answer.map(Some),
                None => Err(Error::invalid_params(format!("retablo has no command `{other}`"))),
            },
        }
    }
}

fn capabilities(profile: ClientProfile) -> ServerCapabilities {
    let mut triggers: Vec<String> =
        LanguageId::ALL.iter().flat_map(|language| language.completion_triggers()).map(char::to_string).collect();
    triggers.sort();
    triggers.dedup();
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        ..TextDocumentSyncOptions::default()
    };
    let actions = CodeActionOptions { code_action_kinds: Some(code_action::kinds()), ..CodeActionOptions::default() };
    let commands = [pane::PREVIEW_COMMAND, pane::SHOW_SEED_COMMAND].into_iter().chain(companion::COMMANDS);
    ServerCapabilities {
        position_encoding: Some(profile.encoding_name()),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions { trigger_characters: Some(triggers), ..Default::default() }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(actions.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands.map(str::to_owned).collect(),
            ..ExecuteCommandOptions::default()
        }),
        ..ServerCapabilities::default()
    }
}
