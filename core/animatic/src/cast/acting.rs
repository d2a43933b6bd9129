//! What a puppet does at one moment: it speaks, looks, walks, and performs the commoner actions.

use std::f32::consts::{PI, TAU};

use retablo_mesa::ir::{PieceKind, SpeechKind, Verb};

use super::puppet::{Acting, Mood, View};
use crate::compose::{Actor, Spot};
use crate::geometry::ease;
use crate::moment::Moment;
use crate::play::motion;

pub fn of(moment: &Moment, actor: &Actor, spot: Spot) -> Acting {
    let (at, page) = (moment.at, &moment.layout.page);
    let blink_offset = f64::from(actor.presence.piece.seed % 100) / 50.0;
    let mut acting = Acting {
        faces_left: spot.center.x > page.sheet.center().x + 1.0,
        mouth: mouth(moment, actor),
        blinks: (at + blink_offset) % 3.4 > 3.28 && (at - moment.beat.poster).abs() > 0.2,
        ..Acting::default()
    };
    acting.nod = acting.mouth * -2.5;
    for cue in actor.presence.cues.iter().take_while(|cue| cue.span.start <= at) {
        match &cue.verb {
            Verb::Look { target: None, .. } => acting.view = View::Front,
            Verb::Look { target: Some(target), .. } => {
                if let Some(index) = target.piece().and_then(|piece| moment.layout.index_of(piece)) {
                    acting.faces_left = moment.layout.actors[index].home.center.x < spot.center.x;
                    acting.view = View::Turned;
                }
            }
            Verb::Act { action, .. } => {
                perform(&mut acting, action, cue.span.progress(at) as f32);
            }
            _ => {}
        }
    }
    if let Some(leg) = motion::leg_at(actor, at).filter(|leg| at < leg.span.end) {
        let (progress, steps) = (leg.span.progress(at) as f32, (leg.span.length() as f32 * 3.0).ceil());
        let swing = (progress * PI * steps).sin().abs();
        if leg.to.center.x != leg.from.center.x {
            acting.faces_left = leg.to.center.x < leg.from.center.x;
        }
        acting.stride = 22.0 * swing - 4.0 * (progress * PI).sin();
        acting.arms = acting.arms.map(|raised| raised + 14.0 * swing);
    }
    acting
}

/// Whether the picture shows `action` well enough to need no note.
pub fn is_drawn(actor: &Actor, action: &str) -> bool {
    if actor.puppet.is_some() { perform(&mut Acting::default(), action, 0.5) } else { action.starts_with("se estampa") }
}

/// How open the mouth is: it flaps through each of the actor's words.
fn mouth(moment: &Moment, actor: &Actor) -> f32 {
    let PieceKind::Figure(figure) = &actor.presence.piece.kind else { return 0.0 };
    let own = moment.beat.subtitles.iter().filter(|subtitle| {
        subtitle.speaker.is_some() && subtitle.speaker == figure.member && subtitle.kind != SpeechKind::OffScreen
    });
    let word =
        own.flat_map(|subtitle| &subtitle.words).find(|word| (word.span.start..word.span.end).contains(&moment.at));
    word.map_or(0.0, |word| {
        let flaps = (word.span.length() as f32 * 5.0).round().max(1.0);
        (word.span.progress(moment.at) as f32 * PI * flaps).sin().abs()
    })
}

/// Applies `action` at this much of its way. A mood or a view outlasts it, and a gesture does not.
/// Returns whether it is one that a puppet knows.
fn perform(acting: &mut Acting, action: &str, progress: f32) -> bool {
    let held = ease(progress * 4.0).min(ease((1.0 - progress) * 4.0));
    let wag = (progress * TAU * 3.0).sin();
    let mut raise = |near: f32, far: f32| acting.arms = [acting.arms[0] + near * held, acting.arms[1] + far * held];
    match action {
        "saluda" => raise(128.0 + 16.0 * wag, 0.0),
        "senala" => raise(82.0, 0.0),
        "celebra" => raise(135.0 + 8.0 * wag, 135.0 + 8.0 * wag),
        "aplaude" => raise(-32.0 + 9.0 * wag, -32.0 + 9.0 * wag),
        "baila" => raise(85.0 + 45.0 * wag, 85.0 - 45.0 * wag),
        "gesticula" | "habla" => raise(45.0 + 22.0 * wag, 25.0 - 14.0 * wag),
        "se encoge de hombros" | "duda" => raise(48.0, 48.0),
        "se rasca la cabeza" => raise(168.0 + 5.0 * wag, 0.0),
        "grita" => acting.mouth = acting.mouth.max(held),
        "asiente" => acting.nod += 9.0 * held * (1.0 + wag),
        "niega" => acting.faces_left ^= held > 0.2 && wag < 0.0,
        "se inclina" => acting.nod += 26.0 * held,
        "sonrie" | "se rie" => acting.mood = Mood::Glad,
        "se asombra" | "se asusta" => acting.mood = Mood::Amazed,
        "se enfada" => acting.mood = Mood::Angry,
        "se entristece" => acting.mood = Mood::Sad,
        "se pone serio" => acting.mood = Mood::Serious,
        "se calma" => acting.mood = Mood::Calm,
        "se gira" | "se da la vuelta" => acting.faces_left ^= progress > 0.3,
        "de frente" | "se pone de frente" | "se vuelve hacia la camara" => acting.view = View::Front,
        "de perfil" | "se pone de perfil" | "de tres cuartos" => acting.view = View::Turned,
        "de espaldas" | "se vuelve de espaldas" | "de tres cuartos de espaldas" => acting.view = View::Back,
        _ => return false,
    }
    true
}
