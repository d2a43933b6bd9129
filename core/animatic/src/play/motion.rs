//! Where a piece is at one moment: arriving, travelling, playing in place or leaving.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use retablo_mesa::ir::Verb;
use retablo_mesa::timeline::Span;

use crate::compose::{Actor, Leg, Spot};
use crate::geometry::ease;
use crate::moment::Moment;

/// How long a piece takes to slide from where the last beat left it to its new spot.
const SLIDE: Span = Span { start: 0.0, end: 0.4 };

/// How long a piece takes to land on the page.
const LANDING_SECONDS: f64 = 0.3;

pub struct Pose {
    pub spot: Spot,
    pub opacity: f32,
    /// How high over the page it is. At rest, 1.
    pub lift: f32,
    /// How much of its typing or handwriting is done.
    pub written: f32,
}

/// `None` while it is not on the table.
pub fn pose(moment: &Moment, actor: &Actor) -> Option<Pose> {
    let (presence, at) = (&actor.presence, moment.at);
    if presence.enters.is_some_and(|span| at < span.start) || presence.leaves.is_some_and(|span| at >= span.end) {
        return None;
    }
    let mut pose = Pose { spot: spot(moment, actor), opacity: 1.0, lift: 1.0, written: 1.0 };
    if let Some(carrier) =
        actor.carrier.filter(|_| leg_at(actor, at).is_none()).map(|index| &moment.layout.actors[index])
    {
        pose.spot.center +=
            leg_at(carrier, at).map_or(Vec2::ZERO, |leg| along(leg, carrier, at).center - carrier.home.center);
    }
    let travels = |span: &Span| actor.legs.iter().any(|leg| leg.span == *span && leg.from != leg.to);
    if let Some(span) = presence.enters.filter(|span| !travels(span)) {
        let landed = Span { end: span.end.min(span.start + LANDING_SECONDS), ..span }.progress(at) as f32;
        let height = if actor.is_background() || !actor.art.is_paper() { 0.0 } else { (1.0 - landed).powi(2) };
        pose.spot.scale *= 1.0 + 0.16 * height;
        pose.lift += 3.0 * height;
        pose.opacity = (landed * 3.0).min(1.0);
        pose.written = if actor.art.writes_itself() { span.progress(at) as f32 } else { 1.0 };
    }
    if let Some(span) = presence.leaves.filter(|span| !travels(span)) {
        pose.opacity *= 1.0 - ease(span.progress(at) as f32);
    }
    if actor.puppet.is_none() {
        pulse(actor, at, &mut pose);
    }
    Some(pose)
}

/// The movement that is playing, or else the last that has played.
pub fn leg_at(actor: &Actor, at: f64) -> Option<&Leg> {
    actor.legs[..actor.legs.partition_point(|leg| leg.span.start <= at)].last()
}

fn spot(moment: &Moment, actor: &Actor) -> Spot {
    let spot = leg_at(actor, moment.at).map_or(actor.home, |leg| along(leg, actor, moment.at));
    let earlier = moment.before.as_ref().filter(|_| actor.presence.enters.is_none() && moment.at < SLIDE.end).and_then(
        |before| {
            let earlier = &before.actors[before.index_of(actor.presence.piece.id)?];
            let scale = earlier.last_spot().scale * earlier.art.bounds().width / actor.art.bounds().width;
            Some(Spot { center: before.resting_area(earlier).center(), scale, ..earlier.last_spot() })
        },
    );
    earlier.map_or(spot, |earlier| earlier.lerp(spot, ease(SLIDE.progress(moment.at) as f32)))
}

/// An eased journey, with the hop, turn or sway that its path or its verb suggests.
fn along(leg: &Leg, actor: &Actor, at: f64) -> Spot {
    let progress = leg.span.progress(at) as f32;
    if progress >= 1.0 {
        return leg.to;
    }
    let mut spot = leg.from.lerp(leg.to, ease(progress));
    let journey = leg.to.center - leg.from.center;
    let (arch, is_in_place) = ((progress * PI).sin(), journey == Vec2::ZERO);
    let hops = |count: f32| (progress * PI * count).sin().abs();
    let sway = |count: f32| (progress * TAU * count).sin() * arch;
    let way = leg
        .movement
        .path
        .filter(|path| !matches!(*path, "por el suelo" | "por el camino" | "por el borde" | "fuera de campo"));
    let (offset, degrees) = match way.unwrap_or(leg.movement.verb) {
        "salta" | "en arco" => (vec2(0.0, -110.0 * arch), 0.0),
        "rebota" | "rebotando" | "a saltos" => (vec2(0.0, -70.0 * hops(3.0) * (1.0 - progress * 0.6)), 0.0),
        "vuela" | "en curva" => (vec2(0.0, -60.0 * arch), 10.0 * sway(1.0)),
        "flota" | "flotando" => (vec2(26.0 * sway(1.5), -26.0 * arch), 6.0 * sway(1.5)),
        "rueda" | "rodando" | "gira" | "girando" => (Vec2::ZERO, 360.0 * ease(progress) * journey.x.signum()),
        "en espiral" | "orbita" => (Vec2::from_angle(progress * TAU * 2.0) * 60.0 * arch, 0.0),
        "en zigzag" | "esquiva" => (journey.normalize_or(Vec2::Y).perp() * 50.0 * sway(2.0), 0.0),
        "tiembla" => {
            (vec2(6.0 * sway(leg.span.length() as f32 * 7.0), 0.0), 1.5 * sway(leg.span.length() as f32 * 5.0))
        }
        "tropieza" | "resbala" | "resbalando" => (Vec2::ZERO, 16.0 * sway(1.0)),
        "sube" | "se levanta" if is_in_place => (vec2(0.0, -50.0 * arch), 0.0),
        "cae" | "cayendo" | "baja" | "se sienta" if is_in_place => (vec2(0.0, 50.0 * arch), 0.0),
        _ if actor.stands() => (vec2(0.0, -7.0 * hops((leg.span.length() as f32 * 3.0).ceil())), 0.0),
        _ if is_in_place => (vec2(18.0 * sway(1.0), 0.0), 2.0 * sway(1.0)),
        _ => (Vec2::ZERO, 0.0),
    };
    spot.center += offset;
    spot.degrees += degrees;
    spot
}

/// A piece with no joints answers an action by lifting off the page and coming down again.
fn pulse(actor: &Actor, at: f64, pose: &mut Pose) {
    for cue in actor.presence.cues.iter().filter(|cue| matches!(cue.verb, Verb::Act { .. })) {
        let height = (cue.span.progress(at) as f32 * PI).sin().max(0.0);
        pose.spot.scale *= 1.0 + 0.06 * height;
        pose.lift += 1.5 * height;
    }
}
