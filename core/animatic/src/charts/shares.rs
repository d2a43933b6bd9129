//! Forms that show a part of a whole, or a place on a scale.

use glam::{Vec2, vec2};
use retablo_canvas::Color;

use super::data::{Entry, level};
use super::instruments::needle;
use super::lists::key;
use super::mechanisms::caption;
use super::{Chart, PLOT};
use crate::canon::{CANON, named};
use crate::easing::{ease, settle};
use crate::geometry::{Area, area, clock, placed};
use crate::material::outline;

const PIE: Vec2 = vec2(170.0, 170.0);

/// A ring out of a hundred, or out of the total if that is more.
pub fn percent(chart: &mut Chart, entries: &[Entry]) {
    let amounts = amounts(entries, 50.0);
    slices(chart, &amounts, amounts.iter().sum::<f32>().max(100.0), 84.0);
    legend(chart, entries);
}

/// A pie cut into as many slices as the denominator, or shared among the entries.
pub fn fraction(chart: &mut Chart, entries: &[Entry]) {
    match entries[0].ratio().filter(|_| entries.len() == 1) {
        Some((part, whole)) => {
            slices(chart, &[part.min(whole)], whole, 0.0);
            let cuts = if whole <= 24.0 { whole as usize } else { 0 };
            for cut in 0..cuts {
                chart.art.rule(PIE, PIE + clock(cut as f32 / whole) * 168.0, CANON.leaf, 4.0);
            }
        }
        None => {
            let amounts = amounts(entries, 0.5);
            slices(chart, &amounts, amounts.iter().sum::<f32>().max(1.0), 0.0);
        }
    }
    legend(chart, entries);
}

/// A needle at the first number: out of its denominator, else out of one, ten or a hundred.
pub fn gauge(chart: &mut Chart, entries: &[Entry]) {
    let reading = entries.chunks(1).find_map(|entry| level(entry, 0)).unwrap_or(0.5);
    let hub = vec2(260.0, 250.0);
    for (band, color) in [named("verde"), named("ambar"), named("naranja"), CANON.red].into_iter().enumerate() {
        let from = -0.25 + band as f32 * 0.125;
        sector(chart, hub, [150.0, 240.0], [from + 0.003, from + 0.122], color);
    }
    for mark in 0..=10 {
        let heading = clock(mark as f32 / 20.0 - 0.25);
        chart.art.rule(
            hub + heading * if mark % 5 == 0 { 116.0 } else { 128.0 },
            hub + heading * 141.0,
            CANON.ink,
            3.0,
        );
    }
    let heading = clock((reading * settle(chart.progress)).min(1.02) * 0.5 - 0.25);
    chart.moving(placed(hub, 0.0), |chart| {
        chart.art.paper(needle(heading, 216.0, 13.0), CANON.ink, 0.6);
        chart.art.counter(Vec2::ZERO, 22.0, CANON.ink, 0.4);
    });
    if let [entry] = entries {
        chart.figure(&entry.text(), 64.0, area(0.0, 286.0, 520.0, 90.0));
    } else {
        key(chart, entries, 0, area(530.0, -30.0, 270.0, 340.0));
    }
}

/// A band that passes from one colour to another, with the entries along it: at their numbers if all have one.
pub fn spectrum(chart: &mut Chart, entries: &[Entry]) {
    let band = area(0.0, 0.0, PLOT.width, 120.0);
    for step in 0..14 {
        chart.art.card(band.column(step, 14).grown(1.0, 0.0), chart.ink(0).mix(chart.ink(1), step as f32 / 13.0), 0.4);
    }
    let numbers: Option<Vec<f32>> = (0..entries.len()).map(|index| level(entries, index)).collect();
    let mut order: Vec<usize> = (0..entries.len()).collect();
    if let Some(numbers) = &numbers {
        order.sort_by(|&one, &other| numbers[one].total_cmp(&numbers[other]));
    }
    let sorted: Vec<Entry> = order.iter().map(|&index| entries[index].clone()).collect();
    for (place, index) in order.into_iter().enumerate() {
        let cell = band.column(place, entries.len());
        let x = numbers.as_ref().map_or(cell.center().x, |numbers| band.at(0.02 + 0.96 * numbers[index], 0.0).x);
        let tip = vec2(x, 104.0);
        chart.art.paper(outline([tip, tip + vec2(16.0, 34.0), tip + vec2(-16.0, 34.0)]), CANON.ink, 0.2);
        let top = vec2(if entries.len() == 1 { x.clamp(150.0, 570.0) } else { cell.center().x }, 176.0);
        chart.art.rule(tip + Vec2::Y * 34.0, top, CANON.faded_ink, 2.5);
        caption(chart, &sorted, place, top, cell.width.min(300.0));
    }
}

/// Each entry's number. With no numbers at all, they share `otherwise`.
fn amounts(entries: &[Entry], otherwise: f32) -> Vec<f32> {
    let missing =
        if entries.iter().any(|entry| entry.number.is_some()) { 0.0 } else { otherwise / entries.len() as f32 };
    entries.iter().map(|entry| entry.number.unwrap_or(missing).max(0.0)).collect()
}

fn slices(chart: &mut Chart, amounts: &[f32], whole: f32, hole: f32) {
    chart.standing(|chart| sector(chart, PIE, [hole, 164.0], [0.0, 1.0], CANON.rule.lighter(0.3)));
    let (mut from, swept) = (0.0, ease(chart.progress));
    for (index, amount) in amounts.iter().enumerate().filter(|(_, amount)| **amount > 0.0) {
        let to = from + amount / whole * swept;
        chart.standing(|chart| sector(chart, PIE, [hole, 170.0], [from, to], chart.ink(index)));
        from = to;
    }
}

fn sector(chart: &mut Chart, center: Vec2, [inner, outer]: [f32; 2], [from, to]: [f32; 2], color: Color) {
    let snips = ((to - from) * 44.0).ceil().max(1.0) as usize;
    let rim = |radius: f32| {
        (0..=snips).map(move |snip| center + clock(from + (to - from) * snip as f32 / snips as f32) * radius)
    };
    chart.art.paper(outline(rim(outer).chain(rim(inner).rev())), color, 0.4);
}

fn legend(chart: &mut Chart, entries: &[Entry]) {
    match entries {
        [entry] => chart.headline(entry, Area::around((530.0, PIE.y), 300.0, 270.0)),
        _ => key(chart, entries, 0, Area::around((550.0, PIE.y), 340.0, 380.0)),
    }
}
