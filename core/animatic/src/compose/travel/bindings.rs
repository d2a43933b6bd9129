//! The relational verbs (§5.7): how two pieces come together, and what happens when they part.

use glam::{Vec2, vec2};
use retablo_mesa::ir::{Destination, Movement};
use retablo_mesa::timeline::{Span, Tie};

use super::{Leg, Planner};
use crate::compose::Spot;
use crate::geometry::Area;
use crate::play::motion;
use crate::play::temper::Material;
use crate::play::track::Bond;

/// How far a push or a pull goes when it has no destination.
const HAUL: f32 = 220.0;

pub fn binds(movement: &Movement) -> bool {
    Tie::of(movement, 0.0).is_some()
}

impl Planner<'_> {
    /// What an earlier beat bound, or a placement put on a body, goes with its leader from the first frame.
    pub(super) fn bind_from_the_start(&mut self, index: usize) -> Option<()> {
        let actor = &self.layout.actors[index];
        let tie = actor.presence.first_tie()?;
        let leader = self.layout.index_of(tie.leader)?;
        let bond = Bond { tie, leader, anchor: self.layout.actors[leader].home, is_approach: false };
        self.push(index, Leg { bond: Some(bond), ..self.stop(index, 0.0, actor.home, tie.verb) });
        Some(())
    }

    pub(super) fn relate(&mut self, subject: usize, object: usize, movement: Movement, span: Span) {
        let Some(tie) = Tie::of(&movement, span.start) else { return };
        let follower = if tie.follower == movement.subject { subject } else { object };
        let leader = subject + object - follower;
        // Neither can go on leading the other while it comes to it.
        for (one, other) in [(leader, follower), (follower, leader)] {
            if self.bond(one, span.start).is_some_and(|bond| bond.leader == other) {
                self.push(one, self.stop(one, span.start, self.spot(one, span.start), "suelta"));
            }
        }
        let here = self.spot(subject, span.start);
        let beside = match movement.verb {
            "orbita" => Some(Spot { scale: here.scale * 0.72, ..here }),
            _ => self.free(subject, self.beside(subject, here, object, &movement)),
        };
        let beside = beside.unwrap_or(here);
        if follower == subject {
            let bond = Bond { tie, leader, anchor: self.rest(leader), is_approach: true };
            return self
                .push(subject, Leg { bond: Some(bond), ..self.leg(subject, span, [here, beside], movement, None) });
        }

        let hauls = movement.verb != "agarra" || movement.bearing.is_some();
        let part = |from: f64, to: f64| Span {
            start: span.start + span.length() * from,
            end: span.start + span.length() * to,
        };
        let (approach, seizing) =
            if hauls { (part(0.0, 0.42), part(0.34, 0.56)) } else { (part(0.0, 0.66), part(0.6, 1.0)) };
        let walk = Movement { verb: if hauls { "va" } else { movement.verb }, ..movement.clone() };
        self.push(subject, self.leg(subject, approach, [here, beside], walk, None));

        let lying = self.spot(object, seizing.start);
        let towards = (lying.center.x - beside.center.x).signum();
        let held = self.held(object, lying, subject, beside, &movement, towards);
        let seized =
            Movement { grain: movement.grain, on_twos: movement.on_twos, ..Movement::plain(tie.follower, "cede") };
        let bond = Bond { tie, leader, anchor: beside, is_approach: true };
        let mut leg = self.leg(object, seizing, [lying, held], seized, None);
        leg.bond = Some(bond);
        self.push(object, leg);

        if hauls {
            let away = if movement.verb == "arrastra" { -towards } else { towards };
            let onwards = Movement { destination: movement.bearing.clone(), preposition: None, ..movement.clone() };
            let wanted = Spot { center: beside.center + Vec2::X * away * HAUL, ..beside };
            let to = self.arrival(subject, beside, &onwards).or_else(|| self.free(subject, wanted)).unwrap_or(beside);
            let mut leg = self.leg(subject, part(0.42, 1.0), [beside, to], movement, None);
            leg.way.temper.back *= 0.3;
            self.push(subject, leg);
        }
    }

    /// Where an object lies once its holder, at `spot`, has it.
    fn held(&self, object: usize, lying: Spot, holder: usize, spot: Spot, movement: &Movement, towards: f32) -> Spot {
        let (load, holder) = (&self.layout.actors[object], &self.layout.actors[holder]);
        let (own, body) = (load.area(lying), holder.area(spot));
        match movement.verb {
            _ if load.stands() => lying,
            "agarra" if holder.stands() => {
                let fit = Area::around(Vec2::ZERO, 230.0, 150.0).scale_for(own.size()).min(1.0);
                let center = body.at(0.5, 0.6) + Vec2::X * towards * (body.width * 0.3 + own.width * fit * 0.4);
                Spot { center, scale: lying.scale * fit, ..lying }
            }
            "agarra" => Spot { center: lying.center - Vec2::Y * own.height.min(120.0) * 0.3, ..lying },
            "arrastra" => Spot { center: vec2(lying.center.x, body.bottom() - own.height / 2.0), ..lying },
            _ => Spot { center: vec2(lying.center.x, lying.center.y.clamp(body.y, body.bottom())), ..lying },
        }
    }

    fn bond(&self, index: usize, at: f64) -> Option<Bond> {
        motion::leg_at(&self.layout.actors[index], at)?.bond
    }

    /// `suelta`: what was held up falls to its support, and what was only led stays where it is.
    pub(super) fn release(&mut self, subject: usize, movement: Movement, span: Span) {
        let is_undone =
            |index: usize| Some((index, self.bond(index, span.start).filter(|bond| bond.tie.is_undone_by(&movement))?));
        let undone = (0..self.layout.actors.len()).filter_map(is_undone);
        let mut freed: Vec<(usize, bool)> = undone.map(|(index, bond)| (index, bond.tie.supports())).collect();
        if freed.is_empty() {
            freed.extend(self.index_of(movement.destination.as_ref()).map(|object| (object, true)));
        }
        let spots: Vec<Spot> = freed.iter().map(|(index, _)| self.spot(*index, span.start)).collect();
        if !freed.iter().any(|(index, _)| *index == subject) {
            self.push(subject, self.in_place(subject, Movement { destination: None, ..movement }, span));
        }
        for ((index, falls), here) in freed.into_iter().zip(spots) {
            let actor = &self.layout.actors[index];
            let landing = self.support(index, here).filter(|to| falls && to.center.distance(here.center) > 4.0);
            let Some(to) = landing else {
                self.push(index, self.stop(index, span.start, here, "suelta"));
                continue;
            };
            let floats = Material::of(&actor.presence.piece.kind, &self.direction.look).floats();
            let verb = if floats {
                "flota"
            } else if to.center.y - here.center.y > 40.0 {
                "cae"
            } else {
                "va"
            };
            let fall = Movement {
                destination: Some(Destination::Place("suelo")),
                ..Movement::plain(actor.presence.piece.id, verb)
            };
            let mut leg = self.leg(index, span, [here, to], fall, None);
            (leg.way.temper.windup, leg.way.temper.back) = (0.0, 0.0);
            self.push(index, leg);
        }
    }

    /// On the first piece that is under it, or else on the floor.
    fn support(&self, index: usize, here: Spot) -> Option<Spot> {
        let actor = &self.layout.actors[index];
        let flat = Spot { degrees: actor.home.degrees, ..here };
        let area = actor.area(flat);
        let is_under = |other: &&Area| other.y >= area.bottom() && (other.x..other.right()).contains(&area.center().x);
        let tops = self.obstacles(index).iter().filter(is_under).map(|other| other.y - 0.5).reduce(f32::min);
        let ground = tops.unwrap_or(self.layout.stage.bottom());
        self.free(index, Spot { center: flat.center.with_y(ground - area.height / 2.0), ..flat })
    }
}
