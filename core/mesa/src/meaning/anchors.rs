//! Anchors and videos against a clip's voice: the written one or, with a sidecar, the recorded one (§12).

use std::cell::Cell;

use retablo_base::{Db, Diagnostic, Locale};

use super::report::{MOST_GUESSED, Name, add_line, fault, guessing};
use super::steps::is_voice;
use super::words::{Utterance, written_words};
use crate::project::{Take, sidecar};
use crate::syntax::{Item, Kind, Line, Part, Role, parse};
use crate::text::say;

/// How many words of the voice are tried as guesses.
const MOST_CANDIDATES: usize = 500;

pub fn anchors(line: &Line) -> impl Iterator<Item = &Part> {
    line.parts().filter(|part| !line.faulty && matches!(part.role, Role::Anchor | Role::Until))
}

/// E025, or nothing if there is a sidecar.
pub fn check_written(db: &dyn Db, item: Item<'_>, lines: &[Line]) -> Vec<Diagnostic> {
    let Some(voice) = WrittenVoice::of(db, item, lines) else { return Vec::new() };
    let dead: Vec<&Part> = lines.iter().flat_map(anchors).filter(|anchor| !voice.says(anchor)).collect();
    if dead.is_empty() || sidecar(db, item.file(db)).is_some() {
        return Vec::new();
    }
    dead.into_iter().map(|anchor| voice.dead_anchor(db.locale(), "E025", anchor)).collect()
}

/// W120 to W123, for a clip of a pliego that has a sidecar. `key` is that of its take.
#[salsa::tracked]
pub fn check_recorded<'db>(db: &'db dyn Db, item: Item<'db>, beat: String, key: Option<String>) -> Vec<Diagnostic> {
    let (lines, locale) = (&parse(db, item).lines, db.locale());
    let take = sidecar(db, item.file(db)).and_then(|sidecar| sidecar.take(key.as_deref()?));
    let mut found = Vec::new();
    if let Some(voice) = WrittenVoice::of(db, item, lines) {
        let timed = take.filter(|take| !take.words.is_empty());
        let heard = timed.map(|take| Utterance::heard(take.words.iter().map(|word| word.text.as_str())));
        for anchor in lines.iter().flat_map(anchors) {
            let is_heard = heard.as_ref().map(|heard| heard.find(&anchor.value, 0).is_some());
            found.extend(match (voice.says(anchor), is_heard) {
                (true, Some(true) | None) => None,
                (true, Some(false)) => Some(unrecorded_anchor(locale, anchor, &beat)),
                (false, Some(true)) => Some(voice.illegible_anchor(locale, anchor)),
                (false, Some(false) | None) => Some(voice.dead_anchor(locale, "W120", anchor)),
            });
        }
    }
    let is_voiced = lines.iter().any(|line| is_voice(line.kind(), item.servilleta(db)));
    let waits = lines.iter().any(|line| line.body.has("espera al clip"));
    for video in lines.iter().filter(|line| line.kind() == Kind::Video && !line.faulty) {
        if is_voiced && !waits && !video.body.has("clip mudo") {
            found.push(two_voices(locale, video));
        }
        found.extend(take.and_then(|take| beat_grows(locale, video, take)));
    }
    found
}

struct WrittenVoice<'a> {
    texts: Vec<&'a str>,
    utterance: Utterance,
    guessed: Cell<usize>,
}

impl<'a> WrittenVoice<'a> {
    /// `None` if there is nothing to check, or if a line that cannot be read may be the voice.
    fn of(db: &dyn Db, item: Item<'_>, lines: &'a [Line]) -> Option<Self> {
        let spoken = |line: &&Line| is_voice(line.kind(), item.servilleta(db));
        let is_unread = |line: &Line| {
            matches!(line.kind(), Kind::Unknown | Kind::Draft)
                || (spoken(&line) && line.body.part(Role::Text).is_none())
        };
        if lines.iter().flat_map(anchors).next().is_none() || lines.iter().any(is_unread) {
            return None;
        }
        let texts: Vec<&str> =
            lines.iter().filter(spoken).filter_map(|line| Some(line.body.part(Role::Text)?.value.as_str())).collect();
        Some(Self { utterance: Utterance::written(texts.iter().copied()), texts, guessed: Cell::new(0) })
    }

    fn says(&self, anchor: &Part) -> bool {
        self.utterance.find(&anchor.value, 0).is_some()
    }

