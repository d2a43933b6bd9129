//! What `mesa graba` has to record, and what the sidecar already has of it.

use std::path::PathBuf;

use retablo_base::suggest::fold;
use retablo_base::{Db, File};

use crate::ir::{self, Script, SpeechKind, Verb, Word};
use crate::meaning::words::words;
pub use crate::project::{Found, LOOSE, Registered, Wording, is_loose, text_hash};
use crate::project::{allotment, sidecar, sidecar_file, spoken};
use crate::syntax::outline;
pub use crate::text::nfc;
use crate::text::normalize;
use crate::timeline::{Subtitle, pause_after, rest_before, timeline, word_seconds};

const NARRATOR: Word = "narrador";

pub struct Session {
    /// Those with something to say, each once, in the order of the text.
    pub clips: Vec<Clip>,
    /// Where the sidecar is, or would be.
    pub sidecar: PathBuf,
    /// Its text, or why it cannot be read.
    pub contents: Option<Result<String, String>>,
    pub registered: Vec<Registered>,
}

pub struct Clip {
    pub id: String,
    pub wording: Wording,
    pub found: Found,
    /// Another tool's take is under its id, and says something else.
    pub is_contradicted: bool,
    pub turns: Vec<Turn>,
}

/// What one role says without a break.
pub struct Turn {
    pub role: Role,
    /// The seconds of the pauses that are written before it.
    pub rest: f64,
    pub words: Vec<WrittenWord>,
}

pub struct Role {
    /// A speaker's normalized name, or a narrating voice in brackets.
    pub name: String,
    /// The `VOZ` that the pliego gives it.
    pub voice: Option<Word>,
    pub is_female: bool,
}

#[derive(Clone)]
pub struct WrittenWord {
    pub text: String,
    /// How long it should take, by its syllables.
    pub seconds: f64,
    /// Punctuation follows it.
    pub stops: bool,
}

impl WrittenWord {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), seconds: word_seconds(text), stops: pause_after(text) > 0.0 }
    }
}

impl Clip {
    pub fn words(&self) -> Vec<WrittenWord> {
        self.turns.iter().flat_map(|turn| turn.words.iter().cloned()).collect()
    }

    /// Its first words, as any disk takes them for a file's name.
    pub fn slug(&self) -> String {
        let is_plain = |word: &String| word.len() <= 16 && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let first: Vec<String> = words(&self.wording.text).into_iter().filter(is_plain).take(4).collect();
        if first.is_empty() { "toma".to_owned() } else { first.join("-") }
    }
}

pub fn session(db: &dyn Db, pliego: File) -> Session {
    let (timeline, sidecar, items) = (timeline(db, pliego), sidecar(db, pliego), &outline(db, pliego).items);
    let script = &timeline.script;
    let clip = |(beat, direction): (&crate::timeline::Beat, &ir::Beat)| {
        let at = direction.range.start();
        let placed = items[..items.partition_point(|placed| placed.start <= at)].last()?;
        let wording = spoken(db, placed.item).wording.clone();
        // What is sung is in the song.
        let is_in_song = |subtitle: &Subtitle| subtitle.kind == SpeechKind::Song && script.song.is_some();
        if direction.is_repeat || wording.is_silent() || beat.subtitles.iter().all(is_in_song) {
            return None;
        }
        let found = match allotment(db, pliego).found(at) {
            Found::ById if !sidecar.is_some_and(|sidecar| sidecar.is_foreign(&direction.id)) => Found::Nothing,
            found => found.clone(),
        };
        let take = sidecar.and_then(|sidecar| sidecar.take(&direction.id)).filter(|_| found == Found::ById);
        let mut line = None;
        let turn = |subtitles: &[Subtitle]| Turn {
            rest: match subtitles[0].range {
                range if line.replace(range) == Some(range) => 0.0,
                range => rest_before(direction, range),
            },
            role: role(script, direction, &subtitles[0]),
            words: subtitles.iter().flat_map(|one| &one.words).map(|word| WrittenWord::new(&word.text)).collect(),
        };
        Some(Clip {
            id: direction.id.clone(),
            is_contradicted: take.is_some_and(|take| take.says_otherwise(&wording.text)),
            turns: beat.subtitles.chunk_by(|a, b| (a.range, a.speaker) == (b.range, b.speaker)).map(turn).collect(),
            wording,
            found,
        })
    };
    let file = sidecar_file(db, pliego);
    Session {
        clips: timeline.beats.iter().zip(&script.beats).filter_map(clip).collect(),
        sidecar: file.path(db).to_owned(),
        contents: sidecar.map(|sidecar| match &sidecar.fault {
            Some(fault) => Err(fault.reason.clone()),
            None => Ok(file.text(db).to_owned()),
        }),
        registered: sidecar.map(|sidecar| sidecar.registered.clone()).unwrap_or_default(),
    }
}

fn role(script: &Script, beat: &ir::Beat, subtitle: &Subtitle) -> Role {
    let is_female = |voice: Word| normalize(voice).starts_with("cita f");
    if let Some(member) = subtitle.speaker.map(|member| &script.cast[member]) {
        let sounds_female = || member.name.split_whitespace().any(|name| fold(name).ends_with('a'));
        let is_female = member.voice.map_or_else(sounds_female, is_female);
        return Role { name: normalize(&member.name), voice: member.voice, is_female };
    }
    let asked = beat.actions.iter().find_map(|action| match &action.verb {
        Verb::Say(speech) if action.range == subtitle.range => speech.voice,
        _ => None,
    });
    let voice = asked.unwrap_or(NARRATOR);
    Role { name: format!("({})", normalize(voice)), voice: Some(voice), is_female: is_female(voice) }
}
