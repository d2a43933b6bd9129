//! The call stack, and the registers and handles of each call (§8.2).

use std::mem;

use smallvec::SmallVec;

use super::code::{MOST_OPERANDS, Register, Routine};
use super::dispatch::{Registers, WINDOW};
use super::handles::{Handle, Handles};
use super::word::{Bits, Word};
use crate::surface::View;
use crate::{Fault, Location, Program, Type, Value, limits};

/// The registers of a call's arguments or results, as in [`super::code::Step::operands`].
pub type Values = [Register; MOST_OPERANDS];

/// Values on their way from one frame to another.
type Row = SmallVec<[(Word, Handle); 4]>;

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub routine: &'a Routine,
    pub function: usize,
    /// The op being run, or the call being waited for.
    pub op: usize,
    /// The caller's register for the first result.
    result: Register,
    first_word: usize,
    first_handle: usize,
    /// How many scopes and saved streams belong to the callers.
    pub outer_scopes: usize,
    pub outer_streams: usize,
    pub is_part: bool,
    /// The only part whose outputs it may read.
    pub last_part: Option<u16>,
}

pub struct Frames<'a> {
    program: &'a Program,
    pub top: Frame<'a>,
    callers: Vec<Frame<'a>>,
    words: Vec<Word>,
    handles: Handles,
}

impl<'a> Frame<'a> {
    fn new(program: &'a Program, function: usize) -> Frame<'a> {
        Frame {
            routine: &program.routines[function],
            function,
            op: 0,
            result: 0,
            first_word: 0,
            first_handle: 0,
            outer_scopes: 0,
            outer_streams: 0,
            is_part: false,
            last_part: None,
        }
    }

    fn location(&self) -> Location {
        Location { function: self.function, instruction: self.routine.origins[self.op] as usize }
    }
}

impl<'a> Frames<'a> {
    /// The root's `draw`, about to start.
    pub fn new(program: &'a Program, inputs: &[Word]) -> Frames<'a> {
        let (top, words) = (Frame::new(program, 0), vec![Word::default(); WINDOW + WINDOW / 16]);
        let mut frames = Frames { program, top, callers: Vec::new(), words, handles: Handles::default() };
        frames.make_room();
        frames.clear_top();
        frames.words[..inputs.len()].copy_from_slice(inputs);
        frames
    }

    /// The top frame has a whole window after its registers, for a call that the inner loop makes.
    fn make_room(&mut self) {
        let Frame { routine, first_word, .. } = self.top;
        let end = first_word + routine.registers() + WINDOW;
        if self.words.len() < end {
            self.words.resize(end, Word::default());
        }
    }

    fn clear_top(&mut self) {
        let Frame { routine, first_word, .. } = self.top;
        self.words[first_word..][..routine.registers()].copy_from_slice(&routine.fresh);
    }

    /// Whether one more call fits.
    pub fn may_call(&self) -> bool {
        self.callers.len() + 1 < limits::CALL_DEPTH
    }

    /// Starts a function.
    pub fn call(&mut self, function: usize, arguments: Values, result: Register) -> Result<(), Fault> {
        if !self.may_call() {
            return Err(Fault::CallDepth);
        }
        let caller = self.top;
        let arguments = self.take_all(&caller, arguments, self.program.routines[function].params);
        self.adopt(function, result);
        self.clear_top();
        self.put_row(0, arguments);
        Ok(())
    }

    /// Makes the frame of a function whose registers may be in use already.
    pub fn adopt(&mut self, function: usize, result: Register) {
        let first_word = self.top.first_word + self.top.routine.registers();
        let first_handle = self.top.first_handle + self.top.routine.handles;
        let callee = Frame { result, first_word, first_handle, ..Frame::new(self.program, function) };
        self.callers.push(mem::replace(&mut self.top, callee));
        self.make_room();
    }

    /// Ends a function. Gives its frame, unless it is the root's.
    pub fn finish(&mut self, results: Values) -> Option<Frame<'a>> {
        let callee = mem::replace(&mut self.top, self.callers.pop()?);
        let results = self.take_all(&callee, results, callee.routine.results);
        self.handles.release_from(callee.first_handle);
        self.put_row(callee.result, results);
        Some(callee)
    }

    fn take_all(&mut self, frame: &Frame, registers: Values, count: usize) -> Row {
        let take = |nth: usize| {
            let from = if count > MOST_OPERANDS { usize::from(registers[0]) + nth } else { registers[nth].into() };
            let handle = (from < frame.routine.handles).then(|| self.handles.take(frame.first_handle + from));
            (self.words[frame.first_word + from], handle.unwrap_or_default())
        };
        (0..count).map(take).collect()
    }

    fn put_row(&mut self, first: Register, row: Row) {
        for (register, (word, handle)) in (first..).zip(row) {
            self.words[self.top.first_word + usize::from(register)] = word;
            if self.top.routine.handles > 0 {
                *self.handle(register) = handle;
            }
        }
    }

    /// How many calls are open.
    pub fn depth(&self) -> usize {
        self.callers.len()
    }

    /// Where a frame is. The root's is at depth 0.
    pub fn location(&self, depth: usize) -> Location {
        self.callers.get(depth).unwrap_or(&self.top).location()
    }

    /// Innermost first.
    pub fn locations(&self) -> Vec<Location> {
        [&self.top].into_iter().chain(self.callers.iter().rev()).map(Frame::location).collect()
    }

    #[inline]
    pub fn registers(&mut self) -> &mut Registers {
        self.words[self.top.first_word..].first_chunk_mut().expect("every frame starts a whole window")
    }

    /// From the top frame's first register on.
    pub fn words(&mut self) -> &mut [Word] {
        &mut self.words[self.top.first_word..]
    }

    pub fn row(&self, first: Register, count: usize) -> &[Word] {
        &self.words[self.top.first_word + usize::from(first)..][..count]
    }

    pub fn set(&mut self, register: Register, value: impl Bits) {
        self.words[self.top.first_word + usize::from(register)] = value.word();
    }

    pub fn handle(&mut self, register: Register) -> &mut Handle {
        self.handles.slot(self.top.first_handle + usize::from(register))
    }

    pub fn take_handle(&mut self, register: Register) -> Handle {
        self.handles.take(self.top.first_handle + usize::from(register))
    }

    /// Lets go of whatever handles these registers hold.
    pub fn release(&mut self, registers: std::ops::Range<Register>) {
        if self.top.routine.handles > 0 {
            registers.for_each(|register| drop(self.take_handle(register)));
        }
    }

    pub fn take_value(&mut self, register: Register, ty: Type) -> Value {
        if let Some(scalar) = ty.scalar() {
            return self.row(register, 1)[0].value(scalar);
        }
        match self.take_handle(register) {
            Handle::Value(value) => value,
            _ => Value::Unassigned,
        }
    }

    pub fn set_value(&mut self, register: Register, value: Value) {
        match Word::of(&value) {
            Some(word) => self.words[self.top.first_word + usize::from(register)] = word,
            None => *self.handle(register) = Handle::Value(value),
        }
    }

    pub fn take_surface(&mut self, register: Register, unassigned: Fault) -> Result<View, Fault> {
        match self.take_handle(register) {
            Handle::Surface(view) => Ok(view),
            _ => Err(unassigned),
        }
    }
}
