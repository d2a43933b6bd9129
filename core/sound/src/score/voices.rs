//! The takes, and the side and colour of whoever speaks in them.

use retablo_base::{Diagnostic, TextRange};
use retablo_mesa::ir::{self, SpeechKind, Verb};
use retablo_mesa::timeline::{Span, Subtitle, TakeFile, Takes, Timeline};
use retablo_mesa::tools::voice::Wording;

use super::{Score, events, position};
use crate::envelope::Envelope;

/// How long the voices take to meet or part.
const GLIDE: f64 = 0.6;

/// The voice of one beat.
#[derive(Clone, Debug)]
pub struct Speech {
    pub beat: String,
    pub span: Span,
    pub range: TextRange,
    pub files: Vec<TakeFile>,
    /// Never empty.
    pub turns: Vec<Turn>,
    /// When `> la voz se vuelve radio` takes hold, if by this beat's end it has.
    pub radio_from: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub start: f64,
    pub side: f32,
    /// `con radio`.
    pub is_radio: bool,
}

impl Score {
    pub(super) fn add_voices(&mut self, timeline: &Timeline, takes: Vec<Takes>) {
        let (mut radio, mut unrecorded, told) = (None::<(usize, f64)>, Vec::new(), self.diagnostics.len());
        for (index, takes) in takes.into_iter().enumerate() {
            let (beat, direction) = (&timeline.beats[index], timeline.direction(index));
            let turning = events(timeline, index).find(|(_, event, _)| event.name == "la voz se vuelve radio");
            radio =
                radio.filter(|(scene, _)| *scene == direction.scene).or(turning.map(|(at, ..)| (direction.scene, at)));
            let (id, range) = (&direction.id, beat.subtitles.first().map_or(direction.range, |first| first.range));
            // What is sung is in the song.
            let is_in_song = |kind| kind == SpeechKind::Song && timeline.script.song.is_some();
            let is_wordless =
                || beat.words().all(|word| Wording::new(word.text.to_string(), String::new()).is_silent());
            match takes {
                Takes::Files(files) => {
                    let (turns, radio_from) = (turns(timeline, index), radio.map(|(_, at)| at));
                    self.speeches.push(Speech { beat: id.clone(), span: beat.span, range, files, turns, radio_from });
                    continue;
                }
                Takes::None if beat.subtitles.iter().all(|subtitle| is_in_song(subtitle.kind)) || is_wordless() => {
                    continue;
                }
                Takes::None => unrecorded.push(range),
                Takes::Stale => self.warn(
                    range,
                    [
                        format!("la toma de `{id}` dice otro texto, y no suena"),
                        format!("the take of `{id}` says another text, and is not played"),
                    ],
                    [
                        "Grábala de nuevo. Si has movido o añadido clips, cambia su id en el `.tiempos.json`.",
                        "Record it again. If you moved or added clips, change its id in the `.tiempos.json`.",
                    ],
                ),
                Takes::Malformed => {
                    let message = self.locale.pick(
                        format!("la entrada de `{id}` en `wavs` no es una ruta, una lista de rutas ni una de `{{ruta, desde}}`"),
                        format!("the entry of `{id}` in `wavs` is not a path, a list of paths or a list of `{{ruta, desde}}`"),
                    );
                    self.diagnostics.push(Diagnostic::error("E090", range, message));
                }
            }
            self.unvoiced.push(id.clone());
        }
        self.unfit_takes = self.diagnostics[told..].to_vec();
        if let Some(&first) = unrecorded.first() {
            let message = match unrecorded.len() - 1 {
                0 => ["este clip no tiene voz grabada".into(), "this clip has no recorded voice".into()],
                more => [
                    format!("este clip y {more} más no tienen voz grabada"),
                    format!("this clip and {more} more have no recorded voice"),
                ],
            };
            let help = [
                "`retablo mesa graba` pone una voz provisional, o la tuya con `--desde`. Lo demás suena igual.",
                "`retablo mesa graba` gives it a scratch voice, or your own with `--desde`. All else still sounds.",
            ];
            self.warn(first, message, help);
        }
    }
}

pub fn spread(timeline: &Timeline) -> Envelope {
    let mut spread = Envelope::flat(1.0);
    for (at, event, _) in (0..timeline.beats.len()).flat_map(|beat| events(timeline, beat)) {
        match event.name {
            "las voces se juntan en el centro" => spread.glide(at, GLIDE, 0.0),
            "cada voz a su lado" => spread.glide(at, GLIDE, 1.0),
            _ => {}
        }
    }
    spread
}

/// One for each speaker of each speech.
fn turns(timeline: &Timeline, index: usize) -> Vec<Turn> {
    let beat = &timeline.beats[index];
    let side_of_line = |range: TextRange| {
        timeline.direction(index).actions.iter().find_map(|action| match &action.verb {
            Verb::Say(ir::Speech { side, .. }) if action.range == range => *side,
            _ => None,
        })
    };
    let speeches = beat.subtitles.chunk_by(|a, b| (a.range, a.speaker) == (b.range, b.speaker));
    let turn = |first: &Subtitle| {
        let member = first.speaker.map(|member| &timeline.script.cast[member]);
        Turn {
            start: beat.span.start + first.words.first().map_or(first.span.start, |word| word.span.start),
            side: position(side_of_line(first.range).or(member.and_then(|member| member.side))),
            is_radio: member.is_some_and(|member| member.radio),
        }
    };
    let turns: Vec<Turn> = speeches.map(|subtitles| turn(&subtitles[0])).collect();
    if turns.is_empty() { vec![Turn { start: beat.span.start, side: 0.0, is_radio: false }] } else { turns }
}
