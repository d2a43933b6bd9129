//! What sounds when, in seconds of the film.

mod beds;
mod voices;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use retablo_base::{Db, Diagnostic, File, Locale, TextRange, TextSize};
use retablo_mesa::ir::{Event, PieceKind, Side, Sound, Verb, Word};
use retablo_mesa::timeline::{Span, Timeline, takes, timeline};

pub(crate) use self::voices::Speech;
use crate::envelope::Envelope;

/// The shortest fade: a cut that does not click.
pub(crate) const CUT: f64 = 0.005;
/// How far from the centre a side is: 9.5 dB between the channels.
const SIDE: f32 = 0.8;

pub struct Score {
    pub(crate) seconds: f64,
    pub(crate) is_for_cinema: bool,
    pub(crate) has_stems: bool,
    pub(crate) entries: Vec<Entry>,
    pub(crate) speeches: Vec<Speech>,
    /// 1 with each voice at its side, and 0 with all in the centre.
    pub(crate) spread: Envelope,
    /// `> silencio de verdad`, in order.
    pub(crate) silences: Vec<Span>,
    /// The ids of the beats that have words and no take that can play.
    pub(crate) unvoiced: Vec<String>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) locale: Locale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Voice,
    Cue,
    Song,
    Jingle,
    Effect,
    Clip,
    Ambience,
    Bed,
}

/// One sound, once.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub kind: Kind,
    pub sound: Sound,
    /// The line that names it.
    pub range: TextRange,
    /// It ends sooner if its file does, unless it loops.
    pub span: Span,
    pub fade_in: f64,
    /// Over the end of its span, if it lasts that long.
    pub fade_out: f64,
    /// Where a clip starts in its file.
    pub from: f64,
    pub side: f32,
    pub room: Option<Word>,
}

impl Entry {
    pub fn new(kind: Kind, sound: &Sound, range: TextRange, span: Span) -> Self {
        Self { kind, sound: sound.clone(), range, span, fade_in: 0.0, fade_out: CUT, from: 0.0, side: 0.0, room: None }
    }
}

impl Score {
    pub fn of(db: &dyn Db, pliego: File) -> Self {
        let timeline = timeline(db, pliego);
        let mix = |word| {
            let script = &timeline.script;
            let declared = std::iter::once(&script.look).chain(script.beats.iter().map(|beat| &beat.look));
            declared.filter_map(|look| look.setting("mezcla")).next().is_some_and(|mix| mix.words.contains(&word))
        };
        let mut score = Self {
            seconds: timeline.duration(),
            is_for_cinema: mix("para cine"),
            has_stems: mix("con stems"),
            entries: Vec::new(),
            speeches: Vec::new(),
            spread: voices::spread(&timeline),
            silences: Vec::new(),
            unvoiced: Vec::new(),
            diagnostics: Vec::new(),
            locale: db.locale(),
        };
        score.add_beds(&timeline, song(&timeline, pliego.text(db)));
        score.add_spots(&timeline);
        score.add_voices(&timeline, takes(db, pliego, &timeline));
        score
    }

    /// `MEZCLA … con stems`.
    pub fn has_stems(&self) -> bool {
        self.has_stems
    }

    /// In LUFS.
    pub fn target(&self) -> f64 {
        if self.is_for_cinema { -24.0 } else { -14.0 }
    }

    /// Every file that it plays.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let takes = self.speeches.iter().flat_map(|speech| &speech.files).map(|file| &file.path);
        self.entries.iter().map(|entry| &entry.sound.path).chain(takes).map(PathBuf::as_path)
    }

    /// What starts at an instant and plays through: effects, jingles and clips.
    fn add_spots(&mut self, timeline: &Timeline) {
        let mut jingles = HashSet::new();
        for (index, beat) in timeline.beats.iter().enumerate() {
            let (look, start) = (&timeline.direction(index).look, beat.span.start);
            let onwards = |at: f64| Span { start: start + at, end: timeline.duration() };
            if let Some(jingle) = look.setting("jingle").filter(|jingle| jingles.insert(jingle.range)) {
                self.entries.extend(
                    jingle.sound.iter().map(|sound| Entry::new(Kind::Jingle, sound, jingle.range, onwards(0.0))),
                );
            }
            for cue in &beat.cues {
                let Verb::Sound { sound, side } = &cue.verb else { continue };
                let (side, room) = (position(*side), look.words("espacio").first().copied());
                self.entries.push(Entry {
                    side,
                    room,
                    ..Entry::new(Kind::Effect, sound, cue.range, onwards(cue.span.start))
                });
            }
            for presence in &beat.pieces {
                let (PieceKind::Video(video), Some(enters)) = (&presence.piece.kind, presence.enters) else { continue };
                let Some(path) = video.path.clone().filter(|_| !video.muted) else { continue };
                let begins = start + enters.start;
                let span = Span { start: begins, end: (begins + video.seconds.unwrap_or(f64::MAX)).min(beat.span.end) };
                let clip = Entry::new(Kind::Clip, &Sound { name: video.key.clone(), path }, presence.piece.range, span);
                self.entries.push(Entry { from: video.range.map_or(0.0, |range| range.0), fade_in: CUT, ..clip });
            }
            let silence = events(timeline, index).find(|(_, event, _)| event.name == "silencio de verdad");
            self.silences.extend(silence.map(|(start, ..)| Span { start, end: beat.span.end }));
        }
    }

    fn warn(&mut self, range: TextRange, message: [String; 2], help: [&str; 2]) {
        let ([spanish, english], locale) = (message, self.locale);
        let warning = Diagnostic::warning("W199", range, locale.pick(spanish, english));
        self.diagnostics.push(warning.with_help(locale.pick(help[0], help[1])));
    }
}

/// A beat's events, in order, each at its second of the film.
fn events(timeline: &Timeline, beat: usize) -> impl Iterator<Item = (f64, &Event, TextRange)> {
    let beat = &timeline.beats[beat];
    beat.cues.iter().filter_map(|cue| match &cue.verb {
        Verb::Event(event) => Some((beat.span.start + cue.span.start, event, cue.range)),
        _ => None,
    })
}

fn position(side: Option<Side>) -> f32 {
    match side {
        Some(Side::Left) => -SIDE,
        Some(Side::Right) => SIDE,
        _ => 0.0,
    }
}

fn song(timeline: &Timeline, text: &str) -> Option<(Sound, TextRange)> {
    let (name, path) = timeline.script.declared.song.clone().zip(timeline.script.song.clone())?;
    let found = text.find(&name).map(|at| TextRange::at(TextSize::from(at as u32), TextSize::of(&name)));
    Some((Sound { name, path }, found.unwrap_or_default()))
}
