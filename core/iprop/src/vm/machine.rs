//! One run: its state, its outer loop, calls and the random stream.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use super::code::{Action, MOST_OPERANDS, Register, Routine, Step};
use super::dispatch::{self, Exit, Stretch};
use super::drawing::Scope;
use super::frames::{Frame, Frames, Values};
use super::handles::Handle;
use super::parts::Composition;
use super::watcher::Watcher;
use super::word::Word;
use super::{Invocation, Rendering, RunError, Trap};
use crate::budget::{Budget, Stop};
use crate::kernel::random::{Stream, check_bounds};
use crate::retained::Retained;
use crate::surface::Canvas;
use crate::{Asset, Distribution, Fault, Instr, Module, Program, Type, Value, Vec2, limits};

/// The most fuel that the inner loop burns between two looks at the cancel flag. It exceeds any one op's cost.
const ALLOWANCE: u64 = 1 << 16;

/// Draws the program. Setting `cancel` stops it soon after.
pub fn run(program: &Program, invocation: &Invocation, cancel: &AtomicBool) -> Result<Rendering, RunError> {
    let mut machine = Machine::new(program, invocation, cancel)?;
    machine.run(&mut ())?;
    Ok(machine.into_rendering())
}

fn inputs(root: &Asset, invocation: &Invocation) -> Result<Vec<Word>, String> {
    let mut words: Vec<Word> = root.inputs.iter().map(|input| input.default.into()).collect();
    for (name, value) in &invocation.inputs {
        let index = root.inputs.iter().position(|input| input.name == *name);
        let index = index.ok_or_else(|| format!("this asset has no input `{name}`"))?;
        let expected = root.inputs[index].default.ty();
        if value.ty() != expected {
            return Err(format!("the input `{name}` takes {expected}, not {}", value.ty()));
        }
        words[index] = (*value).into();
    }
    Ok(words)
}

fn root_canvas(root: &Asset, invocation: &Invocation) -> Result<Canvas, String> {
    let (width, height) = invocation.size.unwrap_or((root.width, root.height));
    if width.min(height) == 0 || width.max(height) > limits::CANVAS_SIDE {
        return Err(format!("{width}x{height} is no canvas size: each side is from 1 to {}", limits::CANVAS_SIDE));
    }
    if u64::from(width) * u64::from(height) > limits::CANVAS_PIXELS {
        return Err(format!("{width}x{height} is over the limit of {} megapixels", limits::CANVAS_PIXELS / 1_000_000));
    }
    Ok(Canvas::root(width, height, Vec2::new(width as f32 / root.width as f32, height as f32 / root.height as f32)))
}

pub struct Machine<'a> {
    pub module: &'a Module,
    routines: &'a [Routine],
    pub frames: Frames<'a>,
    pub budget: Budget<'a>,
    pub stream: Stream,
    saved_streams: Vec<Stream>,
    /// What is being drawn on. The canvases under it wait in the scopes and the part calls.
    pub canvas: Canvas,
    pub scopes: Vec<Scope>,
    pub composition: Composition,
    /// The pooled constants that have been paid for.
    pub retained: Retained,
    /// The cost of the op that the fuel did not reach to, if the run ended so.
    starved: Option<usize>,
}

/// What a step works on.
pub struct Operands {
    pub registers: [Register; MOST_OPERANDS],
    /// The contents of those registers, which mean something only for scalars.
    pub words: [Word; MOST_OPERANDS],
    pub result: Register,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, invocation: &Invocation, cancel: &'a AtomicBool) -> Result<Machine<'a>, RunError> {
        let module = program.module();
        Ok(Machine {
            module,
            routines: &program.routines,
            frames: Frames::new(program, &inputs(&module.root, invocation).map_err(RunError::Invocation)?),
            budget: Budget::new(invocation.fuel.unwrap_or(module.fuel.min(limits::DECLARED_FUEL)), cancel),
            stream: Stream(invocation.seed),
            saved_streams: Vec::new(),
            canvas: root_canvas(&module.root, invocation).map_err(RunError::Invocation)?,
            scopes: Vec::new(),
            composition: Composition::new(module),
            retained: Retained::default(),
            starved: None,
        })
    }

