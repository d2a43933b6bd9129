//! The recorded voice, as `PISTA ÓPTICA` draws it.

use std::fmt::Debug;

use retablo_mesa::timeline::Span;
use retablo_sound::curves::{SAMPLES_A_SECOND, Track};

use super::{hearing, orders};
use crate::film::Film;
use crate::moment::Moment;

/// How many seconds it shows on each side of the present.
pub const REACH: f64 = 1.0;

/// Samples to spare at each end.
const MARGIN: f64 = 4.0;

struct IsShown(bool);

/// The voice's loudness, from 0 to 1, at any time of the beat within reach of `now`. `None` if the beat has a voice
/// that is not recorded, or the film has none near it.
pub fn envelope(moment: &Moment, now: f64) -> Option<impl Fn(f64) -> f64 + use<>> {
    let span = moment.beat.span;
    let near = if moment.beat.words().next().is_some() { span } else { in_reach(span) };
    moment.film.ear.as_ref().filter(|ear| ear.plays(&Track::Voice, near))?;
    // At fixed times, so that the wave slides without flickering.
    let first = ((now - REACH) * SAMPLES_A_SECOND).floor() - MARGIN;
    let count = (2.0 * (REACH * SAMPLES_A_SECOND + MARGIN)) as usize;
    let samples = hearing::curves(moment, &Track::Voice, first / SAMPLES_A_SECOND, count);
    Some(move |at: f64| {
        let place = at * SAMPLES_A_SECOND - first;
        let [before, after] = [0, 1].map(|next| samples.get(place as usize + next).map_or(0.0, hearing::loudness));
        f64::from(before) + f64::from(after - before) * place.fract()
    })
}

/// The takes that a beat's track can show.
pub fn version(film: &Film, index: usize) -> Option<impl Debug + use<>> {
    let is_shown = || film.index(|| IsShown(orders::has_optical_track(&film.timeline.script))).0;
    Some(film.ear.as_ref().filter(|_| is_shown())?.version(&Track::Voice, in_reach(film.timeline.beats[index].span)))
}

fn in_reach(span: Span) -> Span {
    let reach = REACH + MARGIN / SAMPLES_A_SECOND;
    Span { start: span.start - reach, end: span.end + reach }
}
