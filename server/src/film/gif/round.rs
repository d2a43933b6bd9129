//! Finding a stretch of an endless move that plays round with no seam.
//!
//! It compares small pictures, so whatever shows is counted: the pose, the camera and the ground.

use std::ops::Range;

use retablo_base::{Lens, Size, Timing};

use crate::film::{Error, Reel, Watch};

const SIZE: Size = Size { width: 64, height: 64 };
/// The seconds at each end of the sample in which the body and the camera may be gathering or losing speed.
const MARGIN: f64 = 2.0;
/// A line that is over this soon only strikes the pose in which the rest is played.
const POSING: f64 = 0.5;
const SECONDS: Range<f64> = 0.4..6.0;
/// How many pictures are compared at most.
const MOST_FRAMES: usize = 1000;
/// How much worse, as a share, the ground may fit at the seam for each second that it saves.
const BREVITY: f64 = 0.15;

/// `None` if it does not repeat that soon, or if some line plays only at its start.
pub fn find(reel: &Reel<'_>, timing: &Timing, watch: Watch<'_>) -> Result<Option<Range<f64>>, Error> {
    let (start, frames) = (MARGIN, ((timing.length - 2.0 * MARGIN) * reel.fps) as usize);
    let recurs = |line| timing.cues.iter().rev().any(|cue| cue.range == line && cue.end > timing.length / 2.0);
    let mut opening = timing.cues.iter().take_while(|cue| cue.start < start).filter(|cue| cue.end > POSING);
    if frames > MOST_FRAMES || !opening.all(|cue| recurs(cue.range)) {
        return Ok(None);
    }
    let pictures = |lens, count| -> Result<Vec<Vec<u8>>, Error> {
        let (mut pictures, quiet) = (Vec::new(), Watch { progress: &|_, _| {}, ..watch });
        let keep = |_, rgba| {
            pictures.push(rgba);
            Ok(())
        };
        let moment = |index| start + index as f64 / reel.fps;
        Reel { lens, size: SIZE, ..*reel }.play_moments(count, moment, quiet, |picture| picture.rgba, keep)?;
        Ok(pictures)
    };
    let bodies = pictures(Lens { transparent: true, ..reel.lens }, frames)?;
    let changes = |gap: usize| bodies.iter().zip(bodies.iter().skip(gap)).map(|(one, other)| difference(one, other));
    // A seam is not seen if it is well under what one frame can change.
    let unseen = changes(1).fold(0.0, f64::max) / 2.0;
    let lengths = (1..frames / 2).filter(|&length| SECONDS.contains(&(length as f64 / reel.fps)));
    let rounds: Vec<usize> = lengths.filter(|&length| changes(length).all(|change| change <= unseen)).collect();
    let Some(&longest) = rounds.last() else { return Ok(None) };

    let whole = pictures(reel.lens, longest + 1)?;
    let step = difference(&whole[0], &whole[1]);
    let cost = |length: usize| difference(&whole[0], &whole[length]) + BREVITY * step * length as f64 / reel.fps;
    let best = rounds.into_iter().min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    Ok(best.map(|length| start..start + length as f64 / reel.fps))
}

fn difference(one: &[u8], other: &[u8]) -> f64 {
    f64::from(one.iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(*other))).sum::<u32>())
}
