//! Leaving the floor: jumps, flips, cartwheels and the bicycle.

use glam::Vec2;

use super::{Performer, Weight};
use crate::sim::GRAVITY;
use crate::sim::curve::{INSTANT, Span};
use crate::sim::dial::{Channel, Dial, LimbDial, LimbId, turned};
use crate::sim::figure::Figure;
use crate::sim::pose::cartwheel;

/// The longest that a flip said with no jump stays in the air, in seconds.
const FLIP_FLIGHT: f64 = 0.8;
/// The longest that a body takes to recover from a landing, in seconds.
const RECOVERY: f64 = 0.55;
/// How far a cartwheel with no hands to stand on travels in a whole turn, in legs.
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
    /// It travels as fast as it turns, and not at one speed.
    wheels: bool,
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

    /// When it has recovered from its last flight, and is off its bicycle.
    pub fn landed(&self) -> f64 {
        let recovered = self.footing.flight.map_or(0.0, |flight| flight.end + RECOVERY);
        let dismounted = self.figure.curve(Dial::Riding).under_way(0.0).map_or(0.0, |dismount| dismount.end);
        recovered.min(self.figure.still_from).max(dismounted)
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
        leap.or_else(|| {
            Some(Leap { air: self.rest_of_flight(now).filter(|_| spins)?, travel: Vec2::ZERO, wheels: false })
        })
    }

    /// Some turns cannot be made on the floor, so they bring their own flight.
    fn take_off_to_turn(&mut self, dial: Dial, degrees: f32, span: Span) -> Option<Leap> {
        let leg = self.figure.build.leg;
        let is_whole = |degrees: f32| Turn::To(0.0).degrees(degrees).abs() < 0.5;
        let upright = [Dial::Flip, Dial::Cartwheel].into_iter().all(|dial| is_whole(self.figure.curve(dial).goal()));
        let has_hands = self.figure.build.body.is_upright();
        if dial == Dial::Cartwheel && has_hands && upright && degrees.abs() >= 180.0 && is_whole(degrees) {
            self.figure.swell(Dial::Wheeling, span, 1.0, 0.05);
            let travel = Vec2::NEG_X * degrees / 360.0 * cartwheel::TRAVEL * leg;
            return Some(Leap { wheels: true, ..self.rise(span, 0.0, travel) });
        }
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
        let upright = self.figure.build.body.is_upright();
        let give = if upright { (0.42 * height).min(0.3 * leg) } else { (0.35 * height).min(0.2 * leg) };
        let ready = (crouch.seconds() as f32 / 0.2).min(1.0);
        // The legs straighten at the speed that it leaves with, and give at the speed that it lands with.
        let speed = 4.0 * height / (seconds as f32).max(1e-3);
        let stroke = |depth: f32| f64::from(2.0 * depth / speed.max(1e-3));
        let [squat, dip] = [Dial::Squat, Dial::Dip].map(|dial| self.figure.curve(dial).value(line.start));
        let depth = dip.max(give * ready - squat);
        let pushing = stroke(depth + squat).min(0.45 * crouch.seconds());
        let (sink, push) =
            (Span { end: crouch.end - pushing, ..crouch }, Span { start: crouch.end - pushing, ..crouch });
        if pushing > INSTANT {
            self.figure.ease(Dial::Dip, sink, depth);
            self.figure.shape(Dial::Dip, push, 0.0, [0.0, -2.0 * depth]);
            self.figure.shape(Dial::Squat, push, 0.0, [0.0, -2.0 * self.figure.curve(Dial::Squat).value(push.start)]);
        } else {
            self.figure.ease(Dial::Dip, air.part(0.0, 0.1), 0.0);
        }
        let landing = air.after(stroke(give).clamp(0.08, 0.2));
        self.figure.shape(Dial::Dip, landing, give, [2.0 * give, 0.0]);
        self.figure.ease(Dial::Dip, landing.after(if upright { 0.32 } else { 0.25 }), 0.0);
        if upright && flight.height.is_some() {
            self.leap_with_the_body([sink, push, air, landing], ready, height, flight.travel.y);
        }
        if self.has_four_legs() && flight.height.is_some() {
            // The front end leads the way up, and the way down.
            self.figure.shape(Dial::Lean, air, 0.0, [-400.0 * (height / leg).min(0.5); 2]);
        }
        self.poise(line.end);
        self.rise(air, height, flight.travel)
    }

    /// The arms go back, throw themselves up and come down ahead. The knees are drawn up, and a body that
    /// travels leaves with its hips ahead of its feet and lands with them behind.
    fn leap_with_the_body(&mut self, [sink, push, air, landing]: [Span; 4], ready: f32, height: f32, ahead: f32) {
        let leg = self.figure.build.leg;
        let (effort, far) = ((height / (0.55 * leg)).min(1.0), (ahead / (1.4 * leg)).clamp(-1.0, 1.0));
        let (rising, recovery) = (Span { start: push.start, end: air.at(0.4), ..air }, landing.after(0.35));
        let falling = Span { start: rising.end, ..landing };
        for arm in LimbId::ARMS {
            let share = f32::from(self.is_idle(arm, sink.start));
            for (dial, back, up, down) in [
                (LimbDial::Swing, -50.0, 40.0 + 105.0 * effort, 35.0 * effort),
                (LimbDial::Carry, 12.0, 30.0, 45.0 * effort),
                (LimbDial::Flare, 6.0, 12.0, 14.0 * effort),
            ] {
                if ready > 0.0 {
                    self.figure.ease((arm, dial), sink, back * ready * share);
                }
                self.figure.ease((arm, dial), rising, up * share);
                self.figure.ease((arm, dial), falling, down * share);
                self.figure.ease((arm, dial), recovery, 0.0);
            }
        }
        let drawn_up = 25.0 * effort + 45.0 * far.abs();
        for foot in LimbId::LEGS {
            let thigh = [(0.15, -14.0 - 14.0 * far), (0.65, 0.6 * drawn_up + 15.0 * far)];
            self.flourish((foot, LimbDial::Swing), air, &thigh, 0.1);
            self.flourish((foot, LimbDial::Carry), air, &[(0.15, -18.0), (0.55, 1.1 * drawn_up)], 0.0);
        }
        let (crouch, surge) = (Span { end: push.end, ..sink }, 0.22 * leg * far);
        if ready > 0.0 {
            self.figure.shape(Dial::Surge, crouch, surge * ready, [0.0, 2.0 * surge * ready]);
            self.figure.ease(Dial::Lean, sink, (10.0 + 22.0 * far.max(0.0)) * ready);
        }
        self.figure.coast(Dial::Surge, air, -surge);
        self.figure.shape(Dial::Surge, Span { end: recovery.at(0.5), ..landing }, 0.0, [2.0 * surge, 0.0]);
        self.figure.ease(Dial::Lean, rising, 10.0 * far);
        self.figure.ease(Dial::Lean, falling, 10.0 * effort + 18.0 * far.max(0.0));
        self.figure.ease(Dial::Lean, recovery, 0.0);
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
        Leap { air, travel, wheels: false }
    }

    /// The body and its feet travel and turn as one.
    pub(super) fn plan_landing(&mut self, Leap { air, travel, wheels }: Leap) {
        let goal = self.figure.goal();
        let heading = self.figure.curve(Dial::Heading).value(air.end);
        let ground = goal.ground() + turned(travel, self.figure.curve(Dial::Heading).value(air.start));
        // A spin that outlasts the flight is stepped round once it is down.
        let spin = self.asked.spin.take();
        self.asked.spin = spin.filter(|spin| spin.end > air.end + INSTANT).map(|spin| Span { start: air.end, ..spin });
        if spin.is_none() && travel == Vec2::ZERO {
            return;
        }
        let carry = |figure: &mut Figure, channel: Channel, to: f32| {
            if wheels { figure.glide(channel, air, to) } else { figure.coast(channel, air, to) }
        };
        carry(&mut self.figure, Dial::X.into(), ground.x);
        carry(&mut self.figure, Dial::Z.into(), ground.y);
        for &foot in self.figure.feet() {
            let turn = heading - goal[(foot, LimbDial::FootHeading)];
            let place = ground + turned(goal.place(foot) - goal.ground(), turn);
            carry(&mut self.figure, (foot, LimbDial::FootX).into(), place.x);
            carry(&mut self.figure, (foot, LimbDial::FootZ).into(), place.y);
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
