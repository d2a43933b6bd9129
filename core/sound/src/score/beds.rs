//! What carries on from beat to beat: music, ambiences and the `CAMA`.

use retablo_base::TextRange;
use retablo_mesa::ir::{Look, Sound, Verb};
use retablo_mesa::timeline::{Span, Timeline};

use super::{CUT, Entry, Kind, Score, events};

const MUSIC_FADE: f64 = 1.5;
const AMBIENCE_FADE: f64 = 0.5;
/// `> la música se apaga`.
const DYING_AWAY: f64 = 2.5;
/// A J or L cut with no figure.
const OVERLAP: f64 = 1.0;

type Named<'a> = (Kind, &'a Sound, TextRange);

impl Score {
    pub(super) fn add_beds(&mut self, timeline: &Timeline, song: Option<(Sound, TextRange)>) {
        let song = song.as_ref().map(|(sound, range)| (Kind::Song, sound, *range));
        let cuts = self.cuts(timeline);
        let (mut music, mut layers) = (Player::new(MUSIC_FADE), Player::new(AMBIENCE_FADE));
        for (index, &cut) in cuts.iter().enumerate() {
            let (beat, before) =
                (timeline.direction(index), index.checked_sub(1).map(|index| timeline.direction(index)));
            // An event overrules the unit lines until the scene ends or they change.
            if before.is_none_or(|before| before.scene != beat.scene || before.look.music != beat.look.music) {
                let cue = beat.look.music.as_ref().map(|cue| Some((Kind::Cue, cue.value.as_ref()?, cue.range)));
                music.change(cut, cue.unwrap_or(song).as_slice());
            }
            layers.change(cut, &ambiences(&beat.look));
            for (at, event, range) in events(timeline, index) {
                match (event.name, &event.sound) {
                    ("entra la musica", Some(cue)) => music.change(at, &[(Kind::Cue, cue, range)]),
                    ("la musica se corta", _) => music.cut(at),
                    ("la musica se apaga", _) => music.stop(|_| true, at + DYING_AWAY, DYING_AWAY),
                    _ => {}
                }
            }
        }
        // They play under the colophon, and leave the final silence silent.
        let end = (timeline.duration() - timeline.script.final_silence.value).max(timeline.ending.start);
        for mut player in [music, layers] {
            player.stop(|_| true, end, player.fade);
            self.entries.extend(player.done.into_iter().filter(|entry| entry.span.length() > 0.0));
        }
    }

    /// When the sound changes to each beat's: with the picture, unless a J or L cut moves it.
    fn cuts(&mut self, timeline: &Timeline) -> Vec<f64> {
        let beats = &timeline.beats;
        let mut cuts: Vec<f64> = beats.iter().map(|beat| beat.span.start).collect();
        let heard = |index: usize| {
            let look = &timeline.direction(index).look;
            let cue = look.music.as_ref().and_then(|cue| cue.value.as_ref());
            cue.into_iter()
                .chain(ambiences(look).into_iter().map(|layer| layer.1))
                .map(|sound| &sound.path)
                .collect::<Vec<_>>()
        };
        let changes = |&cut: &usize| (1..beats.len()).contains(&cut) && heard(cut - 1) != heard(cut);
        for (index, cue) in
            beats.iter().enumerate().flat_map(|(index, beat)| beat.cues.iter().map(move |cue| (index, cue)))
        {
            let Verb::Phrase(phrase) = &cue.verb else { continue };
            let says = |word| phrase.form == "cruce de sonido" && (phrase.name == word || phrase.words.contains(&word));
            if !says("adelanta") && !says("retiene") {
                continue;
            }
            let seconds = phrase.numbers.first().map_or(OVERLAP, |seconds| seconds.abs());
            match [index, index + 1].into_iter().find(changes) {
                Some(cut) if says("adelanta") => cuts[cut] = (beats[cut].span.start - seconds).max(cuts[cut - 1]),
                Some(cut) => cuts[cut] = (beats[cut].span.start + seconds).min(beats[cut].span.end),
                None => self.warn(
                    cue.range,
                    ["este cruce no mueve ningún sonido".into(), "this split cut moves no sound".into()],
                    [
                        "Mueve un cambio de `MÚSICA`, `AMBIENTE` o `CAMA`, y no hay ninguno al entrar ni al salir de este clip. La voz va siempre con su imagen.",
                        "It moves a change of `MÚSICA`, `AMBIENTE` or `CAMA`, and there is none into or out of this clip. The voice always stays with its picture.",
                    ],
                ),
            }
        }
        cuts
    }
}

fn ambiences(look: &Look) -> Vec<Named<'_>> {
    let bed = look.setting("cama").and_then(|bed| Some((Kind::Bed, bed.sound.as_ref()?, bed.range)));
    look.ambience.iter().map(|layer| (Kind::Ambience, &layer.value, layer.range)).chain(bed).collect()
}

struct Player {
    fade: f64,
    playing: Vec<Entry>,
    done: Vec<Entry>,
    /// When the song first came in. It leads the edit, so it keeps its place when it comes back.
    song_start: Option<f64>,
}

impl Player {
    fn new(fade: f64) -> Self {
        Self { fade, playing: Vec::new(), done: Vec::new(), song_start: None }
    }

    /// What is wanted and already playing carries on.
    fn change(&mut self, at: f64, wanted: &[Named<'_>]) {
        let is = |entry: &Entry, (kind, sound, _): &Named<'_>| entry.kind == *kind && entry.sound.path == sound.path;
        // What came in at this very instant was never heard.
        self.playing.retain(|entry| entry.span.start < at || wanted.iter().any(|one| is(entry, one)));
        let is_crossfade = !self.playing.is_empty() || self.done.last().is_some_and(|last| last.span.end > at + CUT);
        self.stop(
            |entry| !wanted.iter().any(|one| is(entry, one)),
            if wanted.is_empty() { at } else { at + self.fade },
            self.fade,
        );
        for one @ &(kind, sound, range) in wanted {
            if let Some(entry) = self.playing.iter_mut().find(|entry| is(entry, one)) {
                if entry.again.last().unwrap_or(&entry.range) != &range {
                    entry.again.push(range);
                }
            } else {
                let from = if kind == Kind::Song { (at - *self.song_start.get_or_insert(at)).max(0.0) } else { 0.0 };
                let is_attacked = matches!(kind, Kind::Cue | Kind::Song) && !is_crossfade;
                let entry = Entry::new(kind, sound, range, Span { start: at, end: at });
                self.playing.push(Entry { fade_in: if is_attacked { CUT } else { self.fade }, from, ..entry });
            }
        }
    }

    fn stop(&mut self, goes: impl Fn(&Entry) -> bool, end: f64, fade_out: f64) {
        let gone = self.playing.extract_if(.., |entry| goes(entry));
        self.done.extend(gone.map(|entry| Entry { span: Span { end, ..entry.span }, fade_out, ..entry }));
    }

    /// What was fading away stops too.
    fn cut(&mut self, at: f64) {
        for fading in self.done.iter_mut().filter(|entry| entry.span.end > at) {
            (fading.fade_out, fading.span.end) = ((fading.fade_out - (fading.span.end - at)).max(CUT), at);
        }
        self.stop(|_| true, at, CUT);
    }
}
