//! Where each movement starts and ends. A piece comes to rest on the stage and clear of the others.

mod bindings;
mod goals;
mod inheritance;

use glam::Vec2;
use retablo_mesa::ir::{self, Destination, Movement, Place, Script, Side, Target, Verb};
use retablo_mesa::timeline::{Cue, Span, pinning, shortest_movement};

pub use self::goals::nearest_free;
use super::{Actor, Layout, Spot};
use crate::film::Film;
use crate::geometry::{Area, wrapped};
use crate::material::Dice;
use crate::play::motion;
use crate::play::temper::{Material, Temper};
use crate::play::track::{self, Bond};
use crate::play::way::{Door, Grain, Way};

#[derive(Clone, Debug)]
pub struct Leg {
    pub span: Span,
    pub from: Spot,
    pub to: Spot,
    pub movement: Movement,
    pub way: Way,
    /// What it is bound to, during the leg and until the next.
    pub bond: Option<Bond>,
}

impl Leg {
    pub fn is_entrance(&self) -> bool {
        self.way.door == Some(Door::In)
    }
}

/// Whether a cue takes its piece to another place on the stage.
pub fn goes_somewhere(cue: &Cue) -> bool {
    let Verb::Move(movement) = &cue.verb else { return false };
    !matches!(movement.destination, None | Some(Destination::OffScreen(_)))
}

pub fn plan(layout: &mut Layout, film: &Film, beat: usize) {
    inheritance::keep_places(layout, film, beat);
    let (script, played) = (&*film.timeline.script, &film.timeline.beats[beat]);
    let direction = &script.beats[beat];
    let tiredness = ((beat - script.scenes[direction.scene].beats.start) as f32 / 12.0).min(1.0);
    let own = layout.actors.iter().flat_map(|actor| &actor.presence.cues);
    let mut cues: Vec<Cue> = own.filter(|cue| matches!(cue.verb, Verb::Move(_))).chain(&played.cues).cloned().collect();
    cues.sort_by(|one, other| {
        one.span.start.total_cmp(&other.span.start).then(one.range.start().cmp(&other.range.start()))
    });

    let mut planner = Planner { layout, script, direction, take: film.take, tiredness };
    for index in 0..planner.layout.actors.len() {
        planner.bind_from_the_start(index);
        planner.fly(index);
    }
    for cue in &cues {
        if let Verb::Group { members, .. } = &cue.verb {
            planner.gather(members, cue.span);
        }
    }
    for cue in cues {
        match cue.verb {
            Verb::Move(movement) => planner.travel(movement, cue.span),
            Verb::Phrase(phrase) => pinning(&phrase).into_iter().for_each(|pin| planner.travel(pin, cue.span)),
            Verb::Event(event) if event.name == "congela" => planner.freeze(cue.span.start),
            _ => {}
        }
    }
}

/// Gives the actors their legs, in order of time.
struct Planner<'a> {
    layout: &'a mut Layout,
    script: &'a Script,
    direction: &'a ir::Beat,
    take: u32,
    tiredness: f32,
}

