//! Forms that join entries to each other.

use glam::{Vec2, vec2};
use retablo_canvas::{Font, shapes};

use super::data::{Entry, foremost, sizes};
use super::instruments::needle;
use super::{Chart, PLOT};
use crate::canon::CANON;
use crate::easing::{ease, settle};
use crate::geometry::{Area, area, clock, placed};
use crate::material::{disc, polyline, svg};

const REACH: Vec2 = vec2(262.0, 166.0);

/// Entries on a ring, with an arrow from each to the next.
pub fn cycle(chart: &mut Chart, entries: &[Entry]) {
    chart.picture(Vec2::ZERO, if entries.len() > 6 { 84.0 } else { 120.0 }, chart.ink(0));
    let cards = ring_of_nodes(chart, entries);
    for index in 0..entries.len() {
        // Many cards leave no room between them, so their arrows go round inside.
        let (reach, steps) = if entries.len() > 6 { (REACH - vec2(104.0, 60.0), 6..=34) } else { (REACH, 0..=40) };
        let arc = steps.map(|step| clock(turns(index as f32 + step as f32 / 40.0, entries.len())) * reach);
        let clear: Vec<Vec2> = arc
            .filter(|&point| !cards.iter().any(|card| card.grown(12.0, 12.0).overlaps(Area::around(point, 1.0, 1.0))))
            .collect();
        chart.art.arrow(&clear, CANON.ink, 4.0);
    }
}

/// The needle finds the largest number or, with none, the first entry.
pub fn compass(chart: &mut Chart, entries: &[Entry]) {
    let course = clock(turns(foremost(entries) as f32, entries.len())) * REACH;
    let heading = Vec2::from_angle(-2.4 * (1.0 - settle(chart.progress))).rotate(course.normalize());
    let radius = if entries.len() == 2 { 140.0 } else { 114.0 };
    chart.standing(|chart| {
        chart.picture(Vec2::ZERO, radius, chart.ink(0));
        chart.art.paper(needle(-heading, radius * 0.74, 15.0), CANON.ink, 0.3);
        chart.art.paper(needle(heading, radius * 0.8, 15.0), CANON.red, 0.3);
        chart.art.paper(disc(Vec2::ZERO, 7.0), CANON.gold, 0.0);
    });
    ring_of_nodes(chart, entries);
}

/// A moon for each entry, as large as its number.
pub fn orbit(chart: &mut Chart, entries: &[Entry]) {
    let (count, reach) = (entries.len(), vec2(250.0, 128.0));
    let lane = |index: usize| if count <= 6 && index % 2 == 1 { reach * 0.72 } else { reach };
    chart.standing(|chart| {
        for reach in (0..count.min(2)).map(lane) {
            chart.art.wire(shapes::ellipse(0.0, 0.0, reach.x, reach.y), CANON.faded_ink, 2.5);
        }
        chart.art.counter(Vec2::ZERO, 52.0, CANON.blue, 0.6);
        chart.art.with(placed(Vec2::ZERO, -16.0), |art| {
            art.wire(svg("M-50-12C-130 14 20 44 74 4Q84-10 50-14"), CANON.gold, 7.0)
        });
    });
    for (index, (entry, size)) in entries.iter().zip(sizes(entries)).enumerate() {
        let place = (index as f32 + 0.5) / count as f32 - 0.3 * f32::from(count <= 2);
        let moon = clock(place - 0.4 * (1.0 - ease(chart.progress))) * lane(index);
        chart.standing(|chart| {
            chart.art.counter(moon, size * if count > 6 { 19.0 } else { 29.0 }, chart.ink(index), 0.5)
        });
        let (width, height) = if count > 6 { (124.0, 52.0) } else { (190.0, 76.0) };
        let away = clock(place) / clock(place).abs().max_element() * (vec2(width, height) / 2.0 + 26.0);
        let room = Area::around(clock(place) * lane(index) + away, width, height);
        chart.label(&entry.stacked(), room.kept_in(Area::around(Vec2::ZERO, 820.0, 460.0)));
    }
}

/// The entries are caught in a web that has a thread for each.
pub fn cobweb(chart: &mut Chart, entries: &[Entry]) {
    let spokes = entries.len() * 8usize.div_ceil(entries.len());
    let knot =
        |spoke: f32, out: f32| clock(turns(0.0, entries.len()) + spoke / spokes as f32) * vec2(350.0, 215.0) * out;
    for spoke in 0..spokes {
        chart.art.rule(Vec2::ZERO, knot(spoke as f32, 1.0), CANON.soft_ink, 2.5);
    }
    for out in [0.28, 0.48, 0.68, 0.88] {
        let sag = |step: usize| 1.0 - 0.1 * (step as f32 / 4.0 * std::f32::consts::PI).sin().abs();
        let thread = (0..=spokes * 4).map(|step| knot(step as f32 / 4.0, out * sag(step)));
        chart.art.line(polyline(thread), CANON.soft_ink, 2.0);
    }
    chart.picture(Vec2::ZERO, 52.0, CANON.ink);
    ring_of_nodes(chart, entries);
}

