//! Standing: which feet are down and where, and where the weight is between them.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Performer, mean};
use crate::body::Body;
use crate::program::Name;
use crate::sim::curve::{INSTANT, Span};
use crate::sim::dial::{Dial, LimbDial, LimbId, Pose, turned};
use crate::sim::pose::{four_legs, two_legs};
use crate::sim::props::SeatPlace;
use crate::sim::report;

/// How far above its partner a leg's angles must leave a foot for it to be up.
const CLEAR: f32 = 0.02;
/// The angles that decide where a foot hangs.
const LEG_ANGLES: [LimbDial; 3] = [LimbDial::Flex, LimbDial::Spread, LimbDial::Middle];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Weight {
    #[default]
    Between,
    Onto(LimbId),
    /// This far from midway between the feet.
    Shifted(Vec2),
    /// On a seat, this far behind the feet.
    Seated(f32),
}

impl Performer {
    /// Raises, lands and shuffles the feet to suit the angles that the legs are on their way to.
    pub(super) fn follow_legs(&mut self, span: Span) {
        let (goal, build) = (self.figure.goal(), self.figure.build);
        let extent = |foot| match build.body {
            Body::FourLegs => four_legs::extent(build, &goal, foot),
            _ => two_legs::extent(build, &goal, foot),
        };
        let lifted = |foot: LimbId| goal[(foot, LimbDial::Lift)] > 0.0;
        let leans = self.leans(&goal);
        for &foot in self.figure.feet() {
            self.watch_for_a_trip(foot, span);
            let other = foot.partner();
            let hangs = !lifted(other) && extent(other) - extent(foot) > CLEAR * build.scale;
            let posed = LEG_ANGLES.iter().any(|&dial| ![0.0, goal[(other, dial)]].contains(&goal[(foot, dial)]));
            if hangs || lifted(foot) {
                self.raise(foot, span, posed || !lifted(foot));
            } else if self.footing.up[foot.0] {
                self.lower(foot, span, leans[foot.0]);
            } else {
                self.shuffle(foot, span, leans[foot.0]);
            }
        }
    }

    /// How far the legs' angles ask each foot to be from where it stands.
    fn leans(&self, goal: &Pose) -> [Vec2; 4] {
        let build = self.figure.build;
        if self.has_four_legs() {
            let places = four_legs::stance(build, goal);
            return LimbId::ALL.map(|foot| places[foot.0] - self.figure.standing_place(foot));
        }
        let stances = LimbId::LEGS.map(|leg| two_legs::stance(build, goal, leg));
        let [left, right] = stances.map(|stance| stance.xz() - Vec2::Y * two_legs::shared_lean(stances));
        [left, right, Vec2::ZERO, Vec2::ZERO]
    }

    fn raise(&mut self, foot: LimbId, span: Span, by_angles: bool) {
        let free = f32::from(by_angles);
        if self.figure.curve((foot, LimbDial::Free)).goal() != free {
            self.figure.ease((foot, LimbDial::Free), span.part(0.0, 0.6), free);
        }
        if !std::mem::replace(&mut self.footing.up[foot.0], true) {
            self.figure.down[foot.0].set(span.start, false);
            self.asked.weight = Some(span);
        }
    }

    fn lower(&mut self, foot: LimbId, span: Span, lean: Vec2) {
        let goal = self.figure.goal();
        self.footing.up[foot.0] = false;
        self.land(foot, span.end);
        self.asked.weight = Some(span);
        if goal[(foot, LimbDial::Free)] > 0.0 {
            let ground = self.ground_beside(foot, &goal);
            self.footing.lean[foot.0] = lean;
            self.move_foot(foot, span.part(0.0, 0.5), self.place_for(foot, ground, goal[Dial::Heading]));
            self.figure.ease((foot, LimbDial::FootHeading), span.part(0.0, 0.5), goal[Dial::Heading]);
            self.figure.ease((foot, LimbDial::Free), span.part(0.4, 1.0), 0.0);
        }
    }

    /// What a foot that comes down measures its place from.
    fn ground_beside(&self, foot: LimbId, goal: &Pose) -> Vec2 {
        if self.has_four_legs() { goal.ground() } else { self.ground_by(foot.partner(), goal) }
    }

