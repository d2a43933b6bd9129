//! The dramaturge (§5.12) and the house layer (§9): fixed rules for what a clip does not say.

use crate::ir::{Action, PieceKind, Rule, Script, Shot, SpeechKind, Verb, Word};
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

/// A word, and the rule that chose it.
pub type Choice = (Word, Rule);

fn choice(word: Word, name: &'static str, clue: Option<&'static str>) -> Choice {
    (word, Rule { name, clue })
}

pub fn function(cues: &Cues<'_>) -> Choice {
    let shows = |is_kind: fn(&PieceKind) -> bool| cues.pieces.iter().any(|kind| is_kind(kind));
    if shows(|kind| matches!(kind, PieceKind::Letters { .. })) {
        choice("cartel", "letras", None)
    } else if cues.opens_chapter {
        choice("apertura", "abre_capitulo", None)
    } else if cues.closes_chapter {
        choice("remate", "cierra_capitulo", None)
    } else if let Some(function) = by_opening(&cues.text) {
        function
    } else if shows(|kind| matches!(kind, PieceKind::Chart { .. } | PieceKind::Terminal { .. })) {
        choice("prueba", "datos", None)
    } else if cues.text.contains(|c: char| c.is_ascii_digit()) {
        choice("prueba", "cifra", None)
    } else if cues.is_dialogue {
        choice("contrapunto", "dialogo", None)
    } else if is_question(&cues.text) {
        choice("contrapunto", "pregunta", None)
    } else {
        choice("ilustracion", "por_defecto", None)
    }
}

fn by_opening(text: &str) -> Option<Choice> {
    let opening = words(text.get(..text.floor_char_boundary(40))?);
    DIRECTION.openings.iter().find_map(|(function, phrases)| {
        let phrase = phrases.iter().find(|phrase| opening.starts_with(&words(phrase)))?;
        Some(choice(function, "arranque", Some(phrase)))
    })
}

pub fn affect(cues: &Cues<'_>, function: Word) -> Choice {
    let by_function = |affect| choice(affect, "funcion", Some(function));
    match function {
        _ if is_exclamation(&cues.text) => choice("euforico", "exclamacion", None),
        _ if cues.pieces.iter().any(|kind| matches!(kind, PieceKind::Shout { .. })) => {
            choice("euforico", "grito", None)
        }
        _ if is_question(&cues.text) => choice("nervioso", "pregunta", None),
        _ if cues.text.contains('…') || cues.text.contains("...") => choice("contenido", "suspensivos", None),
        "tesis" | "remate" => by_function("solemne"),
        "digresion" => by_function("jugueton"),
        "prueba" => by_function("seco"),
        _ if (1..=LONGEST_CURT_SENTENCE).contains(&cues.text.split_whitespace().count()) => {
            choice("seco", "frase_corta", None)
        }
        _ => choice("sereno", "por_defecto", None),
    }
}

/// Where the pieces fall: by the shot if the head declares one, else by the function (§6.5).
pub fn template(function: Word, shot: Option<&Shot>) -> Choice {
    match shot.map_or((None, None), |shot| (shot.mode, shot.size)) {
        (Some(mode @ ("cartel" | "documento")), _) => choice(mode, "modo", Some(mode)),
        (mode @ Some("mundo"), None) => choice("general", "modo", mode),
        (_, size @ Some("general" | "conjunto")) => choice("general", "talla", size),
        (_, size @ Some("primer" | "detalle")) => choice("primerisimo", "talla", size),
        (_, size @ Some(_)) => choice("contraplano", "talla", size),
        _ => {
            let template = entry("PLANO_DE", function).and_then(|function| function.to.as_deref());
            let template = template.and_then(|name| vocabulary("PLANTILLA").find(name));
            choice(template.map_or("documento", |word| &word.key), "funcion", Some(function))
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
