//! Joint clauses: from a part and an amount to the angles that it goes to.

use retablo_base::TextRange;

use super::Run;
use super::condition::Probe;
use super::context::{Context, Outcome};
use super::line::{Reading, USUAL_SECONDS};
use crate::body::{Action, Body, Effect, End, Part, Row, Side};
use crate::program::{Amount, Condition, Joint, PartRef};
use crate::sim::curve::{Span, smooth};
use crate::sim::dial::{Channel, LimbDial, LimbId};
use crate::sim::ledger::{Ailment, Stop, Touch};
use crate::sim::perform::Move;
use crate::sim::report::{self, Failure};

/// At how many points of its way an `until` is tested, and how often the last gap is then halved.
const SEARCH_POINTS: usize = 12;
const HALVINGS: usize = 10;

/// Degrees of a leg's swing.
const LONGEST_STRIDE: f32 = 35.0;

/// A clause that stops its part once its test holds.
pub struct Until<'p> {
    clause: TextRange,
    condition: &'p Condition,
    /// How far each angle goes if it never does.
    limits: Vec<Target>,
}

struct Target {
    row: &'static Row,
    channel: Channel,
    angle: f64,
}

/// The side and the end of each limb that `part` names.
pub fn limbs(
    body: Body,
    context: &Context,
    part: &PartRef,
) -> Outcome<impl Iterator<Item = (Side, Option<End>)> + use<>> {
    let side = part.side.as_ref().filter(|_| part.part.is_paired()).map(|side| context.side(side)).transpose()?;
    let end = part.end;
    Ok(body.limbs(part.part).filter(move |limb| {
        side.is_none_or(|side| side == limb.0) && end.zip(limb.1).is_none_or(|(said, own)| said == own)
    }))
}

