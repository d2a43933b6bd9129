//! Forms that put entries in order.

use glam::{Vec2, vec2};
use retablo_canvas::Font;

use super::building::stretched;
use super::data::{Entry, proportions};
use super::mechanisms::caption;
use super::{Chart, LABEL, PLOT};
use crate::canon::{CANON, ink_on};
use crate::easing::settle;
use crate::geometry::{Area, area};
use crate::material::{curve, dashed, disc, outline};

/// Numbered cards, with an arrow from each to the next.
pub fn steps(chart: &mut Chart, entries: &[Entry]) {
    let cells = cells(entries.len(), 190.0);
    for (index, (entry, cell)) in entries.iter().zip(&cells).enumerate() {
        let (card, color) = (cell.grown(-24.0, -cell.height * 0.12), chart.ink(index));
        chart.art.card(card, color, 0.5);
        chart.art.label(&entry.stacked(), Font::Sans, LABEL, card.grown(-9.0, -12.0), ink_on(color));
        chart.art.counter(card.at(0.0, 0.0), 17.0, CANON.ink, 0.2);
        chart.art.label(
            &(index + 1).to_string(),
            Font::Poster,
            20.0,
            Area::around(card.at(0.0, 0.0), 28.0, 28.0),
            CANON.leaf,
        );
        if index + 1 < entries.len() {
            chart.art.arrow(&[card.at(1.0, 0.5) + Vec2::X * 9.0, card.at(1.0, 0.5) + Vec2::X * 41.0], CANON.ink, 4.0);
        }
    }
}

pub fn chevrons(chart: &mut Chart, entries: &[Entry]) {
    for (index, (entry, cell)) in entries.iter().zip(cells(entries.len(), 170.0)).enumerate() {
        let (body, point, color) = (cell.grown(-5.0, -12.0), Vec2::X * 34.0, chart.ink(index));
        let [top_left, top_right, bottom_right, bottom_left] = body.corners();
        let corners =
            [top_left, top_right, body.at(1.0, 0.5) + point, bottom_right, bottom_left, body.at(0.0, 0.5) + point];
        chart.art.paper(outline(corners), color, 0.5);
        chart.art.label(
            &entry.stacked(),
            Font::Sans,
            LABEL,
            body.grown(-18.0, -14.0).moved(point * 0.68),
            ink_on(color),
        );
    }
}

/// A link over each entry.
pub fn chain(chart: &mut Chart, entries: &[Entry]) {
    let step = (740.0 / entries.len() as f32).min(220.0);
    for index in 0..entries.len() {
        chart.picture(vec2(step * index as f32, 0.0), step / 2.0, chart.ink(index));
        caption(chart, entries, index, vec2(step * index as f32, step * 0.26 + 12.0), step);
    }
}

/// Dates on a line, alternately above and below it.
pub fn timeline(chart: &mut Chart, entries: &[Entry]) {
    chart.art.arrow(&[vec2(0.0, 170.0), vec2(PLOT.width, 171.0)], CANON.ink, 5.0);
    for (index, (entry, (x, width))) in entries.iter().zip(stations(entries.len())).enumerate() {
        let side = if index % 2 == 0 { -1.0 } else { 1.0 };
        chart.art.rule((x, 170.0), (x, 170.0 + side * 90.0), CANON.faded_ink, 2.5);
        chart.art.counter((x, 170.0), 14.0, chart.ink(index), 0.35);
        chart.node(&entry.stacked(), Area::around((x, 170.0 + side * 104.0), width, 126.0), chart.ink(index));
    }
}

