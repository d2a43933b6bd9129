//! Turning on the floor: stepped round, or on the ball of one foot.

use super::{Performer, Weight};
use crate::sim::curve::Span;
use crate::sim::dial::{Dial, LimbDial, LimbId};

/// A turn of more than a quarter that is faster than this, in degrees a second, is a spin on one foot.
const QUICK: f32 = 400.0;

pub(super) fn is_quick(degrees: f32, span: Span) -> bool {
    degrees.abs() > 90.0 && degrees.abs() > QUICK * span.seconds() as f32
}

impl Performer {
    pub(super) fn spin(&mut self, span: Span, heading: f32) {
        self.figure.ease(Dial::Heading, span, heading);
        self.asked.spin = Some(span);
    }

    /// Takes the feet round with the heading.
    pub(super) fn step_round(&mut self, span: Span) {
        let heading = self.figure.curve(Dial::Heading);
        let degrees = heading.goal() - heading.value(span.start);
        if degrees == 0.0 {
            return;
        }
        self.footing.stepping_round = Some(span);
        self.footing.last_step = None;
        self.lead_turn(degrees, span);
        let inner = LimbId::LEGS[usize::from(degrees > 0.0)];
        let on_one_foot = LimbId::LEGS.into_iter().find(|foot| self.footing.up[foot.partner().0]);
        match on_one_foot.or(is_quick(degrees, span).then_some(inner)) {
            Some(pivot) if !self.has_four_legs() => self.pivot(pivot, span),
            _ => self.step_quarters(inner, degrees, span),
        }
    }

    /// The head goes first and the shoulders follow it. In a quick spin the arms fly out.
    fn lead_turn(&mut self, degrees: f32, span: Span) {
        if !self.figure.build.body.is_upright() {
            return;
        }
        let lead = (degrees / 90.0).clamp(-1.0, 1.0);
        for (dial, own, most) in [(Dial::Glance, Dial::HeadYaw, 28.0), (Dial::Coil, Dial::BodyYaw, 12.0)] {
            if self.is_left_alone(own, span.start) && self.figure.curve(own).goal() == 0.0 {
                self.flourish(dial, span, &[(0.35, most * lead)], 0.0);
            }
        }
        let (flare, carry) = if is_quick(degrees, span) { (50.0, 45.0) } else { (8.0 * lead.abs(), 12.0 * lead.abs()) };
        for arm in LimbId::ARMS {
            self.arm_flourish(arm, LimbDial::Flare, span, &[(0.4, flare)], 0.1);
            self.arm_flourish(arm, LimbDial::Carry, span, &[(0.5, carry)], 0.1);
        }
    }

    /// The foot on the side that it turns to opens the way, and the other is brought round.
    fn step_quarters(&mut self, inner: LimbId, degrees: f32, span: Span) {
        // Paws stand further from the middle, so they take smaller turns where there is time.
        let wanted = degrees.abs() / if self.has_four_legs() { 35.0 } else { 70.0 };
        let rounds = wanted.min(span.seconds() as f32 / 0.3).max(degrees.abs() / 90.0).ceil().clamp(1.0, 2000.0);
        let ground = self.figure.goal().ground();
        for round in 0..rounds as usize {
            let turn = span.part(round as f64 / f64::from(rounds), (round + 1) as f64 / f64::from(rounds));
            let heading = self.figure.curve(Dial::Heading).value(turn.end);
            for &foot in self.figure.feet() {
                let opens = (foot.side() == inner.side()) != (self.has_four_legs() && !foot.is_front());
                let step = if opens { turn.part(0.0, 0.5) } else { turn.part(0.5, 1.0) };
                let place = self.place_for(foot, ground, heading);
                if self.footing.up[foot.0] {
                    self.figure.ease_place(foot, turn, place);
                    self.figure.ease((foot, LimbDial::FootHeading), turn, heading);
                } else {
                    self.small_step(foot, step, place, heading);
                }
            }
        }
        self.footing.weight = Weight::Between;
    }

    /// The body goes over the ball of the foot, turns about it with the other foot drawn up, and stands again.
    fn pivot(&mut self, pivot: LimbId, span: Span) {
        let (goal, other) = (self.figure.goal(), pivot.partner());
        let heading = goal[Dial::Heading];
        let ground = goal.place(pivot) - self.place_for(pivot, glam::Vec2::ZERO, heading);
        self.figure.glide_ground(span.part(0.0, 0.3), goal.place(pivot));
        self.figure.glide_ground(span.part(0.7, 1.0), ground);
        self.figure.swell((pivot, LimbDial::Rock), span, -25.0, 0.2);
        for foot in LimbId::LEGS {
            self.figure.ease((foot, LimbDial::FootHeading), span, heading);
        }
        self.figure.ease_place(other, span.part(0.3, 0.7), self.place_for(other, ground, heading));
        if self.figure.curve((other, LimbDial::Free)).goal() == 0.0 {
            self.figure.swell((other, LimbDial::Free), span, 1.0, 0.25);
        }
        if self.footing.up[other.0] {
            self.place_weight(span.part(0.7, 1.0));
            return;
        }
        for (dial, angle) in [(LimbDial::Flex, 35.0), (LimbDial::Middle, 75.0)] {
            self.figure.ease((other, dial), span.part(0.0, 0.35), angle);
            self.figure.ease((other, dial), span.part(0.65, 1.0), goal[(other, dial)]);
        }
        self.figure.down[other.0].set(span.start, false);
        self.land(other, span.end);
        self.footing.weight = Weight::Between;
    }

    /// Puts each foot down where it has got to, so that steps can take over the turn.
    pub(super) fn abandon_stepping_round(&mut self, span: Span) {
        let (pose, span) = (self.figure.pose(span.start), span.first(0.1));
        for &foot in self.figure.feet() {
            for dial in [LimbDial::FootX, LimbDial::FootZ, LimbDial::FootHeading] {
                self.figure.ease((foot, dial), span, pose[(foot, dial)]);
            }
            self.figure.ease((foot, LimbDial::Arc), span, 0.0);
            self.figure.down[foot.0].set(span.start, !self.footing.up[foot.0]);
        }
    }
}
