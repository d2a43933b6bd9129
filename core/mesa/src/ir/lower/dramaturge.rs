//! The dramaturge (§5.12) and the house layer (§9): fixed rules for what a clip does not say.

use crate::ir::{Action, PieceKind, Script, Shot, SpeechKind, Verb, Word};
use crate::meaning::lists::{DIRECTION, entry};
use crate::meaning::words::words;
use crate::spec::vocabulary;

/// A longer exclamation would be unreadable as a ransom note.
const LONGEST_SHOUT: usize = 10;
const LONGEST_CURT_SENTENCE: usize = 4;

/// What the dramaturge knows of a beat.
pub struct Cues<'a> {
    /// All its voice.
    text: String,
    is_dialogue: bool,
    /// Those that its author places.
    pieces: Vec<&'a PieceKind>,
    opens_chapter: bool,
    closes_chapter: bool,
}

impl<'a> Cues<'a> {
    pub fn of(script: &'a Script, actions: &[Action], opens_chapter: bool, closes_chapter: bool) -> Self {
        let (mut texts, mut is_dialogue, mut pieces) = (Vec::new(), false, Vec::new());
        for action in actions {
            match &action.verb {
                Verb::Say(speech) => {
                    texts.push(speech.text.as_str());
                    is_dialogue |= speech.kind == SpeechKind::Dialogue;
                }
                Verb::Place { piece, .. } if !script.piece(*piece).by_house => pieces.push(&script.piece(*piece).kind),
                _ => {}
            }
        }
        Self { text: texts.join(" "), is_dialogue, pieces, opens_chapter, closes_chapter }
    }

    /// What the beat says or, if it is silent, the first thing that it shows.
    pub fn content(&self) -> String {
        let shown = || self.pieces.iter().find_map(|kind| kind.text()).unwrap_or_default();
        if self.text.is_empty() { shown() } else { self.text.clone() }
    }
}

pub fn function(cues: &Cues<'_>) -> Word {
    let shows = |is_kind: fn(&PieceKind) -> bool| cues.pieces.iter().any(|kind| is_kind(kind));
    if shows(|kind| matches!(kind, PieceKind::Letters { .. })) {
        "cartel"
    } else if cues.opens_chapter {
        "apertura"
    } else if cues.closes_chapter {
        "remate"
    } else if let Some(function) = by_opening(&cues.text) {
        function
    } else if shows(|kind| matches!(kind, PieceKind::Chart { .. } | PieceKind::Terminal { .. }))
        || cues.text.contains(|c: char| c.is_ascii_digit())
    {
        "prueba"
    } else if cues.is_dialogue || is_question(&cues.text) {
        "contrapunto"
    } else {
        "ilustracion"
    }
}

fn by_opening(text: &str) -> Option<Word> {
    let opening = words(text.get(..text.floor_char_boundary(40))?);
    let mut functions = DIRECTION.openings.iter();
    functions
        .find(|(_, phrases)| phrases.iter().any(|phrase| opening.starts_with(&words(phrase))))
        .map(|(function, _)| function.as_str())
}

pub fn affect(cues: &Cues<'_>, function: Word) -> Word {
    match function {
        _ if is_exclamation(&cues.text) || cues.pieces.iter().any(|kind| matches!(kind, PieceKind::Shout { .. })) => {
            "euforico"
        }
        _ if is_question(&cues.text) => "nervioso",
        _ if cues.text.contains('…') || cues.text.contains("...") => "contenido",
        "tesis" | "remate" => "solemne",
        "digresion" => "jugueton",
        "prueba" => "seco",
        _ if (1..=LONGEST_CURT_SENTENCE).contains(&cues.text.split_whitespace().count()) => "seco",
        _ => "sereno",
    }
}

/// Where the pieces fall: by the shot if the head declares one, else by the function (§6.5).
pub fn template(function: Word, shot: Option<&Shot>) -> Word {
    match shot.map(|shot| (shot.mode, shot.size)) {
        Some((Some(mode @ ("cartel" | "documento")), _)) => mode,
        Some((_, Some("general" | "conjunto")) | (Some("mundo"), None)) => "general",
        Some((_, Some("primer" | "detalle"))) => "primerisimo",
        Some((_, Some(_))) => "contraplano",
        _ => {
            let template = entry("PLANO_DE", function).and_then(|function| function.to.as_deref());
            template.and_then(|name| vocabulary("PLANTILLA").find(name)).map_or("documento", |word| &word.key)
        }
    }
}

/// The piece that puts a sentence on the paper.
pub fn house_piece(sentence: &str) -> PieceKind {
    let text = sentence.trim_start_matches(['—', ' ']).to_owned();
    if text.starts_with(['«', '“', '"']) {
        PieceKind::Sign { register: "cita", lines: vec![text] }
    } else if is_question(&text) {
        PieceKind::Card { kind: "mano", text }
    } else if is_exclamation(&text) && text.split_whitespace().count() <= LONGEST_SHOUT {
        PieceKind::Card { kind: "rescate", text }
    } else {
        PieceKind::Card { kind: "apunte", text }
    }
}

fn is_question(text: &str) -> bool {
    text.trim_end_matches(['»', '!']).ends_with('?')
}

fn is_exclamation(text: &str) -> bool {
    text.trim_end_matches('»').ends_with('!')
}
