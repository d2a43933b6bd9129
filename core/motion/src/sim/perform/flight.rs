//! Leaving the floor: jumps, flips, cartwheels and the bicycle.

use glam::Vec2;

use super::{Performer, Weight};
use crate::sim::GRAVITY;
use crate::sim::curve::{INSTANT, Span};
use crate::sim::dial::{Channel, Dial, LimbDial, LimbId, turned};

/// The longest that a flip said with no jump stays in the air, in seconds.
const FLIP_FLIGHT: f64 = 0.8;
/// How far a whole cartwheel travels, in legs.
const CARTWHEEL_TRAVEL: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// `None` is as high as gravity allows in the line's time.
    pub height: Option<f32>,
    pub travel: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub enum Turn {
    By(f32),
    To(f32),
}

/// A flight that has taken off, and whose landing is still to be planned.
pub(super) struct Leap {
    air: Span,
    travel: Vec2,
}

impl Turn {
    /// A heading is reached the short way round, unless it is said as a whole turn or more.
    pub fn degrees(self, from: f32) -> f32 {
        let short = |degrees: f32| 180.0 - (180.0 - degrees).rem_euclid(360.0);
        match self {
            Self::By(degrees) => degrees,
            Self::To(heading) if heading.abs() >= 360.0 => heading - short(from),
            Self::To(heading) => short(heading - from),
        }
    }
}

impl Performer {
    /// `jump up` and `jump forward` on one line are one jump.
    pub(super) fn ask_flight(&mut self, mut flight: Flight, span: Span) {
        if let Some((asked, _)) = self.asked.flight {
            flight.height = [flight.height, asked.height].into_iter().flatten().reduce(f32::max);
            flight.travel += asked.travel;
        }
        self.asked.flight = Some((flight, span));
    }

    pub(super) fn rest_of_flight(&self, now: f64) -> Option<Span> {
        let flight = self.footing.flight.filter(|flight| flight.end > now + INSTANT)?;
        Some(Span { start: flight.start.max(now), ..flight })
    }

    pub(super) fn plan_turns_and_take_off(&mut self, now: f64) -> Option<Leap> {
        let turns = std::mem::take(&mut self.asked.turns);
        let turns = turns.into_iter().map(|(dial, turn, span)| {
            let from = self.figure.curve(dial).value(now);
            (dial, from, turn.degrees(from), span)
        });
        let turns: Vec<_> = turns.collect();
        let mut leap = self.asked.flight.take().map(|(flight, span)| self.take_off(flight, span));
        for &(dial, _, degrees, span) in &turns {
            if self.rest_of_flight(now).is_none() {
                leap = self.take_off_to_turn(dial, degrees, span);
            }
        }
        for (dial, from, degrees, line) in turns {
            let span = leap.as_ref().map(|leap| leap.air).filter(|air| air.end <= line.end + INSTANT).unwrap_or(line);
            self.get_up(line);
            self.poise(line.end);
            if dial == Dial::Heading {
                self.spin(span, from + degrees);
            } else {
                self.tumble(dial, span, from, degrees);
            }
        }
        // The feet must follow a spin that starts in the air, too.
        let spins = self.asked.spin.is_some();
        leap.or_else(|| Some(Leap { air: self.rest_of_flight(now).filter(|_| spins)?, travel: Vec2::ZERO }))
    }

    /// Some turns cannot be made on the floor, so they bring their own flight.
    fn take_off_to_turn(&mut self, dial: Dial, degrees: f32, span: Span) -> Option<Leap> {
        let leg = self.figure.build.leg;
        let (height, travel) = match dial {
            Dial::Flip if degrees.abs() >= 180.0 => (self.height_in(span.seconds().min(FLIP_FLIGHT)), Vec2::ZERO),
            Dial::Cartwheel if degrees.abs() >= 180.0 => (0.0, Vec2::NEG_X * degrees / 360.0 * CARTWHEEL_TRAVEL * leg),
            Dial::Heading if self.has_four_legs() && super::turning::is_quick(degrees, span) => (0.0, Vec2::ZERO),
            _ => return None,
        };
        if height > 0.0 {
            return Some(self.take_off(Flight { height: Some(height), travel }, span));
        }
        Some(self.rise(span, 0.1 * leg * f32::from(self.has_four_legs()), travel))
    }

    /// How high a flight of this many seconds goes.
    fn height_in(&self, seconds: f64) -> f32 {
        (GRAVITY * seconds * seconds / 8.0) as f32 / self.figure.size
    }