/// Entries on a ring, each joined to its nearest.
pub fn network(chart: &mut Chart, entries: &[Entry]) {
    let rooms = ring(entries.len());
    for (index, room) in rooms.iter().enumerate() {
        for other in rooms.iter().cycle().skip(index + 1).take((rooms.len() / 2).min(3)) {
            chart.art.rule(room.center(), other.center(), CANON.faded_ink, 3.0);
        }
    }
    ring_of_nodes(chart, entries);
}

/// A star for each entry, joined in order on a night sky.
pub fn constellation(chart: &mut Chart, entries: &[Entry]) {
    chart.standing(|chart| chart.art.card(PLOT, CANON.blue.mix(CANON.night, 0.45), 0.4));
    for _ in 0..50 {
        let at = PLOT.center() + chart.art.dice.nudge(0.47) * PLOT.size();
        chart.standing(|chart| chart.art.ink(disc(at, 1.4), CANON.leaf.with_alpha(0.6)));
    }
    let step = PLOT.width / (entries.len() + 1) as f32;
    let side = |index: usize| if index.is_multiple_of(2) { 1.0 } else { -1.0 };
    let stars: Vec<Vec2> = (0..entries.len())
        .map(|index| vec2((index + 1) as f32 * step, 195.0 + side(index) * chart.art.dice.between(30.0, 84.0)))
        .collect();
    for pair in stars.windows(2) {
        chart.art.rule(pair[0], pair[1], CANON.leaf.with_alpha(0.6), 2.0);
    }
    for (index, ((entry, star), size)) in entries.iter().zip(stars).zip(sizes(entries)).enumerate() {
        chart.picture(star, 6.0 + 20.0 * size, CANON.yellow);
        let room = Area::around(star + Vec2::Y * side(index) * 62.0, step * 2.0 - 24.0, 72.0);
        chart.art.label(&entry.stacked(), Font::SerifItalic, chart.type_size, room, CANON.leaf);
    }
}

/// Every entry but the last leads to the last.
pub fn convergence(chart: &mut Chart, entries: &[Entry]) {
    let Some((last, sources)) = entries.split_last() else { return };
    let column = Area::around((125.0, 0.0), 250.0, (sources.len() as f32 * 120.0).min(PLOT.height));
    let goal = chart.node(&last.stacked(), Area::around((590.0, 0.0), 250.0, 200.0), chart.ink(0));
    for (index, entry) in sources.iter().enumerate() {
        let card = chart.node(&entry.text(), column.row(index, sources.len()).grown(0.0, -3.0), chart.ink(1));
        let (from, to) = (card.at(1.0, 0.5) + Vec2::X * 12.0, vec2(goal.x - 14.0, card.center().y * 0.2));
        chart.art.arrow(&[from, from.lerp(to, 0.5) + Vec2::Y * from.y * 0.12, to], CANON.ink, 3.5);
    }
}

/// The first entry over all the others.
pub fn tree(chart: &mut Chart, entries: &[Entry]) {
    let (root, branches) = (Area::around((360.0, 50.0), 400.0, 100.0), &entries[1..]);
    let is_staggered = branches.len() > 4;
    let room = |index: usize| {
        let cell = area(0.0, 190.0, PLOT.width, 104.0).column(index, branches.len());
        let lower = Vec2::Y * (index % 2) as f32 * 104.0;
        if is_staggered { cell.grown(cell.width * 0.38, -6.0).moved(lower) } else { cell.grown(-6.0, 0.0) }
    };
    for index in 0..branches.len() {
        let (fork, leaf) = (vec2(room(index).center().x, 146.0), room(index).center());
        for (from, to) in [(root.center(), vec2(360.0, 146.0)), (vec2(360.0, 146.0), fork), (fork, leaf)] {
            chart.art.line(polyline([from, to]), CANON.soft_ink, 4.0);
        }
    }
    chart.node(&entries[0].text(), root, chart.ink(0));
    for (index, entry) in branches.iter().enumerate() {
        chart.node(&entry.stacked(), room(index), chart.ink(1));
    }
}

fn ring_of_nodes(chart: &mut Chart, entries: &[Entry]) -> Vec<Area> {
    let rooms = entries.iter().zip(ring(entries.len())).enumerate();
    rooms.map(|(index, (entry, room))| chart.node(&entry.stacked(), room, chart.ink(index))).collect()
}

fn ring(count: usize) -> Vec<Area> {
    let (width, height) = match count {
        ..=4 => (236.0, 100.0),
        5..=6 => (210.0, 88.0),
        7..=8 => (170.0, 64.0),
        _ => (124.0, 50.0),
    };
    (0..count).map(|index| Area::around(clock(turns(index as f32, count)) * REACH, width, height)).collect()
}

/// Where on the ring a place is. Two entries face each other across it.
fn turns(place: f32, count: usize) -> f32 {
    place / count as f32 - if count == 2 { 0.25 } else { 0.0 }
}
