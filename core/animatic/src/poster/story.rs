//! What has been done to a sign since it was placed, read back from the beats of its scene.

use retablo_mesa::ir::{Phrase, PieceId, Target, Verb, Word};
use retablo_mesa::timeline::{Cue, Span, Timeline};

/// The window of what earlier beats did.
pub const PAST: Span = Span { start: -1.0, end: -1.0 };

/// A sign that is broken and stacked more often than this forgets the first times.
const MOST_DEEDS: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    pub kind: DeedKind,
    /// In seconds of the beat.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DeedKind {
    /// A `VERBO_SIGNO`.
    Verb(String),
    /// A `PAPEL_SIGNO`, and the scene that a window shows.
    Role(Word, Option<String>),
    /// A `FORMA_PALABRA`.
    Shape(Word),
    Slash,
    /// `el ojo completa`.
    Unfinished,
    /// A letter and a piece take each other's place.
    Swap {
        letter: String,
        piece: PieceId,
        way: Swap,
    },
    /// `tapa`: whether the sign is the one in front.
    Cover(bool),
    /// It stops at these words.
    Interruption(String),
    Resumption,
    /// An `EVENTO_CARTEL`, and the piece that it names.
    Cloth(Word, Option<PieceId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    Is,
    ToFigure,
    ToLetter,
}

impl Deed {
    pub fn progress(&self, at: f64) -> f32 {
        self.span.progress(at) as f32
    }

    pub fn is_exit(&self) -> bool {
        matches!(&self.kind, DeedKind::Verb(verb) if verb.starts_with("se va"))
    }
}

/// In order, up to the end of `beat`.
pub fn of(timeline: &Timeline, beat: usize, sign: PieceId) -> Vec<Deed> {
    let scene = timeline.script.scenes[timeline.direction(beat).scene].beats.start;
    let mut deeds = Vec::new();
    for index in (scene..=beat).rev() {
        let Some(presence) = timeline.beats[index].presence(sign) else { break };
        let mut cues: Vec<&Cue> = timeline.beats[index].cues.iter().chain(&presence.cues).collect();
        cues.sort_by(|one, other| one.span.start.total_cmp(&other.span.start));
        let deed =
            |cue: &&Cue| Some(Deed { kind: kind(&cue.verb, sign)?, span: if index < beat { PAST } else { cue.span } });
        deeds.extend(cues.iter().rev().filter_map(deed).filter(|deed| index == beat || !deed.is_exit()));
        if presence.enters.is_some() || deeds.len() >= MOST_DEEDS {
            break;
        }
    }
    deeds.truncate(MOST_DEEDS);
    deeds.reverse();
    deeds
}

/// The cues of the shot up to the end of `beat`, latest first, each with its window in that beat.
pub fn of_shot(timeline: &Timeline, beat: usize) -> impl Iterator<Item = (&Cue, Span)> {
    let first = (0..=beat).rev().find(|&index| timeline.direction(index).cut).unwrap_or(0);
    let cues = move |index: usize| {
        timeline.beats[index].cues.iter().rev().map(move |cue| (cue, if index < beat { PAST } else { cue.span }))
    };
    let is_sweep = |cue: &Cue| matches!(&cue.verb, Verb::Event(event) if event.name == "barre");
    (first..=beat).rev().flat_map(cues).take_while(move |(cue, span)| !(is_sweep(cue) && *span == PAST))
}

pub fn kind(verb: &Verb, sign: PieceId) -> Option<DeedKind> {
    match verb {
        Verb::Act { action, .. } => Some(DeedKind::Verb(action.clone())),
        Verb::Event(event) => cloth_event(event.name).then_some(DeedKind::Cloth(event.name, event.piece)),
        Verb::Phrase(phrase) if phrase.targets.contains(&Target::Piece(sign)) => phrase_kind(phrase, sign),
        _ => None,
    }
}

pub fn cloth_event(name: &str) -> bool {
    matches!(name, "se desteje" | "la mancha deja" | "la costura se mueve hacia") || name.starts_with("la tela se ")
}

fn phrase_kind(phrase: &Phrase, sign: PieceId) -> Option<DeedKind> {
    let is_subject = phrase.targets[0] == Target::Piece(sign);
    let text = || phrase.texts.first().cloned();
    let swap =
        |other: usize, way| Some(DeedKind::Swap { letter: text()?, piece: phrase.targets.get(other)?.piece()?, way });
    match phrase.form {
        "papel de signo" => Some(DeedKind::Role(phrase.words.last()?, text())),
        "forma" => Some(DeedKind::Shape(phrase.words.last()?)),
        "raya" => Some(DeedKind::Slash),
        "ojo" => Some(DeedKind::Unfinished),
        "tapa" => Some(DeedKind::Cover(is_subject)),
        "se interrumpe" => text().map(DeedKind::Interruption),
        "se reanuda" => Some(DeedKind::Resumption),
        "letra a figura" if is_subject => swap(1, if phrase.name == "es" { Swap::Is } else { Swap::ToFigure }),
        "figura a letra" if !is_subject => swap(0, Swap::ToLetter),
        _ => None,
    }
}
