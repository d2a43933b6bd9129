//! What sounds when, in seconds of the film.

mod beds;
mod voices;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use retablo_base::{Db, Diagnostic, File, Locale, MediaDepth, TextRange, TextSize};
use retablo_mesa::ir::{Event, PieceKind, Side, Sound, Verb, Word};
use retablo_mesa::text::normalize;
use retablo_mesa::text_file;
use retablo_mesa::timeline::{Span, Timeline, takes, timeline};

pub(crate) use self::voices::Speech;
use crate::envelope::Envelope;
use crate::frames;
use crate::library::Source;

/// The shortest fade: a cut that does not click.
pub(crate) const CUT: f64 = 0.005;
/// How far from the centre a side is: 9.5 dB between the channels.
const SIDE: f32 = 0.8;

#[derive(Clone)]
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
    /// There is a song, and the sidecar has times in it, which are not followed.
    pub(crate) has_song_times: bool,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Those of them that tell of an entry of the sidecar that cannot play.
    pub(crate) unfit_takes: Vec<Diagnostic>,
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
    /// Later lines that name it, and through which it carries on.
    pub again: Vec<TextRange>,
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
        Self {
            kind,
            sound: sound.clone(),
            range,
            again: Vec::new(),
            span,
            fade_in: 0.0,
            fade_out: CUT,
            from: 0.0,
            side: 0.0,
            room: None,
        }
    }

    pub fn ranges(&self) -> impl Iterator<Item = TextRange> {
        std::iter::once(self.range).chain(self.again.iter().copied())
    }
}

/// The same `Arc` until the pliego or one of its sounds changes.
#[salsa::tracked(returns(clone), no_eq)]
pub fn score_of(db: &dyn Db, pliego: File) -> Arc<Score> {
    let score = Score::of(db, pliego);
    for path in score.files() {
        let _stamp = db.media(path, MediaDepth::Stamp).facts(db);
    }
    Arc::new(score)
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
            has_song_times: false,
            diagnostics: Vec::new(),
            unfit_takes: Vec::new(),
            locale: db.locale(),
        };
        let song = song(&timeline, pliego.text(db));
        if let Some((_, range)) = &song {
            let sidecar = pliego.path(db).with_extension("tiempos.json");
            let sidecar = text_file(db, pliego, &sidecar.file_name().unwrap_or_default().to_string_lossy());
            score.note_song_times(sidecar.text(db), *range);
        }
        score.add_beds(&timeline, song);
        score.add_spots(&timeline);
        score.add_voices(&timeline, takes(db, pliego, &timeline));
        score
    }

    /// `MEZCLA … con stems`.
    pub fn has_stems(&self) -> bool {
        self.has_stems
    }

    /// That of its messages.
    pub fn locale(&self) -> Locale {
        self.locale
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

    /// The lines that name a sound, and its name. A take has its beat's id.
    pub fn mentions(&self) -> impl Iterator<Item = (TextRange, &str)> {
        let sounds = self.entries.iter().flat_map(|entry| entry.ranges().map(|range| (range, &*entry.sound.name)));
        sounds.chain(self.speeches.iter().map(|speech| (speech.range, &*speech.beat)))
    }

    /// The second by which it must have stopped.
    pub(crate) fn limit(&self, entry: &Entry) -> f64 {
        let (start, end) = (frames(entry.span.start), entry.span.end.min(self.seconds));
        let silence = self.silences.iter().find(|silence| frames(silence.start - CUT) > start);
        silence.filter(|_| !entry.kind.carries_on()).map_or(end, |silence| end.min(silence.start))
    }

    pub(crate) fn source(&self, entry: &Entry) -> Source {
        let length = frames(entry.span.end.min(self.seconds) - entry.span.start);
        Source::new(&entry.sound.path, (entry.kind == Kind::Clip).then_some((frames(entry.from), length)))
    }

    fn note_song_times(&mut self, sidecar: &str, song: TextRange) {
        let sidecar: serde_json::Value = serde_json::from_str(sidecar).unwrap_or_default();
        let mut beats = sidecar["beats"].as_object().into_iter().flatten();
        self.has_song_times = beats.any(|(_, beat)| beat["t_abs"].is_number());
        if self.has_song_times {
            self.warn(
                song,
                ["la canción suena, pero no lleva el montaje".into(), "the song plays, but does not lead the edit".into()],
                [
                    "No se usan los `t_abs` del `.tiempos.json`. Ajusta los clips a la canción con `dur` y `pause`.",
                    "The `t_abs` of the `.tiempos.json` are not used. Fit the clips to the song with `dur` and `pause`.",
                ],
            );
        }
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
    let (mut start, wanted) = (TextSize::default(), normalize(retablo_mesa::text::file_name(&name)));
    let found = text.split_inclusive('\n').find_map(|line| {
        let (range, words) = (TextRange::at(start, TextSize::of(line.trim_end())), normalize(line.trim()));
        start += TextSize::of(line);
        (words.starts_with("musica") && words.contains(&wanted)).then_some(range)
    });
    Some((Sound { name, path }, found.unwrap_or_default()))
}
