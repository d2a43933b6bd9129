//! Holding, pointing and throwing things.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Performer;
use crate::program::Name;
use crate::sim::Thing;
use crate::sim::curve::Span;
use crate::sim::dial::{Dial, LimbDial, LimbId, turned};
use crate::sim::pose::on_floor;
use crate::sim::props::{PickUp, Release};

const RIGHT: LimbId = LimbId::ARMS[1];
/// How far the fingers close on a thing, as a share of a fist.
const GRIP: f32 = 80.0;
/// Metres a second.
const THROW: f32 = 5.0;
/// The share of its line after which a thrown thing leaves the hand.
const RELEASE: f64 = 0.7;
/// The share of the leg below which a hand takes its thing from the floor.
const STOOPED: f32 = 0.5;

/// An arm's flex, spread, twist and elbow.
type ArmPose = [f32; 4];
const ARM: [LimbDial; 4] = [LimbDial::Flex, LimbDial::Spread, LimbDial::Twist, LimbDial::Middle];
const HANGING: ArmPose = [0.0; 4];
/// What an arm takes up of its own accord for the thing that it holds.
const CARRYING: ArmPose = [20.0, 0.0, 0.0, 60.0];
const AIMING: ArmPose = [30.0, 0.0, 0.0, 45.0];
const SHOULDERING: ArmPose = [18.0, 22.0, 12.0, 122.0];
const REACHING_ACROSS: ArmPose = [48.0, -42.0, -38.0, 88.0];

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
            if hand.is_none() && self.is_unposed(arm, span.start) {
                self.pose_arm(arm, span, CARRYING);
            }
        }
        self.asked.hold = Some((hand.unwrap_or(RIGHT), span));
    }

    /// A hand that is near the floor finds its thing lying there, and the knees give until it reaches.
    pub(super) fn plan_pick_up(&mut self) {
        let Some((hand, span)) = self.asked.hold.take() else { return };
        let Some(name) = self.figure.props.held[hand.side() as usize].at(span.start).clone() else { return };
        let stooped = |&time: &f64| self.figure.grip_at(hand, &name, time).0.y < STOOPED * self.figure.build.leg;
        let Some(time) = [span.at(0.5), span.end].into_iter().find(stooped) else { return };
        let gap = self.figure.grip_at(hand, &name, time).0.y - Thing::RADIUS;
        if gap > 0.0 && self.figure.curve(Dial::Dip).under_way(span.start).is_none() {
            let reaching = Span { end: time, ..span };
            self.figure.ease(Dial::Dip, reaching, gap.min(0.2 * self.figure.build.leg));
            self.figure.ease(Dial::Dip, reaching.after(0.3), 0.0);
        }
        let pose = self.figure.pose(time);
        let mut place = self.figure.grip_at(hand, &name, time).0.xz();
        // It lies beside a foot, and not in it.
        let room = Thing::RADIUS + 0.75 * self.figure.build.sole_width;
        for foot in LimbId::LEGS.map(|foot| pose.place(foot) + turned(Vec2::Y * 0.3 * room, pose[Dial::Heading])) {
            place = foot + (place - foot).normalize_or(Vec2::Y) * place.distance(foot).max(room);
        }
        let lying = (on_floor(place).with_y(Thing::RADIUS), pose.facing());
        self.figure.pick_up(PickUp { name, hand, held_from: span.start, time, lying, laid_at: f64::NEG_INFINITY });
    }

    pub(super) fn let_go(&mut self, span: Span) {
        for hand in LimbId::ARMS {
            self.release(hand, span, Vec3::ZERO);
            if self.is_unposed(hand, span.start) {
                self.pose_arm(hand, span, HANGING);
            }
        }
    }

    pub(super) fn throw(&mut self, thing: Name, way: Vec3, span: Span) {
        let hand = self.hand_with(thing, span);
        let lob = if way.y == 0.0 { Vec3::Y * 0.45 } else { Vec3::Z * 0.05 };
        self.release(hand, span.part(RELEASE, 1.0), (way + lob) * THROW / self.figure.size.sqrt());
        self.asked.throw = Some((hand, way, span));
    }

    /// An arm that the line leaves alone winds up, throws, follows through and comes back: underarm for
    /// a throw up or back, and otherwise overarm with the trunk behind it.
    pub(super) fn plan_throw(&mut self) {
        let Some((arm, way, span)) = self.asked.throw.take().filter(|&(arm, _, span)| self.is_idle(arm, span.start))
        else {
            return;
        };
        let (other, recovery) = (arm.partner(), span.after(0.45));
        let home = if self.is_unposed(arm, span.start) { HANGING } else { self.arm_goal(arm) };
        let underarm = way.y > 0.0 || way.z < 0.0;
        let [wound, thrown] = match underarm {
            true if way.z < 0.0 => [[25.0, 10.0, 0.0, 30.0], [170.0, 25.0, 0.0, 70.0]],
            true => [[-20.0, 5.0, 0.0, 25.0], [115.0, 5.0, 0.0, 30.0]],
            false => [[160.0, 42.0, 15.0, 110.0], [45.0, 45.0 * way.x * arm.outward() - 5.0, -10.0, 12.0]],
        };
        for (index, dial) in ARM.into_iter().enumerate() {
            if self.is_left_alone((arm, dial), span.start) {
                self.figure.ease((arm, dial), span.part(0.0, 0.48), wound[index]);
                self.figure.ease((arm, dial), span.part(0.48, 1.0), thrown[index]);
                self.figure.ease((arm, dial), recovery, home[index]);
            }
        }
        if !underarm {
            let away = -arm.outward();
            self.flourish(Dial::Coil, span, &[(0.42, 35.0 * away), (1.0, -24.0 * away - 20.0 * way.x)], 0.45);
            self.flourish(Dial::Lean, span, &[(0.42, -7.0), (1.0, 16.0)], 0.45);
            self.arm_flourish(other, LimbDial::Swing, span, &[(0.42, 55.0), (1.0, -20.0)], 0.45);
            self.arm_flourish(other, LimbDial::Carry, span, &[(0.42, 30.0), (1.0, 65.0)], 0.45);
        }
        if self.is_unposed(other, span.start) {
            self.pose_arm(other, recovery, HANGING);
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
        let in_both = self.figure.curve(Dial::BothHands).goal() > 0.0;
        for (arm, shouldering) in [(hand, SHOULDERING), (hand.partner(), REACHING_ACROSS)] {
            if (arm == hand || in_both) && self.is_unposed(arm, span.start) {
                self.pose_arm(arm, span, if over && way.y > 0.0 { shouldering } else { AIMING });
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
        props.releases.insert(place, Release { name, time: span.start, hand, velocity, taken: None });
        let in_both = self.figure.curve(Dial::BothHands).goal() > 0.0;
        let opening = Span { end: span.start + span.seconds().max(0.2), ..span };
        for arm in LimbId::ARMS.into_iter().filter(|&arm| in_both || arm == hand) {
            self.figure.ease((arm, LimbDial::Fist), span, 0.0);
            self.figure.ease((arm, LimbDial::Aim), opening, 0.0);
        }
        self.figure.ease(Dial::BothHands, opening, 0.0);
    }

    /// Whether no line has put an arm where it is.
    fn is_unposed(&self, arm: LimbId, now: f64) -> bool {
        let own = [HANGING, CARRYING, AIMING, SHOULDERING, REACHING_ACROSS];
        self.is_idle(arm, now) && own.contains(&self.arm_goal(arm))
    }

    fn arm_goal(&self, arm: LimbId) -> ArmPose {
        ARM.map(|dial| self.figure.curve((arm, dial)).goal())
    }

    fn pose_arm(&mut self, arm: LimbId, span: Span, pose: ArmPose) {
        for (dial, angle) in ARM.into_iter().zip(pose) {
            self.figure.ease((arm, dial), span, angle);
        }
    }
}
