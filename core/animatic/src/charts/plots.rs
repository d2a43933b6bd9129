//! Forms drawn on a pair of axes.

use glam::{Vec2, vec2};
use retablo_canvas::{Align, Font, TextStyle};

use super::building::stretched;
use super::data::{Entry, proportions};
use super::{Chart, LABEL};
use crate::canon::CANON;
use crate::easing::{ease, settle};
use crate::geometry::{Area, area};
use crate::material::{self, outline, polyline};

const FIELD: Area = area(16.0, 56.0, 680.0, 262.0);

/// A line through the numbers or, with fewer than two, a plain rise.
pub fn curve(chart: &mut Chart, entries: &[Entry]) {
    axes(chart);
    let Some(points) = numbered_points(entries) else {
        trace(chart, &sampled(|along| 0.08 + 0.85 * ease(along)));
        return feet(chart, entries, Entry::text);
    };
    let slope = |from: Vec2, to: Vec2| {
        (0..=16).map(move |step| step as f32 / 16.0).map(move |along| from + (to - from) * vec2(along, ease(along)))
    };
    trace(chart, &points.windows(2).flat_map(|pair| slope(pair[0].1, pair[1].1)).collect::<Vec<_>>());
    dots(chart, entries, &points);
}

pub fn wave(chart: &mut Chart, entries: &[Entry]) {
    let (heights, swings) = (proportions(entries), entries.len() * 3usize.div_ceil(entries.len()));
    chart.art.rule(FIELD.at(0.0, 0.5), FIELD.at(1.0, 0.5), CANON.ink, 3.0);
    let height = |along: f32| {
        let swell = heights[((along * heights.len() as f32) as usize).min(heights.len() - 1)];
        0.5 + 0.5 * swell * (along * swings as f32 * std::f32::consts::TAU).sin()
    };
    let wave = sampled(height);
    let reached = &wave[..(wave.len() as f32 * chart.progress) as usize];
    chart.standing(|chart| chart.art.line(material::curve(reached.iter().copied()), chart.ink(0), 9.0));
    feet(chart, entries, Entry::text);
}

/// A dot for each number or, with fewer than two, a loose cloud.
pub fn scatter(chart: &mut Chart, entries: &[Entry]) {
    axes(chart);
    if let Some(points) = numbered_points(entries) {
        return dots(chart, entries, &points);
    }
    for dot in 0..48 {
        let along = chart.art.dice.between(0.05, 0.95);
        let at = FIELD.at(along, 0.72 - 0.5 * along + chart.art.dice.jitter(0.22));
        chart.art.counter(at, 8.0, chart.ink(dot % entries.len()), 0.25);
    }
    feet(chart, entries, Entry::text);
}

/// Touching bars for three numbers or more, and otherwise a bell.
pub fn histogram(chart: &mut Chart, entries: &[Entry]) {
    let bell = |along: f32| (-(along - 0.5).powi(2) * 22.0).exp();
    let has_numbers = entries.iter().filter(|entry| entry.number.is_some()).count() >= 3;
    let heights =
        if has_numbers { proportions(entries) } else { (0..13).map(|bin| bell((bin as f32 + 0.5) / 13.0)).collect() };
    for (bin, height) in heights.iter().enumerate() {
        let column = FIELD.column(bin, heights.len()).grown(-1.5, 0.0);
        let top = column.at(0.0, 1.0 - height.max(0.01)).y;
        let grown = stretched(FIELD.at(0.0, 1.0), vec2(1.0, settle(chart.turn(bin, heights.len()))));
        let (bar, color) = (Area { y: top, height: FIELD.bottom() - top, ..column }, chart.ink(0));
        chart.moving(grown, |chart| chart.art.card(bar, color.lighter(0.4 * (1.0 - height.max(0.0))), 0.3));
        if has_numbers {
            chart.figure(&entries[bin].value, 34.0, Area { y: top - 46.0, height: 42.0, ..column });
        }
    }
    if !has_numbers {
        chart.art.line(material::curve(sampled(|along| 0.04 + 1.04 * bell(along))), CANON.ink, 3.5);
    }
    chart.art.rule(FIELD.at(-0.01, 1.0), FIELD.at(1.01, 1.0), CANON.ink, 4.0);
    feet(chart, entries, if has_numbers { |entry| entry.label.clone() } else { Entry::text });
}

