//! What a clip does to the place, which then lasts to the end of its scene.

use retablo_mesa::ir::Verb;
use retablo_mesa::timeline::{Cue, Timeline};

use crate::moment::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Papered,
    Giant,
    StageStruck,
    BoardsStruck,
}

/// For each beat and each change, the last earlier beat of its scene that makes it.
struct Earlier(Vec<[Option<usize>; 4]>);

impl Change {
    fn of(cue: &Cue) -> Option<Self> {
        match &cue.verb {
            Verb::Event(event) if event.name == "empapela" => Some(Self::Papered),
            Verb::Event(event) if event.name == "gigante" => Some(Self::Giant),
            Verb::Phrase(phrase) if phrase.name == "retira" => {
                let is_stage = phrase.words.iter().any(|word| word.ends_with("escenario"));
                Some(if is_stage { Self::StageStruck } else { Self::BoardsStruck })
            }
            _ => None,
        }
    }

    /// The cue that made it last, and how far it has got from 0 to 1, if it takes `seconds`.
    pub fn in_force<'a>(self, moment: &Moment<'a>, seconds: f64) -> Option<(&'a Cue, f32)> {
        let (timeline, length) = (&moment.film.timeline, moment.beat.span.length());
        let is_it = |cue: &&Cue| Self::of(cue) == Some(self);
        // One that is asked for late starts early enough to be over with its beat.
        let seconds = seconds.min(length).max(f64::EPSILON);
        let progress = |cue: &Cue| ((moment.at - cue.span.start.min(length - seconds)) / seconds).min(1.0) as f32;
        let now = moment.beat.cues.iter().filter(is_it).map(|cue| (cue, progress(cue))).rfind(|(_, done)| *done > 0.0);
        now.or_else(|| {
            let beat = moment.film.index(|| Earlier::new(timeline)).0[moment.index][self as usize]?;
            Some((timeline.beats[beat].cues.iter().rfind(is_it)?, 1.0))
        })
    }
}

impl Earlier {
    fn new(timeline: &Timeline) -> Self {
        let mut latest = [None; 4];
        let entry = |index: usize| {
            if index > 0 && timeline.direction(index - 1).scene != timeline.direction(index).scene {
                latest = [None; 4];
            }
            let earlier = latest;
            for change in timeline.beats[index].cues.iter().filter_map(Change::of) {
                latest[change as usize] = Some(index);
            }
            earlier
        };
        Self((0..timeline.beats.len()).map(entry).collect())
    }
}
