//! `> se rasga el papel` and `> asoma`: a hole in the shot, with another scene playing under it.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{DisplayList, Group, Transform};
use retablo_mesa::text::normalize;

use super::lab::{Print, View};
use super::orders::Order;
use super::paper::{SHADOW, drawn, shade};
use super::{Bench, subjects};
use crate::canon::CANON;
use crate::easing::ease;
use crate::geometry::{Area, carried, clock, mapped, placed};
use crate::material::{Dice, outline, ring};
use crate::moment::Moment;

/// The points along each lip of a rip.
const STEPS: usize = 56;

/// The hole stays until the next cut. A later `asoma` changes what is under it.
pub fn draw(bench: &Bench, view: View, print: &mut Print) -> Result<(), Cancelled> {
    let (lab, moment) = (bench.lab, &bench.moment);
    let is_cut =
        |beat: usize| lab.film.timeline.direction(beat).cut || lab.film.timeline.beats[beat].opens_with.is_some();
    let is_open = |order: &Order| {
        matches!(order.name, "asoma" | "se rasga el papel") && !(order.beat + 1..=moment.index).any(is_cut)
    };
    let orders: Vec<_> = bench.orders.begun().filter(|(order, _)| is_open(order)).collect();
    let Some(&(first, progress)) = orders.first().filter(|(_, progress)| *progress > 0.0) else { return Ok(()) };
    let (place, mut dice) = (place(moment, first), Dice::of(first.name, moment.take));
    let (core, hole) = match first.name {
        "asoma" => porthole(place, ease(progress), &mut dice),
        _ => rip(place, progress, &mut dice),
    };
    let [core, hole] = [core, hole].map(|points| points.into_iter().map(|at| mapped(view.now, at)).collect::<Vec<_>>());
    let under = moment.layout.page.accent.darker(0.15);
    let mut list = drawn(lab, "hueco", |art| art.paper(outline(hole.clone()), under, 0.0));
    let scenes: Vec<_> =
        orders.iter().filter_map(|&(order, progress)| Some((scene(bench, order)?, order, progress))).collect();
    let covered = scenes.iter().rposition(|(_, _, progress)| *progress >= 1.0).unwrap_or(0);
    for (other, order, progress) in &scenes[covered..] {
        let (sheet, panel) = (other.layout.page.sheet, place.grown(10.0, 10.0));
        let fills = carried(sheet.center(), panel.center(), (panel.size() / sheet.size()).max_element(), 0.0);
        let view = View { now: view.now.pre_concat(fills), rest: view.rest.pre_concat(fills) };
        let opacity = if std::ptr::eq(*order, first) { 1.0 } else { ease(*progress) };
        let picture = lab.shot(other, Area::enclosing(&hole), view)?.into_cutting();
        picture.ghost(outline(hole.clone()), Transform::identity(), opacity, &mut list);
    }
    let mut shadow = DisplayList::new();
    shadow.fill(
        ring(Area::enclosing(&hole).grown(40.0, 40.0).corners(), hole.iter().map(|at| *at + SHADOW * 1.5)),
        shade(),
    );
    list.group(Group::new(shadow).clip(outline(hole.clone())));
    list.group(Group::new(drawn(lab, "alma", |art| {
        art.wire(outline(core.clone()), CANON.ink.with_alpha(0.22), 1.6);
        art.paper(ring(core, hole), CANON.leaf, 0.0);
    })));
    print.draw(list)
}

/// Where it hides least of the beat that made it.
fn place(moment: &Moment, order: &Order) -> Area {
    *moment.film.keep(("hole", moment.index, order.beat, order.name), || {
        let stage = moment.layout.page.sheet.grown(-24.0, -60.0).moved(vec2(0.0, -24.0));
        let sizes = match order.name {
            "asoma" => [vec2(440.0, 440.0), vec2(400.0, 400.0), vec2(360.0, 360.0)],
            _ => [vec2(780.0, 440.0), vec2(620.0, 400.0), vec2(480.0, 360.0)],
        };
        let spots = [(0.5, 0.5), (1.0, 0.4), (0.0, 0.4), (0.5, 0.0), (1.0, 0.0), (0.0, 0.0), (0.5, 1.0)];
        let places = sizes.into_iter().flat_map(|size| {
            spots.map(|(x, y)| Area::around(stage.at(x, y), size.x.min(stage.width), size.y).kept_in(stage))
        });
        subjects::emptiest(&Moment::new(moment.film, order.beat, 0.0), places)
    })
}

/// The scene or chapter that an order names, which has been playing since that order, round and round.
fn scene<'a>(bench: &Bench<'a>, order: &Order) -> Option<Moment<'a>> {
    let (film, timeline) = (bench.lab.film, &bench.lab.film.timeline);
    let span = *film.keep(("peeks", &order.argument), || {
        let title = order.argument.trim_start_matches("y ").trim_start_matches("asoma ");
        let titles = [&*order.argument, title, title.trim_end_matches(" en el hueco")];
        let scenes = timeline.script.scenes.iter().map(|scene| &scene.title).zip(&timeline.scenes);
        let chapters = timeline.script.units.iter().map(|unit| &unit.title).zip(&timeline.chapters);
        let is_named = |title: &String| titles.contains(&normalize(title).as_str());
        scenes.chain(chapters).find(|(title, span)| span.length() > 0.0 && title.iter().any(is_named)).map(|it| *it.1)
    });
    let at = span.map(|span| span.start + (bench.at - order.span.start) % span.length())?;
    let beat = timeline.beat_at(at)?;
    Some(Moment::new(film, beat, at - timeline.beats[beat].span.start))
}

/// The white core and the hole of a rip that runs from left to right and then gapes.
fn rip(place: Area, progress: f32, dice: &mut Dice) -> (Vec<Vec2>, Vec<Vec2>) {
    let (run, gape) = (ease(progress * 1.6), ease(progress));
    let (lies, half) = (placed(place.center(), -9.0), place.size() / 2.0 * vec2(1.0, 0.86));
    let (mut core, mut hole) = (Vec::new(), Vec::new());
    for lip in [-1.0_f32, 1.0] {
        let (mut wander, mut peel) = (0.0, 8.0_f32);
        for step in 0..STEPS {
            let along = if lip < 0.0 { step } else { STEPS - step } as f32 / STEPS as f32;
            (wander, peel) = (wander * 0.8 + dice.jitter(13.0), (peel + dice.jitter(4.5)).clamp(4.0, 20.0));
            let open = (PI * (along / run.max(0.01)).min(1.0)).sin().max(0.0).powf(0.6);
            let x = half.x * (2.0 * along.min(run) - 1.0) + dice.jitter(4.0) * open;
            let y = lip * open * (half.y + wander) * gape;
            hole.push(mapped(lies, vec2(x, y)));
            core.push(mapped(lies, vec2(x * 1.025, y + lip * open.sqrt() * (peel + dice.jitter(2.0)))));
        }
    }
    (core, hole)
}

/// The same for a round hole cut with scissors.
fn porthole(place: Area, open: f32, dice: &mut Dice) -> (Vec<Vec2>, Vec<Vec2>) {
    let snip = |snip: usize| {
        let way = clock((snip as f32 + dice.jitter(0.3)) / 30.0) * open;
        let reach = place.width / 2.0 - 8.0 + dice.jitter(3.5);
        (place.center() + way * (reach + 7.0), place.center() + way * reach)
    };
    (0..30).map(snip).unzip()
}
