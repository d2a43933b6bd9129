//! Playing one line: all its clauses are read first, so one that fails leaves the body untouched.

use retablo_base::{Cancelled, TextRange};

use super::context::{Context, Outcome, Scope};
use super::joint::Until;
use super::task::{Frame, Role, TaskId};
use super::{DEPTH, Run};
use crate::program::{Call, Deed, Function, Line, Value};
use crate::sim::curve::{INSTANT, Span};
use crate::sim::figure::Figure;
use crate::sim::ledger::{Stop, Touch};
use crate::sim::perform::Move;
use crate::sim::report::Failure;

/// How long a clause takes when nothing says otherwise.
pub const USUAL_SECONDS: f64 = 0.3;

/// What a line's clauses ask, worked out.
#[derive(Default)]
pub struct Reading<'p> {
    /// The line, and the clause that is being read, as the file answers for them.
    pub line: TextRange,
    pub clause: TextRange,
    pub moves: Vec<Move>,
    pub untils: Vec<Until<'p>>,
    pub touches: Vec<Touch>,
    /// What plays as lines of its own, each in its context and with its function's header.
    pub calls: Vec<(Frame<'p>, Context, Option<TextRange>)>,
    /// How long the clauses take with no `over`, and how long they take whatever it says.
    pub seconds: f64,
    pub least: f64,
}

impl Reading<'_> {
    pub fn takes(&mut self, seconds: f64) {
        self.seconds = self.seconds.max(seconds);
    }
}

