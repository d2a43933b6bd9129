//! Steps and stops. Each is planned as if it were the last, and the next one takes over its speed.

use glam::Vec2;

use super::{Performer, Weight, mean};
use crate::body::Body;
use crate::sim::curve::{INSTANT, Span};
use crate::sim::dial::{Channel, Dial, LimbDial, LimbId, Pose, turned};

/// The share of a running step after which the other foot leaves the floor.
const TOE_OFF: f64 = 0.55;
/// The share of a running step by which the foot lands ahead of the hips.
const RUNNING_LEAD: f32 = 0.3;
/// Seconds in which what a gait adds dies away after its last step.
const WIND_DOWN: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub foot: LimbId,
    /// A unit vector, or zero for a step on the spot.
    pub way: Vec2,
    pub length: f32,
    /// No length was said.
    pub natural: bool,
    pub running: bool,
    /// Degrees of knee.
    pub lifting: f32,
    /// Degrees that the toes are up as the foot comes through.
    pub toe: f32,
}

impl Performer {
    pub(super) fn plan_steps(&mut self, now: f64) {
        let mut steps = std::mem::take(&mut self.asked.steps);
        if let Some(&(step, span)) = steps.last() {
            self.begin_footwork(span, now);
            self.take_steps(&steps, step, span);
            self.footing.last_step = Some(step.foot);
        } else if let Some(span) = self.asked.stop {
            self.begin_footwork(span, now);
            self.stop(span);
        }
        steps.clear();
        (self.asked.steps, self.asked.stop) = (steps, None);
    }

    fn begin_footwork(&mut self, span: Span, now: f64) {
        self.get_up(span);
        self.poise(span.end);
        self.footing.weight = Weight::Between;
        self.footing.stepping_until = span.end;
        self.figure.ease(Dial::Unsteady, span, 0.0);
        if let Some(spin) = self.footing.stepping_round.take().filter(|spin| spin.end > now + INSTANT) {
            self.abandon_stepping_round(span);
            self.asked.spin = Some(spin);
        }
    }

    /// `last` speaks for all that start together.
    fn take_steps(&mut self, steps: &[(Step, Span)], last: Step, span: Span) {
        let (goal, feet) = (self.figure.goal(), self.figure.feet());
        let heading = self.figure.curve(Dial::Heading).value(span.end);
        let is_stepping = |foot: &LimbId| steps.iter().any(|(step, _)| step.foot == *foot);
        let moving = feet.iter().filter(|foot| is_stepping(foot)).count() as f32;
        let standing = mean(feet.iter().filter(|foot| !is_stepping(foot)).map(|&foot| self.ground_by(foot, &goal)));

        // The body ends up amid its feet, with those that stepped `lead` ahead of where they belong.
        let stride = self.stride(last, &goal, heading);
        let lead = stride * if self.has_four_legs() && moving == 1.0 && !last.natural { 0.75 } else { 0.5 };
        let (ground, lead) = match standing {
            Some(standing) => (standing + lead * moving / (feet.len() as f32 - moving), lead),
            None => (goal.ground() + stride, Vec2::ZERO),
        };
        for &(step, span) in steps {
            self.plant_angles(step.foot, span);
            self.swing_foot(step, span, self.place_for(step.foot, ground + lead, heading), heading);
        }
        if last.running && moving == 1.0 {
            self.figure.glide_ground(span, ground + lead - stride * RUNNING_LEAD);
            self.bound(last, span, stride);
        } else {
            self.figure.glide_ground(span, ground);
            self.bob(span, lead.length());
        }
        if !self.has_four_legs() && moving == 1.0 {
            self.swing_body(last, span);
        }
    }

    /// From where the standing feet would have the stepping one to where it lands, in the world.
    fn stride(&self, step: Step, goal: &Pose, heading: f32) -> Vec2 {
        let (foot, leg) = (step.foot, self.figure.build.leg);
        if step.way.x * foot.outward() >= 0.0 {
            let wide = if step.natural && step.way.x != 0.0 { 0.5 } else { 1.0 };
            return turned(step.way * step.length * wide, heading);
        }
        // Towards the other foot: up to it if they are apart, or else across in front of it.
        let apart =
            turned(self.ground_by(foot, goal) - self.ground_by(foot.partner(), goal), -heading).x * foot.outward();
        let offset = if apart > 0.05 * leg {
            Vec2::X * (apart - step.length).max(0.0) * foot.outward()
        } else {
            step.way * step.length.min(0.5 * leg) + Vec2::Y * 0.35 * leg
        };
        turned(offset, heading)
    }

