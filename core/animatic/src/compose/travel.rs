//! Where each movement starts and ends. A piece comes to rest on the stage and clear of the others.

use glam::{Vec2, vec2};
use retablo_mesa::ir::{Destination, Movement, Place, Side, Verb};
use retablo_mesa::timeline::{Cue, Span};

use super::{GAP, Layout, Spot};
use crate::geometry::Area;

#[derive(Clone, Debug)]
pub struct Leg {
    pub span: Span,
    pub from: Spot,
    pub to: Spot,
    pub movement: Movement,
}

/// Whether a cue takes its piece to another place on the stage.
pub fn goes_somewhere(cue: &Cue) -> bool {
    let Verb::Move(movement) = &cue.verb else { return false };
    !matches!(movement.destination, None | Some(Destination::OffScreen(_)))
}

pub fn plan(layout: &mut Layout, _film: &crate::film::Film, _beat: usize) {
    let mut moves: Vec<(usize, Span, Movement)> = Vec::new();
    for (index, actor) in layout.actors.iter().enumerate() {
        for cue in &actor.presence.cues {
            if let Verb::Move(movement) = &cue.verb {
                moves.push((index, cue.span, movement.clone()));
            }
        }
    }
    moves.sort_by(|one, other| one.1.start.total_cmp(&other.1.start));
    for index in 0..layout.actors.len() {
        let flight = flight(layout, index);
        layout.actors[index].legs.extend(flight);
    }
    for (index, span, movement) in moves {
        let actor = &layout.actors[index];
        let here = actor.last_spot();
        let side = match movement.destination {
            Some(Destination::OffScreen(side)) => side,
            _ => None,
        };
        let leaves = movement.verb == "sale" && !matches!(movement.destination, Some(Destination::Target(_)))
            || movement.path == Some("fuera de campo")
            || matches!(movement.destination, Some(Destination::OffScreen(_)));
        let (from, to) = if movement.verb == "entra" {
            let rest = if actor.area(here).overlaps(layout.page.sheet) { here } else { actor.home };
            (off_screen(layout, index, rest, side), arrival(layout, index, &movement).unwrap_or(rest))
        } else if leaves {
            (here, off_screen(layout, index, here, side))
        } else {
            (here, arrival(layout, index, &movement).unwrap_or(here))
        };
        layout.actors[index].legs.push(Leg { span, from, to, movement });
    }
}

/// `de «A» a «B»:` arrives from the piece that it leaves.
fn flight(layout: &Layout, index: usize) -> Option<Leg> {
    let actor = &layout.actors[index];
    let Some(Place::Flight { from, .. }) = &actor.presence.placement.place else { return None };
    let origin = layout.actors[layout.index_of(from.piece()?)?].home.center;
    let movement = Movement::plain(actor.presence.piece.id, "vuela");
    let from = Spot { center: origin, scale: actor.home.scale * 0.3, ..actor.home };
    Some(Leg { span: actor.presence.enters?, from, to: actor.home, movement })
}

/// Just past one edge of the sheet; the nearer of its sides, if none is given.
fn off_screen(layout: &Layout, index: usize, from: Spot, side: Option<Side>) -> Spot {
    let (actor, mut center) = (&layout.actors[index], from.center);
    let clear = actor.area(from).size() / 2.0 + 60.0;
    let outside = layout.page.sheet.grown(clear.x, clear.y);
    match side {
        Some(Side::Top) => center.y = outside.y - if actor.puppet.is_some() { layout.page.sheet.height } else { 0.0 },
        Some(Side::Bottom) => center.y = outside.bottom(),
        Some(Side::Left) => center.x = outside.x,
        Some(Side::Right) => center.x = outside.right(),
        _ => center.x = if center.x < outside.center().x - 1.0 { outside.x } else { outside.right() },
    }
    Spot { center, ..from }
}

