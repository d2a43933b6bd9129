//! From a score to a mix: decodes each file once, and puts it in its places.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use retablo_base::{Cancel, Diagnostic, Severity, TextRange};
use retablo_mesa::ir::Word;

use super::{Mix, Play};
use crate::decode::{self, Sink};
use crate::envelope::Envelope;
use crate::fault::{Fault, Stop};
use crate::library::{Library, Recording};
use crate::score::{CUT, Entry, Kind, Score, Speech};
use crate::treatment::{self, Room};
use crate::{Error, amplitude, frames, seam, seconds};

/// Ducking is down before the first syllable, holds over short pauses and comes back slowly.
const DUCK_ATTACK: f64 = 0.2;
const DUCK_HOLD: f64 = 1.2;
const DUCK_RELEASE: f64 = 0.7;
/// How long a take needs to pass from one speaker's side or colour to the next one's.
const HANDOVER: f64 = 0.03;
const AFTER_SILENCE: f64 = 0.05;
/// The most that a take is raised, in decibels.
const MOST_GAIN: f64 = 30.0;
/// How far past its beat a take may be heard before that is told.
const OVERRUN: f64 = 0.25;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Version {
    Plain,
    Clip { from: i64, length: i64 },
    Room { name: Word, side: u32 },
    Radio,
    Seam,
}

struct Loader<'a> {
    score: &'a Score,
    cancel: &'a Cancel,
    library: Library,
    known: HashMap<(PathBuf, Version), Result<Recording, Fault>>,
    plays: Vec<Play>,
    diagnostics: Vec<Diagnostic>,
}

impl Mix {
    pub fn load(mut score: Score, cancel: &Cancel) -> Result<Self, Error> {
        let (library, known) = (Library::new()?, HashMap::new());
        let mut loader = Loader { score: &score, cancel, library, known, plays: Vec::new(), diagnostics: Vec::new() };
        for entry in &score.entries {
            let placed = loader.place(entry);
            loader.tell(placed, entry.kind, &entry.sound.path, entry.range)?;
        }
        for speech in &score.speeches {
            let mut next = speech.span.start;
            for (index, file) in speech.files.iter().enumerate() {
                let start = file.from.map_or(next, |from| speech.span.start + from);
                let placed = loader.speak(speech, index, start).map(|end| next = end);
                loader.tell(placed, Kind::Voice, &file.path, speech.range)?;
            }
        }
        let Loader { library, mut plays, diagnostics, .. } = loader;
        plays.retain(|play| play.start < play.end);
        plays.sort_by_key(|play| play.start);
        let mut told = HashSet::new();
        score.diagnostics.extend(diagnostics);
        score.diagnostics.retain(|one| told.insert((one.range, one.message.clone())));
        score.diagnostics.sort_by_key(|one| one.range.start());

        let mut gate = Envelope::flat(1.0);
        for silence in &score.silences {
            gate.glide(silence.start - CUT, CUT, 0.0);
            gate.glide(silence.end, AFTER_SILENCE, 1.0);
        }
        let (voice, foreground) = (presence(&plays, &[Kind::Voice]), presence(&plays, &[Kind::Voice, Kind::Clip]));
        Ok(Self { score, library, plays, voice, foreground, gate })
    }
}

