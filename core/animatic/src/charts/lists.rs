//! Forms that are mostly writing: lists, sums and statements.

use glam::Vec2;
use retablo_canvas::{Align, Font, TextStyle};

use super::data::{Entry, foremost};
use super::instruments::grid;
use super::{Chart, PLOT};
use crate::canon::{CANON, legible};
use crate::geometry::{Area, area, placed};
use crate::material::svg;

/// The entries from `first` on, down the middle of `room`, each after a counter of its ink.
pub fn key(chart: &mut Chart, entries: &[Entry], first: usize, room: Area) {
    let count = entries.len() - first;
    let whole = Area::around(room.center(), room.width, (count as f32 * 104.0).min(room.height));
    for (index, entry) in entries.iter().enumerate().skip(first).filter(|(_, entry)| !entry.is_blank()) {
        let row = whole.row(index - first, count);
        chart.art.counter(row.at(0.0, 0.5) + Vec2::X * 14.0, (row.height * 0.36).min(15.0), chart.ink(index), 0.3);
        left_aligned(chart, &entry.text(), Font::Sans, Area { x: row.x + 42.0, width: row.width - 42.0, ..row });
    }
}

pub fn struck(chart: &mut Chart, entries: &[Entry]) {
    for (entry, row) in entries.iter().zip(rows(entries, 620.0)) {
        let written =
            chart.art.aligned(&entry.text(), TextStyle::new(Font::Hand).align(Align::Left), 68.0, row, CANON.ink);
        let (from, to) = (written.at(0.0, 0.64) - Vec2::X * 14.0, written.at(1.0, 0.5) + Vec2::X * 18.0);
        chart.art.rule(from, to, CANON.red.with_alpha(0.85), (row.height * 0.06).min(4.5));
    }
}

/// Boxes to tick. The cross goes to the largest number or, with none, to the first.
pub fn ballot(chart: &mut Chart, entries: &[Entry]) {
    let chosen = foremost(entries);
    for (index, (entry, row)) in entries.iter().zip(rows(entries, 540.0)).enumerate() {
        let side = (row.height * 0.62).min(54.0);
        let square = Area::around(row.at(0.0, 0.5) - Vec2::X * 52.0, side, side);
        chart.art.line(square.rounded(3.0), CANON.ink, 3.5);
        if index == chosen {
            let ([a, b, c, d], color) = (square.grown(4.0, 4.0).corners(), CANON.red);
            chart.art.rule(a, c, color, side * 0.14);
            chart.art.rule(b, d, color, side * 0.14);
        }
        left_aligned(chart, &entry.text(), Font::Typewriter, row);
    }
}

pub fn formula(chart: &mut Chart, entries: &[Entry]) {
    let written =
        chart.art.label(&text(entries, " · "), Font::SerifItalic, 96.0, Area { height: 260.0, ..PLOT }, CANON.ink);
    chart.art.rule(written.at(0.0, 1.0) + Vec2::Y * 12.0, written.at(1.0, 1.0) + Vec2::Y * 10.0, chart.ink(0), 7.0);
}

pub fn theorem(chart: &mut Chart, entries: &[Entry]) {
    let style = TextStyle::new(Font::SerifItalic).align(Align::Left);
    let written = chart.art.aligned(&text(entries, "\n"), style, 56.0, area(0.0, 0.0, 640.0, 290.0), CANON.ink);
    let (heading, color) =
        (TextStyle::new(Font::SerifBold).align(Align::Left).tracking(0.14), legible(chart.ink(0), CANON.leaf));
    chart.art.aligned("TEOREMA", heading, 32.0, area(0.0, written.y - 54.0, 300.0, 44.0), color);
    chart.art.card(area(-30.0, written.y - 48.0, 9.0, written.height + 70.0), chart.ink(0), 0.0);
    chart.art.card(area(written.right().max(200.0) + 14.0, written.bottom(), 22.0, 22.0), CANON.ink, 0.0);
}

/// Terms side by side, each slashed out.
pub fn cancel(chart: &mut Chart, entries: &[Entry]) {
    for (entry, cell) in entries.iter().zip(grid(entries.len(), 260.0, 200.0)) {
        let room = cell.grown(-10.0, -24.0);
        let term = chart.art.label(&entry.stacked(), Font::SerifItalic, 100.0, room, CANON.ink).grown(0.0, 22.0);
        chart.art.rule(term.at(0.1, 1.0), term.at(0.9, 0.0), CANON.red.with_alpha(0.85), 5.0);
    }
}

/// Terms in a column over a rule, with their result: the last field if it is that, or else worked out.
pub fn operation(chart: &mut Chart, entries: &[Entry], sign: &str) {
    let (entries, result) = match entries {
        [terms @ .., last] if last.number.is_some() && last.number == work_out(terms, sign) => {
            (terms, Some(last.text()))
        }
        _ => (entries, work_out(entries, sign).map(|result| result.to_string())),
    };
    let whole = area(0.0, 0.0, 500.0, ((entries.len() + 1) as f32 * 84.0).min(PLOT.height));
    let (style, mut left) = (TextStyle::new(Font::Hand).align(Align::Right), whole.right() - 120.0);
    for (index, entry) in entries.iter().enumerate() {
        left =
            left.min(chart.art.aligned(&entry.text(), style, 72.0, whole.row(index, entries.len() + 1), CANON.ink).x);
    }
    let (last, color) = (whole.row(entries.len(), entries.len() + 1), legible(chart.ink(0), CANON.leaf));
    let cross = Vec2::new(left - 50.0, last.y - 36.0);
    for arm in [Vec2::X, Vec2::Y].into_iter().take(if sign == "+" { 2 } else { 1 }) {
        chart.art.rule(cross - arm * 22.0, cross + arm * 22.0, color, 7.0);
    }
    chart.art.rule((left - 80.0, last.y + 4.0), (last.right() + 10.0, last.y + 2.0), CANON.ink, 4.5);
    match result {
        Some(result) => {
            chart.art.aligned(&result, style, 84.0, last.moved(Vec2::Y * 8.0), color);
        }
        None => chart
            .art
            .with(placed(last.at(1.0, 0.5), 0.0), |art| art.line(svg("M-110 4q14-24 26 0t26 0t26 0t26 0"), color, 4.5)),
    }
}

/// The result, if there are several terms and an `f32` holds it exactly: all are whole and small.
fn work_out(terms: &[Entry], sign: &str) -> Option<f32> {
    let exact = |term: &Entry| term.number.filter(|number| number.fract() == 0.0 && number.abs() < 1e6);
    let numbers: Vec<f32> = terms.iter().map(exact).collect::<Option<_>>().filter(|_| terms.len() > 1)?;
    numbers.into_iter().reduce(|so_far, number| if sign == "+" { so_far + number } else { so_far - number })
}

fn rows(entries: &[Entry], width: f32) -> impl Iterator<Item = Area> + use<> {
    let (count, height) =
        (entries.len(), if entries.len() == 1 { 260.0 } else { (entries.len() as f32 * 96.0).min(PLOT.height) });
    (0..count).map(move |index| area(0.0, -height / 2.0, width, height).row(index, count))
}

fn left_aligned(chart: &mut Chart, text: &str, font: Font, room: Area) {
    chart.art.aligned(text, TextStyle::new(font).align(Align::Left), 48.0, room, CANON.ink);
}

fn text(entries: &[Entry], separator: &str) -> String {
    entries.iter().map(Entry::text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(separator)
}
