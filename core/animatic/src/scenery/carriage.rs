//! What a traveller rides in: the cart under one who `viaja`, and the window of `por la ventanilla`.

use glam::{Vec2, vec2};
use retablo_canvas::{DisplayList, Group, Transform};
use retablo_mesa::ir::{Target, Verb};

use super::flat::Flat;
use super::journey::Clock;
use super::{Stack, sets};
use crate::canon::{CANON, named};
use crate::cast::puppet::BODY;
use crate::compose::Actor;
use crate::easing::ease;
use crate::geometry::{Area, area, clock, placed};
use crate::material::{Art, disc, pierced, svg};
use crate::page::Page;
use crate::play::motion;

/// How long the window and the cart take to come and to go.
const ARRIVING_SECONDS: f64 = 0.4;

const WHEEL: f32 = 21.0;

/// How far under the rider's feet, so that the wheels clear a line of subtitles.
const AXLE: f32 = 8.0;

/// The things of a `desfilan` cross a carriage's window in turn, in what is left of the beat.
pub fn parade(stack: &mut Stack, has_sets: bool) {
    let (moment, world) = (stack.moment, stack.clock);
    let parades: Vec<_> = (moment.beat.cues.iter())
        .filter_map(|cue| match &cue.verb {
            Verb::Phrase(phrase) if phrase.form == "desfilan" => Some((cue, phrase)),
            _ => None,
        })
        .collect();
    let Some(turn) = parades.iter().rposition(|(cue, _)| cue.span.start <= moment.at) else { return };
    let ((cue, phrase), length) = (parades[turn], moment.beat.span.length());
    let end = parades.get(turn + 1).map_or(length, |(next, _)| next.span.start);
    let progress = ((moment.at - cue.span.start) / (end - cue.span.start).max(0.1)) as f32;
    let opacity = ease(((moment.at - parades[0].0.span.start) / ARRIVING_SECONDS) as f32);
    let of_targets = phrase.targets.iter().filter_map(|target| match target {
        Target::Unknown(name) => Some(name.clone()),
        Target::Piece(piece) => moment.script().piece(*piece).kind.text(),
    });
    let names: Vec<String> = if phrase.texts.is_empty() { of_targets.collect() } else { phrase.texts.clone() };
    stack.add(0.0, cue.range, opacity, |page, list| {
        let (glass, plain) = (window(page), Flat::new(moment, page, "ventanilla", 0.0, Clock::default()));
        if !has_sets {
            sets::heavens(&plain, list);
        }
        // Three are in sight at once, and the last is leaving as the beat ends.
        let gap = (glass.width * 0.42).max(340.0);
        let gone = progress * (glass.width + gap * (names.len() as f32 - 1.0));
        for (index, name) in names.iter().enumerate() {
            let along = glass.width / 2.0 + 100.0 + gap * index as f32 - gone;
            if along.abs() > glass.width / 2.0 + 400.0 {
                continue;
            }
            let key = retablo_mesa::text::normalize(name);
            let key =
                ["el ", "la ", "un ", "una "].iter().find_map(|article| key.strip_prefix(article)).unwrap_or(&key);
            let scale = (glass.height / 400.0).min(1.3);
            let flat =
                Flat::new(moment, page, if sets::is_of_the_house(key) { key } else { name }, 0.0, Clock::default());
            let thing = flat.fixture(&format!("parading {index}"), |art| {
                art.with(Transform::from_scale(scale, scale), |art| sets::specimen(art, &flat));
            });
            let x = glass.center().x + if world.is_backwards() { -along } else { along };
            list.group(thing.transform(placed(vec2(x, glass.bottom()).round(), 0.0)));
        }
        let indoors = Flat { is_indoors: true, ..plain };
        list.group(indoors.fixture("carriage", |art| wall(art, &indoors, glass)));
    });
}

fn window(page: &Page) -> Area {
    let stage = page.stage();
    let height = (stage.height - 70.0).min(stage.width * 1.1);
    area(stage.x + 24.0, stage.bottom() - 70.0 - height, stage.width - 48.0, height)
}

