//! The server's state, and which handler takes which message.

use std::sync::{Arc, OnceLock};

use retablo_analysis::{Analysis, Document};
use retablo_base::{Locale, TextSize};
use serde_json::Value;
use tokio::sync::{Notify, watch};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::client_profile::ClientProfile;
use super::convert::Mapper;
use super::documents::Documents;
use super::inlay_hints::Hints;
use super::lifetime::Lifetime;
use super::semantic_tokens::SentTokens;
use super::settings::Settings;
use super::{
    audition, capabilities, code_action, colors, completion, document_highlight, document_links, document_symbols,
    folding_ranges, formatting, pane, publisher, selection_ranges, semantic_tokens, signature_help, uris,
    workspace_symbols,
};
use crate::live::{INTERNAL_ERROR, Index, Studio, on_worker};

/// The protocol's code for a request that was understood and could not be met.
const REQUEST_FAILED: i64 = -32803;

pub struct Backend {
    pub client: Client,
    pub studio: Arc<Studio>,
    pub documents: Arc<Documents>,
    pub panes: pane::Panes,
    pub index: Arc<Index>,
    pub hints: Arc<Hints>,
    pub tokens: Arc<SentTokens>,
    pub settings: watch::Sender<Settings>,
    /// From `initializationOptions`.
    pub first_settings: OnceLock<Settings>,
    /// Wakes when settings come or are asked for, so that a late answer undoes nothing newer.
    pub reconfigured: Notify,
    profile: OnceLock<ClientProfile>,
    /// From `--lang`, which outranks the editor's language but not a setting.
    locale: Option<Locale>,
    lifetime: Arc<Lifetime>,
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
    pub fn new(client: Client, locale: Option<Locale>, lifetime: Arc<Lifetime>) -> Self {
        let studio = Studio::new();
        Self {
            client,
            documents: Arc::new(Documents::new(studio.clone())),
            studio,
            panes: pane::Panes::default(),
            index: Index::new(),
            hints: Arc::default(),
            tokens: Arc::default(),
            settings: watch::Sender::default(),
            first_settings: OnceLock::new(),
            reconfigured: Notify::new(),
            profile: OnceLock::new(),
            locale,
            lifetime,
        }
    }

    pub fn profile(&self) -> ClientProfile {
        self.profile.get().copied().unwrap_or_default()
    }

    pub fn locale(&self) -> Locale {
        self.settings.borrow().locale.or(self.locale).or(self.profile().locale).unwrap_or_default()
    }

    /// Where a position is in the text that an open document, or an open section, has now.
    pub fn cursor(&self, uri: &Uri, position: Position) -> Option<(Document, TextSize)> {
        let (document, source) = match self.documents.get(uri) {
            Some(open) => (open.document, open.source?),
            None => self.documents.section(uri)?,
        };
        Some((document, Mapper { source: &source, encoding: self.profile().encoding }.offset(position)))
    }

    /// Answers from the text that the document has now, or says that it has changed since.
    pub async fn answer<T: Send + 'static>(
        &self,
        uri: &Uri,
        handler: impl Fn(&Context<'_>) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(open) = self.documents.get(uri) else { return Ok(None) };
        let Some(source) = open.source.clone() else { return Ok(None) };
        let (studio, profile) = (self.studio.clone(), self.profile());
        let answer = on_worker(move || {
            studio.workspace.ask(|analysis| {
                if !open.is_current(analysis) {
                    return Err(Error::content_modified());
                }
                let mapper = Mapper { source: &source, encoding: profile.encoding };
                let (document, uri, version) = (&open.document, &open.uri, open.version);
                Ok(handler(&Context { studio: &studio, analysis, document, uri, version, mapper, profile }))
            })
        });
        answer.await.unwrap_or_else(|| Err(internal_error(INTERNAL_ERROR)))
    }
}

pub fn internal_error(message: impl Into<String>) -> Error {
    Error { message: message.into().into(), ..Error::internal_error() }
}

