//! One beat, one clock (§7.5): gives each action of a clip its window, and the clip its length.

use rustc_hash::FxHashMap;

use super::durations::{self, beat_pause, shortest_movement};
use super::table::removed_by;
use super::voice::Voice;
use super::{Span, Timing, Transition};
use crate::ir::{Action, Beat, Movement, PieceId, PieceKind, Script, SpeechKind, Verb, Video};
use crate::meaning::lists;
use crate::project::Take;

/// A beat with no voice, no `> dura` and little to show.
const SHORTEST_BEAT: f64 = 1.5;
/// A video with no range, whose file is missing or cannot be measured.
const UNMEASURED_VIDEO: f64 = 4.0;
/// The briefest action that `> demasiado rápido` allows: three frames.
const A_FLASH: f64 = 0.125;
/// How many times its own length an action is given in slow motion.
const SLOW_MOTION: f64 = 3.0;
/// How much each attempt to fit a beat of fixed length hurries its actions.
const PACES: [f64; 5] = [1.0, 0.75, 0.55, 0.4, 0.25];

pub struct Schedule {
    /// One for each action.
    pub windows: Vec<Span>,
    pub length: f64,
    pub timing: Timing,
    pub opens_with: Option<Transition>,
    pub closes_with: Option<Transition>,
}

pub fn schedule(script: &Script, beat: &Beat, voice: &Voice<'_>, take: Option<&Take>) -> Schedule {
    let timed = |name| (name, durations::transition(name));
    let (opening, closing) = (beat.opening().map(timed), beat.closing().map(timed));
    let closing_seconds = closing.map_or(0.0, |(_, seconds)| seconds);
    let pauses = || beat.events().filter_map(durations::pause).sum::<f64>();
    let recorded = take.map(|take| take.length() + (pauses() - take.rests()).max(0.0) + closing_seconds);
    let declared = beat.duration.as_ref().map(|duration| duration.value);
    let fixed = declared.map(|seconds| seconds.max(voice.end().unwrap_or(0.0))).or(recorded);

    let mut clock = Clock::run(script, beat, voice, PACES[0]);
    for &pace in &PACES[1..] {
        if fixed.is_some_and(|length| clock.busy_until > length - closing_seconds - beat_pause()) {
            clock = Clock::run(script, beat, voice, pace);
        }
    }
    let free = clock.busy_until.max(voice.end().unwrap_or(0.0)) + beat_pause();
    let free = free.max(clock.read_until).max(SHORTEST_BEAT) + closing_seconds;
    let length = fixed.unwrap_or(free).max(clock.video_until).max(shortest_movement());
    let timing = match declared {
        _ if clock.video_until > fixed.unwrap_or(free) => Timing::Video,
        Some(_) if fixed > declared => Timing::Outlasted,
        Some(_) => Timing::Declared,
        None if take.is_some() => Timing::Recorded,
        None => Timing::Estimated,
    };
    let inside = |(window, action): (Span, &Action)| {
        // The score is the first authority of time, even where it leaves an action too little.
        let least = if action.anchor.is_some() { 1.0 / 24.0 } else { clock.shortest };
        let start = window.start.min(length - window.length().min(least));
        Span { start, end: window.end.min(length) }
    };
    Schedule {
        windows: clock.windows.iter().copied().zip(&beat.actions).map(inside).collect(),
        length,
        timing,
        opens_with: opening
            .map(|(name, seconds)| Transition { name, span: Span { start: 0.0, end: seconds.min(length) } }),
        closes_with: closing
            .map(|(name, seconds)| Transition { name, span: Span { start: (length - seconds).max(0.0), end: length } }),
    }
}

/// Walks a clip's lines in the author's order.
struct Clock<'a> {
    script: &'a Script,
    voice: &'a Voice<'a>,
    pace: f64,
    /// The least that an action takes, unless its words leave it less.
    shortest: f64,
    waits_for_video: bool,
    /// After `cámara lenta`, each action is left room to be shown slowly.
    is_slow: bool,
    windows: Vec<Span>,
    /// When the next plain line may start.
    cursor: f64,
    /// When the last action started, for a `mientras:` to join it.
    last_start: f64,
    /// When the last anchor was said: a word that is said twice is looked for from there.
    last_anchor: f64,
    turns: usize,
    /// The last speech so far, and its speakers if they are on the table.
    speech: Option<(Span, &'a [usize])>,
    busy_until: f64,
    read_until: f64,
    /// When each text that this beat places has been read.
    read_by: FxHashMap<PieceId, f64>,
    video_until: f64,
}

impl<'a> Clock<'a> {
    fn run(script: &'a Script, beat: &'a Beat, voice: &'a Voice<'a>, pace: f64) -> Self {
        let mut clock = Self {
            script,
            voice,
            pace,
            shortest: if beat.has_event("demasiado rapido") { A_FLASH } else { shortest_movement() },
            waits_for_video: beat.has_event("espera al clip"),
            is_slow: false,
            windows: Vec::with_capacity(beat.actions.len()),
            cursor: 0.0,
            last_start: 0.0,
            last_anchor: 0.0,
            turns: 0,
            speech: None,
            busy_until: 0.0,
            read_until: 0.0,
            read_by: FxHashMap::default(),
            video_until: 0.0,
        };
        let mut before: Option<&Action> = None;
        for action in &beat.actions {
            // A placement in front of a line says where it happens, and takes no turn of its own.
            let is_prefix = |before: &Action| before.range == action.range && matches!(before.verb, Verb::Place { .. });
            let is_prefixed = before.is_some_and(is_prefix) && !matches!(action.verb, Verb::Place { .. });
            let is_timed = before.is_some_and(|before| before.anchor.is_some() || before.parallel);
            let window = clock.window(action, action.parallel || is_prefixed && is_timed);
            clock.windows.push(window);
            before = Some(action);
        }
        clock
    }

