//! Forms that compare amounts: by length, by tokens or by the figure itself.

use glam::vec2;
use retablo_canvas::{Align, Font, TextStyle};

use super::building::stretched;
use super::data::{Entry, counts, proportions};
use super::instruments::grid;
use super::{Chart, LABEL, PLOT};
use crate::canon::{CANON, legible};
use crate::easing::settle;
use crate::geometry::{Area, area};

pub fn columns(chart: &mut Chart, entries: &[Entry]) {
    let shares = proportions(entries);
    let (low, high) = extent(&shares);
    let width = (entries.len() as f32 * 190.0).min(PLOT.width);
    let level = |share: f32| 56.0 + 256.0 * (high - share) / (high - low);
    for (index, (entry, share)) in entries.iter().zip(shares).enumerate() {
        let cell = Area { width, ..PLOT }.column(index, entries.len());
        let top = level(share.max(0.0));
        let bar = area(cell.x + cell.width * 0.16, top, cell.width * 0.68, level(share.min(0.0)) - top);
        let grown = stretched(vec2(0.0, level(0.0)), vec2(1.0, settle(chart.turn(index, entries.len()))));
        chart.moving(grown, |chart| chart.art.card(bar, chart.ink(index), 0.5));
        chart.figure(&entry.value, 42.0, area(cell.x + 2.0, top - 56.0, cell.width - 4.0, 52.0));
        let foot = Area { y: 322.0, height: 68.0, ..cell };
        let is_crowded = cell.width < 100.0 && entries.iter().any(|entry| entry.label.chars().count() > 5);
        let staggered = foot.grown(cell.width / 2.0 - 5.0, -10.0).moved(vec2(0.0, 48.0 * (index % 2) as f32 - 10.0));
        chart.label(&entry.label, if is_crowded { staggered } else { foot.grown(-cell.width * 0.06, 0.0) });
    }
    chart.standing(|chart| chart.art.rule((0.0, level(0.0)), (width, level(0.0)), CANON.ink, 4.0));
}

pub fn bars(chart: &mut Chart, entries: &[Entry]) {
    let shares = proportions(entries);
    let (low, high) = extent(&shares);
    let reach = |share: f32| 236.0 + 350.0 * (share - low) / (high - low);
    for (index, (entry, share)) in entries.iter().zip(shares).enumerate() {
        let row = table_row(chart, entries, index);
        let left = reach(share.min(0.0));
        let bar = Area { x: left, width: reach(share.max(0.0)) - left, ..row.grown(0.0, -row.height * 0.18) };
        let grown = stretched(vec2(reach(0.0), 0.0), vec2(settle(chart.turn(index, entries.len())), 1.0));
        chart.moving(grown, |chart| chart.art.card(bar, chart.ink(index), 0.5));
        let style = TextStyle::new(Font::Poster).align(Align::Left);
        chart.art.aligned(&entry.value, style, 44.0, Area { x: bar.right() + 14.0, width: 130.0, ..row }, CANON.ink);
    }
    chart.standing(|chart| chart.art.rule((reach(0.0), 0.0), (reach(0.0), table(entries).height), CANON.ink, 4.0));
}

/// Strokes in bundles of five.
pub fn tally(chart: &mut Chart, entries: &[Entry]) {
    let counts = counts(entries, 30, 5);
    let bundles = counts.iter().max().map_or(1, |most| most.div_ceil(5).max(1)) as f32;
    let step = (380.0 / (bundles * 5.6)).min(24.0);
    for (index, (entry, count)) in entries.iter().zip(counts).enumerate() {
        let row = table_row(chart, entries, index);
        let (color, width) = (legible(chart.ink(index), CANON.leaf), (step * 0.3).min(row.height * 0.12));
        let (top, bottom) = (row.at(0.0, 0.2).y, row.at(0.0, 0.8).y);
        for stroke in 0..count {
            let x = 250.0 + step * ((stroke / 5) as f32 * 5.6 + (stroke % 5) as f32);
            let lean = chart.art.dice.jitter(2.5);
            if stroke % 5 == 4 {
                chart.art.rule(
                    (x - step * 4.5, bottom - row.height * 0.1),
                    (x - step * 0.5, top + row.height * 0.1),
                    color,
                    width,
                );
            } else {
                chart.art.rule((x + lean, top), (x - lean, bottom), color, width);
            }
        }
        chart.figure(&entry.value, 64.0, Area { x: 244.0 + bundles * 5.6 * step, width: 100.0, ..row });
        if index > 0 {
            chart.art.rule((150.0, row.y), (340.0 + bundles * 5.6 * step, row.y), CANON.rule, 2.0);
        }
    }
}

