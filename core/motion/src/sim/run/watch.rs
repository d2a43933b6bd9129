//! What is looked at on every step: each `when`, and each body's balance.

use retablo_base::TextRange;

use super::Run;
use super::context::Context;
use super::task::{Frame, FrameId, Role, TaskId};
use crate::body::Body;
use crate::program::{Condition, Stmt};
use crate::sim::balance::Topple;
use crate::sim::curve::INSTANT;
use crate::sim::dial::{Channel, Dial, LimbDial, LimbId};
use crate::sim::figure::Figure;
use crate::sim::ledger::Ailment;
use crate::sim::{STEP, report};

/// How long a body may be off its balance, in seconds.
const TEETER: f64 = 0.25;

pub struct Watcher<'p> {
    /// The block that it lasts as long as.
    pub frame: FrameId,
    header: TextRange,
    condition: &'p Condition,
    body: &'p [Stmt],
    context: Context,
    /// When it was last tested, and whether it held.
    last: (f64, bool),
    /// It has been tested only as its block began, and the block's first line may already change that.
    is_new: bool,
    playing: Option<TaskId>,
}

/// One body's balance, step by step.
#[derive(Clone, Default)]
pub struct Footwatch {
    /// The last verdict, and its time. It stands for as long as the body is still.
    judged: Option<(f64, Option<Topple>)>,
    /// When it lost its balance, and to which line.
    lost: Option<(f64, TextRange)>,
    reported: bool,
}

impl<'p> Run<'p, '_> {
    pub(super) fn watch(&mut self, id: TaskId, header: TextRange, condition: &'p Condition, body: &'p [Stmt]) {
        let context = Context { inside_when: true, lane: Some(header), ..self.tasks[id].context.clone() };
        self.note_test(&context, header);
        let frame = self.tasks.top_frame(id);
        let last = (self.now, self.test(&context, condition, self.now).unwrap_or(false));
        self.watchers.push(Watcher { frame, header, condition, body, context, last, is_new: true, playing: None });
    }

    /// Starts each `when` whose test has turned true, unless it is still playing.
    pub(super) fn test_watchers(&mut self) {
        let mut watchers = std::mem::take(&mut self.watchers);
        let now = self.now;
        for watcher in watchers.iter_mut().filter(|watcher| watcher.is_new || watcher.last.0 < now) {
            let (since, held) = watcher.last;
            let holds = self.test(&watcher.context, watcher.condition, since).unwrap_or_else(|failure| {
                // It is tested from its block's start, which may be before its variables are set.
                if !matches!(failure, report::Failure::Value(crate::program::Fault::Unset(_))) {
                    self.fail(&watcher.context, watcher.header, &failure);
                }
                false
            });
            (watcher.last, watcher.is_new) = ((now, holds), false);
            if holds && !held && watcher.playing.is_none_or(|task| !self.tasks.is_alive(task)) {
                let (body, context) = (Frame::block(watcher.body), watcher.context.clone());
                let task = self.tasks.spawn_under(Some(watcher.frame), Role::When, body, context);
                self.begin_passage(task, watcher.header);
                watcher.playing = Some(task);
            }
        }
        self.watchers = watchers;
    }

    pub(super) fn judge_balance(&mut self, watches: &mut [Footwatch], at_the_end: bool) {
        let (now, mut effort) = (self.now, 0);
        for (actor, (performer, watch)) in self.cast.performers.iter().zip(watches).enumerate() {
            let figure = &performer.figure;
            let topple = match watch.judged {
                _ if now <= performer.poised_until + INSTANT => None,
                Some((time, topple)) if time > figure.still_from => topple,
                _ => {
                    effort += 1;
                    watch.judged.insert((now, figure.topple(now))).1
                }
            };
            let Some(topple) = topple else {
                (watch.lost, watch.reported) = (None, false);
                continue;
            };
            let (since, line) = *watch.lost.get_or_insert_with(|| (now, blame(figure, now).unwrap_or(self.log.latest)));
            if (at_the_end || now - since >= TEETER - INSTANT) && !std::mem::replace(&mut watch.reported, true) {
                let body = figure.build.body;
                let is_alone = |&foot: &LimbId| figure.is_down(foot, now) && !figure.is_down(foot.partner(), now);
                let standing =
                    LimbId::LEGS.into_iter().find(is_alone).filter(|_| body != Body::FourLegs).map(LimbId::side);
                self.log.warn(report::would_fall(line, topple, standing, body), actor, now, Ailment::Fall { standing });
            }
        }
        self.spend(effort);
    }
}

/// The line that last moved a foot, a leg or the trunk; but if only the arms are moving, the line that moves them.
fn blame(figure: &Figure, now: f64) -> Option<TextRange> {
    let trunk = [Dial::X, Dial::Z, Dial::BodyPitch, Dial::BodyRoll, Dial::HipsPitch, Dial::Squat].map(Channel::from);
    let of_leg = [LimbDial::Flex, LimbDial::Spread, LimbDial::Middle, LimbDial::Lift, LimbDial::Arc];
    let legs = figure.feet().iter().flat_map(|&foot| of_leg.map(|dial| Channel::from((foot, dial))));
    let bearing = trunk.into_iter().chain(legs);
    let arms = LimbId::ARMS.into_iter().flat_map(|arm| of_leg.map(|dial| Channel::from((arm, dial))));
    let moves = |&channel: &Channel| figure.curve(channel).last_move(now).is_some_and(|span| span.end > now - STEP);
    if bearing.clone().any(|channel| moves(&channel)) {
        return figure.mover(bearing, now);
    }
    figure.mover(arms.filter(moves), now).or_else(|| figure.mover(bearing, now))
}