/// The first two fields name the axes, and the rest are points between them.
pub fn named_axes(chart: &mut Chart, entries: &[Entry]) {
    axes(chart);
    let style = TextStyle::new(Font::Sans);
    chart.art.aligned(
        &entries[0].text(),
        style.align(Align::Right),
        LABEL,
        Area { y: 334.0, height: 52.0, ..FIELD },
        CANON.ink,
    );
    if let Some(upright) = entries.get(1) {
        chart.art.aligned(&upright.text(), style.align(Align::Left), LABEL, area(44.0, 0.0, 420.0, 52.0), CANON.ink);
    }
    let points = entries.get(2..).unwrap_or_default();
    if points.is_empty() {
        chart.art.arrow(&[FIELD.at(0.04, 0.92), FIELD.at(0.5, 0.66), FIELD.at(0.92, 0.1)], chart.ink(0), 7.0);
    }
    for (index, (point, share)) in points.iter().zip(proportions(points)).enumerate() {
        let column = FIELD.grown(-20.0, 0.0).column(index, points.len());
        let height = if point.number.is_some() { share.max(0.0) } else { (index as f32 + 0.7) / points.len() as f32 };
        let at = column.at(0.5, 0.94 - 0.62 * height);
        chart.art.rule((at.x, FIELD.bottom()), at, CANON.rule, 2.5);
        chart.art.counter(at, 13.0, chart.ink(index), 0.35);
        chart.label(&point.stacked(), Area::around(at - Vec2::Y * 50.0, column.width - 4.0, 66.0));
    }
}

fn axes(chart: &mut Chart) {
    let origin = FIELD.at(0.0, 1.0);
    chart.art.arrow(&[origin, vec2(origin.x + 1.0, 10.0)], CANON.ink, 4.0);
    chart.art.arrow(&[origin, origin + vec2(FIELD.width + 20.0, 1.0)], CANON.ink, 4.0);
}

/// Where each numbered entry falls, with its index, if there are at least two.
fn numbered_points(entries: &[Entry]) -> Option<Vec<(usize, Vec2)>> {
    let numbers: Vec<(usize, f32)> =
        entries.iter().enumerate().filter_map(|(index, entry)| Some((index, entry.number?))).collect();
    let (low, high) =
        numbers.iter().fold((f32::MAX, f32::MIN), |(low, high), &(_, number)| (low.min(number), high.max(number)));
    let height = |number: f32| if high > low { (number - low) / (high - low) } else { 0.5 };
    let point = |&(index, number): &(usize, f32)| {
        (index, FIELD.column(index, entries.len()).at(0.5, 0.86 - 0.8 * height(number)))
    };
    (numbers.len() >= 2).then(|| numbers.iter().map(point).collect())
}

fn dots(chart: &mut Chart, entries: &[Entry], points: &[(usize, Vec2)]) {
    for &(index, point) in points {
        chart.art.counter(point, 12.0, chart.ink(1), 0.35);
        let width = FIELD.width / entries.len() as f32 - 4.0;
        chart.figure(&entries[index].value, 34.0, Area::around(point - Vec2::Y * 42.0, width, 44.0));
    }
    feet(chart, entries, |entry| if entry.number.is_some() { entry.label.clone() } else { entry.text() });
}

fn feet(chart: &mut Chart, entries: &[Entry], text: fn(&Entry) -> String) {
    let step = FIELD.width / entries.len() as f32;
    let is_crowded = step < 90.0 && entries.iter().any(|entry| text(entry).chars().count() > 4);
    for (index, entry) in entries.iter().enumerate() {
        let cell = Area { y: 330.0, height: 60.0, ..FIELD }.column(index, entries.len());
        let staggered = cell.grown(step / 2.0 - 5.0, -6.0).moved(Vec2::Y * (48.0 * (index % 2) as f32 - 6.0));
        chart.label(&text(entry), if is_crowded { staggered } else { cell.grown(-7.0, 0.0) });
    }
}

/// A curve with a wash under it.
fn trace(chart: &mut Chart, points: &[Vec2]) {
    let points = &points[..(points.len() as f32 * (chart.progress * 1.25).min(1.0)) as usize];
    let feet = [points.last(), points.first()].into_iter().flatten().map(|end| vec2(end.x, FIELD.bottom()));
    chart.standing(|chart| {
        chart.art.ink(outline(points.iter().copied().chain(feet)), chart.ink(0).with_alpha(0.22));
        chart.art.line(polyline(points.iter().copied()), chart.ink(0), 8.0);
    });
}

/// The graph of a function from 0 to 1 across the field, whose 1 is the field's top.
fn sampled(height: impl Fn(f32) -> f32) -> Vec<Vec2> {
    (0..=96).map(|step| step as f32 / 96.0).map(|along| FIELD.at(along, 1.0 - height(along))).collect()
}
