//! Holding, pointing and throwing things.

use glam::Vec3;

use super::Performer;
use crate::program::Name;
use crate::sim::curve::Span;
use crate::sim::dial::{Dial, LimbDial, LimbId};
use crate::sim::props::Release;

const RIGHT: LimbId = LimbId::ARMS[1];
/// How far the fingers close on a thing, as a share of a fist.
const GRIP: f32 = 80.0;
/// Metres a second.
const THROW: f32 = 5.0;
/// The share of its line after which a thrown thing leaves the hand.
const RELEASE: f64 = 0.7;

impl Performer {
    pub(super) fn hold(&mut self, thing: Name, hand: Option<LimbId>, span: Span) {
        // A thing that changes hands is still one thing, and one in both hands leaves no room for another.
        for held in &mut self.figure.props.held {
            if hand.is_none() || held.at(span.start).as_ref() == Some(&thing) {
                held.set(span.start, None);
            }
        }
        self.figure.props.held[hand.unwrap_or(RIGHT).side() as usize].set(span.start, Some(thing));
        self.figure.ease(Dial::BothHands, span, f32::from(hand.is_none()));
        for arm in LimbId::ARMS.into_iter().filter(|&arm| hand.is_none_or(|hand| hand == arm)) {
            self.figure.ease((arm, LimbDial::Fist), span, GRIP);
            self.figure.ease((arm, LimbDial::Pointing), span, 0.0);
            if hand.is_none() && self.hangs(arm, span.start) {
                self.pose_arm(arm, span, [20.0, 60.0]);
            }
        }
    }

    pub(super) fn let_go(&mut self, span: Span) {
        for hand in LimbId::ARMS {
            self.release(hand, span, Vec3::ZERO);
        }
    }

    pub(super) fn throw(&mut self, thing: Name, way: Vec3, span: Span) {
        let hand = self.hand_with(thing, span);
        let lob = if way.y == 0.0 { Vec3::Y * 0.45 } else { Vec3::Z * 0.05 };
        self.release(hand, span.part(RELEASE, 1.0), (way + lob) * THROW / self.figure.size.sqrt());
        self.asked.throw = Some((hand, span));
    }

    /// An arm that the line leaves alone throws overarm.
    pub(super) fn plan_throw(&mut self) {
        if let Some((arm, span)) = self.asked.throw.take().filter(|&(arm, span)| self.is_idle(arm, span.start)) {
            self.pose_arm(arm, span.part(0.0, 0.5), [135.0, 95.0]);
            self.pose_arm(arm, span.part(0.5, 1.0), [65.0, 10.0]);
        }
    }

    pub(super) fn aim(&mut self, thing: Name, way: Vec3, span: Span) {
        let (hand, way) = (self.hand_with(thing, span), way.normalize_or(Vec3::Z));
        // Backwards is reached over the top, as a wrist would, and not by turning round.
        let (ahead, over) = if way.z < 0.0 { (-way, true) } else { (way, false) };
        let rise = way.y.asin().to_degrees();
        let yaw = (-ahead.x).atan2(ahead.z.abs()).to_degrees();
        let aiming = self.figure.curve((hand, LimbDial::Aim)).value(span.start) > 0.0;
        let turn = if aiming { span } else { span.first(0.0) };
        self.figure.ease(Dial::AimYaw, turn, yaw);
        self.figure.ease(Dial::AimPitch, turn, if over { 175.0 - rise } else { rise });
        self.figure.ease((hand, LimbDial::Aim), span, 1.0);
        if over && way.y > 0.0 && self.is_idle(hand, span.start) {
            self.shoulder(hand, span);
        } else if self.hangs(hand, span.start) {
            self.pose_arm(hand, span, [30.0, 45.0]);
        }
    }

    /// Brings a hand up beside its shoulder, and the other with it if both hold the thing.
    fn shoulder(&mut self, hand: LimbId, span: Span) {
        let in_both = self.figure.curve(Dial::BothHands).goal() > 0.0;
        for (arm, spread, twist) in [(hand, 15.0, 15.0), (hand.partner(), -40.0, -30.0)] {
            if arm == hand || (in_both && self.is_idle(arm, span.start)) {
                self.pose_arm(arm, span, [55.0, 110.0]);
                self.figure.ease((arm, LimbDial::Spread), span, spread);
                self.figure.ease((arm, LimbDial::Twist), span, twist);
            }
        }
    }

    /// The hand that holds `thing`, or else any thing. An empty right hand takes it up.
    fn hand_with(&mut self, thing: Name, span: Span) -> LimbId {
        let held = |hand: &LimbId| self.figure.props.held[hand.side() as usize].at(span.start);
        let hands = || LimbId::ARMS.into_iter().rev();
        let hand =
            hands().find(|hand| held(hand).as_ref() == Some(&thing)).or(hands().find(|hand| held(hand).is_some()));
        hand.unwrap_or_else(|| {
            self.hold(thing, Some(RIGHT), span.part(0.0, 0.3));
            RIGHT
        })
    }

    fn release(&mut self, hand: LimbId, span: Span, velocity: Vec3) {
        let props = &mut self.figure.props;
        let held = &mut props.held[hand.side() as usize];
        let Some(name) = held.at(span.start).clone() else { return };
        held.set(span.start, None);
        let place = props.releases.partition_point(|release| release.time <= span.start);
        props.releases.insert(place, Release { name, time: span.start, hand, velocity });
        let in_both = self.figure.curve(Dial::BothHands).goal() > 0.0;
        let opening = Span { end: span.start + span.seconds().max(0.2), ..span };
        for arm in LimbId::ARMS.into_iter().filter(|&arm| in_both || arm == hand) {
            self.figure.ease((arm, LimbDial::Fist), span, 0.0);
            self.figure.ease((arm, LimbDial::Aim), opening, 0.0);
        }
        self.figure.ease(Dial::BothHands, opening, 0.0);
    }

    /// Whether nothing has moved an arm from the body's side.
    fn hangs(&self, arm: LimbId, now: f64) -> bool {
        let angles = [LimbDial::Flex, LimbDial::Spread, LimbDial::Middle];
        self.is_idle(arm, now) && angles.into_iter().all(|dial| self.figure.curve((arm, dial)).goal() == 0.0)
    }

    fn pose_arm(&mut self, arm: LimbId, span: Span, [flex, elbow]: [f32; 2]) {
        self.figure.ease((arm, LimbDial::Flex), span, flex);
        self.figure.ease((arm, LimbDial::Middle), span, elbow);
    }
}
