//! The mouth, shaped by the letters being said (§15.2), and the gestures that go with talk.

use std::f32::consts::{PI, TAU};

use glam::vec3;
use retablo_mesa::ir::{SpeechKind, Word};
use retablo_mesa::text::normalize;
use retablo_mesa::timeline::{Beat, Subtitle};

use super::face::Mouth;
use super::posture::{Hand, Posture};
use crate::easing::ease;

/// How long the hands take to come up before a speech, and to drop after it.
const WARMING_SECONDS: f64 = 0.35;

/// What a member of the cast says in sight.
pub fn lines(beat: &Beat, member: Option<usize>) -> impl Iterator<Item = &Subtitle> {
    let is_own = move |line: &&Subtitle| member.is_some() && line.speaker == member;
    beat.subtitles.iter().filter(is_own).filter(|line| line.kind != SpeechKind::OffScreen)
}

/// `None` between words.
pub fn mouth(beat: &Beat, member: Option<usize>, at: f64) -> Option<Mouth> {
    let word =
        lines(beat, member).flat_map(|line| &line.words).find(|word| (word.span.start..word.span.end).contains(&at))?;
    let shapes: Vec<Mouth> = normalize(&word.text).chars().filter_map(shape).collect();
    let along = word.span.progress(at) as f32 * shapes.len() as f32;
    Some(shapes.get(along as usize).copied().unwrap_or_else(|| babble((at - word.span.start) as f32)))
}

/// The talk cycle of six drawings, for when there are no letters to go by.
pub fn babble(seconds: f32) -> Mouth {
    shape(['a', 'e', 'm', 'o', 'i', 'u'][(seconds * 9.0) as usize % 6]).unwrap_or(Mouth::REST)
}

/// `None` for a letter that the lips do not show.
fn shape(letter: char) -> Option<Mouth> {
    Some(match letter {
        'a' => Mouth::new(13.0, 20.0, 0.2, 0.3),
        'e' => Mouth::new(15.0, 12.0, 0.35, 0.2),
        'i' | 'y' => Mouth::new(16.0, 7.0, 0.6, 0.0),
        'o' => Mouth::new(8.5, 17.0, 0.0, 0.2),
        'u' | 'w' => Mouth::new(5.5, 9.0, 0.0, 0.0),
        'm' | 'b' | 'p' | 'v' => Mouth::new(9.5, 0.0, 0.0, 0.0),
        'f' => Mouth::new(11.0, 5.0, 1.0, 0.0),
        'l' => Mouth::new(11.0, 13.0, 0.2, 0.65),
        _ => return None,
    })
}

/// The head and hands of someone who speaks in a beat of this `AFECTO`.
pub fn gesture(posture: &mut Posture, beat: &Beat, member: Option<usize>, affect: Word, at: f64) {
    let within = |line: &Subtitle| (at - line.span.start).min(line.span.end - at) / WARMING_SECONDS + 0.8;
    let amount = ease(lines(beat, member).map(within).fold(0.0, f64::max) as f32 * 1.25);
    if amount <= 0.0 {
        return;
    }
    // How high each hand comes, how far it beats, and how often in a second.
    let (raised, beating, rate) = match affect {
        "euforico" => ([1.35, 1.2], 26.0, 1.7),
        "jugueton" => ([1.15, 0.5], 20.0, 1.3),
        "nervioso" => ([0.9, 0.9], 8.0, 3.2),
        "solemne" => ([1.3, 0.0], 6.0, 0.45),
        "contenido" => ([0.45, 0.0], 4.0, 0.8),
        "exhausto" => ([0.25, 0.0], 5.0, 0.4),
        "seco" => ([0.0, 0.0], 3.0, 0.9),
        _ => ([0.9, 0.0], 12.0, 0.8),
    };
    let stroke = |lag: f32| (at as f32 * rate * TAU - lag).sin();
    for (index, raised) in raised.into_iter().enumerate().filter(|(_, raised)| *raised > 0.0) {
        let wrist =
            vec3(30.0 + 14.0 * index as f32, 116.0 - 58.0 * raised + beating * stroke(index as f32 * PI * 0.6), 62.0);
        posture.reach(index, wrist, Hand::Open, amount * f32::min(raised * 1.2, 1.0));
    }
    posture.nod += (beating * 0.16 * stroke(0.7) + if affect == "exhausto" { 8.0 } else { 0.0 }) * amount;
    posture.tilt += beating * 0.14 * (at as f32 * rate * 2.3).sin() * amount;
    posture.face.brows += beating * 0.12 * (1.0 - stroke(0.0)) * amount;
}
