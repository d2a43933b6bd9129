//! From a score to a mix: decodes each file once, and puts it in its places.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use retablo_base::{Cancel, Diagnostic, TextRange};
use retablo_mesa::timeline::Span;

use super::{Mix, Play};
use crate::decode::Sink;
use crate::envelope::Envelope;
use crate::fault::{self, Fault, Stop};
use crate::library::{Source, Treatment};
use crate::plan::{Part, Plan, Spot};
use crate::recording::Recording;
use crate::score::{CUT, Entry, Kind, Score, Speech};
use crate::treatment::{self, Room};
use crate::{Error, frames, seam, seconds, slabs};

/// Ducking is down before the first syllable, holds over short pauses and comes back slowly.
const DUCK_ATTACK: f64 = 0.2;
const DUCK_HOLD: f64 = 1.2;
const DUCK_RELEASE: f64 = 0.7;
/// How long a take needs to pass from one speaker's side or colour to the next one's.
const HANDOVER: f64 = 0.03;
const AFTER_SILENCE: f64 = 0.05;
/// How far past its beat a take may be heard before that is told.
const OVERRUN: f64 = 0.25;

struct Loader<'a> {
    score: &'a Score,
    cancel: &'a Cancel,
    /// The frames of a file that are kept.
    most: i64,
    /// Only a stretch is wanted, so long music and ambiences are not decoded whole.
    is_partial: bool,
    /// The library may let go of a recording that this mix will want again.
    known: HashMap<(Source, Treatment), Result<Recording, Fault>>,
    plays: Vec<Play>,
    diagnostics: Vec<Diagnostic>,
}

impl Mix {
    pub fn load(score: impl Into<Arc<Score>>, cancel: &Cancel) -> Result<Self, Error> {
        let score = score.into();
        let parts = score.entries.iter().map(Part::Entry).chain(score.speeches.iter().map(Part::Speech));
        Self::of_parts(&score, parts, false, cancel)
    }

    /// Between those seconds it sounds as the whole mix does, though only what bears on them is decoded.
    pub fn around(score: &Arc<Score>, from: f64, to: f64, cancel: &Cancel) -> Result<Self, Error> {
        Self::within(score, Span { start: from, end: to }, None, cancel)
    }

    /// With `alone`, it has only the sounds of that name.
    pub(crate) fn within(score: &Arc<Score>, span: Span, alone: Option<&str>, cancel: &Cancel) -> Result<Self, Error> {
        // A voice ducks others before it starts and after it ends, and a header may be a little out.
        let reach = DUCK_HOLD + DUCK_ATTACK + 0.5;
        let is_near = |spot: &&Spot<'_>| {
            let (start, tail) = match spot.part {
                Part::Entry(entry) => (spot.span.start, entry.room.and_then(Room::named).map_or(0.0, Room::tail)),
                Part::Speech(speech) => (speech.span.start, 0.0),
            };
            start < span.end + reach && span.start - reach < spot.latest + tail
        };
        let plan = Plan::of(score);
        let spots = plan.spots.iter().filter(is_near).filter(|spot| alone.is_none_or(|name| name == spot.name));
        let mut parts: Vec<Part<'_>> = spots.map(|spot| spot.part).collect();
        parts.dedup_by(|a, b| matches!((*a, *b), (Part::Speech(a), Part::Speech(b)) if std::ptr::eq(a, b)));
        Self::of_parts(score, parts.into_iter(), true, cancel)
    }

    fn of_parts<'a>(
        score: &Arc<Score>,
        parts: impl Iterator<Item = Part<'a>>,
        is_partial: bool,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        // Nothing is heard for longer than the film, but a loop's seam takes from its end. It is
        // rounded up, so that few edits change it.
        let most = frames(((score.seconds + 3.0).max(256.0) as u64).next_power_of_two() as f64);
        let (known, diagnostics) = (HashMap::new(), score.diagnostics.clone());
        let mut loader = Loader { score, cancel, most, is_partial, known, plays: Vec::new(), diagnostics };
        for part in parts {
            match part {
                Part::Entry(entry) => {
                    let placed = loader.place(entry);
                    loader.tell(placed, entry.kind, &entry.sound.path, entry.ranges())?;
                }
                Part::Speech(speech) => {
                    let mut next = speech.span.start;
                    for (index, file) in speech.files.iter().enumerate() {
                        let start = file.from.map_or(next, |from| speech.span.start + from);
                        let placed = loader.speak(speech, index, start).map(|end| next = end);
                        loader.tell(placed, Kind::Voice, &file.path, [speech.range].into_iter())?;
                    }
                }
            }
        }
        let Loader { mut plays, mut diagnostics, .. } = loader;
        plays.retain(|play| play.start < play.end);
        plays.sort_by_key(|play| play.start);
        fault::tidy(&mut diagnostics);

        let mut gate = Envelope::flat(1.0);
        for silence in &score.silences {
            gate.glide(silence.start - CUT, CUT, 0.0);
            gate.glide(silence.end, AFTER_SILENCE, 1.0);
        }
        let (voice, foreground) = (presence(&plays, &[Kind::Voice]), presence(&plays, &[Kind::Voice, Kind::Clip]));
        Ok(Self { score: score.clone(), diagnostics, plays, voice, foreground, gate })
    }
}

