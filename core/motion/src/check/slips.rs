//! A name that is misspelt where it is defined makes an unknown word of every use. That is one mistake.

use retablo_base::{Diagnostic, Fix, Related, TextEdit, apply_edits, suggest};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Goal;
use crate::file::Analysis;
use crate::grammar::Role;
use crate::names::{Named, Origin};
use crate::report::{SEARCHED_ERRORS, quoted};
use crate::syntax::{self, Item};

/// Keeps only the first of several errors on one word, if that word is a slip from a name that nothing uses.
pub fn gathered<'a>(analysis: impl Fn() -> &'a Analysis, text: &str, mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    found.sort_by_key(|diagnostic| diagnostic.range.start());
    let mut alike: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    let on_a_word = |error: &Diagnostic| matches!(error.code, "MOT-001" | "MOT-002" | "MOT-006");
    for (index, error) in found.iter().enumerate().take(SEARCHED_ERRORS).filter(|(_, error)| on_a_word(error)) {
        if let [word] = &syntax::tokens(&text[error.range], 0.into())[..] {
            alike.entry(word.text.clone()).or_default().push(index);
        }
    }
    let mut absorbed = FxHashSet::default();
    for (word, errors) in alike.into_iter().filter(|(_, errors)| errors.len() > 1) {
        let analysis = analysis();
        let slip = match found[errors[0]].code {
            "MOT-001" => of_a_keyword(analysis, &word, &found, errors),
            _ => of_an_unknown_word(analysis, &found, errors),
        };
        let Some((origin, uses)) = slip.filter(|(origin, uses)| uses.len() > 1 && !is_used(analysis, *origin)) else {
            continue;
        };
        let near = origin.word().to_owned();
        let ranges: Vec<_> = uses.iter().map(|&index| found[index].range).collect();
        let related = |range, message: &str| Related::here(range, message);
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

/// The one name that the errors suggest, and those of them that do.
fn of_an_unknown_word<'a>(
    analysis: &'a Analysis,
    found: &[Diagnostic],
    mut errors: Vec<usize>,
) -> Option<(Origin<'a>, Vec<usize>)> {
    let near = suggested(&found[errors[0]])?;
    let mut origins = analysis.origins().filter(|origin| origin.word() == near);
    let (Some(origin), None) = (origins.next(), origins.next()) else { return None };
    errors.retain(|&index| suggested(&found[index]) == Some(near));
    Some((origin, errors))
}

/// A parameter such as `high` is a word of the language too, so only reading its function again can tell.
fn of_a_keyword<'a>(
    analysis: &'a Analysis,
    word: &str,
    found: &[Diagnostic],
    mut errors: Vec<usize>,
) -> Option<(Origin<'a>, Vec<usize>)> {
    let index = analysis.item_before(found[errors[0]].range.start())?;
    let placed = &analysis.items[index];
    let origin = placed.origins().find(|origin| {
        origin.naming.named == Named::Variable { header: Some(origin.naming.line) }
            && !suggest::nearest(word, [origin.word()], 2).is_empty()
    })?;
    let renaming = TextEdit { range: origin.name() - placed.range.start(), text: word.to_owned() };
    let renamed = Item::parse(&apply_edits(&placed.item.text, &[renaming]));
    let checked = super::check(&renamed, analysis.context_before(index), Goal::Everything);
    errors.retain(|&error| {
        let at = found[error].range.start();
        let line = placed.range.contains(at).then(|| placed.item.line_at((at - placed.range.start()).into()));
        line.flatten().is_some_and(|line| checked.roles[line].is_some())
    });
    Some((origin, errors))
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
