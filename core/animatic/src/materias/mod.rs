//! What a film is made of (§8.1): the passes over its shots, its pieces and its frames.
//!
//! [`words`] reads a line into a pass, [`events`] adds what the scene has been told since it began,
//! and the [`Press`] runs the chain. Only a film's [twin](Film::twin) does any of this.

mod events;
pub mod piece;
mod press;
mod words;

use std::sync::Arc;

use retablo_canvas::Transform;
use retablo_materia::{Chain, Link};
use retablo_mesa::ir::random::{seed, seed_in_take};
use retablo_mesa::ir::{Look, Verb};

pub use self::events::awaited;
pub use self::press::Press;
use crate::film::Film;
use crate::moment::Moment;

const NEWSREEL_RATE: f64 = 18.0;

/// A chain, and the instant at which it runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Bath {
    pub chain: Chain,
    /// How many of its first links spare the pieces that have a materia of their own.
    pub sparing: usize,
    /// In seconds of the scene.
    pub time: f64,
    pub seed: u32,
}

impl Bath {
    fn of_scene(moment: &Moment, links: impl IntoIterator<Item = Link>) -> Self {
        let (script, direction) = (moment.script(), moment.direction());
        let titles = [&script.units[direction.unit].title, &script.scenes[direction.scene].title];
        let identity = titles.map(|title| title.as_deref().unwrap_or_default()).join("/");
        let chain = Chain { links: links.into_iter().collect() };
        Self { chain, sparing: 0, time: scene_time(moment), seed: seed_in_take(seed(&identity), moment.take) }
    }
}

/// The press of a film that names any materia.
struct Wanted(Option<Arc<Press>>);

pub fn press(film: &Film) -> Option<Arc<Press>> {
    film.index(|| Wanted(are_named(film).then(Arc::default))).0.clone()
}

fn are_named(film: &Film) -> bool {
    let timeline = &film.timeline;
    let in_look = |look: &Look| words::make_a_pass(look.words("materia")) || words::stock(look).is_some();
    in_look(&timeline.script.look)
        || timeline.beats.iter().enumerate().any(|(index, beat)| {
            in_look(&timeline.direction(index).look)
                || beat.pieces.iter().any(|presence| words::make_a_pass(&presence.placement.material))
                || beat.cues.iter().any(|cue| matches!(&cue.verb, Verb::Event(event) if events::is_one(event)))
        })
}

/// `MATERIA` and its events. `to_shares` takes the sheet to the picture, from 0 to 1 each way.
pub fn of_shot(moment: &Moment, to_shares: Transform) -> Bath {
    let (links, sparing) = events::chain(moment, to_shares);
    Bath { sparing, ..Bath::of_scene(moment, links) }
}

/// The newsreel lies under a transition, which is made of two of them.
pub fn newsreel(moment: &Moment) -> Bath {
    Bath::of_scene(moment, words::stock(moment.look()).filter(|stock| *stock == "noticiario").map(words::pass))
}

/// The rostrum's grain lies over it.
pub fn grain(moment: &Moment) -> Bath {
    Bath::of_scene(moment, words::stock(moment.look()).filter(|stock| *stock == "truca").map(words::pass))
}

/// The colophon is on the preamble's paper and stock. It is never painted or knitted, since it must be read.
pub fn of_ending(film: &Film, at: f64) -> Bath {
    let look = &film.timeline.script.look;
    let links = words::paper(look.words("materia"), look).into_iter().chain(words::stock(look).map(words::pass));
    Bath { chain: Chain { links: links.collect() }, sparing: 0, time: at, seed: seed_in_take(seed("FIN"), film.take) }
}

/// The instant that the film stock shows: a newsreel holds each picture for an eighteenth of a second.
pub fn held<'a>(moment: &Moment<'a>) -> Moment<'a> {
    if moment.film.press.is_none() || words::stock(moment.look()) != Some("noticiario") {
        return moment.clone();
    }
    let now = scene_time(moment);
    // A hair into its frame, so that no rounding takes it for the one before.
    let frame = ((now * NEWSREEL_RATE + 1e-3).floor() + 1e-3) / NEWSREEL_RATE;
    moment.when((moment.at + frame - now).max(0.0))
}

fn scene_time(moment: &Moment) -> f64 {
    since_its_scene(moment.film, moment.index, moment.at)
}

/// To the microsecond, since the last bits of a film's times change with all that came before.
fn since_its_scene(film: &Film, beat: usize, at: f64) -> f64 {
    let timeline = &film.timeline;
    let seconds = timeline.beats[beat].span.start - timeline.scenes[timeline.direction(beat).scene].start + at;
    (seconds * 1e6).round() / 1e6
}
