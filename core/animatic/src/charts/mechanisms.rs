//! Forms whose entries are the parts of one thing that works.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use retablo_canvas::Font;

use super::Chart;
use super::data::{Entry, lines, sizes};
use super::lists::key;
use crate::canon::{CANON, ink_on, named};
use crate::easing::{ease, settle};
use crate::geometry::{Area, area, clock, placed};
use crate::material::{disc, outline, polyline, svg};

/// Each falls against the next, and the last is about to go.
pub fn dominoes(chart: &mut Chart, entries: &[Entry]) {
    let count = entries.len();
    let step = (700.0 / count as f32).min(170.0);
    let (height, width) = ((step * 1.5).min(230.0), (step * 0.62).min(100.0));
    // A tile leans as far as lets its corner rest on the back of the next.
    let mut leans = vec![0.0f32; count];
    for index in (0..count).rev() {
        let pushed = ease(chart.progress * (count as f32 + 1.0) / 2.0 - index as f32 / 2.0);
        let most = leans.get(index + 1).map_or(0.14, |next| next + ((step * next.cos() - width) / height).asin());
        leans[index] = most * pushed;
    }
    chart.standing(|chart| chart.art.rule((-step * 0.2, 2.0), (step * (count as f32 + 0.1), 2.0), CANON.ink, 4.0));
    for (index, entry) in entries.iter().enumerate() {
        let (foot, color) = (vec2(step * index as f32 + width, 0.0), chart.ink(index));
        let pips =
            entry.number.filter(|number| (0.0..=12.0).contains(number)).map_or(index + 2, |number| number as usize);
        chart.moving(placed(foot, leans[index].to_degrees()), |chart| {
            let tile = area(-width, -height, width, height);
            chart.art.paper(tile.rounded(width * 0.1), color, 0.5);
            chart.art.paper(Area::around(tile.center(), width * 0.8, 3.0).path(), ink_on(color), 0.0);
            for (half, pips) in [pips.div_ceil(2).min(6), pips / 2].into_iter().enumerate() {
                let pairs = [vec2(1.0, -1.0), Vec2::ONE, Vec2::X].into_iter().take(pips / 2);
                for pip in pairs.flat_map(|pip| [pip, -pip]).chain((pips % 2 == 1).then_some(Vec2::ZERO)) {
                    let at = tile.row(half, 2).center() + pip * width * 0.26;
                    chart.art.paper(disc(at, width * 0.09), ink_on(color), 0.0);
                }
            }
        });
        caption(chart, entries, index, vec2(foot.x, 12.0), step);
    }
}

/// Wheels that mesh, and turn against each other. A larger number has more teeth.
pub fn gears(chart: &mut Chart, entries: &[Entry]) {
    let teeth: Vec<f32> = sizes(entries).iter().map(|size| (6.0 + 6.0 * size).round()).collect();
    let pitch = (350.0 / teeth.iter().sum::<f32>()).min(11.0);
    let (travel, mut x) = (2.5 * (1.0 - ease(chart.progress)), 0.0);
    // Where a tooth of this wheel is, in teeth from the point that touches the wheel before.
    let mut phase = 0.0;
    for (index, &count) in teeth.iter().enumerate() {
        let (radius, way) = (count * pitch, if index % 2 == 0 { 1.0 } else { -1.0 });
        let (hub, color) = (vec2(x + radius, 0.0), chart.ink(index));
        chart.moving(placed(hub, 360.0 * (phase + way * travel) / count), |chart| {
            let profile = [(-0.3, -1.5), (-0.13, 1.3), (0.13, 1.3), (0.3, -1.5)];
            let rim = (0..count as usize).flat_map(|tooth| {
                profile.map(|(along, out)| clock(0.75 + (tooth as f32 + along) / count) * (radius + out * pitch))
            });
            chart.art.paper(outline(rim), color, 0.5);
            chart.art.paper(disc(Vec2::ZERO, radius * 0.14), CANON.ink, 0.0);
            for hole in 0..5 {
                chart.art.paper(disc(clock(hole as f32 / 5.0) * radius * 0.46, radius * 0.14), CANON.leaf, 0.0);
            }
        });
        caption(chart, entries, index, vec2(hub.x, 13.5 * pitch + 8.0), radius * 2.0);
        (x, phase) = (x + radius * 2.0, 0.5 - (phase + count / 2.0).rem_euclid(1.0));
    }
}

