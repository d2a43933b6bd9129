//! Any rate to the mix's, with no delay and no change of length.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler as _, SincInterpolationParameters, SincInterpolationType, WindowFunction};

use crate::decode::Sink;
use crate::fault::{Fault, Stop};
use crate::{Frame, RATE};

const CHUNK: usize = 1024;

pub struct Resampler {
    pub rate: u32,
    to: u32,
    /// `None` if the rates are equal.
    inner: Option<Async<f32>>,
    waiting: Vec<Frame>,
    output: Vec<Frame>,
    delay: usize,
    taken: u64,
    given: u64,
}

impl Resampler {
    pub fn new(rate: u32) -> Result<Self, Fault> {
        Self::between(rate, RATE)
    }

    pub fn between(rate: u32, to: u32) -> Result<Self, Fault> {
        let ratio = f64::from(to) / f64::from(rate);
        let mut filter =
            SincInterpolationParameters::new(128 * rate.div_ceil(to) as usize, WindowFunction::BlackmanHarris2);
        (filter.interpolation, filter.oversampling_factor) = (SincInterpolationType::Linear, 256);
        let inner = (rate != to).then(|| Async::new_sinc(ratio, 1.0, &filter, CHUNK, 2, FixedAsync::Input));
        let inner = inner.transpose().map_err(|_| Fault::Damaged)?;
        let (delay, most) = inner.as_ref().map_or((0, 0), |inner| (inner.output_delay(), inner.output_frames_max()));
        Ok(Self { rate, to, inner, waiting: Vec::new(), output: vec![[0.0; 2]; most], delay, taken: 0, given: 0 })
    }

    pub fn push(&mut self, frames: &[Frame], sink: Sink<'_>) -> Result<(), Stop> {
        if self.inner.is_none() {
            return sink(frames);
        }
        self.taken += frames.len() as u64;
        self.waiting.extend_from_slice(frames);
        while self.waiting.len() >= CHUNK {
            self.turn(sink)?;
        }
        Ok(())
    }

    pub fn finish(mut self, sink: Sink<'_>) -> Result<(), Stop> {
        while self.given < self.due() {
            self.waiting.resize(CHUNK, [0.0; 2]);
            self.turn(sink)?;
        }
        Ok(())
    }

    fn due(&self) -> u64 {
        self.taken * u64::from(self.to) / u64::from(self.rate)
    }

    fn turn(&mut self, sink: Sink<'_>) -> Result<(), Stop> {
        let (owed, room) = ((self.due() - self.given) as usize, self.output.len());
        let input = InterleavedSlice::new(self.waiting.as_flattened(), 2, CHUNK).expect("a chunk is waiting");
        let mut output = InterleavedSlice::new_mut(self.output.as_flattened_mut(), 2, room).expect("it is that long");
        let inner = self.inner.as_mut().expect("nothing waits at the mix's own rate");
        let (_, made) = inner.process_into_buffer(&input, &mut output, None).expect("both have the sizes it asks for");
        self.waiting.drain(..CHUNK);
        let skipped = self.delay.min(made);
        let count = (made - skipped).min(owed);
        self.delay -= skipped;
        self.given += count as u64;
        sink(&self.output[skipped..skipped + count])
    }
}
