//! The spot that a destination stands for.

use glam::{Vec2, vec2};
use retablo_mesa::ir::{Destination, Movement, Side, Word};

use super::Planner;
use crate::compose::Spot;
use crate::geometry::Area;

/// The edge that a verb leaves by, if it has one of its own.
pub fn side_of(verb: Word) -> Option<Side> {
    match verb {
        "sube" | "flota" => Some(Side::Top),
        "baja" | "cae" => Some(Side::Bottom),
        _ => None,
    }
}

impl Planner<'_> {
    /// Whether `other` goes wherever `index` does.
    fn follows(&self, other: usize, index: usize) -> bool {
        let leader = |at: &usize| Some(self.layout.actors[*at].legs.last()?.bond?.leader);
        std::iter::successors(leader(&other), leader).take(8).any(|leader| leader == index)
    }

    /// The box around an actor at `spot` and all that goes with it.
    fn train(&self, index: usize, spot: Spot) -> Area {
        let (actors, shift) = (&self.layout.actors, spot.center - self.rest(index).center);
        let loads = (0..actors.len()).filter(|&other| self.follows(other, index));
        let loads = loads.map(|load| self.layout.resting_area(&actors[load]).moved(shift));
        loads.fold(actors[index].area(spot), Area::union)
    }

    /// Where the pieces that it must keep clear of come to rest.
    pub(super) fn obstacles(&self, index: usize) -> Vec<Area> {
        let others = self.layout.actors.iter().enumerate();
        let others = others.filter(|&(other, actor)| {
            other != index && !actor.is_background() && !actor.is_staged && !self.follows(other, index)
        });
        others.map(|(_, actor)| self.layout.resting_area(actor)).collect()
    }

    /// The nearest to `wanted` at which there is room for an actor and its train.
    pub(super) fn free(&self, index: usize, wanted: Spot) -> Option<Spot> {
        let (whole, mut stage) = (self.train(index, wanted), self.layout.stage);
        let obstacles = self.obstacles(index);
        // Feet stay on the ground if they can.
        let is_on_foot =
            self.layout.actors[index].stands() && (wanted.center.y - self.rest(index).center.y).abs() < 1.0;
        let lane = Area { y: whole.y, height: whole.height, ..stage };
        if is_on_foot && nearest_free(whole.center(), whole.size(), lane, &obstacles).is_some() {
            stage = lane;
        }
        let center = nearest_free(whole.center(), whole.size(), stage, &obstacles)?;
        Some(Spot { center: center + wanted.center - whole.center(), ..wanted })
    }

    /// `margin` past one edge of the sheet; the nearer of its sides, if none is given.
    pub(super) fn off_screen(&self, index: usize, from: Spot, side: Option<Side>, margin: f32) -> Spot {
        let (whole, sheet) = (self.train(index, from), self.layout.page.sheet);
        let outside = sheet.grown(margin, margin);
        // In a close shot a puppet's body goes on below its box.
        let body = if self.layout.actors[index].puppet.is_some() { sheet.height } else { 0.0 };
        let nearer = if from.center.x < sheet.center().x - 1.0 { Side::Left } else { Side::Right };
        let way = match side.filter(|side| *side != Side::Centre).unwrap_or(nearer) {
            Side::Top => vec2(0.0, outside.y - whole.bottom() - body),
            Side::Bottom => vec2(0.0, outside.bottom() - whole.y),
            Side::Left => vec2(outside.x - whole.right(), 0.0),
            _ => vec2(outside.right() - whole.x, 0.0),
        };
        Spot { center: from.center + way, ..from }
    }

    /// The free spot nearest to a movement's destination, if it has one.
    pub(super) fn arrival(&self, index: usize, here: Spot, movement: &Movement) -> Option<Spot> {
        let (actor, stage) = (&self.layout.actors[index], self.layout.stage);
        let destination = match movement.destination.as_ref()? {
            Destination::Place("borde") => &Destination::Side(actor.presence.edge(movement)),
            destination => destination,
        };
        // One that was leaning, or was stopped in a turn, lies as it did at first.
        let here = Spot { degrees: actor.home.degrees, ..here };
        let mut wanted = here;
        let half = actor.area(here).size() / 2.0;
        let across = |x: f32| vec2(x, here.center.y);
        let floor = stage.bottom() - half.y;
        wanted.center = match destination {
            Destination::OffScreen(_) => return None,
            Destination::Target(target) => {
                let target = self.layout.index_of(target.piece()?).filter(|target| *target != index)?;
                wanted = self.beside(index, here, target, movement);
                wanted.center
            }
            Destination::Side(Side::Left) => across(stage.x + half.x),
            Destination::Side(Side::Right) => across(stage.right() - half.x),
            Destination::Side(Side::Top) | Destination::Place("cielo") => vec2(here.center.x, stage.y + half.y),
            Destination::Side(Side::Bottom) | Destination::Place("suelo") => vec2(here.center.x, floor),
            Destination::Place(far @ ("fondo" | "horizonte")) => {
                wanted.scale *= if *far == "fondo" { 0.62 } else { 0.42 };
                here.center.lerp(stage.center(), 0.5)
            }
            Destination::Side(Side::Centre) | Destination::Place(_) if actor.stands() => across(stage.center().x),
            Destination::Side(Side::Centre) | Destination::Place(_) => stage.center(),
        };
        if movement.preposition == Some("hacia") && movement.verb != "entra" {
            wanted = here.lerp(wanted, 0.7);
        }
        let falls = movement.path.map_or(movement.verb == "cae", |path| path == "cayendo");
        let makes_for_a_side = matches!(destination, Destination::Side(Side::Left | Side::Right));
        if movement.path == Some("por el suelo") || falls && makes_for_a_side {
            wanted.center.y = floor;
        }
        self.free(index, wanted)
    }

    /// Where a movement would have an actor be, by its target.
    pub(super) fn beside(&self, index: usize, here: Spot, target: usize, movement: &Movement) -> Spot {
        let (actor, rest) = (&self.layout.actors[index], self.rest(target));
        let goal = self.layout.actors[target].area(rest);
        let side = if here.center.x <= goal.center().x { -1.0 } else { 1.0 };
        let (degrees, gap) = match movement.verb {
            "se apoya" => (here.degrees - side * 12.0, 0.5),
            "se encaja" | "clava" if !actor.stands() => (rest.degrees, 0.5),
            "agarra" | "empuja" | "alcanza" => (here.degrees, 0.5),
            "sigue" | "cuelga" => (here.degrees, 48.0),
            "arrastra" => (here.degrees, 30.0),
            _ => (here.degrees, 8.0),
        };
        let size = actor.area(Spot { degrees, ..here }).size();
        let apart = (goal.size() + size) / 2.0 + gap;
        let is_above = here.center.y < goal.y;
        let center = match (movement.verb, movement.preposition) {
            ("huye", _) => here.center + Vec2::X * side * 420.0,
            ("esquiva", _) => here.center + vec2(side * 130.0, if actor.stands() { 0.0 } else { -90.0 }),
            ("cuelga" | "clava", _) | (_, Some("bajo" | "debajo de")) => goal.center() + Vec2::Y * apart.y,
            ("se sienta", _) | (_, Some("sobre" | "encima de")) if !actor.stands() => goal.center() - Vec2::Y * apart.y,
            ("cae" | "baja", _) if is_above => goal.center() - Vec2::Y * apart.y,
            _ if actor.stands() => vec2(goal.center().x + side * apart.x, here.center.y),
            _ => goal.center() + Vec2::X * side * apart.x,
        };
        Spot { center, degrees, ..here }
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