    fn swing_foot(&mut self, step: Step, span: Span, place: Vec2, heading: f32) {
        let (foot, leg) = (step.foot, self.figure.build.leg);
        let clearance = 1.0 - (step.lifting.clamp(0.0, 135.0) / 2.0).to_radians().cos();
        let (height, peak) = match self.figure.build.body {
            _ if step.running => (0.3 * leg, 0.25),
            Body::FourLegs | Body::Wings => (3.0 * leg * clearance, 0.45),
            _ => (leg * (1.2 * clearance).min(0.1 + 0.8 * clearance).max(0.01), 0.4),
        };
        self.figure.down[foot.0].set(span.start, false);
        self.land(foot, span.end);
        self.figure.glide((foot, LimbDial::FootX), span, place.x);
        self.figure.glide((foot, LimbDial::FootZ), span, place.y);
        self.figure.ease((foot, LimbDial::FootHeading), span, heading);
        self.figure.glide((foot, LimbDial::Arc), span.part(0.0, peak), height);
        self.figure.ease((foot, LimbDial::Arc), span.part(peak, 1.0), 0.0);
        if !self.has_four_legs() {
            let (push_off, strike) = if step.running { (-55.0, 0.0) } else { (-14.0, step.toe.clamp(0.0, 20.0)) };
            let ahead = step.way.y.max(0.0);
            self.figure.ease((foot, LimbDial::Rock), span.part(0.0, 0.3), push_off * ahead);
            self.figure.ease((foot, LimbDial::Rock), span.part(0.3, 0.9), strike * ahead);
            self.figure.ease((foot, LimbDial::Rock), span.after(0.25 * span.seconds()), 0.0);
        }
    }

    /// Lowers the hips as far as the legs' spread will need, so that they ride a wave and not a row of arches.
    fn bob(&mut self, span: Span, lead: f32) {
        let leg = self.figure.build.leg;
        let dip = leg - (leg * leg - lead * lead).max(0.0).sqrt();
        let (passing, landing) = if self.has_four_legs() { (0.5, 0.85) } else { (0.06, 0.66) };
        self.figure.ease(Dial::Dip, span.part(0.0, 0.5), dip * passing);
        self.figure.ease(Dial::Dip, span.part(0.5, 1.0), dip * landing);
        self.figure.ease(Dial::Dip, span.after(WIND_DOWN), 0.0);
    }

    /// The standing leg gives, springs and leaves the floor before the other lands. If no step follows, it
    /// comes down behind.
    fn bound(&mut self, step: Step, span: Span, stride: Vec2) {
        let (other, leg) = (step.foot.partner(), self.figure.build.leg);
        let (flight, after) = (span.part(TOE_OFF, 1.0), span.after(0.2));
        self.figure.glide(Dial::Dip, span.part(0.0, 0.25), 0.09 * leg);
        self.figure.ease(Dial::Dip, span.part(0.25, 0.75), -0.03 * leg);
        self.figure.glide(Dial::Dip, span.part(0.75, 1.0), 0.035 * leg);
        self.figure.ease(Dial::Dip, after, 0.0);
        self.poise(after.end);
        if self.footing.up[other.0] {
            return;
        }
        let trailing = self.figure.goal().place(other) + stride * 0.08;
        self.figure.down[other.0].set(flight.start, false);
        self.figure.down[other.0].set(after.end, true);
        self.figure.glide((other, LimbDial::FootX), flight, trailing.x);
        self.figure.glide((other, LimbDial::FootZ), flight, trailing.y);
        let beside =
            self.place_for(other, self.figure.goal().ground(), self.figure.curve(Dial::Heading).value(span.end));
        self.figure.ease_place(other, after, beside + (trailing - beside).clamp_length_max(0.3 * leg));
        self.figure.glide((other, LimbDial::Arc), flight, 0.2 * leg);
        self.figure.ease((other, LimbDial::Arc), after, 0.0);
        self.figure.ease((other, LimbDial::Rock), span.part(0.3, 0.8), -40.0);
        self.figure.ease((other, LimbDial::Rock), after, 0.0);
    }

