//! Where a recording speaks and where it rests.

use std::path::Path;

use retablo_base::{Cancel, Locale};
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
/// A sound that starts after a pause is taken for a breath if it is this many decibels under the voice, and this short.
const BREATH: (f64, f64) = (15.0, 0.8);
/// And for a knock if it is shorter than this, with a pause after it too.
const KNOCK: f64 = 0.13;
/// In dBFS. Below it is no room, but an editor's padding.
const BLANK: f64 = -110.0;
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
    /// Those of them that are no breath or knock.
    speech: Vec<Span>,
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
        if contour.sounds.is_empty() {
            return Err(Unheard::Faulty(locale.pick("no se oye ninguna voz", "no voice is heard in it").to_owned()));
        }
        Ok(contour)
    }

    pub(super) fn of_powers(powers: &[f64], seconds: f64) -> Self {
        let levels: Vec<f64> = powers.iter().map(|power| 10.0 * power.max(1e-12).log10()).collect();
        let padding = |levels: &mut dyn Iterator<Item = &f64>| levels.take_while(|level| **level < BLANK).count();
        let unpadded = &levels[padding(&mut levels.iter())..];
        let mut sorted = unpadded[..unpadded.len() - padding(&mut unpadded.iter().rev())].to_vec();
        sorted.sort_by(f64::total_cmp);
        let rank = |share: f64| sorted.get((sorted.len() as f64 * share) as usize).copied().unwrap_or(f64::MIN);
        let (room, voice) = (rank(0.05), rank(0.99));
        let threshold = (room + 9.0).max(voice - 35.0).min(voice - 12.0).max(FAINTEST);
        let loud = levels.iter().enumerate().filter(|(_, level)| **level > threshold);
        let steps = loud.map(|(at, _)| Span { start: at as f64 * STEP, end: (at + 1) as f64 * STEP });
        let mut sounds = joined(steps.collect(), SHORTEST_GAP);
        sounds.retain(|sound| sound.length() >= SHORTEST_SOUND);
        let is_stray = |at: usize| {
            let Span { start, end } = sounds[at];
            let own = &levels[(start / STEP).round() as usize..(end / STEP).round() as usize];
            let is_breath = end - start < BREATH.1 && own.iter().all(|&level| level < voice - BREATH.0);
            let is_knock =
                end - start < KNOCK && sounds.get(at + 1).is_none_or(|next| next.start - end >= SHORTEST_PAUSE);
            (at == 0 || start - sounds[at - 1].end >= SHORTEST_PAUSE) && (is_breath || is_knock)
        };
        let speech = (0..sounds.len()).filter(|&at| !is_stray(at)).map(|at| sounds[at]).collect();
        Self { seconds, sounds, speech }
    }

    pub fn whole(&self) -> Span {
        Span { start: 0.0, end: self.seconds }
    }

    /// A part for each text, which should last about those seconds. What seems a breath may be a quiet word, so
    /// it is split with and without them, and the texts' lengths decide.
    pub fn split(&self, texts: &[f64]) -> Result<Vec<Span>, Miscount> {
        let all = joined(self.sounds.clone(), SHORTEST_PAUSE);
        let is_spoken = |run: &&Span| {
            let next = self.speech.partition_point(|sound| sound.start < run.start);
            self.speech.get(next).is_some_and(|sound| sound.start < run.end)
        };
        let spoken: Vec<Span> = all.iter().filter(is_spoken).copied().collect();
        let misfit = |parts: &[Span]| -> f64 {
            let pace = parts.iter().map(|part| part.length()).sum::<f64>() / texts.iter().sum::<f64>();
            parts.iter().zip(texts).map(|(part, text)| (part.length() / (text * pace)).ln().abs()).sum()
        };
        // A clip that was left out must not get a breath.
        let may_say =
            |(part, text): (&Span, &f64)| is_spoken(&part) || part.length() - MARGINS.0 - MARGINS.1 > text * 0.6;
        match [if spoken.is_empty() { &all } else { &spoken }, &all].map(|sounds| self.part(sounds, texts.len())) {
            [Ok(without), Ok(with)] => Ok(if misfit(&with) < misfit(&without) { with } else { without }),
            [Err(_), Ok(with)] if with.iter().zip(texts).all(may_say) => Ok(with),
            [without, _] => without,
        }
    }

    /// At the longest pauses, if those stand out from the rest.
    fn part(&self, sounds: &[Span], parts: usize) -> Result<Vec<Span>, Miscount> {
        let mut pauses: Vec<f64> = sounds.windows(2).map(|two| two[1].start - two[0].end).collect();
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
            let mut heard = joined(sounds.to_vec(), plain);
            // As many, but with other pauses nearly as long.
            if heard.len() == parts {
                heard = sounds.to_vec();
            }
            return Err(Miscount(heard));
        };
        let (before, after) = (MARGINS.0.min(least * 0.45), MARGINS.1.min(least * 0.45));
        let padded =
            |part: Span| Span { start: (part.start - before).max(0.0), end: self.seconds.min(part.end + after) };
        Ok(joined(sounds.to_vec(), least).into_iter().map(padded).collect())
    }

    /// The times of the words that a stretch of it says, by estimate.
    pub fn delivery(&self, stretch: Span, words: &[WrittenWord]) -> Delivery {
        let is_inside = |sound: &&Span| sound.end > stretch.start && sound.start < stretch.end;
        let shifted = |sound: &Span| Span { start: sound.start - stretch.start, end: sound.end - stretch.start };
        let choices = [&self.speech[..], &self.sounds].map(|all| all.iter().filter(is_inside).map(shifted).collect());
        let sounds = choices.into_iter().find(|sounds: &Vec<Span>| !sounds.is_empty());
        let sounds = sounds.unwrap_or_else(|| vec![shifted(&stretch)]);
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
