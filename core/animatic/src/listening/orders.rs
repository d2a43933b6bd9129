//! What the profile's lines and events have in force at each instant.
//!
//! An event overrules its line until the scene ends or the line changes. The support alone outlasts its scene.

use std::sync::Arc;

use retablo_base::TextRange;
use retablo_mesa::ir::{Look, PieceId, Script, Setting, Verb, Word};
use retablo_mesa::spec::vocabulary;
use retablo_mesa::text::normalize;
use retablo_mesa::timeline::{Cue, Span};
use retablo_sound::curves::Track;

use super::spec::SPEC;
use crate::easing::ease;
use crate::film::Film;
use crate::moment::Moment;

const BREATH: Word = "la camara respira con";
const LIGHT: Word = "la luz sube con";
const RIVER: Word = "el rio mide la voz";
pub const DIAL: Word = "el dial es la linea de tiempo";
const LINES: [Word; 7] = [BREATH, LIGHT, RIVER, DIAL, "intensidad", "color", "soporte"];

/// The wear of `roto`. At 1 the support has fallen apart.
const TORN: f64 = 0.8;
const GRADE: f64 = 0.2;

/// A quantity on its way, in seconds from the beat's start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ramp {
    from: f64,
    to: f64,
    span: Span,
    is_even: bool,
}

impl Ramp {
    fn flat(value: f64) -> Self {
        Self { from: value, to: value, ..Self::default() }
    }

    pub fn at(self, at: f64) -> f64 {
        let progress = self.span.progress(at);
        self.from + (self.to - self.from) * if self.is_even { progress } else { f64::from(ease(progress as f32)) }
    }

    fn towards(self, to: f64, at: f64, seconds: f64) -> Self {
        Self { from: self.at(at), to, span: Span { start: at, end: at + seconds }, is_even: false }
    }

    /// As the next beat has it, which starts `length` later.
    fn carried(self, length: f64) -> Self {
        let span = Span { start: self.span.start - length, end: self.span.end - length };
        if span.end <= 0.0 { Self::flat(self.to) } else { Self { span, ..self } }
    }
}

/// A part of the picture that is tied to a track.
#[derive(Clone, Debug, PartialEq)]
pub struct Listener {
    pub track: Track,
    /// How far it is tied, from 0 to 1.
    pub hold: Ramp,
    /// Its track plays somewhere in the scene. If not, there are no lulls to darken and no spectrogram to draw.
    pub is_heard: bool,
    pub range: TextRange,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub camera: Option<Listener>,
    pub light: Option<Listener>,
    pub river: Option<Listener>,
    /// From 0 to 1.
    pub intensity: Option<Ramp>,
    pub is_strange: bool,
    /// The intensity's `con PISTA`.
    pub agitator: Option<Listener>,
    /// 1 is monochrome.
    pub drained: Ramp,
    pub drum: Option<Word>,
    /// The excess of colour after a burst, and the glare of a flash.
    pub burst: Ramp,
    pub flash: Ramp,
    pub wear: Ramp,
    /// `> espectrograma de`.
    pub landscape: Option<Listener>,
    pub spectrograms: Vec<(PieceId, Listener)>,
}

impl State {
    pub fn listeners(&self) -> impl Iterator<Item = &Listener> {
        let parts = [&self.camera, &self.light, &self.river, &self.agitator, &self.landscape];
        parts.into_iter().flatten().chain(self.spectrograms.iter().map(|(_, listener)| listener))
    }

    fn listeners_mut(&mut self) -> impl Iterator<Item = &mut Listener> {
        let parts = [&mut self.camera, &mut self.light, &mut self.river, &mut self.agitator, &mut self.landscape];
        parts.into_iter().flatten().chain(self.spectrograms.iter_mut().map(|(_, listener)| listener))
    }

    fn carried(mut self, length: f64) -> Self {
        self.listeners_mut().for_each(|listener| listener.hold = listener.hold.carried(length));
        let ramps = [&mut self.drained, &mut self.burst, &mut self.flash, &mut self.wear];
        ramps.into_iter().chain(&mut self.intensity).for_each(|ramp| *ramp = ramp.carried(length));
        Self { landscape: None, camera: self.camera.filter(|camera| camera.hold != Ramp::flat(0.0)), ..self }
    }

