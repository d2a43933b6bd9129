//! What has been moved stays where it was left, for as long as the shot runs on and nothing needs its room.

use retablo_mesa::ir::Verb;
use retablo_mesa::timeline::Presence;

use super::nearest_free;
use crate::compose::{Layout, Spot};
use crate::film::Film;
use crate::geometry::Area;

/// A layout reads the one before it. Once in this many beats of a scene none does, so that a seek costs little.
const LONGEST_CHAIN: usize = 12;

/// Puts the pieces of the last beat back where it left them, if this beat's own still fit.
pub fn keep_places(layout: &mut Layout, film: &Film, beat: usize) -> Option<()> {
    let (timeline, direction) = (&film.timeline, film.timeline.direction(beat));
    let is_inherited = |presence: &Presence| presence.enters.is_none();
    let has_moved = layout.actors.iter().any(|actor| actor.presence.has_moved && is_inherited(&actor.presence));
    let regroups = timeline.beats[beat].cues.iter().any(|cue| matches!(cue.verb, Verb::Group { .. }));
    let starts_afresh = (beat - timeline.script.scenes[direction.scene].beats.start).is_multiple_of(LONGEST_CHAIN);
    if !has_moved || regroups || starts_afresh || direction.cut || timeline.direction(beat - 1).shot != direction.shot {
        return None;
    }
    let before = film.layout(beat - 1);
    if before.page.sheet != layout.page.sheet || before.stage != layout.stage {
        return None;
    }
    let is_placed = |presence: &Presence| {
        direction
            .actions
            .iter()
            .any(|action| matches!(action.verb, Verb::Place { piece, .. } if piece == presence.piece.id))
    };
    let mut homes: Vec<Option<Spot>> = Vec::new();
    for actor in &layout.actors {
        homes.push(match before.actor(actor.presence.piece.id) {
            _ if actor.is_background() || actor.is_staged && !actor.presence.has_moved => Some(actor.home),
            Some(_) if is_placed(&actor.presence) => return None,
            Some(earlier) if is_inherited(&actor.presence) => {
                let (rest, growth) = (before.resting_spot(earlier), earlier.breadth() / actor.breadth());
                let is_on_stage = before.page.sheet.overlaps(earlier.area(rest));
                Some(is_on_stage.then_some(Spot { scale: rest.scale * growth, ..rest })?)
            }
            // The composer has set it by another piece, and the two must agree.
            _ if actor.presence.placement.place.iter().any(|place| place.pieces().next().is_some()) => return None,
            _ => None,
        });
    }
    let settled = layout.actors.iter().zip(&homes).filter(|(actor, _)| !actor.is_background() && !actor.is_staged);
    let mut taken: Vec<Area> = settled.filter_map(|(actor, home)| Some(actor.area((*home)?))).collect();
    for (actor, home) in layout.actors.iter().zip(&mut homes).filter(|(_, home)| home.is_none()) {
        let free = nearest_free(actor.home.center, actor.area(actor.home).size(), layout.stage, &taken);
        let spot = Spot { center: free.filter(|center| center.distance(actor.home.center) < 40.0)?, ..actor.home };
        taken.push(actor.area(spot));
        *home = Some(spot);
    }
    for (actor, home) in layout.actors.iter_mut().zip(homes) {
        actor.home = home.unwrap_or(actor.home);
    }
    Some(())
}
