//! The outline of a pliego: its cast, then chapters, scenes, clips and the pieces that each places.

use retablo_base::{Db, File, Symbol, SymbolKind, TextRange, TextSize};

use super::index::section_lines;
use crate::divisions::{Division, blocks, divisions};
use crate::labels::shortened;
use crate::meaning::summary::summary;
use crate::meaning::{is_voice, ordinal_id};
use crate::syntax::{ItemKind, Kind, Line, Role, parse};
use crate::text::{nfc, trim};

/// In characters.
const LONGEST_LABEL: usize = 60;

pub(super) fn symbols(db: &dyn Db, file: File) -> Vec<Symbol> {
    if let Some(lines) = section_lines(db, file) {
        return lines.iter().filter_map(|line| declared(file.text(db), line, TextSize::default())).collect();
    }
    let (divisions, mut beats) = (divisions(db, file), 0);
    let mut symbols: Vec<Vec<Symbol>> =
        divisions.iter().map(|division| of_division(db, division, &mut beats)).collect();
    // Backwards, so that a scene is whole before its chapter takes it.
    let mut held: Vec<Vec<Vec<Symbol>>> = vec![Vec::new(); divisions.len()];
    for (index, division) in divisions.iter().enumerate().rev() {
        if let Some(holder) = symbols[index].first_mut() {
            holder.children.extend(std::mem::take(&mut held[index]).into_iter().rev().flatten());
        }
        if let Some(parent) = division.parent {
            held[parent].push(std::mem::take(&mut symbols[index]));
        }
    }
    symbols.into_iter().flatten().collect()
}

fn of_division(db: &dyn Db, division: &Division<'_>, beats: &mut usize) -> Vec<Symbol> {
    let Division { placed, range: whole, .. } = *division;
    let (text, start) = (placed.item.text(db), placed.start);
    let (lines, summary) = (&parse(db, placed.item).lines, summary(db, placed.item));
    let mut children: Vec<Symbol> = lines.iter().filter_map(|line| declared(text, line, start)).collect();
    for (head, all) in blocks(lines).filter(|(head, _)| head.kind() == Kind::SectionHead) {
        let own = children.extract_if(.., |child| (all + start).contains_range(child.whole)).collect();
        children.push(Symbol {
            children: own,
            ..symbol(&text[head.range], "", SymbolKind::Block, head.range + start, all + start)
        });
    }
    for step in summary.steps.iter().filter(|step| lines[step.line].kind() != Kind::Prose) {
        for label in step.labels.iter().filter(|label| !trim(&label.name.text).is_empty()) {
            let whole = if step.labels.len() > 1 { label.name.range } else { step.range };
            children.push(symbol(
                &label.name.text,
                &label.kind,
                SymbolKind::Piece,
                label.name.range + start,
                whole + start,
            ));
        }
    }
    children.sort_by_key(|child| child.whole.start());

    let Some(head) = lines.iter().find(|line| line.kind() != Kind::Comment) else { return children };
    let title = summary.head.name.as_ref().filter(|name| !trim(&name.text).is_empty());
    let name = title.map_or(head.range, |name| name.range) + start;
    let after_title = title.map_or(&text[head.range], |name| &text[TextRange::new(name.range.end(), head.range.end())]);
    let after_title = after_title.trim_matches(|c: char| c.is_whitespace() || "*=-·".contains(c));
    let own = match placed.kind {
        ItemKind::Preamble | ItemKind::Unit => return children,
        ItemKind::End => symbol("FIN", "", SymbolKind::Section, name, whole),
        ItemKind::Chapter => {
            symbol(title.map_or("==", |title| &title.text), after_title, SymbolKind::Section, name, whole)
        }
        ItemKind::Scene => symbol(title.map_or("--", |title| &title.text), after_title, SymbolKind::Scene, name, whole),
        ItemKind::Clip | ItemKind::Sentence => {
            *beats += 1;
            let id = title.map_or_else(|| ordinal_id(*beats), |id| id.text.clone());
            let voice = lines.iter().filter(|line| is_voice(line.kind(), placed.item.servilleta(db)));
            let said = voice
                .filter_map(|line| line.body.part(Role::Text))
                .map(|said| said.value.as_str())
                .next()
                .unwrap_or("");
            let (label, detail) = if head.kind() == Kind::ClipHead { (after_title, said) } else { (said, "") };
            symbol(&format!("{id} {label}"), detail, SymbolKind::Block, name, whole)
        }
    };
    vec![Symbol { children, ..own }]
}

fn declared(text: &str, line: &Line, start: TextSize) -> Option<Symbol> {
    let (role, kind) = match line.kind() {
        Kind::Cast | Kind::Character => (Role::Speaker, SymbolKind::Character),
        Kind::Puppet => (Role::Name, SymbolKind::Piece),
        Kind::Motif => (Role::Quote, SymbolKind::Constant),
        Kind::Import | Kind::Bestiary => (Role::Path, SymbolKind::Part),
        _ => return None,
    };
    let name = line.body.part(role).filter(|name| !trim(&name.value).is_empty())?;
    let detail = text[TextRange::new(name.range.end(), line.range.end())].trim_start_matches([' ', ':', '·', '—']);
    let aliases = line.body.all(Role::Alias).filter(|alias| !trim(&alias.value).is_empty());
    let aliases = aliases.map(|alias| symbol(&alias.value, "alias", kind, alias.range + start, alias.range + start));
    Some(Symbol {
        children: aliases.collect(),
        ..symbol(&name.value, detail, kind, name.range + start, line.range + start)
    })
}

fn symbol(label: &str, detail: &str, kind: SymbolKind, name: TextRange, whole: TextRange) -> Symbol {
    let [label, detail] = [label, detail].map(|text| shortened(&nfc(trim(text)), LONGEST_LABEL));
    Symbol { label, detail: Some(detail).filter(|detail| !detail.is_empty()), kind, name, whole, children: Vec::new() }
}
