//! A name that is misspelt where it is defined makes an unknown word of every use. That is one mistake.

use retablo_base::{Diagnostic, Fix, Related, TextEdit};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::file::Analysis;
use crate::grammar::Role;
use crate::names::{Named, Origin};
use crate::report::quoted;
use crate::syntax;

/// Keeps only the first of several errors on one word, if that word is a slip from a name that nothing uses.
pub fn gathered(analysis: &Analysis, text: &str, mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    found.sort_by_key(|diagnostic| diagnostic.range.start());
    let mut alike: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, error) in found.iter().enumerate().filter(|(_, error)| matches!(error.code, "MOT-002" | "MOT-006")) {
        if let [word] = &syntax::tokens(&text[error.range], 0.into())[..] {
            alike.entry(word.text.clone()).or_default().push(index);
        }
    }
    let mut absorbed = FxHashSet::default();
    for (word, mut uses) in alike.into_iter().filter(|(_, uses)| uses.len() > 1) {
        let Some(near) = suggested(&found[uses[0]]).map(str::to_owned) else { continue };
        let mut origins = analysis.origins().filter(|origin| origin.word() == near);
        let (Some(origin), None) = (origins.next(), origins.next()) else { continue };
        uses.retain(|&index| suggested(&found[index]) == Some(&near));
        if uses.len() < 2 || is_used(analysis, origin) {
            continue;
        }
        let ranges: Vec<_> = uses.iter().map(|&index| found[index].range).collect();
        let related = |range, message: &str| Related { path: None, range, message: message.to_owned() };
        let (word, name, first) = (quoted(&word), quoted(&near), &mut found[uses[0]]);
        first.help = Some(format!(
            "{word} is on {} lines, which play nothing, and {name} is defined but never used: spell them alike",
            ranges.len()
        ));
        first.related = vec![related(origin.name(), "it may be misspelt here")];
        first.related.extend(ranges[1..].iter().map(|&range| related(range, "it is used here too")));
        first.fixes = vec![
            Fix::replace(format!("Write {word} where {name} is defined"), origin.name(), &text[ranges[0]]),
            Fix::new(
                format!("Write {name} on each line"),
                ranges.iter().map(|&range| TextEdit { range, text: near.clone() }).collect(),
            ),
        ];
        absorbed.extend(uses[1..].iter().copied());
    }
    found.into_iter().enumerate().filter(|(index, _)| !absorbed.contains(index)).map(|(_, kept)| kept).collect()
}

/// The word that an error's first fix puts in its place.
fn suggested(error: &Diagnostic) -> Option<&str> {
    match &error.fixes.first()?.edits[..] {
        [edit] if edit.range == error.range => Some(&edit.text),
        _ => None,
    }
}

fn is_used(analysis: &Analysis, origin: Origin<'_>) -> bool {
    let is_use = |token: &syntax::Token, role: &Role| match (role, origin.naming.named) {
        (Role::Function(signature), Named::Function) => &*signature.name == origin.word(),
        (Role::Variable(_) | Role::Label(_), Named::Variable { .. }) | (Role::Character, Named::Character) => {
            &*token.text == origin.word()
        }
        _ => false,
    };
    let mut lines = analysis.items.iter().flat_map(|placed| placed.item.lines.iter().zip(&placed.checked.roles));
    lines.any(|(line, roles)| line.tokens.iter().zip(roles.iter().flatten()).any(|(token, role)| is_use(token, role)))
}
