//! Any stretch of the soundtrack, at once and nearly as the master will have it.

use std::sync::Arc;

use retablo_base::Cancel;
use retablo_mesa::timeline::Span;

use crate::limiter::{AHEAD, BEHIND, Limiter};
use crate::master::CEILING;
use crate::{Bus, Error, Frame, Mix, Plan, RATE, Score, amplitude, seconds};

/// The limiter hears this much first, so that it is letting go of the peaks just before.
const RUN_UP: usize = RATE as usize * 4 / 10;

/// `length` frames from frame `start`. Only the gain is not the master's, which needs the whole
/// mix: it is estimated. With `alone`, there is only the sound of that name, and nothing ducks it.
pub fn monitor(
    score: &Arc<Score>,
    alone: Option<&str>,
    start: i64,
    length: usize,
    cancel: &Cancel,
) -> Result<Vec<Frame>, Error> {
    let (first, mut frames) = (start - (BEHIND + RUN_UP) as i64, vec![[0.0; 2]; BEHIND + RUN_UP + length + AHEAD]);
    let span = Span { start: seconds(first), end: seconds(first + frames.len() as i64) };
    Mix::within(score, span, alone, cancel)?.render(&Bus::ALL, first, &mut frames)?;
    // After the mix, so that what sounds here has been measured.
    let gain = amplitude(Plan::of(score).gain());
    frames.as_flattened_mut().iter_mut().for_each(|sample| *sample *= gain);
    Ok(Limiter::new(CEILING).limit(&mut frames)[RUN_UP..].to_vec())
}
