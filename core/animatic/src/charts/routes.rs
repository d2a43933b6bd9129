//! The orders of `mapa:`: lines between places and pieces, and how a map's places lie.
//! An order holds for as long as a map that was there stays on the table.

use glam::{Vec2, vec2};
use retablo_canvas::{DisplayList, Transform};
use retablo_mesa::ir::{Phrase, Piece, PieceKind, Target, Verb};
use retablo_mesa::text::normalize;
use retablo_mesa::timeline::{Cue, Presence};

use super::map::{MOST_PLACES, Order, Site};
use crate::canon::CANON;
use crate::compose::Actor;
use crate::easing::ease;
use crate::geometry::{Area, clock};
use crate::material::{Art, Dice, Finish, curve, disc};
use crate::moment::Moment;
use crate::plane::Plane;

/// Only the latest of a scene's orders are drawn, since more would be a tangle.
const MOST_ORDERS: usize = 48;

struct Given<'a> {
    cue: &'a Cue,
    phrase: &'a Phrase,
    progress: f32,
    is_of_this_beat: bool,
}

impl Given<'_> {
    fn says(&self, words: &str) -> bool {
        self.phrase.words.iter().any(|word| word.ends_with(words))
    }
}

/// The orders so far, from the first beat in which `is_held` finds no piece that was there already.
fn orders<'a>(moment: &Moment<'a>, is_held: impl Fn(&Presence) -> bool) -> Vec<Given<'a>> {
    let beats = &moment.film.timeline.beats;
    let scene = moment.script().scenes[moment.direction().scene].beats.start;
    let carries =
        |beat: usize| beats[beat].pieces.iter().any(|presence| presence.enters.is_none() && is_held(presence));
    let first = (scene..=moment.index).rfind(|&beat| !carries(beat)).unwrap_or(scene);
    let cues = (first..=moment.index).flat_map(|beat| beats[beat].cues.iter().map(move |cue| (beat, cue)));
    let given = |(beat, cue): (usize, &'a Cue)| {
        let Verb::Phrase(phrase) = &cue.verb else { return None };
        let is_of_this_beat = beat == moment.index;
        let progress = if is_of_this_beat { ease(cue.span.progress(moment.at) as f32) } else { 1.0 };
        (phrase.name == "mapa" && progress > 0.0).then_some(Given { cue, phrase, progress, is_of_this_beat })
    };
    cues.filter_map(given).collect()
}

/// Where each place of a map is now, if an order has moved them.
pub fn sites(moment: &Moment, actor: &Actor, count: usize) -> Option<Vec<Site>> {
    let lying = |order: Order| (0..count).map(move |index| Site::new(order, index, count));
    let mut sites: Option<Vec<Site>> = None;
    for given in orders(moment, |presence| presence.piece.id == actor.presence.piece.id) {
        let asked = [("fila abajo", Order::Row), ("columna izquierda", Order::Column)];
        let Some((_, order)) = asked.into_iter().find(|(words, _)| given.says(words)) else { continue };
        let before = sites.unwrap_or_else(|| lying(Order::Scattered).collect());
        sites = Some(before.into_iter().zip(lying(order)).map(|(from, to)| from.lerp(to, given.progress)).collect());
    }
    sites
}

/// The lines, over the pieces. `shown` has each actor with its transform and its opacity.
pub fn planes(moment: &Moment, shown: &[(&Actor, Transform, f32)]) -> Vec<Plane> {
    let is_map = |presence: &Presence| matches!(presence.piece.kind, PieceKind::Map { .. });
    let maps = || shown.iter().filter(|(actor, ..)| is_map(&actor.presence));
    let Some(opacity) = maps().map(|(.., opacity)| *opacity).reduce(f32::max) else { return Vec::new() };
    let territories = maps().map(|(actor, transform, _)| actor.art.bounds().transformed(*transform));
    let (whole, stage) = (territories.reduce(Area::union).unwrap_or_default(), moment.layout.page.stage());
    let orders = orders(moment, is_map);
    let mut ends: Vec<(&str, Vec2)> = Vec::new();
    let mut planes = Vec::new();
    for given in &orders[orders.len().saturating_sub(MOST_ORDERS)..] {
        let names = &given.phrase.texts;
        let found: Vec<Area> = (0..names.len()).filter_map(|name| find(moment, shown, given.phrase, name)).collect();
        let art = &mut Art::new(Dice::of(&names.concat(), moment.take));
        if given.says("se abre") {
            let gap = 0.09 * given.progress;
            ring(art, whole.grown(whole.width * 0.13, whole.height * 0.13).kept_in(stage), gap, 1.0 - gap);
        } else if given.says("conecta") {
            for pair in found.windows(2) {
                let way = arc(pair[0], pair[1], 0.05);
                art.marker(curve(way), CANON.blue, 5.0);
                for knot in [way[0], way[2]] {
                    art.ink(disc(knot, 7.0), CANON.blue.with_alpha(given.progress));
                }
            }
        } else if let Some(&from) = found.first() {
            if given.phrase.words.iter().any(|word| word.starts_with("mira")) {
                if given.is_of_this_beat {
                    ring(art, from.grown(from.width * 0.15 + 52.0, from.height * 0.15 + 46.0), 0.0, 1.08);
                }
            } else {
                let drawn = ends.iter().rfind(|(name, _)| normalize(name) == normalize(&names[0])).map(|(_, end)| *end);
                ends.push((&names[0], line(art, given, &found, drawn, stage)));
            }
        }
        let mut list = DisplayList::new();
        list.set_source(Some(given.cue.range));
        art.show(Finish { drawn: given.progress, boil: moment.boil(art), ..moment.layout.page.finish() }, &mut list);
        planes.push(Plane { opacity, ..Plane::new(list) });
    }
    planes
}

