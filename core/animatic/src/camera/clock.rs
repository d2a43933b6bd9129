//! Time in layers: slow motion, freezes, and the rate at which each layer is drawn.
//!
//! The voice fixes a beat's length, so an action that is held back has to catch up afterwards.

use retablo_canvas::{DisplayList, Group};
use retablo_mesa::ir::{PieceId, Word};
use retablo_mesa::timeline::Span;

use super::plan::Plan;
use super::{playing, subject};
use crate::compose::Actor;
use crate::easing::ease;
use crate::moment::{Moment, events};
use crate::plane::Plane;

const FRAME: f64 = 1.0 / 24.0;

/// How long the action takes to catch up.
const CATCHING_UP: f64 = 0.4;

/// The strips of a time sweep, and how many seconds the last is behind the first.
const STRIPS: usize = 26;
const SWEPT: f64 = 0.35;

/// A stretch of a beat in which the action runs slow or not at all.
pub struct Hold {
    pub event: Word,
    pub span: Span,
    rate: f64,
    /// It catches up within this span.
    recovery: Span,
    spares: Option<PieceId>,
}

impl Hold {
    fn time(&self, at: f64) -> f64 {
        let mut elapsed = at - self.span.start;
        if self.event == "camara lenta a saltos" {
            elapsed = on_the_beat(elapsed, 5.0);
        }
        let held = self.span.start + elapsed * self.rate;
        let caught_up = if self.recovery.length() > 0.0 { ease(self.recovery.progress(at) as f32) } else { 0.0 };
        held + (at - held) * f64::from(caught_up)
    }

    fn stops_the_camera(&self) -> bool {
        matches!(self.event, "congela la imagen" | "se para en seco")
    }
}

/// `moment` is the beat's first, and `slowness` what the last beat left in force.
pub fn holds(moment: &Moment, slowness: Option<Word>) -> Vec<Hold> {
    let (beat, length) = (moment.beat, moment.beat.span.length());
    let is_timing = |name: Word| {
        let is_freeze =
            matches!(name, "congela la imagen" | "se para en seco" | "todo se para menos" | "tiempo bala sobre");
        is_freeze
            || name.starts_with("camara lenta")
            || matches!(name, "rampa de velocidad" | "velocidad normal" | "arranca de golpe")
    };
    let written =
        events(beat).filter(|(event, _)| is_timing(event.name)).map(|(event, span)| (event.name, span, event.piece));
    let changes: Vec<_> = slowness.map(|name| (name, Span::default(), None)).into_iter().chain(written).collect();
    let is_cut_after = moment.script().beats.get(moment.index + 1).is_none_or(|next| next.cut);
    let mut holds = Vec::new();
    for (index, &(event, span, named)) in changes.iter().enumerate() {
        let next = changes.get(index + 1).map_or(length, |(_, span, _)| span.start);
        let spares = (event == "todo se para menos").then(|| named.or(subject::evident(beat, span.start))).flatten();
        let busy = busy_spells(moment, spares);
        let mut hold = |span: Span, rate: f64, recovery: Span| holds.push(Hold { event, span, rate, recovery, spares });
        let after = |end: f64| Span { start: end, end: (end + CATCHING_UP).min(length) };
        match event {
            "velocidad normal" | "arranca de golpe" => {}
            "camara lenta" | "camara lenta a saltos" => {
                // Each spell of action starts on time, and is as slow as the room before the next allows.
                let stops =
                    busy.iter().map(|spell| spell.start).filter(|at| span.start < *at && *at < next).chain([next]);
                let mut start = span.start;
                for end in stops.filter(|end| *end > span.start) {
                    let spell = busy.iter().find(|spell| spell.start <= start && start < spell.end);
                    let rush = CATCHING_UP.min((end - start) / 3.0);
                    let rate =
                        spell.map_or(0.35, |spell| ((spell.end - start) / (end - rush - start)).clamp(0.35, 0.6));
                    let is_over = is_cut_after
                        && end >= length
                        && spell.is_none_or(|spell| spell.end <= start + (end - start) * rate);
                    let rush = if is_over { 0.0 } else { rush };
                    hold(Span { start, end }, rate, Span { start: end - rush, end });
                    start = end;
                }
            }
            "rampa de velocidad" => {
                let end = (span.start + span.length().max(1.4)).min(next);
                hold(Span { end, ..span }, 0.18, Span { start: end - (end - span.start) * 0.4, end });
            }
            "tiempo bala sobre" => hold(Span { end: span.end.min(next), ..span }, 0.0, after(span.end.min(next))),
            // A later line that sets something going ends a freeze.
            _ => {
                let stir = busy.iter().map(|spell| spell.start).find(|at| *at > span.start + FRAME);
                let end = stir.map_or(next, |stir| stir.min(next));
                hold(Span { end, ..span }, 0.0, after(end));
            }
        }
    }
    holds
}

/// When some piece is coming in or acting.
fn busy_spells(moment: &Moment, but: Option<PieceId>) -> Vec<Span> {
    let pieces = moment.beat.pieces.iter().filter(|presence| Some(presence.piece.id) != but);
    let mut spells: Vec<Span> = pieces.flat_map(|it| it.cues.iter().map(|cue| cue.span).chain(it.enters)).collect();
    spells.sort_by(|one, other| one.start.total_cmp(&other.start));
    spells.dedup_by(|next, spell| {
        let joins = next.start <= spell.end + 1e-6;
        spell.end = if joins { spell.end.max(next.end) } else { spell.end };
        joins
    });
    spells
}

