//! Takes in the making: spoken by espeak-ng, or cut from an author's recording and timed by estimate.

pub mod espeak;
mod pauses;
mod words;

use std::io::Cursor;
use std::path::Path;

use retablo_base::{Cancel, Locale};
pub use retablo_mesa::timeline::Span;

pub use self::pauses::{Contour, Miscount};
use crate::fault::Stop;
use crate::{Error, Frame, RATE, decode, frames};

/// Levels are taken a hundred times a second.
const STEP: f64 = 0.01;

/// When a take says each of its words, in seconds from its start.
pub struct Delivery {
    pub seconds: f64,
    pub words: Vec<Span>,
}

/// Why a recording was not heard to its end.
pub enum Unheard {
    Cancelled,
    Faulty(String),
}

impl Unheard {
    fn of(stop: Stop, locale: Locale) -> Self {
        match stop {
            Stop::Error(Error::Cancelled) => Self::Cancelled,
            Stop::Error(Error::Io(error)) => Self::Faulty(error.to_string()),
            Stop::Fault(fault) => Self::Faulty(fault.reason(locale).to_owned()),
        }
    }
}

/// Hands over each of some stretches of a recording, which are in order and apart, as a mono WAV.
pub fn cut(
    path: &Path,
    stretches: &[Span],
    (cancel, locale): (&Cancel, Locale),
    mut each: impl FnMut(Vec<u8>),
) -> Result<(), Unheard> {
    let (mut left, mut at, mut samples) = (stretches, 0, Vec::new());
    let mut hand_over = |samples: &mut Vec<i32>| each(wav(RATE, 24, samples.drain(..)));
    let decoded = decode::sound(path, &mut |block| {
        cancel.check()?;
        for frame in block {
            let Some(stretch) = left.first() else { break };
            if at >= frames(stretch.start) {
                samples.push((mono(frame).clamp(-1.0, 1.0) * 8_388_607.0).round() as i32);
            }
            at += 1;
            if at >= frames(stretch.end) {
                hand_over(&mut samples);
                left = &left[1..];
            }
        }
        Ok(())
    });
    decoded.map_err(|stop| Unheard::of(stop, locale))?;
    left.iter().for_each(|_| hand_over(&mut samples));
    Ok(())
}

fn mono([left, right]: &Frame) -> f32 {
    (left + right) / 2.0
}

fn wav(rate: u32, bits: u16, mut samples: impl Iterator<Item = i32>) -> Vec<u8> {
    let format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 1, sample_rate: rate, bits_per_sample: bits, sample_format: format };
    let mut bytes = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut bytes, spec).and_then(|mut writer| {
        samples.try_for_each(|sample| writer.write_sample(sample))?;
        writer.finalize()
    });
    written.expect("the samples fit their depth, and memory takes any write");
    bytes.into_inner()
}
