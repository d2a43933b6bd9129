//! Turns what lines ask of one body into its curves.
//!
//! Clauses that start together bear on each other: a flip rides on a jump, a step takes up a spin. So
//! [`Performer::perform`] only notes those, and [`Performer::settle`] plans them once all are known.

mod flight;
mod gait;
mod hands;
mod stance;
mod turning;

use glam::{Vec2, Vec3};
use retablo_base::Diagnostic;

pub use self::flight::{Flight, Turn};
pub use self::gait::Step;
pub use self::stance::Weight;
use super::curve::{INSTANT, Span};
use super::dial::{Channel, Dial, LimbDial, LimbId, Pose, turned};
use super::figure::Figure;
use super::{Feeling, Speech};
use crate::body::Body;
use crate::program::Name;

/// One thing that a clause asks, worked out. Lengths are those of a body of size 1, and directions
/// are the body's own: to its left, up and ahead.
#[derive(Clone, Debug)]
pub enum Move {
    Set(Channel, f32),
    Step(Step),
    Stop,
    Push(LimbId, Vec2),
    Kick(LimbId, Vec3),
    PutDown(LimbId),
    Weight(Weight),
    Squat(f32),
    Sit {
        seat: Name,
        height: f32,
    },
    Ride(f32),
    Fly(Flight),
    /// About the heading, the flip or the cartwheel.
    Turn(Dial, Turn),
    /// With no hand, in both.
    Hold(Name, Option<LimbId>),
    LetGo,
    Throw(Name, Vec3),
    Aim(Name, Vec3),
    Say(Name),
    Feel(Feeling),
}

pub struct Performer {
    pub figure: Figure,
    /// Until then it is in a move that keeps its own balance.
    pub poised_until: f64,
    /// What planning found wrong, for the run to collect.
    pub notices: Vec<Diagnostic>,
    footing: Footing,
    asked: Asked,
}

/// How the body will stand once all that is planned has played.
#[derive(Clone, Default)]
struct Footing {
    /// Which feet the lines have left off the floor.
    up: [bool; 4],
    /// How far its leg's angles have moved each foot from where it stands.
    lean: [Vec2; 4],
    weight: Weight,
    /// The foot that is ahead, until the body stops.
    last_step: Option<LimbId>,
    stepping_until: f64,
    flight: Option<Span>,
    /// A spin that the feet are following.
    stepping_round: Option<Span>,
}

/// What has been asked and not yet planned.
#[derive(Clone, Default)]
struct Asked {
    anything: bool,
    /// The channels that tracks keep from whoever asked.
    blocked: u128,
    steps: Vec<(Step, Span)>,
    stop: Option<Span>,
    pushes: Vec<(LimbId, Vec2, Span)>,
    flight: Option<(Flight, Span)>,
    turns: Vec<(Dial, Turn, Span)>,
    throw: Option<(LimbId, Vec3, Span)>,
    hold: Option<(LimbId, Span)>,
    /// These two wait for as long as the body is stepping.
    legs: Option<Span>,
    spin: Option<Span>,
    weight: Option<Span>,
}

impl Performer {
    pub fn new(figure: Figure) -> Self {
        Self { figure, poised_until: -1.0, notices: Vec::new(), footing: Footing::default(), asked: Asked::default() }
    }

    /// A copy to try something out on.
    pub fn understudy(&self, time: f64) -> Self {
        let (footing, asked) = (self.footing.clone(), self.asked.clone());
        Self { figure: self.figure.understudy(time), notices: Vec::new(), footing, asked, ..*self }
    }

    /// Whether its last step has left its feet apart.
    pub fn is_in_mid_stride(&self) -> bool {
        self.footing.last_step.is_some()
    }

    pub fn perform(&mut self, what: Move, span: Span, blocked: u128) {
        self.asked.anything = true;
        self.asked.blocked |= blocked;
        let owned = |foot: LimbId| blocked & Channel::from((foot, LimbDial::Flex)).bit() != 0;
        match what {
            Move::Step(Step { foot, .. }) | Move::Push(foot, _) | Move::Kick(foot, _) | Move::PutDown(foot)
                if owned(foot) => {}
            Move::Set(channel, _) if blocked & channel.bit() != 0 => {}
            Move::Set(channel, to) => self.set(channel, span, to),
            Move::Step(step) => self.asked.steps.push((step, span)),
            Move::Stop => self.asked.stop = Some(span),
            Move::Push(foot, by) => self.asked.pushes.push((foot, by, span)),
            Move::Kick(foot, by) => self.kick(foot, by, span),
            Move::PutDown(foot) => self.put_down(foot, span),
            Move::Weight(weight) => self.shift_weight(weight, span),
            Move::Squat(depth) => self.squat(depth, span),
            Move::Sit { seat, height } => self.sit(seat, height, span),
            Move::Ride(distance) => self.ride(distance, span),
            Move::Fly(flight) => self.ask_flight(flight, span),
            Move::Turn(dial, turn) => self.asked.turns.push((dial, turn, span)),
            Move::Hold(thing, hand) => self.hold(thing, hand, span),
            Move::LetGo => self.let_go(span),
            Move::Throw(thing, way) => self.throw(thing, way, span),
            Move::Aim(thing, way) => self.aim(thing, way, span),
            Move::Say(text) => {
                self.figure.speech.set(span.start, Some(Speech { text, start: span.start, end: span.end }));
            }
            Move::Feel(feeling) => self.figure.feeling.set(span.start, feeling),
        }
    }

