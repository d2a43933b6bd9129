//! `textDocument/completion`.

use retablo_base::{Completion, CompletionKind, TextEdit};
use tower_lsp_server::ls_types::{
    Command, CompletionItem, CompletionItemKind, CompletionItemLabelDetails, CompletionList, CompletionResponse,
    Documentation, InsertTextFormat, Position,
};

use super::backend::Context;
use super::client_profile::SUGGEST_COMMAND;
use super::convert;

pub fn complete(context: &Context<'_>, position: Position, trigger: Option<&str>) -> Option<CompletionResponse> {
    // The protocol has one set of trigger characters for all three languages.
    let triggers = context.document.language().completion_triggers();
    if trigger.is_some_and(|trigger| !trigger.contains(triggers)) {
        return None;
    }
    let completions = context.analysis.completions(context.document, context.mapper.offset(position));
    let items = completions.into_iter().enumerate().map(|(rank, completion)| item(context, rank, completion));
    // What fits can change with each letter, as a word becomes the start of a phrase.
    Some(CompletionResponse::List(CompletionList { is_incomplete: true, items: items.collect() }))
}

fn item(context: &Context<'_>, rank: usize, completion: Completion) -> CompletionItem {
    let Context { profile, mapper, document, .. } = context;
    let snippet = completion.snippet.filter(|_| profile.snippets);
    let documentation = completion.explanation.map(|explanation| {
        let markup = convert::markup(&[explanation], document.language(), profile.markdown_in_completions);
        Documentation::MarkupContent(markup)
    });
    let reopens = completion.continues && profile.suggest_command;
    let beside = completion.detail.clone().filter(|_| profile.label_details);
    CompletionItem {
        label: completion.label,
        label_details: beside.map(|words| CompletionItemLabelDetails { detail: None, description: Some(words) }),
        kind: Some(kind(completion.kind, profile.later_completion_kinds)),
        detail: completion.detail,
        documentation,
        sort_text: Some(format!("{rank:05}")),
        filter_text: completion.filter,
        insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
        text_edit: Some(mapper.edit(&TextEdit::replace(completion.range, snippet.unwrap_or(completion.text))).into()),
        command: reopens.then(|| Command::new("Suggest".to_owned(), SUGGEST_COMMAND.to_owned(), None)),
        ..CompletionItem::default()
    }
}

fn kind(kind: CompletionKind, knows_later: bool) -> CompletionItemKind {
    match kind {
        CompletionKind::Word | CompletionKind::Constant if !knows_later => CompletionItemKind::VALUE,
        CompletionKind::Type if !knows_later => CompletionItemKind::CLASS,
        CompletionKind::Folder if !knows_later => CompletionItemKind::FILE,
        CompletionKind::Keyword => CompletionItemKind::KEYWORD,
        CompletionKind::Word => CompletionItemKind::ENUM_MEMBER,
        CompletionKind::Function => CompletionItemKind::FUNCTION,
        CompletionKind::Parameter => CompletionItemKind::PROPERTY,
        CompletionKind::Variable => CompletionItemKind::VARIABLE,
        CompletionKind::Constant => CompletionItemKind::CONSTANT,
        CompletionKind::Type => CompletionItemKind::STRUCT,
        CompletionKind::Member => CompletionItemKind::FIELD,
        CompletionKind::Name => CompletionItemKind::CLASS,
        CompletionKind::Unit => CompletionItemKind::UNIT,
        CompletionKind::File => CompletionItemKind::FILE,
        CompletionKind::Folder => CompletionItemKind::FOLDER,
    }
}