    /// A planted foot keeps its place unless its leg's angles ask for quite another.
    fn shuffle(&mut self, foot: LimbId, span: Span, lean: Vec2) {
        let (change, leg) = (lean - self.footing.lean[foot.0], self.figure.build.leg);
        let slack = if self.has_four_legs() && lean.length() > 0.01 * leg { 0.2 } else { 0.03 };
        if change.length() > slack * leg {
            let goal = self.figure.goal();
            self.footing.lean[foot.0] = lean;
            self.skim(foot, span, goal.place(foot) + turned(change, goal[Dial::Heading]));
            self.asked.weight = Some(span);
        }
    }

    /// Moves a foot just clear of the floor. It goes on counting as down.
    fn skim(&mut self, foot: LimbId, span: Span, to: Vec2) {
        self.move_foot(foot, span, to);
        self.figure.toss((foot, LimbDial::Arc), span, 0.3 * self.figure.build.toe_room());
    }

    /// In flight, a foot keeps pace with the body and gets there as it lands.
    fn move_foot(&mut self, foot: LimbId, span: Span, to: Vec2) {
        match self.rest_of_flight(span.start) {
            Some(flight) => {
                self.figure.coast((foot, LimbDial::FootX), flight, to.x);
                self.figure.coast((foot, LimbDial::FootZ), flight, to.y);
            }
            None => self.figure.ease_place(foot, span, to),
        }
    }

    pub(super) fn land(&mut self, foot: LimbId, time: f64) {
        self.figure.down[foot.0].set(self.footing.flight.map_or(time, |flight| flight.end.max(time)), true);
    }

    /// If a foot is up, gives its leg the angles of the other and stops lifting it.
    pub(super) fn plant_angles(&mut self, foot: LimbId, span: Span) {
        if !std::mem::take(&mut self.footing.up[foot.0]) {
            return;
        }
        let other = foot.partner();
        let standing = if self.footing.up[other.0] { 0.0 } else { 1.0 };
        for dial in LEG_ANGLES.into_iter().chain(self.has_four_legs().then_some(LimbDial::Lower)) {
            self.figure.ease((foot, dial), span, self.figure.curve((other, dial)).goal() * standing);
        }
        self.footing.lean[foot.0] = self.footing.lean[other.0] * Vec2::new(-standing, standing);
        self.figure.ease((foot, LimbDial::Lift), span, 0.0);
        self.figure.ease((foot, LimbDial::Free), span, 0.0);
    }

    /// Puts a foot down below where it hangs.
    pub(super) fn put_down(&mut self, foot: LimbId, span: Span) {
        if !self.footing.up[foot.0] {
            return;
        }
        let goal = self.figure.goal();
        self.plant_angles(foot, span);
        if goal[(foot, LimbDial::Free)] > 0.0 {
            let reach = self.leans(&goal)[foot.0].clamp_length_max(0.6 * self.figure.build.leg);
            let ground =
                self.ground_beside(foot, &goal) + turned(reach - self.footing.lean[foot.0], goal[Dial::Heading]);
            self.move_foot(foot, span.part(0.0, 0.5), self.place_for(foot, ground, goal[Dial::Heading]));
        }
        self.land(foot, span.end);
        self.asked.weight = Some(span);
    }

    /// Out and back. The foot rises as far as a leg that swings would take it.
    pub(super) fn kick(&mut self, foot: LimbId, by: Vec3, span: Span) {
        let (goal, leg) = (self.figure.goal(), self.figure.build.leg);
        let (out, back) = (span.part(0.0, 0.5), span.part(0.5, 1.0));
        let under_hip = self.place_for(foot, goal.ground(), goal[Dial::Heading]);
        let from = if goal[Dial::Seated] > 0.0 { under_hip.lerp(goal.place(foot), 0.8) } else { under_hip };
        let height = leg - (leg * leg - by.xz().length_squared()).max(0.0).sqrt() + by.y.max(0.04 * leg);
        self.figure.ease_place(foot, out, from + turned(by.xz(), goal[Dial::Heading]));
        self.figure.ease_place(foot, back, goal.place(foot));
        self.figure.ease((foot, LimbDial::Free), out, 0.0);
        self.figure.ease((foot, LimbDial::Free), back, goal[(foot, LimbDial::Free)]);
        self.figure.swell((foot, LimbDial::Arc), span, (height - goal[(foot, LimbDial::Lift)]).max(0.01 * leg), 0.45);
        self.figure.swell((foot, LimbDial::Rock), span, 50.0 * by.z / leg, 0.5);
        // The arms swing against the leg.
        for arm in LimbId::ARMS {
            let against = if arm.side() == foot.side() { -45.0 } else { 50.0 };
            self.arm_flourish(arm, LimbDial::Swing, span, &[(0.5, against * by.z / leg)], 0.1);
            self.arm_flourish(arm, LimbDial::Flare, span, &[(0.5, 35.0 * by.length() / leg)], 0.1);
            self.arm_flourish(arm, LimbDial::Carry, span, &[(0.5, 50.0 * by.length() / leg)], 0.1);
        }
        if !self.footing.up[foot.0] {
            self.figure.down[foot.0].set(span.start, false);
            self.land(foot, span.end);
        }
    }

