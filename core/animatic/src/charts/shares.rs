//! Forms that show a part of a whole, or a place on a scale.

use glam::{Vec2, vec2};
use retablo_canvas::{Align, Color, Font, TextStyle};

use super::data::Entry;
use super::{Chart, LABEL, PLOT};
use crate::canon::{CANON, named};
use crate::geometry::{Area, area, clock};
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
    match ratio(&entries[0]).filter(|_| entries.len() == 1) {
        Some((part, whole)) => {
            slices(chart, &[part.min(whole)], whole, 0.0);
            for cut in (0..whole as usize).filter(|_| whole <= 24.0) {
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
    let reading = entries.iter().find_map(|entry| {
        let number = entry.number?.max(0.0);
        let scale = if entry.text().contains('%') { 100.0 } else { 10f32.powf(number.max(1.0).log10().ceil()) };
        Some(ratio(entry).map_or(number / scale, |(part, whole)| part / whole))
    });
    let hub = vec2(260.0, 250.0);
    for (band, color) in [named("verde"), named("ambar"), named("naranja"), CANON.red].into_iter().enumerate() {
        let from = -0.25 + band as f32 * 0.125;
        sector(chart, hub, [150.0, 240.0], [from + 0.003, from + 0.122], color);
    }
    let needle = clock(reading.unwrap_or(0.5).min(1.0) * 0.5 - 0.25);
    chart.art.paper(
        outline([hub + needle * 216.0, hub + needle.perp() * 13.0, hub - needle.perp() * 13.0]),
        CANON.ink,
        0.6,
    );
    chart.art.counter(hub, 22.0, CANON.ink, 0.4);
    for (index, entry) in entries.iter().enumerate() {
        chart.label(&entry.text(), area(0.0, 286.0, 520.0, 76.0).column(index, entries.len()).grown(-6.0, 0.0));
    }
}

/// A band that passes from one colour to another, with the entries along it.
pub fn spectrum(chart: &mut Chart, entries: &[Entry]) {
    let band = area(0.0, 0.0, PLOT.width, 120.0);
    for step in 0..14 {
        chart.art.card(band.column(step, 14).grown(1.0, 0.0), chart.ink(0).mix(chart.ink(1), step as f32 / 13.0), 0.4);
    }
    for (index, entry) in entries.iter().enumerate() {
        let cell = area(0.0, 164.0, PLOT.width, 90.0).column(index, entries.len()).grown(-6.0, 0.0);
        let tip = vec2(cell.center().x, 128.0);
        chart.art.paper(outline([tip, tip + vec2(16.0, 28.0), tip + vec2(-16.0, 28.0)]), CANON.ink, 0.0);
        chart.label(&entry.stacked(), cell);
    }
}

/// Each entry's number. With no numbers at all, they share `otherwise`.
fn amounts(entries: &[Entry], otherwise: f32) -> Vec<f32> {
    let missing =
        if entries.iter().any(|entry| entry.number.is_some()) { 0.0 } else { otherwise / entries.len() as f32 };
    entries.iter().map(|entry| entry.number.unwrap_or(missing).max(0.0)).collect()
}

/// `3/4`, `3 de 4` or `3 de cada 4`.
fn ratio(entry: &Entry) -> Option<(f32, f32)> {
    let text = if entry.value.is_empty() { &entry.label } else { &entry.value };
    let (_, below) = ["/", " de cada ", " de "].into_iter().find_map(|bar| text.split_once(bar))?;
    let whole: f32 = below.split_whitespace().next()?.parse().ok()?;
    (whole.is_finite() && whole > 0.0).then_some((entry.number?.max(0.0), whole))
}

fn slices(chart: &mut Chart, amounts: &[f32], whole: f32, hole: f32) {
    sector(chart, PIE, [hole, 164.0], [0.0, 1.0], CANON.rule.lighter(0.3));
    let mut from = 0.0;
    for (index, amount) in amounts.iter().enumerate().filter(|(_, amount)| **amount > 0.0) {
        sector(chart, PIE, [hole, 170.0], [from, from + amount / whole], chart.ink(index));
        from += amount / whole;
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
    if let [entry] = entries
        && !entry.value.is_empty()
    {
        chart.figure(&entry.value, 130.0, area(380.0, if entry.label.is_empty() { 85.0 } else { 40.0 }, 300.0, 170.0));
        chart.label(&entry.label, area(380.0, 206.0, 300.0, 90.0));
        return;
    }
    let whole = Area::around((540.0, PIE.y), 320.0, (entries.len() as f32 * 84.0).min(360.0));
    for (index, entry) in entries.iter().enumerate() {
        let row = whole.row(index, entries.len());
        chart.art.counter(row.at(0.04, 0.5), (row.height * 0.36).min(15.0), chart.ink(index), 0.3);
        let style = TextStyle::new(Font::Sans).align(Align::Left);
        chart.art.aligned(&entry.text(), style, LABEL, Area { x: row.x + 42.0, width: 290.0, ..row }, CANON.ink);
    }
}