impl<'p> Run<'p, '_> {
    pub(super) fn read_joint(&mut self, context: &Context, joint: &'p Joint, reading: &mut Reading<'p>) -> Outcome<()> {
        reading.takes(USUAL_SECONDS);
        let (body, part) = (self.figure(context).build.body, joint.part.part);
        let way = joint.way.as_ref().map(|way| context.way(way)).transpose()?;
        let mut targets = Vec::new();
        for (side, end) in limbs(body, context, &joint.part)? {
            let misfit = |_| Failure::NoSuchWay(way.map(|way| way.word().to_owned()).unwrap_or_default());
            let effect = body.resolve(joint.action, part, end, way, joint.said()).map_err(misfit)?;
            self.aim_joint(context, joint, &effect, (side, end), &mut targets)?;

            // A part that is given an angle stops doing what an action had it do.
            let lowered = joint.action == Some(Action::Lower) && joint.amount.is_none();
            let undone: &[_] = match part {
                Part::Hand | Part::Finger | Part::Thumb => &[LimbDial::Pointing, LimbDial::ThumbOut],
                Part::Wrist | Part::Palm => &[LimbDial::Aim],
                _ => &[],
            };
            reading.moves.extend(undone.iter().map(|&dial| Move::Set((LimbId::arm(side), dial).into(), 0.0)));
            if matches!(effect, Effect::Rest { ends_lift: true, .. })
                || (lowered && [Part::Leg, body.foot()].contains(&part))
            {
                reading.moves.push(self.end_lift(context, LimbId::leg(side, end)));
            }
        }
        for target in &mut targets {
            let allowed = target.row.clamp(target.angle);
            let stop = ((allowed - target.angle).abs() > 1e-3).then_some(Stop::Limit(target.angle));
            let (channel, from) = (target.channel, self.figure(context).curve(target.channel).value(self.now));
            reading.touches.push(Touch { channel, from, said: Some((target.row, way)), stop });
            if stop.is_some() {
                let (asked, is_relative) = (target.angle, matches!(joint.amount, Some(Amount::By(_))));
                let warning = report::past_its_range(reading.clause, target.row, asked);
                self.log.warn(warning, context.actor, self.now, Ailment::Range { asked, limit: allowed, is_relative });
            }
            target.angle = allowed;
        }
        match &joint.until {
            Some(condition) => reading.untils.push(Until { clause: reading.clause, condition, limits: targets }),
            None => reading.moves.extend(targets.iter().map(|target| Move::Set(target.channel, target.angle as f32))),
        }
        Ok(())
    }

    /// A paw that is lifted and swung only as far as in a stride comes down there, as the end of that stride.
    fn end_lift(&self, context: &Context, foot: LimbId) -> Move {
        let figure = self.figure(context);
        let [lift, flex] = [LimbDial::Lift, LimbDial::Flex].map(|dial| figure.curve((foot, dial)).goal());
        if figure.build.body == Body::FourLegs && lift > 0.0 && flex.abs() <= LONGEST_STRIDE {
            return Move::PutDown(foot);
        }
        Move::Set((foot, LimbDial::Lift).into(), 0.0)
    }

    fn aim_joint(
        &self,
        context: &Context,
        joint: &Joint,
        effect: &Effect,
        (side, end): (Side, Option<End>),
        targets: &mut Vec<Target>,
    ) -> Outcome<()> {
        let current = |row| f64::from(self.figure(context).curve(Channel::of(row, side, end)).value(self.now));
        let mut aim = |row, angle| targets.push(Target { row, channel: Channel::of(row, side, end), angle });
        match (effect, &joint.amount) {
            (&Effect::Turn { row, sign, .. }, Some(Amount::To(amount))) => aim(row, sign * context.number(amount)?),
            (&Effect::Turn { row, sign, .. }, Some(Amount::By(amount))) => {
                aim(row, current(row) + sign * context.number(amount)?);
            }
            (&Effect::Turn { row, sign, .. }, None) if joint.until.is_some() => {
                aim(row, row.clamp(sign * f64::INFINITY))
            }
            (&Effect::Turn { row, default, .. }, None) => aim(row, default),
            (Effect::Lower { rows }, Some(amount)) => {
                for &row in rows.iter().filter(|row| current(row) != 0.0) {
                    let raised = current(row).abs();
                    let lowered = match amount {
                        Amount::To(amount) => context.number(amount)?.min(raised),
                        Amount::By(amount) => (raised - context.number(amount)?).max(0.0),
                    };
                    aim(row, lowered * current(row).signum());
                }
            }
            (Effect::Rest { rows, .. } | Effect::Lower { rows }, _) => rows.iter().for_each(|row| aim(row, 0.0)),
        }
        Ok(())
    }

    /// Finds how far the part must go for its test to hold, and takes it there over the line's time.
    pub(super) fn perform_until(&mut self, context: &Context, until: &Until<'_>, span: Span) {
        let from: Vec<_> =
            until.limits.iter().map(|limit| self.figure(context).curve(limit.channel).value(self.now)).collect();
        let moves = |share: f64| {
            let angle = move |(limit, from): (&Target, &f32)| {
                Move::Set(limit.channel, from + (limit.angle as f32 - from) * smooth(share as f32))
            };
            until.limits.iter().zip(&from).map(angle)
        };
        let (performer, mut effort) = (&self.cast.performers[context.actor], 0);
        let holds = |share: f64| {
            let mut understudy = performer.understudy(span.start);
            moves(share).for_each(|what| understudy.perform(what, span.part(0.0, share), 0));
            understudy.settle(span.start);
            let mut probe = Probe::new(&understudy, context, span.start, span.at(share));
            let holds = probe.holds(until.condition);
            effort += 4 + probe.effort;
            holds
        };
        let found = first_share(holds);
        self.spend(effort);
        let stop = Some(if matches!(found, Ok(Some(_))) { Stop::TestHeld } else { Stop::TestNeverHeld });
        for (limit, &from) in until.limits.iter().zip(&from) {
            self.note_touch(context, Touch { channel: limit.channel, from, said: None, stop });
        }
        let share = match found {
            Ok(Some(share)) => share,
            Ok(None) => {
                if let Some(limit) = until.limits.first() {
                    let warning = report::until_never_holds(until.clause, limit.row, limit.angle);
                    self.log.warn(warning, context.actor, self.now, Ailment::Other);
                }
                1.0
            }
            Err(failure) => return self.fail(context, span.line, &failure),
        };
        moves(share).for_each(|what| self.perform(context, what, span));
    }

    /// The angles that a track on `owner` keeps to itself.
    pub(super) fn owned_channels(&self, context: &Context, owner: &PartRef) -> Outcome<u128> {
        let body = self.figure(context).build.body;
        let owned = body.all_rows().filter(|row| row.joint() == row.part && body.owns(owner.part, row.part));
        let mut channels = 0;
        for (side, end) in limbs(body, context, owner)? {
            let sides = Side::ALL.iter().filter(|&&each| each == side || !owner.part.is_paired());
            for row in owned.clone().filter(|row| end.is_none_or(|end| body.ends(row.part).contains(&end))) {
                channels |= sides.clone().fold(0, |bits, &side| bits | Channel::of(row, side, end).bit());
            }
            if body.owns(owner.part, body.foot()) {
                channels |= Channel::from((LimbId::leg(side, end), LimbDial::Lift)).bit();
            }
        }
        Ok(channels)
    }
}

/// The least share from 0 to 1 at which something holds.
fn first_share(mut holds: impl FnMut(f64) -> Outcome<bool>) -> Outcome<Option<f64>> {
    let mut low = 0.0;
    for point in 0..=SEARCH_POINTS {
        let mut high = point as f64 / SEARCH_POINTS as f64;
        if !holds(high)? {
            low = high;
            continue;
        }
        for _ in (0..HALVINGS).take_while(|_| point > 0) {
            let middle = (low + high) / 2.0;
            if holds(middle)? { high = middle } else { low = middle }
        }
        return Ok(Some(high));
    }
    Ok(None)
}