    /// A foot that is up moves. One that is down stays, and the body moves the other way.
    pub(super) fn plan_pushes(&mut self) {
        let pushes = std::mem::take(&mut self.asked.pushes);
        let Some(&(.., span)) = pushes.last() else { return };
        self.get_up(span);
        let (goal, leg) = (self.figure.goal(), self.figure.build.leg);
        let heading = goal[Dial::Heading];
        let reach = leg * if self.has_four_legs() { 0.6 } else { 0.75 };
        let trailing = LimbId::ALL.map(|foot| goal.place(foot) - self.place_for(foot, goal.ground(), heading));
        let mut planted = Vec::new();
        let mut places = LimbId::ALL.map(|foot| goal.place(foot));
        for &(foot, by, span) in &pushes {
            let (asked, room) = (trailing[foot.0] + turned(by, heading), reach.max(trailing[foot.0].length()));
            let mut by = turned(by, heading);
            if asked.length() > room + 1e-4 && !self.has_four_legs() {
                self.notices.push(report::pushed_too_far(span.line, reach * self.figure.size));
                by = asked.clamp_length_max(room) - trailing[foot.0];
            }
            if self.footing.up[foot.0] { places[foot.0] += by } else { planted.push(-by) }
        }
        let travel = mean(planted.into_iter()).unwrap_or_default();
        let ground = goal.ground() + travel;
        self.figure.glide_ground(span, ground);
        for &foot in self.figure.feet() {
            let belongs = self.place_for(foot, ground, heading);
            // On two legs the other foot comes along, and catches up if it was behind.
            let carried = !self.has_four_legs() && pushes.iter().all(|&(pushed, ..)| pushed != foot);
            let place = match places[foot.0] {
                _ if carried && trailing[foot.0].dot(travel) < 0.0 => belongs,
                place if carried || self.footing.up[foot.0] => place + travel,
                place => place,
            };
            let place = belongs + (place - belongs).clamp_length_max(reach.max(trailing[foot.0].length()));
            if place.distance(goal.place(foot)) > 1e-3 {
                self.skim(foot, span, place);
            }
        }
        if travel != Vec2::ZERO && !matches!(self.footing.weight, Weight::Onto(_)) {
            self.footing.weight = Weight::Shifted(turned(ground - self.midway(&self.figure.goal()), -heading));
        }
    }

    pub(super) fn shift_weight(&mut self, weight: Weight, span: Span) {
        if !matches!(self.footing.weight, Weight::Seated(_)) {
            (self.footing.weight, self.asked.weight) = (weight, Some(span));
        }
    }

    /// Where a body on two legs stands when its weight is between its feet.
    fn midway(&self, goal: &Pose) -> Vec2 {
        let under =
            |foot| goal.place(foot) - turned(self.figure.standing_place(foot), goal[(foot, LimbDial::FootHeading)]);
        under(LimbId::LEGS[0]).midpoint(under(LimbId::LEGS[1]))
    }