/// The entries rise out of an open box.
pub fn carton(chart: &mut Chart, entries: &[Entry]) {
    chart.standing(|chart| {
        chart.art.paper(svg("M-150 0L-120-34H120L150 0z"), CANON.soft_ink, 0.3);
        chart.art.paper(svg("M-150 0L-120-34L-196-62L-236-24zM150 0L120-34L196-62L236-24z"), named("crema"), 0.4);
    });
    let rows = entries.len().div_ceil(4);
    let columns = entries.len().div_ceil(rows);
    let air = Area::around((0.0, -180.0), (columns as f32 * 330.0).min(760.0), (rows as f32 * 140.0).min(216.0));
    for (index, entry) in entries.iter().enumerate() {
        let cell = air.column(index % columns, columns).row(index / columns, rows).grown(-6.0, -3.0);
        let (risen, rest) = (ease(chart.turn(index, entries.len())), cell.center());
        let at = vec2(rest.x * risen * risen, 70.0 + (rest.y - 70.0) * risen);
        if rows == 1 {
            chart.art.rule(vec2(rest.x * 0.3, -46.0), vec2(rest.x * 0.55, -92.0), CANON.faded_ink, 3.5);
        }
        let scale = 0.4 + 0.6 * risen;
        chart.moving(placed(at, rest.x * 0.018 * risen).pre_scale(scale, scale), |chart| {
            chart.node(&entry.stacked(), Area::around(Vec2::ZERO, cell.width, cell.height), chart.ink(index));
        });
    }
    chart.standing(|chart| {
        chart.art.card(area(-150.0, 0.0, 300.0, 160.0), named("arena"), 0.6);
        chart.art.paper(svg("M-150 0H150L172 52H-172z"), named("crema"), 0.4);
        chart.art.line(
            svg("M84 140V100M72 112L84 100L96 112M120 140V100M108 112L120 100L132 112"),
            CANON.soft_ink,
            4.0,
        );
    });
}

/// The first entry, enlarged in the glass. The others are listed beside it.
pub fn lens(chart: &mut Chart, entries: &[Entry]) {
    for row in 0..9 {
        let length = chart.art.dice.between(400.0, 470.0);
        let print = area(-235.0, -152.0 + 36.0 * row as f32, length, 9.0);
        chart.standing(|chart| chart.art.ink(print.rounded(4.0), CANON.rule));
    }
    let left = 1.0 - settle(chart.progress);
    chart.moving(placed(vec2(-70.0 * left, 0.0), -12.0 * left), |chart| {
        chart.art.paper(svg("M104 128L128 104L240 206L210 236z"), CANON.ink, 1.0);
        chart.art.paper(disc(Vec2::ZERO, 176.0), chart.ink(0), 1.0);
        chart.art.paper(disc(Vec2::ZERO, 156.0), named("celeste").lighter(0.72), 0.0);
        chart.art.wire(svg("M-132-40A138 138 0 0 1-50-128"), CANON.leaf, 9.0);
        let scale = 0.4 + 0.6 * ease(chart.progress);
        chart.art.with(placed(Vec2::ZERO, 0.0).pre_scale(scale, scale), |art| {
            art.label(&entries[0].stacked(), Font::SerifBold, 84.0, Area::around(Vec2::ZERO, 244.0, 180.0), CANON.ink);
        });
    });
    key(chart, entries, 1, Area::around((420.0, 10.0), 290.0, 380.0));
}

/// The first entry holds the bar, and each of the others hangs from it. A lone entry has a nameless puppet.
pub fn marionettes(chart: &mut Chart, entries: &[Entry]) {
    let nameless = [Entry::default()];
    let puppets = if entries.len() > 1 { &entries[1..] } else { &nameless[..] };
    let step = (720.0 / puppets.len() as f32).min(260.0);
    let (size, half) = ((step / 170.0).min(1.15), step * puppets.len() as f32 / 2.0);
    let sway = (1.0 - chart.progress) * (chart.progress * 14.0).sin();
    for index in 0..puppets.len() {
        let (x, jerk) = (step * (index as f32 + 0.5) - half, if index % 2 == 0 { sway } else { -sway });
        let chest = vec2(x, 250.0 - 112.0 * size + 8.0 * jerk);
        let hands = [vec2(-66.0, 6.0 + 40.0 * jerk), vec2(64.0, -44.0 - 34.0 * jerk)];
        chart.standing(|chart| {
            for end in [hands[0], hands[1], vec2(0.0, -50.0)].map(|end| chest + end * size) {
                chart.art.wire(polyline([end.with_y(0.0), end]), CANON.faded_ink, 2.0);
            }
        });
        chart.moving(placed(chest, 0.0).pre_scale(size, size), |chart| {
            let limbs = [
                [vec2(-18.0, -4.0), vec2(-44.0, 20.0), hands[0]],
                [vec2(18.0, -4.0), vec2(50.0, -4.0), hands[1]],
                [vec2(-12.0, 44.0), vec2(-32.0 - 14.0 * jerk, 72.0), vec2(-24.0, 104.0)],
                [vec2(12.0, 44.0), vec2(38.0, 62.0 - 18.0 * jerk), vec2(36.0, 96.0 - 18.0 * jerk)],
            ];
            for limb in limbs {
                chart.art.wire(polyline(limb), CANON.soft_ink, 10.0);
                chart.art.paper(disc(limb[2], 9.0), named("arena"), 0.2);
            }
            chart.art.paper(svg("M-24-12H24L20 50H-20z"), chart.ink(index + 1), 0.4);
            chart.art.paper(disc((3.0, -36.0), 23.0), named("arena"), 0.4);
        });
        caption(chart, puppets, index, vec2(x, 254.0), step);
    }
    chart.standing(|chart| chart.art.card(Area::around(Vec2::ZERO, half * 2.0, 16.0), CANON.kraft.darker(0.3), 0.5));
    chart.node(&lines(&entries[..1]), Area::around((0.0, -44.0), 460.0, 76.0), chart.ink(0));
}

