//! The outline: the cast, each character's blocks, functions, variables, tracks and `when` blocks.

use std::ops::Range;

use retablo_base::{Access, Symbol, SymbolKind, TextRange, limits};

use crate::grammar::{Parsed, Role};
use crate::survey::{Entity, Row, Survey, Use};
use crate::syntax::Head;

pub fn symbols(survey: &Survey<'_>) -> Vec<Symbol> {
    within(survey, 0..survey.rows.len(), 0)
}

/// A block that is no symbol, such as a loop, passes those within it up.
fn within(survey: &Survey<'_>, rows: Range<usize>, depth: usize) -> Vec<Symbol> {
    let (mut found, mut index) = (Vec::new(), rows.start);
    while index < rows.end && depth <= limits::NESTING {
        let end = survey.rows[index].block_end;
        let children = within(survey, index + 1..end, depth + 1);
        match symbol(survey, index) {
            Some(symbol) if symbol.kind != SymbolKind::Variable => found.push(Symbol { children, ..symbol }),
            variable => found.extend(variable.into_iter().chain(children)),
        }
        index = end;
    }
    found
}

fn symbol(survey: &Survey<'_>, index: usize) -> Option<Symbol> {
    let row = &survey.rows[index];
    let count = row.line.tokens.len() - usize::from(row.line.ends_with_colon());
    let text = |tokens: Range<usize>| (!tokens.is_empty()).then(|| survey.text[row.range(tokens)].to_owned());
    let new = |kind, name: TextRange, detail| {
        let whole = if kind == SymbolKind::Variable { row.code() } else { survey.extent(index) };
        Some(Symbol { label: survey.text[name].to_owned(), detail, kind, name, whole, children: Vec::new() })
    };
    if let Some(&Use { entity, range, .. }) = survey.uses_in(row).iter().find(|one| one.access == Access::Declaration) {
        return match entity {
            Entity::Character(_) => new(SymbolKind::Character, range, text(2..count)),
            Entity::Function { .. } => new(SymbolKind::Function, range, text(2..count)),
            _ if row.function == Some(index) => None,
            _ => new(SymbolKind::Variable, range, if row.line.is_assignment() { text(2..count) } else { None }),
        };
    }
    match row.parsed() {
        _ if row.line.head == Head::Cast => new(SymbolKind::Section, row.range(0..1), None),
        Some(Parsed::Track(_)) => new(SymbolKind::Block, row.range(0..count), Some("track".to_owned())),
        Some(Parsed::When(_)) => new(SymbolKind::Block, row.range(0..count), None),
        _ if row.role(0) == Some(&Role::Character) => {
            let first = survey.rows[index + 1..row.block_end].first().map(Row::code);
            new(SymbolKind::Block, row.range(0..1), text(2..count).or(first.map(|code| survey.text[code].to_owned())))
        }
        _ => None,
    }
}
