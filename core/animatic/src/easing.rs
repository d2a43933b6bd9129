//! The shapes that a progress from 0 to 1 takes.

use std::f32::consts::PI;

/// How far `progress` is through the stretch from `start` to `end`.
pub fn phase(progress: f32, start: f32, end: f32) -> f32 {
    ((progress - start) / (end - start)).clamp(0.0, 1.0)
}

/// The progress of one of `count` that start in turn, each lasting `share` of the whole.
pub fn turn_of(progress: f32, index: usize, count: usize, share: f32) -> f32 {
    let start = (1.0 - share) * index as f32 / count.saturating_sub(1).max(1) as f32;
    if progress >= 1.0 { 1.0 } else { ((progress - start) / share).clamp(0.0, 1.0) }
}

/// Slow in and slow out, from 0 to 1.
pub fn ease(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

/// From 0 to 1, drawing back first and overshooting last.
pub fn sprung(progress: f32) -> f32 {
    let half = |part: f32| part * part * (3.0 * part - 2.0) / 2.0;
    if progress < 0.5 { half(2.0 * progress) } else { 1.0 - half(2.0 - 2.0 * progress) }
}

/// From 0 to 1 as a needle goes: past its mark, and back.
pub fn settle(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3) * (progress * progress * 13.0).cos()
}

/// A smooth hump from `start` to `end`, and nothing outside.
pub fn hump(progress: f32, start: f32, end: f32) -> f32 {
    (phase(progress, start, end) * PI).sin().powi(2)
}
