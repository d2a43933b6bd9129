//! The soundtrack as a sound card takes it: in order, at the card's rate and in its channels.

use std::sync::Arc;

use retablo_base::{Cancel, Diagnostic};

use crate::fault::Stop;
use crate::resample::Resampler;
use crate::{Error, Frame, Mix, Plan, RATE, Score, frames, monitor};

const BLOCK: usize = RATE as usize;

pub struct Feed(pub Arc<Score>);

impl Feed {
    pub fn seconds(&self) -> f64 {
        self.0.seconds
    }

    /// What is known to be missing from it before any file is read.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// Reads every file, which steadies the gain, and answers with an error for each that is broken.
    pub fn settle(&self, cancel: &Cancel) -> Result<Vec<Diagnostic>, Error> {
        let mut plan = Plan::of(&self.0);
        plan.settle(cancel)?;
        if !plan.spots.iter().any(|spot| spot.is_broken) {
            return Ok(Vec::new());
        }
        Ok(Mix::load(self.0.clone(), cancel)?.diagnostics().iter().filter(|one| one.is_error()).cloned().collect())
    }

    /// Hands over interleaved samples, a second at a time. One channel gets both sides, and any after the
    /// second are silent.
    pub fn pour(
        &self,
        (rate, channels): (u32, usize),
        cancel: &Cancel,
        mut each: impl FnMut(Vec<f32>),
    ) -> Result<(), Error> {
        let (length, mut converted) = (frames(self.0.seconds), Vec::new());
        let mut resampler = Some(Resampler::between(RATE, rate).map_err(|fault| error(fault.into()))?);
        for start in (0..length).step_by(BLOCK) {
            cancel.check()?;
            let block = monitor(&self.0, None, start, BLOCK.min((length - start) as usize), cancel)?;
            let mut keep = |frames: &[Frame]| {
                converted.extend(frames.iter().flat_map(|frame| spread(*frame, channels)));
                Ok(())
            };
            resampler.as_mut().map_or(Ok(()), |resampler| resampler.push(&block, &mut keep)).map_err(error)?;
            if let Some(resampler) = resampler.take_if(|_| start + BLOCK as i64 >= length) {
                resampler.finish(&mut keep).map_err(error)?;
            }
            each(std::mem::take(&mut converted));
        }
        Ok(())
    }
}

fn spread([left, right]: Frame, channels: usize) -> impl Iterator<Item = f32> {
    let first = if channels == 1 { (left + right) / 2.0 } else { left };
    [first, right].into_iter().chain(std::iter::repeat(0.0)).take(channels).map(|sample| sample.clamp(-1.0, 1.0))
}

fn error(stop: Stop) -> Error {
    match stop {
        Stop::Error(error) => error,
        Stop::Fault(_) => Error::Io(std::io::ErrorKind::Unsupported.into()),
    }
}
