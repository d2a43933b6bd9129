//! Where a recording speaks and where it rests.

use std::path::Path;

use retablo_base::{Cancel, Locale, limits};
use retablo_mesa::timeline::Span;
use retablo_mesa::tools::voice::WrittenWord;

use super::{Delivery, STEP, Unheard, mono, words};
use crate::{decode, frames, seconds};

/// In dBFS. A recording that never gets this loud has no voice.
const FAINTEST: f64 = -65.0;
/// A shorter silence is part of a word.
const SHORTEST_GAP: f64 = 0.12;
/// A shorter sound, alone, is a click.
const SHORTEST_SOUND: f64 = 0.06;
/// The least that may part two clips.
const SHORTEST_PAUSE: f64 = 0.28;
/// A pause this long parts two clips, however long the others are.
const PLAIN_PAUSE: f64 = 0.6;
/// The longest pause inside a clip is at most this share of the shortest between two.
const CLEARLY_SHORTER: f64 = 0.8;
/// What a cut leaves of the pause before a voice, and after it.
const MARGINS: (f64, f64) = (0.15, 0.2);

pub struct Contour {
    seconds: f64,
    /// In order, and apart.
    sounds: Vec<Span>,
}

/// What a recording holds, when that is not the number of parts that was asked for.
pub struct Miscount(pub Vec<Span>);

impl Contour {
    pub fn of(path: &Path, (cancel, locale): (&Cancel, Locale)) -> Result<Self, Unheard> {
        let (step, mut powers, mut length) = (frames(STEP), Vec::new(), 0_i64);
        let (mut sum, mut squares) = (0.0_f64, 0.0_f64);
        let decoded = decode::sound(path, &mut |block| {
            cancel.check()?;
            for sample in block.iter().map(|frame| f64::from(mono(frame))) {
                (sum, squares, length) = (sum + sample, squares + sample * sample, length + 1);
                if length % step == 0 {
                    // About its mean, since a cheap microphone has an offset.
                    powers.push(squares / step as f64 - (sum / step as f64).powi(2));
                    (sum, squares) = (0.0, 0.0);
                }
            }
            Ok(())
        });
        decoded.map_err(|stop| Unheard::of(stop, locale))?;
        let contour = Self::of_powers(&powers, seconds(length));
        let fault = match contour.seconds {
            _ if contour.sounds.is_empty() => locale.pick("no se oye ninguna voz", "no voice is heard in it"),
            long if long > limits::FILM_SECONDS => locale.pick("dura más que una película", "it outlasts any film"),
            _ => return Ok(contour),
        };
        Err(Unheard::Faulty(fault.to_owned()))
    }

    pub(super) fn of_powers(powers: &[f64], seconds: f64) -> Self {
        let levels: Vec<f64> = powers.iter().map(|power| 10.0 * power.max(1e-12).log10()).collect();
        let mut sorted = levels.clone();
        sorted.sort_by(f64::total_cmp);
        let rank = |share: f64| sorted.get((sorted.len() as f64 * share) as usize).copied().unwrap_or(f64::MIN);
        let (room, voice) = (rank(0.05), rank(0.99));
        let threshold = (room + 9.0).max(voice - 35.0).min(voice - 12.0).max(FAINTEST);
        let loud = levels.iter().enumerate().filter(|(_, level)| **level > threshold);
        let steps = loud.map(|(at, _)| Span { start: at as f64 * STEP, end: (at + 1) as f64 * STEP });
        let mut sounds = joined(steps.collect(), SHORTEST_GAP);
        sounds.retain(|sound| sound.length() >= SHORTEST_SOUND);
        Self { seconds, sounds }
    }

    pub fn whole(&self) -> Span {
        Span { start: 0.0, end: self.seconds }
    }

    /// Parts it at its longest pauses, if those stand out from the rest.
    pub fn split(&self, parts: usize) -> Result<Vec<Span>, Miscount> {
        let mut pauses: Vec<f64> = self.sounds.windows(2).map(|two| two[1].start - two[0].end).collect();
        pauses.retain(|&pause| pause >= SHORTEST_PAUSE);
        pauses.sort_by(|a, b| b.total_cmp(a));
        let usual = |pauses: &[f64]| pauses.get(pauses.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
        let stands_out = |&least: &f64| {
            pauses.get(parts - 1).is_none_or(|&next| next <= least * CLEARLY_SHORTER)
                && least >= PLAIN_PAUSE.min(usual(&pauses[..parts - 1]) / 2.0)
        };
        let least = match parts.checked_sub(2) {
            Some(last) => pauses.get(last).copied().filter(stands_out),
            None => Some(f64::INFINITY),
        };
        let Some(least) = least else {
            let plain = PLAIN_PAUSE.min(usual(&pauses[..pauses.len().min(parts - 1)]) / 2.0).max(SHORTEST_PAUSE);
            let mut heard = joined(self.sounds.clone(), plain);
            // As many, but with other pauses nearly as long.
            if heard.len() == parts {
                heard = joined(self.sounds.clone(), SHORTEST_PAUSE);
            }
            return Err(Miscount(heard));
        };
        let (before, after) = (MARGINS.0.min(least * 0.45), MARGINS.1.min(least * 0.45));
        let padded =
            |part: Span| Span { start: (part.start - before).max(0.0), end: self.seconds.min(part.end + after) };
        Ok(joined(self.sounds.clone(), least).into_iter().map(padded).collect())
    }

    /// The times of the words that a stretch of it says, by estimate.
    pub fn delivery(&self, stretch: Span, words: &[WrittenWord]) -> Delivery {
        let inside = self.sounds.iter().filter(|sound| sound.end > stretch.start && sound.start < stretch.end);
        let shifted = |sound: &Span| Span { start: sound.start - stretch.start, end: sound.end - stretch.start };
        let mut sounds: Vec<Span> = inside.map(shifted).collect();
        if sounds.is_empty() {
            sounds.push(shifted(&stretch));
        }
        Delivery { seconds: stretch.length(), words: words::estimate(words, &sounds) }
    }
}

/// Joins those that are less than `gap` apart.
fn joined(mut sounds: Vec<Span>, gap: f64) -> Vec<Span> {
    sounds.dedup_by(|later, earlier| {
        let is_near = later.start - earlier.end < gap;
        if is_near {
            earlier.end = later.end;
        }
        is_near
    });
    sounds
}
