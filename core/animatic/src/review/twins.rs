//! A beat that does just what the one before it did.

use std::mem::{Discriminant, discriminant};

use retablo_base::TextRange;
use retablo_mesa::ir::{Beat, Movement, PieceKind, Placement, Script, Verb, Word};
use retablo_mesa::timeline::Timeline;

use super::{Fault, Sighting};

/// Lengths that are nearer than this are felt as one.
const LIKENESS: f64 = 0.15;

/// What a line shows, leaving out its words.
#[derive(PartialEq)]
enum Deed<'a> {
    Places(Discriminant<PieceKind>, Option<&'a str>, &'a Placement),
    Moves([Option<Word>; 3]),
    Other(Discriminant<Verb>, Option<&'a str>),
}

fn deeds<'a>(script: &'a Script, beat: &'a Beat) -> Vec<Deed<'a>> {
    let deed = |verb: &'a Verb| match verb {
        Verb::Say(_) | Verb::Present { .. } | Verb::Sound { .. } => None,
        Verb::Event(event) if event.name == "dura" => None,
        Verb::Place { piece, placement } => {
            let piece = script.piece(*piece);
            let variety = match &piece.kind {
                PieceKind::Card { kind: word, .. }
                | PieceKind::Sign { register: word, .. }
                | PieceKind::Chart { key: word, .. }
                | PieceKind::Caption { position: word, .. } => Some(*word),
                // One picture is not like another.
                PieceKind::Photo(_) | PieceKind::Video(_) | PieceKind::Figure(_) => Some(piece.identity.as_str()),
                _ => None,
            };
            (!piece.by_house).then_some(Deed::Places(discriminant(&piece.kind), variety, placement))
        }
        Verb::Move(Movement { verb, path, manner, .. }) => Some(Deed::Moves([Some(verb), *path, *manner])),
        Verb::Act { action, .. } => Some(Deed::Other(discriminant(verb), Some(action))),
        Verb::Event(event) => Some(Deed::Other(discriminant(verb), Some(event.name))),
        _ => Some(Deed::Other(discriminant(verb), None)),
    };
    beat.actions.iter().filter_map(|action| deed(&action.verb)).collect()
}

pub fn sighting(timeline: &Timeline, beat: usize) -> Option<Sighting> {
    let script = &*timeline.script;
    let (one, other) = (&script.beats[beat.checked_sub(1)?], &script.beats[beat]);
    let head =
        |beat: &Beat| (beat.head_by_hand, beat.scene, beat.function.value, beat.affect.value, beat.template.value);
    // A litany and an echo repeat on purpose.
    let is_meant = script.arc == Some("letania") || other.function.value == "eco";
    let (before, now) = (timeline.beats[beat - 1].span.length(), timeline.beats[beat].span.length());
    let is_alike = head(one) == head(other) && one.shot == other.shot && (before - now).abs() <= LIKENESS * before;
    if !other.head_by_hand || is_meant || !is_alike || one.look != other.look {
        return None;
    }
    let done = deeds(script, other);
    let shows = done.iter().any(|deed| !matches!(deed, Deed::Other(..)));
    let range = TextRange::new(other.range.start(), other.function.range.end().max(other.range.start()));
    (shows && done == deeds(script, one)).then_some(Sighting { fault: Fault::Twin, beat, range, at: 0.0, piece: None })
}
