//! The frames of an export, drawn on all cores and taken in order.

use std::sync::mpsc;
use std::thread;

use retablo_base::{Cancel, Cancelled, FrameRequest, Lens, Picture, Run, Size, Summary, limits};

use super::Error;
use crate::sheet::cores;

/// Large frames are drawn on fewer cores, so that those under way hold no more pixels than this.
const PIXELS_AT_ONCE: u64 = 64_000_000;

/// The first `seconds` of a run. Past its end, its last frame is held.
#[derive(Clone, Copy)]
pub struct Reel<'a> {
    pub run: &'a dyn Run,
    pub lens: Lens,
    pub size: Size,
    pub fps: f64,
    pub seconds: f64,
}

/// Whoever waits for an export.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    pub cancel: &'a Cancel,
    /// Told how many frames are done, and of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Reel<'_> {
    /// Enough to cover its seconds, and at least one.
    pub fn frames(&self) -> usize {
        ((self.seconds * self.fps - 1e-6).ceil() as usize).max(1)
    }

    pub(super) fn check(&self, format: &str, longest_side: u32, most_frames: usize) -> Result<(), Error> {
        let (Size { width, height }, frames) = (self.size, self.frames());
        if width.max(height) > longest_side {
            let reason = format!("{width}x{height} is over the limit of {longest_side} pixels a side for {format}");
            return Err(Error::Failed(reason));
        }
        if frames > most_frames {
            let (seconds, fps) = (self.seconds, self.fps);
            return Err(Error::Failed(format!(
                "{seconds:.0} s at {fps} a second is {frames} frames, over the limit of {most_frames} for {format}"
            )));
        }
        Ok(())
    }

    /// Hands each frame to `prepare` on the core that drew it, and the results to `take` in order.
    pub(super) fn play<T: Send>(
        &self,
        watch: Watch<'_>,
        prepare: impl Fn(Picture) -> T + Sync,
        take: impl FnMut(usize, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.play_moments(self.frames(), |index| index as f64 / self.fps, watch, prepare, take)
    }

    /// As [`Self::play`], for `count` moments of the caller's choice.
    pub(super) fn play_moments<T: Send>(
        &self,
        count: usize,
        moment: impl Fn(usize) -> f64 + Sync,
        watch: Watch<'_>,
        prepare: impl Fn(Picture) -> T + Sync,
        mut take: impl FnMut(usize, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let end = match self.run.summary() {
            Summary::Timed(timing) => timing.length,
            Summary::Still(_) => 0.0,
        };
        let draw = &|index: usize| -> Result<T, Cancelled> {
            watch.cancel.check()?;
            let request = FrameRequest { at: moment(index).min(end), size: self.size };
            self.run.frame_through(self.lens, request, watch.cancel).map(&prepare)
        };
        let pixels = u64::from(self.size.width) * u64::from(self.size.height);
        let workers = cores().min(count).min((PIXELS_AT_ONCE / (2 * pixels)) as usize).max(1);
        thread::scope(|scope| {
            // Workers take frames in turn, and each can be only one ahead of its reader.
            let start = |first: usize| {
                let (sender, receiver) = mpsc::sync_channel(1);
                let work = move || (first..count).step_by(workers).all(|index| sender.send(draw(index)).is_ok());
                thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, work).map(|_| receiver)
            };
            let receivers = (0..workers).map(start).collect::<Result<Vec<_>, _>>()?;
            for index in 0..count {
                // Only a worker that panicked hangs up, and the scope passes its panic on.
                take(index, receivers[index % workers].recv().unwrap_or(Err(Cancelled))?)?;
                (watch.progress)(index + 1, count);
            }
            Ok(watch.cancel.check()?)
        })
    }
}
