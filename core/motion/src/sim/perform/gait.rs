//! Steps and stops. Each is planned as if it were the last, and the next one takes over its speed.

use glam::Vec2;

use super::{Performer, Weight, mean};
use crate::body::{Body, Floor};
use crate::sim::curve::{INSTANT, Span};
use crate::sim::dial::{Dial, LimbDial, LimbId, Pose, turned};

/// The share of a running step after which the other foot leaves the floor.
const TOE_OFF: f64 = 0.55;
/// The share of a running step by which the foot lands ahead of the hips.
const RUNNING_LEAD: f32 = 0.22;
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

/// How the rest of the body takes a step: a share of the leg that the hips sway, and degrees.
struct Manner {
    waddle: f32,
    lean: f32,
    swing: f32,
    carry: f32,
    flare: f32,
}

impl Manner {
    fn of(step: Step, floor: Option<Floor>) -> Self {
        match floor {
            _ if step.running => Self { waddle: 0.012, lean: 11.0, swing: 42.0, carry: 88.0, flare: 8.0 },
            Some(Floor::Ice) => Self { waddle: 0.04, lean: 7.0, swing: 8.0, carry: 25.0, flare: 32.0 },
            Some(floor) if floor.gives() => Self { waddle: 0.045, lean: 10.0, swing: 30.0, carry: 32.0, flare: 10.0 },
            _ => Self { waddle: 0.03, lean: 2.5, swing: 20.0, carry: 17.0, flare: 2.0 },
        }
    }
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
            _ if step.running => (0.4 * leg, 0.35),
            Body::FourLegs | Body::Wings => (3.0 * leg * clearance, 0.45),
            _ => (leg * (1.2 * clearance).min(0.1 + 0.8 * clearance).max(0.01), 0.4),
        };
        self.figure.down[foot.0].set(span.start, false);
        self.land(foot, span.end);
        // A runner's knee drives the foot out ahead, and the body catches up with it.
        let reaching = span.part(0.0, if step.running { 0.85 } else { 1.0 });
        self.figure.glide((foot, LimbDial::FootX), reaching, place.x);
        self.figure.glide((foot, LimbDial::FootZ), reaching, place.y);
        self.figure.ease((foot, LimbDial::FootHeading), span, heading);
        self.figure.glide((foot, LimbDial::Arc), span.part(0.0, peak), height);
        let falling = if step.running { -1.5 * height } else { 0.0 };
        self.figure.shape((foot, LimbDial::Arc), span.part(peak, 1.0), 0.0, [0.0, falling]);
        if !self.has_four_legs() {
            self.roll_foot(step, span);
        }
    }

    /// A foot leaves the floor by its toes and meets it with its heel; backwards, the other way round.
    fn roll_foot(&mut self, step: Step, span: Span) {
        let upright = self.figure.build.body.is_upright();
        let on_its_toes = self.figure.curve((step.foot, LimbDial::Rise)).goal() > 0.0;
        let reach = (step.length / self.figure.build.natural_step()).min(1.2);
        // The whole leg reaches out, which tips the foot further than its ankle does.
        let heel_first = step.toe.clamp(0.0, 20.0) + if upright && !on_its_toes { 9.0 * reach } else { 0.0 };
        let (push_off, strike) = match step.way.y {
            ahead if step.running => (-65.0 * ahead.abs(), 4.0 * ahead),
            ahead if ahead > 0.0 => (-24.0 * reach * ahead, heel_first * ahead),
            back => (-8.0 * back, 10.0 * back),
        };
        self.flourish((step.foot, LimbDial::Rock), span, &[(0.25, push_off), (0.9, strike)], 0.25 * span.seconds());
    }

    /// Lowers the hips as far as the legs' spread will need, so that they ride a wave and not a row of arches.
    fn bob(&mut self, span: Span, lead: f32) {
        let leg = self.figure.build.leg;
        let dip = leg - (leg * leg - lead * lead).max(0.0).sqrt();
        let (passing, landing) = if self.has_four_legs() { (0.5, 0.85) } else { (0.06, 0.56) };
        self.figure.ease(Dial::Dip, span.part(0.0, 0.5), dip * passing);
        self.figure.ease(Dial::Dip, span.part(0.5, 1.0), dip * landing);
        self.figure.ease(Dial::Dip, span.after(WIND_DOWN), 0.0);
    }

    /// The standing leg gives, springs and leaves the floor before the other lands. If no step follows, it
    /// comes down behind.
    fn bound(&mut self, step: Step, span: Span, stride: Vec2) {
        let (other, leg) = (step.foot.partner(), self.figure.build.leg);
        let (flight, after) = (span.part(TOE_OFF, 1.0), span.after(0.2));
        self.figure.glide(Dial::Dip, span.part(0.0, 0.25), 0.075 * leg);
        self.figure.ease(Dial::Dip, span.part(0.25, 0.75), -0.06 * leg);
        self.figure.glide(Dial::Dip, span.part(0.75, 1.0), 0.01 * leg);
        self.figure.ease(Dial::Dip, after, 0.0);
        self.poise(after.end);
        if self.footing.up[other.0] {
            return;
        }
        // After a long stride it comes along through the air, or it would hold the hips down.
        let follows = (1.0 - RUNNING_LEAD - 0.5 * leg / stride.length().max(1e-3)).max(0.08);
        let trailing = self.figure.goal().place(other) + stride * follows;
        self.figure.down[other.0].set(flight.start, false);
        self.figure.down[other.0].set(after.end, true);
        self.figure.glide((other, LimbDial::FootX), flight, trailing.x);
        self.figure.glide((other, LimbDial::FootZ), flight, trailing.y);
        let beside =
            self.place_for(other, self.figure.goal().ground(), self.figure.curve(Dial::Heading).value(span.end));
        self.figure.ease_place(other, after, beside + (trailing - beside).clamp_length_max(0.3 * leg));
        self.figure.glide((other, LimbDial::Arc), flight, 0.27 * leg);
        self.figure.ease((other, LimbDial::Arc), after, 0.0);
        self.figure.ease((other, LimbDial::Rock), span.part(0.25, 0.7), -50.0);
        self.figure.ease((other, LimbDial::Rock), after, 0.0);
    }

    /// The hips move over the standing foot and turn with the other, and the arms swing against the legs.
    fn swing_body(&mut self, step: Step, span: Span) {
        let build = self.figure.build;
        let manner = Manner::of(step, *self.figure.floor.at(span.start));
        let waddle = if build.body == Body::Wings { 0.08 } else { manner.waddle };
        self.figure.toss(Dial::Waddle, span, -step.foot.outward() * waddle * build.leg);
        if build.body == Body::Wings {
            return;
        }
        let vigour = step.way.y * (step.length / build.natural_step()).min(1.4);
        self.flourish(Dial::Lean, span, &[(1.0, manner.lean * vigour.max(0.0))], WIND_DOWN);
        self.flourish(Dial::Stride, span, &[(1.0, 7.0 * vigour * step.foot.outward())], WIND_DOWN);
        let flare = manner.flare + 12.0 * (step.way.x * step.foot.outward()).max(0.0);
        for arm in LimbId::ARMS {
            let ahead = if arm.side() == step.foot.side() { -vigour } else { vigour };
            let swing = manner.swing * ahead - manner.carry / 8.0;
            self.arm_flourish(arm, LimbDial::Swing, span, &[(1.0, swing)], WIND_DOWN);
            self.arm_flourish(arm, LimbDial::Carry, span, &[(1.0, manner.carry + 11.0 * ahead)], WIND_DOWN);
            self.arm_flourish(arm, LimbDial::Flare, span, &[(1.0, flare)], WIND_DOWN);
        }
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
