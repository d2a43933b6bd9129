//! Runs one form over the tokens of a line, by backtracking. The same run parses a line, reads
//! past its faults, and tells what could be written at any point of it.

use rustc_hash::FxHashSet;

use super::Role;
use super::grammar::{Form, Instruction, Literal, Op};
use super::names::Names;
use super::repair::Gap;
use super::shape::Shape;
use super::token::Tokens;

/// Some tokens, and the instruction that took them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// None for stray words, which nothing takes.
    pub instruction: Option<&'static Instruction>,
    pub literal: Option<&'static Literal>,
    pub from: usize,
    pub to: usize,
    /// They are not what the instruction asks for.
    pub wrong: bool,
}

pub(crate) enum Outcome {
    Fits(Vec<Step>),
    /// The line is of this form, and goes wrong at that token.
    Stuck(usize),
    Foreign,
}

/// Something that the form would take at a token.
#[derive(Clone, Debug)]
pub(crate) struct Expected {
    pub form: &'static Form,
    /// Its index in the form's program.
    pub instruction: usize,
    pub at: usize,
    /// The marks that must be written before it, as `· >`.
    pub lead: Vec<&'static str>,
    /// How the line was read up to there.
    pub steps: Vec<Step>,
    pub committed: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Matcher<'a> {
    pub tokens: &'a Tokens<'a>,
    pub names: &'a Names<'a>,
    /// The token at which the form starts.
    pub start: usize,
    /// The faults to read past, in order.
    pub gaps: &'a [Gap],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    instruction: usize,
    at: usize,
    gaps_passed: usize,
    committed: bool,
    /// The first of the marks that are supposed, not written.
    supposed: Option<usize>,
}

struct Thread {
    state: State,
    /// How many steps it shares with the thread that it forked from, and its own next one.
    shared: usize,
    step: Option<Step>,
}

struct Run<'a> {
    matcher: Matcher<'a>,
    form: &'static Form,
    pending: Vec<Thread>,
    steps: Vec<Step>,
    seen: FxHashSet<State>,
    furthest: Option<usize>,
    /// From this token on, note what is expected.
    watch: Option<usize>,
    expected: Vec<Expected>,
}

impl Expected {
    pub fn instruction(&self) -> &'static Instruction {
        &self.form.program[self.instruction]
    }

    pub fn op(&self) -> &'static Op {
        &self.instruction().op
    }
}

impl Step {
    pub fn role(&self) -> Role {
        match self.instruction.map(|instruction| &instruction.op) {
            Some(Op::Keyword(_)) => Role::Keyword,
            Some(Op::Words(choice)) => Role::Word(&choice.vocabulary.name),
            Some(Op::Mark(_)) => Role::Mark,
            Some(Op::Slot(role, _)) => *role,
            _ => Role::Error,
        }
    }
}

impl<'a> Matcher<'a> {
    pub fn run(self, form: &'static Form) -> Outcome {
        let mut run = Run::new(self, form, None);
        if run.search() { Outcome::Fits(run.steps) } else { run.furthest.map_or(Outcome::Foreign, Outcome::Stuck) }
    }

    /// Everything that the form would take at each token from `watch` on, by every reading.
    pub fn expected(self, form: &'static Form, watch: usize) -> Vec<Expected> {
        let mut run = Run::new(self, form, Some(watch));
        run.search();
        run.expected
    }
}

impl<'a> Run<'a> {
    fn new(matcher: Matcher<'a>, form: &'static Form, watch: Option<usize>) -> Self {
        let (pending, steps, expected) = (Vec::new(), Vec::new(), Vec::new());
        Self { matcher, form, pending, steps, seen: FxHashSet::default(), furthest: None, watch, expected }
    }

    fn search(&mut self) -> bool {
        let first = State { instruction: 0, at: self.matcher.start, gaps_passed: 0, committed: false, supposed: None };
        if self.follow(first) {
            return true;
        }
        while let Some(thread) = self.pending.pop() {
            self.steps.truncate(thread.shared);
            self.steps.extend(thread.step);
            if self.follow(thread.state) {
                return true;
            }
        }
        false
    }

    /// Goes on until the thread takes something, fails or finishes, and says whether it finished.
    fn follow(&mut self, mut state: State) -> bool {
        let tokens = self.matcher.tokens;
        loop {
            let next = state.instruction + 1;
            state.instruction = match &self.form.program[state.instruction].op {
                Op::Jump(target) => *target,
                Op::Split(other) => {
                    if state.at > self.matcher.start && !self.seen.insert(state) {
                        return false;
                    }
                    self.fork(State { instruction: *other, ..state }, None);
                    next
                }
                Op::Commit => {
                    state.committed = true;
                    next
                }
                // Whoever is still typing has not got to the colon.
                Op::ColonAhead
                    if self.watch.is_some() || tokens.find(state.at, |at| tokens.key(at) == ":") < tokens.len() =>
                {
                    next
                }
                Op::Unless(choice) if choice.fitting(tokens, state.at).is_empty() => next,
                Op::ColonAhead | Op::Unless(_) => return false,
                _ => return self.take(state),
            };
        }
    }

