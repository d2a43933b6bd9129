//! A soundtrack as far as it can be told with no mixing: where each sound lies, how loud the whole
//! will be, and which files are broken.

use std::sync::Arc;

use retablo_base::{Cancel, Diagnostic, TextRange};
use retablo_mesa::timeline::Span;

use crate::fault::Stop;
use crate::library::Source;
use crate::recording::{Contour, STEPS};
use crate::score::{Entry, Kind, Score, Speech};
use crate::{Bus, Error, amplitude};

/// What is supposed of an effect whose length is not known yet.
const USUAL_SECONDS: f64 = 1.0;
/// In decibels. It is what a mix that is all but silent would be given.
const MOST_GAIN: f64 = 60.0;

/// It goes by the files that have been read so far, and by the headers of the rest.
pub struct Plan<'a> {
    score: &'a Score,
    pub spots: Vec<Spot<'a>>,
}

/// One file, once.
pub struct Spot<'a> {
    /// A take has its beat's id.
    pub name: &'a str,
    pub span: Span,
    pub is_broken: bool,
    pub(crate) part: Part<'a>,
    /// It is certainly over by then, but for its echoes.
    pub(crate) latest: f64,
    source: Source,
    contour: Option<Arc<Contour>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Entry(&'a Entry),
    Speech(&'a Speech),
}

impl<'a> Plan<'a> {
    pub fn of(score: &'a Score) -> Self {
        let mut spots = Vec::new();
        for entry in &score.entries {
            let span = Span { start: entry.span.start, end: score.limit(entry) };
            spots.push(Spot::new(Part::Entry(entry), &entry.sound.name, score.source(entry), span));
        }
        for speech in &score.speeches {
            let mut next = speech.span.start;
            for file in &speech.files {
                let span = Span { start: file.from.map_or(next, |from| speech.span.start + from), end: score.seconds };
                let spot = Spot::new(Part::Speech(speech), &speech.beat, Source::new(&file.path, None), span);
                next = spot.span.end;
                spots.push(spot);
            }
        }
        Self { score, spots }
    }

    /// Whether every file has been read.
    pub fn is_settled(&self) -> bool {
        self.spots.iter().all(|spot| spot.is_broken || spot.contour.is_some())
    }

    /// Reads every file that has not been.
    pub fn settle(&mut self, cancel: &Cancel) -> Result<(), Error> {
        for spot in &self.spots {
            if let Err(Stop::Error(error)) = spot.source.contour(cancel) {
                return Err(error);
            }
        }
        *self = Self::of(self.score);
        Ok(())
    }

    /// The stretches in which a spot is not muted by a true silence.
    pub fn stretches(&self, spot: &Spot<'_>) -> Vec<Span> {
        let (mut stretches, Span { mut start, end }) = (Vec::new(), spot.span);
        let is_inside = |silence: &&Span| silence.start < end && spot.span.start < silence.end;
        for silence in self.score.silences.iter().filter(|_| spot.kind().carries_on()).filter(is_inside) {
            stretches.push(Span { start, end: silence.start });
            start = silence.end;
        }
        stretches.push(Span { start, end });
        stretches.retain(|stretch| stretch.length() > 0.0);
        stretches
    }

    /// About the gain that the master will have, in decibels. The powers of the sounds are added
    /// step by step, and gated as in ITU-R BS.1770. A file that has not been read is taken to be at its level.
    pub(crate) fn gain(&self) -> f64 {
        let step = |seconds: f64| (seconds.clamp(0.0, self.score.seconds) * STEPS as f64).round() as usize;
        let all = step(self.score.seconds) + 4;
        let steps = |span: Span| step(span.start)..step(span.end).max(step(span.start) + 1);
        let (mut powers, mut leaders) = (vec![0.0_f64; all], vec![None; all]);
        for kind in [Kind::Clip, Kind::Voice] {
            for spot in self.spots.iter().filter(|spot| spot.kind() == kind && !spot.is_silent()) {
                leaders[steps(spot.span)].fill(Some(kind));
            }
        }
        for spot in self.spots.iter().filter(|spot| !spot.is_silent()) {
            let (kind, first) = (spot.kind(), step(spot.span.start));
            let (ducked, from) = (f64::from(amplitude(-2.0 * kind.ducking())), step(spot.from()));
            let (own, gain) = match &spot.contour {
                Some(contour) => (&contour.powers[..], f64::from(kind.gain(contour.loudness)).powi(2)),
                None => (&[1.0][..], 10_f64.powf(kind.level() / 10.0)),
            };
            for at in self.stretches(spot).into_iter().flat_map(steps) {
                let power = own.get((at - first + from) % own.len().max(1)).map_or(0.0, |&power| f64::from(power));
                powers[at] +=
                    power * gain * if leaders[at].is_some_and(|leader| leader != kind) { ducked } else { 1.0 };
            }
        }
        let mean_above = |gate: f64| {
            let blocks = powers.windows(4).map(|block| block.iter().sum::<f64>() / 4.0).filter(|&block| block > gate);
            let (sum, count) = blocks.fold((0.0, 0.0), |(sum, count), block| (sum + block, count + 1.0));
            if count > 0.0 { sum / count } else { 0.0 }
        };
        (self.score.target() - 10.0 * mean_above(mean_above(1e-9) / 10.0).log10()).min(MOST_GAIN)
    }
}

impl<'a> Spot<'a> {
    /// `room` ends where it must stop.
    fn new(part: Part<'a>, name: &'a str, source: Source, room: Span) -> Self {
        let known = source.known_contour();
        let (is_broken, contour) = (matches!(known, Some(Err(_))), known.and_then(Result::ok));
        let length = contour.as_ref().map(|contour| contour.seconds).or_else(|| source.stated_length());
        let mut spot = Self { name, span: room, is_broken, part, latest: room.end, source, contour };
        match (length, part) {
            _ if spot.kind().loops() => {}
            (Some(length), _) => {
                spot.span.end = room.end.min(room.start + length - spot.from());
                spot.latest = spot.span.end;
            }
            (None, Part::Speech(speech)) => spot.span.end = speech.span.end.max(room.start),
            (None, _) if !spot.kind().carries_on() => spot.span.end = room.end.min(room.start + USUAL_SECONDS),
            (None, _) => {}
        }
        spot
    }

    pub fn bus(&self) -> Bus {
        self.kind().bus()
    }

    /// The line that starts it, then those that name it again.
    pub fn ranges(&self) -> Vec<TextRange> {
        match self.part {
            Part::Entry(entry) => entry.ranges().collect(),
            Part::Speech(speech) => vec![speech.range],
        }
    }

    fn kind(&self) -> Kind {
        match self.part {
            Part::Entry(entry) => entry.kind,
            Part::Speech(_) => Kind::Voice,
        }
    }

    /// Where it starts in its source.
    fn from(&self) -> f64 {
        match self.part {
            Part::Entry(entry) if entry.kind == Kind::Song => entry.from,
            _ => 0.0,
        }
    }

    fn is_silent(&self) -> bool {
        self.is_broken || self.contour.as_ref().is_some_and(|contour| contour.loudness.is_none())
    }
}

/// An error on each line that names a sound that cannot be played, and a warning where another tool's take
/// says another text. Each version of a file is read once. Videos are left to the animatic, which tells of their faults.
pub fn examine(score: &Score, cancel: &Cancel) -> Result<Vec<Diagnostic>, Error> {
    let entries = score.entries.iter().filter(|entry| entry.kind != Kind::Clip);
    let sounds = entries.flat_map(|entry| entry.ranges().map(move |range| (entry.kind, &entry.sound.path, range)));
    let takes = (score.speeches.iter())
        .flat_map(|speech| speech.files.iter().map(move |file| (Kind::Voice, &file.path, speech.range)));
    let mut found = score.unfit_takes.clone();
    for (kind, path, range) in sounds.chain(takes) {
        match Source::new(path, None).contour(cancel) {
            Ok(_) => {}
            Err(Stop::Fault(fault)) => found.push(fault.diagnostic(kind, path, range, score.locale)),
            Err(Stop::Error(error)) => return Err(error),
        }
    }
    crate::fault::tidy(&mut found);
    Ok(found)
}