/// The free spot nearest to a movement's destination, if it has one.
fn arrival(layout: &Layout, index: usize, movement: &Movement) -> Option<Spot> {
    let (actor, stage) = (&layout.actors[index], layout.page.stage());
    let here = actor.last_spot();
    let scale = if matches!(movement.destination, Some(Destination::Place("fondo" | "horizonte"))) { 0.6 } else { 1.0 };
    let size = actor.area(here).size() * scale;
    let across = |x: f32| vec2(x, here.center.y);
    let wanted = match movement.destination.as_ref()? {
        Destination::OffScreen(_) => return None,
        Destination::Target(_) if matches!(movement.verb, "suelta" | "orbita") => return None,
        Destination::Target(target) => {
            let target = &layout.actors[layout.index_of(target.piece()?)?];
            let goal = target.area(target.last_spot());
            let side = if here.center.x <= goal.center().x { -1.0 } else { 1.0 };
            let beside = goal.center().x + side * ((goal.width + size.x) / 2.0 + 8.0);
            match movement.verb {
                "huye" | "esquiva" => across(here.center.x + side * 320.0),
                _ if actor.stands() => across(beside),
                _ => vec2(beside, goal.center().y),
            }
        }
        Destination::Side(Side::Left) => across(stage.x),
        Destination::Side(Side::Right) => across(stage.right()),
        Destination::Place("borde") if movement.verb == "sube" => vec2(here.center.x, stage.y),
        Destination::Place("borde") if matches!(movement.verb, "baja" | "cae") => vec2(here.center.x, stage.bottom()),
        Destination::Place("borde") => {
            across(if here.center.x < stage.center().x - GAP { stage.x } else { stage.right() })
        }
        Destination::Side(Side::Top) | Destination::Place("cielo") => vec2(here.center.x, stage.y),
        Destination::Side(Side::Bottom) | Destination::Place("suelo") => vec2(here.center.x, stage.bottom()),
        Destination::Place("fondo" | "horizonte") => here.center.lerp(stage.center(), 0.5),
        Destination::Side(Side::Centre) | Destination::Place(_) if actor.stands() => across(stage.center().x),
        Destination::Side(Side::Centre) | Destination::Place(_) => stage.center(),
    };
    let wanted = if movement.path == Some("por el suelo") { vec2(wanted.x, stage.bottom()) } else { wanted };
    let in_the_way =
        layout.actors.iter().enumerate().filter(|&(other, neighbour)| {
            other != index && neighbour.carrier != Some(index) && !neighbour.is_background()
        });
    let others: Vec<Area> = in_the_way.map(|(_, neighbour)| layout.resting_area(neighbour)).collect();
    // What it carries goes with it, and needs room too.
    let loads = layout.actors.iter().filter(|load| load.carrier == Some(index));
    let whole =
        loads.fold(Area::around(here.center, size.x, size.y), |whole, load| whole.union(layout.resting_area(load)));
    let offset = whole.center() - here.center;
    let center = nearest_free(wanted + offset, whole.size(), stage, &others)? - offset;
    Some(Spot { center, scale: here.scale * scale, ..here })
}

impl Layout {
    /// Where an actor lies once the movements planned so far are over, its carrier's included.
    pub fn resting_area(&self, actor: &super::Actor) -> Area {
        let carrier = actor.carrier.filter(|_| actor.legs.is_empty()).map(|index| &self.actors[index]);
        actor
            .area(actor.last_spot())
            .moved(carrier.map_or(Vec2::ZERO, |carrier| carrier.last_spot().center - carrier.home.center))
    }
}

/// The centre nearest to `wanted` at which a box of `size` is on the stage and clear of `others`.
pub fn nearest_free(wanted: Vec2, size: Vec2, stage: Area, others: &[Area]) -> Option<Vec2> {
    let wanted = Area::around(wanted, size.x, size.y).kept_in(stage);
    // The nearest free box is the wanted one, or touches another along one axis or both.
    let (mut xs, mut ys) = (vec![wanted.x], vec![wanted.y]);
    for other in others.iter().map(|other| other.grown(7.0, 7.0)) {
        xs.extend([other.x - size.x, other.right()]);
        ys.extend([other.y - size.y, other.bottom()]);
    }
    for (stops, from) in [(&mut xs, wanted.x), (&mut ys, wanted.y)] {
        stops.sort_by(|one, other| (one - from).abs().total_cmp(&(other - from).abs()));
        stops.truncate(16);
    }
    let candidates = xs.iter().flat_map(|&x| ys.iter().map(move |&y| Area { x, y, ..wanted }.kept_in(stage)));
    let free = candidates.filter(|candidate| !others.iter().any(|other| other.overlaps(*candidate)));
    let distance = |center: &Vec2| center.distance_squared(wanted.center());
    free.map(Area::center).min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