fn wall(art: &mut Art, flat: &Flat, glass: Area) {
    let (paint, wood, reach) =
        (named("verde").mix(CANON.blue, 0.6).darker(0.2), CANON.gold.mix(CANON.soft_ink, 0.35), flat.reach());
    let (across, down) = (glass.width - 96.0, glass.height - 96.0);
    let corner = |x: i32, y: i32| format!("a48 48 0 0 1 {} {}", 48 * x, 48 * y);
    let [first, second, third, fourth] = [corner(1, 1), corner(-1, 1), corner(-1, -1), corner(1, -1)];
    let hole = svg(&format!(
        "M{} {}h{across}{first}v{down}{second}h-{across}{third}v-{down}{fourth}z",
        glass.x + 48.0,
        glass.y
    ));
    art.paper(pierced(reach, hole.clone()), paint, 0.0);
    let rail = glass.bottom() + 34.0;
    art.paper(area(reach.x, rail, reach.width, reach.bottom() - rail).path(), wood, 0.0);
    for slat in 0..(reach.width / 46.0) as usize {
        art.ink(area(reach.x + slat as f32 * 46.0, rail, 2.0, reach.bottom() - rail).path(), wood.darker(0.3));
    }
    art.paper(area(reach.x, rail - 4.0, reach.width, 9.0).path(), CANON.yellow, 0.5);
    art.wire(hole.clone(), wood, 22.0);
    art.wire(hole, named("crema"), 4.0);
    art.card(area(glass.x + 40.0, glass.y - 12.0, glass.width - 80.0, 38.0), CANON.red, 0.6);
    art.paper(svg(&format!("M{} {}v22h2v-22z", glass.center().x - 1.0, glass.y + 24.0)), CANON.ink, 0.0);
    art.paper(disc(glass.at(0.5, 0.0) + Vec2::Y * 50.0, 6.0), CANON.yellow, 0.3);
}

/// A little wagon under each rider, whose wheels turn with the world.
pub fn carts(stack: &mut Stack) {
    let (moment, travelled) = (stack.moment, stack.clock.travelled);
    for actor in &moment.layout.actors {
        let aboard = aboard(actor, moment.at);
        let Some(pose) = motion::pose(moment, actor).filter(|_| aboard > 0.0) else { continue };
        // In a close shot a puppet's legs go on below its box.
        let place = actor.puppet.as_ref().map_or(actor.art.bounds(), |_| BODY).transformed(actor.transform(pose.spot));
        let half = (actor.area(actor.home).width * 0.5 + 24.0).clamp(70.0, 260.0).round();
        let (foot, first) = (place.at(0.5, 1.0), stack.planes.len());
        stack.add(actor.remoteness(), actor.presence.piece.range, aboard, |page, list: &mut DisplayList| {
            let flat = Flat { is_indoors: true, ..Flat::new(moment, page, "carro", 0.0, Clock::default()) };
            let deck: Group = flat.fixture(&format!("deck {half}"), |art| {
                art.paper(
                    svg(&format!(
                        "M-{half} -46q-14-6-10-18l12 4l12 56H{}l12-56l12-4q4 12-10 18L{0} 16H-{0}z",
                        half - 14.0
                    )),
                    CANON.red,
                    0.6,
                );
                art.ink(area(18.0 - half, 3.0, half * 2.0 - 36.0, 3.0).path(), CANON.yellow);
            });
            list.group(deck.transform(placed(foot, 0.0)));
            let degrees = (travelled * f64::from(flat.pace() / WHEEL)).to_degrees() * 0.45 % 360.0;
            for side in [-1.0, 1.0] {
                let axle = placed(foot + vec2(side * (half - 14.0), AXLE), degrees as f32);
                list.group(flat.fixture("wheel", wheel).transform(axle));
            }
        });
        stack.planes[first..].iter_mut().for_each(|plane| plane.piece = Some(actor.presence.piece.id));
    }
}

/// From 0 on foot to 1 on board.
fn aboard(actor: &Actor, at: f64) -> f32 {
    let orders = actor.presence.cues.iter().filter(|cue| cue.span.start <= at).filter_map(|cue| match &cue.verb {
        Verb::Move(movement) if movement.verb == "viaja" => Some((cue, f32::from(movement.destination.is_none()))),
        Verb::Move(movement) if movement.verb == "se apea" => Some((cue, 0.0)),
        _ => None,
    });
    orders.fold(f32::from(actor.presence.rides), |from, (cue, to)| {
        from + (to - from) * ease(((at - cue.span.start) / ARRIVING_SECONDS) as f32)
    })
}

fn wheel(art: &mut Art) {
    art.paper(disc(Vec2::ZERO, WHEEL), CANON.ink, 0.0);
    art.paper(disc(Vec2::ZERO, WHEEL - 4.0), CANON.yellow, 0.0);
    (0..5).for_each(|hole| art.paper(disc(clock(hole as f32 / 5.0) * 10.5, 3.6), CANON.ink, 0.0));
    art.paper(disc(Vec2::ZERO, 3.5), CANON.red, 0.0);
}
