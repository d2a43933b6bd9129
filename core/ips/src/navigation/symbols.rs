//! The outline: the imports, then the asset with its declarations, and the layers of each function.

use retablo_base::{Db, File, Symbol, SymbolKind};

use crate::items::{Declares, Placed, items, parse, summary};
use crate::syntax::{Kind, Tokens};

pub fn symbols(db: &dyn Db, file: File) -> Vec<Symbol> {
    let placed = &items(db, file).placed;
    let mut symbols: Vec<Symbol> = placed.iter().filter_map(|&placed| symbol(db, placed)).collect();
    if let Some(at) = symbols.iter().position(|symbol| symbol.kind == SymbolKind::Section) {
        let children = symbols.split_off(at + 1);
        let size = placed.iter().rfind(|placed| summary(db, placed.item).declares == Declares::Size);
        let asset = &mut symbols[at];
        asset.whole = crate::reading::asset(db, file).unwrap_or(asset.whole);
        asset.detail = size.map(|size| size.item.text(db).split_whitespace().skip(1).collect::<Vec<_>>().join(" "));
        asset.children = children;
    }
    symbols
}

fn symbol(db: &dyn Db, placed: Placed<'_>) -> Option<Symbol> {
    let summary = summary(db, placed.item);
    let (kind, detail) = match &summary.declares {
        _ if summary.name.is_empty() => return None,
        Declares::Part { path } => (SymbolKind::Part, path.clone()),
        Declares::Asset => (SymbolKind::Section, None),
        Declares::Input(ty) => (SymbolKind::Input, ty.map(|ty| format!("input {}", ty.word()))),
        Declares::Output(ty) => (SymbolKind::Output, Some(format!("output {ty}"))),
        Declares::Palette { .. } => (SymbolKind::Palette, Some("palette".to_owned())),
        Declares::Constant { ty, .. } => (SymbolKind::Constant, Some(format!("const {ty}"))),
        Declares::Draw => (SymbolKind::Function, None),
        Declares::Helper(signature) => (SymbolKind::Function, Some(signature.written(""))),
        Declares::Size | Declares::Origin | Declares::Unknown(_) => return None,
    };
    let (label, children) = (summary.name.clone(), layers(db, placed));
    Some(Symbol { label, detail, kind, name: placed.name_range(db), whole: placed.whole(db), children })
}

fn layers(db: &dyn Db, placed: Placed<'_>) -> Vec<Symbol> {
    let (parsed, start) = (parse(db, placed.item), placed.range.start());
    let tokens = Tokens::new(placed.item.text(db), parsed);
    let mut layers: Vec<Symbol> = Vec::new();
    // Statements come in the order that they end, so those inside a layer are just before it.
    for &statement in &parsed.statements {
        let at = tokens.from(statement.start());
        let is_named = tokens.kind(at + 1) == Kind::Name && statement.contains_range(tokens.range(at + 1));
        if tokens.word(at) != "layer" || !is_named || tokens.is_type(at) {
            continue;
        }
        let (name, whole) = (tokens.range(at + 1) + start, statement + start);
        let children = layers.split_off(layers.partition_point(|inner| inner.whole.start() < whole.start()));
        let (label, detail) = (tokens.word(at + 1).to_owned(), Some("layer".to_owned()));
        layers.push(Symbol { label, detail, kind: SymbolKind::Variable, name, whole, children });
    }
    layers
}
