//! How each kind of piece comes to the page and leaves it. None of them fades.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use retablo_mesa::ir::{PieceKind, Side, Verb};
use retablo_mesa::timeline::Span;

use super::motion::Pose;
use super::temper::zest;
use super::way::{FRAME, Grain};
use crate::compose::Actor;
use crate::easing::{ease, hump};
use crate::geometry::Area;
use crate::material::Dice;
use crate::moment::Moment;

/// The longest that a piece takes to land. Its writing may take longer.
const LANDING_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Entrance {
    /// From the fingers, a little above the page.
    Dropped,
    /// From the side, turning, as a cutting is thrown on a desk.
    Tossed,
    Struck,
    /// Pasted on with the flat of the hand.
    Slapped,
    /// In from the nearest edge.
    Slid,
    /// Out of the machine, a notch at a time.
    Punched,
    /// Up from its foot, as in a pop-up book.
    Raised,
    /// Ink, laid from left to right.
    Rolled,
    /// It draws or writes itself, or is a cut.
    Unaided,
}

fn entrance(actor: &Actor) -> Entrance {
    let register = match &actor.presence.piece.kind {
        _ if actor.is_background() => return Entrance::Unaided,
        PieceKind::Card { kind, .. } | PieceKind::Sign { register: kind, .. } => *kind,
        PieceKind::Figure(_) => return Entrance::Raised,
        PieceKind::Shout { .. } => return Entrance::Struck,
        PieceKind::Letters { words, .. } if words.iter().any(|word| matches!(*word, "teje" | "sintoniza")) => {
            return Entrance::Unaided;
        }
        PieceKind::Letters { .. } => return Entrance::Rolled,
        PieceKind::Photo(_) => return Entrance::Tossed,
        PieceKind::Video(_) => return Entrance::Dropped,
        PieceKind::Chart { .. } | PieceKind::Map { .. } if !actor.art.is_paper() => return Entrance::Unaided,
        PieceKind::Caption { .. } => "tira",
        _ => "cartulina",
    };
    match register {
        "sello" => Entrance::Struck,
        "rescate" => Entrance::Slapped,
        "dymo" => Entrance::Punched,
        _ if !actor.art.is_paper() && actor.art.writes_itself() => Entrance::Unaided,
        _ if !actor.art.is_paper() => Entrance::Rolled,
        "tira" => Entrance::Slid,
        "cita" => Entrance::Tossed,
        _ => Entrance::Dropped,
    }
}

/// The shortest way past a side of the sheet, or past the edge that the `#MANO` names under `key`.
fn way_out(moment: &Moment, area: Area, key: &str) -> Vec2 {
    let sheet = moment.layout.page.sheet;
    let sides = [("izquierda", Side::Left), ("derecha", Side::Right), ("arriba", Side::Top), ("abajo", Side::Bottom)];
    let asked = moment.look().hand.get(key).and_then(|value| sides.into_iter().find(|(name, _)| value.contains(name)));
    // What is in the middle comes from the left and goes to the right, as one reads.
    let is_nearer_the_left = area.center().x < sheet.center().x + if key == "entra" { 40.0 } else { -40.0 };
    match asked.map_or(if is_nearer_the_left { Side::Left } else { Side::Right }, |(_, side)| side) {
        Side::Left => vec2(sheet.x - area.right(), 0.0),
        Side::Top => vec2(0.0, sheet.y - area.bottom()),
        Side::Bottom => vec2(0.0, sheet.bottom() - area.y),
        _ => vec2(sheet.right() - area.x, 0.0),
    }
}