    /// Plans all that has been asked up to `now`.
    pub fn settle(&mut self, now: f64) {
        if !self.asked.anything {
            return;
        }
        let leap = self.plan_turns_and_take_off(now);
        self.plan_steps(now);
        self.plan_pushes();
        let stepping = self.footing.stepping_until > now + INSTANT;
        if !stepping && let Some(span) = self.asked.legs.take() {
            self.follow_legs(Span { start: now, end: span.end.max(now + span.seconds().min(0.2)), ..span });
        }
        if let Some(leap) = leap {
            self.plan_landing(leap);
        }
        if !stepping && let Some(span) = self.asked.spin.take().filter(|span| span.end > now - INSTANT) {
            self.step_round(Span { start: span.start.max(now), ..span });
        }
        if let Some(span) = self.asked.weight.take().filter(|_| !stepping) {
            self.place_weight(span);
        }
        self.plan_throw();
        self.plan_pick_up();
        self.asked.blocked = 0;
        self.asked.anything = self.asked.legs.is_some() || self.asked.spin.is_some();
    }

    fn set(&mut self, channel: Channel, span: Span, to: f32) {
        self.figure.ease(channel, span, to);
        let moves_legs = match channel.limb() {
            Some(limb) if self.figure.feet().contains(&limb) => {
                let dials = [LimbDial::Flex, LimbDial::Spread, LimbDial::Middle, LimbDial::Lower, LimbDial::Lift];
                dials.into_iter().any(|dial| channel == (limb, dial).into())
            }
            Some(_) => false,
            None => self.has_four_legs() && channel == Dial::BodyPitch.into(),
        };
        if moves_legs {
            self.ask_legs(span);
        }
    }

    fn ask_legs(&mut self, span: Span) {
        let longer = self.asked.legs.filter(|asked| asked.end > span.end);
        self.asked.legs = Some(longer.unwrap_or(span));
    }

    /// Whether no track owns an angle and no line is moving it.
    fn is_left_alone(&self, channel: impl Into<Channel> + Copy, now: f64) -> bool {
        self.asked.blocked & channel.into().bit() == 0 && self.figure.curve(channel).under_way(now).is_none()
    }

    /// Whether no track owns an arm and no line is swinging it.
    fn is_idle(&self, arm: LimbId, now: f64) -> bool {
        self.is_left_alone((arm, LimbDial::Flex), now)
    }

    /// Eases through `keys`, each a share of the span and a value, and then back to 0 in `seconds`.
    fn flourish(&mut self, channel: impl Into<Channel> + Copy, span: Span, keys: &[(f64, f32)], seconds: f64) {
        let mut from = 0.0;
        for &(share, value) in keys {
            self.figure.ease(channel, span.part(from, share), value);
            from = share;
        }
        self.figure.ease(channel, Span { start: span.at(from), end: span.end + seconds, ..span }, 0.0);
    }

    /// The same, for an arm that nothing else is using.
    fn arm_flourish(&mut self, arm: LimbId, dial: LimbDial, span: Span, keys: &[(f64, f32)], seconds: f64) {
        let keys = if self.is_idle(arm, span.start) { keys } else { &[(1.0, 0.0)] };
        self.flourish((arm, dial), span, keys, seconds);
    }

    fn has_four_legs(&self) -> bool {
        self.figure.build.body == Body::FourLegs
    }

    fn poise(&mut self, until: f64) {
        self.poised_until = self.poised_until.max(until);
    }

    /// Where a foot belongs when the body stands over `ground`.
    fn place_for(&self, foot: LimbId, ground: Vec2, heading: f32) -> Vec2 {
        ground + turned(self.figure.standing_place(foot) + self.footing.lean[foot.0], heading)
    }

    /// Where the body would stand for a foot to be where it belongs.
    fn ground_by(&self, foot: LimbId, pose: &Pose) -> Vec2 {
        pose.place(foot) - self.place_for(foot, Vec2::ZERO, pose[(foot, LimbDial::FootHeading)])
    }
}

fn mean(points: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    let (sum, count) = points.fold((Vec2::ZERO, 0.0), |(sum, count), point| (sum + point, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