/// A dotted, winding way with a stop for each entry.
pub fn route(chart: &mut Chart, entries: &[Entry]) {
    let stations = stations(entries.len());
    let stop = |index: usize| vec2(stations[index].0, if index.is_multiple_of(2) { 236.0 } else { 120.0 });
    let stops = (0..entries.len()).map(stop);
    let way = curve([vec2(0.0, 170.0)].into_iter().chain(stops).chain([vec2(PLOT.width, 178.0)]));
    chart.art.line(dashed(way, 12.0, 14.0), CANON.soft_ink, 5.0);
    for (index, entry) in entries.iter().enumerate() {
        chart.art.counter(stop(index), 21.0, chart.ink(index), 0.4);
        chart.art.ink(disc(stop(index), 7.0), CANON.leaf);
        let away = Vec2::Y * if index % 2 == 0 { 68.0 } else { -68.0 };
        chart.label(&entry.stacked(), Area::around(stop(index) + away, stations[index].1, 84.0));
    }
}

/// Even steps or, if every entry has a number, steps of that height.
pub fn stairs(chart: &mut Chart, entries: &[Entry]) {
    let whole = Area { width: (entries.len() as f32 * 230.0).min(PLOT.width), ..PLOT };
    let is_measured = entries.iter().all(|entry| entry.number.is_some());
    for (index, (entry, share)) in entries.iter().zip(proportions(entries)).enumerate() {
        let rise = if is_measured { share.max(0.02) } else { (index + 1) as f32 / entries.len() as f32 };
        let (column, top) = (whole.column(index, entries.len()), PLOT.height - 290.0 * rise);
        let grown = stretched(PLOT.at(0.0, 1.0), vec2(1.0, settle(chart.turn(index, entries.len()))));
        chart.moving(grown, |chart| {
            let color = chart.ink(0).lighter(0.55 * (1.0 - rise));
            chart.art.card(Area { y: top, height: PLOT.height - top, ..column }, color, 0.4);
            chart.art.card(Area { y: top - 4.0, height: 12.0, ..column }.grown(4.0, 0.0), CANON.soft_ink, 0.3);
        });
        if entries.len() > 6 {
            caption(chart, entries, index, column.at(0.5, 1.0) + Vec2::Y * 6.0, column.width);
        } else {
            chart.label(&entry.stacked(), Area { y: top - 92.0, height: 84.0, ..column }.grown(-5.0, 0.0));
        }
    }
}

/// Layers whose width goes from one share of the plot, at the top, to another.
pub fn tiers(chart: &mut Chart, entries: &[Entry], [top, bottom]: [f32; 2]) {
    let whole = area(0.0, 0.0, 660.0, (entries.len() as f32 * 120.0).min(PLOT.height));
    let reach = |y: f32| whole.width / 2.0 * (top + (bottom - top) * y / whole.height);
    for (index, entry) in entries.iter().enumerate() {
        let (row, color) = (whole.row(index, entries.len()).grown(0.0, -3.0), chart.ink(index));
        let corners = [(row.y, -1.0), (row.y, 1.0), (row.bottom(), 1.0), (row.bottom(), -1.0)];
        chart.art.paper(outline(corners.map(|(y, side)| vec2(row.center().x + reach(y) * side, y))), color, 0.4);
        let room = Area::around(row.center(), reach(row.center().y) * 1.55, row.height * 0.9);
        chart.art.label(&entry.text(), Font::Sans, LABEL * 1.1, room, ink_on(color));
    }
}

/// Cells in reading order, up to four in a row and no taller than `height`.
fn cells(count: usize, height: f32) -> Vec<Area> {
    let rows = count.div_ceil(4);
    let columns = count.div_ceil(rows);
    let whole =
        area(0.0, 0.0, (columns as f32 * 260.0).min(PLOT.width + 60.0), (rows as f32 * height).min(PLOT.height + 20.0));
    (0..count).map(|index| whole.column(index % columns, columns).row(index / columns, rows)).collect()
}

/// Evenly spaced places along the plot, and the width that a label has when they alternate sides.
fn stations(count: usize) -> Vec<(f32, f32)> {
    let step = PLOT.width / (count + 1) as f32;
    (1..=count).map(|place| (place as f32 * step, (step * 2.0 - 14.0).min(320.0))).collect()
}
