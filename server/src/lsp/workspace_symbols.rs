//! `workspace/symbol`.

use std::collections::BTreeSet;

use retablo_analysis::Document;
use retablo_base::suggest::fold;
use tower_lsp_server::ls_types::WorkspaceSymbolResponse;

use super::document_symbols::{flattened, information};
use super::project::Project;

/// Another letter narrows a longer list sooner than scrolling does.
const MOST_SYMBOLS: usize = 256;

/// The best first.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Same,
    Start,
    Piece,
    /// The letters come in order, with others between.
    Scattered,
}

pub fn search(project: &Project<'_>, query: &str) -> WorkspaceSymbolResponse {
    let query = fold(query.trim());
    let links = project.sources.iter().flat_map(|source| project.analysis.links(source));
    let sections: BTreeSet<Document> = links.filter_map(|link| Document::section(&link.target)).collect();
    let files: Vec<_> = project.sources.union(&sections).map(|file| (file, project.analysis.symbols(file))).collect();
    let mut found = Vec::new();
    for (source, symbols) in &files {
        for (symbol, parent) in flattened(symbols) {
            found.extend(likeness(&query, &fold(&symbol.label)).map(|likeness| (likeness, source, symbol, parent)));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    let best = found.into_iter().take(MOST_SYMBOLS).filter_map(|(_, source, symbol, parent)| {
        Some(information(symbol, parent, project.location(source.path(), symbol.name)?))
    });
    WorkspaceSymbolResponse::Flat(best.collect())
}

fn likeness(query: &str, label: &str) -> Option<Likeness> {
    let mut letters = label.chars();
    match label.find(query) {
        Some(0) if label == query => Some(Likeness::Same),
        Some(0) => Some(Likeness::Start),
        Some(_) => Some(Likeness::Piece),
        None => query.chars().all(|c| c == ' ' || letters.any(|letter| letter == c)).then_some(Likeness::Scattered),
    }
}