    fn window(&mut self, action: &'a Action, is_parallel: bool) -> Span {
        let pause = match &action.verb {
            Verb::Say(speech) => {
                return self.speak(if speech.kind == SpeechKind::Dialogue { &speech.speakers } else { &[] });
            }
            Verb::Event(event) if lists::is_transition(event.name) => return Span::default(),
            Verb::Event(event) => durations::pause(event),
            // The house layer follows the voice, and takes no turn from the author's lines.
            Verb::Place { piece, .. } if self.script.piece(*piece).by_house && action.anchor.is_none() => {
                let start = self.speech.filter(|_| self.turns > 1).map_or(0.0, |(speech, _)| speech.start);
                return Span { start, end: start + durations::natural(self.script, &action.verb) };
            }
            _ => None,
        };
        let anchor = action.anchor.as_ref().and_then(|anchor| self.voice.when(&anchor.words, self.last_anchor));
        let natural = durations::natural(self.script, &action.verb);
        let mut start = match anchor {
            Some(word) => word.start,
            None if is_parallel => self.last_start,
            None if natural == 0.0 => self.cursor.max(self.last_anchor),
            None => self.cursor.max(self.earliest(&action.verb, pause.is_some())),
        };
        let hurried = if natural > 0.0 { (natural * self.pace).max(self.shortest) } else { 0.0 };
        let until = action.until.as_ref().and_then(|until| self.voice.when(&until.words, start));
        // One that nothing else holds sets off early enough to end on its word.
        if let Some(word) = until.filter(|word| anchor.is_none() && !is_parallel && word.start < start + self.shortest)
        {
            start = (word.start - hurried).max(0.0);
        }
        let end = match until {
            Some(word) if word.start > start => word.start,
            Some(_) => start + self.shortest,
            None => start + pause.unwrap_or(hurried),
        };
        if anchor.is_some() {
            self.last_anchor = start;
        }
        self.last_start = start;
        let shown_until = match &action.verb {
            Verb::Event(event) if event.name.starts_with("camara lenta") || event.name == "velocidad normal" => {
                self.is_slow = event.name != "velocidad normal";
                end
            }
            Verb::Move(_) | Verb::Act { .. } if self.is_slow => start + (end - start) * SLOW_MOTION,
            _ => end,
        };
        // A sound that waits for its word does not keep the picture waiting too.
        if natural > 0.0 {
            self.cursor = self.cursor.max(shown_until);
        }
        self.busy_until = self.busy_until.max(shown_until);
        self.note_piece(&action.verb, Span { start, end });
        Span { start, end }
    }

    fn speak(&mut self, speakers: &'a [usize]) -> Span {
        let turn = self.voice.turn(self.turns);
        self.turns += 1;
        let Some(turn) = turn else { return Span::default() };
        self.last_start = turn.start;
        // What follows the first speech comes in with the beat, unless a pause holds it back.
        if self.speech.replace((turn, speakers)).is_some() {
            self.cursor = self.cursor.max(turn.start);
            self.last_anchor = self.last_anchor.max(turn.start);
        }
        turn
    }

    /// Some lines let the speech before them finish, or the text that they take away be read.
    fn earliest(&self, verb: &Verb, is_pause: bool) -> f64 {
        let (speech_end, speakers) = self.speech.map_or((0.0, &[][..]), |(span, speakers)| (span.end, speakers));
        let read = removed_by(verb).and_then(|piece| self.read_by.get(&piece)).filter(|_| self.pace == PACES[0]);
        if let Some(read) = read {
            return read - durations::natural(self.script, verb).max(self.shortest);
        }
        match verb {
            Verb::Event(event) if event.name == "barre" => self.read_until.max(speech_end),
            Verb::Event(_) if is_pause => speech_end,
            Verb::Move(movement) if movement.exits() => {
                let member = self.script.piece(movement.subject).member();
                if member.is_some_and(|member| speakers.contains(&member)) { speech_end } else { 0.0 }
            }
            _ if self.waits_for_video && self.video(verb).is_some() => {
                self.voice.end().map_or(0.0, |end| end + beat_pause())
            }
            _ => 0.0,
        }
    }

    fn note_piece(&mut self, verb: &Verb, window: Span) {
        if let Some(video) = self.video(verb) {
            let seconds = video.seconds.unwrap_or(UNMEASURED_VIDEO);
            self.video_until = self.video_until.max(window.start + seconds);
        } else if let Verb::Place { piece, .. } | Verb::Move(Movement { verb: "entra", subject: piece, .. }) = verb
            && let Some(text) = self.script.piece(*piece).kind.text()
        {
            let read = window.start + durations::reading_seconds(&text);
            self.read_until = self.read_until.max(read);
            self.read_by.insert(*piece, read);
        }
    }

    fn video(&self, verb: &Verb) -> Option<&'a Video> {
        let Verb::Place { piece, .. } = verb else { return None };
        match &self.script.piece(*piece).kind {
            PieceKind::Video(video) => Some(video),
            _ => None,
        }
    }
}
