//! Until a function has set its own variable, it reads the top level's of that name. Where only a run can tell
//! which a line reads, the two must keep one name.

use retablo_base::Access;

use crate::grammar::Parsed;
use crate::survey::{Entity, Survey, Use};

/// `entity`, and all that must be renamed with it.
pub fn entangled<'a>(survey: &Survey<'a>, entity: Entity<'a>) -> Vec<Entity<'a>> {
    let (actor, name) = match entity {
        Entity::Variable { actor, name } => (Some(actor), name),
        Entity::Local { function, name } => (survey.rows[function].actor, name),
        _ => return vec![entity],
    };
    let namesakes = survey.uses.iter().filter(|one| one.entity.name() == name && survey.rows[one.row].actor == actor);
    let namesakes: Vec<&Use<'a>> = namesakes.collect();
    let Some(outer) = namesakes.iter().find(|one| matches!(one.entity, Entity::Variable { .. })) else {
        return vec![entity];
    };
    let mut group = vec![outer.entity];
    for read in namesakes.iter().filter(|one| one.access == Access::Read) {
        let Some(function) = survey.rows[read.row].function else { continue };
        let local = Entity::Local { function, name };
        let mut sets = namesakes.iter().filter(|one| one.entity == local && one.access != Access::Read).peekable();
        if group.contains(&local) || sets.peek().is_none() || survey.is_parameter(local) {
            continue;
        }
        let is_certain = match read.entity {
            Entity::Local { .. } => read.entity != local || sets.any(|set| always_precedes(survey, set.row, read.row)),
            // In a block, it may play again after the function has set its own.
            Entity::Variable { .. } => read.row == function || survey.rows[read.row].parent == Some(function),
            _ => true,
        };
        if !is_certain {
            group.push(local);
        }
    }
    if group.contains(&entity) { group } else { vec![entity] }
}

fn always_precedes(survey: &Survey<'_>, set: usize, read: usize) -> bool {
    let setting = &survey.rows[set];
    if !setting.line.is_assignment() {
        return (set + 1..setting.block_end).contains(&read);
    }
    let Some(block) = setting.parent.filter(|&block| (set + 1..survey.rows[block].block_end).contains(&read)) else {
        return false;
    };
    let starts_early = |row: usize| matches!(survey.rows[row].parsed(), Some(Parsed::Track(_) | Parsed::When(_)));
    survey.rows[block].parsed() != Some(&Parsed::Together)
        && !survey.outwards(read).take_while(|&row| row != block).any(starts_early)
}