    /// Takes up the lines that `before` did not have. `scene` is in seconds from the beat's start.
    fn read_lines(&mut self, look: &Look, before: Option<&Look>, scene: Span) {
        let is_new = |keyword| look.setting(keyword) != before.and_then(|before| before.setting(keyword));
        let tied =
            |line: &Setting, track| Listener { track, hold: Ramp::flat(1.0), is_heard: false, range: line.range };
        let listener =
            |keyword| look.setting(keyword).and_then(|line| Some(tied(line, track(&line.words, &line.texts)?)));
        if is_new(BREATH) {
            self.camera = listener(BREATH);
        }
        if is_new(LIGHT) {
            self.light = listener(LIGHT);
        }
        if is_new(RIVER) {
            self.river = look.setting(RIVER).map(|line| tied(line, Track::Voice));
        }
        if is_new("intensidad") {
            let words = look.words("intensidad");
            self.intensity = match words.iter().filter_map(|word| share("INTENSIDAD", word)).collect::<Vec<_>>()[..] {
                [from, to] => Some(Ramp { from, to, span: scene, is_even: true }),
                [level] => Some(Ramp::flat(level)),
                _ => None,
            };
            (self.is_strange, self.agitator) = (words.contains(&"extrana"), listener("intensidad"));
        }
        if is_new("color") {
            let words = look.words("color");
            self.drained = Ramp::flat(f64::from(words.contains(&"monocromo")));
            self.drum = words.iter().find_map(|word| drum(word));
        }
    }

    /// Whether the cue is one of the profile's.
    fn obey(&mut self, cue: &Cue) -> bool {
        let (at, seconds) = (cue.span.start, &SPEC.seconds);
        let tied = |track: Track, was: &Option<Listener>| {
            let hold = was.as_ref().filter(|was| was.track == track).map_or_else(Ramp::default, |was| was.hold);
            Listener { track, hold: hold.towards(1.0, at, seconds.tie), is_heard: false, range: cue.range }
        };
        let event = match &cue.verb {
            Verb::Event(event) => event,
            Verb::Phrase(phrase) if phrase.form == "espectrograma" => {
                let piece = phrase.targets.first().and_then(|target| target.piece());
                let Some((piece, track)) = piece.zip(track(&phrase.words, &phrase.texts)) else { return false };
                self.spectrograms.retain(|(known, _)| *known != piece);
                self.spectrograms.push((piece, tied(track, &None)));
                return true;
            }
            _ => return false,
        };
        let argument = normalize(event.argument.as_deref().unwrap_or_default());
        let (track, dying) = (named_track(&argument), |seconds| Ramp::flat(1.0).towards(0.0, at, seconds));
        match event.name {
            BREATH => self.camera = Some(tied(track, &self.camera)),
            LIGHT => self.light = Some(tied(track, &self.light)),
            "el rio mide" => self.river = Some(tied(track, &self.river)),
            "espectrograma de" => self.landscape = Some(tied(track, &None)),
            "la camara deja de respirar" => {
                self.camera.iter_mut().for_each(|camera| camera.hold = camera.hold.towards(0.0, at, seconds.tie));
            }
            "la intensidad sube a" | "la intensidad cae a" | "la intensidad salta a" => {
                let Some(level) = share("INTENSIDAD", &argument) else { return false };
                let seconds = if event.name == "la intensidad salta a" { 0.0 } else { seconds.intensity };
                self.intensity = Some(self.intensity.unwrap_or_default().towards(level, at, seconds));
            }
            "el color se apaga" => {
                self.drained = self.drained.towards(1.0, at, seconds.drain);
                self.drum = argument.split(' ').find_map(drum).or(self.drum);
            }
            "estalla el color" => (self.drained, self.burst) = (Ramp::flat(0.0), dying(seconds.burst)),
            "destellan los focos" => self.flash = dying(cue.span.length().max(0.3)),
            "el soporte empeora" => {
                self.wear = self.wear.towards((self.wear.to + GRADE).min(TORN).max(self.wear.to), at, seconds.wear);
            }
            "el soporte se deshace" => self.wear = self.wear.towards(1.0, at, seconds.decay),
            "el soporte se limpia" => self.wear = self.wear.towards(0.0, at, seconds.wear),
            _ => return false,
        }
        true
    }
}

/// For each beat, its states by the second at which each begins. A film without the profile has none.
pub struct Orders(Vec<Vec<(f64, State)>>);

impl Orders {
    pub fn of(film: &Film) -> Arc<Self> {
        film.index(|| Self::new(film))
    }

    pub fn now(moment: &Moment) -> Option<State> {
        Self::of(moment.film).at(moment.index, moment.at).cloned()
    }

