//! Testing a condition, on values and on the body.

use super::Run;
use super::context::{Context, Outcome};
use super::joint::limbs;
use crate::body::{Axis, End, Part, Side};
use crate::program::{Comparison, Condition, Expr, FootState, PartRef};
use crate::sim::curve::INSTANT;
use crate::sim::dial::{Channel, Dial, LimbDial, LimbId};
use crate::sim::figure::Figure;
use crate::sim::perform::Performer;
use crate::sim::{Skeleton, pose};

/// How near the floor a hand touches it.
const TOUCHING: f32 = 0.04;

/// One test of one body at one moment.
pub struct Probe<'a> {
    figure: &'a Figure,
    context: &'a Context,
    now: f64,
    /// From when a landing or a lift counts.
    since: f64,
    /// It is in a move that keeps its own balance.
    is_poised: bool,
    pub effort: usize,
}

impl Run<'_, '_> {
    pub(super) fn test(&mut self, context: &Context, condition: &Condition, since: f64) -> Outcome<bool> {
        let mut probe = Probe::new(&self.cast.performers[context.actor], context, since, self.now);
        let (holds, effort) = (probe.holds(condition), probe.effort);
        self.spend(effort);
        holds
    }
}

impl<'a> Probe<'a> {
    pub fn new(performer: &'a Performer, context: &'a Context, since: f64, now: f64) -> Self {
        let is_poised = now < performer.poised_until - INSTANT;
        Self { figure: &performer.figure, context, now, since, is_poised, effort: 0 }
    }

    pub fn holds(&mut self, condition: &Condition) -> Outcome<bool> {
        let (context, body) = (self.context, self.figure.build.body);
        self.effort += 1;
        Ok(match condition {
            Condition::Any(conditions) => self.any_is(true, conditions)?,
            Condition::All(conditions) => !self.any_is(false, conditions)?,
            Condition::Not(condition) => !self.holds(condition)?,
            Condition::Is(left, right) => {
                let (left, right) = (context.value(left)?, context.value(right)?);
                left.magnitude().zip(right.magnitude()).map_or(left == right, |(a, b)| snapped(a, b, 1e-9) == b)
            }
            Condition::Compare(left, comparison, right) => {
                let (value, bound) = (context.number(left)?, context.number(right)?);
                comparison.holds(snapped(value, bound, 1e-9), bound)
            }
            Condition::Foot { feet: None, state } => self.figure.feet().iter().any(|&foot| self.foot(foot, *state)),
            Condition::Foot { feet: Some(feet), state } => {
                limbs(body, context, feet)?.all(|(side, end)| self.foot(LimbId::leg(side, end), *state))
            }
            Condition::Touches(hands) => {
                let (skeleton, near) = (self.skeleton(), TOUCHING * self.figure.build.scale);
                limbs(body, context, hands)?.all(|(side, _)| {
                    skeleton.limb(LimbId::arm(side)).joints()[2..].iter().any(|joint| joint.position.y <= near)
                })
            }
            Condition::WouldFall => !self.is_poised && self.figure.topple(self.now).is_some(),
            Condition::WeightOver(side) => self.figure.weight_is_over(LimbId::leg(context.side(side)?, None), self.now),
            Condition::Angle { part, comparison, degrees } => self.angles(part, *comparison, degrees, |_| true)?,
            Condition::Turned { part, comparison, degrees } => {
                self.angles(part, *comparison, degrees, |axis| matches!(axis, Axis::Yaw | Axis::Twist))?
            }
        })
    }

    fn any_is(&mut self, wanted: bool, conditions: &[Condition]) -> Outcome<bool> {
        for condition in conditions {
            if self.holds(condition)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A foot lands as its line ends and lifts as its line begins, so each counts towards that line.
    fn foot(&self, foot: LimbId, state: FootState) -> bool {
        let down = &self.figure.down[foot.0];
        match state {
            FootState::Down => *down.at(self.now),
            FootState::Lands => down.became(&true, self.since, self.now),
            FootState::Lifts => down.became(&false, self.since - 2.0 * INSTANT, self.now - 2.0 * INSTANT),
        }
    }

    fn angles(
        &self,
        part: &PartRef,
        comparison: Comparison,
        degrees: &Expr,
        counts: fn(Axis) -> bool,
    ) -> Outcome<bool> {
        let (body, bound) = (self.figure.build.body, self.context.number(degrees)?);
        let angle = |(side, end): (Side, Option<End>)| {
            let rows = body.own_rows(part.part).filter(|row| counts(row.axis));
            let said = rows.map(|row| self.figure.curve(Channel::of(row, side, end)).value(self.now).abs());
            let bent = (part.part == Part::Knee && counts(Axis::Flex)).then(|| self.knee_bent_by_actions(side));
            f64::from(said.chain(bent).fold(0.0, f32::max))
        };
        Ok(limbs(body, self.context, part)?.all(|limb| comparison.holds(snapped(angle(limb), bound, 1e-3), bound)))
    }

    /// A squat, a seat or a step bends a knee without a line having named its angle.
    fn knee_bent_by_actions(&self, side: Side) -> f32 {
        let leg = LimbId::leg(side, None);
        let bending: [Channel; 5] = [
            Dial::Squat.into(),
            Dial::Seated.into(),
            Dial::Riding.into(),
            (leg, LimbDial::Lift).into(),
            (leg, LimbDial::Arc).into(),
        ];
        if bending.into_iter().all(|channel| self.figure.curve(channel).value(self.now) == 0.0) {
            return 0.0;
        }
        let [hip, knee, ankle, ..] = self.skeleton().limb(leg).joints().map(|joint| joint.position);
        (knee - hip).angle_between(ankle - knee).to_degrees()
    }

    fn skeleton(&self) -> Skeleton {
        pose::solve(self.figure.build, &self.figure.pose(self.now)).skeleton
    }
}

/// Sums leave dust, so a value this near its bound is the bound.
fn snapped(value: f64, bound: f64, near: f64) -> f64 {
    if (value - bound).abs() < near { bound } else { value }
}