impl Planner<'_> {
    /// Where an actor is at a time, by what has been planned so far.
    fn spot(&self, index: usize, at: f64) -> Spot {
        let actor = &self.layout.actors[index];
        let spot = track::sample(self.layout, actor, at).spot;
        // One that is caught spinning does not unwind.
        Spot { degrees: wrapped(spot.degrees), ..spot }
    }

    fn rest(&self, index: usize) -> Spot {
        self.layout.resting_spot(&self.layout.actors[index])
    }

    fn index_of(&self, destination: Option<&Destination>) -> Option<usize> {
        self.layout.index_of(destination?.piece()?)
    }

    fn leg(&self, index: usize, span: Span, [from, to]: [Spot; 2], movement: Movement, door: Option<Door>) -> Leg {
        let (actor, page, look) = (&self.layout.actors[index], &self.layout.page, &*self.direction.look);
        let material = Material::of(&actor.presence.piece.kind, look);
        let written = movement.grain.and_then(Grain::named).or(movement.on_twos.then_some(Grain::Poses));
        let may_overstep = self.direction.has_event("se sale del cuadro");
        let margin = if may_overstep { page.sheet.height } else { -6.0 };
        let mut way = Way {
            temper: Temper::of(&movement, material, look, self.direction.affect.value, self.tiredness),
            grain: written.unwrap_or_else(|| motion::grain(self.script, self.direction, actor)),
            door,
            size: actor.art.bounds().size(),
            stands: actor.stands(),
            is_puppet: actor.puppet.is_some(),
            stage: self.layout.stage,
            bounds: page.sheet.grown(margin, margin).union(actor.area(from)).union(actor.area(to)),
            gain: Vec2::ONE,
            seed: Dice::of(&actor.presence.piece.identity, self.take).between(0.0, 1.0),
        };
        way.suit(&movement);
        Leg { span, from, to, movement, way, bond: None }
    }

    /// One that takes no time, and so only says where the actor is from then on.
    fn stop(&self, index: usize, at: f64, spot: Spot, verb: ir::Word) -> Leg {
        let movement = Movement::plain(self.layout.actors[index].presence.piece.id, verb);
        self.leg(index, Span { start: at, end: at }, [spot; 2], movement, None)
    }

    /// It takes the place of any that would start later.
    fn push(&mut self, index: usize, mut leg: Leg) {
        if leg.span.length() > 0.0 {
            leg.fit();
        }
        let legs = &mut self.layout.actors[index].legs;
        legs.retain(|earlier| earlier.span.start <= leg.span.start);
        legs.push(leg);
    }

    fn travel(&mut self, movement: Movement, span: Span) {
        let Some(index) = self.layout.index_of(movement.subject) else { return };
        let here = self.spot(index, span.start);
        let side = if let Some(Destination::OffScreen(side)) = movement.destination { side } else { movement.door };
        let bearing = self
            .index_of(movement.bearing.as_ref().or(movement.destination.as_ref().filter(|_| movement.exits())))
            .map(|other| if self.rest(other).center.x < here.center.x { Side::Left } else { Side::Right });
        let object = self.index_of(movement.destination.as_ref()).filter(|object| *object != index);
        let leg = if movement.verb == "entra" {
            let actor = &self.layout.actors[index];
            let rest = if actor.area(here).overlaps(self.layout.page.sheet) { here } else { actor.home };
            let to = self.arrival(index, rest, &movement).unwrap_or(rest);
            let from =
                self.off_screen(index, Spot { center: rest.center.with_y(to.center.y), ..to }, side.or(bearing), 4.0);
            self.leg(index, span, [from, to], movement, Some(Door::In))
        } else if movement.exits() {
            let named = match movement.bearing.as_ref().or(movement.destination.as_ref()) {
                Some(Destination::Place("borde")) => Some(self.layout.actors[index].presence.edge(&movement)),
                Some(Destination::Place("cielo")) => Some(Side::Top),
                Some(Destination::Side(side)) => Some(*side),
                _ => None,
            };
            let side = side.or(bearing).or(named).or(goals::side_of(movement.verb));
            self.leg(index, span, [here, self.off_screen(index, here, side, 70.0)], movement, Some(Door::Out))
        } else if movement.verb == "suelta" {
            return self.release(index, movement, span);
        } else if let Some(object) = object.filter(|_| bindings::binds(&movement)) {
            return self.relate(index, object, movement, span);
        } else {
            match self.arrival(index, here, &movement).filter(|to| to.center.distance(here.center) > 4.0) {
                Some(to) => self.leg(index, span, [here, to], movement, None),
                None => self.in_place(index, movement, span),
            }
        };
        self.push(index, leg);
    }

    /// A movement in place undoes no binding.
    fn in_place(&self, index: usize, movement: Movement, span: Span) -> Leg {
        let last = motion::leg_at(&self.layout.actors[index], span.start).filter(|leg| !leg.is_playing(span.start));
        match last.and_then(|leg| Some((leg.to, leg.bond?))) {
            Some((spot, bond)) => Leg {
                bond: Some(Bond { is_approach: false, ..bond }),
                ..self.leg(index, span, [spot; 2], movement, None)
            },
            None => self.leg(index, span, [self.spot(index, span.start); 2], movement, None),
        }
    }

    /// `de «A» a «B»:` arrives from the piece that it leaves.
    fn fly(&mut self, index: usize) -> Option<()> {
        let actor = &self.layout.actors[index];
        let Some(Place::Flight { from, .. }) = &actor.presence.placement.place else { return None };
        let origin = self.layout.actor(from.piece()?)?;
        let mouth = origin.area(origin.home).at(0.5, if origin.stands() { 0.25 } else { 0.5 });
        let from = Spot { center: mouth, scale: actor.home.scale * 0.2, ..actor.home };
        let movement = Movement::plain(actor.presence.piece.id, "vuela");
        let mut leg = self.leg(index, actor.presence.enters?, [from, actor.home], movement, Some(Door::In));
        leg.way.temper.curve.slow_in = 0.3;
        self.push(index, leg);
        Some(())
    }

    /// `juntos:` finds its members lying loose, and they fall in one after another.
    fn gather(&mut self, members: &[Target], span: Span) {
        let is_free = |index: &usize| {
            let actor = &self.layout.actors[*index];
            actor.legs.is_empty() && !actor.presence.cues.iter().any(|cue| matches!(cue.verb, Verb::Move(_)))
        };
        let members: Vec<usize> =
            members.iter().filter_map(|member| self.layout.index_of(member.piece()?)).filter(is_free).collect();
        let most = retablo_mesa::timeline::CRAFT.simultaneos_maximos as f64;
        let later = members.len().saturating_sub(1) as f64;
        let each = (span.length() / (1.0 + later / most)).max(shortest_movement()).min(span.length());
        let mut taken: Vec<Area> = self.layout.actors.iter().map(|actor| actor.area(actor.home)).collect();
        for (order, &index) in members.iter().enumerate() {
            let (actor, stage) = (&self.layout.actors[index], self.layout.stage);
            let (mut dice, side) = (Dice::of(&actor.presence.piece.identity, self.take), [-1.0, 1.0][order % 2]);
            let mut loose = actor.home;
            let outwards = (loose.center - stage.center()) * 0.22;
            if actor.stands() {
                loose.center.x += outwards.x + dice.jitter(20.0);
            } else {
                loose.center += outwards + Vec2::new(dice.jitter(30.0), side * dice.between(50.0, 100.0));
                loose.degrees -= side * dice.between(4.0, 9.0);
            }
            let others = taken.iter().enumerate().filter(|(other, _)| *other != index);
            let others = others.filter(|(other, _)| !self.layout.actors[*other].is_background());
            let others: Vec<Area> = others.map(|(_, area)| *area).collect();
            let free = nearest_free(loose.center, actor.area(loose).size(), stage, &others);
            let loose = free.map_or(actor.home, |center| Spot { center, ..loose });
            taken[index] = actor.area(loose);
            let start = span.start + (span.length() - each) * order as f64 / later.max(1.0);
            let movement = Movement::plain(actor.presence.piece.id, if actor.stands() { "camina" } else { "va" });
            let leg = self.leg(index, Span { start, end: start + each }, [loose, actor.home], movement, None);
            self.push(index, leg);
        }
    }

    /// `> congela` stops each piece just where it is.
    fn freeze(&mut self, at: f64) {
        let stop = |index: usize| {
            let actor = &self.layout.actors[index];
            let last = motion::leg_at(actor, at);
            let has_left = actor.presence.leaves.is_some_and(|span| span.start <= at);
            let is_running = |leg: &Leg| leg.is_playing(at) || leg.bond.is_some_and(|bond| bond.tie.verb == "orbita");
            match last {
                _ if has_left || last.is_none() && !actor.presence.rides => None,
                Some(leg) if !is_running(leg) => {
                    Some(Leg { bond: leg.bond, ..self.stop(index, at, leg.to, "congela") })
                }
                _ => Some(self.stop(index, at, self.spot(index, at), "congela")),
            }
        };
        let stops: Vec<Option<Leg>> = (0..self.layout.actors.len()).map(stop).collect();
        for (index, stop) in stops.into_iter().enumerate() {
            stop.into_iter().for_each(|stop| self.push(index, stop));
        }
    }
}

impl Layout {
    /// Where an actor lies once the movements planned so far are over, its leader's included.
    pub fn resting_spot(&self, actor: &Actor) -> Spot {
        track::course(self, actor, f64::INFINITY)
    }

    pub fn resting_area(&self, actor: &Actor) -> Area {
        actor.area(self.resting_spot(actor))
    }
}
