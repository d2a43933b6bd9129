//! `textDocument/documentSymbol`.

use retablo_base::{Symbol, SymbolKind};
use tower_lsp_server::ls_types::{self as lsp, DocumentSymbol, DocumentSymbolResponse, Location, SymbolInformation};

use super::backend::Context;
use super::convert::Mapper;

pub fn symbols(context: &Context<'_>) -> Option<DocumentSymbolResponse> {
    let Context { analysis, document, uri, mapper, profile, .. } = *context;
    let symbols = analysis.symbols(document);
    if profile.nested_symbols {
        return Some(DocumentSymbolResponse::Nested(symbols.iter().map(|symbol| nested(mapper, symbol)).collect()));
    }
    let place = |symbol: &Symbol| Location::new(uri.clone(), mapper.range(symbol.whole));
    let flat = flattened(&symbols).into_iter().map(|(symbol, parent)| information(symbol, parent, place(symbol)));
    Some(DocumentSymbolResponse::Flat(flat.collect()))
}

/// Each with its parent, in the order of the text.
pub fn flattened(symbols: &[Symbol]) -> Vec<(&Symbol, Option<&Symbol>)> {
    let mut flat = Vec::new();
    let mut waiting: Vec<_> = symbols.iter().rev().map(|symbol| (symbol, None)).collect();
    while let Some((symbol, parent)) = waiting.pop() {
        flat.push((symbol, parent));
        waiting.extend(symbol.children.iter().rev().map(|child| (child, Some(symbol))));
    }
    flat
}

#[expect(deprecated, reason = "the field must be given")]
pub fn information(symbol: &Symbol, parent: Option<&Symbol>, location: Location) -> SymbolInformation {
    SymbolInformation {
        name: symbol.label.clone(),
        kind: kind(symbol.kind),
        tags: None,
        deprecated: None,
        location,
        container_name: parent.map(|parent| parent.label.clone()),
    }
}

#[expect(deprecated, reason = "the field must be given")]
fn nested(mapper: Mapper<'_>, symbol: &Symbol) -> DocumentSymbol {
    let children: Vec<_> = symbol.children.iter().map(|child| nested(mapper, child)).collect();
    DocumentSymbol {
        name: symbol.label.clone(),
        detail: symbol.detail.clone(),
        kind: kind(symbol.kind),
        tags: None,
        deprecated: None,
        range: mapper.range(symbol.whole),
        selection_range: mapper.range(symbol.name),
        children: (!children.is_empty()).then_some(children),
    }
}

/// Only the kinds of the protocol's first version, which every client knows.
fn kind(kind: SymbolKind) -> lsp::SymbolKind {
    match kind {
        SymbolKind::Function => lsp::SymbolKind::FUNCTION,
        SymbolKind::Constant => lsp::SymbolKind::CONSTANT,
        SymbolKind::Variable | SymbolKind::Piece => lsp::SymbolKind::VARIABLE,
        SymbolKind::Input => lsp::SymbolKind::PROPERTY,
        SymbolKind::Output => lsp::SymbolKind::FIELD,
        SymbolKind::Palette => lsp::SymbolKind::ENUM,
        SymbolKind::Part => lsp::SymbolKind::MODULE,
        SymbolKind::Character => lsp::SymbolKind::CLASS,
        SymbolKind::Section => lsp::SymbolKind::NAMESPACE,
        SymbolKind::Scene => lsp::SymbolKind::PACKAGE,
        SymbolKind::Block => lsp::SymbolKind::METHOD,
    }
}
