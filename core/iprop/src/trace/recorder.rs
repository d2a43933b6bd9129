//! The two ways to watch the machine: recording all of a run, and stopping one at a stroke.

use std::cell::RefCell;
use std::mem;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::marks::{Marks, NO_STROKE};
use super::{MOST_MARKS, MOST_PIXELS, MOST_SITES, MOST_STROKES, Site, Trace};
use crate::vm::{Frames, Machine, Watcher};
use crate::{Fault, Image, Invocation, Location, Program, Rendering, RunError, Trap};

/// Runs as [`crate::run`] does, and gives the record too. A trap ends the record and is no error
/// here; a run that is too large to record is refused.
pub fn trace(
    program: &Program,
    invocation: &Invocation,
    cancel: &AtomicBool,
) -> Result<(Trace, Result<Rendering, Trap>), RunError> {
    let root = &program.module().root;
    let (width, height) = invocation.size.unwrap_or((root.width, root.height));
    let mut machine = Machine::new(program, invocation, cancel)?;
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(too_large(MOST_PIXELS as usize, "pixels"));
    }
    let mut recorder = Recorder::new(program);
    machine.canvas.start_trail(recorder.marks.clone());
    let trap = match machine.run(&mut recorder) {
        Ok(()) => None,
        Err(RunError::Trap(trap)) => Some(trap),
        Err(error) => return Err(error),
    };
    recorder.marks.borrow_mut().stroke = NO_STROKE;
    machine.flatten()?;
    if let Some(refusal) = recorder.refusal() {
        return Err(refusal);
    }
    let mut fuel = recorder.fuel_by_instruction(program);
    if let Some(trap @ Trap { fault: Fault::Fuel { .. }, .. }) = &trap {
        charge_the_rest(&mut fuel, trap.stack[0], machine.budget.fuel_left(), machine.unpaid_before_trap());
    }
    let trace = Trace {
        sites: recorder.sites.into_iter().collect(),
        strokes: recorder.strokes,
        spending: spending(fuel),
        marks: mem::replace(&mut recorder.marks.borrow_mut(), Marks::new(1)),
        width,
        plane: machine.canvas.take_trail(),
    };
    Ok((trace, trap.map_or_else(|| Ok(machine.into_rendering()), Err)))
}

/// The picture just after a stroke, or at the end or the trap if there is no such stroke. Layers
/// and parts that are still open are laid over what is under them.
pub fn after_stroke(
    program: &Program,
    invocation: &Invocation,
    stroke: usize,
    cancel: &AtomicBool,
) -> Result<Image, RunError> {
    let mut machine = Machine::new(program, invocation, cancel)?;
    if let Err(RunError::Cancelled) = machine.run(&mut Countdown(stroke)) {
        return Err(RunError::Cancelled);
    }
    machine.flatten()?;
    Ok(machine.into_rendering().image)
}

/// How many strokes are still to be passed.
struct Countdown(usize);

impl Watcher for Countdown {
    fn end_stroke(&mut self) -> ControlFlow<()> {
        self.0.checked_sub(1).map_or(ControlFlow::Break(()), |left| {
            self.0 = left;
            ControlFlow::Continue(())
        })
    }
}

struct Recorder {
    marks: Rc<RefCell<Marks>>,
    sites: IndexSet<Site, FxBuildHasher>,
    strokes: Vec<u32>,
    /// The sites of the open calls, outermost first, as far as a stroke has needed them.
    calls: Vec<u32>,
    /// By function and op.
    tallies: Vec<Vec<Tally>>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// How often the op paid for its instructions.
    runs: u64,
    /// What its last instruction burnt beyond that.
    work: u64,
}

impl Recorder {
    fn new(program: &Program) -> Recorder {
        Recorder {
            marks: Rc::new(RefCell::new(Marks::new(MOST_MARKS))),
            sites: IndexSet::default(),
            strokes: Vec::new(),
            calls: Vec::new(),
            tallies: program.routines.iter().map(|routine| vec![Tally::default(); routine.ops.len()]).collect(),
        }
    }

    fn site(&mut self, location: Location) -> u32 {
        self.sites.insert_full(Site { location, caller: self.calls.last().copied() }).0 as u32
    }

    fn refusal(&self) -> Option<RunError> {
        if self.strokes.len() > MOST_STROKES {
            Some(too_large(MOST_STROKES, "strokes"))
        } else if self.sites.len() > MOST_SITES {
            Some(too_large(MOST_SITES, "paths of calls that paint"))
        } else {
            self.marks.borrow().overflowed().then(|| too_large(MOST_MARKS, "distinct writes to pixels"))
        }
    }

    /// By function and instruction. An op pays for a straight run of instructions that ends at its origin.
    fn fuel_by_instruction(&self, program: &Program) -> Vec<Vec<u64>> {
        let functions = program.module().functions.iter().zip(&program.routines).zip(&self.tallies);
        functions
            .map(|((function, routine), tallies)| {
                let mut fuel = vec![0; function.code.len() + 1];
                for ((op, &origin), tally) in routine.ops.iter().zip(&routine.origins).zip(tallies) {
                    let last = origin as usize;
                    fuel[..=last].iter_mut().rev().take(op.cost().into()).for_each(|fuel| *fuel += tally.runs);
                    fuel[last] += tally.work;
                }
                fuel
            })
            .collect()
    }
}

impl Watcher for Recorder {
    fn paid(&mut self, function: usize, op: usize) {
        self.tallies[function][op].runs += 1;
    }

    fn worked(&mut self, function: usize, op: usize, fuel: u64) {
        self.tallies[function][op].work += fuel;
    }

    fn returned(&mut self, depth: usize) {
        self.calls.truncate(depth);
    }

    fn begin_stroke(&mut self, frames: &Frames) {
        for depth in self.calls.len()..frames.depth() {
            let call = self.site(frames.location(depth));
            self.calls.push(call);
        }
        let site = self.site(frames.location(frames.depth()));
        self.marks.borrow_mut().stroke = self.strokes.len() as u32;
        self.strokes.push(site);
    }

    fn end_stroke(&mut self) -> ControlFlow<()> {
        self.marks.borrow_mut().stroke = NO_STROKE;
        if self.refusal().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Gives what the run left unburnt to the instructions that it had passed unpaid, and to the one that asked too much.
fn charge_the_rest(fuel: &mut [Vec<u64>], trap: Location, left: u64, unpaid: usize) {
    let fuel = &mut fuel[trap.function];
    fuel[trap.instruction - unpaid..trap.instruction].iter_mut().for_each(|fuel| *fuel += 1);
    fuel[trap.instruction] += left - unpaid as u64;
}

fn spending(fuel: Vec<Vec<u64>>) -> Vec<(Location, u64)> {
    let by_location = fuel.into_iter().enumerate().flat_map(|(function, fuel)| {
        fuel.into_iter().enumerate().map(move |(instruction, fuel)| (Location { function, instruction }, fuel))
    });
    by_location.filter(|&(_, fuel)| fuel > 0).collect()
}

fn too_large(limit: usize, what: &str) -> RunError {
    RunError::Invocation(format!("this drawing is too large to inspect: the limit is {limit} {what}"))
}
