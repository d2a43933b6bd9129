//! Keeping the cues and the ledger as a run goes.

use retablo_base::TextRange;

use super::Run;
use super::context::Context;
use super::task::TaskId;
use crate::program::Value;
use crate::sim::Cue;
use crate::sim::ledger::{Deeds, Passage, Touch};

impl Run<'_, '_> {
    /// With no context, it is a scene's own.
    pub(super) fn begin_cue(&mut self, context: Option<&Context>, range: TextRange) -> usize {
        let (character, track) = (context.map(|context| context.actor), context.and_then(|context| context.lane));
        self.log.cues.push(Cue { character, track, range, start: self.now, end: f64::INFINITY });
        self.log.ledger.deeds.push(Deeds { caller: context.and_then(|context| context.cue), ..Deeds::default() });
        self.log.cues.len() - 1
    }

    pub(super) fn end_cue(&mut self, cue: Option<usize>) {
        if let Some(cue) = cue {
            self.log.cues[cue].end = self.now;
        }
    }

    pub(super) fn deeds(&mut self, context: &Context) -> Option<&mut Deeds> {
        context.cue.map(|cue| &mut self.log.ledger.deeds[cue])
    }

    pub(super) fn note_touch(&mut self, context: &Context, touch: Touch) {
        if let Some(deeds) = self.deeds(context) {
            deeds.touch(touch);
        }
    }

    /// Notes that the block under `header` plays for as long as a task's top frame does.
    pub(super) fn begin_passage(&mut self, id: TaskId, header: TextRange) {
        let task = &mut self.tasks[id];
        if task.context.call_site.is_none() {
            let (passages, character) = (&mut self.log.ledger.passages, Some(task.context.actor));
            task.passages.push((task.frames.len() - 1, passages.len()));
            passages.push(Passage { range: header, character, start: self.now, end: f64::INFINITY, rounds: None });
        }
    }

    /// The passage of a task's top frame.
    pub(super) fn passage(&mut self, id: TaskId) -> Option<&mut Passage> {
        let task = &self.tasks[id];
        let &(_, index) = task.passages.last().filter(|&&(frame, _)| frame + 1 == task.frames.len())?;
        Some(&mut self.log.ledger.passages[index])
    }

    /// Ends those whose frame has gone.
    pub(super) fn end_passages(&mut self, id: TaskId) {
        let task = &mut self.tasks[id];
        while let Some(&(_, index)) = task.passages.last().filter(|&&(frame, _)| frame >= task.frames.len()) {
            self.log.ledger.passages[index].end = self.now;
            task.passages.pop();
        }
    }

    pub(super) fn count_round(&mut self, id: TaskId, rounds: usize) {
        let now = self.now;
        if let Some(passage) = self.passage(id) {
            passage.rounds = Some((rounds, now));
        }
    }

    /// Notes a statement that takes no time, and the value that it assigns.
    pub(super) fn note_instant(&mut self, context: &Context, range: TextRange, value: Option<&Value>) {
        if context.call_site.is_some() {
            return;
        }
        let (ledger, character) = (&mut self.log.ledger, Some(context.actor));
        ledger.passages.push(Passage { range, character, start: self.now, end: self.now, rounds: None });
        if let Some(value) = value {
            ledger.values.entry(range).or_insert_with(|| [value.clone(), value.clone()])[1] = value.clone();
        }
    }

    pub(super) fn note_test(&mut self, context: &Context, header: TextRange) {
        if context.call_site.is_none() {
            self.log.ledger.tested.insert(header);
        }
    }
}
