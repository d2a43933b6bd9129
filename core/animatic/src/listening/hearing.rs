//! A track's curves near an instant, and how the picture follows them without flickering.

use std::sync::Arc;

use retablo_canvas::Memo;
use retablo_sound::curves::{SAMPLES_A_SECOND, Sample, Track};

use super::orders::State;
use super::spec::{Response, SPEC};
use crate::media::wait;
use crate::moment::Moment;

/// No frame depends on sound from further back than this, or from further past its beat's end, in seconds.
pub const PAST: f64 = 4.0;
pub const FUTURE: f64 = 0.5;

/// By then, a follower has forgotten where it started.
const MEMORY: usize = 300;

/// What is under −50 dBFS moves the picture less, even if it is as loud as its sound gets.
const FAINT: f32 = 0.003;

/// `count` samples from a time of the beat on.
pub fn curves(moment: &Moment, track: &Track, from: f64, count: usize) -> Vec<Sample> {
    match &moment.film.ear {
        Some(ear) => wait(|cancel| ear.hear(track, moment.beat.span.start + from, count, cancel)),
        None => vec![Sample::default(); count],
    }
}

/// From 0 to 1.
pub fn loudness(sample: &Sample) -> f32 {
    sample.relative * (sample.level / FAINT).min(1.0)
}

/// Each from 0 to 1, and 0 after a silence.
#[derive(Clone, Copy, Default)]
pub struct Heard {
    pub swell: f32,
    /// The same, so slow that it goes by phrases and not by syllables.
    pub mood: f32,
    /// The last attack, dying away.
    pub blow: f32,
    /// How high its centroid is.
    pub brightness: f32,
}

/// The camera asks several times for each frame.
struct Recent(Memo);

pub fn follow(moment: &Moment, track: &Track, response: &Response) -> Heard {
    let key = (track, moment.index, moment.at.to_bits(), [response.rise, response.fall].map(f32::to_bits));
    *moment.film.index(|| Recent(Memo::new(64))).0.keep(key, || {
        let step = |seconds: f32| 1.0 - (-1.0 / (seconds * SAMPLES_A_SECOND as f32)).exp();
        let (rise, fall, slow, recoil) = (step(response.rise), step(response.fall), step(0.6), step(0.12));
        let samples = curves(moment, track, moment.at - MEMORY as f64 / SAMPLES_A_SECOND, MEMORY + 1);
        let next = |was: Heard, sample: &Sample| {
            let loudness = loudness(sample);
            let height = ((sample.centroid.max(1.0) / 200.0).log2() / 4.0).clamp(0.0, 1.0);
            Heard {
                swell: was.swell + (loudness - was.swell) * if loudness > was.swell { rise } else { fall },
                mood: was.mood + (loudness - was.mood) * slow,
                blow: (was.blow * (1.0 - recoil)).max(sample.attack * loudness),
                brightness: was.brightness + (height - was.brightness) * recoil * loudness,
            }
        };
        Arc::new(samples.iter().fold(Heard::default(), next))
    })
}

/// The intensity that shows, from 0 to 1, and the track's part in it.
pub struct Agitation {
    pub level: f32,
    /// What the frame leans by, which must not swing with each syllable.
    pub lasting: f32,
    pub blow: f32,
}

impl Agitation {
    pub fn of(moment: &Moment, state: &State) -> Self {
        let written = state.intensity.map_or(0.0, |intensity| intensity.at(moment.at) as f32);
        let Some(agitator) = state.agitator.as_ref().filter(|_| written > 0.0) else {
            return Self { level: written, lasting: written, blow: 0.0 };
        };
        let heard = follow(moment, &agitator.track, &SPEC.agitation);
        // Few sounds stay at their loudest, and the low words barely show, so a middling sound must go most of the way.
        let scaled = |share: f32| written * (1.0 - SPEC.agitation.depth * (1.0 - (share * 1.25).min(1.0).sqrt()));
        Self { level: scaled(heard.swell), lasting: scaled(heard.mood * 1.3), blow: heard.blow }
    }
}