pub fn enter(moment: &Moment, actor: &Actor, span: Span, grain: Grain, pose: &mut Pose) {
    if moment.at >= span.end {
        return;
    }
    // Its first frame already shows something, so that it is seen on its word.
    let elapsed = grain.hold(moment.at - span.start) + FRAME;
    let whole = (elapsed / (span.length() + FRAME)).min(1.0) as f32;
    let time = (elapsed / (span.length().min(LANDING_SECONDS) + FRAME)).min(1.0) as f32;
    pose.written = if actor.art.writes_itself() { whole } else { 1.0 };

    let zest = zest(moment.direction().affect.value);
    let side = Dice::of(&actor.presence.piece.identity, moment.take).pick(&[-1.0, 1.0]);
    let area = actor.area(pose.spot);
    let from_hand = moment.look().hand.contains_key("entra").then(|| way_out(moment, area, "entra"));
    // It falls until `impact`, and rings for the rest of its time.
    let fall = |impact: f32| {
        let after = ((time - impact) / (1.0 - impact)).max(0.0);
        (1.0 - (time / impact).min(1.0).powi(2), (after * PI * 2.0).sin() * (1.0 - after).powi(2) * 1.8)
    };
    let stiffness = (400.0 / area.width).min(1.0);
    match entrance(actor) {
        Entrance::Dropped => {
            let (height, ring) = fall(0.5);
            pose.spot.center += from_hand.map_or(vec2(side * 14.0, -46.0), |way| way * 0.3) * height;
            pose.spot.scale *= 1.0 + 0.2 * height - 0.022 * zest * ring;
            pose.spot.degrees += side * stiffness * zest * (6.0 * height - 1.2 * ring);
            pose.lift += 5.0 * height - 0.6 * ring;
        }
        Entrance::Tossed => {
            let left = (1.0 - time).powi(3);
            pose.spot.center += from_hand.map_or(vec2(side * 260.0, 110.0), |way| way * 0.8) * left;
            pose.spot.degrees += side * (14.0 + 16.0 * zest) * (1.0 - time).powi(2);
            pose.spot.scale *= 1.0 + 0.2 * left;
            pose.lift += 5.0 * left;
        }
        Entrance::Struck => {
            let (height, ring) = fall(0.36);
            pose.spot.scale *= 1.0 + 0.95 * stiffness.max(0.5) * height - 0.06 * ring;
            pose.spot.degrees += side * 9.0 * height;
            pose.spot.center += vec2(side * 3.0, 4.0) * ring * zest;
            pose.lift += 7.0 * height;
            pose.opacity *= 1.0 - 0.45 * height;
        }
        Entrance::Slapped => {
            let spring = (time * PI * 2.5).cos() * (1.0 - time).powi(2);
            pose.spot.scale *= 1.0 - 0.55 * spring;
            pose.spot.degrees += side * (6.0 + 5.0 * zest) * (time * PI * 3.0).cos() * (1.0 - time).powi(2);
            pose.lift += 2.0 * (1.0 - time);
        }
        Entrance::Slid => {
            let way = way_out(moment, area, "entra");
            pose.spot.center +=
                way * (1.0 - time).powi(3) - way.normalize_or_zero() * 16.0 * zest * hump(time, 0.45, 1.0);
            pose.lift += 1.0 - time;
        }
        Entrance::Punched => {
            let notches = actor.presence.piece.kind.text().map_or(1, |text| text.chars().count()).clamp(3, 12) as f32;
            pose.shown.end = (whole * notches).ceil() / notches;
            pose.spot.center.y += 2.5 * (whole * notches * PI).sin().abs();
        }
        Entrance::Raised => {
            let short = (time * PI * 1.5).cos() * (1.0 - time).powf(1.6);
            pose.flatten(actor, vec2(1.0 + 0.12 * short, 1.0 - short * if short < 0.0 { 0.5 } else { 0.95 }));
        }
        Entrance::Rolled => pose.shown.end = 1.0 - (1.0 - whole).powi(2),
        Entrance::Unaided => {}
    }
}

pub fn leave(moment: &Moment, actor: &Actor, span: Span, grain: Grain, pose: &mut Pose) {
    let is_its_act = actor.presence.cues.iter().any(|cue| cue.span == span && matches!(cue.verb, Verb::Act { .. }));
    let is_letters = matches!(actor.presence.piece.kind, PieceKind::Letters { .. });
    if moment.at < span.start || actor.is_background() || is_its_act && is_letters {
        return;
    }
    let time = span.progress(span.start + grain.hold(moment.at - span.start)) as f32;
    let cause = moment.beat.cues.iter().filter(|cue| cue.span == span).find_map(|cue| match &cue.verb {
        Verb::Event(event) if event.name == "barre" => Some(event.name),
        Verb::Phrase(phrase) if matches!(phrase.name, "recoge" | "se funde en") => Some(phrase.name),
        _ => None,
    });
    let (sheet, area) = (moment.layout.page.sheet, actor.area(pose.spot));
    let mut whisk = |way: Vec2, time: f32, degrees: f32| {
        let heading = way.normalize_or_zero();
        let gone = ((time - 0.15) / 0.75).clamp(0.0, 1.0).powi(2);
        pose.spot.center += (way + heading * 90.0) * gone - heading * 14.0 * hump(time, 0.0, 0.5);
        pose.spot.center.y -= 50.0 * gone * heading.x.abs();
        pose.spot.degrees += degrees * heading.x * gone;
        pose.lift += 3.0 * ease(time * 2.0);
    };
    match cause {
        Some("se funde en") => {}
        // The arm reaches what is on the left first.
        Some("barre") => {
            let reached = 0.3 * (area.center().x - sheet.x) / sheet.width;
            whisk(vec2(sheet.right() - area.x, 0.0), ((time - reached) / (1.0 - reached)).max(0.0), 24.0);
        }
        Some(_) => {
            whisk(vec2(0.0, sheet.y - area.bottom() - area.height * 0.15), (time * 1.5 - 0.5).max(0.0), 0.0);
            pose.spot.scale *= 1.0 + 0.25 * ease(time * 2.0);
            pose.spot.degrees -= 6.0 * ease(time * 2.0);
        }
        None if entrance(actor) == Entrance::Raised => {
            let folded = ((time - 0.2) / 0.75).clamp(0.0, 0.99).powi(2);
            pose.flatten(actor, vec2(1.0 + 0.1 * folded, 1.0 + 0.05 * hump(time, 0.0, 0.45) - folded));
        }
        None if !actor.art.is_paper() && entrance(actor) != Entrance::Tossed => pose.shown.start = ease(time * 1.1),
        None => whisk(way_out(moment, area, "sale"), time, if entrance(actor) == Entrance::Slid { 0.0 } else { 12.0 }),
    }
}
