//! What can be told of a run as it goes. The machine is compiled anew for each watcher, so a plain run pays nothing.

use std::ops::ControlFlow;

use super::frames::Frames;
use super::word::Word;

pub trait Watcher {
    /// Whether it needs to be told nothing, so that the inner loop may take its shortcuts.
    const IS_BLIND: bool = false;

    /// An op paid for its instructions.
    #[inline(always)]
    fn paid(&mut self, _function: usize, _op: usize) {}

    /// An op burnt more, for the pixels or the elements that it went through.
    #[inline(always)]
    fn worked(&mut self, _function: usize, _op: usize, _fuel: u64) {}

    /// A kernel or a random draw gave a result.
    #[inline(always)]
    fn gave(&mut self, _function: usize, _op: usize, _result: impl FnOnce() -> Word) {}

    /// A call ended, and `depth` others are still open.
    #[inline(always)]
    fn returned(&mut self, _depth: usize) {}

    /// The top frame is about to paint.
    #[inline(always)]
    fn begin_stroke(&mut self, _: &Frames) {}

    /// It has painted. A break ends the run there.
    #[inline(always)]
    fn end_stroke(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// Nobody.
impl Watcher for () {
    const IS_BLIND: bool = true;
}
