//! A look-ahead limiter of true peaks, which it finds by oversampling four times.

use std::f64::consts::PI;

use crate::{Frame, RATE, amplitude};

const TAPS: usize = 32;
/// The frames that a block needs before it and after it.
pub const BEHIND: usize = TAPS;
pub const AHEAD: usize = RATE as usize * 6 / 100;
/// In decibels a second. The look-ahead leaves the attack time for 60 dB.
const ATTACK: f64 = 1000.0;
/// The share of the lost gain that comes back each frame: most of it in 0.1 s, however deep the dip.
const RELEASE: f32 = 1.0 / (0.1 * RATE as f32);
/// Frames that are passed over together when none can reach the ceiling.
const STRIDE: usize = 256;

pub struct Limiter {
    ceiling: f32,
    /// For a quarter, a half and three quarters of the way to the next sample.
    phases: [[f32; TAPS]; 3],
    gain: f32,
}

impl Limiter {
    pub fn new(ceiling_db: f64) -> Self {
        let phase = |offset: f64| {
            std::array::from_fn(|tap| {
                let x = tap as f64 - (TAPS / 2 - 1) as f64 - offset;
                let hann = 0.5 + 0.5 * (PI * x / (TAPS / 2) as f64).cos();
                ((PI * x).sin() / (PI * x) * hann) as f32
            })
        };
        Self { ceiling: amplitude(ceiling_db), phases: [0.25, 0.5, 0.75].map(phase), gain: 1.0 }
    }

    /// Limits the next block, which comes with its margins, and answers with it without them.
    pub fn limit<'a>(&mut self, frames: &'a mut [Frame]) -> &'a [Frame] {
        let mut gains = vec![1.0; frames.len()];
        for channel in 0..2 {
            self.find_peaks(&frames.iter().map(|frame| frame[channel]).collect::<Vec<_>>(), &mut gains);
        }
        let attack = amplitude(ATTACK / f64::from(RATE));
        gains.iter_mut().rev().fold(1.0, |later: f32, gain| {
            *gain = gain.min(later * attack);
            *gain
        });
        let end = frames.len() - AHEAD;
        for (frame, &most) in frames[BEHIND..end].iter_mut().zip(&gains[BEHIND..]) {
            // It aims past 1, so as to get there.
            self.gain = most.min(self.gain + (1.01 - self.gain) * RELEASE);
            *frame = frame.map(|sample| sample * self.gain);
        }
        &frames[BEHIND..end]
    }

    fn find_peaks(&self, samples: &[f32], gains: &mut [f32]) {
        let most_overshoot: f32 = self.phases[1].iter().map(|tap| tap.abs()).sum();
        for first in (0..samples.len() - TAPS).step_by(STRIDE) {
            let count = STRIDE.min(samples.len() - TAPS - first);
            let near = &samples[first..first + count + TAPS];
            if near.iter().all(|sample| sample.abs() * most_overshoot <= self.ceiling) {
                continue;
            }
            let mut peaks = [0.0_f32; STRIDE];
            peaks.iter_mut().zip(&near[TAPS / 2 - 1..]).for_each(|(peak, sample)| *peak = sample.abs());
            for phase in &self.phases {
                let mut between = [0.0_f32; STRIDE];
                for (tap, weight) in phase.iter().enumerate() {
                    between[..count].iter_mut().zip(&near[tap..]).for_each(|(sum, sample)| *sum += sample * weight);
                }
                peaks.iter_mut().zip(between).for_each(|(peak, sample)| *peak = peak.max(sample.abs()));
            }
            for (gain, peak) in gains[first + TAPS / 2 - 1..].iter_mut().zip(&peaks[..count]) {
                *gain = gain.min(self.ceiling / peak.max(self.ceiling));
            }
        }
    }
}