    fn dead_anchor(&self, locale: Locale, code: &'static str, anchor: &Part) -> Diagnostic {
        let text = &anchor.value;
        let message =
            say!(locale, "la voz de este clip nunca dice «{text}»", "the voice of this clip never says «{text}»");
        let help = match self
            .texts
            .iter()
            .flat_map(|text| written_words(text))
            .take(MOST_CANDIDATES)
            .max_by_key(|word| word.len())
        {
            Some(word) => say!(
                locale,
                "Un ancla espera a palabras enteras de su propio clip, tal como están escritas: `al decir «{word}»: …`.",
                "An anchor waits for whole words of its own clip, as they are written: `al decir «{word}»: …`.",
            ),
            None => say!(
                locale,
                "Este clip no tiene voz. Añade una que lo diga, como `di: {text}.`, sin línea en blanco por medio, o quita el ancla.",
                "This clip has no voice. Add one that says it, such as `di: {text}.`, with no blank line between, or drop the anchor.",
            ),
        };
        self.with_guesses(fault(code, anchor.range, message, help), locale, anchor)
    }

    fn illegible_anchor(&self, locale: Locale, anchor: &Part) -> Diagnostic {
        let text = &anchor.value;
        let message = say!(
            locale,
            "«{text}» se oye en la grabación, pero no está en el texto",
            "«{text}» is in the recording, but not in the text"
        );
        let help = say!(
            locale,
            "Funciona hasta que se vuelva a grabar. Escribe el ancla como está en el texto del clip, no como suena: `al decir «1154»:` si el texto dice 1154.",
            "It works until the voice is recorded again. Write the anchor as the clip's text has it, not as it sounds: `al decir «1154»:` if the text says 1154.",
        );
        self.with_guesses(fault("W122", anchor.range, message, help), locale, anchor)
    }

    /// The guesses are runs of as many words as the anchor has.
    fn with_guesses(&self, diagnostic: Diagnostic, locale: Locale, anchor: &Part) -> Diagnostic {
        if self.guessed.replace(self.guessed.get() + 1) >= MOST_GUESSED {
            return diagnostic;
        }
        let words: Vec<&str> = self.texts.iter().flat_map(|text| written_words(text)).take(MOST_CANDIDATES).collect();
        let length = written_words(&anchor.value).count().clamp(1, 8);
        let runs: Vec<String> = words.windows(length).map(|run| run.join(" ")).collect();
        guessing(diagnostic, locale, &Name::from(anchor), runs.iter().map(String::as_str))
    }
}

fn unrecorded_anchor(locale: Locale, anchor: &Part, beat: &str) -> Diagnostic {
    let text = &anchor.value;
    let message =
        say!(locale, "la grabación de {beat} nunca dice «{text}»", "the recording of {beat} never says «{text}»");
    let help = say!(
        locale,
        "El texto sí lo dice, así que la toma es de otra versión del clip. Vuelve a grabarlo, o cambia `al decir «{text}»` por una palabra de la toma; mientras tanto, su instante es una estimación.",
        "The text does, so the take is of another version of the clip. Record it again, or change `al decir «{text}»` to a word of the take; until then, its moment is an estimate.",
    );
    fault("W120", anchor.range, message, help)
}

fn two_voices(locale: Locale, video: &Line) -> Diagnostic {
    let message =
        say!(locale, "este vídeo suena a la vez que la voz", "this video sounds at the same time as the voice");
    let help = say!(
        locale,
        "Dale su turno con `> espera al clip`, o quítale el sonido con `clip mudo:`.",
        "Give it its turn with `> espera al clip`, or mute it with `clip mudo:`.",
    );
    fault("W121", video.range, message, help).with_fix(add_line(locale, video.range.end(), "> espera al clip"))
}

fn beat_grows(locale: Locale, video: &Line, take: &Take) -> Option<Diagnostic> {
    let mut times = video.body.all(Role::Time).filter_map(Part::number);
    let (from, to) = (times.next()?, times.next()?);
    let extra = to - from - take.length();
    (extra > 0.001).then(|| {
        let seconds = format!("{:.1}", extra.max(0.1)).replace('.', locale.pick(",", "."));
        let message = say!(locale, "el vídeo dura {seconds} s más que la voz, y el beat crece", "the video outlasts the voice by {seconds} s, so the beat grows");
        let help = say!(
            locale,
            "Un beat no se cierra mientras corre su vídeo. Si no quieres ese silencio, acorta el tramo (`de 0:02 a 0:05`) o alarga la narración.",
            "A beat stays open while its video runs. If you do not want that silence, shorten the range (`de 0:02 a 0:05`) or lengthen the narration.",
        );
        fault("W123", video.range, message, help)
    })
}