    /// Takes a body on two legs to where its weight belongs.
    pub(super) fn place_weight(&mut self, span: Span) {
        if self.has_four_legs() {
            return;
        }
        let (goal, build) = (self.figure.goal(), self.figure.build);
        let (heading, midway) = (goal[Dial::Heading], self.midway(&goal));
        let to_foot = |foot| turned(goal.place(foot) - midway, -heading) - Vec2::Y * self.figure.standing_place(foot).y;
        let alone = LimbId::LEGS.into_iter().find(|foot| !self.footing.up[foot.0] && self.footing.up[foot.partner().0]);
        let offset = match (self.footing.weight, alone) {
            (Weight::Onto(foot), Some(_)) => to_foot(foot),
            (Weight::Onto(foot), None) => {
                let most = Vec2::new(0.4 * build.leg, two_legs::SWAY * build.scale);
                to_foot(foot).clamp(-most, most)
            }
            (Weight::Between, Some(foot)) => to_foot(foot) * Vec2::Y,
            (Weight::Between, None) => Vec2::ZERO,
            (Weight::Shifted(offset), _) => offset,
            (Weight::Seated(behind), _) => Vec2::NEG_Y * behind,
        };
        let ground = midway + turned(offset, heading);
        if let Some(flight) = self.rest_of_flight(span.start) {
            self.figure.coast(Dial::X, flight, ground.x);
            self.figure.coast(Dial::Z, flight, ground.y);
        } else if ground.distance(goal.ground()) > 1e-4 {
            self.figure.glide_ground(span, ground);
        }
        let unsteady = alone.is_some() && self.footing.weight == Weight::Between;
        self.figure.ease(Dial::Unsteady, span, f32::from(unsteady));

        // A raised foot that was left far behind comes along.
        if let Some(raised) = alone.map(LimbId::partner) {
            let behind = turned(goal.place(raised) - self.place_for(raised, ground, heading), -heading).y;
            let excess = behind - behind.clamp(-0.4 * build.leg, 0.4 * build.leg);
            if excess != 0.0 && !matches!(self.footing.weight, Weight::Seated(_)) {
                self.move_foot(raised, span, goal.place(raised) - turned(Vec2::Y * excess, heading));
            }
        }
    }

    pub(super) fn squat(&mut self, depth: f32, span: Span) {
        self.get_up(span);
        self.figure.ease(Dial::Squat, span, depth);
    }

    pub(super) fn sit(&mut self, name: Name, height: f32, span: Span) {
        let (goal, build) = (self.figure.goal(), self.figure.build);
        let [thigh, shin] = build.rest.legs[0].bones();
        let over_knee = height + build.seat_depth() - build.rest.legs[0].lower.position.y - shin;
        let behind = 0.92 * (thigh * thigh - over_knee * over_knee).max(0.0).sqrt();
        let heading = goal[Dial::Heading];
        let at = self.midway(&goal) - turned(Vec2::Y * behind, heading);
        self.figure.props.seat.set(span.start, Some(SeatPlace { name, at, height, heading }));
        let already_seated = self.figure.curve(Dial::Seated).value(span.start) > 0.0;
        self.figure.ease(Dial::SeatHeight, if already_seated { span } else { span.first(0.0) }, height);
        self.figure.ease(Dial::Seated, span, 1.0);
        self.figure.ease(Dial::Squat, span, 0.0);
        (self.footing.weight, self.asked.weight) = (Weight::Seated(behind), Some(span));
    }

    /// Leaves the seat, if it is on one.
    pub(super) fn get_up(&mut self, span: Span) {
        if matches!(self.footing.weight, Weight::Seated(_)) {
            self.figure.ease(Dial::Seated, span, 0.0);
            self.footing.weight = Weight::Between;
            self.place_weight(span);
        }
    }

    /// A leg that swings through from behind with its knee straight and its toes down catches the floor.
    fn watch_for_a_trip(&mut self, foot: LimbId, span: Span) {
        let swings_through = |foot| {
            let flex = self.figure.curve((foot, LimbDial::Flex));
            let swing = flex.under_way(span.start).filter(|swing| swing.start > span.start - INSTANT)?;
            (flex.value(swing.start) < -10.0 && flex.goal() > 10.0).then_some(swing)
        };
        let has_toes = self.figure.build.body.is_upright();
        let Some(swing) = swings_through(foot).filter(|_| has_toes && swings_through(foot.partner()).is_none()) else {
            return;
        };
        let flex = self.figure.curve((foot, LimbDial::Flex));
        let passing = (1..=50).map(|at| swing.at(f64::from(at) / 50.0)).find(|&time| flex.value(time) >= 0.0);
        let pose = self.figure.pose(passing.unwrap_or(swing.end));
        let clear = pose[Dial::Flight] > 0.0 || pose[(foot, LimbDial::Lift)] > 0.0 || pose[Dial::Seated] > 0.0;
        if !clear && pose[(foot, LimbDial::Middle)] < 20.0 && pose[(foot, LimbDial::Lower)] < 10.0 {
            self.notices.push(report::swung_foot_trips(swing.line, foot.side()));
        }
    }
}
