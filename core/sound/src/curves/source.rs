//! One sound in its place: the tracks that it is on, and how much of it is heard when.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use retablo_base::{Cancel, Cancelled, Stamp, TextRange, limits};
use retablo_mesa::text::normalize;
use retablo_mesa::timeline::Span;

use super::store::{CHUNK, Solo};
use super::{SAMPLES_A_SECOND, Sample, Track};
use crate::Bus;
use crate::envelope::Envelope;
use crate::score::{Entry, Kind, Score, Speech};

/// A file's length is known only by decoding it. These bound how far back a frame must look.
const LONGEST_EFFECT: f64 = 60.0;
const LONGEST_OVERRUN: f64 = 2.0;

const FOR_EVER: Span = Span { start: 0.0, end: limits::FILM_SECONDS };

pub struct Source {
    /// At second 0, with no fade and no side, so that every use of a file is measured once.
    part: Part,
    key: u64,
    track: Track,
    name: Option<String>,
    /// In seconds of the film, as are the spans below.
    span: Span,
    /// Where its file starts, or would have started.
    origin: f64,
    fades: (f64, f64),
    silences: Vec<Span>,
    /// When it comes through a loudspeaker.
    on_air: Vec<Span>,
}

#[derive(Debug)]
enum Part {
    Entry(Entry),
    Speech(Speech),
}

impl Source {
    /// But for those whose files are missing.
    pub fn all(score: &Score, stamps: &HashMap<PathBuf, Stamp>) -> Vec<Self> {
        let entries = score.entries.iter().map(|entry| Self::of_entry(entry, score));
        let stamped = |source: Self| {
            let stamps: Vec<_> = match &source.part {
                Part::Entry(entry) => vec![stamps.get(&entry.sound.path)],
                Part::Speech(speech) => speech.files.iter().map(|file| stamps.get(&file.path)).collect(),
            };
            let key = hash((format!("{:?}", source.part), &stamps));
            stamps.iter().any(Option::is_some).then_some(Self { key, ..source })
        };
        entries.chain(score.speeches.iter().map(Self::of_speech)).filter_map(stamped).collect()
    }

    fn of_entry(entry: &Entry, score: &Score) -> Self {
        let (mut span, mut alone) = (entry.span, entry.clone());
        (alone.range, alone.fade_in, alone.fade_out, alone.side) = (TextRange::default(), 0.0, 0.0, 0.0);
        alone.again.clear();
        let skipped = if entry.kind == Kind::Clip { 0.0 } else { std::mem::take(&mut alone.from) };
        alone.span = if entry.kind == Kind::Clip { Span { start: 0.0, end: tidy(span.length()) } } else { FOR_EVER };
        let longest = if matches!(entry.kind, Kind::Effect | Kind::Jingle) { LONGEST_EFFECT } else { FOR_EVER.end };
        span.end = score.limit(entry).min(span.start + longest);
        let is_muted = |silence: &&Span| entry.kind.carries_on() && overlap(**silence, span);
        Self {
            key: 0,
            track: match entry.kind.bus() {
                Bus::Voices => Track::Voice,
                Bus::Music => Track::Music,
                Bus::Effects => Track::Effects,
                Bus::Ambiences => Track::Bed,
            },
            name: Some(normalize(&entry.sound.name)),
            span,
            origin: span.start - skipped,
            fades: (entry.fade_in, entry.fade_out),
            silences: score.silences.iter().filter(is_muted).copied().collect(),
            on_air: Vec::from_iter((entry.room == Some("radio")).then_some(span)),
            part: Part::Entry(alone),
        }
    }

    fn of_speech(speech: &Speech) -> Self {
        let (start, mut alone) = (speech.span.start, speech.clone());
        let span = Span { start, end: speech.span.end + LONGEST_OVERRUN };
        (alone.beat, alone.range, alone.span) = (String::new(), TextRange::default(), FOR_EVER);
        alone.radio_from = speech.radio_from.map(|at| tidy((at - start).max(0.0)));
        alone.turns.iter_mut().for_each(|turn| (turn.start, turn.side) = (tidy(turn.start - start), 0.0));
        let changes = speech.turns[1..].iter().map(|turn| turn.start);
        let turns = [start].into_iter().chain(changes.clone()).zip(changes.chain([span.end])).zip(&speech.turns);
        let on_air = turns.filter(|(_, turn)| turn.is_radio).map(|((start, end), _)| Span { start, end });
        let turned = speech.radio_from.map(|at| Span { start: at.max(start), ..span });
        Self {
            part: Part::Speech(alone),
            key: 0,
            track: Track::Voice,
            name: None,
            span,
            origin: start,
            fades: (0.0, 0.0),
            silences: Vec::new(),
            on_air: on_air.chain(turned).collect(),
        }
    }