impl<'p> Run<'p, '_> {
    pub(super) fn play_line(
        &mut self,
        id: TaskId,
        context: &Context,
        range: TextRange,
        line: &'p Line,
    ) -> Result<Outcome<()>, Cancelled> {
        self.spend(line.clauses.len());
        let (reading, over) = match self.read_line(context, range, line) {
            Ok(read) => read,
            Err(failure) => return Ok(Err(failure)),
        };
        let seconds = over.unwrap_or(reading.seconds).max(reading.least) * context.pace;
        let span = Span { start: self.now, end: self.now + seconds, line: reading.line };
        if seconds > 0.0 {
            self.log.latest = reading.line;
        }
        if seconds > 0.0 || !reading.calls.is_empty() {
            self.tasks[id].context.line_before = self.now;
            // A character's next block in a scene carries on from this line.
            if context.depth == 0 && context.lane.is_none() {
                self.cast.contexts[context.actor].line_before = self.now;
            }
        }
        let cue = context.call_site.is_none().then(|| self.begin_cue(Some(context), range));
        self.push_frame(id, Frame::Line { cue, end: span.end, timed: over.is_some() });
        let cue = cue.or(context.cue);
        let context = &Context { cue, ..context.clone() };
        if let Some(deeds) = self.deeds(context) {
            deeds.calls |= !reading.calls.is_empty();
            reading.touches.into_iter().for_each(|touch| deeds.touch(touch));
        }

        for what in reading.moves {
            self.perform(context, what, span);
        }
        for until in &reading.untils {
            self.perform_until(context, until, span);
        }
        for (frame, mut context, header) in reading.calls.into_iter().rev() {
            context.cue = cue;
            if over.is_some() {
                if self.rehearsing {
                    continue;
                }
                // An endless call keeps its pace and is stopped when the time is up.
                if let Some(natural) = self.rehearse(frame, &context)?.filter(|&natural| natural > INSTANT) {
                    context.pace = seconds / natural;
                }
            }
            let call = self.tasks.spawn(id, if over.is_some() { Role::TimedCall } else { Role::Call }, frame, context);
            header.into_iter().for_each(|header| self.begin_passage(call, header));
        }
        Ok(Ok(()))
    }

    fn read_line(
        &mut self,
        context: &Context,
        range: TextRange,
        line: &'p Line,
    ) -> Outcome<(Reading<'p>, Option<f64>)> {
        let over = line.over.as_ref().map(|over| context.seconds(over)).transpose()?;
        let mut reading = Reading { line: context.line(range), ..Reading::default() };
        for clause in &line.clauses {
            reading.clause = context.clause(clause.range);
            match &clause.deed {
                Deed::Call(call) => self.read_call(context, call, &mut reading)?,
                Deed::Joint(joint) => self.read_joint(context, joint, &mut reading)?,
                Deed::Act(act) => self.read_act(context, act, &mut reading)?,
                Deed::Social(social) => self.read_social(context, social, &mut reading),
            }
        }
        Ok((reading, over))
    }

    fn read_call(&mut self, context: &Context, call: &Call, reading: &mut Reading<'p>) -> Outcome<()> {
        let Some(function) = self.program.actors[context.actor].called(call) else { return Ok(()) };
        if !function.in_library && context.depth > 0 {
            if self.runaways.contains(&function.range) {
                return Ok(());
            }
            if context.depth >= DEPTH {
                self.runaways.insert(function.range);
                return Err(Failure::TooDeep);
            }
        }
        let argument = |index: usize| call.arguments[index].as_ref().map(|argument| context.value(argument));
        let inner = call_context(context, function, (reading.line, reading.clause), argument)?;
        reading.calls.push((Frame::block(&function.body), inner, Some(function.range)));
        Ok(())
    }

    /// How long a call takes at its own pace, found by playing it on a copy of the body.
    fn rehearse(&mut self, frame: Frame<'p>, context: &Context) -> Result<Option<f64>, Cancelled> {
        let locals = Scope::new(context.locals.as_ref().clone());
        let understudy = self.cast.performers[context.actor].understudy(self.now);
        let performer = std::mem::replace(&mut self.cast.performers[context.actor], understudy);
        let mut rehearsal = Run { rehearsing: true, ..Run::new(self.program, self.cast, self.cancel, self.now) };
        let end = rehearsal.until_done(frame, Context { locals, pace: 1.0, cue: None, ..context.clone() });
        self.cast.performers[context.actor] = performer;
        self.spend(4);
        Ok(end?.map(|end| end - self.now))
    }

    pub(super) fn figure(&self, context: &Context) -> &Figure {
        &self.cast.performers[context.actor].figure
    }

    /// A part that a `when` is moving waits for it, and one that another track owns stays with that track.
    pub(super) fn perform(&mut self, context: &Context, what: Move, mut span: Span) {
        let (actor, now) = (context.actor, self.now);
        if let Move::Set(channel, _) = what {
            self.overrides.retain(|&(.., until)| until > now + INSTANT);
            let overridden = self.overrides.iter().position(|&(own, moved, _)| (own, moved) == (actor, channel));
            match overridden {
                Some(index) if context.inside_when => self.overrides[index].2 = span.end,
                None if context.inside_when => self.overrides.push((actor, channel, span.end)),
                Some(index) if self.overrides[index].2 >= span.end - INSTANT => {
                    return self.note_move(context, &what, !0);
                }
                Some(index) => span.start = self.overrides[index].2,
                None => {}
            }
        }
        let (mut claimed, mut blocked) = (0, 0);
        for claim in self.claims.iter().rev().filter(|claim| claim.actor == actor && !context.inside_when) {
            if !context.tracks.contains(&claim.track) {
                blocked |= claim.channels & !claimed;
            }
            claimed |= claim.channels;
        }
        self.note_move(context, &what, blocked);
        self.cast.performers[actor].perform(what, span, blocked);
        self.spend(self.claims.len() / 64);
    }

    fn note_move(&mut self, context: &Context, what: &Move, blocked: u128) {
        if let Move::Set(channel, _) = *what {
            let (from, is_kept) = (self.figure(context).curve(channel).value(self.now), blocked & channel.bit() != 0);
            self.note_touch(context, Touch { channel, from, said: None, stop: is_kept.then_some(Stop::Kept) });
        } else if let Some(deeds) = self.deeds(context) {
            deeds.note(what);
        }
    }
}

/// The context inside `function`. `argument` gives the value for a parameter's index, or `None` for its default.
pub(super) fn call_context(
    caller: &Context,
    function: &Function,
    site: (TextRange, TextRange),
    argument: impl Fn(usize) -> Option<Outcome<Value>>,
) -> Outcome<Context> {
    let call_site = function.in_library.then_some(site);
    let inner = Context { locals: Scope::default(), depth: caller.depth + 1, call_site, ..caller.clone() };
    for (index, parameter) in function.parameters.iter().enumerate() {
        if let Some(value) = argument(index).or_else(|| parameter.default.as_ref().map(|default| inner.value(default)))
        {
            inner.assign(&parameter.name, value?);
        }
    }
    Ok(inner)
}
