//! Renaming: what may be renamed, to what, and the edits that do it.

mod proof;
mod refusal;
mod shadows;

use retablo_base::{Access, TextEdit, TextRange, TextSize, range};

use crate::drawn_as;
use crate::program::Name;
use crate::survey::{Entity, Survey, Use};
use crate::syntax::{self, TokenKind};

/// The name at the cursor, or why no new name would do.
pub fn target<'s, 'a>(survey: &'s Survey<'a>, cursor: TextSize) -> Option<Result<&'s Use<'a>, String>> {
    let target = survey.use_at(cursor).filter(|one| !one.is_implied)?;
    Some(refusal::of_target(survey, target.entity).map_or(Ok(target), Err))
}

pub fn rename(survey: &Survey<'_>, cursor: TextSize, typed: &str) -> Result<Vec<TextEdit>, String> {
    let target = target(survey, cursor).ok_or("there is no name here to rename")??;
    let name = NewName::read(typed, matches!(target.entity, Entity::Function { .. }))?;
    let entities = shadows::entangled(survey, target.entity);
    if *name.folded != *target.entity.name()
        && let Some(reason) = entities.iter().find_map(|&entity| refusal::of_name(survey, entity, &name.folded))
    {
        return Err(reason);
    }
    let edits = |with_spaces: bool| {
        let uses = survey.uses.iter().filter(|one| !one.is_implied && entities.contains(&one.entity));
        let edit = |one: &Use<'_>| TextEdit::replace(one.range, name.as_said(survey, one, with_spaces));
        let mut edits: Vec<TextEdit> = uses.map(edit).chain(kept_looks(survey, target.entity, &name.folded)).collect();
        edits.sort_by_key(|edit| edit.range.start());
        proof::same_meaning(survey, &edits, &name.folded).map(|()| edits)
    };
    // Words apart may be read otherwise where the same words joined by `_` are not.
    edits(true).or_else(|reason| if name.joined.contains('_') { edits(false) } else { Err(reason) })
}

struct NewName {
    /// As typed, with `_` for each space.
    joined: String,
    folded: Name,
    has_spaces: bool,
}

impl NewName {
    fn read(typed: &str, is_function: bool) -> Result<Self, String> {
        let words: Vec<&str> = typed.split_whitespace().collect();
        let joined = words.join("_");
        match &syntax::tokens(&joined, 0.into())[..] {
            [word] if word.kind == TokenKind::Word && word.range == range(0, joined.len()) => match words.len() {
                2.. if !is_function => Err(format!("only a function's name may have spaces; try `{joined}`")),
                count => Ok(Self { folded: word.text.clone(), joined, has_spaces: count > 1 }),
            },
            _ => Err("a name is made of letters, digits and `_`, and does not begin with a digit".to_owned()),
        }
    }

    /// A call keeps its author's way of joining words. Where it had none, it takes the way that was typed.
    fn as_said(&self, survey: &Survey<'_>, one: &Use<'_>, with_spaces: bool) -> String {
        let is_call = matches!(one.entity, Entity::Function { .. }) && one.access == Access::Read;
        let is_spaced = one.tokens.len() > 1 || (self.has_spaces && !survey.text[one.range].contains('_'));
        if with_spaces && is_call && is_spaced { self.joined.replace('_', " ") } else { self.joined.clone() }
    }
}

/// A character's looks come from its name, so its line in the cast notes the name that it had.
fn kept_looks(survey: &Survey<'_>, entity: Entity<'_>, new: &str) -> Option<TextEdit> {
    let Entity::Character(old) = entity else { return None };
    let whole = survey.rows[survey.declaration(entity)?.row].whole();
    let line = survey.text[whole].trim_end();
    match drawn_as::find(line) {
        Some((note, name)) => (*name == *new).then(|| TextEdit::delete(note + whole.start())),
        None => {
            let end = TextRange::new(whole.start() + TextSize::of(line), whole.end());
            (old != new).then(|| TextEdit::replace(end, drawn_as::note(old)))
        }
    }
}
