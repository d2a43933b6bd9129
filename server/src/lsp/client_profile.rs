//! What the client said that it supports. The server uses nothing else.

use retablo_base::{Locale, WideEncoding};
use serde_json::Value;
use tower_lsp_server::ls_types::{
    DiagnosticTag, InitializeParams, MarkupKind, PositionEncodingKind, ResourceOperationKind,
};

use super::semantic_tokens;

/// The client-side command that opens the completion list.
pub const SUGGEST_COMMAND: &str = "editor.action.triggerSuggest";

/// They take Markdown but draw no images, and the protocol has no way to say so.
const TERMINAL_EDITORS: [&str; 5] = ["neovim", "helix", "vim-lsp", "coc.nvim", "kakoune-lsp"];

/// It takes the registration of a watcher, but reports only what it writes itself.
const HALF_WATCHER: &str = "helix";

#[derive(Clone, Copy)]
pub struct ClientProfile {
    /// The unit of columns; `None` is bytes.
    pub encoding: Option<WideEncoding>,
    pub locale: Option<Locale>,
    pub snippets: bool,
    /// Every row of the completion list can have a few words beside its label.
    pub label_details: bool,
    /// It copes with kinds of completion beyond those of the protocol's first version.
    pub later_completion_kinds: bool,
    pub markdown_in_hovers: bool,
    pub pictures_in_hovers: bool,
    pub markdown_in_completions: bool,
    pub definition_links: bool,
    pub related_information: bool,
    pub unnecessary_tag: bool,
    pub versioned_edits: bool,
    /// An edit may create a file, and then write in it.
    pub creates_files: bool,
    pub renames_files: bool,
    pub prepares_renames: bool,
    /// It knows of code actions that have a kind.
    pub action_literals: bool,
    /// It asks for a code action's edit once the action is chosen.
    pub resolves_edits: bool,
    pub nested_symbols: bool,
    pub most_folds: usize,
    /// For each of [`semantic_tokens::TYPES`].
    pub token_types: [bool; semantic_tokens::TYPE_COUNT],
    pub markdown_in_signatures: bool,
    pub parameter_offsets: bool,
    pub parameter_per_signature: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    pub watches_files: bool,
    pub answers_configuration: bool,
    pub registers_configuration: bool,
    /// Declared, as for rust-analyzer, under `experimental.commands.commands`.
    pub suggest_command: bool,
}

impl Default for ClientProfile {
    fn default() -> Self {
        Self::new(&InitializeParams::default())
    }
}

impl ClientProfile {
    pub fn new(params: &InitializeParams) -> Self {
        let capabilities = &params.capabilities;
        let text = capabilities.text_document.clone().unwrap_or_default();
        let completion = text.completion.unwrap_or_default();
        let item = completion.completion_item.unwrap_or_default();
        let push = text.publish_diagnostics.unwrap_or_default();
        let has_markdown =
            |formats: Option<Vec<MarkupKind>>| formats.unwrap_or_default().contains(&MarkupKind::Markdown);
        let encodings = capabilities.general.iter().flat_map(|general| general.position_encodings.iter().flatten());
        let edits = capabilities.workspace.as_ref().and_then(|workspace| workspace.workspace_edit.as_ref());
        let commands = capabilities.experimental.as_ref().and_then(|extra| extra.pointer("/commands/commands"));
        let markdown_in_hovers = has_markdown(text.hover.and_then(|hover| hover.content_format));
        let name = params.client_info.as_ref().map(|client| client.name.to_lowercase()).unwrap_or_default();
        let versioned_edits = edits.and_then(|edits| edits.document_changes) == Some(true);
        let operations = edits.and_then(|edits| edits.resource_operations.as_deref()).unwrap_or_default();
        let workspace = capabilities.workspace.clone().unwrap_or_default();
        let signature = text.signature_help.and_then(|help| help.signature_information);
        let signature = signature.as_ref();
        let token_types = text.semantic_tokens.map(|tokens| tokens.token_types).unwrap_or_default();
        let actions = text.code_action.unwrap_or_default();
        let watches = workspace.did_change_watched_files.and_then(|watched| watched.dynamic_registration);
        Self {
            encoding: encodings.filter_map(encoding).next().unwrap_or(Some(WideEncoding::Utf16)),
            locale: params.locale.as_deref().map(locale),
            snippets: item.snippet_support == Some(true),
            label_details: item.label_details_support == Some(true),
            later_completion_kinds: completion.completion_item_kind.is_some_and(|kinds| kinds.value_set.is_some()),
            markdown_in_hovers,
            pictures_in_hovers: markdown_in_hovers && !TERMINAL_EDITORS.contains(&name.as_str()),
            definition_links: text.definition.and_then(|definition| definition.link_support) == Some(true),
            markdown_in_completions: has_markdown(item.documentation_format),
            related_information: push.related_information == Some(true),
            unnecessary_tag: push.tag_support.is_some_and(|tags| tags.value_set.contains(&DiagnosticTag::UNNECESSARY)),
            versioned_edits,
            creates_files: versioned_edits && operations.contains(&ResourceOperationKind::Create),
            renames_files: versioned_edits && operations.contains(&ResourceOperationKind::Rename),
            prepares_renames: text.rename.and_then(|rename| rename.prepare_support) == Some(true),
            action_literals: actions.code_action_literal_support.is_some(),
            resolves_edits: actions.data_support == Some(true)
                && actions.resolve_support.is_some_and(|late| late.properties.iter().any(|name| name == "edit")),
            nested_symbols: text.document_symbol.and_then(|symbol| symbol.hierarchical_document_symbol_support)
                == Some(true),
            most_folds: text.folding_range.and_then(|folds| folds.range_limit).map_or(usize::MAX, |most| most as usize),
            token_types: semantic_tokens::TYPES.map(|one| token_types.is_empty() || token_types.contains(&one)),
            markdown_in_signatures: has_markdown(signature.and_then(|one| one.documentation_format.clone())),
            parameter_offsets: signature.and_then(|one| one.parameter_information.as_ref()?.label_offset_support)
                == Some(true),
            parameter_per_signature: signature.and_then(|one| one.active_parameter_support) == Some(true),
            refreshes_hints: workspace.inlay_hint.and_then(|hints| hints.refresh_support) == Some(true),
            refreshes_tokens: workspace.semantic_tokens.and_then(|tokens| tokens.refresh_support) == Some(true),
            watches_files: watches == Some(true) && name != HALF_WATCHER,
            answers_configuration: workspace.configuration == Some(true),
            registers_configuration: workspace.did_change_configuration.and_then(|one| one.dynamic_registration)
                == Some(true),
            suggest_command: commands
                .and_then(Value::as_array)
                .is_some_and(|all| all.contains(&SUGGEST_COMMAND.into())),
        }
    }

    pub fn encoding_name(&self) -> PositionEncodingKind {
        match self.encoding {
            None => PositionEncodingKind::UTF8,
            Some(WideEncoding::Utf32) => PositionEncodingKind::UTF32,
            Some(_) => PositionEncodingKind::UTF16,
        }
    }
}

fn encoding(name: &PositionEncodingKind) -> Option<Option<WideEncoding>> {
    match name.as_str() {
        "utf-8" => Some(None),
        "utf-16" => Some(Some(WideEncoding::Utf16)),
        "utf-32" => Some(Some(WideEncoding::Utf32)),
        _ => None,
    }
}

fn locale(tag: &str) -> Locale {
    let language = tag.split(['-', '_']).next().unwrap_or(tag);
    if language.eq_ignore_ascii_case("es") { Locale::Spanish } else { Locale::English }
}
