//! From sound to its curves.

use std::f32::consts::PI;

use symphonia::core::dsp::complex::Complex;
use symphonia::core::dsp::fft::Fft;

use super::{BANDS, PITCH_ORIGIN, SAMPLES_A_SECOND, SPECTRUM, Sample};
use crate::{Frame, RATE};

/// The frames from one sample to the next.
pub const HOP: usize = RATE as usize / SAMPLES_A_SECOND as usize;

/// 43 ms around each sample: three periods of a deep voice, and half of it is less than a frame of the film.
const WINDOW: usize = 2048;

/// Twice the window, so that its autocorrelation does not wrap round.
const PADDED: usize = 2 * WINDOW;

/// An attack is what none of this many earlier samples had, but for the nearest, whose window is much the same.
const MEMORY: usize = 6;

/// How many frames [`samples`] needs before its first sample, and after its last.
pub const MARGINS: (usize, usize) = (MEMORY * HOP + WINDOW / 2, WINDOW / 2);

/// −80 dBFS.
const SILENCE: f32 = 1e-4;

/// The pitches that are looked for, in hertz.
const PITCHES: (usize, usize) = (65, 2000);

/// How much a wave must resemble itself a period later to have a pitch.
const CLARITY: f32 = 0.6;

/// One for each hop within the margins. Their `relative` is left at 0.
pub fn samples(frames: &[Frame]) -> Vec<Sample> {
    let mut meter = Meter::new();
    let all: Vec<Sample> = frames.windows(WINDOW).step_by(HOP).map(|window| meter.measure(window)).collect();
    let with_attack = |run: &[Sample]| Sample { attack: attack(&run[MEMORY], &run[..MEMORY - 1]), ..run[MEMORY] };
    all.windows(MEMORY + 1).map(with_attack).collect()
}

/// A band must double in power, and outdo its neighbours, so that neither noise nor vibrato counts.
fn attack(now: &Sample, earlier: &[Sample]) -> f32 {
    let power = |sample: &Sample, band: usize| sample.bands[band] * sample.level.powi(2);
    let risen = |band: usize| {
        let near = band.saturating_sub(1)..(band + 2).min(BANDS);
        let most = near.flat_map(|band| earlier.iter().map(move |sample| power(sample, band))).fold(0.0, f32::max);
        (power(now, band) - 2.0 * most).max(0.0)
    };
    if now.level == 0.0 { 0.0 } else { (0..BANDS).map(risen).sum::<f32>() / now.level.powi(2) }
}

struct Meter {
    fft: Fft,
    hann: Vec<f32>,
    /// The window's own autocorrelation, by which a sound's is divided.
    taper: Vec<f32>,
}

impl Meter {
    fn new() -> Self {
        let hann: Vec<f32> = (0..WINDOW).map(|at| (PI * (at as f32 + 0.5) / WINDOW as f32).sin().powi(2)).collect();
        let mut meter = Self { fft: Fft::new(PADDED), hann, taper: Vec::new() };
        let powers = meter.powers(&[[1.0; 2]; WINDOW]);
        meter.taper = meter.autocorrelation(&powers);
        meter
    }

    fn measure(&mut self, window: &[Frame]) -> Sample {
        let weighted = |(&[left, right], weight): (&Frame, &f32)| (left * left + right * right) * weight * weight;
        // Two channels, and the square of a Hann window has a mean of 3/8.
        let level = (window.iter().zip(&self.hann).map(weighted).sum::<f32>() / (0.75 * WINDOW as f32)).sqrt();
        if level < SILENCE {
            return Sample::default();
        }
        let powers = self.powers(window);
        let (heard, width) = (&powers[..PADDED / 2], RATE as f32 / PADDED as f32);
        let total: f32 = heard.iter().sum();
        let edge = |band: usize| SPECTRUM.0 * (SPECTRUM.1 / SPECTRUM.0).powf(band as f32 / BANDS as f32) / width + 0.5;
        // The low bands are narrower than a bin, and take their part of it.
        let share = |band: usize| {
            let (low, high) = (edge(band), edge(band + 1));
            let part = |bin: usize| heard[bin] * (high.min(bin as f32 + 1.0) - low.max(bin as f32));
            (low as usize..=high as usize).map(part).sum::<f32>() / total
        };
        let centroid = heard.iter().enumerate().map(|(bin, power)| bin as f32 * width * power).sum::<f32>() / total;
        Sample { level, pitch: self.pitch(&powers), centroid, bands: std::array::from_fn(share), ..Sample::default() }
    }

    /// Of both channels, which go through one transform as its real and imaginary parts.
    fn powers(&mut self, window: &[Frame]) -> Vec<f32> {
        let mut bins = vec![Complex::default(); PADDED];
        for ((bin, [left, right]), weight) in bins.iter_mut().zip(window).zip(&self.hann) {
            *bin = Complex::new(left * weight, right * weight);
        }
        self.fft.fft_inplace(&mut bins);
        (0..PADDED).map(|bin| bins[bin].norm_sqr() + bins[(PADDED - bin) % PADDED].norm_sqr()).collect()
    }

    /// By lag, from 1 at no lag.
    fn autocorrelation(&mut self, powers: &[f32]) -> Vec<f32> {
        let mut lags: Vec<_> = powers.iter().map(|&power| Complex::new(power, 0.0)).collect();
        self.fft.fft_inplace(&mut lags);
        lags[..WINDOW / 2].iter().map(|lag| lag.re / lags[0].re).collect()
    }

    /// The shortest period that is nearly as good as the best, since its multiples are all as good.
    fn pitch(&mut self, powers: &[f32]) -> Option<f32> {
        let likeness: Vec<f32> = self.autocorrelation(powers).iter().zip(&self.taper).map(|(a, b)| a / b).collect();
        // A rumble resembles itself at any short lag, and has yet to swing the other way.
        let swung = likeness.iter().position(|likeness| *likeness < 0.0)?;
        let is_peak = |&lag: &usize| likeness[lag] > likeness[lag - 1] && likeness[lag] >= likeness[lag + 1];
        let peaks = (swung.max(RATE as usize / PITCHES.1)..=RATE as usize / PITCHES.0).filter(is_peak);
        let best = peaks.clone().map(|lag| likeness[lag]).fold(CLARITY, f32::max);
        let lag = peaks.clone().find(|&lag| likeness[lag] >= (0.9 * best).max(CLARITY))?;
        let [before, top, after] = [lag - 1, lag, lag + 1].map(|lag| likeness[lag]);
        let period = lag as f32 + 0.5 * (before - after) / (before - 2.0 * top + after);
        Some((RATE as f32 / period / PITCH_ORIGIN).log2())
    }
}