pub fn crowd(chart: &mut Chart, entries: &[Entry]) {
    let counts = counts(entries, 40, 24);
    let most = counts.iter().copied().max().unwrap_or(1).max(1) as f32;
    for (index, count) in counts.into_iter().enumerate() {
        let room = captioned(chart, entries, index);
        let side = (room.width * room.height / most).sqrt().min(room.width).min(120.0) * 0.86;
        let across = ((room.width / side) as usize).clamp(1, count.max(1));
        for person in (0..count).rev() {
            let (row, in_row) = (person / across, across.min(count - person / across * across));
            let offset = vec2((person % across) as f32 - (in_row - 1) as f32 / 2.0, -0.5 - row as f32 * 0.95);
            chart.picture(
                room.at(0.5, 1.0) + offset * side,
                side * 0.5,
                chart.ink(index).lighter(0.18 * (row % 2) as f32),
            );
        }
    }
}

pub fn heap(chart: &mut Chart, entries: &[Entry]) {
    let counts = counts(entries, 45, 21);
    let base = |count: usize| (1..).find(|base| base * (base + 1) / 2 >= count).unwrap_or(1);
    let widest = base(counts.iter().copied().max().unwrap_or(1));
    for (index, count) in counts.into_iter().enumerate() {
        let room = captioned(chart, entries, index);
        let (side, base) = ((room.size().min_element() / widest as f32).min(60.0), base(count));
        let spots = (0..base).flat_map(|row| (0..base - row).map(move |place| (row, place)));
        for (row, place) in spots.take(count) {
            let offset = vec2(place as f32 - (base - row - 1) as f32 / 2.0, -0.5 - row as f32 * 0.84);
            let (at, shade) =
                (room.at(0.5, 1.0) + offset * side + chart.art.dice.nudge(2.0), chart.art.dice.between(0.0, 0.3));
            chart.art.counter(at, side * 0.5, chart.ink(index).lighter(shade), 0.25);
        }
    }
}

pub fn piles(chart: &mut Chart, entries: &[Entry]) {
    for (index, count) in counts(entries, 18, 8).into_iter().enumerate() {
        let room = captioned(chart, entries, index);
        let rise = room.height / 18.2;
        for sheet in 0..count {
            let at = room.at(0.5, 1.0) + vec2(chart.art.dice.jitter(room.width * 0.04), -rise * (sheet as f32 + 0.5));
            let color = chart.ink(index).lighter(0.3 * (sheet % 2) as f32);
            chart.art.card(Area::around(at, (room.width * 0.8).min(200.0), rise * 0.85), color, 0.25);
        }
    }
}

/// The numbers themselves, large.
pub fn figures(chart: &mut Chart, entries: &[Entry]) {
    let columns = if entries.len() > 4 { entries.len().div_ceil(2) } else { entries.len() };
    let whole =
        area(0.0, 0.0, (columns as f32 * 380.0).min(PLOT.width), if entries.len() > 4 { PLOT.height } else { 270.0 });
    for (index, entry) in entries.iter().enumerate() {
        let cell = whole
            .column(index % columns, columns)
            .row(index / columns, entries.len().div_ceil(columns))
            .grown(-12.0, 0.0);
        let (figure, caption) =
            if entry.value.is_empty() { (&entry.label, &entry.value) } else { (&entry.value, &entry.label) };
        let color = legible(chart.ink(index), CANON.leaf);
        chart.art.label(figure, Font::Poster, 170.0, Area { height: cell.height * 0.7, ..cell }, color);
        chart.art.rule(cell.at(0.2, 0.72), cell.at(0.8, 0.72), CANON.ink, 3.0);
        chart.label(caption, cell.row(3, 4));
    }
}

/// From the lowest share to the highest, zero included.
fn extent(shares: &[f32]) -> (f32, f32) {
    let low = shares.iter().copied().fold(0.0, f32::min);
    (low, shares.iter().copied().fold(if low < 0.0 { 0.0 } else { 0.7 }, f32::max))
}

fn table(entries: &[Entry]) -> Area {
    Area { height: (entries.len() as f32 * 116.0).min(PLOT.height), ..PLOT }
}

/// Labels one row of a table at its left, and returns the row.
fn table_row(chart: &mut Chart, entries: &[Entry], index: usize) -> Area {
    let row = table(entries).row(index, entries.len());
    let style = TextStyle::new(Font::Sans).align(Align::Right);
    chart.art.aligned(&entries[index].label, style, LABEL * 1.2, Area { width: 218.0, ..row }, CANON.ink);
    row
}

/// Labels one column at its foot, and returns the room above.
fn captioned(chart: &mut Chart, entries: &[Entry], index: usize) -> Area {
    let cell = grid(entries.len(), 400.0, PLOT.height).nth(index).unwrap_or(PLOT);
    let (cell, caption) = (cell.grown(-cell.width * 0.06, 0.0), (cell.height * 0.3).min(86.0));
    let floor = cell.bottom() - caption;
    chart.art.rule((cell.x, floor), (cell.right(), floor), CANON.ink, 3.5);
    chart.label(&entries[index].stacked(), Area { y: floor + 6.0, height: caption - 8.0, ..cell });
    Area { height: cell.height - caption - 4.0, ..cell }
}