    pub fn is_on(&self, track: &Track) -> bool {
        match track {
            Track::Radio => !self.on_air.is_empty(),
            Track::Named(name) => self.name.as_ref() == Some(name),
            track => *track == self.track,
        }
    }

    /// Whether it may be heard at all in a stretch.
    pub fn reaches(&self, span: Span) -> bool {
        overlap(self.span, span)
    }

    /// Whether it is meant to be: a take belongs to its own beat.
    pub fn is_due(&self, track: &Track, span: Span) -> bool {
        let overrun = if matches!(self.part, Part::Speech(_)) { LONGEST_OVERRUN } else { 0.0 };
        let is_on_air = || self.on_air.iter().any(|on_air| overlap(*on_air, span));
        self.span.end - overrun > span.start + 1e-6 && (*track != Track::Radio || is_on_air())
    }

    /// What lies outside `stretch` is brought to its edge, where that changes nothing inside it.
    pub fn version(&self, stretch: Span) -> u64 {
        let time = |at: f64| ((at - stretch.start) * 1e6).round() as i64;
        let within = |spans: &[Span]| -> Vec<_> {
            let inside = spans.iter().filter(|span| overlap(**span, stretch));
            inside.map(|span| (time(span.start.max(stretch.start)), time(span.end.min(stretch.end)))).collect()
        };
        let times = [self.origin, self.span.start, self.span.end.min(stretch.end + self.fades.1)].map(time);
        let fades = [self.fades.0, self.fades.1].map(|seconds| tidy(seconds).to_bits());
        hash((self.key, times, fades, within(&self.silences), within(&self.on_air)))
    }

    /// Adds its curves to `samples`, the first of which is at `from` seconds of the film.
    pub fn add(
        &self,
        film: &Score,
        track: &Track,
        from: f64,
        samples: &mut [Sample],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let solo = Solo { key: self.key, score: &|| self.alone(film), cancel };
        // Rounded once, so that an instant halfway between two samples always takes the same one.
        let (range, first) = (solo.range()?, (tidy(from - self.origin) * SAMPLES_A_SECOND + 0.5 + 1e-3).floor() as i64);
        let mut chunk = None::<(usize, Arc<[Sample]>)>;
        for (own, sum) in (first..).zip(samples) {
            let gain = self.gain(track, self.origin + own as f64 / SAMPLES_A_SECOND);
            let Some(own) = usize::try_from(own).ok().filter(|own| *own < range.samples && gain > 0.0) else {
                continue;
            };
            if chunk.as_ref().is_none_or(|(index, _)| *index != own / CHUNK) {
                chunk = Some((own / CHUNK, solo.chunk(own / CHUNK)?));
            }
            if let Some(sample) = chunk.as_ref().and_then(|(_, chunk)| chunk.get(own % CHUNK)) {
                let level = sample.level * gain;
                sum.add(&Sample { level, relative: range.relative(level), ..*sample });
            }
        }
        Ok(())
    }

    /// The fades have the mix's shape.
    fn gain(&self, track: &Track, at: f64) -> f32 {
        let holds = |span: &Span| (span.start..span.end).contains(&(at + 1e-6));
        let is_off_air = *track == Track::Radio && !self.on_air.iter().any(holds);
        if !holds(&self.span) || self.silences.iter().any(holds) || is_off_air {
            return 0.0;
        }
        let fade = |done: f64, length: f64| if done >= length { 1.0 } else { (done / length * FRAC_PI_2).sin() };
        (fade((at - self.span.start).max(0.0), self.fades.0) * fade(self.span.end - at, self.fades.1)) as f32
    }

    fn alone(&self, film: &Score) -> Score {
        let mut score = film.clone();
        (score.entries, score.speeches) = match &self.part {
            Part::Entry(entry) => (vec![entry.clone()], Vec::new()),
            Part::Speech(speech) => (Vec::new(), vec![speech.clone()]),
        };
        (score.seconds, score.spread, score.silences) = (FOR_EVER.end, Envelope::flat(1.0), Vec::new());
        score
    }
}

fn overlap(one: Span, other: Span) -> bool {
    one.start < other.end && other.start < one.end
}

/// A difference of two times of the film, without the last bits, which change with what came before.
fn tidy(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