/// The hold that the action is under at a time.
pub fn hold_at(holds: &[Hold], at: f64) -> Option<&Hold> {
    holds
        .iter()
        .rfind(|hold| hold.span.start <= at)
        .filter(|hold| at < hold.recovery.end || hold.recovery.length() == 0.0)
}

pub fn action_time(holds: &[Hold], at: f64) -> f64 {
    hold_at(holds, at).map_or(at, |hold| hold.time(at))
}

pub fn camera_time(moment: &Moment, holds: &[Hold], at: f64) -> f64 {
    let at = hold_at(holds, at).filter(|hold| hold.stops_the_camera()).map_or(at, |hold| hold.time(at));
    in_cadence(moment, "la camara", at)
}

fn on_the_beat(at: f64, frames: f64) -> f64 {
    (at / (frames * FRAME) + 1e-6).floor() * frames * FRAME
}

/// `at`, taken back to the last drawing of a `BLANCO_CADENCIA`.
fn in_cadence(moment: &Moment, layer: Word, at: f64) -> f64 {
    let pairs = moment.look().words("cadencia").as_chunks::<2>().0;
    let of = |wanted: Word| pairs.iter().rfind(|[target, _]| *target == wanted).map(|[_, cadence]| *cadence);
    match of(layer).or(of("todo")) {
        Some("en dos") => on_the_beat(at, 2.0),
        Some("en tres") => on_the_beat(at, 3.0),
        Some("en cuatro") => on_the_beat(at, 4.0),
        _ => at,
    }
}

/// The moment that a layer of scenery is at: `el fondo` or `lo de delante`.
pub fn layer<'a>(moment: &Moment<'a>, layer: Word) -> Moment<'a> {
    let at = action_time(&Plan::of(moment).holds, in_cadence(moment, layer, moment.at));
    moment.when(at)
}

/// The time that a piece is at.
pub fn piece_time(moment: &Moment, holds: &[Hold], actor: &Actor) -> f64 {
    let layer = match &actor.presence {
        _ if actor.is_background() => "el fondo",
        presence if presence.placement.distance == Some("delante") => "lo de delante",
        presence if subject::is_text(presence) => "la letra",
        _ => "las figuras",
    };
    let at = in_cadence(moment, layer, moment.at);
    let is_spared = hold_at(holds, at).is_some_and(|hold| hold.spares == Some(actor.presence.piece.id));
    if is_spared { at } else { action_time(holds, at) }
}

/// The planes that `draw` gives, each piece's at its own time.
pub fn pieces(moment: &Moment, draw: impl Fn(&Moment) -> Vec<Plane>) -> Vec<Plane> {
    let Some(progress) = playing(moment, "barrido temporal").map(|(_, progress)| progress) else {
        return on_their_clocks(moment, &draw);
    };
    let (world, delay) =
        (super::reach(moment.layout.page.sheet), SWEPT * f64::from(ease(progress.min(1.0 - progress) * 5.0)));
    let stage = moment.layout.page.stage();
    let strip = |index: usize| {
        let at = (moment.at - delay * index as f64 / (STRIPS - 1) as f64).max(0.0);
        let row = stage.row(index, STRIPS);
        let top = if index == 0 { world.y } else { row.y - 0.5 };
        let bottom = if index == STRIPS - 1 { world.bottom() } else { row.bottom() + 0.5 };
        let band = crate::geometry::area(world.x, top, world.width, bottom - top);
        on_their_clocks(&moment.when(at), &draw).into_iter().map(move |plane| {
            let mut placed = DisplayList::new();
            placed.group(Group::new(plane.list).transform(plane.transform));
            let mut list = DisplayList::new();
            list.group(Group::new(placed).clip(band.path()));
            Plane { list: list.into(), transform: Default::default(), ..plane }
        })
    };
    (0..STRIPS).flat_map(strip).collect()
}

fn on_their_clocks(moment: &Moment, draw: &impl Fn(&Moment) -> Vec<Plane>) -> Vec<Plane> {
    let (plan, layout) = (Plan::of(moment), &moment.layout);
    let times: Vec<f64> = layout.actors.iter().map(|actor| piece_time(moment, &plan.holds, actor)).collect();
    let mut clocks = times.clone();
    clocks.sort_by(|one, other| other.total_cmp(one));
    clocks.dedup();
    let latest = clocks.first().copied().unwrap_or_else(|| action_time(&plan.holds, moment.at));
    let mut planes = draw(&moment.when(latest));
    for &at in clocks.iter().skip(1) {
        let earlier = draw(&moment.when(at));
        for (actor, _) in layout.actors.iter().zip(&times).filter(|(_, time)| **time == at) {
            let is_its = |plane: &Plane| plane.piece == Some(actor.presence.piece.id);
            let place = planes.iter().position(is_its).unwrap_or(planes.len());
            planes.retain(|plane| !is_its(plane));
            planes.splice(place..place, earlier.iter().filter(|plane| is_its(plane)).cloned());
        }
    }
    planes
}