    /// Goes on until the root's `draw` returns or the watcher has seen enough.
    pub fn run(&mut self, watcher: &mut impl Watcher) -> Result<(), RunError> {
        self.execute(watcher).map_err(|stop| match stop {
            Stop::Cancelled => RunError::Cancelled,
            Stop::Fault(fault) => {
                let mut stack = self.frames.locations();
                stack[0].instruction -= self.starved.map_or(0, |cost| cost - self.unpaid_before_trap() - 1);
                RunError::Trap(Trap { fault, stack })
            }
        })
    }

    /// How many instructions ran before the fuel did, with no op to pay for them.
    pub fn unpaid_before_trap(&self) -> usize {
        self.starved.map_or(0, |_| self.budget.fuel_left() as usize)
    }

    pub fn into_rendering(self) -> Rendering {
        Rendering {
            image: self.canvas.into_image(),
            outputs: self.composition.into_outputs(),
            fuel_used: self.budget.fuel_used(),
            stream: self.stream.0,
        }
    }

    fn execute(&mut self, watcher: &mut impl Watcher) -> Result<(), Stop> {
        self.budget.keep(64 * self.module.exports.len() as u64)?;
        loop {
            self.budget.check_cancel()?;
            let exit = self.stretch(watcher)?;
            let Frame { routine, op, .. } = self.frames.top;
            match exit {
                Exit::Step { index, result } => {
                    if self.watch_step(&routine.steps[index as usize], result, watcher)?.is_break() {
                        return Ok(());
                    }
                }
                Exit::Unpaid => {
                    let cost = routine.ops[op].cost();
                    if u64::from(cost) > self.budget.fuel_left() {
                        self.starved = Some(cost.into());
                        self.budget.burn(cost.into())?;
                    }
                }
                Exit::Fault(fault) => return Err(fault.into()),
            }
        }
    }

    /// Runs the inner loop as far as it can go, and leaves the top frame where it stopped.
    #[inline]
    fn stretch(&mut self, watcher: &mut impl Watcher) -> Result<Exit, Fault> {
        let allowance = self.budget.fuel_left().min(ALLOWANCE);
        let Frame { routine, function, op, .. } = self.frames.top;
        let mut stretch = Stretch {
            routines: self.routines,
            routine,
            may_call: self.frames.may_call(),
            words: self.frames.words(),
            allowance,
            canvas: &mut self.canvas,
            call: None,
        };
        let (exit, op) = dispatch::run(&mut stretch, function, op, watcher);
        let left = stretch.allowance;
        if let Some(call) = stretch.call {
            self.frames.top.op = call.op;
            self.frames.adopt(call.callee.into(), call.result);
            self.begin_frame(false);
        }
        self.frames.top.op = op;
        self.budget.burn(allowance - left).map(|()| exit)
    }

    #[inline]
    fn watch_step(
        &mut self,
        step: &Step,
        result: Register,
        watcher: &mut impl Watcher,
    ) -> Result<ControlFlow<()>, Stop> {
        let (mut place, fuel) = ((self.frames.top.function, self.frames.top.op), self.budget.fuel_left());
        if step.action.paints() {
            watcher.begin_stroke(&self.frames);
        }
        let outcome = self.step(step, result);
        if let Action::Do(Instr::Return) = step.action {
            watcher.returned(self.frames.depth());
            // What it costs to lay a part on its caller goes to the call.
            let has_moved_on = matches!(outcome, Ok(ControlFlow::Continue(())));
            place = (self.frames.top.function, self.frames.top.op - usize::from(has_moved_on));
        }
        watcher.worked(place.0, place.1, fuel - self.budget.fuel_left());
        let flow = outcome?;
        if let Action::Do(Instr::RngInt | Instr::RngIntWith | Instr::RngFloat | Instr::RngFloatWith) = step.action {
            watcher.gave(place.0, place.1, || self.frames.row(result, 1)[0]);
        }
        Ok(if step.action.paints() { watcher.end_stroke() } else { flow })
    }

