//! The oído profile (§8.4): the picture that listens, its intensity, its colour and its support.
//!
//! [`orders`] reads the lines and events into a state for every instant, with no sound. [`hearing`] asks for the
//! curves just before an instant, and so needs no earlier frame. The other modules each move one part of the picture.

mod camera;
mod dial;
mod hearing;
mod hints;
mod inks;
pub mod optical;
mod orders;
mod river;
mod spec;
mod spectrogram;
mod support;

use std::fmt::Debug;

use retablo_canvas::DisplayList;
use retablo_mesa::timeline::Span;

pub use self::camera::Sway;
pub use self::hints::hints;
pub use self::inks::retouch;
use self::orders::Orders;
pub use self::orders::listens;
pub use self::river::measures;
pub use self::spectrogram::{landscape, piece};
use crate::film::Film;
use crate::geometry::Area;
use crate::moment::Moment;

/// The `INTENSIDAD` as it is written, from 0 to 1, at a time of the beat.
pub fn intensity(moment: &Moment, at: f64) -> Option<f64> {
    Some(Orders::of(moment.film).at(moment.index, at)?.intensity?.at(at))
}

/// The wear and the dial, which lie on the finished frame at `at` seconds of the film. `faded` is from 0 to 1.
pub fn on_the_print(film: &Film, at: f64, frame: Area, faded: f32) -> DisplayList {
    let (mut list, beats) = (DisplayList::new(), &film.timeline.beats);
    let Some(index) = film.beat_at(at).or(beats.len().checked_sub(1)) else { return list };
    let (orders, span) = (Orders::of(film), beats[index].span);
    if let Some(state) = orders.at(index, at - span.start) {
        dial::draw(film, at, frame, 1.0 - faded, &mut list);
        support::draw(film, state.wear.at(at - span.start) as f32, (at - span.start, span.length()), frame, &mut list);
    }
    list
}

/// What a beat's frames take from earlier beats and from the sound, for its fingerprint.
pub fn inherited(film: &Film, index: usize) -> impl Debug + use<> {
    let (orders, span) = (Orders::of(film), film.timeline.beats[index].span);
    let states = orders.during(index).map(<[_]>::to_vec);
    let heard = Span { start: span.start - hearing::PAST, end: span.end + hearing::FUTURE };
    let listeners = states.iter().flatten().flat_map(|(_, state)| state.listeners());
    let sounds: Vec<_> = listeners.filter_map(|it| Some(film.ear.as_ref()?.version(&it.track, heard))).collect();
    (states, sounds, dial::version(film, index), optical::version(film, index))
}
