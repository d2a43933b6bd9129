//! Panning, rooms and the radio colour.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use crate::decode::Sink;
use crate::fault::Stop;
use crate::recording::Recording;
use crate::{Frame, RATE, amplitude, frames};

/// From −1, left, to 1, at constant power. A stereo sound narrows as it leaves the centre.
#[inline]
pub fn pan([left, right]: Frame, to: f32) -> Frame {
    if to == 0.0 {
        return [left, right];
    }
    let (middle, side) = ((left + right) / 2.0, (left - right) / 2.0 * (1.0 - to.abs()));
    [(middle + side) * (1.0 - to).sqrt(), (middle - side) * (1.0 + to).sqrt()]
}

#[derive(Clone, Copy)]
pub struct Room {
    /// The seconds in which its sound falls by 60 dB.
    decay: f64,
    /// Scales the time between reflections.
    size: f64,
    /// The seconds before the first.
    gap: f64,
    wet: f32,
    /// The share of treble that a reflection loses.
    damping: f32,
}

impl Room {
    /// `seco` is none.
    pub fn named(word: &str) -> Option<Self> {
        let (decay, size, gap, wet, damping) = match word {
            "estadio" => (2.8, 2.6, 0.07, 0.5, 0.45),
            "patio" => (1.1, 1.2, 0.02, 0.4, 0.2),
            "estudio" => (0.35, 0.5, 0.004, 0.2, 0.35),
            "radio" => (0.16, 0.2, 0.001, 0.25, 0.6),
            _ => return None,
        };
        Some(Self { decay, size, gap, wet, damping })
    }

    /// The seconds for which it rings after a sound.
    pub fn tail(self) -> f64 {
        self.gap + self.decay * 1.2
    }

    /// A network of eight delays, fed back through a Householder matrix. The sound has a side; its echoes have none.
    pub fn play(self, dry: &Recording, side: f32, sink: Sink<'_>) -> Result<(), Stop> {
        const DELAYS: [f64; 8] = [0.0211, 0.0253, 0.0297, 0.0331, 0.0379, 0.0419, 0.0467, 0.0523];
        let mut lines = DELAYS.map(|seconds| Delay::new(seconds * self.size));
        let losses = DELAYS.map(|seconds| amplitude(-60.0 * seconds * self.size / self.decay));
        let (mut gap, mut dulled) = (Delay::new(self.gap), [0.0_f32; 8]);
        let mut diffusers = [0.0047, 0.0036, 0.0127].map(|seconds| Delay::new(seconds * self.size.min(1.0)));
        dry.stream(frames(self.tail()), |block| {
            for frame in block.iter_mut() {
                let mut input = gap.oldest();
                // The offset keeps a dying tail out of subnormal numbers, which are slow.
                gap.push((frame[0] + frame[1]) / 2.0 + 1e-20);
                for diffuser in &mut diffusers {
                    let (delayed, fed) = (diffuser.oldest(), input + 0.6 * diffuser.oldest());
                    diffuser.push(fed);
                    input = delayed - 0.6 * fed;
                }
                for ((dull, line), loss) in dulled.iter_mut().zip(&lines).zip(losses) {
                    *dull = line.oldest() * loss * (1.0 - self.damping) + *dull * self.damping;
                }
                let shared = dulled.iter().sum::<f32>() / 4.0;
                lines.iter_mut().zip(dulled).for_each(|(line, dull)| line.push(input + dull - shared));
                let ([a, b, c, d, e, f, g, h], [left, right]) = (dulled, pan(*frame, side));
                *frame = [left + (a - c + e - g) * self.wet / 4.0, right + (b - d + f - h) * self.wet / 4.0];
            }
            sink(block)
        })
    }
}

/// A voice from a loudspeaker: narrowed, slightly overdriven, and over static.
pub fn radio(dry: &Recording, sink: Sink<'_>) -> Result<(), Stop> {
    let drive = amplitude(-9.0 - dry.loudness().unwrap_or(-9.0));
    let mut before = [Biquad::high_pass(380.0); 2];
    let mut after = [Biquad::high_pass(250.0), Biquad::low_pass(3400.0), Biquad::low_pass(3400.0)];
    let mut noise = 0x9e37_79b9_u32;
    dry.stream(0, |block| {
        for frame in block.iter_mut() {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let hiss = noise.cast_signed() as f32 / i32::MAX as f32 * 0.008;
            let thin = before.iter_mut().fold((frame[0] + frame[1]) / 2.0 * drive + 1e-20, Biquad::step);
            *frame = [after.iter_mut().fold(thin / (1.0 + thin * thin).sqrt() + hiss, Biquad::step); 2];
        }
        sink(block)
    })
}

/// Whether a voice still has the bass that a loudspeaker takes away.
pub fn has_bass(voice: &Recording) -> Result<bool, Stop> {
    let (mut filter, mut bass, mut all) = ([Biquad::low_pass(260.0); 3], 0.0, 0.0);
    voice.stream(0, |block| {
        for sample in block.iter().map(|frame| frame[0] + frame[1] + 1e-20) {
            bass += f64::from(filter.iter_mut().fold(sample, Biquad::step)).powi(2);
            all += f64::from(sample).powi(2);
        }
        Ok(())
    })?;
    Ok(bass > all * 0.02)
}

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(seconds: f64) -> Self {
        Self { samples: vec![0.0; frames(seconds) as usize | 1], at: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample;
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }
}

/// A second-order Butterworth filter.
#[derive(Clone, Copy)]
struct Biquad {
    forward: [f32; 3],
    back: [f32; 2],
    state: [f32; 2],
}

impl Biquad {
    fn low_pass(hertz: f32) -> Self {
        Self::new(hertz, 1.0)
    }

    fn high_pass(hertz: f32) -> Self {
        Self::new(hertz, -1.0)
    }

    fn new(hertz: f32, sign: f32) -> Self {
        let (sin, cos) = (TAU * hertz / RATE as f32).sin_cos();
        let (alpha, edge) = (sin * FRAC_1_SQRT_2, (1.0 - sign * cos) / 2.0);
        let scaled = |coefficient: f32| coefficient / (1.0 + alpha);
        Self {
            forward: [edge, 2.0 * sign * edge, edge].map(scaled),
            back: [-2.0 * cos, 1.0 - alpha].map(scaled),
            state: [0.0; 2],
        }
    }

    fn step(input: f32, filter: &mut Self) -> f32 {
        let Self { forward, back, state } = *filter;
        let output = forward[0] * input + state[0];
        filter.state = [forward[1] * input - back[0] * output + state[1], forward[2] * input - back[1] * output];
        output
    }
}