/// It unwinds past a counter for each entry, and takes more turns for more of them.
pub fn spiral(chart: &mut Chart, entries: &[Entry]) {
    let turns = 2.1 + 0.25 * entries.len().min(8) as f32;
    let point = |along: f32| Vec2::from_angle(along * turns * TAU) * (6.0 + 184.0 * along);
    let reached = (ease(chart.progress) * 120.0) as usize;
    chart.standing(|chart| {
        chart.art.arrow(&(0..=reached).map(|step| point(step as f32 / 120.0)).collect::<Vec<_>>(), CANON.ink, 8.0);
    });
    for (index, size) in sizes(entries).into_iter().enumerate() {
        let along = 0.2 + 0.72 * (index + 1) as f32 / entries.len() as f32;
        chart.art.counter(point(along), 8.0 + 14.0 * size, chart.ink(index), 0.4);
    }
    key(chart, entries, 0, Area::around((400.0, 0.0), 340.0, 390.0));
}

/// A maze that the words decide, and the way through it past a counter for each entry.
pub fn maze(chart: &mut Chart, entries: &[Entry]) {
    let side = 5 + entries.len().min(8) / 2;
    let (mut dice, cell) = (crate::material::Dice::of(&lines(entries), 1), 360.0 / side as f32);
    let middle = |room: usize| (vec2((room % side) as f32, (room / side) as f32) + 0.5) * cell;
    let (mut came_from, mut trail) = (vec![None; side * side], vec![0]);
    came_from[0] = Some(0);
    while let Some(&room) = trail.last() {
        let is_beside = |other: &usize| (middle(*other).distance(middle(room)) - cell).abs() < 1.0;
        let closed: Vec<usize> =
            (0..side * side).filter(|other| came_from[*other].is_none()).filter(is_beside).collect();
        if closed.is_empty() {
            trail.pop();
        } else {
            let next = dice.pick(&closed);
            came_from[next] = Some(room);
            trail.push(next);
        }
    }
    let mut walls = format!("M0 {cell}V360H360M0 0H360V{}", 360.0 - cell);
    for room in 0..side * side {
        let corner = middle(room) + cell / 2.0;
        for (exists, other, wall) in
            [(room % side + 1 < side, room + 1, 'v'), (room / side + 1 < side, room + side, 'h')]
        {
            if exists && came_from[other] != Some(room) && came_from[room] != Some(other) {
                walls += &format!("M{} {}{wall}{}", corner.x, corner.y, -cell);
            }
        }
    }
    chart.standing(|chart| chart.art.wire(svg(&walls), CANON.ink, 7.0));
    let back = std::iter::successors(Some(side * side - 1), |&room| came_from[room].filter(|_| room > 0));
    let mut way: Vec<Vec2> = back.map(middle).chain([middle(0) - Vec2::X * cell * 0.8]).collect();
    way.reverse();
    way.push(way[way.len() - 1] + Vec2::X * cell * 0.8);
    let walked = way.iter().take((way.len() as f32 * chart.progress) as usize).copied();
    chart.standing(|chart| chart.art.line(polyline(walked), CANON.red, 5.0));
    for (index, size) in sizes(entries).into_iter().enumerate() {
        let at = way[(index + 1) * (way.len() - 1) / (entries.len() + 1)];
        chart.art.counter(at, cell * (0.14 + 0.2 * size), chart.ink(index), 0.3);
    }
    key(chart, entries, 0, Area::around((570.0, 180.0), 310.0, 380.0));
}

/// An entry's words under `top`. Where its neighbours are close, every other one goes a line lower.
pub fn caption(chart: &mut Chart, entries: &[Entry], index: usize, top: Vec2, step: f32) {
    let room = if step >= 110.0 {
        area(top.x - step / 2.0 + 5.0, top.y, step - 10.0, 88.0)
    } else {
        let drop = 68.0 * (index % 2) as f32;
        if drop > 0.0 {
            chart.art.rule(top, top + Vec2::Y * (drop - 4.0), CANON.rule, 2.0);
        }
        area(top.x - step + 6.0, top.y + drop, step * 2.0 - 12.0, 62.0)
    };
    chart.label(&entries[index].stacked(), room);
}
