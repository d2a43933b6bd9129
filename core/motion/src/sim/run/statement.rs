//! Blocks, loops and tracks: which statement plays next.

use retablo_base::Cancelled;

use super::context::{Context, Outcome};
use super::task::{Frame, Role, TaskId};
use super::{Claim, GLANCES_AN_EFFORT, ROUNDS, Run, endless};
use crate::body::Floor;
use crate::program::{Branch, PartRef, Stmt, StmtKind, Value, breaks};
use crate::sim::curve::INSTANT;
use crate::sim::report;

impl<'p> Run<'p, '_> {
    /// Takes one step in a task's top frame.
    pub(super) fn advance(&mut self, id: TaskId) -> Result<(), Cancelled> {
        let Some(&frame) = self.tasks[id].frames.last() else {
            self.stop(id);
            return Ok(());
        };
        match frame {
            Frame::Block { statements, next: None, at_once } => self.open_block(id, statements, at_once)?,
            Frame::Block { statements, next: Some(next), at_once } => match statements.get(next) {
                Some(statement) => {
                    self.replace_frame(id, Frame::Block { statements, next: Some(next + 1), at_once });
                    self.play_statement(id, statement)?;
                }
                None => self.close_block(id, statements),
            },
            Frame::Loop { statement, round, times, tested } => {
                self.replace_frame(id, Frame::Loop { statement, round: round + 1, times, tested: self.now });
                self.go_round(id, statement, round, times, tested);
            }
            Frame::Line { end, .. } if end > self.now + INSTANT => self.tasks.sleep(id, end),
            Frame::Line { cue, end, timed } if self.tasks.of_top_frame(id).next().is_some() => {
                if timed {
                    // Its calls end at this very moment, and may have last statements to play.
                    self.replace_frame(id, Frame::LastCall);
                    self.end_cue(cue);
                    self.tasks.sleep(id, end.max(self.now));
                } else {
                    self.tasks.wait_for_children(id);
                }
            }
            Frame::Line { .. } | Frame::LastCall | Frame::Floor(_) => self.pop_frame(id),
            Frame::Beats(beats) => self.play_beats(id, beats),
            Frame::BeatLoop { beats, round, times } => self.repeat_beats(id, beats, round, times),
            Frame::Approach(approach) => self.approach(id, approach),
        }
        Ok(())
    }

    pub(super) fn push_frame(&mut self, id: TaskId, frame: Frame<'p>) {
        self.tasks[id].frames.push(frame);
    }

    pub(super) fn replace_frame(&mut self, id: TaskId, frame: Frame<'p>) {
        self.tasks[id].frames.pop();
        self.push_frame(id, frame);
    }

    /// Ends a frame, with all that it started.
    pub(super) fn pop_frame(&mut self, id: TaskId) {
        let started: Vec<_> = self.tasks.of_top_frame(id).map(|(child, _)| child).collect();
        for child in started {
            self.stop(child);
        }
        self.leave_frame(id);
    }

    /// Ends a task and all under it, leaves first.
    pub(super) fn stop(&mut self, id: TaskId) {
        let mut family = vec![id];
        let mut next = 0;
        while let Some(&member) = family.get(next) {
            family.extend(&self.tasks[member].children);
            next += 1;
        }
        for member in family.into_iter().rev() {
            while !self.tasks[member].frames.is_empty() {
                self.leave_frame(member);
            }
            self.tasks.remove(member);
        }
    }

    fn leave_frame(&mut self, id: TaskId) {
        match self.tasks[id].frames.pop() {
            Some(Frame::Block { .. }) => {
                let frame = (id, self.tasks[id].frames.len());
                self.watchers.retain(|watcher| watcher.frame != frame);
                self.claims.retain(|claim| claim.frame != frame);
            }
            // The floor lingers for a moment, so that a run that ends on it is drawn on it.
            Some(Frame::Floor(floor)) => self.set_floor(id, floor, self.now + 10.0 * INSTANT),
            Some(Frame::Line { cue, .. }) => self.end_cue(cue),
            _ => {}
        }
        self.end_passages(id);
    }

    fn set_floor(&mut self, id: TaskId, floor: Option<Floor>, time: f64) {
        let context = &mut self.tasks[id].context;
        context.floor = floor;
        self.cast.performers[context.actor].figure.floor.set(time, floor);
    }

    fn open_block(&mut self, id: TaskId, statements: &'p [Stmt], at_once: bool) -> Result<(), Cancelled> {
        self.spend(statements.len() / GLANCES_AN_EFFORT);
        // The assignments that it opens with take no time, and a track's header may need them.
        let is_assignment = |statement: &&Stmt| matches!(statement.kind, StmtKind::Assign { .. });
        let opening = statements.iter().take_while(|statement| !at_once && is_assignment(statement)).count();
        for statement in &statements[..opening] {
            self.play_statement(id, statement)?;
        }
        let next = Some(if at_once { statements.len() } else { opening });
        self.replace_frame(id, Frame::Block { statements, next, at_once });
        let first_claim = self.claims.len();
        for statement in statements.iter().rev() {
            match &statement.kind {
                StmtKind::Track { owner, body } => self.start_track(id, statement, owner, body),
                StmtKind::When { condition, body } => self.watch(id, statement.range, condition, body),
                _ => {}
            }
        }
        self.claims[first_claim..].reverse();
        for statement in statements.iter().rev().filter(|statement| at_once && !statement.kind.is_alongside()) {
            let (branch, context) = (Frame::block(std::slice::from_ref(statement)), self.tasks[id].context.clone());
            self.tasks.spawn(id, Role::Branch, branch, context);
        }
        if at_once {
            self.tasks[id].context.line_before = self.now;
        }
        Ok(())
    }

    fn start_track(&mut self, id: TaskId, statement: &Stmt, owner: &PartRef, body: &'p [Stmt]) {
        let context = self.tasks[id].context.clone();
        let channels = match self.owned_channels(&context, owner) {
            Ok(channels) => channels,
            Err(failure) => return self.fail(&context, statement.range, &failure),
        };
        let (actor, frame) = (context.actor, self.tasks.top_frame(id));
        let track = self.tasks.spawn(id, Role::Track, Frame::block(body), context);
        self.tasks[track].context.tracks.push(track);
        self.tasks[track].context.lane = Some(statement.range);
        self.begin_passage(track, statement.range);
        let known = self.cast.endless_tracks.entry((actor, std::ptr::from_ref(statement)));
        self.tasks[track].endless = *known.or_insert_with(|| endless::is_sure(&self.program.actors[actor], body));
        self.claims.push(Claim { track, frame, actor, channels });
        self.spend(1);
    }

    /// A block lasts as long as its own lines and its finite tracks. With only endless tracks it is endless.
    fn close_block(&mut self, id: TaskId, statements: &[Stmt]) {
        let (mut endless_tracks, mut awaited) = (0, false);
        for (_, child) in self.tasks.of_top_frame(id) {
            endless_tracks += usize::from(child.role == Role::Track && child.endless);
            awaited |= child.role == Role::Branch || (child.role == Role::Track && !child.endless);
        }
        let timed = |statement: &&Stmt| !matches!(statement.kind, StmtKind::When { .. } | StmtKind::Assign { .. });
        if awaited {
            self.tasks.wait_for_children(id);
        } else if endless_tracks > 0 && statements.iter().filter(timed).count() == endless_tracks {
            self.tasks.wait_for_children(id);
            self.go_endless(id);
        } else {
            self.pop_frame(id);
        }
    }

    fn play_statement(&mut self, id: TaskId, statement: &'p Stmt) -> Result<(), Cancelled> {
        self.count_statement();
        let context = self.tasks[id].context.clone();
        if context.call_site.is_none() {
            self.log.played.insert(statement.range);
        }
        let outcome = match &statement.kind {
            StmtKind::Line(line) => self.play_line(id, &context, statement.range, line)?,
            StmtKind::Assign { name, value } => context.value(value).map(|value| {
                self.note_instant(&context, statement.range, Some(&value));
                context.assign(name, value);
            }),
            StmtKind::Repeat { times, .. } => context.number(times).map(|times| self.enter_loop(id, statement, times)),
            _ => {
                self.enter(id, &context, statement);
                Ok(())
            }
        };
        if let Err(failure) = outcome {
            self.fail(&context, statement.range, &failure);
        }
        Ok(())
    }

    /// Plays a statement that has no value of its own to work out.
    fn enter(&mut self, id: TaskId, context: &Context, statement: &'p Stmt) {
        match &statement.kind {
            StmtKind::Break => {
                self.note_instant(context, statement.range, None);
                self.break_loop(id);
            }
            StmtKind::If(branches) => self.choose(id, context, branches),
            StmtKind::For { values, .. } => self.enter_loop(id, statement, values.len() as f64),
            StmtKind::Forever(_) => self.enter_loop(id, statement, f64::INFINITY),
            StmtKind::While { .. } | StmtKind::Until { .. } => self.enter_loop(id, statement, ROUNDS as f64 + 1.0),
            StmtKind::Together(statements) => {
                self.push_frame(id, Frame::Block { statements, next: None, at_once: true });
                self.begin_passage(id, statement.range);
            }
            StmtKind::Floor { floor, body } => {
                self.push_frame(id, Frame::Floor(context.floor));
                self.begin_passage(id, statement.range);
                self.push_frame(id, Frame::block(body));
                self.set_floor(id, Some(*floor), self.now);
            }
            _ => {}
        }
    }

    fn choose(&mut self, id: TaskId, context: &Context, branches: &'p [Branch]) {
        for branch in branches {
            self.note_test(context, branch.range);
            let since = self.tested.insert((context.actor, branch.range), self.now).unwrap_or(context.line_before);
            match branch.condition.as_ref().map_or(Ok(true), |condition| self.test(context, condition, since)) {
                Ok(false) => {}
                Ok(true) => {
                    self.push_frame(id, Frame::block(&branch.body));
                    return self.begin_passage(id, branch.range);
                }
                Err(failure) => return self.fail(context, branch.range, &failure),
            }
        }
    }

    fn enter_loop(&mut self, id: TaskId, statement: &'p Stmt, times: f64) {
        let tested = self.tasks[id].context.line_before;
        self.push_frame(id, Frame::Loop { statement, round: 0, times, tested });
        self.begin_passage(id, statement.range);
        self.count_round(id, 0);
        let body = loop_body(statement);
        if times == f64::INFINITY && !breaks(body) {
            if body.is_empty() {
                self.tasks.wait_for_children(id);
            }
            self.go_endless(id);
        }
    }

    fn go_round(&mut self, id: TaskId, statement: &'p Stmt, round: usize, times: f64, tested: f64) {
        let context = self.tasks[id].context.clone();
        self.log.latest = context.line(statement.range);
        let body = share_of(loop_body(statement), times - round as f64);
        let goes_on = if body.is_empty() { Ok(false) } else { self.begin_round(&context, statement, round, tested) };
        match goes_on {
            Ok(true) => {
                // A round counts even if it holds nothing but tracks.
                self.spend(1);
                self.count_round(id, round + 1);
                self.push_frame(id, Frame::block(body));
            }
            Ok(false) => self.pop_frame(id),
            Err(failure) => {
                self.fail(&context, statement.range, &failure);
                self.pop_frame(id);
            }
        }
    }

    /// Sets the loop's variable or tests its condition, and tells whether the round plays.
    fn begin_round(&mut self, context: &Context, statement: &Stmt, round: usize, tested: f64) -> Outcome<bool> {
        match &statement.kind {
            StmtKind::Repeat { counter: Some(name), .. } => context.assign(name, Value::Number(round as f64 + 1.0)),
            StmtKind::For { name, values, .. } => context.assign(name, context.value(&values[round])?),
            StmtKind::While { condition, .. } | StmtKind::Until { condition, .. } => {
                let goes_on =
                    self.test(context, condition, tested)? == matches!(statement.kind, StmtKind::While { .. });
                if goes_on && round == ROUNDS && !self.program.has_errors {
                    self.log.report(report::loop_never_ends(context.clause(statement.range)));
                }
                return Ok(goes_on && round < ROUNDS);
            }
            _ => {}
        }
        Ok(true)
    }

    /// The loop may be around the `together` that this task is a branch of.
    fn break_loop(&mut self, id: TaskId) {
        let (mut owner, mut frames) = (id, self.tasks[id].frames.len());
        let depth = loop {
            let task = &self.tasks[owner];
            match (task.frames[..frames].iter().rposition(|frame| matches!(frame, Frame::Loop { .. })), task.parent) {
                (Some(depth), _) => break depth,
                (None, Some(parent)) if task.role == Role::Branch => (owner, frames) = parent,
                _ => return,
            }
        };
        while self.tasks[owner].frames.len() > depth {
            self.pop_frame(owner);
        }
        if owner != id {
            self.tasks.wake(owner);
        }
    }

    /// Tells all that wait for a task that it will not end.
    fn go_endless(&mut self, id: TaskId) {
        let mut next = Some(id);
        while let Some(id) = next {
            self.note_what_follows(id);
            let task = &mut self.tasks[id];
            task.endless = true;
            let parent = task.parent.map(|(parent, _)| parent);
            next = parent.filter(|_| matches!(task.role, Role::Call | Role::Branch));
            match (task.role, parent) {
                (Role::Root, _) => self.endless_from = self.endless_from.or(Some(self.now)),
                (Role::Track, Some(parent)) => self.tasks.nudge(parent),
                (Role::Turn, _) => self.tasks.detach(id),
                _ => {}
            }
        }
    }

    /// The checker has already reported what follows a plain `forever:`.
    fn note_what_follows(&mut self, id: TaskId) {
        let task = &self.tasks[id];
        let Some((_, outer)) = task.frames.split_last().filter(|_| task.context.call_site.is_none()) else { return };
        for frame in outer {
            if let Frame::Block { statements, next: Some(next), at_once: false } = *frame {
                self.log.ledger.endless.extend(statements[..next].last().map(|endless| endless.range));
            }
            if let Frame::Block { statements, next: Some(next), at_once: false } = *frame
                && let Some(endless) = statements[..next].last().filter(|endless| !endless.kind.is_plainly_endless())
                && let Some(follower) = statements[next..].iter().find(|statement| !statement.kind.is_alongside())
            {
                self.log.after_endless.insert(follower.range, endless.range);
            }
        }
    }
}

/// The statements of a round, when `left` rounds are left: a last part of a round plays that part of them.
pub(super) fn share_of<T>(statements: &[T], left: f64) -> &[T] {
    &statements[..(statements.len() as f64 * left.clamp(0.0, 1.0)).round() as usize]
}

fn loop_body(statement: &Stmt) -> &[Stmt] {
    match &statement.kind {
        StmtKind::Repeat { body, .. }
        | StmtKind::For { body, .. }
        | StmtKind::Forever(body)
        | StmtKind::While { body, .. }
        | StmtKind::Until { body, .. } => body,
        _ => &[],
    }
}
