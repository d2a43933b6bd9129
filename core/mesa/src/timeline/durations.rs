//! How long each kind of action takes when nothing hurries it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::ir::{Destination, Event, Movement, PieceKind, Place, Script, Side, Verb, Word};

const LETTERS_TYPED_PER_SECOND: f64 = 28.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Timing {
    movement: f64,
    crossing: f64,
    event: f64,
    transition: f64,
    verbs: FxHashMap<String, f64>,
    paths: FxHashMap<String, f64>,
    manners: FxHashMap<String, f64>,
    pauses: FxHashMap<String, f64>,
    events: FxHashMap<String, f64>,
}

static TIMING: LazyLock<Timing> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../spec/mesa/timing.toml")).expect("timing.toml is checked by a test")
});

/// The canon's `oficio` (§16.4).
#[derive(Deserialize)]
pub struct Craft {
    pub palabras_por_minuto: f64,
    pub asiento_lectura: f64,
    pub fotogramas_minimos: f64,
    pub simultaneos_maximos: usize,
    pub pausa_fin_beat: f64,
    pub anticipacion: f32,
    pub exageracion: f32,
    pub hervor_fps: f64,
    pub dibujo_en: f64,
}

pub static CRAFT: LazyLock<Craft> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Canon {
        oficio: Craft,
    }
    toml::from_str::<Canon>(include_str!("../../../../spec/mesa/canon.toml")).expect("canon.toml has the craft").oficio
});

pub fn beat_pause() -> f64 {
    CRAFT.pausa_fin_beat
}

pub fn shortest_movement() -> f64 {
    CRAFT.fotogramas_minimos / 24.0
}

pub fn reading_seconds(text: &str) -> f64 {
    text.split_whitespace().count() as f64 / CRAFT.palabras_por_minuto * 60.0 + CRAFT.asiento_lectura
}

/// How long an event stops the beat, if it does.
pub fn pause(event: &Event) -> Option<f64> {
    if event.name == "silencio" { Some(event.seconds()) } else { TIMING.pauses.get(event.name).copied() }
}

pub fn transition(name: &str) -> f64 {
    TIMING.events.get(name).copied().unwrap_or(TIMING.transition)
}

pub fn natural(script: &Script, verb: &Verb) -> f64 {
    match verb {
        Verb::Say(_) | Verb::Present { .. } | Verb::Sound { .. } => 0.0,
        Verb::Place { placement, .. } if matches!(placement.place, Some(Place::Flight { .. })) => 1.2,
        Verb::Place { piece, .. } => entrance(&script.piece(*piece).kind),
        // A figure that falls where it stands has to get up again.
        Verb::Move(movement @ Movement { verb: "cae", destination: None, .. })
            if matches!(script.piece(movement.subject).kind, PieceKind::Figure(_)) =>
        {
            3.0 * moving(movement)
        }
        Verb::Move(movement) => moving(movement),
        Verb::Mark { .. } => 0.7,
        Verb::Act { manners, .. } => slowness(manners),
        Verb::Look { .. } => 0.4,
        // Each member sets off when a third of the way of the one before is done.
        Verb::Group { members, .. } => (0.6 + 0.2 * members.len().saturating_sub(1) as f64).min(4.0),
        Verb::Camera { .. } => 1.2,
        Verb::Focus { .. } => 0.6,
        Verb::Event(event) => TIMING.events.get(event.name).copied().unwrap_or(TIMING.event),
        Verb::Phrase(phrase) if matches!(phrase.name, "esta" | "sonido") => 0.0,
        Verb::Phrase(phrase) if phrase.form == "metamorfosis" => 1.6,
        Verb::Phrase(_) => 0.9,
    }
}

pub fn entrance(kind: &PieceKind) -> f64 {
    let typed = |text: &str| (text.chars().count() as f64 / LETTERS_TYPED_PER_SECOND).clamp(0.5, 1.5);
    match kind {
        PieceKind::Terminal { text } | PieceKind::Card { kind: "apunte" | "mano", text } => typed(text),
        PieceKind::Sign { register: "cita maquina" | "maquina" | "mano", lines } => typed(&lines.concat()),
        PieceKind::Shout { .. } | PieceKind::Card { kind: "sello", .. } | PieceKind::Video(_) => shortest_movement(),
        PieceKind::Chart { .. } | PieceKind::Map { .. } => 1.4,
        PieceKind::Letters { .. } | PieceKind::Card { kind: "rescate", .. } => 0.7,
        _ => 0.5,
    }
}

fn moving(movement: &Movement) -> f64 {
    let is_far = matches!(
        movement.destination,
        Some(Destination::Place("borde") | Destination::Side(Side::Left | Side::Right) | Destination::OffScreen(_))
    );
    let plain = if is_far { TIMING.crossing } else { TIMING.movement };
    let path = movement.path.and_then(|path| TIMING.paths.get(path)).copied().unwrap_or(1.0);
    TIMING.verbs.get(movement.verb).copied().unwrap_or(plain) * path * slowness(movement.manner.as_slice())
}

/// The factor of the first of `words` that is a manner.
fn slowness(words: &[Word]) -> f64 {
    words.iter().find_map(|word| TIMING.manners.get(*word)).copied().unwrap_or(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meaning::lists::entry;

    #[test]
    fn every_timed_word_is_of_the_language() {
        let tables = [
            (&TIMING.verbs, ["VERBO_MOV", "VERBO_RELACIONAL"]),
            (&TIMING.paths, ["TRAYECTO"; 2]),
            (&TIMING.manners, ["MANERA"; 2]),
            (&TIMING.pauses, ["EVENTO"; 2]),
            (&TIMING.events, ["EVENTO"; 2]),
        ];
        for (table, vocabularies) in tables {
            for word in table.keys() {
                assert!(vocabularies.iter().any(|name| entry(name, word).is_some()), "{word}");
            }
        }
    }
}