    /// The hips move over the standing foot, and the arms swing against the legs.
    fn swing_body(&mut self, step: Step, span: Span) {
        let build = self.figure.build;
        let (waddle, swing, carry, lean) =
            if step.running { (0.012, 38.0, 85.0, 10.0) } else { (0.03, 20.0, 14.0, 2.0) };
        let waddle = if build.body == Body::Wings { 0.08 } else { waddle };
        self.figure.toss(Dial::Waddle, span, -step.foot.outward() * waddle * build.leg);
        if build.body == Body::Wings {
            return;
        }
        let vigour = step.way.y * (step.length / build.natural_step()).min(1.4);
        self.for_the_step(Dial::Lean, span, lean * vigour.max(0.0));
        for arm in LimbId::ARMS {
            let share = if self.is_idle(arm, span.start) { 1.0 } else { 0.0 };
            let ahead = if arm.side() == step.foot.side() { -1.0 } else { 1.0 };
            self.for_the_step((arm, LimbDial::Swing), span, (swing * vigour * ahead - carry / 10.0) * share);
            self.for_the_step((arm, LimbDial::Carry), span, (carry + 8.0 * ahead * vigour) * share);
        }
    }

    fn for_the_step(&mut self, channel: impl Into<Channel> + Copy, span: Span, to: f32) {
        self.figure.ease(channel, span, to);
        self.figure.ease(channel, span.after(WIND_DOWN), 0.0);
    }

    /// Whether no track owns an arm and no line is moving it.
    pub(super) fn is_idle(&self, arm: LimbId, now: f64) -> bool {
        let flex = Channel::from((arm, LimbDial::Flex));
        self.asked.blocked & flex.bit() == 0 && self.figure.curve(flex).under_way(now).is_none()
    }

    /// Brings every foot to where it belongs: on two legs, beside the one that is ahead.
    fn stop(&mut self, span: Span) {
        let (goal, feet) = (self.figure.goal(), self.figure.feet());
        let heading = self.figure.curve(Dial::Heading).value(span.end);
        let ahead = |foot: &LimbId| turned(self.ground_by(*foot, &goal), -heading).y;
        let standing = feet.iter().copied().filter(|foot| !self.footing.up[foot.0]);
        let leader = self.footing.last_step.filter(|foot| !self.footing.up[foot.0]);
        let leader = leader.or_else(|| standing.max_by(|a, b| ahead(a).total_cmp(&ahead(b))));
        let ground = leader.map_or(goal.ground(), |foot| self.ground_by(foot, &goal));
        self.footing.last_step = None;
        self.figure.glide_ground(span, ground);
        for &foot in feet {
            let was_up = self.footing.up[foot.0] || !self.figure.is_down(foot, span.start);
            self.plant_angles(foot, span);
            let place = self.place_for(foot, ground, heading);
            if was_up || place.distance(goal.place(foot)) > 1e-3 {
                // On four legs the leader's diagonal goes last, so that two paws are always down.
                let late = leader.is_some_and(|leader| leader.0 + foot.0 == 3 || leader == foot);
                let span = if !self.has_four_legs() {
                    span
                } else if late {
                    span.part(0.5, 1.0)
                } else {
                    span.part(0.0, 0.5)
                };
                self.swing_foot(Step::small(foot), span, place, heading);
            }
        }
    }

    pub(super) fn small_step(&mut self, foot: LimbId, span: Span, place: Vec2, heading: f32) {
        self.swing_foot(Step::small(foot), span, place, heading);
    }
}

impl Step {
    fn small(foot: LimbId) -> Self {
        Self { foot, way: Vec2::ZERO, length: 0.0, natural: true, running: false, lifting: 34.0, toe: 0.0 }
    }
}
