//! One instant of one beat, which is all that a picture is a function of.

use std::sync::Arc;

use retablo_mesa::ir::{self, Event, Look, Script, Verb};
use retablo_mesa::timeline::{Beat, Span};

use crate::compose::Layout;
use crate::film::Film;
use crate::material::{Art, Boil};

#[derive(Clone)]
pub struct Moment<'a> {
    pub film: &'a Film,
    /// The beat's place in the timeline.
    pub index: usize,
    pub beat: &'a Beat,
    pub layout: Arc<Layout>,
    /// That of the beat before, unless there is a cut between them.
    pub before: Option<Arc<Layout>>,
    /// In seconds from the beat's start.
    pub at: f64,
    pub take: u32,
}

impl<'a> Moment<'a> {
    pub fn new(film: &'a Film, index: usize, at: f64) -> Self {
        let before = (index > 0 && !film.timeline.direction(index).cut).then(|| film.layout(index - 1));
        let beat = &film.timeline.beats[index];
        let at = at.clamp(0.0, beat.span.length());
        Self { film, index, beat, layout: film.layout(index), before, at, take: film.take }
    }

    /// The same beat at another of its instants.
    pub fn when(&self, at: f64) -> Self {
        Self { at, ..self.clone() }
    }

    /// Seconds since the scene began.
    pub fn scene_time(&self) -> f64 {
        self.beat.span.start - self.film.timeline.scenes[self.direction().scene].start + self.at
    }

    pub fn script(&self) -> &'a Script {
        &self.film.timeline.script
    }

    pub fn direction(&self) -> &'a ir::Beat {
        self.film.timeline.direction(self.index)
    }

    pub fn look(&self) -> &'a Look {
        &self.direction().look
    }

    /// The pose that the ink of `art` has now. Art with no ink always has the same.
    pub fn boil(&self, art: &Art) -> Boil {
        let manner = if art.boils() { self.look().words("hervor").first().copied() } else { Some("no") };
        Boil::at(self.at, art.seed(), manner)
    }
}

/// The `>` lines of a beat, in order.
pub fn events(beat: &Beat) -> impl Iterator<Item = (&Event, Span)> + Clone {
    beat.cues.iter().filter_map(|cue| if let Verb::Event(event) = &cue.verb { Some((event, cue.span)) } else { None })
}
