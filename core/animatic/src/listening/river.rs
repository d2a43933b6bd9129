//! `el río mide la voz`: a word is as large as it is loud, and as high as its pitch.

use retablo_sound::curves::{SAMPLES_A_SECOND, Sample};

use super::hearing::{self, FUTURE};
use super::orders::Orders;
use crate::moment::Moment;
use crate::page::voice::Said;

/// For each word of a phrase, the factor of its size and how many ems it is raised.
pub fn measures(moment: &Moment, words: &[Said]) -> Vec<(f32, f32)> {
    let orders = Orders::of(moment.film);
    let hear = |(index, word): (usize, &Said)| {
        let river = orders.at(moment.index, word.start)?.river.as_ref()?;
        let seconds = words.get(index + 1).map_or(FUTURE, |next| (next.start - word.start).clamp(0.05, FUTURE));
        let mut samples = hearing::curves(moment, &river.track, word.start, (seconds * SAMPLES_A_SECOND) as usize);
        // Its vowels speak for it, not its consonants or the pause after it.
        samples.sort_by(|one, other| other.level.total_cmp(&one.level));
        samples.truncate(samples.len().div_ceil(3));
        let loudness = mean(samples.iter().map(hearing::loudness)).filter(|loudness| *loudness > 0.0)?;
        Some((loudness, mean(samples.iter().filter_map(|sample: &Sample| sample.pitch))))
    };
    let heard: Vec<_> = words.iter().enumerate().map(hear).collect();
    let usual = mean(heard.iter().flatten().filter_map(|(_, pitch)| *pitch));
    let measure = |(loudness, pitch): (f32, Option<f32>)| {
        let height = pitch.zip(usual).map_or(0.0, |(pitch, usual)| pitch - usual);
        (0.55 + 0.9 * loudness * loudness, (height * 0.8).clamp(-0.3, 0.3))
    };
    heard.into_iter().map(|heard| heard.map_or((1.0, 0.0), measure)).collect()
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
