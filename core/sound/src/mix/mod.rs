//! The four buses, for any stretch of the film.

mod load;

use std::io;
use std::sync::Arc;

use retablo_base::Diagnostic;

use crate::envelope::Envelope;
use crate::recording::Recording;
use crate::score::{Kind, Score};
use crate::treatment::pan;
use crate::{Frame, frames};

/// The most that a take is raised, in decibels.
const MOST_GAIN: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    Voices,
    Music,
    Effects,
    Ambiences,
}

impl Bus {
    pub const ALL: [Self; 4] = [Self::Voices, Self::Music, Self::Effects, Self::Ambiences];

    /// Of its stem.
    pub fn name(self) -> &'static str {
        ["voces", "musica", "efectos", "ambientes"][self as usize]
    }
}

impl Kind {
    pub(crate) fn bus(self) -> Bus {
        match self {
            Self::Voice => Bus::Voices,
            Self::Cue | Self::Song | Self::Jingle => Bus::Music,
            Self::Effect | Self::Clip => Bus::Effects,
            Self::Ambience | Self::Bed => Bus::Ambiences,
        }
    }

    /// In LUFS, before the master's gain.
    pub(crate) fn level(self) -> f64 {
        match self {
            Self::Voice | Self::Song => -18.0,
            Self::Clip | Self::Jingle | Self::Effect => -20.0,
            Self::Cue => -21.0,
            Self::Bed => -28.0,
            Self::Ambience => -31.0,
        }
    }

    /// What brings a file of that loudness to its level. Only a take is raised: a pliego has no
    /// volume, so a quiet file is how its author asks for less.
    pub(crate) fn gain(self, loudness: Option<f64>) -> f32 {
        let most = if self == Self::Voice { MOST_GAIN } else { 0.0 };
        crate::amplitude(loudness.map_or(0.0, |loudness| (self.level() - loudness).min(most)))
    }

    pub(crate) fn loops(self) -> bool {
        matches!(self, Self::Ambience | Self::Bed)
    }

    /// How many decibels it gives way to a voice.
    pub(crate) fn ducking(self) -> f64 {
        match self {
            Self::Voice | Self::Effect => 0.0,
            Self::Ambience => 4.0,
            Self::Bed => 6.0,
            Self::Clip | Self::Jingle => 10.0,
            Self::Cue | Self::Song => 12.0,
        }
    }

    /// It goes on unheard through a true silence, and is back with the next beat.
    pub(crate) fn carries_on(self) -> bool {
        matches!(self, Self::Cue | Self::Song | Self::Ambience | Self::Bed)
    }
}

pub struct Mix {
    pub(crate) score: Arc<Score>,
    diagnostics: Vec<Diagnostic>,
    /// In order of their starts.
    pub(crate) plays: Vec<Play>,
    /// 1 while a voice is heard.
    voice: Envelope,
    /// 1 while a voice or a clip is.
    foreground: Envelope,
    /// 0 in a true silence.
    gate: Envelope,
}

/// A recording in its place, in frames of the film.
pub(crate) struct Play {
    pub kind: Kind,
    /// `None` for the second colour of a take, which is no sound of its own.
    pub name: Option<String>,
    pub start: i64,
    pub end: i64,
    recording: Recording,
    from: i64,
    /// It loops, and each turn after the first opens with this.
    seam: Option<Recording>,
    gain: f32,
    fade_in: i64,
    fade_out: i64,
    level: Envelope,
    side: Envelope,
}

impl Mix {
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// What is missing from the mix, in the pliego's order. With an error among them, it must not be used.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// In frames.
    pub fn length(&self) -> i64 {
        frames(self.score.seconds)
    }

    /// The sum of some buses from frame `start` on, before the master's gain. Outside the film is silence.
    pub fn render(&self, buses: &[Bus], start: i64, output: &mut [Frame]) -> io::Result<()> {
        output.fill([0.0; 2]);
        let (end, mut dry) = (start + output.len() as i64, Vec::new());
        for play in &self.plays[..self.plays.partition_point(|play| play.start < end)] {
            let (first, last) = (play.start.max(start), play.end.min(end));
            if first < last && buses.contains(&play.kind.bus()) {
                dry.resize((last - first) as usize, [0.0; 2]);
                play.read(first - play.start + play.from, &mut dry)?;
                self.add(play, first, &mut dry, &mut output[(first - start) as usize..]);
            }
        }
        Ok(())
    }

    fn add(&self, play: &Play, first: i64, dry: &mut [Frame], output: &mut [Frame]) {
        if play.kind.carries_on() {
            scale(dry, self.gate.from(first));
        }
        if play.kind.ducking() > 0.0 {
            let leader = if play.kind == Kind::Clip { &self.voice } else { &self.foreground };
            let depth = 1.0 - crate::amplitude(-play.kind.ducking());
            scale(dry, leader.from(first).map(|amount| 1.0 - depth * amount));
        }
        if first < play.start + play.fade_in || first + dry.len() as i64 > play.end - play.fade_out {
            scale(
                dry,
                (first..).map(|at| fade(at - play.start, play.fade_in) * fade(play.end - 1 - at, play.fade_out)),
            );
        }
        if play.kind == Kind::Voice {
            scale(dry, play.level.from(first));
            let sides = play.side.from(first).zip(self.score.spread.from(first));
            dry.iter_mut().zip(sides).for_each(|(frame, (side, spread))| *frame = pan(*frame, side * spread));
        } else if play.kind == Kind::Effect {
            let side = play.side.at(first);
            dry.iter_mut().for_each(|frame| *frame = pan(*frame, side));
        }
        output
            .as_flattened_mut()
            .iter_mut()
            .zip(dry.as_flattened())
            .for_each(|(sum, sample)| *sum += sample * play.gain);
    }
}

impl Play {
    fn read(&self, mut from: i64, mut frames: &mut [Frame]) -> io::Result<()> {
        let Some(seam) = &self.seam else { return self.recording.read(from, frames) };
        let period = self.recording.length - seam.length;
        while !frames.is_empty() {
            let at = from % period;
            let (source, until) =
                if from >= period && at < seam.length { (seam, seam.length) } else { (&self.recording, period) };
            let (now, later) = frames.split_at_mut(((until - at) as usize).min(frames.len()));
            source.read(at, now)?;
            (from, frames) = (from + now.len() as i64, later);
        }
        Ok(())
    }
}

fn scale(frames: &mut [Frame], gains: impl Iterator<Item = f32>) {
    frames.iter_mut().zip(gains).for_each(|(frame, gain)| *frame = [frame[0] * gain, frame[1] * gain]);
}

/// A quarter of a sine, so that a crossfade keeps its power.
fn fade(done: i64, length: i64) -> f32 {
    if done >= length { 1.0 } else { (done as f32 / length as f32 * std::f32::consts::FRAC_PI_2).sin() }
}