    pub fn during(&self, beat: usize) -> Option<&[(f64, State)]> {
        self.0.get(beat).map(Vec::as_slice)
    }

    pub fn at(&self, beat: usize, at: f64) -> Option<&State> {
        let states = self.during(beat)?;
        states.iter().rfind(|(since, _)| *since <= at).or(states.first()).map(|(_, state)| state)
    }

    fn new(film: &Film) -> Self {
        let (timeline, script) = (&film.timeline, &film.timeline.script);
        if !asks_for(script, &LINES, |event| vocabulary("EVENTO_OYE").contains(event)) {
            return Self(Vec::new());
        }
        // A difference of two times of the film has last bits that change with what came before.
        let tidy = |seconds: f64| (seconds * 1e6).round() / 1e6;
        let (mut state, mut support, mut beats) = (State::default(), None::<TextRange>, Vec::new());
        for (index, beat) in timeline.beats.iter().enumerate() {
            let (direction, start) = (timeline.direction(index), beat.span.start);
            let before = index.checked_sub(1).map(|it| timeline.direction(it)).filter(|it| it.scene == direction.scene);
            if before.is_none() {
                state = State { wear: state.wear, ..State::default() };
            }
            let scene = timeline.scenes[direction.scene];
            let from_here = Span { start: tidy(scene.start - start), end: tidy(scene.end - start) };
            state.read_lines(&direction.look, before.map(|before| &*before.look), from_here);
            // A wider unit's line, which is in force again when a narrower one ends, mends nothing.
            let is_later = |line: &&Setting| support.is_none_or(|last| line.range.start() > last.start());
            if let Some(line) = direction.look.setting("soporte").filter(is_later) {
                let grade = line.words.first().and_then(|word| share("SOPORTE", word)).unwrap_or(0.0);
                (state.wear, support) = (Ramp::flat(grade * TORN), Some(line.range));
            }
            state.spectrograms.retain(|(piece, _)| beat.presence(*piece).is_some());
            let mut states = vec![(0.0, state.clone())];
            for cue in &beat.cues {
                if state.obey(cue) {
                    states.push((cue.span.start, state.clone()));
                }
            }
            for listener in states.iter_mut().flat_map(|(_, state)| state.listeners_mut()) {
                listener.is_heard = film.ear.as_ref().is_some_and(|ear| ear.plays(&listener.track, scene));
            }
            beats.push(states);
            state = state.carried(tidy(beat.span.length()));
        }
        Self(beats)
    }
}

/// Whether any of its picture may follow a sound.
pub fn listens(script: &Script) -> bool {
    let is_tie = |event: &str| matches!(event, BREATH | LIGHT | "el rio mide" | "espectrograma de");
    asks_for(script, &[BREATH, LIGHT, RIVER, "intensidad"], is_tie) || has_optical_track(script)
}

pub fn has_optical_track(script: &Script) -> bool {
    asks_for(script, &["pista optica"], |event| event == "la pista se desborda")
}

fn asks_for(script: &Script, lines: &[Word], is_wanted: impl Fn(&str) -> bool) -> bool {
    script.beats.iter().any(|beat| {
        beat.look.settings.iter().any(|line| lines.contains(&line.keyword))
            || beat.actions.iter().any(|action| match &action.verb {
                Verb::Event(event) => is_wanted(event.name),
                Verb::Phrase(phrase) => phrase.form == "espectrograma",
                _ => false,
            })
    })
}

/// A word's place in an ordered vocabulary, from 0 to 1.
fn share(list: &str, word: &str) -> Option<f64> {
    let scale = &vocabulary(list).words;
    Some(scale.iter().position(|known| known.key == word)? as f64 / (scale.len() - 1) as f64)
}

fn drum(word: &str) -> Option<Word> {
    vocabulary("TAMBOR_RISO").find(word).map(|drum| drum.key.as_str())
}

/// That of a line, by its closed words or else by its name.
fn track(words: &[Word], names: &[String]) -> Option<Track> {
    let closed = words.iter().find(|word| vocabulary("PISTA").contains(word)).map(|word| named_track(word));
    closed.or_else(|| names.last().map(|name| Track::Named(normalize(name))))
}

/// An event that names none listens to the voice.
fn named_track(name: &str) -> Track {
    match name {
        "la voz" | "" => Track::Voice,
        "la musica" => Track::Music,
        "la cama" => Track::Bed,
        "los efectos" => Track::Effects,
        "la radio" => Track::Radio,
        name => Track::Named(name.to_owned()),
    }
}