    fn take(&mut self, state: State) -> bool {
        let Matcher { tokens, names, gaps, .. } = self.matcher;
        let (at, instruction) = (state.at, &self.form.program[state.instruction]);
        if let Some(gap) = gaps.get(state.gaps_passed).filter(|gap| gap.from == at && state.committed) {
            self.pass(gap, state);
            return false;
        }
        if state.committed && (!instruction.quiet || matches!(instruction.op, Op::End)) {
            self.furthest = self.furthest.max(Some(at));
        }
        if self.watch.is_some_and(|watch| at >= watch) {
            self.note(state);
        }
        match &instruction.op {
            _ if state.supposed.is_some() => {}
            Op::End => return at == tokens.len() && self.watch.is_none(),
            Op::Done => return self.watch.is_none(),
            Op::Keyword(literal) => {
                if let Some(end) = literal.fits(tokens, at) {
                    self.advance(state, end, Some(literal));
                }
            }
            Op::Words(choice) => {
                for (literal, end) in choice.fitting(tokens, at).into_iter().rev() {
                    self.advance(state, end, Some(literal));
                }
            }
            Op::Mark(mark) if tokens.key(at) == *mark || is_short_rule(mark, tokens, at) => {
                self.advance(state, at + 1, None);
            }
            Op::Slot(_, shape) => {
                for end in shape.ends(tokens, at, names).into_iter().rev() {
                    self.advance(state, end, None);
                }
            }
            _ => {}
        }
        false
    }

    fn advance(&mut self, state: State, to: usize, literal: Option<&'static Literal>) {
        let Matcher { tokens, names, start, .. } = self.matcher;
        if let [subject] = self.steps[..]
            && matches!(subject.instruction.map(|instruction| &instruction.op), Some(Op::Slot(_, Shape::Name)))
            && !names.could_be_subject(tokens, start, subject.to)
        {
            return;
        }
        let instruction = Some(&self.form.program[state.instruction]);
        let step = Step { instruction, literal, from: state.at, to, wrong: false };
        self.fork(State { instruction: state.instruction + 1, at: to, ..state }, Some(step));
    }

    fn pass(&mut self, gap: &Gap, state: State) {
        let instruction = &self.form.program[state.instruction];
        let past = State { at: gap.to, gaps_passed: state.gaps_passed + 1, ..state };
        let step = Step { instruction: None, literal: None, from: gap.from, to: gap.to, wrong: true };
        if gap.is_stray() {
            self.fork(past, Some(step));
        } else if gap.stands_for(instruction, self.matcher.tokens) {
            let step = Step { instruction: Some(instruction), ..step };
            self.fork(State { instruction: state.instruction + 1, ..past }, Some(step));
        }
    }

    /// Past a mark that is not there, it also notes what would follow it.
    fn note(&mut self, state: State) {
        let program = &self.form.program;
        let mark = |index: usize| match program[index].op {
            Op::Mark(mark) => Some(mark),
            _ => None,
        };
        let lead: Vec<_> = state.supposed.map(|first| (first..).map_while(mark).collect()).unwrap_or_default();
        if let Some(own) = mark(state.instruction).filter(|_| !program[state.instruction].quiet) {
            let first = state.supposed.unwrap_or(state.instruction);
            let is_next = state.instruction >= first && (first..state.instruction).all(|index| mark(index).is_some());
            if is_next && self.matcher.tokens.key(state.at) != own {
                self.fork(State { instruction: state.instruction + 1, supposed: Some(first), ..state }, None);
            }
        }
        let State { instruction, at, committed, .. } = state;
        self.expected.push(Expected { form: self.form, instruction, at, lead, steps: self.steps.clone(), committed });
    }

    fn fork(&mut self, state: State, step: Option<Step>) {
        self.pending.push(Thread { state, shared: self.steps.len(), step });
    }
}

/// The rule that closes a head may be a single `=` or `-`.
fn is_short_rule(mark: &str, tokens: &Tokens<'_>, at: usize) -> bool {
    matches!((mark, tokens.key(at)), ("==", "=") | ("--", "-")) && at > 0 && at + 1 == tokens.len()
}