impl Loader<'_> {
    fn place(&mut self, entry: &Entry) -> Result<(), Stop> {
        let (source, kind) = (self.score.source(entry), entry.kind);
        let (start, limit) = (frames(entry.span.start), frames(self.score.limit(entry)));
        // A clip's source starts where the clip does.
        let (from, mut side) = (if kind == Kind::Clip { 0 } else { frames(entry.from) }, entry.side);
        let slabbed = if self.is_partial && kind.carries_on() { slabs::open(&source, self.cancel)? } else { None };
        let (dry, joint) = match slabbed {
            Some(dry) => (dry.clone(), Treatment::SlabSeam(dry.length)),
            None => (self.plain(&source)?, Treatment::Seam),
        };
        let mut recording = dry.clone();
        if let Some((name, room)) = entry.room.and_then(|name| Some((name, Room::named(name)?))) {
            let side = std::mem::take(&mut side);
            let treatment = Treatment::Room { name, side: side.to_bits() };
            recording = self.treated(&source, treatment, |sink| room.play(&dry, side, sink))?;
        }
        let loops = kind.loops() && dry.length > 0;
        let seam = loops.then(|| self.treated(&source, joint, |sink| seam::seam(&dry, sink)));
        let end = if loops { limit } else { limit.min(start + recording.length - from) };
        self.plays.push(Play {
            kind,
            name: Some(entry.sound.name.clone()),
            start,
            end,
            recording,
            from,
            seam: seam.transpose()?,
            gain: kind.gain(dry.loudness()),
            fade_in: frames(entry.fade_in),
            // One that ends of itself during its fade has only what is left of that.
            fade_out: (frames(entry.fade_out) - (limit - end)).max(frames(CUT)).min((end - start) / 2),
            level: Envelope::flat(1.0),
            side: Envelope::flat(side),
        });
        Ok(())
    }

    /// Answers with the second at which the file ends.
    fn speak(&mut self, speech: &Speech, index: usize, start: f64) -> Result<f64, Stop> {
        let source = Source::new(&speech.files[index].path, None);
        let dry = self.plain(&source)?;
        // A file for each turn is that speaker's throughout. Otherwise the words say who speaks.
        let turns = if speech.files.len() == speech.turns.len() { &speech.turns[index..=index] } else { &speech.turns };
        // The standard has the take carry its colour, and one that does is not coloured twice.
        let is_dry = turns.iter().any(|turn| turn.is_radio) && treatment::has_bass(&dry)?;
        let colour = |is_radio: bool| f32::from(is_radio && is_dry);
        let (mut side, mut radio) = (Envelope::flat(turns[0].side), Envelope::flat(colour(turns[0].is_radio)));
        for turn in &turns[1..] {
            side.glide(turn.start - HANDOVER, HANDOVER, turn.side);
            radio.glide(turn.start - HANDOVER, HANDOVER, colour(turn.is_radio));
        }
        if let Some(from) = speech.radio_from {
            radio.glide(from - HANDOVER, HANDOVER, 1.0);
        }
        let mut colours = vec![(dry.clone(), radio.complement(), Some(speech.beat.clone()))];
        if radio.is_ever(1.0) && dry.loudness().is_some() {
            let wet = self.treated(&source, Treatment::Radio, |sink| treatment::radio(&dry, sink))?;
            colours.push((wet, radio, None));
        }
        for (recording, level, name) in colours {
            self.plays.push(Play {
                kind: Kind::Voice,
                name,
                start: frames(start),
                end: (frames(start) + dry.length).min(frames(self.score.seconds)),
                gain: Kind::Voice.gain(recording.loudness()),
                recording,
                from: 0,
                seam: None,
                fade_in: frames(CUT),
                fade_out: frames(CUT),
                level,
                side: side.clone(),
            });
        }
        let (id, over, locale) = (&speech.beat, start + seconds(dry.audible.1) - speech.span.end, self.score.locale);
        if over > OVERRUN {
            let message = locale.pick(
                format!("la toma de `{id}` sigue {over:.1} s después de su clip"),
                format!("the take of `{id}` goes on {over:.1} s past its clip"),
            );
            let help = locale.pick(
                "Pon lo que dura en su `dur` del `.tiempos.json`.",
                "Put its length in its `dur` in the `.tiempos.json`.",
            );
            self.diagnostics.push(Diagnostic::warning("W199", speech.range, message).with_help(help));
        }
        Ok(start + seconds(dry.length))
    }

    fn plain(&mut self, source: &Source) -> Result<Recording, Stop> {
        self.known(source, Treatment::Plain, |most, cancel| source.plain(most, cancel))
    }

    fn treated(
        &mut self,
        source: &Source,
        treatment: Treatment,
        make: impl Fn(Sink<'_>) -> Result<(), Stop>,
    ) -> Result<Recording, Stop> {
        self.known(source, treatment, |most, cancel| source.treated(treatment, most, cancel, make))
    }

    fn known(
        &mut self,
        source: &Source,
        treatment: Treatment,
        fetch: impl FnOnce(i64, &Cancel) -> Result<Recording, Stop>,
    ) -> Result<Recording, Stop> {
        let key = (source.clone(), treatment);
        if !self.known.contains_key(&key) {
            let made = match fetch(self.most, self.cancel) {
                Ok(recording) => Ok(recording),
                Err(Stop::Fault(fault)) => Err(fault),
                Err(error) => return Err(error),
            };
            self.known.insert(key.clone(), made);
        }
        Ok(self.known[&key].clone()?)
    }

    fn tell(
        &mut self,
        placed: Result<(), Stop>,
        kind: Kind,
        path: &Path,
        ranges: impl Iterator<Item = TextRange>,
    ) -> Result<(), Error> {
        match placed {
            Ok(()) => {}
            Err(Stop::Error(error)) => return Err(error),
            Err(Stop::Fault(fault)) => {
                self.diagnostics.extend(ranges.map(|range| fault.diagnostic(kind, path, range, self.score.locale)));
            }
        }
        Ok(())
    }
}

/// 1 while any play of these kinds is audible.
fn presence(plays: &[Play], kinds: &[Kind]) -> Envelope {
    let heard = |play: &Play| {
        let (from, to) = play.recording.audible;
        (from < to).then(|| (seconds(play.start + from), seconds((play.start + to).min(play.end))))
    };
    let mut spans: Vec<(f64, f64)> = plays.iter().filter(|play| kinds.contains(&play.kind)).filter_map(heard).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    spans.dedup_by(|later, earlier| {
        let is_joined = later.0 < earlier.1 + DUCK_HOLD;
        if is_joined {
            earlier.1 = earlier.1.max(later.1);
        }
        is_joined
    });
    let mut envelope = Envelope::flat(0.0);
    for (start, end) in spans {
        envelope.glide(start - DUCK_ATTACK, DUCK_ATTACK, 1.0);
        envelope.glide(end.max(start), DUCK_RELEASE, 0.0);
    }
    envelope
}