/// `línea desde`, or what becomes of a line that has reached `drawn`. Returns its end.
fn line(art: &mut Art, given: &Given, found: &[Area], drawn: Option<Vec2>, stage: Area) -> Vec2 {
    let (from, inside) = (found[0], stage.grown(-30.0, -30.0));
    let keep = |point: Vec2| point.clamp(inside.at(0.0, 0.0), inside.at(1.0, 1.0));
    let onward = if from.center().x > stage.at(0.6, 0.0).x { -1.0 } else { 1.0 };
    let start = drawn.unwrap_or(from.at(0.5 + onward * 0.5, 0.5));
    let step = |across: f32, down: f32| keep(start + vec2(across * onward, down));
    let way = if given.says("se hunde") {
        vec![start, step(60.0, -12.0), step(108.0, 50.0), step(122.0, 190.0)]
    } else if given.says("vuelve") {
        let home = from.at(0.5, 0.0) + vec2(onward * 14.0, -34.0);
        vec![start, step(80.0, -30.0), step(70.0, -110.0), keep(home + vec2(onward * 50.0, -70.0)), home]
    } else if given.says("otro igual") {
        vec![start, step(60.0, -22.0), step(124.0, 0.0)]
    } else if let Some(&to) = found.get(1) {
        arc(from, to, 0.2).to_vec()
    } else {
        let start = from.at(0.5 + onward * 0.5, 0.5);
        vec![start, keep(start + vec2(onward * 70.0, -34.0)), keep(start + vec2(onward * 150.0, -40.0))]
    };
    art.arrow(&way, CANON.red, 5.5);
    if given.says("otro igual") {
        // The middle of anything larger than a pin has its words.
        let origin = if from.width < 80.0 { from.center() } else { from.at(0.5 + onward * 0.42, 0.5) };
        for twin in [Area::around(step(156.0, 0.0), 40.0, 40.0), Area::around(origin, 40.0, 40.0)] {
            ring(art, twin, 0.0, 1.0);
        }
    }
    way[way.len() - 1]
}

/// A place on a map, or else a piece.
fn find(moment: &Moment, shown: &[(&Actor, Transform, f32)], phrase: &Phrase, index: usize) -> Option<Area> {
    let name = normalize(&phrase.texts[index]);
    let place = shown.iter().find_map(|(actor, transform, _)| {
        let PieceKind::Map { places, .. } = &actor.presence.piece.kind else { return None };
        let count = places.len().min(MOST_PLACES);
        let index = places[..count].iter().position(|place| normalize(place) == name)?;
        let site = sites(moment, actor, count).map_or(Site::new(Order::Scattered, index, count), |sites| sites[index]);
        Some(Area::around(site.pin - Vec2::Y * 18.0, 40.0, 44.0).transformed(*transform))
    });
    place.or_else(|| {
        let target = phrase.targets.get(index).and_then(Target::piece);
        let is_meant =
            |piece: &Piece| Some(piece.id) == target || piece.kind.text().is_some_and(|text| normalize(&text) == name);
        let (actor, transform, _) = shown.iter().find(|(actor, ..)| is_meant(&actor.presence.piece))?;
        Some(actor.art.bounds().transformed(*transform))
    })
}

/// From the edge of one to the edge of the other, bowed upwards by a share of its length.
fn arc(from: Area, to: Area, bow: f32) -> [Vec2; 3] {
    let across = to.center() - from.center();
    let edge = |area: Area| (area.size() * 0.42 / across.abs().max(Vec2::ONE)).min_element().min(0.42);
    let (start, end) = (from.center() + across * edge(from), to.center() - across * edge(to));
    [start, start.midpoint(end) - (end - start).perp() * bow * across.x.signum(), end]
}

fn ring(art: &mut Art, around: Area, from: f32, to: f32) {
    let point =
        |step: usize| around.center() + clock(0.2 + from + (to - from) * step as f32 / 32.0) * around.size() / 2.0;
    art.marker(curve((0..=32).map(point)), CANON.red, 5.0);
}