    /// Whatever time the line has beyond the flight goes into crouching for it and landing from it.
    fn take_off(&mut self, flight: Flight, line: Span) -> Leap {
        let height = flight.height.unwrap_or_else(|| self.height_in(line.seconds()));
        let seconds = (8.0 * f64::from(height * self.figure.size) / GRAVITY).sqrt().min(line.seconds());
        let crouch = line.first(0.55 * (line.seconds() - seconds));
        let air = crouch.after(seconds);
        let leg = self.figure.build.leg;
        let give = (0.35 * height).min(0.2 * leg);
        let deep =
            if self.figure.curve(Dial::Squat).goal() > 0.0 { 0.0 } else { (crouch.seconds() as f32 / 0.15).min(1.0) };
        let landing = air.after(0.1);
        self.figure.ease(
            Dial::Dip,
            crouch.part(0.0, 0.7),
            self.figure.curve(Dial::Dip).value(line.start).max(give * deep),
        );
        self.figure.ease(Dial::Dip, Span { start: crouch.at(0.7), end: air.at(0.1), ..line }, 0.0);
        self.figure.shape(Dial::Dip, landing, give, [2.0 * give, 0.0]);
        self.figure.ease(Dial::Dip, landing.after(0.25), 0.0);
        if flight.height.is_some() && self.figure.build.body.is_upright() {
            for arm in LimbId::ARMS {
                let share = f32::from(self.is_idle(arm, line.start));
                if deep > 0.0 {
                    self.figure.ease((arm, LimbDial::Swing), crouch, -30.0 * deep * share);
                }
                self.figure.swell((arm, LimbDial::Swing), air, 45.0 * share, 0.45);
                self.figure.swell((arm, LimbDial::Carry), air, 40.0 * share, 0.45);
            }
        }
        if self.has_four_legs() && flight.height.is_some() {
            // The front end leads the way up, and the way down.
            self.figure.shape(Dial::Lean, air, 0.0, [-400.0 * (height / leg).min(0.5); 2]);
        }
        self.poise(line.end);
        self.rise(air, height, flight.travel)
    }

    fn rise(&mut self, air: Span, height: f32, travel: Vec2) -> Leap {
        self.get_up(air);
        self.poise(air.end);
        self.footing.flight = Some(air);
        self.figure.toss(Dial::Flight, air, height);
        self.figure.swell(Dial::Airborne, air, 1.0, 0.25);
        self.figure.ease(Dial::Squat, air.part(0.0, 0.3), 0.0);
        for &foot in self.figure.feet() {
            self.figure.down[foot.0].set(air.start, false);
            self.figure.down[foot.0].set(air.end, !self.footing.up[foot.0]);
        }
        Leap { air, travel }
    }

    /// The body and its feet travel and turn as one.
    pub(super) fn plan_landing(&mut self, Leap { air, travel }: Leap) {
        let goal = self.figure.goal();
        let heading = self.figure.curve(Dial::Heading).value(air.end);
        let ground = goal.ground() + turned(travel, self.figure.curve(Dial::Heading).value(air.start));
        // A spin that outlasts the flight is stepped round once it is down.
        let spin = self.asked.spin.take();
        self.asked.spin = spin.filter(|spin| spin.end > air.end + INSTANT).map(|spin| Span { start: air.end, ..spin });
        if spin.is_none() && travel == Vec2::ZERO {
            return;
        }
        self.figure.coast(Dial::X, air, ground.x);
        self.figure.coast(Dial::Z, air, ground.y);
        for &foot in self.figure.feet() {
            let turn = heading - goal[(foot, LimbDial::FootHeading)];
            let place = ground + turned(goal.place(foot) - goal.ground(), turn);
            self.figure.coast((foot, LimbDial::FootX), air, place.x);
            self.figure.coast((foot, LimbDial::FootZ), air, place.y);
            self.figure.ease((foot, LimbDial::FootHeading), air, heading);
        }
    }

    fn tumble(&mut self, dial: Dial, span: Span, from: f32, degrees: f32) {
        self.figure.glide(dial, span, from + degrees);
        if degrees.abs() >= 180.0 {
            let (shape, ramp) = if dial == Dial::Flip { (Dial::Tuck, 0.35) } else { (Dial::Star, 0.25) };
            self.figure.swell(shape, span, 1.0, ramp);
        }
        let askew = |dial| Turn::To(0.0).degrees(self.figure.curve(dial).goal()).abs() > 0.5;
        let fallen = askew(Dial::Flip) || askew(Dial::Cartwheel);
        self.figure.ease(Dial::Fallen, span, f32::from(fallen));
    }

    /// It gets on as it sets off, and gets off once it has arrived, unless it rides on.
    pub(super) fn ride(&mut self, distance: f32, span: Span) {
        if distance == 0.0 {
            return;
        }
        self.get_up(span);
        let goal = self.figure.goal();
        let heading = self.figure.curve(Dial::Heading).value(span.end);
        let (ground, dismount) = (goal.ground() + turned(Vec2::Y * distance, heading), span.after(0.3));
        let rolling = self.figure.curve(Dial::Riding).value(span.start);
        let places = LimbId::LEGS.map(|foot| self.place_for(foot, ground, heading));
        let mut roll = |channel: Channel, to: f32| {
            let change = to - self.figure.curve(channel).value(span.start);
            self.figure.shape(channel, span, to, [change * (0.3 + 0.3 * rolling), change * 0.6]);
        };
        roll(Dial::Ridden.into(), goal[Dial::Ridden] + distance);
        roll(Dial::X.into(), ground.x);
        roll(Dial::Z.into(), ground.y);
        for (foot, place) in LimbId::LEGS.into_iter().zip(places) {
            roll((foot, LimbDial::FootX).into(), place.x);
            roll((foot, LimbDial::FootZ).into(), place.y);
        }
        for foot in LimbId::LEGS {
            self.plant_angles(foot, span.first(0.3));
            self.figure.ease((foot, LimbDial::FootHeading), span, heading);
            self.figure.down[foot.0].set(span.start, false);
            self.land(foot, dismount.end);
        }
        self.figure.ease(Dial::Riding, span.first(0.3), 1.0);
        self.figure.ease(Dial::Riding, dismount, 0.0);
        self.figure.ease(Dial::Squat, span.first(0.3), 0.0);
        (self.footing.weight, self.footing.last_step, self.footing.stepping_until) = (Weight::Between, None, span.end);
    }
}