pub fn refusal(reason: impl Into<String>) -> Error {
    Error { code: ErrorCode::from(REQUEST_FAILED), message: reason.into().into(), data: None }
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let profile = *self.profile.get_or_init(|| ClientProfile::new(&params));
        self.lifetime.follow_editor(params.process_id);
        self.panes.companion.meet(&params);
        let settings = params.initialization_options.as_ref().and_then(Settings::within).unwrap_or_default();
        self.configure(*self.first_settings.get_or_init(|| settings));
        publisher::start(self);
        if profile.refreshes_hints {
            self.follow_hints();
        }
        if profile.refreshes_tokens {
            self.follow_tokens();
        }
        self.index.set_client_watches(profile.watches_files);
        self.index.change_roots(uris::roots(&params), &[]);
        Ok(InitializeResult {
            capabilities: capabilities::offered(profile),
            server_info: Some(ServerInfo { name: "retablo".into(), version: Some(env!("CARGO_PKG_VERSION").into()) }),
            ..InitializeResult::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        tokio::join!(self.register(), self.pull_settings());
    }

    async fn shutdown(&self) -> Result<()> {
        self.panes.companion.stop_frame_file();
        self.lifetime.note_shutdown();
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
        let uri = &params.text_document.uri;
        if let Some(open) = self.documents.get(uri) {
            self.hints.forget(&open.document);
        }
        self.tokens.forget(uri);
        self.documents.close(uri);
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        match Settings::within(&params.settings) {
            Some(settings) => self.configure(settings),
            None => self.pull_settings().await,
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.index.change_roots(uris::folders(&params.event.added), &uris::folders(&params.event.removed));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let paths: Vec<_> = params.changes.iter().map(|change| uris::path_of(&change.uri)).collect();
        self.studio.note_changes(paths.clone());
        self.index.note_changes(paths);
    }

    async fn will_rename_files(&self, params: RenameFilesParams) -> Result<Option<WorkspaceEdit>> {
        self.follow_moves(&params.files).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        let trigger = params.context.and_then(|context| context.trigger_character);
        self.answer(&text_document.uri, move |context| completion::complete(context, position, trigger.as_deref()))
            .await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.hover_at(&text_document.uri, position).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.definition_at(&text_document.uri, position).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        self.references_at(&text_document.uri, position, params.context.include_declaration).await
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.note_cursor(&text_document.uri, position);
        self.answer(&text_document.uri, move |context| document_highlight::highlights(context, position)).await
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        let TextDocumentPositionParams { text_document, position } = params;
        self.renamable_at(&text_document.uri, position).await
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        self.rename_at(&text_document.uri, position, params.new_name).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.answer(&params.text_document.uri, document_symbols::symbols).await
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        self.answer_in_project(move |project| Ok(Some(workspace_symbols::search(&project, &params.query)))).await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        let mut links = self.answer(&params.text_document.uri, document_links::links).await?;
        links.iter_mut().flatten().flat_map(|link| &mut link.target).for_each(|uri| self.documents.respell(uri));
        Ok(links)
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.answer(&params.text_document.uri, folding_ranges::folds).await
    }

    async fn selection_range(&self, params: SelectionRangeParams) -> Result<Option<Vec<SelectionRange>>> {
        let SelectionRangeParams { text_document, positions, .. } = params;
        self.answer(&text_document.uri, move |context| selection_ranges::ranges(context, &positions)).await
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        Ok(self.all_tokens(&params.text_document.uri).await?.map(Into::into))
    }

    async fn semantic_tokens_full_delta(
        &self,
        params: SemanticTokensDeltaParams,
    ) -> Result<Option<SemanticTokensFullDeltaResult>> {
        self.tokens_since(&params.text_document.uri, params.previous_result_id).await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        let SemanticTokensRangeParams { text_document, range, .. } = params;
        let tokens = self.answer(&text_document.uri, move |context| {
            semantic_tokens::tokens(context.analysis, context.document, context.mapper, context.profile, Some(range))
        });
        Ok(tokens.await?.map(Into::into))
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        let asked = params.context;
        self.answer(&text_document.uri, move |context| signature_help::help(context, position, asked.as_ref())).await
    }

    async fn document_color(&self, params: DocumentColorParams) -> Result<Vec<ColorInformation>> {
        Ok(self.answer(&params.text_document.uri, colors::swatches).await?.unwrap_or_default())
    }

    async fn color_presentation(&self, params: ColorPresentationParams) -> Result<Vec<ColorPresentation>> {
        let ColorPresentationParams { text_document, range, color, .. } = params;
        let spelt = self.answer(&text_document.uri, move |context| colors::presentations(context, range, color));
        Ok(spelt.await?.unwrap_or_default())
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.hints_in(&params.text_document.uri, params.range).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let previews = self.preview_actions(&params);
        let listening = self.audition_kind(&params.context, !previews.is_empty());
        let CodeActionParams { text_document, range, context: wanted, .. } = params;
        let (uri, asked) = (&text_document.uri, wanted.clone());
        let actions = self.answer(uri, move |context| {
            let auditions = listening.iter().flat_map(|kind| audition::actions(context, range.start.line, kind));
            Some(code_action::actions(context, range, &asked)?.into_iter().chain(auditions).collect::<Vec<_>>())
        });
        let (actions, fix_all) = tokio::try_join!(actions, self.fix_all(uri, range.start.line, &wanted))?;
        Ok(actions.map(|actions| actions.into_iter().chain(fix_all.map(Into::into)).chain(previews).collect()))
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        self.resolve(action).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.answer(&params.text_document.uri, formatting::format).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        match params.command.as_str() {
            pane::PREVIEW_COMMAND => self.preview(&params.arguments).await.map(Some),
            pane::SHOW_SEED_COMMAND => self.show_seed(&params.arguments).await.map(Some),
            audition::COMMAND => self.audition(&params.arguments).await.map(Some),
            other => match self.companion_command(other, &params.arguments).await {
                Some(answer) => answer.map(Some),
                None => Err(Error::invalid_params(format!("retablo has no command `{other}`"))),
            },
        }
    }
}
