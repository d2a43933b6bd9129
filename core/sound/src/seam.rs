//! The crossfade at each turn of a loop.

use crate::decode::Sink;
use crate::fault::Stop;
use crate::recording::Recording;
use crate::{Frame, RATE};

/// 10 ms.
const STEP: usize = RATE as usize / 100;
const LONGEST: usize = 2 * RATE as usize;

/// The recording's end fading into its start. They overlap where they are most alike, so that a
/// clock keeps its beat and a hum its phase.
pub fn seam(recording: &Recording, sink: Sink<'_>) -> Result<(), Stop> {
    let reach = (recording.length as usize / 2).min(LONGEST);
    let (mut head, mut tail) = (vec![[0.0; 2]; reach], vec![[0.0; 2]; reach]);
    recording.read(0, &mut head)?;
    recording.read(recording.length - reach as i64, &mut tail)?;
    let length = overlap(&head, &tail);
    let (head, tail) = (&head[..length], &tail[reach - length..]);
    // Like sounds add up in amplitude and unlike ones in power.
    let alike = likeness(head.as_flattened(), tail.as_flattened()).max(0.0);
    let fade = |(index, (new, old)): (usize, (&Frame, &Frame))| {
        let up = (index as f32 + 0.5) / length as f32;
        let down = 1.0 - up;
        let power = (up * up + down * down + 2.0 * alike * up * down).sqrt();
        [0, 1].map(|channel| (new[channel] * up + old[channel] * down) / power)
    };
    sink(&head.iter().zip(tail).enumerate().map(fade).collect::<Vec<_>>())
}

/// First by their levels, to a step; then by their waves, to a frame.
fn overlap(head: &[Frame], tail: &[Frame]) -> usize {
    let (reach, steps) = (head.len(), head.len() / STEP);
    let level = |step: &[Frame]| step.as_flattened().iter().map(|sample| sample * sample).sum::<f32>().sqrt();
    let first: Vec<f32> = head.chunks_exact(STEP).map(level).collect();
    let last: Vec<f32> = tail[reach % STEP..].chunks_exact(STEP).map(level).collect();
    let by_level = |count: usize| likeness(&first[..count], &last[steps - count..]) + 0.0002 * count as f32;
    let Some(rough) = best(10..=steps, by_level).map(|count| count * STEP) else { return reach };
    let by_wave = |length: usize| {
        // Where the two are equally loud in the fade.
        let (from, count) = (rough / 2 - 2 * STEP, 4 * STEP);
        likeness(head[from..][..count].as_flattened(), tail[reach - length + from..][..count].as_flattened())
    };
    best(rough - 2 * STEP..=(rough + STEP).min(reach), |length| by_wave(length) - 1e-6 * length.abs_diff(rough) as f32)
        .unwrap_or(rough)
}

fn best(among: impl Iterator<Item = usize>, score: impl Fn(usize) -> f32) -> Option<usize> {
    among.map(|one| (one, score(one))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(one, _)| one)
}

/// 1 for equal signals, and 0 for unrelated or silent ones.
fn likeness(a: &[f32], b: &[f32]) -> f32 {
    let (shared, all) =
        a.iter().zip(b).fold((0.0, 1e-12), |(shared, all), (a, b)| (shared + a * b, all + a * a + b * b));
    2.0 * shared / all
}