impl Loader<'_> {
    fn place(&mut self, entry: &Entry) -> Result<(), Stop> {
        let (path, kind) = (&*entry.sound.path, entry.kind);
        let (start, mut limit) = (frames(entry.span.start), frames(entry.span.end.min(self.score.seconds)));
        let (mut from, mut side) = (frames(entry.from), entry.side);
        let dry = match kind {
            Kind::Clip => {
                let (from, length) = (std::mem::take(&mut from), limit - start);
                self.version(path, Version::Clip { from, length }, |_, sink| decode::clip(path, from, length, sink))?
            }
            _ => self.plain(path)?,
        };
        let mut recording = dry;
        if let Some((name, room)) = entry.room.and_then(|name| Some((name, Room::named(name)?))) {
            let side = std::mem::take(&mut side);
            let version = Version::Room { name, side: side.to_bits() };
            recording = self.version(path, version, |library, sink| room.play(library, &dry, side, sink))?;
        }
        let loops = matches!(kind, Kind::Ambience | Kind::Bed) && dry.length > 0;
        let seam = loops.then(|| self.version(path, Version::Seam, |library, sink| seam::seam(library, &dry, sink)));
        if !kind.carries_on() {
            let silence = self.score.silences.iter().find(|silence| frames(silence.start - CUT) > start);
            limit = silence.map_or(limit, |silence| limit.min(frames(silence.start)));
        }
        let end = if loops { limit } else { limit.min(start + recording.length - from) };
        self.plays.push(Play {
            kind,
            name: Some(entry.sound.name.clone()),
            start,
            end,
            recording,
            from,
            seam: seam.transpose()?,
            // Never raised: a pliego has no volume, so a quiet file is how its author asks for less.
            gain: amplitude(dry.loudness.map_or(0.0, |loudness| (kind.level() - loudness).min(0.0))),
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
        let path = &*speech.files[index].path;
        let dry = self.plain(path)?;
        // A file for each turn is that speaker's throughout. Otherwise the words say who speaks.
        let turns = if speech.files.len() == speech.turns.len() { &speech.turns[index..=index] } else { &speech.turns };
        // The standard has the take carry its colour, and one that does is not coloured twice.
        let is_dry = turns.iter().any(|turn| turn.is_radio) && treatment::has_bass(&self.library, &dry)?;
        let colour = |is_radio: bool| f32::from(is_radio && is_dry);
        let (mut side, mut radio) = (Envelope::flat(turns[0].side), Envelope::flat(colour(turns[0].is_radio)));
        for turn in &turns[1..] {
            side.glide(turn.start - HANDOVER, HANDOVER, turn.side);
            radio.glide(turn.start - HANDOVER, HANDOVER, colour(turn.is_radio));
        }
        if let Some(from) = speech.radio_from {
            radio.glide(from - HANDOVER, HANDOVER, 1.0);
        }
        let mut colours = vec![(dry, radio.complement(), Some(speech.beat.clone()))];
        if radio.is_ever(1.0) && dry.loudness.is_some() {
            let wet = self.version(path, Version::Radio, |library, sink| treatment::radio(library, &dry, sink))?;
            colours.push((wet, radio, None));
        }
        for (recording, level, name) in colours {
            self.plays.push(Play {
                kind: Kind::Voice,
                name,
                start: frames(start),
                end: (frames(start) + dry.length).min(frames(self.score.seconds)),
                recording,
                from: 0,
                seam: None,
                gain: amplitude(
                    recording.loudness.map_or(0.0, |loudness| (Kind::Voice.level() - loudness).min(MOST_GAIN)),
                ),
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

    fn plain(&mut self, path: &Path) -> Result<Recording, Stop> {
        self.version(path, Version::Plain, |_, sink| decode::sound(path, sink))
    }

    fn version(
        &mut self,
        path: &Path,
        version: Version,
        make: impl FnOnce(&Library, Sink<'_>) -> Result<(), Stop>,
    ) -> Result<Recording, Stop> {
        let key = (path.to_owned(), version);
        if !self.known.contains_key(&key) {
            // Nothing is heard for longer than the film, but a loop's seam takes from its end.
            let made = match self.library.add(frames(self.score.seconds + 3.0), self.cancel, make) {
                Ok(recording) => Ok(recording),
                Err(Stop::Fault(fault)) => Err(fault),
                Err(error) => return Err(error),
            };
            self.known.insert(key.clone(), made);
        }
        Ok(self.known[&key].clone()?)
    }

    fn tell(&mut self, placed: Result<(), Stop>, kind: Kind, path: &Path, range: TextRange) -> Result<(), Error> {
        let fault = match placed {
            Ok(()) => return Ok(()),
            Err(Stop::Error(error)) => return Err(error),
            Err(Stop::Fault(fault)) => fault,
        };
        let code = match kind {
            Kind::Cue | Kind::Song => "E040",
            Kind::Effect | Kind::Jingle => "E041",
            Kind::Ambience | Kind::Bed => "E042",
            Kind::Voice | Kind::Clip => "E090",
        };
        let locale = self.score.locale;
        let (name, reason) = (path.file_name().unwrap_or_default().display(), fault.reason(locale));
        let message =
            locale.pick(format!("no se puede oír `{name}`: {reason}"), format!("`{name}` cannot be played: {reason}"));
        self.diagnostics.push(Diagnostic::new(Severity::Error, code, range, message).with_help(fault.help(locale)));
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
