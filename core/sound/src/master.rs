//! The mix at its loudness and under its ceiling, and its stems.

use std::io::{Seek, Write};

use ebur128::{EbuR128, Mode};
use retablo_base::Cancel;

use crate::limiter::{AHEAD, BEHIND, Limiter};
use crate::wav::Depth;
use crate::{Bus, Error, Frame, Mix, RATE, amplitude};

const BLOCK: usize = 1 << 16;
/// In dBTP. The standard's is −1; the rest is for meters that differ, and for a video's encoder.
pub(crate) const CEILING: f64 = -1.5;
const HIGHEST_PEAK: f64 = -1.25;
/// In LU.
const NEAR_ENOUGH: f64 = 0.15;
const MOST_PASSES: usize = 8;
/// The most gain, in decibels, that is spent on making up for the limiter.
const MOST_DRIVE: f64 = 36.0;

/// As measured on what was written.
#[derive(Clone, Copy, Debug)]
pub struct Mastered {
    /// In decibels, before the limiter.
    pub gain: f64,
    /// Integrated, in LUFS. `None` for silence.
    pub loudness: Option<f64>,
    /// In dBTP. `None` for silence.
    pub true_peak: Option<f64>,
}

/// Writes the 24-bit master. Limiting costs loudness, so a peaky mix is written again until it has enough.
pub fn master(mix: &Mix, output: &mut (impl Write + Seek), cancel: &Cancel) -> Result<Mastered, Error> {
    let target = mix.score().target();
    let plain_gain = match loudness(mix, 0.0, cancel)? {
        Some(loudness) => target - loudness,
        // It may all be under the meter's gate.
        None => loudness(mix, 40.0, cancel)?.map_or(0.0, |loudness| target - loudness + 40.0),
    };
    let (mut gain, mut ceiling, mut earlier) = (plain_gain, CEILING, None::<(f64, f64)>);
    for _ in 1..MOST_PASSES {
        let written = write(mix, gain, ceiling, output, cancel)?;
        let Some((loudness, peak)) = written.loudness.zip(written.true_peak) else { return Ok(written) };
        let is_loud_enough =
            (target - loudness).abs() <= NEAR_ENOUGH || loudness < target && gain >= plain_gain + MOST_DRIVE;
        if peak > HIGHEST_PEAK {
            ceiling -= peak - CEILING;
        } else if is_loud_enough {
            return Ok(written);
        }
        let slope = earlier
            .filter(|earlier| earlier.0 != gain)
            .map_or(1.0, |earlier| (loudness - earlier.1) / (gain - earlier.0));
        earlier = Some((gain, loudness));
        gain = (gain + (target - loudness) / slope.clamp(0.1, 1.0)).min(plain_gain + MOST_DRIVE);
    }
    write(mix, gain, ceiling, output, cancel)
}

/// Writes each of [`Bus::ALL`] with the master's gain and no limiter, as floats, which cannot clip.
pub fn stems(mix: &Mix, mastered: &Mastered, outputs: &mut [impl Write], cancel: &Cancel) -> Result<(), Error> {
    for (bus, output) in Bus::ALL.into_iter().zip(outputs) {
        output.write_all(&Depth::Float32.header(mix.length() as u64))?;
        blocks(mix, &[bus], mastered.gain, (0, 0), cancel, |block| output.write_all(&Depth::Float32.encode(block)))?;
    }
    Ok(())
}

fn loudness(mix: &Mix, gain: f64, cancel: &Cancel) -> Result<Option<f64>, Error> {
    let mut meter = Meter::new(Mode::I);
    blocks(mix, &Bus::ALL, gain, (0, 0), cancel, |block| {
        meter.hear(block);
        Ok(())
    })?;
    Ok(meter.loudness())
}

fn write(
    mix: &Mix,
    gain: f64,
    ceiling: f64,
    output: &mut (impl Write + Seek),
    cancel: &Cancel,
) -> Result<Mastered, Error> {
    let (mut limiter, mut meter) = (Limiter::new(ceiling), Meter::new(Mode::I | Mode::TRUE_PEAK));
    output.rewind()?;
    output.write_all(&Depth::Integer24.header(mix.length() as u64))?;
    blocks(mix, &Bus::ALL, gain, (BEHIND, AHEAD), cancel, |block| {
        let block = limiter.limit(block);
        meter.hear(block);
        output.write_all(&Depth::Integer24.encode(block))
    })?;
    Ok(Mastered { gain, loudness: meter.loudness(), true_peak: meter.true_peak() })
}

/// The whole film in order, each block with margins of its neighbours.
fn blocks(
    mix: &Mix,
    buses: &[Bus],
    gain: f64,
    (behind, ahead): (usize, usize),
    cancel: &Cancel,
    mut each: impl FnMut(&mut [Frame]) -> std::io::Result<()>,
) -> Result<(), Error> {
    let (mut block, gain) = (Vec::new(), amplitude(gain));
    for start in (0..mix.length()).step_by(BLOCK) {
        cancel.check()?;
        block.resize(behind + BLOCK.min((mix.length() - start) as usize) + ahead, [0.0; 2]);
        mix.render(buses, start - behind as i64, &mut block)?;
        block.as_flattened_mut().iter_mut().for_each(|sample| *sample *= gain);
        each(&mut block)?;
    }
    Ok(())
}

struct Meter(EbuR128);

impl Meter {
    fn new(mode: Mode) -> Self {
        Self(EbuR128::new(2, RATE, mode | Mode::HISTOGRAM).expect("the format is valid"))
    }

    fn hear(&mut self, frames: &[Frame]) {
        self.0.add_frames_f32(frames.as_flattened()).expect("frames are whole");
    }

    fn loudness(&self) -> Option<f64> {
        self.0.loudness_global().ok().filter(|loudness| loudness.is_finite())
    }

    fn true_peak(&self) -> Option<f64> {
        let peak = self.0.true_peak(0).ok()?.max(self.0.true_peak(1).ok()?);
        (peak > 0.0).then(|| 20.0 * peak.log10())
    }
}