    /// Does the step, and moves on to the op that follows it. Breaks when the root's `draw` returns.
    #[inline]
    fn step(&mut self, step: &Step, result: Register) -> Result<ControlFlow<()>, Stop> {
        let registers @ [first, second, ..] = step.operands;
        let words = dispatch::gather(self.frames.registers(), &registers);
        match step.action {
            Action::Do(Instr::Pixel) => self.canvas.pixel(words[0].get(), words[1].get(), words[2].get()),
            Action::Do(Instr::Call(function)) => {
                self.call(function, registers, result, false)?;
                return Ok(ControlFlow::Continue(()));
            }
            Action::Do(Instr::PartDraw(part, transform)) => {
                self.enter_part(part, transform, registers)?;
                return Ok(ControlFlow::Continue(()));
            }
            Action::Do(Instr::Return) => {
                self.close_scopes(self.scopes.len() - self.frames.top.outer_scopes);
                self.saved_streams.truncate(self.frames.top.outer_streams);
                let Some(callee) = self.frames.finish(registers) else { return Ok(ControlFlow::Break(())) };
                if callee.is_part {
                    self.leave_part()?;
                }
            }
            Action::Do(instr) => self.perform(instr, &Operands { registers, words, result })?,
            Action::Leave { scopes } => {
                self.frames.release(first..second);
                self.close_scopes(scopes);
            }
        }
        self.budget.burn(self.canvas.take_clip_fuel())?;
        self.frames.top.op += 1;
        Ok(ControlFlow::Continue(()))
    }

    pub fn call(&mut self, function: u16, arguments: Values, result: Register, is_part: bool) -> Result<(), Fault> {
        self.frames.call(function.into(), arguments, result)?;
        self.begin_frame(is_part);
        Ok(())
    }

    fn begin_frame(&mut self, is_part: bool) {
        let frame = &mut self.frames.top;
        (frame.outer_scopes, frame.outer_streams) = (self.scopes.len(), self.saved_streams.len());
        frame.is_part = is_part;
    }

    /// The instructions that move handles or use the stream; it passes the rest on.
    #[inline(never)]
    fn perform(&mut self, instr: Instr, operands: &Operands) -> Result<(), Stop> {
        let &Operands { registers: [first, _, third, ..], words: [a, b, ..], result } = operands;
        match instr {
            Instr::LocalGet(local) => self.copy_handle(local, result),
            Instr::LocalTee(local) => self.copy_handle(first, local),
            Instr::LocalSet(local) => *self.frames.handle(local) = self.frames.take_handle(first),
            Instr::Dup => self.copy_handle(first, first + 1),
            Instr::Drop => *self.frames.handle(first) = Handle::Empty,

            Instr::StreamPush => {
                if self.saved_streams.len() == limits::RECORDS {
                    return Err(Fault::Records.into());
                }
                self.saved_streams.push(std::mem::replace(&mut self.stream, Stream(a.get())));
            }
            Instr::StreamPop => {
                let is_own = self.saved_streams.len() > self.frames.top.outer_streams;
                self.stream = self.saved_streams.pop_if(|_| is_own).ok_or(Fault::StreamUnderflow)?;
            }
            Instr::StreamState => self.frames.set(result, self.stream.0),
            Instr::RngUnit => self.frames.set(result, self.stream.unit()),
            Instr::RngIndex => self.frames.set(result, self.stream.index(a.get())),
            Instr::RngRange => {
                let (from, to): (f32, f32) = (a.get(), b.get());
                self.frames.set(result, from + (to - from) * self.stream.unit());
            }
            Instr::RngInt | Instr::RngIntWith => {
                let shape = (instr == Instr::RngIntWith).then(|| self.take_distribution(third)).transpose()?;
                check_bounds(a.get::<i32>().into(), b.get::<i32>().into())?;
                self.frames.set(result, self.stream.int(a.get(), b.get(), shape.as_ref(), &mut self.budget)?);
            }
            Instr::RngFloat | Instr::RngFloatWith => {
                let shape = (instr == Instr::RngFloatWith).then(|| self.take_distribution(third)).transpose()?;
                check_bounds(a.get::<f32>().into(), b.get::<f32>().into())?;
                self.frames.set(result, self.stream.float(a.get(), b.get(), shape.as_ref(), &mut self.budget)?);
            }
            _ => return self.perform_drawing(instr, operands),
        }
        Ok(())
    }

    fn copy_handle(&mut self, from: Register, to: Register) {
        *self.frames.handle(to) = self.frames.handle(from).clone();
    }

    fn take_distribution(&mut self, register: Register) -> Result<Distribution, Fault> {
        match self.frames.take_value(register, Type::Distribution) {
            Value::Distribution(distribution) => Ok(distribution),
            _ => Err(Fault::UnassignedDistribution),
        }
    }
}
