//! Things that play at once. Each has its own stack of frames, so no program can overflow the machine's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::context::Context;
use super::scene::Approach;
use crate::body::Floor;
use crate::program::{Beat, Stmt};
use crate::sim::curve::INSTANT;

/// Never used twice, so an old one merely names no task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TaskId(usize);

/// A task, and a place in its frames.
pub type FrameId = (TaskId, usize);

pub struct Task<'p> {
    pub frames: Vec<Frame<'p>>,
    pub context: Context,
    pub role: Role,
    /// The frame that started it.
    pub parent: Option<FrameId>,
    pub children: Vec<TaskId>,
    /// It is in a loop that nothing ends.
    pub endless: bool,
    /// The passages that are open, each with the place among the frames that it ends with.
    pub passages: Vec<(usize, usize)>,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Root,
    Call,
    /// A call that lasts its line's `over`, however long it would go on.
    TimedCall,
    /// A statement of a `together`.
    Branch,
    Track,
    When,
    /// A character's block in a scene.
    Turn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Running,
    /// Until the alarm with this number rings.
    Asleep(usize),
    /// Until a child ends or goes endless.
    Waiting,
}

#[derive(Clone, Copy)]
pub enum Frame<'p> {
    /// `next` is `None` until its tracks have started.
    Block {
        statements: &'p [Stmt],
        next: Option<usize>,
        at_once: bool,
    },
    /// `times` counts the rounds of any kind of loop.
    Loop {
        statement: &'p Stmt,
        round: usize,
        times: f64,
        tested: f64,
    },
    /// The floor to go back to.
    Floor(Option<Floor>),
    /// A line, which lasts until `end` and until its calls have ended. A `timed` one stops them instead.
    Line {
        cue: Option<usize>,
        end: f64,
        timed: bool,
    },
    /// Ends as soon as all else that happens at this moment has.
    LastCall,
    /// The beats that are left.
    Beats(&'p [Beat]),
    BeatLoop {
        beats: &'p [Beat],
        round: usize,
        times: f64,
    },
    Approach(Approach<'p>),
}

impl<'p> Frame<'p> {
    pub fn block(statements: &'p [Stmt]) -> Self {
        Self::Block { statements, next: None, at_once: false }
    }

    /// Lasts as long as the tasks that it starts.
    pub fn join() -> Self {
        Self::Line { cue: None, end: 0.0, timed: false }
    }
}

#[derive(Default)]
pub struct Tasks<'p> {
    tasks: FxHashMap<TaskId, Task<'p>>,
    /// The last is the next to play, so what a statement starts plays before what follows that statement.
    ready: Vec<TaskId>,
    /// Times by their bits, which order as the times do.
    alarms: BinaryHeap<Reverse<(u64, usize, TaskId)>>,
    issued: usize,
}

impl<'p> Tasks<'p> {
    /// Starts a child of a task's top frame. Of several, the last started plays first.
    pub fn spawn(&mut self, parent: TaskId, role: Role, frame: Frame<'p>, context: Context) -> TaskId {
        self.spawn_under(Some(self.top_frame(parent)), role, frame, context)
    }

    pub fn spawn_under(&mut self, parent: Option<FrameId>, role: Role, frame: Frame<'p>, context: Context) -> TaskId {
        let id = TaskId(self.issue());
        if let Some((parent, _)) = parent {
            self[parent].children.push(id);
        }
        let (frames, children, passages, state) = (vec![frame], Vec::new(), Vec::new(), State::Running);
        self.tasks.insert(id, Task { frames, context, role, parent, children, endless: false, passages, state });
        self.ready.push(id);
        id
    }

    /// Forgets a task that has no frames left.
    pub fn remove(&mut self, id: TaskId) {
        self.detach(id);
        self.tasks.remove(&id);
    }

    /// Its parent no longer waits for it.
    pub fn detach(&mut self, id: TaskId) {
        if let Some((parent, _)) = self[id].parent.take() {
            self[parent].children.retain(|&child| child != id);
            self.nudge(parent);
        }
    }

    pub fn top_frame(&self, id: TaskId) -> FrameId {
        (id, self[id].frames.len() - 1)
    }

    /// The children that a task's top frame started.
    pub fn of_top_frame(&self, id: TaskId) -> impl Iterator<Item = (TaskId, &Task<'p>)> {
        let top = Some(self.top_frame(id));
        self[id].children.iter().map(|&child| (child, &self[child])).filter(move |(_, child)| child.parent == top)
    }

    pub fn len(&self) -> usize {
        self.tasks.len()
    }

    pub fn is_alive(&self, id: TaskId) -> bool {
        self.tasks.contains_key(&id)
    }

    pub fn is_running(&self, id: TaskId) -> bool {
        self.tasks.get(&id).is_some_and(|task| task.state == State::Running)
    }

    pub fn next_ready(&mut self) -> Option<TaskId> {
        self.ready.pop()
    }

    pub fn sleep(&mut self, id: TaskId, until: f64) {
        let alarm = self.issue();
        self[id].state = State::Asleep(alarm);
        self.alarms.push(Reverse((until.to_bits(), alarm, id)));
    }

    pub fn wait_for_children(&mut self, id: TaskId) {
        self[id].state = State::Waiting;
    }

    /// Lets a task that waits for its children look at them again.
    pub fn nudge(&mut self, id: TaskId) {
        if self[id].state == State::Waiting {
            self.wake(id);
        }
    }

    pub fn wake(&mut self, id: TaskId) {
        self[id].state = State::Running;
        self.ready.push(id);
    }

    pub fn next_waking(&self) -> Option<f64> {
        self.alarms.peek().map(|&Reverse((time, ..))| f64::from_bits(time))
    }

    /// They play in the order in which they fell asleep.
    pub fn wake_sleepers(&mut self, now: f64) {
        let mut rung = Vec::new();
        while self.next_waking().is_some_and(|time| time <= now + INSTANT) {
            rung.extend(self.alarms.pop().map(|Reverse((_, alarm, id))| (alarm, id)));
        }
        rung.sort_unstable();
        for (alarm, id) in rung.into_iter().rev() {
            if self.tasks.get(&id).is_some_and(|task| task.state == State::Asleep(alarm)) {
                self.wake(id);
            }
        }
    }

    fn issue(&mut self) -> usize {
        self.issued += 1;
        self.issued
    }
}

impl<'p> Index<TaskId> for Tasks<'p> {
    type Output = Task<'p>;

    fn index(&self, id: TaskId) -> &Task<'p> {
        &self.tasks[&id]
    }
}

impl IndexMut<TaskId> for Tasks<'_> {
    fn index_mut(&mut self, id: TaskId) -> &mut Self::Output {
        self.tasks.get_mut(&id).expect("the task is alive")
    }
}
